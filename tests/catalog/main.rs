//! The built-in mappings, a team's own, and the commands that show and propose them.

#[path = "../support/mod.rs"]
mod support;

mod bridges;
mod builtin;
mod derive;
mod explain;
mod facts;
mod user_files;

use serde_json::Value;
use support::Sandbox;

/// The catalog as `mappings list` gives it with these arguments.
fn listing(sandbox: &Sandbox, args: &str) -> Value {
    sandbox
        .run(&format!("mappings list --format json {args}"))
        .exits(0)
        .json()
}

fn changes_of<'a>(listing: &'a Value, series: &str) -> Vec<&'a Value> {
    let changes = listing["changes"].as_array().unwrap();
    changes
        .iter()
        .filter(|change| change["metric"] == series)
        .collect()
}

/// A version's numbers, for comparing.
fn release(version: &Value) -> Option<Vec<u32>> {
    Some(
        version
            .as_str()?
            .split('.')
            .map(|number| number.parse().unwrap())
            .collect(),
    )
}

#[track_caller]
fn assert_fits_schema(name: &str, yaml: &str) {
    let schema = std::fs::read(support::repository().join("schemas/mapping.schema.json")).unwrap();
    let validator = jsonschema::validator_for(&serde_json::from_slice(&schema).unwrap()).unwrap();
    let file: Value = serde_yaml::from_str(yaml).unwrap();
    let errors: Vec<_> = validator
        .iter_errors(&file)
        .map(|error| error.to_string())
        .collect();
    assert!(errors.is_empty(), "{name}: {errors:#?}");
}
