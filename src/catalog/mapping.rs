//! One mapping file, read and expanded.

use super::error::Fault;
use super::format::{Entry, FORMAT, File, Header, LanguageEntry, VersionMetricEntry};
use super::names::{is_label_name, is_metric_name};
use super::yaml::{self, Place};
use super::{Change, LanguageChange, LanguageKind, MappingError, Version};

/// The component of `--rename`, and of files that name none.
pub const CUSTOM: &str = "custom";

/// Lists multiply, so a small file could otherwise fill the memory.
const MAX_CHANGES: usize = 200_000;

/// A program whose metrics the catalog follows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Component {
    pub name: String,
    /// What `latest` means.
    pub newest: Version,
    pub version_metric: Option<VersionMetric>,
    /// No built-in file has this name.
    pub user_defined: bool,
}

/// The series that tells which release of a component runs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VersionMetric {
    pub metric: String,
    pub label: String,
    /// Narrow down a metric that other programs also emit.
    pub matchers: Vec<(String, String)>,
}

#[derive(Clone, Debug)]
pub struct Mapping {
    pub origin: String,
    text: String,
    pub component: Component,
    pub first_event: Vec<String>,
    pub disable: Vec<String>,
    pub changes: Vec<Written>,
    pub language: Vec<LanguageChange>,
}

/// A change, with the way back to its line.
#[derive(Clone, Debug)]
pub struct Written {
    pub change: Change,
    entry: usize,
    name: String,
}

impl Mapping {
    pub fn parse(origin: &str, text: &str) -> Result<Self, MappingError> {
        let text = text.trim_start_matches('\u{feff}');
        check_format(origin, text)?;
        let file: File = yaml::read(origin, text)?;
        let mut mapping = Self {
            origin: origin.to_owned(),
            text: text.to_owned(),
            component: Component {
                name: file.component.unwrap_or_else(|| CUSTOM.to_owned()),
                newest: Version::ALWAYS,
                version_metric: file.version_metric.map(version_metric),
                user_defined: false,
            },
            first_event: file.first_event,
            disable: file.disable,
            changes: Vec::new(),
            language: Vec::new(),
        };
        mapping.check_head()?;
        for (index, entry) in file.changes.iter().enumerate() {
            let added = mapping.add_changes(index, entry);
            added.map_err(|fault| mapping.error("changes", Some(index), fault))?;
        }
        for (index, entry) in file.language.into_iter().enumerate() {
            let added = mapping.add_language(entry);
            added.map_err(|fault| mapping.error("language", Some(index), fault))?;
        }
        mapping.settle_newest(file.newest.map(|release| release.0))?;
        Ok(mapping)
    }

    pub fn error(&self, key: &'static str, item: Option<usize>, fault: Fault) -> MappingError {
        let line = yaml::line_of(&self.text, Place { key, item }, &fault.word);
        MappingError::new(&self.origin, line, fault.cause)
    }

    pub fn error_in(&self, written: &Written, cause: impl Into<String>) -> MappingError {
        self.error(
            "changes",
            Some(written.entry),
            Fault::at(&written.name, cause),
        )
    }

    fn check_head(&self) -> Result<(), MappingError> {
        let name = &self.component.name;
        if !is_component_name(name) {
            let cause =
                format!("`{name}` is not a component name: use letters, digits, `-`, `_` and `.`");
            return Err(self.error("component", None, Fault::at(name, cause)));
        }
        if let Some(bad) = self.first_event.iter().find(|name| !is_metric_name(name)) {
            return Err(self.error(
                "first_event",
                None,
                Fault::at(bad, format!("`{bad}` is not a metric name")),
            ));
        }
        let Some(version) = &self.component.version_metric else {
            return Ok(());
        };
        let labels = version.matchers.iter().map(|(label, _)| label);
        let bad_label = labels
            .chain([&version.label])
            .find(|label| !is_label_name(label));
        match bad_label.or(Some(&version.metric).filter(|metric| !is_metric_name(metric))) {
            Some(bad) => Err(self.error(
                "version_metric",
                None,
                Fault::at(bad, format!("`{bad}` is not a valid name")),
            )),
            None => Ok(()),
        }
    }

