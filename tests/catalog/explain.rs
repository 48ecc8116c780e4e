use crate::support::Sandbox;

fn explain(subject: &str) -> String {
    Sandbox::new()
        .run(&format!("explain {subject}"))
        .exits(0)
        .stdout
}

#[test]
fn any_name_of_a_chain_gives_the_whole_chain_with_sources() {
    let chain = [
        "etcd_object_counts",
        "apiserver_storage_objects",
        "apiserver_resource_objects",
    ];
    for name in chain {
        let text = explain(name);
        let headings: Vec<_> = text
            .lines()
            .filter(|line| line.starts_with(char::is_alphabetic))
            .collect();
        assert_eq!(headings, chain);
        assert!(
            text.contains("kubernetes 1.23: renamed to apiserver_storage_objects"),
            "{text}"
        );
        assert_eq!(
            text.matches("https://github.com/kubernetes/kubernetes/")
                .count(),
            2,
            "{text}"
        );
    }
}

#[test]
fn series_selectors_functions_and_codes_are_explained() {
    for (subject, expected) in [
        (
            "apiserver_request_latencies_bucket",
            "New le = old le * 0.000001.",
        ),
        (
            "kube_node_status_capacity_pods{node=\"a\"}",
            "kube_node_status_capacity{resource=\"pods\"}",
        ),
        ("node_md_disks_required", "changes its meaning"),
        ("volume_operation_errors_total", "first event"),
        (
            "holt_winters",
            "--enable-feature=promql-experimental-functions",
        ),
        ("stale-fallback", "old side of a fallback"),
    ] {
        let text = explain(subject);
        assert!(text.contains(expected), "{text}");
    }
}

#[test]
fn a_typo_gets_a_suggestion() {
    for (typo, meant) in [
        ("etcd_bookmark_totl", "etcd_bookmark_total"),
        ("renamed-metrics", "renamed-metric"),
    ] {
        let error = Sandbox::new()
            .run(&format!("explain {typo}"))
            .exits(2)
            .stderr;
        assert!(
            error.contains(&format!("did you mean `{meant}`?")),
            "{error}"
        );
    }
}
