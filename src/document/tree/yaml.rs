//! Reads YAML as leniently as Prometheus does. A broken document does not hide the others.

use granit_parser::{ErrorKind, Event, Parser, ScalarStyle, ScanError, StructureStyle};

use super::builder::{Builder, too_deep};
use super::{Entry, Failure, FailureKind, Parsed, Shape, simple};
use crate::document::{Quoting, after, before, line_end, starts_line, string_end};
use crate::span::Span;

/// How often a text is read again to get past comments with no space before them.
const MAX_REREADS: usize = 16;

enum Stop {
    Failed(Failure),
    /// `"up"# comment`, which is not YAML but which libyaml takes.
    TightComment(Failure),
}

pub fn parse(source: &str) -> Parsed<'_> {
    let mut parsed = match simple::parse(source) {
        Some(Ok(builder)) => {
            #[cfg(any(test, fuzzing))]
            assert_eq!(builder.entries, parse_in_full(source).entries, "{source:?}");
            Parsed {
                entries: builder.entries,
                ..Parsed::default()
            }
        }
        Some(Err(failure)) => Parsed::refused(source, failure),
        None => parse_in_full(source),
    };
    parsed.comments = comments(source, &parsed);
    parsed
}

fn parse_in_full(source: &str) -> Parsed<'_> {
    let (parsed, tight_comments) = parse_documents(source);
    if tight_comments.is_empty() {
        parsed
    } else {
        parse_without(source, tight_comments)
    }
}

/// Blanks out the tight comments that are plain to see, and others as the parser meets them.
fn parse_without(source: &str, mut tight_comments: Vec<usize>) -> Parsed<'static> {
    tight_comments.extend(comments_after_quoted_values(source));
    let mut copy = source.to_owned();
    let mut rereads = 0;
    loop {
        for start in tight_comments {
            let comment = Span::new(start, line_end(&copy, start));
            if comment.of(&copy).starts_with('#') {
                copy.replace_range(comment.range(), &" ".repeat(comment.len()));
            }
        }
        let (parsed, found) = parse_documents(&copy);
        rereads += 1;
        if found.is_empty() || rereads == MAX_REREADS {
            return parsed.relocate(|span| span);
        }
        tight_comments = found;
    }
}

/// Finds `key: "value"# comment` and `- "item"# comment`.
fn comments_after_quoted_values(source: &str) -> impl Iterator<Item = usize> {
    let mut next_line = 0;
    source
        .split_inclusive(['\n', '\r'])
        .filter_map(move |line| {
            let start = next_line;
            next_line += line.len();
            let quote = line.find(['"', '\''])?;
            let key = before(line, quote).trim_matches([' ', '-']);
            let end = string_end(line, quote).ok()?;
            let is_value = (key.is_empty() && before(line, quote).ends_with("- "))
                || key
                    .strip_suffix(':')
                    .is_some_and(|name| !name.contains(' '));
            (is_value && after(line, end).starts_with('#')).then_some(start + end)
        })
}

/// Also gives the tight comments that stopped a document.
fn parse_documents(source: &str) -> (Parsed<'_>, Vec<usize>) {
    let mut builder = Builder::default();
    builder.entries.reserve(source.len() / 24);
    let mut failures = Vec::new();
    let mut tight_comments = Vec::new();
    let whole = Span::new(0, source.len());
    // Directives stand before a `---`, so a stream is only cut up once it fails as a whole.
    if documents(source).nth(1).is_none() || feed(&mut builder, source, whole).is_err() {
        if let Err(failure) = builder.check_room() {
            return (Parsed::refused(source, failure), tight_comments);
        }
        builder.restart();
        for document in documents(source) {
            let first = builder.entries.len();
            let failure = match feed(&mut builder, source, document) {
                Ok(()) => continue,
                Err(Stop::Failed(failure)) => failure,
                Err(Stop::TightComment(failure)) => {
                    tight_comments.push(failure.span.start);
                    failure
                }
            };
            builder.abandon(first);
            let is_limit = failure.kind == FailureKind::Limit;
            failures.push(Failure {
                document,
                ..failure
            });
            if is_limit {
                break;
            }
        }
    }
    let holds_complex_key = |document: &Span| {
        let next = builder
            .complex_keys
            .partition_point(|&key| key < document.start);
        builder
            .complex_keys
            .get(next)
            .is_some_and(|&key| key < document.end)
    };
    let suspects = if builder.complex_keys.is_empty() {
        Vec::new()
    } else {
        documents(source).filter(holds_complex_key).collect()
    };
    (
        Parsed {
            entries: builder.entries,
            comments: Vec::new(),
            failures,
            suspects,
        },
        tight_comments,
    )
}

