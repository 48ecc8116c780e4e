//! `filtered-metric`: keep and drop lists that treat a successor differently from the old name.

mod sieve;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Examination;
use super::lookup::Lookup;
use super::wording::{self, citing};
use super::words::Coverage;
use crate::code::{Code, Severity};
use crate::finding::Finding;
use crate::promql::GoRegex;
use crate::sources::{FilterAction, NameFilter};
use crate::span::Span;
use crate::upgrade::{History, Hop, Upgrade};
use sieve::{Obscure, Sieve};

pub(super) fn check(
    filters: &[NameFilter],
    lookup: &Lookup,
    coverage: &mut Coverage,
    examination: &mut Examination,
) {
    let upgrade = lookup.upgrade;
    let mut sieves = Vec::new();
    for (number, filter) in filters.iter().enumerate() {
        match Sieve::all_of(number, filter, upgrade) {
            Ok(own) => {
                coverage.add_filter(
                    number,
                    own.iter()
                        .flat_map(|sieve| sieve.templated.clone())
                        .collect(),
                );
                sieves.extend(own);
            }
            Err(Obscure::Pattern(pattern)) => report_bad_regex(filter, &pattern, examination),
            // The word search covers it.
            Err(Obscure::Fields) => {}
        }
    }
    for list in sieves.chunk_by(|a, b| a.filter.list == b.filter.list) {
        for sieve in list {
            let step = Step {
                sieve,
                list,
                upgrade,
            };
            examination.findings.extend(match sieve.filter.action {
                FilterAction::Keep => {
                    [step.blocked_successors(), step.blocked_predecessors()].concat()
                }
                FilterAction::Drop => step.changed_drops(),
            });
        }
    }
}

fn report_bad_regex(filter: &NameFilter, pattern: &str, examination: &mut Examination) {
    let Err(error) = GoRegex::new(pattern) else {
        return;
    };
    let span = filter.regex.file_span(filter.regex.span());
    let message = format!("This regex could only be searched word by word: {error}.");
    examination
        .findings
        .push(Finding::new(Code::Unparsed, Severity::Note, span, message));
    if error.is_limit() {
        examination.limit.get_or_insert((span, error.to_string()));
    }
}

/// One sieve among those of its relabeling list.
struct Step<'a> {
    sieve: &'a Sieve<'a>,
    list: &'a [Sieve<'a>],
    upgrade: &'a Upgrade<'a>,
}

impl Step<'_> {
    /// A series must pass every keep step, so only this one can let a name through.
    fn keeps(&self, name: &str) -> bool {
        let keeps = |name: &str| {
            self.list
                .iter()
                .any(|it| it.is_of_same_step(self.sieve) && it.covers(self.sieve, name))
        };
        // A successor that is a histogram is kept through its series.
        keeps(name) || keeps(&format!("{name}_bucket"))
    }

    fn drops(&self, name: &str) -> bool {
        self.list
            .iter()
            .any(|it| it.filter.action == FilterAction::Drop && it.covers(self.sieve, name))
    }

    /// What the sieve matches and has a successor: names, and prefixes that are renamed as a whole.
    fn renamed(&self) -> Vec<Arc<History>> {
        let prefixes = self
            .sieve
            .parts
            .iter()
            .filter_map(|part| self.sieve.name_at(*part))
            .filter(|name| name.ends_with('*'));
        let prefixes = prefixes
            .filter_map(|name| self.upgrade.history(&name))
            .filter(|it| it.successor().is_some());
        self.upgrade
            .renamed_matching(&self.sieve.pattern)
            .iter()
            .cloned()
            .chain(prefixes)
            .collect()
    }

    fn blocked_successors(&self) -> Vec<Finding> {
        let matched = self.renamed();
        let mut findings = Vec::new();
        for doubtful in [false, true] {
            let histories = matched.iter().filter(|it| {
                self.doubt(it.due_hops()).is_some() == doubtful
                    && self.shut_out(it).next().is_some()
            });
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
                let add = |names: &_| {
                    self.sieve
                        .add(&group[0].name, names, self.doubt(group[0].due_hops()))
                };
                finding.remedy = remedies.entry(names).or_insert_with_key(add).clone();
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
            .filter(|name| !self.keeps(name))
    }

    /// The list has only a name that the oldest running release lacks.
    fn blocked_predecessors(&self) -> Vec<Finding> {
        let check = |part: &Span| {
            let history = self.upgrade.history(&self.sieve.name_at(*part)?)?;
            let (arrival, name) = (history.arrival_after_start()?, &history.name);
            let old = arrival.dated.change.metric.as_str();
            if history
                .origins
                .iter()
                .any(|hop| self.keeps(&hop.dated.change.metric))
            {
                return None;
            }
            let message = format!(
                "{}, which this list does not keep.",
                wording::too_early(arrival)
            );
            let finding = citing(
                &arrival.dated,
                Code::FilteredMetric,
                Severity::Error,
                self.sieve.place_of(name),
                name,
                message,
            );
            let remedy = self.sieve.add(
                name,
                &BTreeSet::from([old]),
                self.doubt(std::slice::from_ref(arrival)),
            );
            Some(Finding { remedy, ..finding })
        };
        self.sieve.parts.iter().filter_map(check).collect()
    }

    fn doubt(&self, hops: &[Hop]) -> Option<String> {
        hops.iter().find_map(|hop| {
            let loses_labels = !(hop.renamed_labels.is_empty() && hop.dropped_labels.is_empty())
                && self.sieve.is_conditional();
            let labels = loses_labels.then(|| {
                format!(
                    "the step also reads labels, and `{}` has other ones",
                    hop.to.name
                )
            });
            hop.obstacle()
                .or_else(|| hop.dated.change.doubt.clone())
                .or(labels)
        })
    }

    fn changed_drops(&self) -> Vec<Finding> {
        let matched = self.renamed();
        let escaping = matched
            .iter()
            .filter(|history| history.successor().is_some_and(|new| !self.drops(new)));
        let caught = self
            .upgrade
            .renamed()
            .iter()
            .filter(|history| self.catches(history) && !self.drops(&history.name));
        [
            self.warnings(escaping, "no longer drops"),
            self.warnings(caught, "starts to drop"),
        ]
        .concat()
    }

    /// A list that names the successor of a change long past was written for it.
    fn catches(&self, history: &History) -> bool {
        let (Some(successor), Some(hop)) = (history.successor(), history.due_hops().last()) else {
            return false;
        };
        let is_news = hop.dated.is_crossed()
            || hop.dated.stage.latest
                && self.sieve.spelled(successor).is_none()
                && self.sieve.regex.literals().is_none();
        is_news && self.sieve.regex.is_match(successor)
    }

    /// One finding for the histories; the first is its subject.
    fn finding(&self, histories: &[&History], severity: Severity, verb: &str) -> Option<Finding> {
        let (history, others) = histories.split_first()?;
        let (departure, successor) = (history.departure()?, history.successor()?);
        let span = self.sieve.place_of(&history.name);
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
            .partition(|it| self.sieve.spelled(&it.name).is_some());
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
}

/// While an earlier release had both names, dropping one of them was the way to store the series once.
fn may_be_deliberate(history: &History) -> bool {
    let overlaps = |hop: &Hop| hop.dated.change.gone_in.is_none_or(|gone| hop.since < gone);
    let hops = history.due_hops();
    hops.iter().any(overlaps) && !hops.iter().any(|hop| hop.dated.is_crossed())
}
