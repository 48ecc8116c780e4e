//! The rules that one entry of a mapping file must keep.

use super::error::Fault;
use super::format::{Entry, MetricType};
use super::names::{is_label_name, is_metric_name, is_prefix};

impl Entry {
    /// Each old name as it is written, with its successor if it has one.
    pub fn subjects(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        let pairs = self
            .rename
            .0
            .iter()
            .chain(&self.replace.0)
            .chain(&self.reuse.0);
        let alone = self.remove.iter().chain(&self.metrics);
        pairs
            .map(|(old, new)| (old.as_str(), Some(new.as_str())))
            .chain(alone.map(|name| (name.as_str(), None)))
    }

    pub fn check(&self) -> Result<(), Fault> {
        self.check_keys()?;
        self.check_successor()?;
        self.check_versions()?;
        self.check_labels()?;
        self.subjects()
            .try_for_each(|(old, new)| self.check_names(old, new))
    }

    fn has_successor(&self) -> bool {
        self.remove.is_empty() && self.metrics.is_empty()
    }

    fn check_keys(&self) -> Result<(), Fault> {
        let absent = [
            self.rename.0.is_empty(),
            self.replace.0.is_empty(),
            self.reuse.0.is_empty(),
            self.remove.is_empty(),
            self.metrics.is_empty(),
        ];
        if absent.iter().filter(|absent| !**absent).count() != 1 {
            let cause = "a change needs exactly one of `rename`, `replace`, `reuse`, `remove` and `metrics`";
            return Err(Fault::at("", cause));
        }
        let changes_labels = !(self.rename_labels.0.is_empty()
            && self.remove_labels.is_empty()
            && self.label_values.0.is_empty());
        if self.metrics.is_empty() && self.opt_in.is_some() {
            return Err(Fault::at("opt_in", "`opt_in` goes with `metrics`"));
        }
        if !self.metrics.is_empty() && self.opt_in.is_none() && !changes_labels {
            let cause = "`metrics` needs one of `rename_labels`, `remove_labels`, `label_values` and `opt_in`";
            return Err(Fault::at("metrics", cause));
        }
        if !self.remove.is_empty() && changes_labels {
            return Err(Fault::at(
                "remove",
                "a removed metric has no labels to change",
            ));
        }
        Ok(())
    }

    fn check_successor(&self) -> Result<(), Fault> {
        let successor_keys = [
            ("new_type", self.new_type.is_some()),
            ("matchers", !self.matchers.0.is_empty()),
            ("added_labels", !self.added_labels.is_empty()),
            ("split_labels", !self.split_labels.is_empty()),
            ("scale", self.scale.is_some()),
            (
                "since",
                self.since.is_some() && self.rename_labels.0.is_empty(),
            ),
        ];
        let misplaced = successor_keys
            .iter()
            .find(|(_, given)| *given && !self.has_successor());
        if let Some((key, _)) = misplaced {
            return Err(Fault::at(
                key,
                format!("`{key}` describes a successor, and this change has none"),
            ));
        }
        if self
            .scale
            .is_some_and(|scale| !(scale.is_normal() && scale > 0.0))
        {
            return Err(Fault::at("scale", "`scale` must be a number above zero"));
        }
        let is_family = |kind| matches!(kind, Some(MetricType::Histogram | MetricType::Summary));
        let reshaped = is_family(self.old_type) != is_family(self.new_type.or(self.old_type));
        if reshaped && self.replace.0.is_empty() {
            let cause = "no rewrite leads between a single series and a histogram or summary; use `replace`";
            return Err(Fault::at("new_type", cause));
        }
        Ok(())
    }

    fn check_versions(&self) -> Result<(), Fault> {
        let Some(gone_in) = self.gone_in.map(|release| release.0) else {
            if self.since.is_some() && self.deprecated_in.is_none() {
                return Err(Fault::at(
                    "since",
                    "`since` needs `gone_in` or `deprecated_in`",
                ));
            }
            return Ok(());
        };
        for (key, release) in [("deprecated_in", self.deprecated_in), ("since", self.since)] {
            if let Some(late) = release
                .map(|release| release.0)
                .filter(|version| *version > gone_in)
            {
                return Err(Fault::at(
                    key,
                    format!("`{key}` ({late}) is after `gone_in` ({gone_in})"),
                ));
            }
        }
        Ok(())
    }

    fn check_labels(&self) -> Result<(), Fault> {
        let renamed = self
            .rename_labels
            .0
            .iter()
            .flat_map(|(old, new)| [old, new]);
        let mut labels = renamed
            .chain(self.matchers.0.iter().map(|(label, _)| label))
            .chain(self.label_values.0.iter().map(|(label, _)| label))
            .chain(&self.remove_labels)
            .chain(&self.added_labels)
            .chain(&self.split_labels);
        if let Some(bad) = labels.find(|label| !is_label_name(label)) {
            return Err(Fault::at(bad, format!("`{bad}` is not a label name")));
        }
        let renames = &self.rename_labels.0;
        match renames
            .iter()
            .find(|(_, new)| renames.iter().any(|(old, _)| old == new))
        {
            Some((label, new)) if label == new => {
                Err(Fault::at(label, format!("`{label}` is renamed to itself")))
            }
            Some((label, new)) => {
                let cause = format!(
                    "`{new}` is both an old and a new label, so no query tells which it means"
                );
                Err(Fault::at(label, cause))
            }
            None => Ok(()),
        }
    }

    fn check_names(&self, old: &str, new: Option<&str>) -> Result<(), Fault> {
        if matches!(new, Some("" | "~" | "null" | "Null" | "NULL")) {
            return Err(Fault::at(
                old,
                format!("`{old}` has no successor; list it under `remove`"),
            ));
        }
        let open = self.each.is_empty();
        for name in std::iter::once(old).chain(new) {
            if !is_metric_name(&name.replacen('*', "_", 1)) || (open && name == "*") {
                return Err(Fault::at(name, format!("`{name}` is not a metric name")));
            }
            if open && name.contains('*') && !is_prefix(name) {
                return Err(Fault::at(name, "without `each`, a `*` must end the name"));
            }
        }
        if !open && !old.contains('*') {
            return Err(Fault::at(old, format!("`each` needs a `*` in `{old}`")));
        }
        if open && is_prefix(old) && self.old_type.is_some() {
            return Err(Fault::at(
                "type",
                "a prefix covers every series by itself, and takes no `type`",
            ));
        }
        if open && is_prefix(old) && self.scale.is_some() {
            return Err(Fault::at(
                "scale",
                "a prefix takes no `scale`, which would reach counts too",
            ));
        }
        let Some(new) = new else { return Ok(()) };
        if new.contains('*') != old.contains('*') && (open || new.contains('*')) {
            return Err(Fault::at(
                old,
                format!("`{old}` and `{new}` must both have a `*`, or neither"),
            ));
        }
        // A re-used name may keep its old meaning behind a matcher.
        if old == new && (self.reuse.0.is_empty() || self.matchers.0.is_empty()) {
            return Err(Fault::at(
                old,
                format!("`{old}` is its own successor, which is a cycle"),
            ));
        }
        Ok(())
    }
}
