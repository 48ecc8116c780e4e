//! What `fix` does to queries, with the changes of `testdata/rewrites/shop.yaml`.

#[path = "../support/mod.rs"]
mod support;

mod across_files;
mod cases;
mod fleet;
mod properties;
mod real;

use support::Sandbox;

const REPLACE: &str = "--target shop=2.0";
const BRIDGE: &str = "--from shop=1.0 --target shop=2.0";
const CLEAN_UP: &str = "--from shop=2.0 --target shop=2.0";

fn shop() -> Sandbox {
    let sandbox = Sandbox::new();
    let mappings = support::testdata("rewrites/shop.yaml");
    sandbox.write(".promshift.yaml", format!("mappings: [{mappings:?}]\n"));
    sandbox
}

/// The queries after `fix --unsafe-fixes` on one rule file that has them all.
#[track_caller]
fn fixed(queries: &[impl AsRef<str>], versions: &str) -> Vec<String> {
    let rule = |query: &str| {
        format!(
            "  - alert: Alert\n    expr: |-\n      {}\n",
            query.replace('\n', "\n      ")
        )
    };
    let rules: String = queries.iter().map(|query| rule(query.as_ref())).collect();
    let file = format!("groups:\n- name: group\n  rules:\n{rules}");
    let run = shop()
        .pipe(
            &format!("fix - --unsafe-fixes --fail-on never {versions}"),
            file,
        )
        .exits(0);
    let file: serde_yaml::Value = serde_yaml::from_str(&run.stdout).unwrap();
    let rules = file["groups"][0]["rules"].as_sequence().unwrap();
    rules
        .iter()
        .map(|rule| rule["expr"].as_str().unwrap().to_owned())
        .collect()
}

/// The lines of a file in `testdata/rewrites`, without its comments.
fn lines(name: &str) -> Vec<String> {
    let text = std::fs::read_to_string(support::testdata("rewrites").join(name)).unwrap();
    text.lines()
        .filter(|line| !line.starts_with('#'))
        .map(str::to_owned)
        .collect()
}
