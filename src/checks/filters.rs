//! `filtered-metric`: keep and drop lists that treat a successor differently from the old name.

use std::sync::Arc;

use super::Examination;
use super::lookup::Lookup;
use super::wording::{self, citing};
use super::words::Coverage;
use crate::code::{Code, Severity};
use crate::finding::{Finding, FixKind, Remedy, Subject};
use crate::promql::GoRegex;
use crate::rewrite::{Draft, alternatives};
use crate::sources::{FilterAction, NameFilter};
use crate::span::Span;
use crate::upgrade::{History, Hop};

/// A filter reduced to what it says about names.
struct Sieve<'a> {
    number: usize,
    filter: &'a NameFilter<'a>,
    /// The alternatives for the name, as written.
    parts: Vec<Span>,
    pattern: String,
    regex: Arc<GoRegex>,
}

pub(super) fn check(
    filters: &[NameFilter],
    lookup: &Lookup,
    coverage: &mut Coverage,
    examination: &mut Examination,
) {
    let sieves: Vec<_> = filters
        .iter()
        .enumerate()
        .filter_map(|(number, filter)| Sieve::new(number, filter, lookup, examination))
        .collect();
    for sieve in &sieves {
        coverage.add_filter(sieve.number, sieve.parts.iter().copied());
    }
    for list in sieves.chunk_by(|a, b| a.filter.list == b.filter.list) {
        let dropped = |name: &str| {
            list.iter()
                .any(|it| it.filter.action == FilterAction::Drop && it.regex.is_match(name))
        };
        for sieve in list {
            let findings = &mut examination.findings;
            let matched = lookup.upgrade.renamed_matching(&sieve.pattern);
            if sieve.filter.action == FilterAction::Keep {
                findings.extend(matched.iter().filter_map(|history| sieve.blocks(history)));
            } else {
                let escaping = matched
                    .iter()
                    .filter(|history| history.successor().is_some_and(|new| !dropped(new)));
                findings.extend(sieve.summarise(escaping, "no longer drops"));
                let caught = lookup
                    .upgrade
                    .renamed()
                    .iter()
                    .filter(|history| sieve.catches(history) && !dropped(&history.name));
                findings.extend(sieve.summarise(caught, "starts to drop"));
            }
        }
    }
}

impl<'a> Sieve<'a> {
    /// None if the regex cannot be understood; the word search then covers it.
    fn new(
        number: usize,
        filter: &'a NameFilter,
        lookup: &Lookup,
        examination: &mut Examination,
    ) -> Option<Self> {
        let text = filter.regex.as_str();
        let whole = Span::new(0, text.len());
        let mut parts = alternatives::of(text, whole);
        if filter.source_labels > 1 {
            let fields = |part: &Span| alternatives::split(text, *part, &filter.separator);
            // A name that comes first may also be followed by `.*` in place of the other fields.
            let name = |fields: Vec<Span>| {
                fields
                    .get(filter.position)
                    .copied()
                    .filter(|_| fields.len() == filter.source_labels || filter.position == 0)
            };
            let names: Option<Vec<_>> = parts.iter().map(fields).map(name).collect();
            parts = names?
                .into_iter()
                .flat_map(|span| alternatives::of(text, span))
                .collect();
        }
        let holes = filter.regex.holes();
        parts.retain(|part| !holes.iter().any(|hole| hole.span.overlaps(*part)));
        let pattern = if holes.is_empty() && filter.source_labels == 1 {
            text.to_owned()
        } else {
            parts
                .iter()
                .map(|part| part.of(text))
                .collect::<Vec<_>>()
                .join("|")
        };
        let Some(regex) = lookup.upgrade.regex(&pattern) else {
            let error = GoRegex::new(&pattern).err()?;
            let span = filter.regex.file_span(whole);
            let message = format!("This regex could only be searched word by word: {error}.");
            examination
                .findings
                .push(Finding::new(Code::Unparsed, Severity::Note, span, message));
            examination.limit = examination
                .limit
                .take()
                .or(error.is_limit().then(|| (span, error.to_string())));
            return None;
        };
        Some(Self {
            number,
            filter,
            parts,
            pattern,
            regex,
        })
    }

    fn spelled(&self, name: &str) -> Option<Span> {
        self.parts
            .iter()
            .copied()
            .find(|part| part.of(self.filter.regex.as_str()) == name)
    }

