//! Reads JSON, with comments and trailing commas, and several values in a row.

use std::borrow::Cow;

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use super::builder::Builder;
use super::{Failure, Parsed, Shape};
use crate::document::Quoting;
use crate::span::Span;

/// What the next token may be.
#[derive(Clone, Copy, PartialEq)]
enum Expect {
    Node,
    Colon,
    Comma,
}

struct Reader<'t> {
    builder: Builder<'t>,
    expect: Expect,
    /// In what is left of a template, commas and values may be missing and words stand for holes.
    is_skeleton: bool,
}

pub fn parse(source: &str, is_skeleton: bool) -> Result<Parsed<'_>, Failure> {
    let options = ScannerOptions {
        allow_single_quoted_strings: false,
        // JSON5 reads `\.` as a dot, which Grafana refuses; in a template, a hole may follow a backslash.
        allow_extended_string_escapes: is_skeleton,
        ..ScannerOptions::default()
    };
    let mut scanner = Scanner::new(source, &options);
    let mut reader = Reader {
        builder: Builder::default(),
        expect: Expect::Node,
        is_skeleton,
    };
    let mut comments = Vec::new();
    let failed = |error: jsonc_parser::errors::ParseError| {
        Failure::syntax(error.range().start, error.kind().to_string().to_lowercase())
    };
    while let Some(token) = scanner.scan().map_err(failed)? {
        let span = Span::new(scanner.token_start(), scanner.token_end());
        match token {
            Token::CommentLine(_) | Token::CommentBlock(_) => comments.push(span),
            token => reader.take(token, span, source)?,
        }
        reader.builder.check_room()?;
    }
    if reader.builder.innermost().is_some() {
        return Err(Failure::syntax(
            source.trim_end().len(),
            "the text ends inside an object or array",
        ));
    }
    Ok(Parsed {
        entries: reader.builder.entries,
        comments,
        ..Parsed::default()
    })
}

impl<'t> Reader<'t> {
    fn take(&mut self, token: Token<'t>, span: Span, source: &'t str) -> Result<(), Failure> {
        let innermost = self.builder.innermost();
        let in_mapping = innermost.is_some_and(|(is_mapping, _)| is_mapping);
        if in_mapping
            && innermost.is_some_and(|(_, children)| children % 2 == 1)
            && matches!(token, Token::Comma | Token::CloseBrace)
        {
            if !self.is_skeleton {
                return Err(Failure::syntax(span.start, "a key has no value"));
            }
            self.builder.omitted(None);
        }
        let at_key = in_mapping
            && self
                .builder
                .innermost()
                .is_some_and(|(_, children)| children % 2 == 0);
        let takes_node = self.expect == Expect::Node
            || (self.expect == Expect::Comma && (self.is_skeleton || innermost.is_none()));
        let after_scalar = if at_key { Expect::Colon } else { Expect::Comma };
        self.expect = match token {
            Token::Colon if self.expect == Expect::Colon => Expect::Node,
            Token::Comma if self.expect == Expect::Comma || self.is_skeleton => Expect::Node,
            Token::CloseBrace | Token::CloseBracket
                if innermost.is_some() && in_mapping == (token == Token::CloseBrace) =>
            {
                self.builder.close(span.end);
                Expect::Comma
            }
            Token::OpenBrace | Token::OpenBracket if takes_node && !at_key => {
                let shape = if token == Token::OpenBrace {
                    Shape::Mapping
                } else {
                    Shape::Sequence
                };
                self.builder.open(shape, span.start, true, None)?;
                Expect::Node
            }
            Token::String(value) if takes_node => {
                self.builder
                    .scalar(value, Quoting::Backslashed('"'), span, None);
                after_scalar
            }
            Token::Number(_) | Token::Boolean(_) | Token::Null if takes_node => {
                self.bare(span, source, after_scalar)
            }
            Token::Word(_) if takes_node && self.is_skeleton => {
                self.bare(span, source, after_scalar)
            }
            _ => return Err(Failure::syntax(span.start, self.complaint())),
        };
        Ok(())
    }

    fn bare(&mut self, span: Span, source: &'t str, then: Expect) -> Expect {
        self.builder.scalar(
            Cow::Borrowed(span.of(source)),
            Quoting::Plain { in_flow: true },
            span,
            None,
        );
        then
    }

    fn complaint(&self) -> &'static str {
        match self.expect {
            Expect::Node => "expected a JSON key or value",
            Expect::Colon => "expected a colon",
            Expect::Comma => "expected a comma or the matching closing bracket",
        }
    }
}
