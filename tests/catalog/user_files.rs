use std::fs;

use serde_json::{Value, json};

use crate::support::{self, Sandbox, alert_file};
use crate::{assert_fits_schema, changes_of, listing};

fn with_shop() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "own/shop.yaml",
        fs::read(support::testdata("catalog/shop.yaml")).unwrap(),
    );
    sandbox
}

/// The metric and the successor of each finding on `query`.
fn successors(sandbox: &Sandbox, query: &str, args: &str) -> Value {
    sandbox.write("rules.yaml", alert_file(query));
    let findings = sandbox.findings(&format!("rules.yaml {args}"));
    findings
        .iter()
        .map(|it| (it["metric"].as_str().unwrap(), it["successor"].clone()))
        .collect()
}

/// The first line of each file is the expected cause, and `# here` marks the expected line.
#[test]
fn a_bad_file_is_refused_with_its_line_and_cause() {
    let sandbox = Sandbox::copy_of(&support::testdata("catalog/bad"));
    for file in support::files_below(sandbox.path()) {
        let text = sandbox.read(&file);
        let cause = text.lines().next().unwrap().strip_prefix("# ").unwrap();
        let line = text
            .lines()
            .position(|line| line.ends_with("# here"))
            .unwrap()
            + 1;
        let file = file.display();
        for command in ["mappings validate", "check --mappings"] {
            let error = sandbox.run(&format!("{command} {file}")).exits(2).stderr;
            assert!(
                error.contains(&format!("{file}:{line}: ")) && error.contains(cause),
                "{file}:{line}: {error}"
            );
        }
    }
}

#[test]
fn what_is_no_mapping_file_at_all_is_refused() {
    let sandbox = Sandbox::new();
    sandbox
        .write("empty.yaml", "")
        .write("latin1.yaml", b"format: 1\n# caf\xe9\n")
        .write("two.yaml", "format: 1\n---\nformat: 1\n")
        .write("deep.yaml", "[".repeat(200_000))
        .write("huge.yaml", "#".repeat(9 << 20))
        .write("folder/notes.txt", "");
    for (path, cause) in [
        ("empty.yaml", "needs `format: 1`"),
        ("latin1.yaml", ":2: a mapping file must be UTF-8"),
        ("two.yaml", "one YAML document"),
        ("deep.yaml", "nested more than"),
        ("huge.yaml", "8 MiB"),
        ("folder", "holds no .yaml"),
        ("missing.yaml", "cannot be read"),
    ] {
        let error = sandbox
            .run(&format!("mappings validate {path}"))
            .exits(2)
            .stderr;
        assert!(error.contains(path) && error.contains(cause), "{error}");
    }
}

#[test]
fn files_are_checked_against_each_other_but_not_against_themselves() {
    let sandbox = with_shop();
    sandbox
        .run("mappings validate own ./own/shop.yaml")
        .exits(0);
    sandbox.write(
        "more.yaml",
        "\u{feff}format: 1\r\nchanges:\r\n  - remove: [shop_heap]\r\n",
    );
    let error = sandbox
        .run("mappings validate own more.yaml")
        .exits(2)
        .stderr;
    assert!(
        error.contains("more.yaml:3: duplicate: own/shop.yaml:11"),
        "{error}"
    );
}

#[test]
fn an_unquoted_version_keeps_its_last_zero() {
    let sandbox = with_shop();
    assert_eq!(
        successors(&sandbox, "shop_orders", "--mappings own --target shop=1.29"),
        json!({})
    );
    assert_eq!(
        successors(&sandbox, "shop_orders", "--mappings own --target shop=1.30"),
        json!({"shop_orders": "shop_orders_total"})
    );
}

