//! Validates the files in `mappings` and compiles them into static tables.

use std::collections::HashMap;
use std::error::Error;
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use catalog::consistency::{self, Topic};
use catalog::mapping::Mapping;

#[path = "src/libyaml.rs"]
#[allow(dead_code, reason = "the library uses the rest")]
mod libyaml;

#[path = "src/catalog"]
#[allow(dead_code, reason = "the library uses the rest")]
mod catalog {
    mod change;
    pub mod codegen;
    pub mod consistency;
    mod entry;
    mod error;
    mod expand;
    mod format;
    pub mod mapping;
    pub mod names;
    mod version;
    mod yaml;

    pub use change::{Affected, Change, ChangeKind, LanguageChange, LanguageKind, Successor};
    pub use error::MappingError;
    pub use version::Version;
}

fn main() -> ExitCode {
    println!("cargo::rerun-if-changed=mappings");
    match compile() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn compile() -> Result<(), Box<dyn Error>> {
    let mut origins = Vec::new();
    for entry in fs::read_dir("mappings")? {
        origins.push(format!("mappings/{}", entry?.file_name().to_string_lossy()));
    }
    origins.retain(|origin| origin.ends_with(".yaml"));
    origins.sort();

    let mut mappings = Vec::new();
    for origin in origins {
        let mapping = Mapping::parse(&origin, &fs::read_to_string(&origin)?)?;
        check_builtin_rules(&mapping)?;
        mappings.push(mapping);
    }
    let changes = mappings
        .iter()
        .flat_map(|mapping| &mapping.changes)
        .map(|written| &written.change);
    let fates: HashMap<_, _> = changes
        .filter(|change| change.topic() == Topic::Name)
        .map(|change| (change.metric.as_str(), change))
        .collect();
    consistency::check(&mappings, &[], &|name| fates.get(name).copied().cloned())?;

    let output = Path::new(&env::var("OUT_DIR")?).join("builtin.rs");
    Ok(fs::write(output, catalog::codegen::source(&mappings))?)
}

/// What a team may leave out of its own files, but we may not.
fn check_builtin_rules(mapping: &Mapping) -> Result<(), Box<dyn Error>> {
    if mapping.origin != format!("mappings/{}.yaml", mapping.component.name) {
        return Err(format!(
            "{}: a built-in file is named after its component",
            mapping.origin
        )
        .into());
    }
    for written in &mapping.changes {
        let change = &written.change;
        let cause = if change.source.is_none() {
            "a built-in change needs a `source`"
        } else if change.gone_in == Some(catalog::Version::ALWAYS) {
            "a built-in change needs `gone_in` or `deprecated_in`"
        } else if catalog::names::is_prefix(&change.metric) && change.doubt.is_none() {
            "a built-in prefix needs `each` to list the names that were checked, or a `doubt`"
        } else if change.heir().is_some_and(|heir| !heir.rewritable) && change.advice.is_none() {
            "a built-in change without a rewrite needs `advice`"
        } else {
            continue;
        };
        return Err(mapping.error_in(written, cause).into());
    }
    Ok(())
}
