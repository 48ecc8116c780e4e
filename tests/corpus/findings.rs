//! One `check` of the whole corpus, with the built-in mappings at their newest releases.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use crate::{Finding, Report, assert_no_faults, corpus, report, sandbox_of};

fn checked() -> Option<&'static Report> {
    static REPORT: OnceLock<Report> = OnceLock::new();
    let files = corpus()?;
    Some(REPORT.get_or_init(|| {
        let report = report(&sandbox_of(&files), "check");
        assert_eq!(report.summary.files, files.len());
        report
    }))
}

fn dead_in<'a>(report: &'a Report, folder: &'a str) -> impl Iterator<Item = &'a Finding> {
    report.findings.iter().filter(move |finding| {
        finding.path.starts_with(folder)
            && finding.severity == "error"
            && ["renamed-metric", "removed-metric"].contains(&&*finding.code)
    })
}

fn dead_metrics<'a>(report: &'a Report, folder: &'a str) -> BTreeSet<&'a str> {
    let findings = dead_in(report, folder);
    findings.filter_map(|it| it.metric.as_deref()).collect()
}

fn with_code(report: &Report, code: &str) -> Vec<String> {
    let findings = report.findings.iter().filter(|it| it.code == code);
    findings
        .map(|it| format!("{}:{}: {}", it.path, it.line, it.message))
        .collect()
}

#[test]
fn no_query_is_called_invalid() {
    let Some(report) = checked() else { return };
    assert_no_faults(&with_code(report, "invalid-query"));
}

#[test]
fn under_one_percent_is_unparsed() {
    let Some(report) = checked() else { return };
    let summary = &report.summary;
    println!(
        "corpus: {} files, {} queries, {} unparsed\n{}",
        summary.files,
        summary.queries,
        summary.unparsed,
        with_code(report, "unparsed").join("\n")
    );
    assert!(summary.unparsed * 100 < summary.queries);
}

#[test]
fn the_dead_metrics_of_an_old_release_are_found() {
    let Some(report) = checked() else { return };
    let expected = [
        "apiserver_request_count",
        "apiserver_request_latencies_bucket",
        "kube_pod_container_resource_limits_cpu_cores",
        "kube_pod_container_resource_limits_memory_bytes",
        "kube_pod_container_resource_requests_cpu_cores",
        "kube_pod_container_resource_requests_memory_bytes",
        "kubelet_running_pod_count",
        "scheduler_binding_latency_microseconds_bucket",
        "scheduler_e2e_scheduling_latency_microseconds_bucket",
        "scheduler_scheduling_algorithm_latency_microseconds_bucket",
    ];
    assert_eq!(
        dead_metrics(report, "kube-prometheus-v0.1.0/"),
        BTreeSet::from(expected)
    );
}

#[test]
fn dead_alerts_of_maintained_projects_are_found() {
    let Some(report) = checked() else { return };
    let alerts: Vec<_> = dead_in(report, "monitoring-mixins/assets/coredns/alerts.yaml")
        .map(|finding| (finding.line, finding.rule.as_deref().unwrap()))
        .collect();
    // Two of the four alerts share a name, and read the metric twice.
    let errors = [71, 73, 84, 86].map(|line| (line, "CoreDNSForwardErrorsHigh"));
    let expected = [
        &[(60, "CoreDNSForwardLatencyHigh")][..],
        &errors,
        &[(97, "CoreDNSForwardHealthcheckFailureCount")],
    ];
    assert_eq!(alerts, expected.concat());
    assert!(
        dead_metrics(report, "awesome-prometheus-alerts/")
            .contains("windows_cs_physical_memory_bytes")
    );
}
