//! What the commands ask of the servers and snapshots that the user named.

mod args;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

pub use self::args::LiveArgs;
use crate::catalog::{Catalog, ChangeKind};
pub use crate::live::detect;
use crate::live::{self, Access, Facts, Lookback, Names, Server, ServerConfig, Survey};

/// A prefix mapping can make a chain that never ends.
const LONGEST_CHAIN: usize = 8;

type Servers = BTreeMap<String, ServerConfig>;

/// What the servers and snapshots say about `wanted` and their relatives; `None` if none is named.
pub fn gather(
    args: &LiveArgs,
    servers: &Servers,
    lookback: Option<&str>,
    config_dir: &Path,
    catalog: &Catalog,
    wanted: &BTreeSet<String>,
) -> Result<Option<Facts>, String> {
    if !args.is_requested() {
        return Ok(None);
    }
    let lookback = args.lookback(lookback)?;
    let accesses = args.accesses(servers, config_dir)?;
    let asked = with_relatives(wanted, catalog);
    let mut surveys = Vec::new();
    for path in args.sources().1 {
        surveys.extend(live::snapshot::read(
            &path,
            lookback,
            &live::version_labels(catalog),
        )?);
    }
    surveys.extend(survey_each(
        &accesses,
        Names::These(&asked),
        lookback,
        catalog,
    )?);
    Ok(Some(Facts::merge(&surveys, &asked)))
}

/// The rules that the servers have loaded, as the paths and texts of rule files.
pub fn loaded_rules(
    args: &LiveArgs,
    servers: &Servers,
    config_dir: &Path,
) -> Result<Vec<(String, String)>, String> {
    let accesses = args.accesses(servers, config_dir)?;
    if accesses.is_empty() {
        return Err("audit needs --prometheus: only a server has rules".to_owned());
    }
    let mut files = Vec::new();
    for access in &accesses {
        files.extend(live::loaded_rules(&Server::new(access)?)?);
    }
    Ok(files)
}

/// The text of a snapshot that covers every name on the servers.
pub fn snapshot(
    args: &LiveArgs,
    servers: &Servers,
    lookback: Option<&str>,
    config_dir: &Path,
    catalog: &Catalog,
) -> Result<String, String> {
    let accesses = args.accesses(servers, config_dir)?;
    if accesses.is_empty() || !args.sources().1.is_empty() {
        return Err("snapshot needs --prometheus, and does not read --snapshot".to_owned());
    }
    live::snapshot::write(survey_each(
        &accesses,
        Names::All,
        args.lookback(lookback)?,
        catalog,
    )?)
}

fn survey_each(
    accesses: &[Access],
    names: Names,
    lookback: Option<Lookback>,
    catalog: &Catalog,
) -> Result<Vec<Survey>, String> {
    let (lookback, versions) = (
        lookback.unwrap_or(Lookback::DEFAULT),
        live::version_labels(catalog),
    );
    accesses
        .iter()
        .map(|access| live::survey(&Server::new(access)?, names, lookback, &versions))
        .collect()
}

/// Adds the names that each of `wanted` had before, and will have.
fn with_relatives(wanted: &BTreeSet<String>, catalog: &Catalog) -> BTreeSet<String> {
    let successors = |name: &str| {
        let changes = catalog.changes_of(name).into_iter();
        Vec::from_iter(changes.filter_map(|change| match change.kind {
            ChangeKind::Succeeded(successor) | ChangeKind::Reused(successor) => {
                Some(successor.name)
            }
            _ => None,
        }))
    };
    let predecessors = |name: &str| {
        Vec::from_iter(
            catalog
                .changes_into(name)
                .into_iter()
                .map(|change| change.metric),
        )
    };
    &reachable(wanted, successors) | &reachable(wanted, predecessors)
}

fn reachable(start: &BTreeSet<String>, next: impl Fn(&str) -> Vec<String>) -> BTreeSet<String> {
    let mut all = start.clone();
    let mut newest = Vec::from_iter(start.iter().cloned());
    for _ in 0..LONGEST_CHAIN {
        newest = newest
            .iter()
            .flat_map(|name| next(name))
            .filter(|name| all.insert(name.clone()))
            .collect();
    }
    all
}
