//! From `--target` and `--from` to the plan of a run.

use std::collections::BTreeMap;
use std::str::FromStr;

use super::layer::Layer;
use crate::catalog::{Catalog, Component, Plan, Stage, Start, Version};
use crate::suggest::did_you_mean;

const DEFAULT_COMPONENT: &str = "kubernetes";
const LATEST: &str = "latest";

/// One value of `--target` or `--from`.
#[derive(Clone, Debug)]
pub enum Pin {
    AllLatest,
    One(String, Release),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Release {
    Latest,
    Exact(Version),
}

impl FromStr for Pin {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let release = |text: &str| match text.trim() {
            LATEST => Ok(Release::Latest),
            version => Version::from_str(version)
                .map(Release::Exact)
                .map_err(|error| error.to_string()),
        };
        match text.split_once('=') {
            Some((component, version)) => {
                Ok(Self::One(component.trim().to_owned(), release(version)?))
            }
            None if text.trim() == LATEST => Ok(Self::AllLatest),
            None => match release(text) {
                Ok(release) => Ok(Self::One(DEFAULT_COMPONENT.to_owned(), release)),
                Err(_) => Err(format!(
                    "`{text}` is neither a version such as 1.36 nor COMPONENT=VERSION"
                )),
            },
        }
    }
}

/// What the flags, the variables and the configuration ask for, component by component.
pub struct Releases {
    components: Vec<Component>,
    targets: BTreeMap<String, Release>,
    starts: BTreeMap<String, Version>,
}

/// Which components a run checks when no target names any.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Untargeted {
    All,
    UserDefined,
}

impl Releases {
    /// Later layers win.
    pub fn new(layers: &[Layer], catalog: &Catalog) -> Result<Self, String> {
        let mut releases = Self {
            components: catalog.components(),
            targets: BTreeMap::new(),
            starts: BTreeMap::new(),
        };
        for layer in layers {
            let at =
                |key: &'static str| move |cause| format!("{}: {cause}", layer.origin.name(key));
            releases.add_targets(&layer.targets).map_err(at("target"))?;
            releases.add_starts(&layer.starts).map_err(at("from"))?;
        }
        Ok(releases)
    }

    fn add_targets(&mut self, pins: &[Pin]) -> Result<(), String> {
        if pins.iter().any(|pin| matches!(pin, Pin::AllLatest)) {
            let all = self
                .components
                .iter()
                .map(|component| (component.name.clone(), Release::Latest));
            self.targets.extend(all);
        }
        self.targets.extend(self.by_component(pins)?);
        Ok(())
    }

    fn add_starts(&mut self, pins: &[Pin]) -> Result<(), String> {
        if pins
            .iter()
            .any(|pin| matches!(pin, Pin::AllLatest | Pin::One(_, Release::Latest)))
        {
            return Err("it takes the oldest version that you run, not `latest`".to_owned());
        }
        for (component, release) in self.by_component(pins)? {
            if let Release::Exact(version) = release {
                self.starts.insert(component, version);
            }
        }
        Ok(())
    }

    fn by_component(&self, pins: &[Pin]) -> Result<BTreeMap<String, Release>, String> {
        let mut releases = BTreeMap::new();
        for pin in pins {
            let Pin::One(name, release) = pin else {
                continue;
            };
            self.ensure_known(name)?;
            if releases
                .insert(name.clone(), *release)
                .is_some_and(|earlier| earlier != *release)
            {
                return Err(format!("{name} is given twice, with different versions"));
            }
        }
        Ok(releases)
    }

    fn ensure_known(&self, name: &str) -> Result<(), String> {
        let known: Vec<_> = self
            .components
            .iter()
            .map(|component| component.name.as_str())
            .collect();
        if known.contains(&name) {
            return Ok(());
        }
        Err(match did_you_mean(name, known.iter().copied()) {
            hint if hint.is_empty() => format!(
                "`{name}` is not a component; the known ones are {}",
                known.join(", ")
            ),
            hint => format!("`{name}` is not a component{hint}"),
        })
    }

    pub fn has_target(&self) -> bool {
        !self.targets.is_empty()
    }

    /// The plan, and the warnings about it.
    pub fn plan(&self, untargeted: Untargeted) -> Result<(Plan, Vec<String>), String> {
        let assume_latest = !self.has_target() && untargeted == Untargeted::All;
        let (mut plan, mut warnings) = (Plan::default(), Vec::new());
        for Component {
            name,
            newest,
            user_defined,
            ..
        } in &self.components
        {
            let from = self.starts.get(name).copied();
            let assumed =
                (assume_latest || (*user_defined && from.is_some())).then_some(Release::Latest);
            let Some(release) = self.targets.get(name).copied().or(assumed) else {
                warnings.extend(from.map(|from| {
                    format!("--from {name}={from} has no effect, as no target names {name}")
                }));
                continue;
            };
            let stage = stage(name, release, *newest, from)?;
            if !user_defined && stage.target.minor_release() > newest.minor_release() {
                warnings.push(format!(
                    "{name} {} is newer than this promshift, which knows changes up to {newest}; later ones are not reported",
                    stage.target
                ));
            }
            plan.stages.insert(name.clone(), stage);
        }
        Ok((plan, warnings))
    }

    /// Every component at its newest release.
    pub fn widest_plan(&self) -> Plan {
        Plan::latest(&self.components)
    }
}

fn stage(
    name: &str,
    release: Release,
    newest: Version,
    from: Option<Version>,
) -> Result<Stage, String> {
    let (mut target, latest) = match release {
        Release::Latest => (newest, true),
        Release::Exact(version) => (version, false),
    };
    if let Some(from) = from.filter(|from| *from > target) {
        // A target of 1.36 stands for its patch releases too, so 1.36.2 is not above it.
        let is_open = latest || target.to_string() == target.minor_release().to_string();
        if !is_open || from.minor_release() != target.minor_release() {
            let hint = if latest {
                " (the newest known release; name a later one with --target)"
            } else {
                ""
            };
            return Err(format!(
                "--from {name}={from} is above the target, {target}{hint}"
            ));
        }
        target = from;
    }
    Ok(Stage {
        target,
        latest,
        from: from.map(Start::Given),
    })
}
