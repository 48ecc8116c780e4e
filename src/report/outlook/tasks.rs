//! The findings as a list of things to do: one task for each rule or panel.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Holder;
use super::patch::{self, Hunk};
use crate::code::{Code, Severity};
use crate::finding::{OwnerKind, Safety};
use crate::report::entry::Entry;
use crate::report::excerpt::Excerpt;
use crate::report::sentences;
use crate::report::text::count;

/// The characters of a source line that stand in for a diff.
const EXCERPT_ROOM: usize = 160;
const MOST_HUNKS: usize = 12;

pub struct Section<'a> {
    pub title: &'static str,
    pub caption: &'static str,
    /// The worst fix of each task; None for the notes, which start folded.
    pub fix: Option<Safety>,
    pub tasks: Vec<Task<'a>>,
}

pub struct Task<'a> {
    pub holder: Holder<'a>,
    /// The kind and name of the rule or panel.
    pub owner: Option<(OwnerKind, &'a str)>,
    /// `path:line`.
    pub place: String,
    pub template: Option<&'a str>,
    pub problems: Vec<Problem<'a>>,
    pub impact: Option<String>,
}

/// The findings of one task that say the same.
pub struct Problem<'a> {
    pub code: Code,
    pub severity: Severity,
    pub fix: Safety,
    pub message: &'a str,
    /// Further whole sentences.
    pub advice: Vec<String>,
    pub source: Option<&'a str>,
    /// The fix; empty if there is none.
    pub hunks: Vec<Hunk>,
    /// The source line, where there is no fix to show it.
    pub excerpt: Option<Excerpt>,
}

const SECTIONS: [(Option<Safety>, &str, &str); 4] = [
    (
        Some(Safety::None),
        "Needs a decision",
        "Each of these has a problem that no rewrite is certain to mend.",
    ),
    (
        Some(Safety::Unsafe),
        "Fixes to review",
        "These may change what a query returns, so `promshift fix` applies them only with `--unsafe-fixes`.",
    ),
    (
        Some(Safety::Safe),
        "Safe fixes",
        "`promshift fix` applies these.",
    ),
    (
        None,
        "Notes",
        "Worth knowing; none is known to break anything.",
    ),
];

/// The sections that have tasks, from most work to least.
pub fn sections<'a>(entries: &[Entry<'a>]) -> Vec<Section<'a>> {
    let by_holder = group(entries.iter(), Holder::of);
    let mut tasks: Vec<_> = by_holder
        .iter()
        .filter_map(|entries| Task::of(entries))
        .collect();
    tasks.sort_by_cached_key(|task| {
        let severity = task.problems.iter().map(|problem| problem.severity).max();
        (
            Reverse(severity),
            task.owner.map_or(OwnerKind::Other, |(kind, _)| kind),
        )
    });
    let sections = SECTIONS.map(|(fix, title, caption)| Section {
        fix,
        title,
        caption,
        tasks: tasks
            .extract_if(.., |task| task.worst_fix() == fix)
            .collect(),
    });
    sections
        .into_iter()
        .filter(|section| !section.tasks.is_empty())
        .collect()
}

/// Gathers the items with equal keys, in the order of first appearance.
fn group<'t, T, K: Ord>(
    items: impl Iterator<Item = &'t T>,
    key: impl Fn(&T) -> K,
) -> Vec<Vec<&'t T>> {
    let mut groups = BTreeMap::new();
    for (index, item) in items.enumerate() {
        groups
            .entry(key(item))
            .or_insert((index, Vec::new()))
            .1
            .push(item);
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_by_key(|(first, _)| *first);
    groups.into_iter().map(|(_, members)| members).collect()
}

impl<'a> Task<'a> {
    fn worst_fix(&self) -> Option<Safety> {
        let serious = self
            .problems
            .iter()
            .filter(|problem| problem.severity > Severity::Note);
        serious.map(|problem| problem.fix).max()
    }

    fn of(entries: &[&Entry<'a>]) -> Option<Self> {
        let first = entries.first()?;
        let alike = group(entries.iter().copied(), |entry| {
            let finding = entry.finding;
            let remedy = (
                finding.remedy.safety(),
                sentences::fix_reason(&finding.remedy),
            );
            (
                finding.code,
                finding.severity,
                &finding.message,
                &finding.notes,
                remedy,
            )
        });
        Some(Self {
            holder: Holder::of(first),
            owner: first
                .finding
                .owner
                .as_ref()
                .map(|owner| (owner.kind, owner.name.as_str())),
            place: format!("{}:{}", first.path, first.line),
            template: first.finding.template.as_deref(),
            problems: alike
                .iter()
                .filter_map(|entries| Problem::of(entries))
                .collect(),
            impact: entries
                .iter()
                .find_map(|entry| sentences::impact(entry.finding)),
        })
    }
}

impl<'a> Problem<'a> {
    fn of(entries: &[&Entry<'a>]) -> Option<Self> {
        let Entry { finding, lines, .. } = entries.first()?;
        let finding = *finding;
        let mut advice: Vec<_> = sentences::unsaid_change(finding).collect();
        advice.extend(finding.notes.iter().cloned());
        advice.extend(sentences::remedy(&finding.remedy));
        if entries.len() > 1 {
            advice.push(format!("It stands here {} times.", entries.len()));
        }
        let mut hunks = patch::hunks(
            lines,
            entries
                .iter()
                .filter_map(|entry| entry.finding.remedy.fix()),
        );
        if hunks.len() > MOST_HUNKS {
            let hidden = count(hunks.len() - MOST_HUNKS, "more change");
            advice.push(format!("`promshift diff` shows {hidden}."));
            hunks.truncate(MOST_HUNKS);
        }
        Some(Self {
            code: finding.code,
            severity: finding.severity,
            fix: finding.remedy.safety(),
            message: &finding.message,
            advice,
            source: finding.source.as_deref(),
            excerpt: hunks
                .is_empty()
                .then(|| Excerpt::new(lines, finding.span, EXCERPT_ROOM)),
            hunks,
        })
    }
}
