//! A change in words.

use crate::catalog::{Affected, Change, ChangeKind, LanguageKind, Successor, Version};

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// None for the date of an undated mapping.
pub fn dated(version: Option<Version>) -> Option<Version> {
    version.filter(|version| *version != Version::ALWAYS)
}

/// When the change takes effect.
pub fn release(change: &Change) -> String {
    match (dated(change.gone_in), change.deprecated_in) {
        (Some(gone_in), _) => gone_in.to_string(),
        (None, Some(deprecated_in)) => format!("{deprecated_in} (deprecated)"),
        (None, None) => "(undated)".to_owned(),
    }
}

/// What happens to the series, as a clause without a subject.
pub fn what(change: &Change) -> String {
    let (removed, renamed, replaced) = match change.gone_in {
        Some(_) => ("removed", "renamed to", "replaced by"),
        None => ("to be removed", "to be renamed to", "to be replaced by"),
    };
    match &change.kind {
        ChangeKind::Succeeded(new) if new.rewritable => format!("{renamed} {}", selector(new)),
        ChangeKind::Succeeded(new) => format!("{replaced} {}, with no rewrite", selector(new)),
        ChangeKind::Reused(new) => {
            format!("changes its meaning; the old one is in {}", selector(new))
        }
        ChangeKind::Removed => removed.to_owned(),
        ChangeKind::OptIn { flag } => format!("needs {flag}"),
        ChangeKind::LabelRenamed {
            label, new_label, ..
        } => format!("label {label} renamed to {new_label}"),
        ChangeKind::LabelRemoved { label } => format!("label {label} {removed}"),
        ChangeKind::LabelValues { label, affected } => values(label, affected),
    }
}

pub fn language(kind: &LanguageKind) -> String {
    match kind {
        LanguageKind::FloatLabel { label } => format!("{label}=\"1\" is stored as {label}=\"1.0\""),
        LanguageKind::FunctionRenamed {
            name,
            new_name,
            flag,
        } => {
            let needs = flag.as_ref().map(|flag| format!(", which needs {flag}"));
            format!(
                "{name}() renamed to {new_name}(){}",
                needs.unwrap_or_default()
            )
        }
        LanguageKind::OpenRanges => "a range leaves out a sample on its left edge".to_owned(),
    }
}

fn selector(successor: &Successor) -> String {
    let matchers: Vec<_> = successor
        .matchers
        .iter()
        .map(|(label, value)| format!("{label}={value:?}"))
        .collect();
    if matchers.is_empty() {
        return successor.name.clone();
    }
    format!("{}{{{}}}", successor.name, matchers.join(", "))
}

fn values(label: &str, affected: &Affected) -> String {
    match affected {
        Affected::Values(values) => {
            let value = |(old, new): &(String, Option<String>)| match new {
                Some(new) => format!("{old:?} (now {new:?})"),
                None => format!("{old:?}"),
            };
            let values: Vec<_> = values.iter().map(value).collect();
            format!("label {label} changes where it was {}", values.join(", "))
        }
        Affected::Pattern(pattern) => {
            format!("label {label} loses the values that match {pattern}")
        }
        Affected::ZeroSeries => format!("loses its series with the value 0, one for each {label}"),
        Affected::Unknown => format!("the values of label {label} change"),
    }
}
