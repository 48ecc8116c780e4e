//! The flags, the variables and the configuration as one: each beats the next, and lists add up.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::args::{Flags, GlobalArgs};
use super::config::Config;
use super::layer::{self, Layer};
use crate::adoption::Baseline;
use crate::catalog::Catalog;
use crate::files::{self, Globs};

pub struct Settings {
    pub working_dir: PathBuf,
    pub config: Config,
    /// From the weakest to the strongest.
    pub layers: [Layer; 3],
    pub flags: Flags,
    pub global: GlobalArgs,
}

impl Settings {
    pub fn new(global: &GlobalArgs, flags: Flags) -> Result<Self, String> {
        let working_dir = files::real(Path::new(".")).map_err(|error| {
            format!(
                "the working directory cannot be read: {}",
                files::cause(&error)
            )
        })?;
        let named = global
            .config
            .clone()
            .or_else(|| layer::path_variable("config"));
        let (config, stored) = Config::load(named.as_deref(), &working_dir)?;
        let layers = [
            stored,
            Layer::from_variables()?,
            Layer::from_flags(&flags, global.color),
        ];
        Ok(Self {
            working_dir,
            config,
            layers,
            flags,
            global: global.clone(),
        })
    }

    /// The value from the strongest place that gives one.
    pub fn get<'a, T>(&'a self, setting: impl Fn(&'a Layer) -> Option<T>) -> Option<T> {
        self.layers.iter().rev().find_map(setting)
    }

    pub fn all<'a, T: 'a>(
        &'a self,
        setting: impl Fn(&'a Layer) -> &'a Vec<T>,
    ) -> impl Iterator<Item = &'a T> {
        self.layers.iter().flat_map(setting)
    }

    pub fn unsafe_fixes(&self) -> bool {
        self.get(|layer| layer.unsafe_fixes).unwrap_or_default()
    }

    pub fn catalog(&self) -> Result<Catalog, String> {
        let mut catalog = Catalog::builtin();
        let mut loaded = Vec::new();
        for path in self.all(|layer| &layer.mappings) {
            let real = self.real(path);
            if !loaded.contains(&real) {
                catalog.load(path).map_err(|error| error.to_string())?;
                loaded.push(real);
            }
        }
        let mut renames = BTreeMap::new();
        for layer in &self.layers {
            renames
                .retain(|(old, _), _| layer.renames.iter().all(|(stronger, _)| stronger != *old));
            renames.extend(
                layer
                    .renames
                    .iter()
                    .map(|(old, new)| ((old, new), &layer.origin)),
            );
        }
        for ((old, new), origin) in renames {
            catalog.add_rename(old, new).map_err(|error| {
                let (place, error) = (origin.name("rename"), error.to_string());
                if error.starts_with(&place) {
                    error
                } else {
                    format!("{place}: {error}")
                }
            })?;
        }
        Ok(catalog)
    }

    pub fn excludes(&self) -> Result<Vec<Globs>, String> {
        let globs = |layer: &Layer| {
            Globs::new(
                layer.base.as_ref().unwrap_or(&self.working_dir),
                &layer.excludes,
            )
            .map_err(|cause| format!("{}: {cause}", layer.origin.name("exclude")))
        };
        self.layers
            .iter()
            .filter(|layer| !layer.excludes.is_empty())
            .map(globs)
            .collect()
    }

    pub fn baseline(&self) -> Result<Option<Baseline>, String> {
        let load = |path: &PathBuf| {
            Baseline::load(path, self.project_root())
                .map_err(|cause| format!("{}: {cause}", path.display()))
        };
        self.get(|layer| layer.baseline.as_ref())
            .map(load)
            .transpose()
    }

    /// Where a baseline's paths start, so that one baseline serves every folder of a project.
    pub fn project_root(&self) -> &Path {
        let folder = &self.config.folder;
        if self.config.path.is_some() && self.working_dir.starts_with(folder) {
            return folder;
        }
        let mut folders = self.working_dir.ancestors();
        folders
            .find(|folder| folder.join(".git").exists())
            .unwrap_or(&self.working_dir)
    }

    /// The real paths of the files that steer the run, and so are not its input.
    pub fn own_files(&self) -> Vec<PathBuf> {
        let baselines = self
            .layers
            .iter()
            .filter_map(|layer| layer.baseline.as_ref());
        let own = self
            .all(|layer| &layer.mappings)
            .chain(baselines)
            .chain(&self.config.path)
            .chain(&self.global.live.snapshots);
        own.map(|path| self.real(path)).collect()
    }

    pub fn real(&self, path: &Path) -> PathBuf {
        files::resolved(&files::absolute(&self.working_dir, path))
    }
}