#[test]
fn only_the_sum_and_count_of_a_summary_carry_over_to_a_histogram() {
    let listing = listing(&with_shop(), "--mappings own");
    let facts = |series: &str| -> Value {
        changes_of(&listing, series)
            .iter()
            .map(|it| json!([it["kind"], it["successor"], it["scale"]]))
            .collect()
    };
    assert_eq!(
        facts("shop_wait_microseconds"),
        json!([["replace", "shop_wait_seconds", 1e-6]])
    );
    assert_eq!(
        facts("shop_wait_microseconds_sum"),
        json!([["rename", "shop_wait_seconds_sum", 1e-6]])
    );
    assert_eq!(
        facts("shop_wait_microseconds_count"),
        json!([["rename", "shop_wait_seconds_count", null]])
    );
    assert_eq!(facts("shop_wait_microseconds_bucket"), json!([]));
    assert_eq!(facts("shop_orders_count"), json!([]));
}

#[test]
fn a_prefix_yields_to_exact_names_and_spares_new_ones() {
    let query = "store_visits + store_v2_sales + store_fax_total + shop_heap + shop_other";
    assert_eq!(
        successors(&with_shop(), query, "--mappings own"),
        json!({"store_visits": "store_v2_visits", "store_fax_total": null, "shop_heap": "shop_heap_bytes"})
    );
}

#[test]
fn a_file_overrides_and_switches_off_builtin_entries() {
    let sandbox = Sandbox::new();
    let own = "format: 1\ndisable: [apiserver_request_latencies, wmi_*]\nchanges:\n  - rename: {etcd_object_counts: our_objects}\n";
    sandbox.write("own.yaml", own);
    let query = "apiserver_request_latencies_bucket + wmi_os_info + wmi_iis_up + etcd_object_counts + kubelet_running_pod_count";
    assert_eq!(
        successors(&sandbox, query, "--mappings own.yaml"),
        json!({"etcd_object_counts": "our_objects", "kubelet_running_pod_count": "kubelet_running_pods"})
    );
}

#[test]
fn a_file_extends_a_builtin_component() {
    let sandbox = Sandbox::new();
    sandbox.write("own.yaml", "format: 1\ncomponent: etcd\nchanges:\n  - rename: {etcd_mvcc_put_total: etcd_puts_total}\n    gone_in: 9.0\n");
    let at = |target: &str| {
        successors(
            &sandbox,
            "etcd_debugging_mvcc_put_total",
            &format!("--mappings own.yaml --target {target}"),
        )
    };
    assert_eq!(
        at("etcd=3.6"),
        json!({"etcd_debugging_mvcc_put_total": "etcd_mvcc_put_total"})
    );
    assert_eq!(
        at("latest"),
        json!({"etcd_debugging_mvcc_put_total": "etcd_puts_total"})
    );
}

#[test]
fn the_rename_flag_undoes_a_builtin_chain() {
    let query = "apiserver_resource_objects + etcd_object_counts";
    assert_eq!(
        successors(
            &Sandbox::new(),
            query,
            "--rename apiserver_resource_objects=etcd_object_counts"
        ),
        json!({"apiserver_resource_objects": "etcd_object_counts"})
    );
}

#[test]
fn rename_flags_that_contradict_each_other_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("rules.yaml", alert_file("up"));
    for (flags, cause) in [
        ("--rename a=b --rename b=a", "cycle: b -> a -> b"),
        ("--rename a=a", "cycle"),
        ("--rename a=b --rename a=c", "already renamed to `b`"),
        ("--rename a=b-c", "`b-c` is not a metric name"),
    ] {
        let error = sandbox.run(&format!("check {flags}")).exits(2).stderr;
        assert!(error.contains(cause), "{flags}: {error}");
    }
}

#[test]
fn the_examples_in_the_manual_are_valid() {
    let manual = fs::read_to_string(support::repository().join("docs/mappings.md")).unwrap();
    let examples: Vec<_> = manual
        .split("```")
        .filter_map(|block| block.strip_prefix("yaml\n"))
        .collect();
    assert!(!examples.is_empty());
    for example in examples {
        Sandbox::new()
            .write("example.yaml", example)
            .run("mappings validate example.yaml")
            .exits(0);
        assert_fits_schema("the manual", example);
    }
}
