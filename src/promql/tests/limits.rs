//! Long and deep input, on a stack no larger than a worker thread's.

use super::holes;
use crate::promql::parser::MAX_NESTING;
use crate::promql::{Dialect, GoRegex, ParseError, parse};

fn on_small_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let thread = std::thread::Builder::new().stack_size(1536 << 10);
    std::thread::scope(|scope| thread.spawn_scoped(scope, work).unwrap().join().unwrap())
}

fn readings(text: &str, dialect: Dialect) -> Result<usize, ParseError> {
    on_small_stack(|| parse(text, &holes(text), dialect).map(|readings| readings.len()))
}

#[test]
fn long_chains_do_not_recurse() {
    for (before, link, after) in [
        ("", "a or ", "a"),
        ("", "a ^ -", "a"),
        ("", "-", "a"),
        ("a", " anchored", ""),
        ("a", " $v", ""),
        ("a[", "1 ^ ", "1]"),
        ("a[", "1 + -", "1]"),
        ("", "{{if}} a or ", "a"),
    ] {
        let text = [before, &link.repeat(20_000), after].concat();
        assert_eq!(readings(&text, Dialect::PromQl), Ok(1), "{link}");
    }
}

#[test]
fn nesting_stops_at_its_limit() {
    for (dialect, before, open, core, close, after) in [
        (Dialect::PromQl, "", "(", "a", ")", ""),
        (Dialect::PromQl, "", "1 + sum by (l) (", "a", ")", ""),
        (Dialect::PromQl, "a[", "(", "1", ")", "]"),
        (Dialect::PromQl, "a offset ", "min(1, ", "1", ")", ""),
        (Dialect::MetricsQl, "", "(", "a", ")", ""),
        (Dialect::MetricsQl, "", "with (b = ", "a", ") b", ""),
        (Dialect::MetricsQl, "", "with () ", "a", "", ""),
    ] {
        let nested = |depth| {
            [
                before,
                &open.repeat(depth),
                core,
                &close.repeat(depth),
                after,
            ]
            .concat()
        };
        assert_eq!(readings(&nested(MAX_NESTING), dialect), Ok(1), "{open}");
        let error = readings(&nested(MAX_NESTING + 1), dialect).unwrap_err();
        assert!(
            error.limit && error.message.contains(&MAX_NESTING.to_string()),
            "{open}"
        );
    }
    assert!(
        readings(&"a @ (".repeat(10_000), Dialect::MetricsQl)
            .unwrap_err()
            .limit
    );
}

#[test]
fn readings_are_few_and_capped() {
    let independent = "{{if}} a {{else}} b {{end}} or ".repeat(1_000) + "c";
    assert_eq!(readings(&independent, Dialect::PromQl), Ok(2));
    let ladder = |steps| format!("{{{{if}}}} a {}{{{{end}}}}", "{{else}} b ".repeat(steps));
    assert_eq!(readings(&ladder(99), Dialect::PromQl), Ok(100));
    assert!(readings(&ladder(1_000), Dialect::PromQl).unwrap_err().limit);
}

#[test]
fn regexes_work_up_to_their_limits() {
    let nested = |depth| "(b|c".repeat(depth) + "a" + &")*".repeat(depth);
    assert!(on_small_stack(|| GoRegex::new(&nested(64))
        .unwrap()
        .is_match("ccb")));
    for pattern in [
        nested(65),
        "a".to_owned() + &"*(?i)".repeat(99),
        "a".repeat(300_000),
        r"\pL{1000}".into(),
    ] {
        assert!(GoRegex::new(&pattern).unwrap_err().is_limit());
        assert!(
            parse(&format!("a{{b=~`{pattern}`}}"), &[], Dialect::PromQl)
                .unwrap_err()
                .limit
        );
    }
    let names: Vec<_> = (0..3_000)
        .map(|number| format!("metric_{number}"))
        .collect();
    assert_eq!(
        GoRegex::new(&names[..1_500].join("|"))
            .unwrap()
            .literals()
            .unwrap()
            .len(),
        1_500
    );
    let many = GoRegex::new(&names.join("|")).unwrap();
    assert!(
        many.literals().is_none() && many.is_match("metric_2999") && !many.is_match("metric_3000")
    );
}