/// The text, cut before each `---` line.
pub fn documents(source: &str) -> impl Iterator<Item = Span> {
    let is_marker = |&at: &usize| {
        at > 0
            && starts_line(source, at)
            && after(source, at + 3)
                .chars()
                .next()
                .is_none_or(char::is_whitespace)
    };
    let mut start = 0;
    let ends = memchr::memmem::find_iter(source.as_bytes(), "---")
        .filter(is_marker)
        .chain([source.len()]);
    ends.map(move |end| Span::new(std::mem::replace(&mut start, end), end))
}

fn feed<'t>(builder: &mut Builder<'t>, source: &'t str, part: Span) -> Result<(), Stop> {
    let options = granit_parser::options! {
        emit_comments: false,
        bom_inside_document_as_content: true,
        block_scalar_eof_without_line_feed: true,
    };
    for event in Parser::new_from_str_with_options(part.of(source), options) {
        let (event, marks) = event.map_err(|error| stop(&error, source, part))?;
        let range = marks.byte_range().unwrap_or_default();
        let span = Span::new(part.start + range.start, part.start + range.end);
        let anchor = event.anchor_id();
        let mut open = |shape, style| {
            builder.open(
                shape,
                span.start,
                matches!(style, StructureStyle::Flow),
                anchor,
            )
        };
        match event {
            Event::MappingStart { style, .. } => {
                open(Shape::Mapping, style).map_err(Stop::Failed)?
            }
            Event::SequenceStart { style, .. } => {
                open(Shape::Sequence, style).map_err(Stop::Failed)?
            }
            Event::MappingEnd { .. } | Event::SequenceEnd { .. } => builder.close(span.end),
            Event::Alias { anchor_id, .. } => {
                builder.alias(anchor_id, span).map_err(Stop::Failed)?
            }
            Event::Scalar { value, style, .. } => {
                match written(style, source, span, marks.indent, builder.in_flow()) {
                    Some((quoting, span)) => builder.scalar(value, quoting, span, anchor),
                    None => builder.omitted(anchor),
                }
            }
            _ => {}
        }
        builder.check_room().map_err(Stop::Failed)?;
    }
    Ok(())
}

/// How and where a scalar is written; nothing if it is left out, or is a block with no text.
fn written(
    style: ScalarStyle,
    source: &str,
    span: Span,
    indent: Option<usize>,
    in_flow: bool,
) -> Option<(Quoting, Span)> {
    let block = || {
        Span::new(
            span.start,
            span.start + span.of(source).trim_ascii_end().len(),
        )
    };
    Some(match style {
        ScalarStyle::Plain { implicit: true, .. } => return None,
        ScalarStyle::SingleQuoted { .. } => (Quoting::YamlSingle, span),
        ScalarStyle::DoubleQuoted { .. } => (Quoting::YamlDouble, span),
        ScalarStyle::Literal { .. } => (Quoting::Literal { indent: indent? }, block()),
        ScalarStyle::Folded { .. } => (Quoting::Folded { indent: indent? }, block()),
        _ => (Quoting::Plain { in_flow }, span),
    })
}

fn stop(error: &ScanError, source: &str, part: Span) -> Stop {
    let reported = part.start + error.marker().byte_offset().unwrap_or_default();
    // An error at the very end belongs to the last line that has text.
    let offset = reported
        .min(before(source, part.end).trim_end().len())
        .max(part.start);
    match error.kind() {
        ErrorKind::RecursionLimitExceeded => Stop::Failed(too_deep(offset)),
        ErrorKind::CommentNotSeparated => Stop::TightComment(Failure::syntax(offset, error.info())),
        _ => Stop::Failed(Failure::syntax(offset, error.info())),
    }
}

/// Each `#` outside the scalars starts a comment. In a broken document, only one that starts its line is sure to.
fn comments(source: &str, parsed: &Parsed) -> Vec<Span> {
    let is_scalar = |entry: &&Entry| matches!(entry.shape, Shape::Scalar(..));
    let mut scalars = parsed
        .entries
        .iter()
        .filter(is_scalar)
        .map(|entry| entry.span)
        .peekable();
    let mut broken = parsed
        .failures
        .iter()
        .map(|failure| failure.document)
        .peekable();
    let mut comments: Vec<Span> = Vec::new();
    for hash in memchr::memchr_iter(b'#', source.as_bytes()) {
        while scalars.next_if(|scalar| scalar.end <= hash).is_some() {}
        while broken.next_if(|document| document.end <= hash).is_some() {}
        if comments.last().is_some_and(|last| hash < last.end)
            || scalars.peek().is_some_and(|scalar| scalar.start <= hash)
        {
            continue;
        }
        let preceding = before(source, hash);
        let is_comment = if broken.peek().is_some_and(|document| document.start <= hash) {
            starts_line(source, preceding.trim_end_matches([' ', '\t']).len())
        } else {
            !preceding
                .bytes()
                .next_back()
                .is_some_and(crate::document::is_word_byte)
        };
        if is_comment {
            comments.push(Span::new(hash, line_end(source, hash)));
        }
    }
    comments
}
