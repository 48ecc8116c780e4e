//! What the upgrade report says, whether it becomes Markdown or HTML. Nothing here is escaped yet.

mod breakage;
mod patch;
mod tasks;
mod verdict;

use super::Report;
use super::entry::{Entry, entries};

pub use breakage::{Breakage, Release, SERIES, SilentAlert};
pub use patch::{Hunk, Row, Side};
pub use tasks::{Problem, Section, Task};
pub use verdict::{Tone, Verdict};

pub const CHART_TITLE: &str = "What each release breaks";
pub const CHART_CAPTION: &str = "A rule or panel counts once under each release that breaks it. Alerts include those that read a broken recording rule.";
pub const SILENT_TITLE: &str = "Alerts that go silent";
pub const SILENT_CAPTION: &str = "These lose some or all of their input, and Prometheus reports no error. One that tests for absence fires for good instead.";

pub struct Outlook<'a> {
    pub verdict: Verdict,
    pub breakage: Breakage<'a>,
    pub sections: Vec<Section<'a>>,
}

impl<'a> Outlook<'a> {
    pub fn of(report: &'a Report) -> Self {
        let entries: Vec<Entry> = entries(report).collect();
        let breakage = Breakage::of(&entries, &report.plan);
        let sections = tasks::sections(&entries);
        Self {
            verdict: Verdict::of(report, &breakage, &sections),
            breakage,
            sections,
        }
    }
}

/// One rule or panel: its file and first byte. A finding outside any stands for itself.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Holder<'a> {
    path: &'a str,
    start: usize,
    /// Rules that share a query through an anchor differ in name only.
    name: Option<&'a str>,
}

impl<'a> Holder<'a> {
    fn of(entry: &Entry<'a>) -> Self {
        let owner = entry.finding.owner.as_ref();
        let start = owner.map_or(entry.finding.span, |owner| owner.span).start;
        Self {
            path: entry.path,
            start,
            name: owner.map(|owner| owner.name.as_str()),
        }
    }
}

/// Splits a sentence at backticks: the pieces, each with whether it is code.
pub fn code_spans(sentence: &str) -> impl Iterator<Item = (&str, bool)> {
    let balanced = sentence.matches('`').count().is_multiple_of(2);
    let pieces = sentence.splitn(if balanced { usize::MAX } else { 1 }, '`');
    pieces
        .zip([false, true].into_iter().cycle())
        .filter(|(piece, _)| !piece.is_empty())
}

/// The target of a link to a source. Mapping files may hold any text there, and only web addresses count.
pub fn web_link(source: &str) -> Option<String> {
    const ESCAPED: &percent_encoding::AsciiSet = &percent_encoding::CONTROLS
        .add(b' ')
        .add(b'"')
        .add(b'<')
        .add(b'>')
        .add(b'(')
        .add(b')')
        .add(b'`')
        .add(b'\\');
    let is_web = source.starts_with("https://") || source.starts_with("http://");
    is_web.then(|| percent_encoding::utf8_percent_encode(source, ESCAPED).to_string())
}
