//! Reads the running versions from the components' version metrics.

use std::collections::{BTreeMap, BTreeSet};

use super::Facts;
use super::survey::Labels;
use crate::catalog::{Catalog, Plan, Stage, Start, Version, VersionMetric};

/// Each version metric, with the labels that detection reads.
pub type VersionLabels = BTreeMap<String, BTreeSet<String>>;

pub fn version_labels(catalog: &Catalog) -> VersionLabels {
    let mut all = VersionLabels::new();
    for source in catalog
        .components()
        .into_iter()
        .filter_map(|component| component.version_metric)
    {
        let matched = source.matchers.into_iter().map(|(label, _)| label);
        all.entry(source.metric)
            .or_default()
            .extend(matched.chain([source.label]));
    }
    all
}

/// Starts each stage that has no given start at the oldest running version, and says so.
/// The notices end with the caveats of the answers.
pub fn detect(facts: &Facts, catalog: &Catalog, plan: &mut Plan) -> Vec<String> {
    let mut notices = Vec::new();
    for component in catalog.components() {
        let name = &component.name;
        let (Some(stage), Some(source)) = (plan.stages.get_mut(name), &component.version_metric)
        else {
            continue;
        };
        let running: BTreeSet<_> = facts
            .builds
            .iter()
            .filter_map(|build| version_of(build, source))
            .collect();
        if let Some(&oldest) = running.first() {
            let list = Vec::from_iter(running.iter().map(Version::to_string)).join(", ");
            notices.push(format!(
                "Detected {name} {list}{}.",
                start_at(oldest, stage)
            ));
        } else if !stage.latest && stage.from.is_none() {
            notices.push(format!(
                "No version of {name} was detected in `{}`; --from names one.",
                source.metric
            ));
        }
    }
    notices.extend_from_slice(facts.caveats());
    notices
}

fn version_of(build: &Labels, source: &VersionMetric) -> Option<Version> {
    let value = |label: &str| build.get(label).map_or("", String::as_str);
    let matches = value("__name__") == source.metric
        && source
            .matchers
            .iter()
            .all(|(label, wanted)| value(label) == wanted);
    // A program that embeds a component as a library, with no version stamped in, reports 0.0.0.
    value(&source.label)
        .parse()
        .ok()
        .filter(|version| matches && *version != Version::ALWAYS)
}

/// Returns the end of the notice.
fn start_at(oldest: Version, stage: &mut Stage) -> String {
    let target = stage.target;
    match stage.from {
        Some(Start::Given(given)) if oldest < given => {
            return format!(", but --from says {given}: fixes may not work on {oldest}");
        }
        Some(Start::Given(given)) => return format!("; --from {given} stands"),
        _ => stage.from = Some(Start::Detected(oldest.min(target))),
    }
    if oldest < target {
        format!("; queries must work from {oldest} to {target}")
    } else if oldest == target || oldest.minor_release() == target {
        ", which is the target".to_owned()
    } else {
        format!(", which is already past the target, {target}; later changes were not checked")
    }
}
