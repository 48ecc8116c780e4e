//! From byte offsets to lines and columns.

use crate::span::Span;

/// The most bytes that one look-up scans, however long the line is.
const BLOCK: usize = 256;

/// The lines of a text. LF, CRLF and a lone CR each end one.
#[derive(Debug)]
pub struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
    /// The number of characters before each block; empty for ASCII.
    characters: Vec<usize>,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        let bytes = text.as_bytes();
        let ends = memchr::memchr2_iter(b'\n', b'\r', bytes)
            .filter(|&at| bytes.get(at..at + 2) != Some(b"\r\n"));
        let starts = std::iter::once(0).chain(ends.map(|at| at + 1)).collect();
        let mut characters = Vec::new();
        if !text.is_ascii() {
            characters.push(0);
            characters.extend(bytes.chunks(BLOCK).scan(0, |total, block| {
                *total += count_characters(block);
                Some(*total)
            }));
        }
        Self {
            text,
            starts,
            characters,
        }
    }

    /// The line and the column of a byte, both from 1. Columns count characters.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let offset = offset.min(self.text.len());
        let line = self.number(offset);
        let before = self.characters_before(offset) - self.characters_before(self.start(line));
        (line, before + 1)
    }

    /// The line that holds a byte, without its line end.
    pub(super) fn around(&self, offset: usize) -> Span {
        let line = self.number(offset);
        let whole = Span::new(self.start(line), self.start(line + 1));
        let content = whole.of(self.text).trim_end_matches(['\r', '\n']);
        Span::new(whole.start, whole.start + content.len())
    }

    pub(super) fn text(&self) -> &'a str {
        self.text
    }

    fn number(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset)
    }

    fn start(&self, line: usize) -> usize {
        self.starts
            .get(line - 1)
            .copied()
            .unwrap_or(self.text.len())
    }

    fn characters_before(&self, offset: usize) -> usize {
        let rest = self.text.as_bytes().get(offset - offset % BLOCK..offset);
        match self.characters.get(offset / BLOCK) {
            Some(before) => before + count_characters(rest.unwrap_or_default()),
            None => offset,
        }
    }
}

/// Counts the bytes that are not UTF-8 continuation bytes.
fn count_characters(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_line_end_counts_once() {
        let text = "a\nb\r\nc\rd";
        let lines = Lines::new(text);
        for (index, letter) in ["a", "b", "c", "d"].into_iter().enumerate() {
            let offset = text.find(letter).unwrap();
            assert_eq!(lines.position(offset), (index + 1, 1));
            assert_eq!(lines.around(offset).of(text), letter);
        }
    }

    #[test]
    fn columns_count_characters_across_blocks() {
        let text = format!("é\n{}", "aé€🔥".repeat(200));
        let lines = Lines::new(&text);
        for (index, (offset, _)) in text.char_indices().skip(2).enumerate() {
            assert_eq!(lines.position(offset), (2, index + 1));
        }
    }

    #[test]
    fn an_offset_past_the_end_is_the_end() {
        assert_eq!(Lines::new("").position(9), (1, 1));
        assert_eq!(Lines::new("é\n").position(9), (2, 1));
        assert_eq!(Lines::new(&"é".repeat(128)).position(999), (1, 129));
    }
}