    fn finding(&self, history: &History, severity: Severity, message: &str) -> Option<Finding> {
        let (departure, successor) = (history.departure()?, history.successor()?);
        let whole = Span::new(0, self.filter.regex.as_str().len());
        let span = self
            .filter
            .regex
            .file_span(self.spelled(&history.name).unwrap_or(whole));
        let message = format!(
            "{}, which this list {message}.",
            wording::story(history, departure)
        );
        let finding = citing(
            departure,
            Code::FilteredMetric,
            severity,
            span,
            &history.name,
            message,
        );
        Some(Finding {
            successor: Some(successor.to_owned()),
            ..finding
        })
    }

    fn blocks(&self, history: &History) -> Option<Finding> {
        let hops = history.due_hops();
        let needed = history
            .needed_successors(Hop::is_ready)
            .into_iter()
            .filter_map(|count| hops.get(count - 1));
        let blocked: Vec<_> = needed
            .map(|hop| hop.to.name.as_str())
            .filter(|name| !self.admits(name))
            .collect();
        let mut finding = self
            .finding(history, Severity::Error, "does not keep")
            .filter(|_| !blocked.is_empty())?;
        finding.remedy = self.admit(history, &blocked);
        Some(finding)
    }

    /// A successor that is a histogram is kept through its series.
    fn admits(&self, name: &str) -> bool {
        self.regex.is_match(name) || self.regex.is_match(&format!("{name}_bucket"))
    }

    fn admit(&self, history: &History, names: &[&str]) -> Remedy {
        let regex = &self.filter.regex;
        let text = regex.as_str();
        let whole = Span::new(0, text.trim_end().len());
        let only_names =
            self.filter.source_labels == 1 && regex.holes().is_empty() && !text.contains("\\Q");
        let Some(old) = self.spelled(&history.name).or(only_names.then_some(whole)) else {
            return Remedy::None(Some(
                "the name is not a plain alternative of the regex".into(),
            ));
        };
        // One finding's edit must not be taken for another's that adds the same successor.
        let mut draft = Draft::new(FixKind::Replacement);
        draft.claims.push(old);
        let before = Span::new(0, old.start).of(text);
        let bare_field = self.filter.source_labels > 1
            && !(before.ends_with(['(', '|', ':'])
                && text
                    .get(old.end..)
                    .is_some_and(|it| it.starts_with(['|', ')'])));
        if bare_field {
            draft.insert(old.start, "(?:");
        }
        for name in names {
            let (offset, addition) = alternatives::beside(text, old, name);
            draft.insert(if bare_field { old.end } else { offset }, addition);
        }
        if bare_field {
            draft.insert(old.end, ")");
        }
        let hops = history.due_hops();
        draft.doubt(hops.iter().find_map(|hop| hop.dated.change.doubt.clone()));
        draft.doubt(
            hops.iter()
                .find(|hop| !hop.to.rewritable)
                .map(|hop| format!("`{}` is not a like-for-like successor", hop.to.name)),
        );
        draft.finish(regex, Subject::Filter(self.number))
    }

    /// A list that names the successor of a change long past was written for it.
    fn catches(&self, history: &History) -> bool {
        let (Some(successor), Some(hop)) = (history.successor(), history.due_hops().last()) else {
            return false;
        };
        let is_news = hop.dated.is_crossed()
            || hop.dated.stage.latest
                && self.spelled(successor).is_none()
                && self.regex.literals().is_none();
        is_news && self.regex.is_match(successor)
    }

    /// One finding for each name that is spelled out, and one for all that a pattern stands for.
    fn summarise<'h>(
        &self,
        histories: impl Iterator<Item = &'h Arc<History>>,
        verb: &str,
    ) -> Vec<Finding> {
        let (spelled, mut matched): (Vec<_>, Vec<_>) =
            histories.partition(|history| self.spelled(&history.name).is_some());
        let finding = |history: &History| self.finding(history, Severity::Warning, verb);
        let mut findings: Vec<_> = spelled
            .into_iter()
            .filter_map(|history| finding(history))
            .collect();
        matched.sort_by_key(|history| !history.departure().is_some_and(|it| it.is_crossed()));
        if let Some((mut first, others)) = matched
            .split_first()
            .and_then(|(first, others)| Some((finding(first)?, others)))
        {
            let names: Vec<_> = others.iter().map(|history| history.name.as_str()).collect();
            first.notes.extend(
                (!names.is_empty())
                    .then(|| format!("The same goes for {}.", wording::listed(&names))),
            );
            findings.push(first);
        }
        findings
    }
}
