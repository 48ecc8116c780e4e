//! Each finding with its source line, for a terminal.

use std::io::{self, Write};

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents,
    SourceCode, SourceSpan, SpanContents,
};

use super::entry::{Entry, entries};
use super::excerpt::Excerpt;
use super::text::Paint;
use super::{Report, Style, printable, sentences, summary};
use crate::code::Severity;
use crate::finding::{Finding, FixKind, OwnerKind, Remedy};

/// How much of a source line goes to a pipe.
const PIPE_WIDTH: usize = 160;
const LEAST_WIDTH: usize = 40;
/// The columns that miette takes beside the line number.
const GUTTER: usize = 4;
/// The columns before the text of a detail.
const DETAIL_INDENT: usize = 12;

pub fn write(report: &Report, style: &Style, out: &mut impl Write) -> io::Result<()> {
    let width = style.width.map(|width| width.max(LEAST_WIDTH));
    let mut drawn = String::new();
    for entry in entries(report) {
        drawn.clear();
        let snippet = Snippet::new(&entry, width.unwrap_or(PIPE_WIDTH));
        let handler = handler(entry.finding, style.color, width);
        handler
            .render_report(&mut drawn, &snippet)
            .map_err(io::Error::other)?;
        out.write_all(drawn.as_bytes())?;
        for (name, text) in details(entry.finding) {
            let name =
                Paint::DIM.apply(style.color, format_args!("{name:>0$}:", DETAIL_INDENT - 2));
            writeln!(out, "{name} {}", wrap(&printable(&text), width))?;
        }
        writeln!(out)?;
    }
    summary::write(report, style.color, out)
}

fn handler(finding: &Finding, color: bool, width: Option<usize>) -> GraphicalReportHandler {
    let mut theme = if color {
        GraphicalTheme::unicode()
    } else {
        GraphicalTheme::unicode_nocolor()
    };
    // miette opens the message with its error icon, in its error style.
    theme.characters.error = format!("{}[{}]", finding.severity, finding.code);
    if color {
        let styles = &mut theme.styles;
        let hue = match finding.severity {
            Severity::Error => styles.error,
            Severity::Warning => styles.warning,
            Severity::Note => styles.advice,
        };
        styles.error = hue.bold();
        styles.highlights = vec![hue.bold()];
    }
    GraphicalReportHandler::new_themed(theme)
        .without_primary_span_start()
        .with_break_words(false)
        .with_wrap_lines(width.is_some())
        .with_width(width.unwrap_or(PIPE_WIDTH))
}

/// The rows under the source line.
fn details(finding: &Finding) -> Vec<(&'static str, String)> {
    let mut rows = Vec::new();
    rows.extend(finding.owner.iter().map(|owner| {
        let name = match owner.kind {
            OwnerKind::Alert => "alert",
            OwnerKind::Record => "record",
            OwnerKind::Panel => "panel",
            OwnerKind::Other => "in",
        };
        (name, owner.name.clone())
    }));
    rows.extend(
        finding
            .template
            .iter()
            .map(|template| ("template", template.clone())),
    );
    let notes = sentences::unsaid_change(finding).chain(finding.notes.iter().cloned());
    rows.extend(notes.map(|note| ("note", note)));
    rows.extend(sentences::impact(finding).map(|impact| ("impact", impact)));
    rows.extend(
        match &finding.remedy {
            Remedy::Safe(fix) if fix.kind == FixKind::Bridge => {
                Some("safe, and reads both old and new".to_owned())
            }
            Remedy::Safe(_) => Some("safe".to_owned()),
            Remedy::Unsafe(_, reason) => Some(format!("unsafe: {reason}")),
            Remedy::None(reason) => reason.as_ref().map(|reason| format!("none: {reason}")),
        }
        .map(|text| ("fix", text)),
    );
    rows.extend(
        finding
            .source
            .iter()
            .map(|source| ("source", source.clone())),
    );
    rows
}

/// Breaks a detail at spaces only, so that names and links can be copied.
fn wrap(text: &str, width: Option<usize>) -> String {
    let room = width.map_or(usize::MAX, |width| width - DETAIL_INDENT);
    let (mut wrapped, mut used) = (String::new(), 0);
    for word in text.split(' ') {
        let length = word.chars().count();
        if used > 0 && used + 1 + length > room {
            wrapped.push('\n');
            wrapped.push_str(&" ".repeat(DETAIL_INDENT));
            used = 0;
        } else if used > 0 {
            wrapped.push(' ');
            used += 1;
        }
        wrapped.push_str(word);
        used += length;
    }
    wrapped
}

/// A finding as miette sees it. It holds one cut line, as miette scans all the source it is given.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
struct Snippet {
    message: String,
    place: String,
    line: usize,
    text: String,
    marked: SourceSpan,
}

impl Snippet {
    fn new(entry: &Entry, width: usize) -> Self {
        let room = width.saturating_sub(GUTTER + entry.line.to_string().len());
        let Excerpt {
            before,
            mut marked,
            after,
        } = Excerpt::new(&entry.lines, entry.finding.span, room);
        if marked.is_empty() && after.is_empty() {
            // The pointer needs a character to stand under.
            marked.push(' ');
        }
        Self {
            message: printable(&entry.finding.message).into_owned(),
            place: entry.place(),
            line: entry.line,
            marked: (before.len(), marked.len()).into(),
            text: before + &marked + &after,
        }
    }
}

impl miette::Diagnostic for Snippet {
    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(std::iter::once(LabeledSpan::underline(
            self.marked,
        ))))
    }
}

impl SourceCode for Snippet {
    fn read_span<'a>(
        &'a self,
        _span: &SourceSpan,
        _lines_before: usize,
        _lines_after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let (name, whole) = (self.place.clone(), (0, self.text.len()).into());
        Ok(Box::new(MietteSpanContents::new_named(
            name,
            self.text.as_bytes(),
            whole,
            self.line - 1,
            0,
            1,
        )))
    }
}
