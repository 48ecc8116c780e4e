//! In tests, `yaml::parse` itself compares the short cut with the full parser.

use std::path::Path;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::super::yaml;

/// How many of the texts take the short cut.
fn count_taken(texts: impl Iterator<Item = String>) -> usize {
    texts
        .filter(|text| super::parse(text).is_some() && yaml::parse(text).failures.is_empty())
        .count()
}

#[test]
fn it_reads_files_as_the_full_parser_does() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folders = [
        root.join("testdata"),
        root.join("mappings"),
        root.join("../shared/corpus"),
    ];
    let files = folders
        .iter()
        .flat_map(|folder| {
            ignore::WalkBuilder::new(folder)
                .standard_filters(false)
                .build()
        })
        .flatten();
    assert!(count_taken(files.filter_map(|file| std::fs::read_to_string(file.path()).ok())) > 10);
}

#[test]
fn it_reads_random_lines_as_the_full_parser_does() {
    let indents = select(&["", "", " ", "  ", "  ", "    "][..]);
    let heads = select(
        &[
            "a: ", "a: ", "b:", "- ", "- c: ", "\"k\": ", "", "", "-", "# ", "---", "- - ",
        ][..],
    );
    let values = select(
        &[
            "",
            "",
            "x",
            "x y ",
            "x # c",
            "x#y",
            "x: y",
            "x:y",
            "|",
            "|-",
            ">",
            ">-",
            "| # c",
            "\"x\"",
            "\"x",
            "y \"",
            "'x''y'",
            "'x",
            "y'",
            "\"\\n\\\\\\\"\"",
            "\"x\"# c",
            "\"\"",
            "-1",
            "~",
            "é",
            "...",
            "- x",
            "[x]",
            "&a x",
            " ",
            "\"x\": y",
            "x\\",
        ][..],
    );
    let lines = prop::collection::vec((indents, heads, values), 1..6);
    let texts = (lines, any::<bool>()).prop_map(|(lines, ends)| {
        let lines: Vec<_> = lines
            .iter()
            .map(|(indent, head, value)| format!("{indent}{head}{value}"))
            .collect();
        format!("top: {}{}", lines.join("\n"), if ends { "\n" } else { "" }).replacen(
            "top: a: ",
            "top:\n a: ",
            1,
        )
    });
    let mut runner = TestRunner::deterministic();
    assert!(
        count_taken((0..100_000).map(|_| texts.new_tree(&mut runner).unwrap().current())) > 1000
    );
}
