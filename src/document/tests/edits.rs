//! Edits in templates, and edits that must be refused.

use super::{apply, value_at};
use crate::document::text::Unwritable;
use crate::document::{Piece, Splice, Text, confirm_edits};
use crate::finding::Edit;
use crate::span::Span;

/// Writes `new`, and then a copy of everything from `from` to `to`, before `from`.
fn bridge(file: &str, text: &Text, new: &str, from: &str, to: &str) -> Result<String, Unwritable> {
    let span = Span::new(
        text.as_str().find(from).unwrap(),
        text.as_str().rfind(to).unwrap() + to.len(),
    );
    let pieces = vec![
        Piece::New(new.to_owned()),
        Piece::Copy(span),
        Piece::New(" or ".to_owned()),
    ];
    Ok(apply(
        file,
        &text.file_edits(&[Splice {
            span: Span::at(span.start),
            pieces,
        }])?,
    ))
}

#[test]
fn a_copy_keeps_holes_as_they_are_written() {
    let file = r#"k: "a{b=\"{{ .Values.x | default "y" }}\"}""#;
    let expected = r#"k: "\"a{b=\"{{ .Values.x | default "y" }}\"} or a{b=\"{{ .Values.x | default "y" }}\"}""#;
    assert_eq!(
        bridge(file, &value_at(file, 1), "\"", "a{", "\"}").unwrap(),
        expected
    );
}

#[test]
fn a_copy_goes_inside_the_literal_that_it_comes_from() {
    let file = "k: {{`a{b=`}}{{ .x }}{{`}`}}";
    let expected = "k: {{`na{b=`}}{{ .x }}{{`} or a{b=`}}{{ .x }}{{`}`}}";
    assert_eq!(
        bridge(file, &value_at(file, 1), "n", "a{", "}").unwrap(),
        expected
    );
    assert_eq!(
        bridge(file, &value_at(file, 1), "n`", "a{", "}"),
        Err(Unwritable::Character)
    );
}

#[test]
fn half_a_block_is_not_copied() {
    let file = "k: {{ if .x }}a{{ else }}b{{ end }} + c";
    assert_eq!(
        bridge(file, &value_at(file, 1), "", "a", "b"),
        Err(Unwritable::PartOfBlock)
    );
    assert!(bridge(file, &value_at(file, 1), "", "{{ if", "c").is_ok());
}

#[test]
fn a_positional_placeholder_is_not_copied() {
    let file = "a{%s} %% b{%(x)s}";
    let text = Text::of_file(file).as_format();
    assert_eq!(
        bridge(file, &text, "", "a{", "%s}"),
        Err(Unwritable::Positional)
    );
    assert_eq!(
        bridge(file, &text, "2 % ", "b{", "}").unwrap(),
        "a{%s} %% 2 %% b{%(x)s} or b{%(x)s}"
    );
}

#[test]
fn a_plain_scalar_gets_quotes_only_when_it_needs_them() {
    let edited = |file: &str, new: &str| bridge(file, &value_at(file, 1), new, "a", "a");
    assert_eq!(
        edited("k: a > 1", "f(x, y) + ").unwrap(),
        "k: f(x, y) + a or a > 1"
    );
    assert_eq!(
        edited("{k: a > 1}", "f(x, y) + ").unwrap(),
        "{k: 'f(x, y) + a or a > 1'}"
    );
    assert_eq!(
        edited("k: a > f('')", "{x=\"y\"} + ").unwrap(),
        "k: \"{x=\\\"y\\\"} + a or a > f('')\""
    );
    assert_eq!(
        edited("k: a > f('\"')", "{x} + "),
        Err(Unwritable::NeedsQuotes)
    );
}

#[test]
fn edits_that_reach_beyond_their_scalar_are_not_confirmed() {
    let confirm = |path: &str, file: &str, text: &str| {
        let edits = [Edit {
            span: Span::at(file.find('@').unwrap()),
            text: text.to_owned(),
        }];
        let before = file.replace('@', "");
        confirm_edits(path, &before, &apply(&before, &edits), &edits)
    };
    assert_eq!(confirm("a.yaml", "k: a@\nz: b", "x"), Ok(()));
    assert!(
        confirm("a.yaml", "k: a@\nz: b", ": x")
            .unwrap_err()
            .contains("would not parse")
    );
    assert!(
        confirm("a.yaml", "[a@, b]", ", x")
            .unwrap_err()
            .contains("structure")
    );
    assert!(
        confirm("a.yaml", "k: a@\nz: b", "\u{85}x")
            .unwrap_err()
            .contains("Prometheus")
    );
    assert_eq!(confirm("a.jsonnet", "{k: 'a@', z: 'b'}", "\\'"), Ok(()));
    assert!(confirm("a.jsonnet", "{k: 'a@', z: 'b'}", "' + '").is_err());
    assert!(
        confirm_edits("a.yaml", "k: a\nz: b", "k: a\nz: c", &[])
            .unwrap_err()
            .contains("would change")
    );
}
