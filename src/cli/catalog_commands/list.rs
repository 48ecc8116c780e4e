//! `mappings list`: the catalog, one change a line or as JSON.

use serde_json::{Value, json};

use super::describe::{self, counted, dated};
use crate::catalog::{
    Affected, Catalog, Change, ChangeKind, Component, LanguageChange, LanguageKind, Successor,
    Version,
};
use crate::suggest::did_you_mean;

struct Listing {
    components: Vec<Component>,
    changes: Vec<Change>,
    language: Vec<LanguageChange>,
}

pub fn list(catalog: &Catalog, component: Option<&str>, json: bool) -> Result<String, String> {
    let mut listing = Listing {
        components: catalog.components(),
        changes: catalog
            .changed_names()
            .iter()
            .flat_map(|name| catalog.changes_of(name))
            .collect(),
        language: catalog.language_changes(),
    };
    listing.changes.extend(catalog.prefix_changes());
    listing.changes.sort_by_cached_key(|change| {
        (
            change.component.clone(),
            change.gone_in.or(change.deprecated_in),
        )
    });
    if let Some(name) = component {
        listing.narrow_to(name)?;
    }
    Ok(if json {
        format!("{:#}\n", listing.json())
    } else {
        listing.text()
    })
}

impl Listing {
    fn narrow_to(&mut self, name: &str) -> Result<(), String> {
        let known: Vec<_> = self
            .components
            .iter()
            .map(|component| component.name.as_str())
            .collect();
        if !known.contains(&name) {
            let mut hint = did_you_mean(name, known.iter().copied());
            if hint.is_empty() {
                hint = format!("; the components are {}", known.join(", "));
            }
            return Err(format!("unknown component `{name}`{hint}"));
        }
        self.components.retain(|component| component.name == name);
        self.changes.retain(|change| change.component == name);
        self.language.retain(|change| change.component == name);
        Ok(())
    }

    fn text(&self) -> String {
        let sections: Vec<_> = self
            .components
            .iter()
            .map(|component| self.section(component))
            .collect();
        sections.join("\n")
    }

    fn section(&self, component: &Component) -> String {
        let name = &component.name;
        let series = self
            .changes
            .iter()
            .filter(|change| change.component == *name)
            .map(|change| {
                format!(
                    "  {:<8} {}: {}\n",
                    describe::release(change),
                    change.metric,
                    describe::what(change)
                )
            });
        let language = self
            .language
            .iter()
            .filter(|change| change.component == *name)
            .map(|change| {
                format!(
                    "  {:<8} PromQL: {}\n",
                    change.since.to_string(),
                    describe::language(&change.kind)
                )
            });
        let lines: Vec<_> = series.chain(language).collect();
        let reach = dated(Some(component.newest)).map(|newest| format!(", known up to {newest}"));
        format!(
            "{name}: {}{}\n{}",
            counted(lines.len(), "change"),
            reach.unwrap_or_default(),
            lines.concat()
        )
    }

    fn json(&self) -> Value {
        json!({
            "format": 1,
            "components": self.components.iter().map(component_json).collect::<Value>(),
            "changes": self.changes.iter().map(change_json).collect::<Value>(),
            "language": self.language.iter().map(language_json).collect::<Value>(),
        })
    }
}

fn component_json(component: &Component) -> Value {
    let version_metric = component.version_metric.as_ref().map(|found| {
        json!({"metric": found.metric, "label": found.label, "matchers": object(&found.matchers)})
    });
    json!({
        "name": component.name,
        "newest": version(Some(component.newest)),
        "version_metric": version_metric,
        "user_defined": component.user_defined,
    })
}

fn change_json(change: &Change) -> Value {
    let kind = match &change.kind {
        ChangeKind::Succeeded(new) if new.rewritable => successor_json("rename", new),
        ChangeKind::Succeeded(new) => successor_json("replace", new),
        ChangeKind::Reused(new) => successor_json("reuse", new),
        ChangeKind::Removed => json!({"kind": "remove"}),
        ChangeKind::OptIn { flag } => json!({"kind": "opt-in", "flag": flag}),
        ChangeKind::LabelRenamed {
            label,
            new_label,
            since,
        } => {
            json!({"kind": "rename-label", "label": label, "new_label": new_label, "since": version(Some(*since))})
        }
        ChangeKind::LabelRemoved { label } => json!({"kind": "remove-label", "label": label}),
        ChangeKind::LabelValues { label, affected } => merged([
            json!({"kind": "label-values", "label": label}),
            affected_json(affected),
        ]),
    };
    let rest = json!({
        "deprecated_in": version(change.deprecated_in),
        "gone_in": version(change.gone_in),
        "doubt": change.doubt,
        "advice": change.advice,
        "source": change.source,
        "user_defined": change.user_defined,
    });
    merged([
        json!({"component": change.component, "metric": change.metric}),
        kind,
        rest,
    ])
}

fn successor_json(kind: &str, new: &Successor) -> Value {
    json!({
        "kind": kind,
        "successor": new.name,
        "since": version(new.since),
        "matchers": object(&new.matchers),
        "added_labels": new.added_labels,
        "split_labels": new.split_labels,
        "scale": new.scale,
        "bucket_scale": new.bucket_scale,
    })
}

fn affected_json(affected: &Affected) -> Value {
    match affected {
        Affected::Values(values) => json!({"values": object(values)}),
        Affected::Pattern(pattern) => json!({"pattern": pattern}),
        Affected::ZeroSeries => json!({"affects": "zero-series"}),
        Affected::Unknown => json!({"affects": "any-use"}),
    }
}

fn language_json(change: &LanguageChange) -> Value {
    let kind = match &change.kind {
        LanguageKind::FloatLabel { label } => json!({"kind": "float-label", "label": label}),
        LanguageKind::FunctionRenamed {
            name,
            new_name,
            flag,
        } => {
            json!({"kind": "rename-function", "function": name, "successor": new_name, "flag": flag})
        }
        LanguageKind::OpenRanges => json!({"kind": "open-ranges"}),
    };
    let rest = json!({"since": change.since.to_string(), "advice": change.advice, "source": change.source});
    merged([json!({"component": change.component}), kind, rest])
}

fn version(version: Option<Version>) -> Option<String> {
    dated(version).map(|version| version.to_string())
}

fn object<V: Clone + Into<Value>>(pairs: &[(String, V)]) -> Value {
    pairs.iter().cloned().collect()
}

fn merged(objects: impl IntoIterator<Item = Value>) -> Value {
    let fields = |value| {
        if let Value::Object(fields) = value {
            Some(fields)
        } else {
            None
        }
    };
    objects.into_iter().filter_map(fields).flatten().collect()
}
