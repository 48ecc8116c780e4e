//! The configuration file.

mod values;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use self::values::{Format as StoredFormat, List, Pins};
use super::args::{Color, FailOn};
use super::layer::{Layer, Origin};
use crate::adoption::Ignore;
use crate::cli::console;
use crate::files::{self, CONFIG_NAME};
use crate::live::ServerConfig;
use crate::report::Format;
use crate::suggest::did_you_mean;

/// What only the configuration can say.
#[derive(Default)]
pub struct Config {
    /// Absolute.
    pub path: Option<PathBuf>,
    /// What the file's relative paths start from; without a file, the working directory.
    pub folder: PathBuf,
    pub ignores: Vec<Ignore>,
    pub servers: BTreeMap<String, ServerConfig>,
    pub lookback: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(
    default,
    deny_unknown_fields,
    rename_all = "kebab-case",
    expecting = "a mapping of settings"
)]
struct Stored {
    #[serde(rename = "format")]
    _format: StoredFormat,
    target: Pins,
    from: Pins,
    mappings: List,
    rename: BTreeMap<String, String>,
    exclude: List,
    context: List,
    ignore: Vec<StoredIgnore>,
    baseline: Option<PathBuf>,
    unsafe_fixes: Option<bool>,
    allow_empty: Option<bool>,
    fail_on: Option<FailOn>,
    output_format: Option<Format>,
    color: Option<Color>,
    servers: BTreeMap<String, ServerConfig>,
    lookback: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(
    default,
    deny_unknown_fields,
    expecting = "a mapping with `path`, `code` or `metric`"
)]
struct StoredIgnore {
    path: List,
    code: List,
    metric: List,
    #[serde(rename = "reason")]
    _reason: String,
}

impl Config {
    /// Reads the named file, or else the nearest one at or above the working directory.
    pub fn load(named: Option<&Path>, working_dir: &Path) -> Result<(Self, Layer), String> {
        // A dangling link is still the nearest file, and must fail rather than be passed over.
        let mut nearest = working_dir
            .ancestors()
            .map(|folder| folder.join(CONFIG_NAME));
        let named = named.map(|path| files::absolute(working_dir, path));
        let Some(path) = named.or_else(|| nearest.find(|path| path.symlink_metadata().is_ok()))
        else {
            let misspelled = Path::new(CONFIG_NAME).with_extension("yml");
            if working_dir.join(&misspelled).exists() {
                console::warning(&format!(
                    "{} is not read; rename it to {CONFIG_NAME}",
                    misspelled.display()
                ));
            }
            return Ok((
                Self {
                    folder: working_dir.to_owned(),
                    ..Self::default()
                },
                Layer::default(),
            ));
        };
        let name = files::display(working_dir, &path);
        Self::read(path, &name, working_dir).map_err(|cause| format!("{name}: {cause}"))
    }

    fn read(path: PathBuf, name: &str, working_dir: &Path) -> Result<(Self, Layer), String> {
        let text = files::read_text(&path)?;
        let stored = parse(&text)?;
        let folder = files::resolved(path.parent().unwrap_or(working_dir));
        let locate = |path: &Path| {
            PathBuf::from(files::display(working_dir, &files::absolute(&folder, path)))
        };
        let locate_all = |List(paths)| {
            paths
                .iter()
                .map(|path: &String| locate(path.as_ref()))
                .collect()
        };
        let layer = Layer {
            origin: Origin::Config(name.to_owned()),
            base: Some(folder.clone()),
            targets: stored.target.read("target", &text)?,
            starts: stored.from.read("from", &text)?,
            mappings: locate_all(stored.mappings),
            renames: stored.rename.into_iter().collect(),
            excludes: stored.exclude.0,
            context: locate_all(stored.context),
            baseline: stored.baseline.as_deref().map(locate),
            changed_since: None,
            unsafe_fixes: stored.unsafe_fixes,
            allow_empty: stored.allow_empty,
            fail_on: stored.fail_on,
            format: stored.output_format,
            color: stored.color,
        };
        let ignore = |(index, entry): (usize, &StoredIgnore)| {
            Ignore::new(&folder, &entry.path.0, &entry.code.0, &entry.metric.0)
                .map_err(|cause| format!("ignore[{index}]: {cause}"))
        };
        let ignores = stored
            .ignore
            .iter()
            .enumerate()
            .map(ignore)
            .collect::<Result<_, _>>()?;
        Ok((
            Self {
                path: Some(path),
                folder,
                ignores,
                servers: stored.servers,
                lookback: stored.lookback,
            },
            layer,
        ))
    }
}

fn parse(text: &str) -> Result<Stored, String> {
    #[derive(Default, Deserialize)]
    #[serde(default, expecting = "a mapping of settings")]
    struct Header {
        #[serde(rename = "format")]
        _format: StoredFormat,
    }
    // First on its own, so that a newer file is refused as newer and not for its new keys.
    let header = crate::libyaml::read::<Option<Header>>(text);
    let stored = header.and_then(|_| crate::libyaml::read::<Option<Stored>>(text));
    stored
        .map(Option::unwrap_or_default)
        .map_err(|error| with_suggestion(&error.to_string()))
}

/// Turns serde's list of every allowed word into the one that was meant.
fn with_suggestion(message: &str) -> String {
    let message = message
        .replacen("unknown field", "unknown key", 1)
        .replacen("unknown variant", "unknown value", 1);
    let Some((problem, allowed)) = message
        .split_once("`, expected ")
        .filter(|(problem, _)| problem.contains("unknown "))
    else {
        return message;
    };
    let word = problem.rsplit('`').next().unwrap_or_default();
    let place = allowed.rsplit('`').next().unwrap_or_default();
    match did_you_mean(word, allowed.split('`').skip(1).step_by(2)) {
        hint if hint.is_empty() => message,
        hint => format!("{problem}`{place}{hint}"),
    }
}
