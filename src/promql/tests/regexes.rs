//! A case is a pattern and the texts to try it on, parted by spaces.

use proptest::prelude::*;

use crate::promql::GoRegex;
use crate::promql::regex::matches_empty;

#[test]
fn patterns_mean_what_they_do_in_go() {
    super::run_cases("regexes.txt", |case| {
        let mut words = case.split(' ');
        match GoRegex::new(words.next().unwrap()) {
            Ok(regex) => match regex.literals() {
                Some(literals) => format!("exactly [{}]", literals.join(" ")),
                None => format!(
                    "matches [{}]",
                    words
                        .filter(|text| regex.is_match(text))
                        .collect::<Vec<_>>()
                        .join(" ")
                ),
            },
            Err(error) => error.to_string(),
        }
    });
}

fn pattern() -> impl Strategy<Value = String> {
    let tokens: Vec<_> = r"a b a b ( ) ( ) | ? * {2} {0,2} {0} ^ $ [ab] [^a] \b \B . (?i) \W"
        .split(' ')
        .collect();
    prop::collection::vec(prop::sample::select(tokens), 0..7).prop_map(|tokens| tokens.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1024, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn shortcuts_agree_with_the_automaton(pattern in pattern()) {
        if let Ok(regex) = GoRegex::new(&pattern) {
            let automaton = GoRegex::new(&format!("({pattern})|z+")).unwrap();
            prop_assert!(automaton.is_match("zz"));
            prop_assert_eq!(matches_empty(&pattern), Ok(automaton.is_match("")));
            for text in ["", "a", "b", "aa", "ab", "ba", "aab", "A"] {
                prop_assert_eq!(regex.is_match(text), automaton.is_match(text));
            }
        }
    }
}
