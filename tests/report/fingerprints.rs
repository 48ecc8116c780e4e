//! What changes a fingerprint, and what must not.

use crate::support::{Sandbox, alert_file};
use crate::{OLD, one_alert};

fn fingerprints(sandbox: &Sandbox, args: &str) -> Vec<String> {
    let findings = sandbox.findings(args);
    findings
        .iter()
        .map(|finding| finding["fingerprint"].as_str().unwrap().to_owned())
        .collect()
}

/// Baselines store these. The values are FNV-1a of the documented parts, computed apart from this code.
#[test]
fn the_recipe_never_changes() {
    let sandbox = one_alert(&format!("{OLD} + {OLD}"));
    assert_eq!(
        fingerprints(&sandbox, "--target 1.36"),
        ["8969d051448da7ac", "a864975a4f7cf1cd"]
    );
}

#[test]
fn moved_lines_indentation_and_versions_do_not_matter() {
    let sandbox = one_alert(OLD);
    let before = fingerprints(&sandbox, "--target 1.36");
    let moved = format!(
        "# New.\r\ngroups:\r\n    - name: other\r\n      rules:\r\n        - expr: 1 + {OLD}\r\n          alert: Alert\r\n"
    );
    sandbox.write("rules.yaml", moved);
    assert_eq!(before.len(), 1);
    assert_eq!(
        fingerprints(&sandbox, "--from 1.30 --target latest"),
        before
    );
}

#[test]
fn another_file_or_rule_has_another_fingerprint() {
    let sandbox = one_alert(OLD);
    sandbox.write(
        "copy.yaml",
        format!("{}  - alert: Other\n    expr: {OLD}\n", alert_file(OLD)),
    );
    let distinct: std::collections::BTreeSet<_> = fingerprints(&sandbox, "").into_iter().collect();
    assert_eq!(distinct.len(), 3);
}
