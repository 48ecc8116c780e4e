//! No false all-clear: a plain word search finds nothing that `check` passes over without cause.

use std::collections::{BTreeMap, BTreeSet};

use regex::Regex;

use crate::assert_no_faults;
use crate::popular::{Popular, words};

/// What a word may be other than a use, told by the text before it on its line.
const NON_USES: [(&str, &str); 3] = [
    ("comment", r#"^[^"']*(^|\s)#"#),
    ("record name", r#"^[\s-]*"?record"?: ["']?$"#),
    ("label value", r#"[{,]\s*\w+(=|!=|=~|!~)\\*"$"#),
];

struct Word<'a> {
    path: &'a str,
    line: usize,
    before: &'a str,
    name: &'a str,
}

impl<'a> Word<'a> {
    fn place(&self) -> (&'a str, usize, usize, &'a str) {
        let column = self.before.chars().count() + 1;
        (self.path, self.line, column, self.name)
    }
}

fn search(popular: &Popular) -> Vec<Word<'_>> {
    let mut found = Vec::new();
    for (path, text) in &popular.files {
        for (index, line) in text.lines().enumerate() {
            let names = words(line).filter(|word| popular.renames.contains_key(word.as_str()));
            found.extend(names.map(|word| Word {
                path,
                line: index + 1,
                before: &line[..word.start()],
                name: word.as_str(),
            }));
        }
    }
    found
}

#[test]
fn each_whole_word_is_a_finding_or_a_known_non_use() {
    let Some(popular) = Popular::get() else {
        return;
    };
    let reported: BTreeMap<_, _> = (popular.report.findings.iter())
        .filter_map(|it| Some(((&*it.path, it.line, it.column, it.metric.as_deref()?), it)))
        .collect();
    let non_uses = NON_USES.map(|(class, pattern)| (class, Regex::new(pattern).unwrap()));
    let words = search(popular);

    let (mut counts, mut faults) = (BTreeMap::<_, usize>::new(), Vec::new());
    for word in &words {
        let non_use = (non_uses.iter()).find(|(_, pattern)| pattern.is_match(word.before));
        let class = match (reported.get(&word.place()), non_use) {
            (Some(it), _) => format!("finding: {} {}, fix {}", it.severity, it.code, it.fix),
            (None, Some((class, _))) => format!("no use: {class}"),
            (None, None) => {
                faults.push(format!("passed over: {:?}", word.place()));
                continue;
            }
        };
        *counts.entry(class).or_default() += 1;
    }
    let places: BTreeSet<_> = words.iter().map(Word::place).collect();
    // A filter may also match a name through a pattern, which no word search finds.
    let misplaced = (reported.iter())
        .filter(|(place, finding)| !places.contains(place) && finding.code != "filtered-metric");
    faults.extend(misplaced.map(|(place, _)| format!("no such word: {place:?}")));

    println!("{} names, {} words", popular.renames.len(), words.len());
    for (class, count) in counts {
        println!("{count:>6} {class}");
    }
    assert_no_faults(&faults);
    assert!(words.len() > 1000);
}
