//! Adds the user's mapping files and `--rename` flags to a catalog.

use std::cmp::Reverse;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::consistency::{self, describe_cycle, endless_chain};
use super::error::Fault;
use super::mapping::{CUSTOM, Mapping};
use super::names::{covers, is_metric_name, is_prefix};
use super::{Affected, Catalog, Change, ChangeKind, MappingError, Successor, Version, builtin};
use crate::suggest::did_you_mean;

const MAX_FILE_MIB: u64 = 8;

impl Catalog {
    /// Adds a mapping file, or every one in a folder. After an error the catalog is as it was.
    pub fn load(&mut self, path: &Path) -> Result<(), MappingError> {
        let mut next = self.clone();
        for file in mapping_files(path)? {
            let origin = file.display().to_string();
            // A flag and the configuration may both name the file.
            if !next
                .mappings
                .iter()
                .any(|known| is_same_file(Path::new(&known.origin), &file))
            {
                next.add(parse(&origin, &read(&origin, &file)?)?)?;
            }
        }
        next.check()?;
        *self = next;
        Ok(())
    }

    /// Adds `--rename OLD=NEW`, which beats every other word on `old`.
    pub fn add_rename(&mut self, old: &str, new: &str) -> Result<(), MappingError> {
        let error =
            |cause: String| MappingError::new(&format!("--rename {old}={new}"), None, cause);
        if let Some(bad) = [old, new].into_iter().find(|name| !is_metric_name(name)) {
            return Err(error(format!("`{bad}` is not a metric name")));
        }
        let earlier = self.renames.get(old).and_then(Change::heir);
        if let Some(other) = earlier.filter(|heir| heir.name != new) {
            return Err(error(format!(
                "duplicate: `{old}` is already renamed to `{}`",
                other.name
            )));
        }
        let mut next = self.clone();
        next.renames.insert(old.to_owned(), plain_rename(old, new));
        next.predecessors
            .entry(new.to_owned())
            .or_default()
            .push(old.to_owned());
        next.disabled.insert(old.to_owned());
        if let Some(cycle) = endless_chain(old, &|name| next.fate_of(name)) {
            let is_builtin =
                |name: &&String| next.fate_of(name).is_some_and(|fate| !fate.user_defined);
            let undone = cycle
                .iter()
                .find(is_builtin)
                .ok_or_else(|| error(describe_cycle(&cycle)))?;
            next.disabled.insert(undone.clone());
        }
        *self = next;
        Ok(())
    }

    /// Reads the built-in files as if they were the user's, and counts them.
    pub fn validate_builtin() -> Result<usize, MappingError> {
        let mut catalog = Self::builtin();
        for (origin, text) in builtin::FILES {
            catalog.add(parse(origin, text)?)?;
        }
        catalog.check()?;
        Ok(catalog.mappings.len())
    }

    /// Each of the user's files, with its component and the number of its changes.
    pub fn user_files(&self) -> impl Iterator<Item = (&str, &str, usize)> {
        self.mappings.iter().map(|file| {
            (
                file.origin.as_str(),
                file.component.name.as_str(),
                file.changes.len() + file.language.len(),
            )
        })
    }

    fn add(&mut self, mapping: Mapping) -> Result<(), MappingError> {
        for name in &mapping.disable {
            self.disable(name)
                .map_err(|fault| mapping.error("disable", None, fault))?;
        }
        for written in &mapping.changes {
            let change = Change {
                user_defined: true,
                ..written.change.clone()
            };
            if is_prefix(&change.metric) {
                self.prefixed.push(change);
                continue;
            }
            if let Some(heir) = change.heir() {
                self.predecessors
                    .entry(heir.name.clone())
                    .or_default()
                    .push(change.metric.clone());
            }
            self.exact
                .entry(change.metric.clone())
                .or_default()
                .push(change);
        }
        self.prefixed
            .sort_by_key(|change| Reverse(change.metric.len()));
        self.mappings.push(mapping);
        Ok(())
    }

    /// Switches off a series, a whole histogram or summary, or every name with a prefix.
    fn disable(&mut self, name: &str) -> Result<(), Fault> {
        let is_family = builtin::rows_of(&format!("{name}_sum")).next().is_some();
        let in_family = |series: &str| {
            is_family
                && matches!(
                    series.strip_prefix(name),
                    Some("_bucket" | "_sum" | "_count")
                )
        };
        let known = || {
            builtin::ROWS
                .iter()
                .chain(builtin::PREFIX_ROWS)
                .map(|row| row.metric)
        };
        let mut found: Vec<_> = known()
            .filter(|series| covers(name, series) || in_family(series))
            .collect();
        if !is_prefix(name)
            && builtin::PREFIX_ROWS
                .iter()
                .any(|row| covers(row.metric, name))
        {
            found.push(name);
        }
        if found.is_empty() {
            let cause = format!(
                "`{name}` has no built-in change to switch off{}",
                did_you_mean(name, known())
            );
            return Err(Fault::at(name, cause));
        }
        self.disabled.extend(found.into_iter().map(str::to_owned));
        Ok(())
    }

