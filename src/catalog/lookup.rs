//! The catalog: the built-in tables with the user's mappings laid over them.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::consistency::Topic;
use super::mapping::{CUSTOM, Mapping};
use super::names::{is_prefix, rest_after};
use super::{Change, ChangeKind, Component, LanguageChange, Version, builtin};

/// What happens to each metric name from release to release.
///
/// Where two changes of a series compete, the first of these wins: `--rename`, the user's exact name,
/// the user's longest prefix, the built-in exact name, the built-in prefix.
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    pub(super) mappings: Vec<Mapping>,
    /// From `--rename`, by old name.
    pub(super) renames: BTreeMap<String, Change>,
    pub(super) exact: FxHashMap<String, Vec<Change>>,
    /// Longest first.
    pub(super) prefixed: Vec<Change>,
    /// The user's old names, by successor.
    pub(super) predecessors: FxHashMap<String, Vec<String>>,
    /// Series and prefixes whose built-in changes are switched off.
    pub(super) disabled: FxHashSet<String>,
}

impl Catalog {
    /// The built-in mappings alone. Nothing is parsed or allocated.
    pub fn builtin() -> Self {
        Self::default()
    }

    pub fn has_user_mappings(&self) -> bool {
        !(self.mappings.is_empty() && self.renames.is_empty())
    }

    /// The built-in components, then the user's.
    pub fn components(&self) -> Vec<Component> {
        let custom = (!self.renames.is_empty()).then(|| Component {
            name: CUSTOM.to_owned(),
            newest: Version::ALWAYS,
            version_metric: None,
            user_defined: true,
        });
        let mut components = builtin::components();
        for added in self
            .mappings
            .iter()
            .map(|mapping| mapping.component.clone())
            .chain(custom)
        {
            match components.iter_mut().find(|known| known.name == added.name) {
                Some(known) => {
                    known.newest = known.newest.max(added.newest);
                    known.version_metric = added.version_metric.or(known.version_metric.take());
                }
                None => components.push(Component {
                    user_defined: true,
                    ..added
                }),
            }
        }
        components
    }

    /// Oldest first. Within a release, changes of labels come before that of the name.
    pub fn changes_of(&self, series: &str) -> Vec<Change> {
        let mut changes: Vec<Change> = Vec::new();
        if !self.knows(series) {
            return changes;
        }
        for candidate in self
            .user_changes(series)
            .chain(self.builtin_changes(series))
        {
            if !changes
                .iter()
                .any(|stronger| stronger.competes_with(&candidate))
            {
                changes.push(candidate);
            }
        }
        changes.sort_by_key(|change| {
            (
                change.gone_in.is_none(),
                change.gone_in,
                change.topic() == Topic::Name,
            )
        });
        changes
    }

    /// The changes in which `series` takes over from another name, oldest first.
    pub fn changes_into(&self, series: &str) -> Vec<Change> {
        let named = self.predecessors.get(series).into_iter().flatten().cloned();
        let by_prefix = self
            .prefixes_into(series)
            .map(|(change, rest)| change.metric.replace('*', rest));
        let builtin = builtin::rows_into(series).map(|row| row.metric.to_owned());
        let names: BTreeSet<String> = named.chain(by_prefix).chain(builtin).collect();
        let mut changes: Vec<_> = names.iter().filter_map(|name| self.fate_of(name)).collect();
        changes.retain(|change| change.heir().is_some_and(|heir| heir.name == series));
        changes.sort_by_key(|change| (change.gone_in.is_none(), change.gone_in));
        changes
    }

    /// Whether the series has a change or takes over in one. Allocates nothing.
    pub fn knows(&self, series: &str) -> bool {
        let changed = || builtin::rows_of(series).next().is_some() && self.is_enabled(series);
        let takes_over = || {
            builtin::rows_into(series)
                .any(|row| self.is_enabled(row.metric) && !self.user_ends(row.metric))
        };
        (builtin::may_know(series) && (changed() || takes_over()))
            || self.builtin_prefixes(series).next().is_some()
            || (self.has_user_mappings() && self.user_knows(series))
    }

    /// Whether it is sure that every changed name has an underscore.
    pub fn names_have_underscores(&self) -> bool {
        builtin::ALL_HAVE_UNDERSCORES && !self.has_user_mappings()
    }

    /// Every series name with a change, sorted. A prefix has no list of names, and adds none.
    pub fn changed_names(&self) -> Vec<String> {
        let builtin = builtin::ROWS
            .iter()
            .map(|row| row.metric)
            .filter(|name| self.is_enabled(name));
        let user = self
            .exact
            .keys()
            .chain(self.renames.keys())
            .map(String::as_str);
        let mut names: Vec<_> = builtin.chain(user).collect();
        names.sort();
        names.dedup();
        names.into_iter().map(str::to_owned).collect()
    }

