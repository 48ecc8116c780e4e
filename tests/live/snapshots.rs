//! Snapshot files and raw scrapes, with no server.

use crate::mock::{Mock, Response};
use crate::support::alert_file;
use crate::{Project, assert_has, finding_of, missing, output};

#[test]
fn the_first_format_is_read() {
    let run = Project::new()
        .run("check presence.yaml labels.yaml --format json --snapshot format-1.json");
    let findings = run.findings();
    assert_has(&finding_of(&findings, "Vanished"), "2025-03-05");
    assert_has(&finding_of(&findings, "Grouping"), "zone");
    assert!(
        !findings
            .iter()
            .any(|finding| finding["rule"] == "Alive" || finding["rule"] == "Matcher")
    );
    assert_has(&output(&run), "as of 2025-03-08T12:00:00Z");
}

#[test]
fn a_scrape_tells_names_and_the_version_but_no_labels() {
    let project = Project::new();
    project.write("up.yaml", alert_file("up == 0"));
    assert_eq!(
        missing(&project.findings("labels.yaml up.yaml --snapshot scrape.prom")),
        [""; 0]
    );
    let typo = finding_of(
        &project.findings("presence.yaml --snapshot scrape.prom"),
        "Typo",
    );
    assert_has(&typo, "in the scrape");
    assert_has(&typo, "shop_queue_length");
    let diff = project
        .run("diff volumes.yaml --target 1.36 --snapshot scrape.prom")
        .exits(1);
    assert_has(&diff.stdout, " or rate(volume_operation_total_errors[5m])");
}

#[test]
fn a_file_that_is_neither_is_refused() {
    let project = Project::new();
    let whole = project.read("format-1.json");
    for (content, cause) in [
        (r#"{"format": 2, "other": []}"#, "format 2"),
        (r#"{"format": 1, "servers": []}"#, "no server"),
        (&whole[..whole.len() / 2], "not a snapshot"),
        (r#"{"status": "success"}"#, "not a snapshot"),
        ("<html>Sign in</html>", "neither a snapshot nor a scrape"),
        ("", "no samples"),
    ] {
        project.write("bad", content);
        let run = project.run("check presence.yaml --snapshot bad").exits(2);
        assert_has(&run.stderr, "bad: ");
        assert_has(&run.stderr, cause);
    }
    assert_has(
        &project
            .run("check presence.yaml --snapshot nowhere")
            .exits(2)
            .stderr,
        "nowhere",
    );
}

#[test]
fn a_failed_snapshot_leaves_the_last_one() {
    let (project, server) = (Project::new(), Mock::start(|_, _| Response::new(403, "")));
    let before = project.read("format-1.json");
    project
        .run(&format!(
            "snapshot --prometheus {} --output format-1.json",
            server.url()
        ))
        .exits(2);
    assert_eq!(project.read("format-1.json"), before);
}
