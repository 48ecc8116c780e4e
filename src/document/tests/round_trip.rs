//! Writes a value in any nesting of styles, edits it, and reads it again.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{apply, value_at};
use crate::document::text::Unwritable;
use crate::document::{Piece, Splice, confirm_edits};
use crate::span::Span;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    Plain,
    FlowPlain,
    Single,
    Double,
    /// Every character as an escape, on continued lines.
    Escaped,
    Literal,
    Folded,
    Json,
}

const OUTER: [Style; 4] = [Style::Double, Style::Escaped, Style::Literal, Style::Json];
const INNER: [Style; 8] = [
    Style::Plain,
    Style::FlowPlain,
    Style::Single,
    Style::Double,
    Style::Escaped,
    Style::Literal,
    Style::Folded,
    Style::Json,
];

/// A document with `value` under the key `k`. Styles that fold lines break them at each space.
fn write(value: &str, style: Style) -> String {
    let json = serde_json::to_string(value).unwrap();
    let folded = value.replace(' ', "\n   ");
    match style {
        Style::Plain => format!("a: 1\nk: {folded} # note\nz: 2"),
        Style::FlowPlain => format!("{{a: 1, k: {folded}, z: 2}}"),
        Style::Single => format!("k: '{}'  # note\nz: 2", folded.replace('\'', "''")),
        Style::Double => format!("k: {json} # note\nz: 2"),
        Style::Escaped => {
            let escapes: Vec<_> = value
                .chars()
                .map(|character| format!("\\U{:08x}", u32::from(character)))
                .collect();
            format!(
                "k: \"{}\"",
                escapes
                    .chunks(9)
                    .map(<[_]>::concat)
                    .collect::<Vec<_>>()
                    .join("\\\n  ")
            )
        }
        Style::Literal => format!("k: |- # note\n   {}\n\nz: 2", value.replace('\n', "\n   ")),
        Style::Folded => format!("k: >-\n   {folded}"),
        Style::Json => format!(
            "{{\"a\": [1, null], \"k\": {}}}",
            json.replace('😀', "\\ud83d\\ude00")
        ),
    }
}

fn words(style: Style) -> impl Strategy<Value = Vec<String>> {
    let word = match style {
        Style::Plain => "[a-cé(][a-c\"'\\\\{},東😀]{0,3}",
        Style::FlowPlain => "[a-cé(][a-c\"'\\\\東]{0,3}",
        _ => "[a-cé(\"'\\\\{},#:東😀]{1,4}",
    };
    prop::collection::vec(word, 1..5)
}

fn config() -> Config {
    Config {
        cases: 1500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn an_edit_reads_back_as_it_was_meant(
        (inner, words) in prop::sample::select(&INNER[..]).prop_flat_map(|style| (Just(style), words(style))),
        outer in prop::collection::vec(prop::sample::select(&OUTER[..]), 0..3),
        line_end in prop::sample::select(&["\n", "\r\n", "\r"][..]),
        (first, count) in (0..4_usize, 1..4_usize),
        opening in "[(x{'\"\\\\$]{1,3}",
        middle in "[a-c'\"\\\\,{}$1#: ]{0,5}x",
    ) {
        let separator = if inner == Style::Literal { "\n" } else { " " };
        let value = words.join(separator);
        let file = outer.iter().fold(write(&value, inner), |document, &style| write(&document, style)).replace('\n', line_end);
        let depth = outer.len() + 1;
        let text = value_at(&file, depth);
        prop_assert_eq!(text.as_str(), &value);

        // Wraps some of the words as a bridge does, and appends to the whole.
        let first = first % words.len();
        let start = words[..first].iter().map(|word| word.len() + 1).sum();
        let wrapped = words[first..].iter().take(count).cloned().collect::<Vec<_>>().join(separator);
        let span = Span::new(start, start + wrapped.len());
        let pieces = vec![Piece::New(opening.clone()), Piece::Copy(span), Piece::New(middle.clone())];
        let splices = [
            Splice { span: Span::at(span.start), pieces },
            Splice { span: Span::at(value.len()), pieces: vec![Piece::New(")".to_owned())] },
        ];
        let edits = match text.file_edits(&splices) {
            Err(Unwritable::NeedsQuotes) if matches!(inner, Style::Plain | Style::FlowPlain) => {
                prop_assert!(value.contains('\'') || value.contains("{{"));
                return Ok(());
            }
            edits => edits.unwrap(),
        };
        let edited = apply(&file, &edits);
        let expected = format!("{}{opening}{wrapped}{middle}{})", &value[..start], &value[start..]);
        prop_assert_eq!(value_at(&edited, depth).as_str().to_owned(), expected, "{}", edited);
        prop_assert_eq!(confirm_edits("file.yaml", &file, &edited, &edits), Ok(()));
    }

    #[test]
    fn any_text_is_read_without_a_panic(
        parts in prop::collection::vec(prop::sample::select(&[
            "{{", "}}", "{{- if .x }}", "{{ else }}", "{{ end }}", "{{ define \"x\" }}", "{{`", "`}}", "{% raw %}", "{% endraw %}", "${X}",
            "- alert: a\n  expr: ", "expr: ", "query \"", "|\n", ">-\n", "|||\n", "<<-E\n", "E\n", "\n", "\r", "  ", "\"", "'", "\\", "é", "#",
            "{", "}", "[", "]", ",", ":", "&a ", "*a", "<<: ", "---\n", "%s", "a_b(", "\n  annotations:\n   a: ", "$labels.x",
        ][..]), 0..24),
        path in prop::sample::select(&["a.yaml", "a.tpl", "a.tf", "a.jsonnet"][..]),
    ) {
        let file = parts.concat();
        let found = crate::sources::extract(path, &file);
        let places = found.queries.iter().map(|query| query.text.file_span(query.text.span()));
        for span in places.chain(found.comments).chain(found.foreign).chain(found.problems.iter().map(|problem| problem.span)) {
            prop_assert!(file.get(span.range()).is_some(), "{span:?}");
        }
    }
}
