//! Jsonnet and Terraform as a row of tokens: enough to find their strings and comments.

mod jsonnet;
mod terraform;

use super::{Failure, Language, Text, after, leading_word, line_end};
use crate::span::Span;

#[derive(Debug, Default)]
pub struct Tokens<'a> {
    pub tokens: Vec<Token<'a>>,
    pub comments: Vec<Span>,
    /// Why the tokens stop before the file does.
    pub failure: Option<Failure>,
}

#[derive(Debug)]
pub struct Token<'a> {
    pub kind: TokenKind<'a>,
    pub span: Span,
}

#[derive(Debug)]
pub enum TokenKind<'a> {
    String(Text<'a>),
    Word(&'a str),
    Mark(char),
}

/// A string's value, and where its literal ends.
type Literal<'a> = Result<(Text<'a>, usize), Failure>;

impl<'a> Tokens<'a> {
    pub fn of(source: &'a str, language: Language) -> Self {
        let file = Text::of_file(source);
        let mut tokens = Self::default();
        let mut position = 0;
        while let Some(first) = after(source, position).chars().next() {
            match tokens.take(&file, source, position, first, language) {
                Ok(end) => position = end,
                Err(failure) => {
                    return Self {
                        failure: Some(failure),
                        ..tokens
                    };
                }
            }
        }
        tokens
    }

    /// Reads what starts at `start`, and says where it ends.
    fn take(
        &mut self,
        file: &Text<'a>,
        source: &'a str,
        start: usize,
        first: char,
        language: Language,
    ) -> Result<usize, Failure> {
        Failure::unless_room(self.tokens.len(), start)?;
        if first.is_whitespace() {
            return Ok(start + first.len_utf8());
        }
        if let Some(end) = comment_end(source, start)? {
            self.comments.push(Span::new(start, end));
            return Ok(end);
        }
        let literal = match language {
            Language::Jsonnet => jsonnet::string(file, start),
            Language::Terraform => terraform::string(file, start),
        };
        let (kind, end) = match (literal.transpose()?, leading_word(after(source, start))) {
            (Some((text, end)), _) => (TokenKind::String(text), end),
            (None, "") => (TokenKind::Mark(first), start + first.len_utf8()),
            (None, word) => (TokenKind::Word(word), start + word.len()),
        };
        self.tokens.push(Token {
            kind,
            span: Span::new(start, end),
        });
        Ok(end)
    }
}

fn comment_end(source: &str, start: usize) -> Result<Option<usize>, Failure> {
    match after(source, start).as_bytes() {
        [b'#', ..] | [b'/', b'/', ..] => Ok(Some(line_end(source, start))),
        [b'/', b'*', ..] => {
            let length = after(source, start + 2)
                .find("*/")
                .ok_or_else(|| Failure::syntax(start, "a comment is not closed"))?;
            Ok(Some(start + length + 4))
        }
        _ => Ok(None),
    }
}

fn unclosed_string(start: usize) -> Failure {
    Failure::syntax(start, "a string is not closed")
}

/// The lines of a text block or heredoc.
struct Block {
    /// From the first line's indentation to the last character that is no space.
    content: Span,
    indent: usize,
    /// Where the text of the closing line starts.
    closer: usize,
}

impl Block {
    /// Reads the lines below `header` up to the first for which `closes` holds. That is given the line's
    /// text, and whether it is indented less than those before it.
    fn below(source: &str, header: usize, closes: impl Fn(&str, bool) -> bool) -> Option<Self> {
        let mut end = line_end(source, header);
        let (mut lines, mut indent) = (None::<Span>, usize::MAX);
        while end < source.len() {
            let start = end + 1;
            end = line_end(source, start);
            let line = Span::new(start, end).of(source).trim_ascii_end();
            let text = line.trim_ascii_start();
            let column = line.len() - text.len();
            if text.is_empty() {
                continue;
            }
            if closes(text, column < indent) {
                let content = lines.map_or(Span::at(start), |lines| {
                    Span::new(lines.start + indent, lines.end)
                });
                return Some(Self {
                    content,
                    indent,
                    closer: start + column,
                });
            }
            indent = indent.min(column);
            lines = Some(Span::new(
                lines.map_or(start, |lines| lines.start),
                start + line.len(),
            ));
        }
        None
    }
}
