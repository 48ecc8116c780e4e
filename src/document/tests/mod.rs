mod edits;
mod round_trip;

use super::{Node, Reading, Text};
use crate::finding::Edit;

fn apply(text: &str, edits: &[Edit]) -> String {
    let mut result = text.to_owned();
    for edit in edits.iter().rev() {
        result.replace_range(edit.span.range(), &edit.text);
    }
    result
}

/// The value of the key `k`, after entering it as a document `depth - 1` times.
fn value_at(file: &str, depth: usize) -> Text<'_> {
    (0..depth).fold(Text::of_file(file), |text, _| {
        let reading = Reading::of(&text);
        assert!(
            reading.failures.is_empty(),
            "{:?} in {text:?}",
            reading.failures
        );
        reading
            .roots()
            .find_map(|root| root.get("k"))
            .and_then(Node::text)
            .unwrap()
    })
}