    fn check(&self) -> Result<(), MappingError> {
        // A prefix can close a cycle through names that the user never wrote.
        let others = if self.prefixed.is_empty() {
            Vec::new()
        } else {
            self.changed_names()
        };
        consistency::check(&self.mappings, &others, &|name| self.fate_of(name))
    }
}

fn plain_rename(old: &str, new: &str) -> Change {
    Change {
        component: CUSTOM.to_owned(),
        user_defined: true,
        metric: old.to_owned(),
        deprecated_in: None,
        gone_in: Some(Version::ALWAYS),
        kind: ChangeKind::Succeeded(Successor {
            name: new.to_owned(),
            since: None,
            rewritable: true,
            matchers: Vec::new(),
            added_labels: Vec::new(),
            split_labels: Vec::new(),
            scale: None,
            bucket_scale: None,
        }),
        doubt: None,
        advice: None,
        source: None,
    }
}

/// [`Mapping::parse`], with the checks that need crates which the build script lacks.
fn parse(origin: &str, text: &str) -> Result<Mapping, MappingError> {
    let mapping = Mapping::parse(origin, text).map_err(suggest_known_word)?;
    let mut checked = "";
    for written in &mapping.changes {
        let ChangeKind::LabelValues {
            affected: Affected::Pattern(pattern),
            ..
        } = &written.change.kind
        else {
            continue;
        };
        if pattern != checked && regex::Regex::new(pattern).is_err() {
            return Err(mapping.error_in(
                written,
                format!("the pattern `{pattern}` is not a regular expression"),
            ));
        }
        checked = pattern;
    }
    Ok(mapping)
}

/// Turns serde's "unknown field `x`, expected one of `a`, `b`" into a suggestion where one is close.
fn suggest_known_word(mut error: MappingError) -> MappingError {
    error.cause = error
        .cause
        .replace("unknown field", "unknown key")
        .replace("unknown variant", "unknown value");
    if let Some((unknown, expected)) = error.cause.split_once(", expected ")
        && let Some(word) = unknown
            .split('`')
            .nth(1)
            .filter(|_| unknown.contains("unknown "))
    {
        let suggestion = did_you_mean(word, expected.split('`').skip(1).step_by(2));
        if !suggestion.is_empty() {
            error.cause = format!("{unknown}{suggestion}");
        }
    }
    error
}

fn mapping_files(path: &Path) -> Result<Vec<PathBuf>, MappingError> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let error = |cause: String| MappingError::new(&path.display().to_string(), None, cause);
    let listing =
        fs::read_dir(path).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> =
        listing.map_err(|cause| error(format!("cannot be read: {cause}")))?;
    files.retain(|file| {
        let is_yaml = |end: &std::ffi::OsStr| {
            end.eq_ignore_ascii_case("yaml") || end.eq_ignore_ascii_case("yml")
        };
        let is_hidden = file
            .file_name()
            .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        file.extension().is_some_and(is_yaml) && !is_hidden && !file.is_dir()
    });
    files.sort();
    if files.is_empty() {
        return Err(error("the folder holds no .yaml or .yml file".to_owned()));
    }
    Ok(files)
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    a.file_name() == b.file_name()
        && fs::canonicalize(a).is_ok_and(|a| fs::canonicalize(b).is_ok_and(|b| a == b))
}

fn read(origin: &str, path: &Path) -> Result<String, MappingError> {
    let limit = MAX_FILE_MIB << 20;
    let mut bytes = Vec::new();
    let length = fs::File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|cause| MappingError::new(origin, None, format!("cannot be read: {cause}")))?;
    if length as u64 > limit {
        return Err(MappingError::new(
            origin,
            None,
            format!("a mapping file may not exceed {MAX_FILE_MIB} MiB"),
        ));
    }
    String::from_utf8(bytes).map_err(|error| {
        let valid = error
            .as_bytes()
            .iter()
            .take(error.utf8_error().valid_up_to());
        let line = 1 + valid.filter(|byte| **byte == b'\n').count();
        MappingError::new(origin, Some(line), "a mapping file must be UTF-8")
    })
}