    /// The changes that cover every name with some prefix. Their names end in `*`.
    pub fn prefix_changes(&self) -> Vec<Change> {
        let builtin = builtin::PREFIX_ROWS
            .iter()
            .filter(|row| self.is_enabled(row.metric));
        self.prefixed
            .iter()
            .cloned()
            .chain(builtin.map(builtin::Row::change))
            .collect()
    }

    pub fn language_changes(&self) -> Vec<LanguageChange> {
        let mut changes = builtin::language_changes();
        for added in self.mappings.iter().flat_map(|mapping| &mapping.language) {
            changes.retain(|known| known.kind != added.kind);
            changes.push(added.clone());
        }
        changes
    }

    /// Whether a healthy system may have no such series yet.
    pub fn appears_on_first_event(&self, series: &str) -> bool {
        let mut added = self
            .mappings
            .iter()
            .flat_map(|mapping| &mapping.first_event);
        builtin::FIRST_EVENT.contains(&series) || added.any(|name| name == series)
    }

    /// The change that ends the name.
    pub(super) fn fate_of(&self, series: &str) -> Option<Change> {
        let mut changes = self
            .user_changes(series)
            .chain(self.builtin_changes(series));
        changes.find(|change| change.topic() == Topic::Name)
    }

    fn user_entries(&self, series: &str) -> impl Iterator<Item = &Change> {
        let exact = self.exact.get(series).into_iter().flatten();
        let prefixed = self.prefixed.iter().filter(move |change| {
            let heir = change.heir().map_or("", |heir| &heir.name);
            applies(&change.metric, heir, series)
        });
        self.renames
            .get(series)
            .into_iter()
            .chain(exact)
            .chain(prefixed)
    }

    fn user_changes(&self, series: &str) -> impl Iterator<Item = Change> {
        self.user_entries(series)
            .map(move |change| narrowed(change.clone(), series))
    }

    fn user_ends(&self, series: &str) -> bool {
        self.user_entries(series)
            .any(|change| change.topic() == Topic::Name)
    }

    fn user_knows(&self, series: &str) -> bool {
        let leads_here = |old: &String| {
            let fate = self
                .user_entries(old)
                .find(|change| change.topic() == Topic::Name);
            fate.and_then(Change::heir)
                .is_some_and(|heir| heir.name == series)
        };
        self.user_entries(series).next().is_some()
            || self
                .predecessors
                .get(series)
                .is_some_and(|names| names.iter().any(leads_here))
            || self.prefixes_into(series).next().is_some()
    }

    /// A prefix in doubt does not claim that every new name had an old one.
    fn prefixes_into<'a>(&'a self, series: &'a str) -> impl Iterator<Item = (&'a Change, &'a str)> {
        let certain = self.prefixed.iter().filter(|change| change.doubt.is_none());
        certain.filter_map(move |change| {
            let heir = &change.heir()?.name;
            let is_old_name =
                change.metric.len() > heir.len() && rest_after(&change.metric, series).is_some();
            Some((change, rest_after(heir, series).filter(|_| !is_old_name)?))
        })
    }

    fn builtin_changes(&self, series: &str) -> impl Iterator<Item = Change> {
        let exact = builtin::rows_of(series).filter(move |_| self.is_enabled(series));
        exact
            .chain(self.builtin_prefixes(series))
            .map(move |row| narrowed(row.change(), series))
    }

    fn builtin_prefixes(&self, series: &str) -> impl Iterator<Item = &'static builtin::Row> {
        let candidates = if builtin::PREFIX_STEMS
            .iter()
            .any(|stem| series.starts_with(stem))
        {
            builtin::PREFIX_ROWS
        } else {
            &[]
        };
        candidates.iter().filter(move |row| {
            applies(row.metric, row.successor, series)
                && self.is_enabled(row.metric)
                && self.is_enabled(series)
        })
    }

    fn is_enabled(&self, name: &str) -> bool {
        !self.disabled.contains(name)
    }
}

/// With `app_*` to `app_v2_*`, a name that starts with `app_v2_` is already new.
fn applies(old: &str, new: &str, series: &str) -> bool {
    rest_after(old, series).is_some()
        && !(new.len() > old.len() && rest_after(new, series).is_some())
}

/// The change of a prefix, for one series that it covers.
fn narrowed(mut change: Change, series: &str) -> Change {
    let Some(rest) = rest_after(&change.metric, series) else {
        return change;
    };
    if let ChangeKind::Succeeded(successor) | ChangeKind::Reused(successor) = &mut change.kind
        && is_prefix(&successor.name)
    {
        successor.name = successor.name.replace('*', rest);
    }
    series.clone_into(&mut change.metric);
    change
}
