//! The catalog seen from one plan: what becomes of a name on the way to the target.

mod history;
mod walk;

use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use rustc_hash::FxHashMap;

pub use history::{Dated, History, Hop, LabelChange, Status, Tie};

use crate::catalog::{Catalog, Change, LanguageChange, Plan, Stage, Version};
use crate::promql::GoRegex;

/// The stage of a user's own component that the plan does not name: every change applies.
const UNBOUNDED: Stage = Stage {
    target: Version::new([u32::MAX; 3], 3),
    latest: true,
    from: None,
};

type Cache<T> = RwLock<FxHashMap<String, T>>;

pub struct Upgrade<'a> {
    catalog: &'a Catalog,
    plan: &'a Plan,
    language: Vec<(LanguageChange, Stage)>,
    histories: Cache<Arc<History>>,
    regexes: Cache<Option<Arc<GoRegex>>>,
    renamed: OnceLock<Arc<[Arc<History>]>>,
    matching: Cache<Arc<[Arc<History>]>>,
}

impl<'a> Upgrade<'a> {
    pub fn new(catalog: &'a Catalog, plan: &'a Plan) -> Self {
        let due = |change: LanguageChange| {
            let stage = *plan.stages.get(&change.component)?;
            (change.since <= stage.target).then_some((change, stage))
        };
        Self {
            catalog,
            plan,
            language: catalog
                .language_changes()
                .into_iter()
                .filter_map(due)
                .collect(),
            histories: Cache::default(),
            regexes: Cache::default(),
            renamed: OnceLock::new(),
            matching: Cache::default(),
        }
    }

    pub fn catalog(&self) -> &Catalog {
        self.catalog
    }

    /// The changes to PromQL that the target has.
    pub fn language(&self) -> &[(LanguageChange, Stage)] {
        &self.language
    }

    /// None for a name that the catalog has never heard of.
    pub fn history(&self, name: &str) -> Option<Arc<History>> {
        let build = || Arc::new(walk::history(self, name));
        self.catalog
            .knows(name)
            .then(|| cached(&self.histories, name, build))
    }

    /// Every name that has a successor at the target, in alphabetical order.
    pub fn renamed(&self) -> &[Arc<History>] {
        self.renamed
            .get_or_init(|| self.renamed_among(self.catalog.changed_names().iter()))
    }

    /// The names that have a successor at the target and match `pattern`.
    pub fn renamed_matching(&self, pattern: &str) -> Arc<[Arc<History>]> {
        cached(&self.matching, pattern, || {
            let Some(regex) = self.regex(pattern) else {
                return Arc::default();
            };
            match regex.literals() {
                Some(names) => self.renamed_among(names.iter()),
                None => self.renamed_among(
                    self.catalog
                        .changed_names()
                        .iter()
                        .filter(|name| regex.is_match(name)),
                ),
            }
        })
    }

    fn renamed_among<'n>(&self, names: impl Iterator<Item = &'n String>) -> Arc<[Arc<History>]> {
        names
            .filter_map(|name| self.history(name))
            .filter(|history| history.successor().is_some())
            .collect()
    }

    /// A pattern, compiled once for the whole run. None if Prometheus would refuse it.
    pub fn regex(&self, pattern: &str) -> Option<Arc<GoRegex>> {
        cached(&self.regexes, pattern, || {
            GoRegex::new(pattern).ok().map(Arc::new)
        })
    }

    /// None if the change's component is not being checked.
    fn date(&self, change: Change) -> Option<Dated> {
        let named = self.plan.stages.get(&change.component).copied();
        let stage = named.or(change.user_defined.then_some(UNBOUNDED))?;
        Some(Dated { change, stage })
    }
}

fn cached<T: Clone>(cache: &Cache<T>, key: &str, build: impl FnOnce() -> T) -> T {
    if let Some(value) = cache
        .read()
        .unwrap_or_else(PoisonError::into_inner)
        .get(key)
    {
        return value.clone();
    }
    let value = build();
    let mut cache = cache.write().unwrap_or_else(PoisonError::into_inner);
    cache.entry(key.to_owned()).or_insert(value).clone()
}
