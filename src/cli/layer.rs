//! The settings that one place gives: the flags, the variables or the configuration.

use std::env;
use std::path::PathBuf;

use clap::ValueEnum;

use super::args::{self, Color, FailOn, Flags};
use super::releases::Pin;
use crate::report::Format;

#[derive(Debug, Default)]
pub struct Layer {
    pub origin: Origin,
    /// The folder that `excludes` start from, if it is not the working directory.
    pub base: Option<PathBuf>,
    pub targets: Vec<Pin>,
    pub starts: Vec<Pin>,
    pub mappings: Vec<PathBuf>,
    pub renames: Vec<(String, String)>,
    pub excludes: Vec<String>,
    pub context: Vec<PathBuf>,
    pub baseline: Option<PathBuf>,
    pub changed_since: Option<String>,
    pub unsafe_fixes: Option<bool>,
    pub allow_empty: Option<bool>,
    pub fail_on: Option<FailOn>,
    pub format: Option<Format>,
    pub color: Option<Color>,
}

#[derive(Debug, Default)]
pub enum Origin {
    #[default]
    Flags,
    Variables,
    /// With the file's path for messages.
    Config(String),
}

impl Origin {
    /// How a setting is spelled there.
    pub fn name(&self, key: &str) -> String {
        match self {
            Self::Flags => format!("--{key}"),
            Self::Variables => format!("PROMSHIFT_{}", key.to_uppercase().replace('-', "_")),
            Self::Config(path) => format!("{path}: {key}"),
        }
    }
}

impl Layer {
    pub fn from_flags(flags: &Flags, color: Option<Color>) -> Self {
        Self {
            origin: Origin::Flags,
            base: None,
            targets: flags.releases.target.clone(),
            starts: flags.releases.from.clone(),
            mappings: flags.catalog.mappings.clone(),
            renames: flags.catalog.rename.clone(),
            excludes: flags.input.exclude.clone(),
            context: flags.context.clone(),
            baseline: flags.report.baseline.clone(),
            changed_since: flags.changed_since.clone(),
            unsafe_fixes: flags.unsafe_fixes,
            allow_empty: flags.input.allow_empty,
            fail_on: flags.report.fail_on,
            format: flags.report.format,
            color,
        }
    }

    pub fn from_variables() -> Result<Self, String> {
        Ok(Self {
            origin: Origin::Variables,
            base: None,
            targets: list("target", str::parse)?,
            starts: list("from", str::parse)?,
            mappings: list("mappings", |path| Ok(path.into()))?,
            renames: list("rename", args::rename)?,
            excludes: list("exclude", |pattern| Ok(pattern.to_owned()))?,
            context: list("context", |path| Ok(path.into()))?,
            baseline: path_variable("baseline"),
            changed_since: variable("changed-since", |reference| Ok(reference.to_owned()))?,
            unsafe_fixes: variable("unsafe-fixes", switch)?,
            allow_empty: variable("allow-empty", switch)?,
            fail_on: variable("fail-on", choice)?,
            format: variable("format", choice)?,
            color: variable("color", choice)?,
        })
    }
}

/// An empty variable counts as unset, as pipelines often pass one on.
pub fn path_variable(key: &str) -> Option<PathBuf> {
    env::var_os(Origin::Variables.name(key))
        .filter(|value| !value.is_empty())
        .map(PathBuf::from)
}

fn variable<T>(key: &str, parse: impl Fn(&str) -> Result<T, String>) -> Result<Option<T>, String> {
    let parse = |value: PathBuf| parse(value.to_str().ok_or("it is not valid UTF-8")?.trim());
    path_variable(key)
        .map(parse)
        .transpose()
        .map_err(|cause| format!("{}: {cause}", Origin::Variables.name(key)))
}

/// Items are parted by commas or line ends, except in the braces of a pattern.
fn list<T>(key: &str, parse: impl Fn(&str) -> Result<T, String>) -> Result<Vec<T>, String> {
    let items = variable(key, |text| {
        let mut in_braces = false;
        let items = text.split(|letter| {
            in_braces = letter == '{' || (in_braces && letter != '}');
            letter == '\n' || (letter == ',' && !in_braces)
        });
        items
            .map(str::trim)
            .filter(|item| !item.is_empty())
            .map(&parse)
            .collect()
    });
    Ok(items?.unwrap_or_default())
}

fn switch(text: &str) -> Result<bool, String> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "1" | "yes" | "on" => Ok(true),
        "false" | "0" | "no" | "off" => Ok(false),
        _ => Err(format!("`{text}` is neither true nor false")),
    }
}

fn choice<T: ValueEnum>(text: &str) -> Result<T, String> {
    T::from_str(text, true).map_err(|_| {
        let values = T::value_variants().iter().filter_map(T::to_possible_value);
        let names: Vec<_> = values.map(|value| value.get_name().to_owned()).collect();
        format!("`{text}` is not one of {}", names.join(", "))
    })
}
