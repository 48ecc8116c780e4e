//! The cases are in `testdata/promql`, one a line: the input, ` => `, and what becomes of it.

mod limits;
mod regexes;
mod shape;
mod upstream;

use std::path::Path;
use std::sync::LazyLock;

use ::regex::{Captures, Regex};
use proptest::prelude::*;

use super::*;
use crate::fuzzing::assert_well_formed;
use crate::span::HoleKind;

fn run_cases(file: &str, outcome: impl Fn(&str) -> String) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("testdata/promql")
        .join(file);
    let cases = std::fs::read_to_string(path).unwrap();
    let mut wrong = String::new();
    for line in cases
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with("//"))
    {
        let (input, expected) = line.split_once(" => ").unwrap();
        let actual = outcome(&input.replace('⏎', "\n")).replace('\n', "⏎");
        if actual != expected {
            wrong += &format!("\n{file}: {input} => {actual}");
        }
    }
    assert!(wrong.is_empty(), "these differ from the file:{wrong}");
}

/// Marks Grafana variables, format verbs and Go template actions.
fn holes(text: &str) -> Vec<Hole> {
    static HOLE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\$\w+|\$\{[^}]*\}|\[\[\w+\]\]|%(\(\w+\))?s|\{\{-? *([^ }]*)(?s:.*?)\}\}")
            .unwrap()
    });
    let hole = |found: Captures| Hole {
        span: found.get_match().range().into(),
        kind: match found.get(2).map(|action| action.as_str()) {
            Some("if" | "range" | "with") => HoleKind::Open,
            Some("else") => HoleKind::Else,
            Some("end") => HoleKind::Close,
            Some("/*") => HoleKind::Silent,
            _ => HoleKind::Value,
        },
    };
    HOLE.captures_iter(text).map(hole).collect()
}

fn outcome(text: &str, parsed: Result<Vec<Ast>, ParseError>) -> String {
    match parsed {
        Ok(readings) => {
            readings
                .iter()
                .for_each(|ast| assert_well_formed(text, ast));
            let shapes: Vec<_> = readings.iter().map(|ast| shape::of(text, ast)).collect();
            shapes.join(" ;; ")
        }
        Err(error) => format!("error at «{}»: {error}", &text[error.span.range()]),
    }
}

#[test]
fn valid_queries_have_the_right_shape() {
    run_cases("valid.txt", |text| {
        outcome(text, parse(text, &[], Dialect::PromQl))
    });
}

#[test]
fn errors_point_at_their_cause() {
    run_cases("invalid.txt", |text| {
        outcome(text, parse(text, &[], Dialect::PromQl))
    });
}

#[test]
fn holes_stand_anywhere() {
    run_cases("templates.txt", |text| {
        outcome(text, parse(text, &holes(text), Dialect::PromQl))
    });
}

#[test]
fn metricsql_is_lenient() {
    run_cases("metricsql.txt", |text| {
        outcome(text, parse(text, &holes(text), Dialect::MetricsQl))
    });
}

#[test]
fn series_are_single_selectors() {
    run_cases("series.txt", |text| {
        outcome(text, parse_series(text, &holes(text)).map(|ast| vec![ast]))
    });
}

#[test]
fn spans_leave_out_space_and_comments() {
    let text = " sum by (a) ( x { b = 'é' } [5m] @ 1 $rest ) # why\r\n > -1 ";
    let ast = &parse(text, &holes(text), Dialect::PromQl).unwrap()[0];
    let spans: Vec<_> = ast.nodes().map(|(_, node)| node.span.of(text)).collect();
    assert_eq!(
        spans[..3],
        [
            "x { b = 'é' }",
            "x { b = 'é' } [5m]",
            "x { b = 'é' } [5m] @ 1"
        ]
    );
    assert_eq!(
        spans[4..],
        [
            "sum by (a) ( x { b = 'é' } [5m] @ 1 $rest )",
            "1",
            "-1",
            text.trim()
        ]
    );
    assert_eq!(
        ast.comments
            .iter()
            .map(|span| span.of(text))
            .collect::<Vec<_>>(),
        ["# why"]
    );
    let (_, selector) = ast.selectors().next().unwrap();
    assert_eq!(selector.braces.unwrap().of(text), "{ b = 'é' }");
    assert_eq!(selector.matchers[0].value.span.of(text), "é");
}

#[test]
fn plain_names_are_those_that_parse_bare() {
    for name in [
        "a", "a:b", "_1", "sum", "offset", "fill", "On", "NaN", "bool", "1a", "a.b", "é", "",
    ] {
        let parsed = parse(name, &[], Dialect::PromQl);
        assert_eq!(
            is_plain_metric_name(name),
            parsed.is_ok_and(|asts| asts[0].selectors().count() == 1),
            "{name}"
        );
    }
    assert!(["a", "on", "_1"].into_iter().all(is_plain_label_name));
    assert!(
        !["a:b", "a.b", "1", "inf", "without", ""]
            .into_iter()
            .any(is_plain_label_name)
    );
}

fn token_soup() -> impl Strategy<Value = String> {
    let tokens = r#"a é sum rate by on group_left offset with or 1 5m . , : ( ) ( ) { } [ ] " ' ` \ # = =~ > - ^ @ $v ${v} {{if}} {{else}} {{end}}"#;
    let tokens: Vec<_> = tokens
        .split(' ')
        .chain([" ", " ", "\n", "{{/* */}}"])
        .collect();
    prop::collection::vec(prop::sample::select(tokens), 0..12).prop_map(|tokens| tokens.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4096, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_gives_a_sound_tree_or_error(text in token_soup()) {
        for dialect in [Dialect::PromQl, Dialect::MetricsQl] {
            prop_assert!(!outcome(&text, parse(&text, &holes(&text), dialect)).is_empty());
        }
    }

    #[test]
    fn the_content_of_holes_is_never_read(text in token_soup()) {
        let holes = holes(&text);
        let mut scrambled = text.clone();
        for hole in &holes {
            scrambled.replace_range(hole.span.range(), &"\"".repeat(hole.span.len()));
        }
        let spans = |text| parse(text, &holes, Dialect::PromQl)
            .map(|asts| asts.iter().flat_map(|ast| ast.nodes().map(|(_, node)| node.span)).collect::<Vec<_>>());
        prop_assert_eq!(spans(&text), spans(&scrambled));
    }

    #[test]
    fn quoted_text_reads_back(text in any::<Vec<char>>().prop_map(String::from_iter), double in any::<bool>()) {
        let quote = if double { '"' } else { '\'' };
        let query = format!("{quote}{}{quote}", quote_content(&text, quote));
        let ast = &parse(&query, &[], Dialect::PromQl).unwrap()[0];
        prop_assert!(matches!(&ast[ast.root()].kind, Kind::String(word) if word.text == text));
    }
}
