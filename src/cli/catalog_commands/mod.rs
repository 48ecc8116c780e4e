//! `explain` and `mappings`: each gives the text to print, or an error message.

mod derive;
mod describe;
mod explain;
mod list;

use std::path::PathBuf;

pub use derive::derive;
pub use explain::explain;
pub use list::list;

use crate::catalog::Catalog;

/// Checks the files together, as `--mappings` would load them. With no path, checks the built-in ones.
pub fn validate(paths: &[PathBuf]) -> Result<String, String> {
    if paths.is_empty() {
        let count = Catalog::validate_builtin().map_err(|error| error.to_string())?;
        return Ok(format!("The {count} built-in mapping files are valid.\n"));
    }
    let mut catalog = Catalog::builtin();
    for path in paths {
        catalog.load(path).map_err(|error| error.to_string())?;
    }
    let line = |(file, component, count): (&str, &str, usize)| {
        format!(
            "{file}: valid, {} to {component}\n",
            describe::counted(count, "change")
        )
    };
    Ok(catalog.user_files().map(line).collect())
}
