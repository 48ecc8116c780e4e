use std::collections::{BTreeSet, HashMap};
use std::fs;

use serde_json::Value;

use crate::support::{self, Sandbox, alert_file};
use crate::{assert_fits_schema, listing, release};

#[test]
fn every_file_validates_and_fits_the_schema() {
    let folder = support::repository().join("mappings");
    let files = support::files_below(&folder);
    for file in &files {
        assert_fits_schema(
            &file.to_string_lossy(),
            &fs::read_to_string(folder.join(file)).unwrap(),
        );
    }
    let run = Sandbox::new().run("mappings validate").exits(0);
    assert!(
        run.stdout
            .contains(&format!("The {} built-in", files.len())),
        "{}",
        run.stdout
    );
}

#[test]
fn the_compiled_tables_say_what_the_files_say() {
    let sandbox = Sandbox::copy_of(&support::repository().join("mappings"));
    let lines = |args: &str| {
        let listing = listing(&sandbox, args);
        let all = ["components", "changes", "language"]
            .map(|key| listing[key].as_array().unwrap().clone());
        let line = |item: &Value| {
            item.to_string()
                .replace("\"user_defined\":true", "\"user_defined\":false")
        };
        all.iter().flatten().map(line).collect::<BTreeSet<_>>()
    };
    let (compiled, read) = (lines(""), lines("--mappings ."));
    assert_eq!(compiled.symmetric_difference(&read).next(), None);
}

#[test]
fn no_scraped_series_or_label_is_gone_at_its_release() {
    let Some(folder) = support::shared("scrapes") else {
        return;
    };
    let listing = listing(&Sandbox::new(), "");
    let mut by_name: HashMap<_, Vec<_>> = HashMap::new();
    for change in listing["changes"].as_array().unwrap() {
        by_name
            .entry(change["metric"].as_str().unwrap())
            .or_default()
            .push(change);
    }
    let mut compared = 0;
    for file in support::files_below(&folder) {
        let stem = file.file_stem().unwrap().to_string_lossy();
        let scraped = release(&stem.rsplit('-').next().into()).unwrap();
        for line in fs::read_to_string(folder.join(&file)).unwrap().lines() {
            let sample = line.strip_prefix("# TYPE ").unwrap_or(line);
            for change in by_name
                .get(sample.split(['{', ' ']).next().unwrap())
                .into_iter()
                .flatten()
            {
                let past = change["component"] == "kubernetes"
                    && release(&change["gone_in"]).is_some_and(|gone| gone <= scraped);
                compared += 1;
                assert!(
                    !(past && contradicts(change, sample)),
                    "{stem}: {line}\n{change:#}"
                );
            }
        }
    }
    assert!(compared > 100, "only {compared} changes were compared");
}

fn contradicts(change: &Value, sample: &str) -> bool {
    let Some(label) = change["label"].as_str() else {
        return change["kind"] != "reuse";
    };
    let found = regex::Regex::new(&format!("[{{,]{label}=\"([^\"]*)\""))
        .unwrap()
        .captures(sample);
    let Some(value) = found.map(|found| found[1].to_owned()) else {
        return false;
    };
    match change["pattern"].as_str() {
        Some(pattern) => regex::Regex::new(&format!("^(?:{pattern})$"))
            .unwrap()
            .is_match(&value),
        None => change["kind"] != "label-values" || change["values"].get(&value).is_some(),
    }
}

#[test]
fn a_builtin_prefix_gives_a_safe_fix_only_for_checked_names() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "rules.yaml",
        alert_file("wmi_cpu_time_total + wmi_iis_requests_total + wmi_other"),
    );
    let findings = sandbox.findings("--target windows-exporter=0.13.0");
    let fixes: Vec<_> = findings
        .iter()
        .map(|it| {
            (
                it["successor"].as_str().unwrap(),
                it["fix"].as_str().unwrap(),
            )
        })
        .collect();
    assert_eq!(
        fixes,
        [
            ("windows_cpu_time_total", "safe"),
            ("windows_iis_requests_total", "unsafe")
        ]
    );
}

#[test]
fn list_narrows_to_a_component_and_suggests_one() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("mappings list etcd").exits(0);
    assert!(
        run.stdout
            .contains("etcd_debugging_mvcc_put_total: renamed to etcd_mvcc_put_total")
    );
    assert!(!run.stdout.contains("etcd_bookmark"));
    let run = sandbox.run("mappings list kuberentes").exits(2);
    assert!(
        run.stderr.contains("did you mean `kubernetes`?"),
        "{}",
        run.stderr
    );
}

#[test]
fn a_successor_that_had_another_meaning_is_not_rewritten_again() {
    let sandbox = Sandbox::new();
    sandbox.write("rules.yaml", alert_file("sum(node_md_disks_active)"));
    sandbox.run("fix --unsafe-fixes --target node-exporter=1.0.0");
    assert_eq!(
        sandbox.read("rules.yaml"),
        alert_file("sum(node_md_disks{state=\"active\"})")
    );
}

#[test]
fn a_name_that_is_older_than_its_role_as_successor_is_not_early() {
    let sandbox = Sandbox::new();
    let query = "apiserver_storage_list_total + storage_operation_duration_seconds_count";
    sandbox.write("rules.yaml", alert_file(query));
    let findings = sandbox.findings("--from 1.20 --target 1.37");
    let codes: Vec<_> = findings.iter().map(|finding| &finding["code"]).collect();
    assert_eq!(codes, ["renamed-metric"]);
}

#[test]
fn a_successor_that_is_not_quite_the_same_gets_no_safe_fix() {
    let queries = [
        "sum(rate(storage_operation_status_count[5m]))",
        "sum(rate(scheduler_e2e_scheduling_latency_microseconds_count[5m]))",
        "sum by (type) (apiserver_admission_admission_match_condition_evaluation_errors_total)",
        "max by (job) (prometheus_sd_ec2_refresh_failures_total)",
        "sum by (quantile) (prometheus_sd_ec2_refresh_duration_seconds)",
        "sum without (allocated, admin_access) (resourceclaim_controller_allocated_resource_claims)",
    ];
    let sandbox = Sandbox::new();
    for query in queries {
        sandbox.write("rules.yaml", alert_file(query));
        assert_eq!(sandbox.findings("")[0]["fix"], "unsafe", "{query}");
    }
}
