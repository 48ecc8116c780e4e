//! What real servers say about metrics, labels and versions.

use std::fmt::Write as _;
use std::time::{Duration, UNIX_EPOCH};

use serde_json::{Value, json};

use crate::backend::{Backend, Kind, series};
use crate::mock::Mock;
use crate::support::alert_file;
use crate::{Project, assert_has, assert_lacks, finding_of, missing, output};

macro_rules! on_each_server {
    ($($test:ident),* $(,)?) => {
        mod prometheus {
            $(#[test] fn $test() { super::$test(super::Kind::Prometheus); })*
        }
        mod victoria_metrics {
            $(#[test] fn $test() { super::$test(super::Kind::VictoriaMetrics); })*
        }
    };
}

on_each_server!(
    alive_vanished_and_never_seen,
    a_label_that_no_series_has_is_reported,
    normal_absence_is_a_note,
    alive_on_any_server_is_alive,
    the_oldest_running_version_gets_a_bridge,
    old_samples_get_a_bridge_without_a_version,
    a_snapshot_gives_the_findings_of_its_server,
    one_series_in_thousands_shows_its_label,
    a_thousand_metrics_take_at_most_fifty_requests,
);

const BRIDGE: &str =
    "sum(rate(volume_operation_errors_total[5m]) or rate(volume_operation_total_errors[5m])) > 0";
const REPLACEMENT: &str = "sum(rate(volume_operation_errors_total[5m])) > 0";

fn minutes_ago(server: &Backend, minutes: u64) -> String {
    let time = UNIX_EPOCH + Duration::from_secs(server.filled_at - minutes * 60);
    humantime::format_rfc3339_seconds(time).to_string()
}

fn snapshot_of(project: &Project, server: &Backend) -> Value {
    project
        .run(&format!(
            "snapshot --prometheus {} --output saved.json",
            server.url()
        ))
        .exits(0);
    serde_json::from_str::<Value>(&project.read("saved.json")).unwrap()["servers"][0].take()
}

fn alive_vanished_and_never_seen(kind: Kind) {
    let Some(server) = kind.start(&series("series.txt")) else {
        return;
    };
    let (project, url) = (Project::new(), server.url());
    let findings = project
        .run(&format!(
            "check presence.yaml --format json --prometheus {url}"
        ))
        .exits(1)
        .findings();
    let rules = [
        "JustVanished",
        "Vanished",
        "VanishedWithTheSameLabels",
        "VanishedLongAgo",
        "Typo",
    ];
    assert_eq!(
        missing(&findings),
        rules.map(|rule| format!("{rule} warning"))
    );
    assert_has(
        &finding_of(&findings, "Vanished"),
        &minutes_ago(&server, 4320),
    );
    assert_has(&finding_of(&findings, "VanishedLongAgo"), "in the last 7d");
    assert_has(&finding_of(&findings, "Typo"), "shop_queue_length");

    let further = project.findings(&format!("presence.yaml --prometheus {url} --lookback 1y"));
    assert_has(
        &finding_of(&further, "VanishedLongAgo"),
        &minutes_ago(&server, 14400),
    );
    let shorter = project.findings(&format!("presence.yaml --prometheus {url} --lookback 30m"));
    assert_has(&finding_of(&shorter, "RarelyScraped"), "in the last 30m");
}

fn a_label_that_no_series_has_is_reported(kind: Kind) {
    let Some(server) = kind.start(&series("series.txt")) else {
        return;
    };
    let findings = Project::new().findings(&format!("labels.yaml --prometheus {}", server.url()));
    assert_eq!(missing(&findings), ["Matcher warning", "Grouping warning"]);
    assert_has(&finding_of(&findings, "Matcher"), "region");
    assert_has(&finding_of(&findings, "Grouping"), "zone");
}

fn normal_absence_is_a_note(kind: Kind) {
    let Some(server) = kind.start(&series("series.txt")) else {
        return;
    };
    let run = Project::new().run(&format!(
        "check normal-absence.yaml --format json --prometheus {}",
        server.url()
    ));
    assert_eq!(
        missing(&run.exits(0).findings()),
        [
            "Absent note",
            "Fallback note",
            "Unless note",
            "FirstEvent note"
        ]
    );
}

fn alive_on_any_server_is_alive(kind: Kind) {
    let other = "1 shop_carts_open\n1 shop_queue_length{region=\"eu\"}";
    let (Some(one), Some(other)) = (kind.start(&series("series.txt")), kind.start(other)) else {
        return;
    };
    let args = format!(
        "labels.yaml presence.yaml --prometheus {} --prometheus {}",
        one.url(),
        other.url()
    );
    let rules = [
        "Grouping",
        "JustVanished",
        "VanishedWithTheSameLabels",
        "VanishedLongAgo",
        "Typo",
    ];
    assert_eq!(
        missing(&Project::new().findings(&args)),
        rules.map(|rule| format!("{rule} warning"))
    );
}

/// The fixed file, and the report.
fn fix_volumes(server: &Backend, args: &str) -> (String, String) {
    let project = Project::new();
    let run = project
        .run(&format!(
            "fix volumes.yaml --prometheus {} {args}",
            server.url()
        ))
        .exits(0);
    (project.read("volumes.yaml"), output(&run))
}

fn the_oldest_running_version_gets_a_bridge(kind: Kind) {
    let Some(server) = kind.start(&series("cluster.txt")) else {
        return;
    };
    let (fixed, report) = fix_volumes(&server, "--target kubernetes=1.36");
    assert_has(&fixed, BRIDGE);
    assert_has(&report, "Detected kubernetes 1.35.4, 1.36.0;");

    let (fixed, report) = fix_volumes(&server, "--target kubernetes=1.36 --from kubernetes=1.36");
    assert_has(&fixed, REPLACEMENT);
    assert_has(&report, "but --from says 1.36");

    let (fixed, report) = fix_volumes(&server, "--target kubernetes=1.34");
    assert_lacks(&fixed, "volume_operation_errors_total");
    assert_has(&report, "already past the target");
}

fn old_samples_get_a_bridge_without_a_version(kind: Kind) {
    let Some(before) = kind.start("1 volume_operation_total_errors") else {
        return;
    };
    let (fixed, report) = fix_volumes(&before, "--target kubernetes=1.36");
    assert_has(&fixed, BRIDGE);
    assert_has(&report, "No version of kubernetes was detected");

    let Some(after) =
        kind.start("600 volume_operation_total_errors\n1 volume_operation_errors_total")
    else {
        return;
    };
    assert_has(
        &fix_volumes(&after, "--target kubernetes=1.36").0,
        REPLACEMENT,
    );
}

#[test]
fn live_old_samples_get_a_bridge_whatever_the_versions_say() {
    let old = "1 volume_operation_total_errors\n";
    for others in [
        "1 kubernetes_build_info{git_version=\"v1.36.1\"}",
        "1 volume_operation_errors_total",
    ] {
        let Some(server) = Kind::Prometheus.start(&format!("{old}{others}")) else {
            return;
        };
        assert_has(&fix_volumes(&server, "--target kubernetes=1.36").0, BRIDGE);
    }
}

#[test]
fn a_fallback_with_no_live_side_is_a_warning() {
    let Some(server) = Kind::Prometheus.start("1 up") else {
        return;
    };
    let project = Project::new();
    for (query, exit) in [
        ("shop_a or up", 0),
        ("sum(shop_a) or vector(0)", 0),
        ("shop_a or shop_b", 1),
    ] {
        project.write("fallback.yaml", alert_file(query));
        let run = project
            .run(&format!(
                "check fallback.yaml --prometheus {}",
                server.url()
            ))
            .exits(exit);
        assert_has(&run.stdout, "missing-metric");
    }
}

#[test]
fn detection_never_removes_a_bridge() {
    let upgraded =
        "1 kubernetes_build_info{git_version=\"v1.36.1\"}\n1 volume_operation_errors_total";
    let Some(server) = Kind::Prometheus.start(upgraded) else {
        return;
    };
    let project = Project::new();
    project.write("bridged.yaml", alert_file(BRIDGE));
    let run = project.run(&format!(
        "fix bridged.yaml --unsafe-fixes --target 1.36 --prometheus {}",
        server.url()
    ));
    assert_has(
        &output(&run.exits(0)),
        "Detected kubernetes 1.36.1, which is the target",
    );
    assert_eq!(project.read("bridged.yaml"), alert_file(BRIDGE));
}

fn a_snapshot_gives_the_findings_of_its_server(kind: Kind) {
    let Some(server) = kind.start(&(series("series.txt") + &series("cluster.txt"))) else {
        return;
    };
    let project = Project::new();
    let saved = snapshot_of(&project, &server);
    let vanished = json!({
        "shop_cache_entries": minutes_ago(&server, 90),
        "shop_carts_closed": minutes_ago(&server, 4320),
        "shop_carts_open": minutes_ago(&server, 4320),
    });
    assert_eq!(saved["vanished"], vanished);
    assert_eq!(
        saved["alive"]["shop_orders_total"],
        json!(["canary", "instance", "job", "region"])
    );
    for command in ["check --format json", "check --lookback 1d", "diff"] {
        let args = format!(
            "{command} presence.yaml labels.yaml normal-absence.yaml volumes.yaml --target 1.36"
        );
        let asked = project
            .run(&format!("{args} --prometheus {}", server.url()))
            .exits(1);
        let replayed = project
            .run(&format!("{args} --snapshot saved.json"))
            .exits(1);
        // The suggested command names its source.
        let source = format!("--prometheus {}", server.url());
        assert_eq!(
            asked.stdout.replace(&source, "--snapshot saved.json"),
            replayed.stdout
        );
    }
}

fn one_series_in_thousands_shows_its_label(kind: Kind) {
    let mut series = "1 requests{pod=\"1500\",rare=\"yes\"}\n".to_owned();
    for pod in 0..3000 {
        let extra = if pod % 100 == 99 {
            format!(",container=\"{pod}\"")
        } else {
            String::new()
        };
        writeln!(series, "1 requests{{pod=\"{pod}\"{extra}}}").unwrap();
    }
    let Some(server) = kind.start(&series) else {
        return;
    };
    assert_eq!(
        snapshot_of(&Project::new(), &server)["alive"]["requests"],
        json!(["container", "pod", "rare"])
    );
}

/// No two metrics have the same labels, and each has too many series for one round.
fn a_thousand_metrics_take_at_most_fifty_requests(kind: Kind) {
    let (mut series, mut rules) = (
        String::new(),
        "groups:\n- name: many\n  rules:\n".to_owned(),
    );
    let common =
        "cluster container endpoint instance job namespace node service".replace(' ', "=\"x\",");
    for number in 0..1000 {
        let subsystem = if number % 10 > 3 {
            "a_rather_long_subsystem_name"
        } else {
            "retired"
        };
        let name = format!("{subsystem}_operation_duration_{number}_seconds");
        writeln!(
            rules,
            "  - alert: A{number}\n    expr: {name}{{own_{number}=\"x\"}} > 0"
        )
        .unwrap();
        let (age, pods) = match number % 10 {
            0 => continue,
            1..=3 => (2000 + number, 1),
            _ => (1, 12),
        };
        for pod in 0..pods {
            writeln!(
                series,
                "{age} {name}{{{common}=\"x\",own_{number}=\"x\",pod=\"{pod}\"}}"
            )
            .unwrap();
        }
    }
    let Some(server) = kind.start(&series) else {
        return;
    };
    let (project, relay) = (Project::new(), Mock::relay(&server.address));
    project.write("many.yaml", rules);
    let run = project.run(&format!(
        "check many.yaml --format json --prometheus {}",
        relay.url()
    ));
    assert_lacks(&output(&run), "could not be listed");
    assert_eq!(missing(&run.findings()).len(), 400);
    assert!(
        relay.requests().len() <= 50,
        "{} requests",
        relay.requests().len()
    );
}

#[test]
fn a_metric_too_large_to_query_is_alive_with_unknown_labels() {
    let mut series = series("series.txt");
    for pod in 0..500 {
        writeln!(series, "1 shop_queue_length{{pod=\"{pod}\"}}").unwrap();
    }
    let Some(server) = Backend::prometheus(&series, "", &["--query.max-samples=200"]) else {
        return;
    };
    let run = Project::new().run(&format!(
        "check labels.yaml --format json --prometheus {}",
        server.url()
    ));
    assert_eq!(missing(&run.findings()), ["Grouping warning"]);
    assert_has(
        &output(&run),
        "The labels of `shop_queue_length` could not be listed",
    );
}

/// Prometheus 2 has no way to write this label in a grouping.
#[test]
fn a_label_named_like_a_keyword_is_no_fault() {
    let series: Vec<_> = (0..20)
        .map(|pod| format!("1 requests{{nan=\"{pod}\"}}"))
        .collect();
    let Some(server) = Kind::Prometheus.start(&series.join("\n")) else {
        return;
    };
    let project = Project::new();
    project.write("rules.yaml", alert_file(r#"requests{nan="1"} > 0"#));
    project
        .run(&format!("check rules.yaml --prometheus {}", server.url()))
        .exits(0);
}

#[test]
fn a_path_prefix_is_kept() {
    let flags = ["--web.route-prefix=/team/prom"];
    let Some(server) = Backend::prometheus(&series("series.txt"), "", &flags) else {
        return;
    };
    let (project, url) = (Project::new(), server.url());
    for prefix in ["/team/prom", "/team/prom/"] {
        assert_eq!(
            missing(&project.findings(&format!("labels.yaml --prometheus {url}{prefix}"))).len(),
            2
        );
    }
    let without = project
        .run(&format!("check labels.yaml --prometheus {url}"))
        .exits(2);
    assert_has(&without.stderr, "path prefix");
}
