//! Unit tests of rules: their series and expressions move when, and only when, the rules do.

use std::collections::{BTreeMap, BTreeSet};

use super::course::Course;
use super::fixer::Fixer;
use super::label_use;
use super::lookup::Lookup;
use super::reading::Reading;
use super::wording::{self, citing, when};
use crate::code::{Code, Severity};
use crate::finding::{Edit, Finding, FixKind, Remedy, Safety};
use crate::index::{NameId, Treatment};
use crate::promql::Selector;
use crate::rewrite::{Attempt, Draft, Form, Use, names_in, rename_label};
use crate::sources::{Extraction, Role};
use crate::upgrade::{History, LabelChange, Tie, Upgrade};

/// What the input series of one file have in common.
#[derive(Default)]
pub(super) struct Suite {
    names: BTreeSet<String>,
    /// The labels that every input series with them has renamed, each with one such metric.
    renamed: BTreeMap<String, (String, LabelChange)>,
}

impl Suite {
    pub fn of(extraction: &Extraction, upgrade: &Upgrade) -> Self {
        let (mut suite, mut kept) = (Self::default(), BTreeSet::new());
        let inputs = extraction
            .queries
            .iter()
            .filter(|query| query.role == Role::InputSeries);
        for ast in inputs.flat_map(|query| query.parse().unwrap_or_default()) {
            for (_, selector) in ast.selectors() {
                let name = names_in(selector)
                    .next()
                    .map(|name| name.text.to_string())
                    .unwrap_or_default();
                let history = upgrade.history(&name);
                for label in selector.matchers.iter().map(|matcher| &*matcher.label.text) {
                    match history
                        .iter()
                        .flat_map(|history| renames(history))
                        .find(|change| change.label() == label)
                    {
                        Some(change) => drop(
                            suite
                                .renamed
                                .insert(label.to_owned(), (name.clone(), change.clone())),
                        ),
                        None => drop(kept.insert(label.to_owned())),
                    }
                }
                suite.names.insert(name);
            }
        }
        suite.renamed.retain(|label, _| !kept.contains(label));
        suite
    }
}

/// The label renames that a plain replacement makes.
fn renames(history: &History) -> impl Iterator<Item = &LabelChange> {
    let replaced = history.successor().is_some()
        && history
            .due_hops()
            .iter()
            .all(|hop| hop.is_ready() && hop.to.rewritable);
    let moves = move |it: &&LabelChange| {
        if matches!(it.tie, Tie::Hop(_)) {
            replaced
        } else {
            it.is_due() && it.is_ready()
        }
    };
    history
        .labels
        .iter()
        .filter(|change| change.rename().is_some())
        .filter(moves)
}

/// How a rule deals with each changed name and label that it reads.
pub(super) fn treatments(fixer: &Fixer) -> Vec<(NameId, Treatment)> {
    let mut found = Vec::new();
    for (index, used) in fixer.reading.site.uses.iter().enumerate() {
        let treatment = match fixer.courses[index] {
            Course::Stay => None,
            Course::Fallback | Course::Bridge(_) | Course::Recorded(_) => Some(Treatment::Kept),
            Course::Step | Course::Blocked(_) => {
                Some(Treatment::Replaced(fixer.for_name(index).safety()))
            }
        };
        found.extend(treatment.map(|treatment| (NameId::of(&used.history.name), treatment)));
        let reading = fixer.reading;
        for change in &used.history.labels {
            let (label, Some((new, _))) = (change.label(), change.rename()) else {
                continue;
            };
            let treatment = match reading.fallbacks.old_side(index) {
                Some((_, pair)) if pair.hops == 0 => treatment,
                _ if label_use::of_renamed(reading, used, label, new).is_none() => None,
                _ => fixer
                    .for_label(index, label)
                    .map(|remedy| Treatment::Replaced(remedy.safety())),
            };
            found.extend(treatment.map(|it| (NameId::of_label(&used.history.name, label), it)));
        }
    }
    found
}

pub(super) fn check_series(reading: &Reading, suite: &Suite, findings: &mut Vec<Finding>) {
    let site = reading.site;
    let first = findings.len();
    match (site.uses.first(), site.ast.selectors().next()) {
        (Some(used), _) => known_series(reading, suite, used, findings),
        (None, Some((_, selector))) if site.query.role == Role::ExpectedSeries => {
            derived_series(reading, suite, selector, findings)
        }
        _ => {}
    }
    follow_rules(
        reading.lookup,
        findings.get_mut(first..).unwrap_or_default(),
    );
}

