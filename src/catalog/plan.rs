//! Which releases a run is about.

use std::collections::BTreeMap;

use super::{Component, Version};

/// The releases that queries must work on, for each component that is checked.
///
/// A user-defined change of a component with no stage applies in full; a built-in one does not apply.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub stages: BTreeMap<String, Stage>,
}

impl Plan {
    /// Every component at its newest release.
    pub fn latest(components: &[Component]) -> Self {
        let stage = |component: &Component| {
            (
                component.name.clone(),
                Stage {
                    target: component.newest,
                    latest: true,
                    from: None,
                },
            )
        };
        Self {
            stages: components.iter().map(stage).collect(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stage {
    pub target: Version,
    /// The target is the newest known release, not one that the user spelled out.
    pub latest: bool,
    pub from: Option<Start>,
}

/// The oldest release that still runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    Given(Version),
    /// Read from a server, which may not see the whole fleet.
    Detected(Version),
}

impl Start {
    pub const fn version(self) -> Version {
        match self {
            Self::Given(version) | Self::Detected(version) => version,
        }
    }
}

impl Stage {
    pub fn oldest(self) -> Version {
        self.from.map_or(self.target, Start::version)
    }
}
