//! An edit to a string, however deeply it is quoted, reads back as it was meant.

use crate::document::{
    Format, Node, Piece, Reading, Splice, Text, TokenKind, Tokens, is_word_byte,
};
use crate::span::Span;

/// What a bridge may write around a name, with each character that some quoting treats specially.
const WRAPPINGS: [(&str, &str); 4] = [
    ("new_", ""),
    ("(a or ", ")"),
    ("(a{b=~\"c\\\\.d\", e='é'} or ", ")"),
    ("f(", ", \"$1: #\")"),
];

/// The input is a line of choices, such as `a.yaml 0 1 3 2`, and then the file. The numbers pick a
/// wrapping, a word, and a string at each level of embedding.
pub fn offsets(input: &str) {
    let (choices, file) = input.split_once('\n').unwrap_or_default();
    let mut choices = choices.split(' ');
    let format = Format::of(choices.next().unwrap_or_default());
    let numbers: Vec<usize> = choices.filter_map(|it| it.parse().ok()).take(6).collect();
    let [wrapping, word, route @ ..] = numbers.as_slice() else {
        return;
    };
    let Some(text) = follow(file, format, route).filter(|_| !route.is_empty()) else {
        return;
    };
    let Some(name) = pick(words(&text), *word) else {
        return;
    };
    assert!(file.get(text.file_span(name).range()).is_some());
    let (opening, closing) = WRAPPINGS[wrapping % WRAPPINGS.len()];
    let new = |text: &str| Piece::New(text.to_owned());
    let pieces = vec![new(opening), Piece::Copy(name), new(closing)];
    let Ok(edits) = text.file_edits(&[Splice { span: name, pieces }]) else {
        return;
    };
    let mut edited = file.to_owned();
    for edit in edits.iter().rev() {
        edited.replace_range(edit.span.range(), &edit.text);
    }
    let mut expected = text.as_str().to_owned();
    expected.insert_str(name.end, closing);
    expected.insert_str(name.start, opening);
    let read_back = follow(&edited, format, route);
    let read_back = read_back.as_ref().map(Text::as_str);
    assert_eq!(read_back, Some(&*expected), "{edited:?}");
}

fn pick<T>(items: Vec<T>, choice: usize) -> Option<T> {
    let position = choice.checked_rem(items.len())?;
    items.into_iter().nth(position)
}

/// The string that the route ends at, if all on the way to it is well-formed.
fn follow<'a>(file: &'a str, format: Format, route: &[usize]) -> Option<Text<'a>> {
    let mut text = Text::of_file(file);
    for (level, &choice) in route.iter().enumerate() {
        let strings = match format {
            Format::Code(language) if level == 0 => {
                let tokens = Tokens::of(file, language).tokens.into_iter();
                let strings = tokens.filter_map(|token| match token.kind {
                    TokenKind::String(text) => Some(text),
                    _ => None,
                });
                strings.collect()
            }
            Format::Template if level == 0 => values(&Reading::of_template(&text))?,
            _ => values(&Reading::of(&text))?,
        };
        text = pick(strings, choice)?;
    }
    Some(text)
}

/// The scalars that stand under a key.
fn values<'a>(reading: &Reading<'_, 'a>) -> Option<Vec<Text<'a>>> {
    let mut values = Vec::new();
    let mut waiting: Vec<Node> = reading.roots().collect();
    while let Some(node) = waiting.pop() {
        waiting.extend(node.children().filter(|_| node.is_sequence()));
        for (key, value) in node.pairs() {
            key.as_str()?;
            waiting.push(value);
            let (Some(text), Some(parsed)) = (value.text(), value.as_str()) else {
                continue;
            };
            if !reading.is_template && !value.is_null() {
                assert_eq!(text.as_str().trim(), parsed.trim());
            }
            values.push(text);
        }
    }
    reading.failures.is_empty().then_some(values)
}

/// The names that stand free of holes and of the marks that could start one.
fn words(text: &Text) -> Vec<Span> {
    let bytes = text.as_str().as_bytes();
    let is_edge = |byte: Option<&u8>| byte.is_none_or(|byte| b" \n()".contains(byte));
    let mut end = 0;
    let runs = bytes.chunk_by(|&a, &b| is_word_byte(a) == is_word_byte(b));
    runs.map(|run| {
        end += run.len();
        Span::new(end - run.len(), end)
    })
    .filter(|run| bytes[run.start].is_ascii_alphabetic() && text.holes_in(*run).is_empty())
    .filter(|run| is_edge(bytes[..run.start].last()) && is_edge(bytes.get(run.end)))
    .collect()
}