fn known_series(reading: &Reading, suite: &Suite, used: &Use, findings: &mut Vec<Finding>) {
    let history = &*used.history;
    let hops = history.due_hops();
    if let Some(departure) = history.departure() {
        let mut finding = wording::departed(history, departure, reading.in_file(used.name.span));
        if let Some(path) = reading.lookup.recorded_in(&history.name) {
            return findings.push(super::renames::kept_alive(finding, path));
        }
        let bridged = hops.iter().any(|hop| !hop.is_ready())
            || reading.lookup.treatment(NameId::of(&history.name)) == Some(Treatment::Kept);
        if bridged || hops.iter().any(|hop| suite.names.contains(&hop.to.name)) {
            keep(&mut finding);
        } else if history.successor().is_some() {
            finding.remedy = reading.remedy(replace(reading, suite, used));
        }
        findings.push(finding);
    }
    for change in renames(history).filter(|change| !matches!(change.tie, Tie::Hop(_))) {
        findings.extend(renamed_label(
            reading,
            suite,
            used.selector,
            &history.name,
            change,
        ));
    }
}

fn replace(reading: &Reading, suite: &Suite, used: &Use) -> Attempt {
    let form = Form::forward(used.history.due_hops())?;
    if form.scale.or(form.bucket_scale).is_some() {
        return Err("the unit changes, so the test's values have to change too".into());
    }
    let mut draft = Draft::new(FixKind::Replacement);
    draft.claims.push(reading.site.span(used.node));
    draft.doubt(form.doubt.clone());
    form.respell(reading.site, used, None, &mut draft)?;
    form.relabel(used, &mut draft);
    for (old, new) in &form.renamed {
        rename_expectations(reading, suite, old, new, &mut draft);
    }
    Ok(draft)
}

/// A result that has lost its name, or was recorded under another, still has the labels of the input.
fn derived_series(
    reading: &Reading,
    suite: &Suite,
    selector: &Selector,
    findings: &mut Vec<Finding>,
) {
    findings.extend(
        suite
            .renamed
            .values()
            .filter_map(|(metric, change)| renamed_label(reading, suite, selector, metric, change)),
    );
}

fn renamed_label(
    reading: &Reading,
    suite: &Suite,
    selector: &Selector,
    metric: &str,
    change: &LabelChange,
) -> Option<Finding> {
    let (old, (new, _)) = (change.label(), change.rename()?);
    let has = |label: &str| {
        selector
            .matchers
            .iter()
            .find(|matcher| matcher.label.text == label)
    };
    let word = &has(old).filter(|_| has(new).is_none())?.label;
    let mut draft = Draft::new(FixKind::Replacement);
    draft.doubt(change.dated.change.doubt.clone());
    rename_label(word, new, &mut draft);
    rename_expectations(reading, suite, old, new, &mut draft);
    let message = format!(
        "The label `{old}` of `{metric}` becomes `{new}`{}.",
        when(&change.dated)
    );
    let finding = citing(
        &change.dated,
        Code::ChangedLabel,
        change.dated.severity(),
        reading.in_file(word.span),
        metric,
        message,
    );
    Some(Finding {
        label: Some(old.to_owned()),
        remedy: reading.remedy(Ok(draft)),
        ..finding
    })
}

fn rename_expectations(reading: &Reading, suite: &Suite, old: &str, new: &str, draft: &mut Draft) {
    if suite.renamed.contains_key(old) {
        draft
            .outside
            .extend(reading.site.template_uses(old).map(|span| Edit {
                span,
                text: new.to_owned(),
            }));
    }
}

/// Gives each replacement in a test the safety that it has in the rules, so that one run applies both or neither.
pub(super) fn follow_rules(lookup: &Lookup, findings: &mut [Finding]) {
    for finding in findings {
        let Some(metric) = finding
            .metric
            .as_deref()
            .filter(|_| finding.code != Code::ChangedLanguage)
        else {
            continue;
        };
        let of_label = finding
            .label
            .as_deref()
            .and_then(|label| lookup.treatment(NameId::of_label(metric, label)));
        let (Some(treatment), Remedy::Safe(fix) | Remedy::Unsafe(fix, _)) = (
            of_label.or(lookup.treatment(NameId::of(metric))),
            &finding.remedy,
        ) else {
            continue;
        };
        let unsafe_as = |reason: &str| Remedy::Unsafe(fix.clone(), reason.into());
        finding.remedy = match treatment {
            _ if fix.kind == FixKind::Bridge => continue,
            Treatment::Kept => {
                keep(finding);
                continue;
            }
            Treatment::Replaced(Safety::Safe) => Remedy::Safe(fix.clone()),
            Treatment::Replaced(Safety::Unsafe) => unsafe_as(
                "the fix of a rule that reads it is unsafe; the test passes again once all are fixed",
            ),
            Treatment::Replaced(Safety::None) => unsafe_as(
                "a rule that reads it stays as it is, so one of them fails the test either way",
            ),
        };
    }
}

fn keep(finding: &mut Finding) {
    finding.severity = Severity::Note;
    finding.notes = vec!["The test keeps the old form while the rules read both.".into()];
    finding.remedy = Remedy::None(None);
}
