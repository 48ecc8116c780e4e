//! Takes every built-in change through a whole upgrade.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::Sandbox;
use crate::{changes_of, listing};

fn queries_on(change: &Value, listing: &Value) -> Vec<String> {
    let metric = change["metric"].as_str().unwrap();
    let name = metric.replace('*', "any");
    let mut queries = vec![format!("sum(rate({name}[5m])) > 1")];
    if let Some(label) = change["label"].as_str() {
        queries.push(format!("sum by ({label}) ({name})"));
    }
    // A pattern whose names are all gone is left for a person to mend.
    let is_removal = |change: &&Value| change["kind"] == "remove";
    if !changes_of(listing, metric).iter().any(is_removal) {
        queries.push(format!("{{__name__=~\"{name}|up\"}}"));
    }
    queries
}

#[test]
fn each_bridge_settles_and_cleans_up_to_the_replacement() {
    let sandbox = Sandbox::new();
    let listing = listing(&sandbox, "");
    let mut bridges = 0;
    for component in listing["components"].as_array().unwrap() {
        let [name, newest] = ["name", "newest"].map(|key| component[key].as_str().unwrap());
        let changes = listing["changes"].as_array().unwrap().iter();
        let rules: BTreeSet<_> = changes
            .filter(|change| change["component"] == name)
            .flat_map(|change| queries_on(change, &listing))
            .map(|query| format!("- alert: A\n  expr: |\n    {query}\n"))
            .collect();
        let fix = |text: &str, from: &str| {
            let versions = format!("--from {name}={from} --target {name}={newest}");
            let args = format!("fix - --unsafe-fixes --fail-on never --format concise {versions}");
            sandbox.pipe(&args, text).exits(0).stdout
        };
        let original = String::from_iter(rules);
        let bridged = fix(&original, "0.0.1");
        assert!(fix(&bridged, "0.0.1") == bridged, "{name}");
        let (cleaned, replaced) = (fix(&bridged, newest), fix(&original, newest));
        for (cleaned, replaced) in cleaned.lines().zip(replaced.lines()) {
            assert_eq!(cleaned, replaced);
        }
        bridges += bridged.lines().filter(|it| it.contains(" or ")).count();
    }
    assert!(bridges > 500, "{bridges}");
}