    fn add_changes(&mut self, index: usize, entry: &Entry) -> Result<(), Fault> {
        entry.check()?;
        let labels =
            entry.rename_labels.0.len() + entry.remove_labels.len() + entry.label_values.0.len();
        let per_name = entry.each.len().max(1).saturating_mul(labels + 1);
        for (old, new) in entry.subjects() {
            if self.changes.len().saturating_add(per_name) > MAX_CHANGES {
                return Err(Fault::at(
                    old,
                    format!("the file stands for more than {MAX_CHANGES} changes"),
                ));
            }
            let changes = entry.expand(&self.component.name, old, new)?;
            let written = |change| Written {
                change,
                entry: index,
                name: old.to_owned(),
            };
            self.changes.extend(changes.into_iter().map(written));
        }
        Ok(())
    }

    fn add_language(&mut self, entry: LanguageEntry) -> Result<(), Fault> {
        let kind = match (
            entry.float_label,
            entry.rename_function.0.as_slice(),
            entry.open_ranges,
            entry.flag,
        ) {
            (Some(label), [], false, None) if is_label_name(&label) => {
                LanguageKind::FloatLabel { label }
            }
            (None, [(name, new_name)], false, flag)
                if is_label_name(name) && is_label_name(new_name) =>
            {
                LanguageKind::FunctionRenamed {
                    name: name.clone(),
                    new_name: new_name.clone(),
                    flag,
                }
            }
            (None, [], true, None) => LanguageKind::OpenRanges,
            _ => {
                let cause = "a change to PromQL needs exactly one of `float_label: NAME`, \
                             `rename_function: {OLD: NEW}` (which takes a `flag`) and `open_ranges: true`";
                return Err(Fault::at("", cause));
            }
        };
        self.language.push(LanguageChange {
            component: self.component.name.clone(),
            since: entry.since.0,
            kind,
            advice: entry.advice,
            source: entry.source,
        });
        Ok(())
    }

    fn settle_newest(&mut self, stated: Option<Version>) -> Result<(), MappingError> {
        let dates = self
            .changes
            .iter()
            .flat_map(|written| [written.change.deprecated_in, written.change.gone_in]);
        let last = dates
            .flatten()
            .chain(self.language.iter().map(|change| change.since))
            .max();
        if let Some((stated, last)) = stated.zip(last).filter(|(stated, last)| stated < last) {
            let cause = format!("`newest` ({stated}) is before the last change ({last})");
            return Err(self.error("newest", None, Fault::at("", cause)));
        }
        self.component.newest = stated.or(last).unwrap_or(Version::ALWAYS);
        Ok(())
    }
}

/// `latest` and anything that reads as a version would be ambiguous after `--target`.
pub fn is_component_name(name: &str) -> bool {
    let allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte);
    !name.is_empty()
        && name.bytes().all(allowed)
        && name != "latest"
        && name.parse::<Version>().is_err()
}

fn check_format(origin: &str, text: &str) -> Result<(), MappingError> {
    let cause = match yaml::read::<Header>(origin, text)?.format {
        Some(FORMAT) => return Ok(()),
        Some(newer) if newer > FORMAT => {
            format!(
                "format {newer} is newer than this promshift reads ({FORMAT}); upgrade promshift"
            )
        }
        _ => format!("a mapping file needs `format: {FORMAT}`"),
    };
    let line = yaml::line_of(
        text,
        Place {
            key: "format",
            item: None,
        },
        "",
    );
    Err(MappingError::new(origin, line.or(Some(1)), cause))
}

fn version_metric(entry: VersionMetricEntry) -> VersionMetric {
    VersionMetric {
        metric: entry.metric,
        label: entry.label,
        matchers: entry.matchers.0,
    }
}
