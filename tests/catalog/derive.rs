use serde_json::{Value, json};

use crate::assert_fits_schema;
use crate::support::{self, Sandbox, alert_file};

/// The proposed file, which is checked and left in the sandbox.
fn derived(sandbox: &Sandbox, args: &str) -> Value {
    let text = sandbox
        .run(&format!("mappings derive {args}"))
        .exits(0)
        .stdout;
    sandbox
        .write("derived.yaml", &text)
        .run("mappings validate derived.yaml")
        .exits(0);
    assert_fits_schema(args, &text);
    serde_yaml::from_str(&text).unwrap()
}

fn renames(file: &Value) -> Value {
    let pairs = file["changes"]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(|entry| entry["rename"].as_object());
    pairs
        .flatten()
        .map(|(old, new)| (old.as_str(), new.clone()))
        .collect()
}

#[test]
fn renames_units_and_labels_are_proposed_but_no_removal() {
    let sandbox = Sandbox::copy_of(&support::testdata("catalog/scrapes"));
    let file = derived(&sandbox, "old.prom new.om --component shop");
    assert_eq!(file["component"], "shop");
    assert_eq!(file["changes"].as_array().unwrap().len(), 2);
    assert_eq!(
        renames(&file),
        json!({"shop_checkout_milliseconds": "shop_checkout_seconds", "shop_orders": "shop_orders_total"})
    );
    assert_eq!(file["changes"][0]["scale"], 0.001);
    assert_eq!(file["changes"][0]["type"], "histogram");
    assert_eq!(
        file["changes"][1]["rename_labels"],
        json!({"shopId": "shop_id"})
    );
    assert!(
        sandbox
            .read("derived.yaml")
            .contains("#   shop_refund_errors_total\n")
    );
}

#[test]
fn a_proposal_gives_no_safe_fix_before_its_review() {
    let sandbox = Sandbox::copy_of(&support::testdata("catalog/scrapes"));
    derived(&sandbox, "old.prom new.om");
    sandbox.write("rules.yaml", alert_file("sum(shop_orders)"));
    assert_eq!(
        sandbox.findings("rules.yaml --mappings derived.yaml")[0]["fix"],
        "unsafe"
    );
}

#[test]
fn equal_scrapes_give_a_valid_file_without_changes() {
    let sandbox = Sandbox::copy_of(&support::testdata("catalog/scrapes"));
    assert_eq!(derived(&sandbox, "old.prom old.prom")["changes"], json!([]));
}

#[test]
fn what_is_no_scrape_is_refused() {
    let sandbox = Sandbox::copy_of(&support::testdata("catalog/scrapes"));
    sandbox
        .write("login.html", "\n<html>\n")
        .write("empty.prom", "");
    for (file, cause) in [
        ("login.html", "login.html:2: "),
        ("empty.prom", "no metrics"),
        ("missing.prom", "cannot be read"),
    ] {
        let error = sandbox
            .run(&format!("mappings derive old.prom {file}"))
            .exits(2)
            .stderr;
        assert!(error.contains(file) && error.contains(cause), "{error}");
    }
}

#[test]
fn the_rename_in_real_scheduler_scrapes_is_found_either_way() {
    let Some(scrapes) = support::shared("scrapes") else {
        return;
    };
    let sandbox = Sandbox::copy_of(&scrapes);
    for old in ["1.31", "1.33"] {
        let file = derived(
            &sandbox,
            &format!("kube-scheduler-{old}.prom kube-scheduler-1.34.prom"),
        );
        assert_eq!(
            renames(&file),
            json!({"scheduler_scheduler_cache_size": "scheduler_cache_size"})
        );
    }
    let file = derived(
        &sandbox,
        "kube-scheduler-1.34.prom kube-scheduler-1.31.prom",
    );
    assert_eq!(
        renames(&file),
        json!({"scheduler_cache_size": "scheduler_scheduler_cache_size"})
    );
}
