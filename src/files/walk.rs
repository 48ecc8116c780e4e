//! Turns the given paths into a sorted list that holds each file once.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;
use std::fs;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::folder::{self, Kind};
use super::read::{read_file, unreadable};
use super::{CONFIG_NAME, Globs, Input, Origin, Part, absolute, display, paths};

/// What decides which files a run reads.
pub struct Search<'a> {
    pub working_dir: &'a Path,
    pub excludes: &'a [Globs],
    /// The real paths of the run's own files and folders, such as its baseline.
    pub own: &'a [PathBuf],
}

#[derive(Debug, Default)]
pub struct Found {
    /// Sorted by path.
    pub inputs: Vec<Input>,
    /// Whether a folder was among the paths to report on.
    pub searched_folder: bool,
    pub failures: Vec<String>,
    pub warnings: Vec<String>,
}

/// How good a name is for a file that has several; the least wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Named,
    Direct,
    Linked,
    /// In the `..data` folders behind a ConfigMap mount, whose names do not last.
    Mounted,
}

struct Walk<'a> {
    search: &'a Search<'a>,
    part: Part,
    /// By real path.
    files: FxHashMap<PathBuf, Name>,
    /// The real paths of the folders that were entered.
    entered: FxHashSet<PathBuf>,
    /// The real paths at and below which `fix` may write.
    given: FxHashSet<PathBuf>,
    found: Found,
}

struct Name {
    location: PathBuf,
    rank: Rank,
    part: Part,
}

impl Search<'_> {
    pub fn run(&self, paths: &[PathBuf], context: &[PathBuf]) -> Found {
        let mut walk = Walk {
            search: self,
            part: Part::Reported,
            files: FxHashMap::default(),
            entered: FxHashSet::default(),
            given: FxHashSet::default(),
            found: Found::default(),
        };
        paths.iter().for_each(|path| walk.add_named(path));
        walk.part = Part::Context;
        context.iter().for_each(|path| walk.add_named(path));
        walk.finish()
    }

    pub fn excludes(&self, location: &Path) -> bool {
        self.excludes.iter().any(|globs| globs.matches(location))
    }

    fn is_own(&self, real: &Path) -> bool {
        real.ends_with(CONFIG_NAME) || self.own.iter().any(|own| real.starts_with(own))
    }

    /// An absolute path may reach the working directory through a link, as `/tmp` does on macOS.
    fn locate(&self, path: &Path) -> PathBuf {
        let location = absolute(self.working_dir, path);
        if location.starts_with(self.working_dir) {
            return location;
        }
        let is_here =
            |folder: &&Path| paths::real(folder).is_ok_and(|real| real == self.working_dir);
        let below = location
            .ancestors()
            .find(is_here)
            .and_then(|here| location.strip_prefix(here).ok());
        below
            .map(|below| absolute(self.working_dir, below))
            .unwrap_or(location)
    }
}

impl Walk<'_> {
    fn add_named(&mut self, path: &Path) {
        let location = self.search.locate(path);
        if let Err(cause) = self.try_add_named(path, &location) {
            self.found
                .failures
                .push(format!("{}: {cause}", path.display()));
        }
    }

    fn try_add_named(&mut self, path: &Path, location: &Path) -> Result<(), String> {
        let metadata = fs::metadata(path).map_err(|error| broken(location, error))?;
        let reported = self.part == Part::Reported;
        self.found.searched_folder |= reported && metadata.is_dir();
        // An excluded path that is named as context is meant to be read, though not reported on.
        let excludes = match self.search.excludes(location) {
            true if reported => return Ok(()),
            true => &[],
            false => self.search.excludes,
        };
        if !metadata.is_dir() && !metadata.is_file() {
            self.found.inputs.push(Input {
                path: path.to_string_lossy().into_owned(),
                location: location.to_owned(),
                origin: Origin::Stream(read_file(path)?),
                part: self.part,
            });
            return Ok(());
        }
        let real = paths::real(location).map_err(unreadable)?;
        if reported && (metadata.is_dir() || self.stays_near(location, &real)) {
            self.given.insert(real.clone());
        }
        if metadata.is_dir() {
            self.add_folder(location.to_owned(), real, excludes);
        } else {
            self.add_file(location.to_owned(), real, Rank::Named);
        }
        Ok(())
    }

    /// A shell pattern names links as readily as files, so a name alone is no leave to write anywhere.
    fn stays_near(&self, location: &Path, real: &Path) -> bool {
        real.starts_with(self.search.working_dir)
            || paths::in_real_folder(location)
                .parent()
                .is_some_and(|folder| real.starts_with(folder))
    }

    /// Linked folders wait until the rest is done, so that a file is first met by its direct name.
    fn add_folder(&mut self, location: PathBuf, real: PathBuf, excludes: &[Globs]) {
        let mut waiting = VecDeque::from([(location, real, Rank::Direct)]);
        while let Some((root, real_root, rank)) = waiting.pop_front() {
            if !self.entered.insert(real_root.clone()) {
                continue;
            }
            for (location, kind) in folder::entries(&root, excludes) {
                let real = real_root.join(location.strip_prefix(&root).unwrap_or(&location));
                match kind {
                    Kind::Folder => drop(self.entered.insert(real)),
                    Kind::File => self.add_file(location, real, rank),
                    Kind::LinkToFile(real) => self.add_file(location, real, Rank::Linked),
                    Kind::LinkToFolder(real) => waiting.push_back((location, real, Rank::Linked)),
                    _ if self.part == Part::Context => {}
                    Kind::Special => {
                        let warning = self.about(&location, "skipped, as it is not a regular file");
                        self.found.warnings.push(warning);
                    }
                    Kind::Unreadable(error) => {
                        let failure = self.about(&location, &broken(&location, error));
                        self.found.failures.push(failure);
                    }
                }
            }
        }
    }

    fn add_file(&mut self, location: PathBuf, real: PathBuf, rank: Rank) {
        if self.search.is_own(&real) {
            return;
        }
        let is_mounted = location
            .iter()
            .any(|part| part.as_encoded_bytes().starts_with(b".."));
        let rank = if is_mounted && rank != Rank::Named {
            Rank::Mounted
        } else {
            rank
        };
        let name = Name {
            location,
            rank,
            part: self.part,
        };
        match self.files.entry(real) {
            Entry::Vacant(free) => drop(free.insert(name)),
            Entry::Occupied(mut taken) => {
                let known = taken.get_mut();
                if known.part == name.part
                    && (name.rank, &name.location) < (known.rank, &known.location)
                {
                    *known = name;
                }
            }
        }
    }

    fn about(&self, location: &Path, message: &str) -> String {
        format!("{}: {message}", display(self.search.working_dir, location))
    }

    fn finish(mut self) -> Found {
        for (real, Name { location, part, .. }) in self.files {
            let outside =
                part == Part::Reported && !real.ancestors().any(|path| self.given.contains(path));
            let path = display(self.search.working_dir, &location);
            self.found.inputs.push(Input {
                path,
                location,
                origin: Origin::Disk { real, outside },
                part,
            });
        }
        let found = &mut self.found;
        found
            .inputs
            .sort_by(|a, b| (&a.path, &a.location).cmp(&(&b.path, &b.location)));
        for messages in [&mut found.failures, &mut found.warnings] {
            messages.sort();
            messages.dedup();
        }
        self.found
    }
}

fn broken(location: &Path, error: std::io::Error) -> String {
    match fs::read_link(location) {
        Ok(target) => format!("the link to {} {}", target.display(), unreadable(error)),
        Err(_) => unreadable(error),
    }
}
