//! Which rules and panels stop working, and with which release.

use std::collections::{BTreeMap, BTreeSet};

use super::Holder;
use crate::catalog::{Plan, Version};
use crate::code::{Code, Severity};
use crate::finding::{Finding, OwnerKind, Safety};
use crate::report::entry::Entry;
use crate::report::sentences;
use crate::report::text::short_list;

/// What is counted, in the order of every array of counts here.
pub const SERIES: [&str; 4] = ["alert", "recording rule", "panel", "other use"];

/// The most names in one cell of the table of alerts.
const MOST_NAMED: usize = 2;

pub struct Breakage<'a> {
    pub totals: [usize; 4],
    /// By component, then from old to new.
    pub releases: Vec<Release>,
    /// Those that break themselves come first.
    pub silent: Vec<SilentAlert<'a>>,
}

pub struct Release {
    pub name: String,
    /// The oldest release that runs has the change already.
    pub is_past: bool,
    pub counts: [usize; 4],
}

pub struct SilentAlert<'a> {
    pub name: &'a str,
    /// The metrics whose change breaks it.
    metrics: BTreeSet<&'a str>,
    /// The broken recording rules that it reads, directly or through others.
    through: BTreeSet<&'a str>,
    /// Whether its own query breaks.
    is_direct: bool,
    /// The worst fix among its causes.
    pub fix: Safety,
    /// The first rule to mend.
    pub holder: Holder<'a>,
}

impl<'a> Breakage<'a> {
    pub fn of(entries: &[Entry<'a>], plan: &Plan) -> Self {
        let breaking: Vec<_> = entries
            .iter()
            .filter(|entry| breaks(entry.finding))
            .collect();
        let mut total = Broken::default();
        let mut by_release = BTreeMap::<_, Broken>::new();
        for entry in &breaking {
            total.add(entry);
            let key = (
                entry.finding.component.as_deref(),
                sentences::release(entry.finding),
            );
            by_release.entry(key).or_default().add(entry);
        }
        let releases = by_release
            .iter()
            .map(|(&(component, version), broken)| Release {
                name: release_name(component, version),
                is_past: is_past(plan, component, version),
                counts: broken.counts(),
            });
        Self {
            totals: total.counts(),
            releases: releases.collect(),
            silent: silent_alerts(&breaking),
        }
    }
}

/// Errors in the file itself are no doing of the upgrade.
fn breaks(finding: &Finding) -> bool {
    finding.severity == Severity::Error
        && !matches!(finding.code, Code::InvalidQuery | Code::Unparsed)
}

fn release_name(component: Option<&str>, version: Option<Version>) -> String {
    match (component, version) {
        (Some(component), Some(version)) => format!("{component} {version}"),
        (Some(component), None) => format!("{component}, undated"),
        (None, Some(version)) => version.to_string(),
        (None, None) => "undated".to_owned(),
    }
}

fn is_past(plan: &Plan, component: Option<&str>, version: Option<Version>) -> bool {
    let start = component.and_then(|component| plan.stages.get(component)?.from);
    start
        .zip(version)
        .is_some_and(|(start, version)| version <= start.version())
}

#[derive(Default)]
struct Broken<'a> {
    holders: [BTreeSet<Holder<'a>>; 4],
    /// Known by name only.
    dependent_alerts: BTreeSet<&'a str>,
}

impl<'a> Broken<'a> {
    fn add(&mut self, entry: &Entry<'a>) {
        let [alerts, records, panels, others] = &mut self.holders;
        let holders = match entry.finding.owner.as_ref().map(|owner| owner.kind) {
            Some(OwnerKind::Alert) => alerts,
            Some(OwnerKind::Record) => records,
            Some(OwnerKind::Panel) => panels,
            Some(OwnerKind::Other) | None => others,
        };
        holders.insert(Holder::of(entry));
        self.dependent_alerts
            .extend(entry.finding.dependent_alerts.iter().map(String::as_str));
    }

    fn counts(&self) -> [usize; 4] {
        let [alerts, ..] = &self.holders;
        let counted = alerts.iter().filter_map(|alert| alert.name).collect();
        let mut counts = self.holders.each_ref().map(BTreeSet::len);
        counts[0] += self.dependent_alerts.difference(&counted).count();
        counts
    }
}

fn silent_alerts<'a>(breaking: &[&Entry<'a>]) -> Vec<SilentAlert<'a>> {
    let mut direct = BTreeMap::new();
    let mut dependent = BTreeMap::new();
    for entry in breaking {
        let Some(owner) = &entry.finding.owner else {
            continue;
        };
        let holder = Holder::of(entry);
        if owner.kind == OwnerKind::Alert {
            let alert = direct.entry((owner.name.as_str(), holder));
            alert
                .or_insert_with(|| SilentAlert::new(&owner.name, holder))
                .blame(entry.finding);
        }
        for name in &entry.finding.dependent_alerts {
            let alert = dependent
                .entry(name.as_str())
                .or_insert_with(|| SilentAlert::new(name, holder));
            alert.blame(entry.finding);
            alert.through.insert(&owner.name);
        }
    }
    // An alert that breaks both ways is listed once, and is only mended when both are.
    for alert in direct.values_mut() {
        alert.is_direct = true;
        if let Some(mut also) = dependent.remove(alert.name) {
            alert.metrics.append(&mut also.metrics);
            alert.through = also.through;
            alert.fix = alert.fix.max(also.fix);
        }
    }
    direct
        .into_values()
        .chain(dependent.into_values())
        .collect()
}

impl<'a> SilentAlert<'a> {
    fn new(name: &'a str, holder: Holder<'a>) -> Self {
        Self {
            name,
            metrics: BTreeSet::new(),
            through: BTreeSet::new(),
            is_direct: false,
            fix: Safety::Safe,
            holder,
        }
    }

    /// Where the break comes from, with names as `code` writes them.
    pub fn route(&self, code: fn(&str) -> String) -> String {
        let own = self.is_direct.then(|| "its own query".to_owned());
        let parts: Vec<_> = own
            .into_iter()
            .chain(self.through.iter().map(|name| code(name)))
            .collect();
        short_list(parts.into_iter(), MOST_NAMED)
    }

    pub fn causes(&self, code: fn(&str) -> String) -> String {
        short_list(self.metrics.iter().map(|name| code(name)), MOST_NAMED)
    }

    fn blame(&mut self, finding: &'a Finding) {
        self.metrics
            .extend(finding.metric.as_deref().or(finding.label.as_deref()));
        self.fix = self.fix.max(finding.remedy.safety());
    }
}
