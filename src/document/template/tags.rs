//! The tags of Go, Jinja and Terraform templates, and `${VAR}`.

use crate::document::{Quoting, after, before, is_word_byte, leading_word};
use crate::span::{HoleKind, Span};

/// How often over the text may be searched for the ends of tags that turn out to have none.
const SEARCH_BUDGET: usize = 16;

#[derive(Clone, Copy, Debug)]
pub struct Tag {
    pub span: Span,
    pub kind: TagKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TagKind {
    Hole(HoleKind),
    Comment,
    /// Prints the text at this span.
    Literal(Span, Quoting),
}

/// A tag, or how far the search for its end went.
type Found = Result<Tag, usize>;

pub fn scan(source: &str, part: Span) -> Vec<Tag> {
    let source = before(source, part.end);
    let mut tags = Vec::new();
    let mut budget = part.len().saturating_mul(SEARCH_BUDGET);
    let (mut floor, mut position) = (part.start, part.start);
    while let Some(skipped) =
        memchr::memchr(b'{', source.as_bytes().get(position..).unwrap_or_default())
    {
        let brace = position + skipped;
        match tag_at(source, Span::new(floor, brace)) {
            Ok(tag) => {
                (floor, position) = (tag.span.end, tag.span.end);
                tags.push(tag);
            }
            Err(reached) => {
                let Some(left) = budget.checked_sub(reached.saturating_sub(brace)) else {
                    break;
                };
                (budget, position) = (left, brace + 1);
            }
        }
    }
    tags
}

/// The tag whose first brace follows the ordinary text at `run`.
fn tag_at(source: &str, run: Span) -> Found {
    let brace = run.end;
    match (
        run.of(source).as_bytes(),
        after(source, brace + 1).as_bytes(),
    ) {
        (_, [b'{', b'{' | b'%', ..]) => Err(brace),
        (_, [b'{', ..]) => action(source, brace),
        (_, [b'%', ..]) => statement(source, brace),
        ([.., b'$' | b'%'], _) => {
            let (span, kind) = interpolation(source, brace - 1)?;
            // `$${x}` is a variable that is kept from one engine for the next.
            let start = span.start - usize::from(run.of(source).ends_with("$$"));
            Ok(Tag {
                span: Span::new(start, span.end),
                kind: TagKind::Hole(kind),
            })
        }
        (_, [b'#', ..]) => Ok(Tag {
            span: Span::new(brace, end_of(source, brace + 2, "#}")?),
            kind: TagKind::Comment,
        }),
        _ => Err(brace),
    }
}

fn end_of(source: &str, from: usize, closer: &str) -> Result<usize, usize> {
    after(source, from)
        .find(closer)
        .map(|length| from + length + closer.len())
        .ok_or(source.len())
}

/// What a tag with two-character delimiters says, without space and trim markers.
pub fn body(source: &str, tag: Span) -> Span {
    let padding =
        |character: char| character.is_whitespace() || matches!(character, '-' | '+' | '~');
    let inside = Span::new(tag.start + 2, tag.end.saturating_sub(2));
    let start = inside.end - inside.of(source).trim_start_matches(padding).len();
    Span::new(start, start + inside.of(source).trim_matches(padding).len())
}

/// `{{ … }}`
fn action(source: &str, start: usize) -> Found {
    let inside = after(source, start + 2);
    if inside.trim_start_matches(['-', ' ']).starts_with("/*") {
        let end = end_of(source, end_of(source, start, "*/")?, "}}")?;
        return Ok(Tag {
            span: Span::new(start, end),
            kind: TagKind::Comment,
        });
    }
    // In `f(x, "{{", "}}")` the braces are the content of strings.
    if matches!(
        inside.as_bytes(),
        [b'"' | b'\'', b',' | b')', ..] | [b'"' | b'\'', b'}', b' ' | b')' | b'[' | b'\n', ..]
    ) {
        return Err(start);
    }
    let span = Span::new(start, action_end(source, start)?);
    let body = body(source, span);
    let kind = match body.of(source).bytes().next() {
        None => return Err(span.end),
        Some(quote @ (b'"' | b'\'' | b'`')) if string_end(source, body.start) == Ok(body.end) => {
            let quoting = if quote == b'`' {
                Quoting::Backticks
            } else {
                Quoting::Backslashed(char::from(quote))
            };
            TagKind::Literal(Span::new(body.start + 1, body.end - 1), quoting)
        }
        Some(_) => TagKind::Hole(action_kind(body.of(source))),
    };
    Ok(Tag { span, kind })
}

/// The end of the `{{ … }}` at `start`, or how far the search for it went.
pub fn action_end(source: &str, start: usize) -> Result<usize, usize> {
    let mut position = start + 2;
    loop {
        position = match source.as_bytes().get(position..).unwrap_or_default() {
            [] | [b'{', b'{', ..] => return Err(position),
            [b'}', b'}', ..] => return Ok(position + 2),
            [b'"' | b'\'' | b'`', ..] => string_end(source, position)?,
            [b'\\', ..] => position + 2,
            _ => position + 1,
        };
    }
}

/// The end of the string literal at `start`, or how far the search for it went.
pub fn string_end(source: &str, start: usize) -> Result<usize, usize> {
    let bytes = source.as_bytes();
    let quote = *bytes.get(start).ok_or(start)?;
    let mut position = start + 1;
    loop {
        position += match *bytes.get(position).ok_or(position)? {
            byte if byte == quote => return Ok(position + 1),
            b'\n' if quote != b'`' => return Err(position),
            b'\\' if quote != b'`' => 2,
            _ => 1,
        };
    }
}

fn action_kind(body: &str) -> HoleKind {
    if let Some(variable) = body.strip_prefix('$') {
        let rest = after(variable, leading_word(variable).len()).trim_start();
        return if rest.starts_with(":=") || rest.starts_with('=') {
            HoleKind::Silent
        } else {
            HoleKind::Value
        };
    }
    let word = leading_word(body);
    let rest = after(body, word.len());
    // In Jinja these words are variables like any other.
    let has_arguments =
        rest.starts_with([' ', '\t', '\n', '\r', '(']) && !rest.trim_start().starts_with('|');
    match word {
        "if" | "range" | "with" | "define" | "block" if has_arguments => HoleKind::Open,
        "else" => HoleKind::Else,
        "end" if rest.is_empty() => HoleKind::Close,
        "break" | "continue" | "fail" => HoleKind::Silent,
        _ => HoleKind::Value,
    }
}

/// `{% … %}`
fn statement(source: &str, start: usize) -> Found {
    let word = leading_word(
        after(source, start + 2).trim_start_matches(['-', '+', ' ', '\t', '\r', '\n']),
    );
    let kind = statement_kind(word).ok_or(start)?;
    let span = Span::new(start, end_of(source, start + 2, "%}")?);
    let kind = match word {
        "raw" => return raw_block(source, span),
        "set" if !span.of(source).contains('=') => HoleKind::Open,
        _ => kind,
    };
    Ok(Tag {
        span,
        kind: TagKind::Hole(kind),
    })
}

fn statement_kind(word: &str) -> Option<HoleKind> {
    Some(match word {
        "if" | "for" | "block" | "macro" | "call" | "filter" | "with" | "capture" | "unless"
        | "raw" => HoleKind::Open,
        "else" | "elif" | "elsif" => HoleKind::Else,
        "set" | "assign" | "import" | "from" | "extends" | "do" | "break" | "continue" => {
            HoleKind::Silent
        }
        "include" => HoleKind::Value,
        _ if word.starts_with("end") => HoleKind::Close,
        _ => return None,
    })
}

fn raw_block(source: &str, opener: Span) -> Found {
    let mut position = opener.end;
    loop {
        position = end_of(source, position, "{%")?;
        if after(source, position)
            .trim_start_matches(['-', '+', ' '])
            .starts_with("endraw")
        {
            let span = Span::new(opener.start, end_of(source, position, "%}")?);
            return Ok(Tag {
                span,
                kind: TagKind::Literal(Span::new(opener.end, position - 2), Quoting::Verbatim),
            });
        }
    }
}

/// The `${ … }` or `%{ … }` at `start`, or how far the search for its end went.
fn interpolation(source: &str, start: usize) -> Result<(Span, HoleKind), usize> {
    let inside = after(source, start + 2).trim_start_matches(['~', ' ']);
    // `${1}` is a group of a regular expression.
    if !inside
        .bytes()
        .next()
        .is_some_and(|byte| is_word_byte(byte) && !byte.is_ascii_digit())
    {
        return Err(start);
    }
    let mut depth = 0_usize;
    for (offset, byte) in after(source, start).bytes().enumerate() {
        match byte {
            b'{' => depth += 1,
            b'}' if depth <= 1 => {
                return Ok((
                    Span::new(start, start + offset + 1),
                    directive_kind(after(source, start)),
                ));
            }
            b'}' => depth -= 1,
            b'\n' | b'\r' => return Err(start + offset),
            _ => {}
        }
    }
    Err(source.len())
}

/// The kind of the `${ … }` or `%{ … }` that `text` starts with.
pub fn directive_kind(text: &str) -> HoleKind {
    let word = text
        .strip_prefix("%{")
        .map(|inside| leading_word(inside.trim_start_matches(['~', ' '])));
    word.and_then(statement_kind).unwrap_or(HoleKind::Value)
}
