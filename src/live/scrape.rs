//! A raw `/metrics` scrape in place of a server.

use std::collections::BTreeSet;

use super::detect::VersionLabels;
use super::survey::{Labels, Metric, Scope, Survey};
use crate::catalog::scrape;

pub fn survey(text: &str, versions: &VersionLabels) -> Result<Survey, String> {
    let scrape =
        scrape::parse(text).map_err(|error| format!("neither a snapshot nor a scrape: {error}"))?;
    let samples = || scrape.families.iter().flat_map(|family| &family.samples);
    let names: BTreeSet<_> = samples().map(|sample| sample.name.clone()).collect();
    if names.is_empty() {
        return Err("neither a snapshot nor a scrape: it holds no samples".to_owned());
    }
    let builds = samples()
        .filter(|sample| versions.contains_key(&sample.name))
        .map(|sample| {
            let name = ("__name__".to_owned(), sample.name.clone());
            sample
                .labels
                .iter()
                .cloned()
                .chain([name])
                .collect::<Labels>()
        });
    Ok(Survey {
        scope: Scope::Scrape,
        // A scrape lacks the labels that Prometheus adds, such as `job`.
        metrics: names
            .iter()
            .map(|name| (name.clone(), Metric::Alive { labels: None }))
            .collect(),
        recent_names: names,
        builds: builds.collect(),
    })
}
