//! `filtered-metric`: keep and drop lists that treat a successor differently from the old name.

use std::collections::{BTreeMap, BTreeSet};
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
    /// The alternatives that a template completes.
    templated: Vec<Span>,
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
        coverage.add_filter(sieve.number, sieve.templated.clone());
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
                findings.extend(sieve.blocked(&matched));
            } else {
                let escaping = matched
                    .iter()
                    .filter(|history| history.successor().is_some_and(|new| !dropped(new)));
                findings.extend(sieve.warnings(escaping, "no longer drops"));
                let caught = lookup
                    .upgrade
                    .renamed()
                    .iter()
                    .filter(|history| sieve.catches(history) && !dropped(&history.name));
                findings.extend(sieve.warnings(caught, "starts to drop"));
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
        let (templated, parts): (Vec<_>, Vec<_>) = parts
            .into_iter()
            .partition(|part| holes.iter().any(|hole| hole.span.overlaps(*part)));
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
            templated,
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

    /// One finding for the histories; the first is its subject.
    fn finding(&self, histories: &[&History], severity: Severity, verb: &str) -> Option<Finding> {
        let (history, others) = histories.split_first()?;
        let (departure, successor) = (history.departure()?, history.successor()?);
        let span = self.filter.regex.file_span(
            self.spelled(&history.name)
                .unwrap_or(self.filter.regex.span()),
        );
        let message = format!(
            "{}, which this list {verb}.",
            wording::story(history, departure)
        );
        let mut finding = citing(
            departure,
            Code::FilteredMetric,
            severity,
            span,
            &history.name,
            message,
        );
        let others: Vec<_> = others.iter().map(|history| history.name.as_str()).collect();
        finding.notes.extend(
            (!others.is_empty())
                .then(|| format!("The same goes for {}.", wording::listed(&others))),
        );
        finding.successor = Some(successor.to_owned());
        Some(finding)
    }

    /// Each name that is spelled out on its own, and together all that a pattern stands for.
    fn grouped<'h>(
        &self,
        histories: impl Iterator<Item = &'h Arc<History>>,
    ) -> Vec<Vec<&'h History>> {
        let (spelled, mut matched): (Vec<_>, Vec<_>) = histories
            .map(|it| &**it)
            .partition(|it| self.spelled(&it.name).is_some());
        matched.sort_by_key(|history| !history.departure().is_some_and(|it| it.is_crossed()));
        spelled
            .into_iter()
            .map(|history| vec![history])
            .chain([matched])
            .collect()
    }

    fn warnings<'h>(
        &self,
        histories: impl Iterator<Item = &'h Arc<History>>,
        verb: &str,
    ) -> Vec<Finding> {
        let (deliberate, surprising): (Vec<_>, Vec<_>) =
            histories.partition(|history| may_be_deliberate(history));
        let findings = |histories: Vec<&'h Arc<History>>, severity| {
            self.grouped(histories.into_iter())
                .into_iter()
                .filter_map(move |group| self.finding(&group, severity, verb))
        };
        findings(surprising, Severity::Warning)
            .chain(findings(deliberate, Severity::Note))
            .collect()
    }

    fn blocked(&self, matched: &[Arc<History>]) -> Vec<Finding> {
        let mut findings = Vec::new();
        for doubtful in [false, true] {
            let histories = matched
                .iter()
                .filter(|it| doubt(it).is_some() == doubtful && self.shut_out(it).next().is_some());
            // Names with one successor share the edit that adds it.
            let mut remedies = BTreeMap::new();
            for group in self.grouped(histories) {
                let Some(mut finding) = self.finding(&group, Severity::Error, "does not keep")
                else {
                    continue;
                };
                let names: BTreeSet<_> = group
                    .iter()
                    .flat_map(|history| self.shut_out(history))
                    .collect();
                finding.remedy = remedies
                    .entry(names)
                    .or_insert_with_key(|names| self.admit(group[0], names))
                    .clone();
                findings.push(finding);
            }
        }
        findings
    }

    /// The successors that some release of the run has and the list does not keep.
    fn shut_out<'h>(&self, history: &'h History) -> impl Iterator<Item = &'h str> {
        let needed = history
            .needed_successors(Hop::is_ready)
            .into_iter()
            .filter_map(|count| history.hops.get(count - 1));
        needed
            .map(|hop| hop.to.name.as_str())
            .filter(|name| !self.admits(name))
    }

    /// A successor that is a histogram is kept through its series.
    fn admits(&self, name: &str) -> bool {
        self.regex.is_match(name) || self.regex.is_match(&format!("{name}_bucket"))
    }

    fn admit(&self, history: &History, names: &BTreeSet<&str>) -> Remedy {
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
        draft.doubt(doubt(history));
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
}

fn doubt(history: &History) -> Option<String> {
    history
        .due_hops()
        .iter()
        .find_map(|hop| hop.obstacle().or_else(|| hop.dated.change.doubt.clone()))
}

/// While an earlier release had both names, dropping one of them was the way to store the series once.
fn may_be_deliberate(history: &History) -> bool {
    let overlaps = |hop: &Hop| hop.dated.change.gone_in.is_none_or(|gone| hop.since < gone);
    let hops = history.due_hops();
    hops.iter().any(overlaps) && !hops.iter().any(|hop| hop.dated.is_crossed())
}
