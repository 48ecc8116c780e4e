//! Path patterns, as `--exclude` and the configuration's ignores take them.

use std::path::{Component, Path, PathBuf};

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};

use super::relative;

/// A pattern without `/` matches a name at any depth, any other a path from `base`.
/// What matches a folder matches everything in it.
#[derive(Clone, Debug)]
pub struct Globs {
    base: PathBuf,
    names: GlobSet,
    paths: GlobSet,
    absolute_paths: GlobSet,
}

impl Globs {
    pub fn new(base: &Path, patterns: &[String]) -> Result<Self, String> {
        let mut names = GlobSetBuilder::new();
        let mut paths = GlobSetBuilder::new();
        let mut absolute_paths = GlobSetBuilder::new();
        for pattern in patterns {
            let glob = |text: &str| {
                let built = GlobBuilder::new(text).literal_separator(true).build();
                built.map_err(|error| {
                    format!("`{pattern}` is not a valid pattern: {}", error.kind())
                })
            };
            let trimmed = pattern.trim_end_matches('/');
            if !trimmed.contains('/') {
                names.add(glob(trimmed)?);
                continue;
            }
            paths.add(glob(
                trimmed.trim_start_matches("./").trim_start_matches('/'),
            )?);
            // A leading `/` is `base` to an ignore file, and the file system's root to a shell.
            if Path::new(trimmed).is_absolute() {
                absolute_paths.add(glob(trimmed)?);
            }
        }
        let build = |set: GlobSetBuilder| set.build().map_err(|error| error.to_string());
        Ok(Self {
            base: base.to_owned(),
            names: build(names)?,
            paths: build(paths)?,
            absolute_paths: build(absolute_paths)?,
        })
    }

    /// `location` is absolute.
    pub fn matches(&self, location: &Path) -> bool {
        if self.names.is_empty() && self.paths.is_empty() {
            return false;
        }
        let way = relative(&self.base, location);
        let is_named = |part| matches!(part, Component::Normal(name) if self.names.is_match(name));
        let mut steps = way.ancestors().filter(|path| path.file_name().is_some());
        let mut whole_paths = location
            .ancestors()
            .take_while(|path| !self.base.starts_with(path));
        way.components().any(is_named)
            || steps.any(|path| self.paths.is_match(path))
            || whole_paths.any(|path| self.absolute_paths.is_match(path))
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn matches(pattern: &str, location: &str) -> bool {
        let globs = Globs::new(Path::new("/srv/repo"), &[pattern.to_owned()]).unwrap();
        globs.matches(Path::new(location))
    }

    #[test]
    fn a_name_matches_at_any_depth_below_the_base() {
        assert!(matches("vendor/", "/srv/repo/a/vendor/b/c.yaml"));
        assert!(matches("*.json", "/srv/other/c.json"));
        assert!(!matches("srv", "/srv/repo/c.yaml"));
        assert!(!matches(".*", "/srv/other/c.yaml"));
    }

    #[test]
    fn a_path_is_anchored() {
        for pattern in [
            "a/b",
            "./a",
            "/a",
            "a/*/c.yaml",
            "a/**",
            "**/b",
            "/srv/repo/a",
        ] {
            assert!(matches(pattern, "/srv/repo/a/b/c.yaml"), "{pattern}");
        }
        for pattern in ["b/c.yaml", "a/*.yaml", "/b", "/srv", "**/repo/**"] {
            assert!(!matches(pattern, "/srv/repo/a/b/c.yaml"), "{pattern}");
        }
    }
}
