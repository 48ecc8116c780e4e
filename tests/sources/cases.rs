use std::fs;

use crate::support::{Sandbox, alert_file, files_below, testdata, tool};
use crate::{BRIDGE, RENAMES, REPLACE, run_tool};

fn cases() -> Sandbox {
    Sandbox::copy_of(&testdata("cases/before"))
}

#[test]
fn every_reference_points_at_its_name_in_the_file() {
    let sandbox = cases();
    let listed = sandbox.run("list --format json").exits(0).json();
    let references = listed["references"].as_array().unwrap();
    for file in files_below(sandbox.path()) {
        assert!(
            references
                .iter()
                .any(|reference| file == std::path::Path::new(reference["path"].as_str().unwrap())),
            "{file:?}"
        );
    }
    for reference in references {
        let text = sandbox.read(reference["path"].as_str().unwrap());
        let [line, column] =
            ["line", "column"].map(|field| reference[field].as_u64().unwrap() as usize - 1);
        let rest: String = text
            .lines()
            .nth(line)
            .unwrap()
            .chars()
            .skip(column)
            .collect();
        assert!(
            rest.starts_with(reference["metric"].as_str().unwrap()),
            "{reference}"
        );
    }
}

#[test]
fn renaming_changes_only_the_names_with_any_line_end() {
    let renames = RENAMES
        .map(|(old, new)| format!("--rename {old}={new}"))
        .join(" ");
    for line_end in ["\n", "\r\n", "\r"] {
        let saved = |folder: &str, file| {
            fs::read_to_string(testdata(folder).join(file))
                .unwrap()
                .replace("\r\n", "\n")
                .replace('\n', line_end)
        };
        let (sandbox, files) = (Sandbox::new(), files_below(&testdata("cases/before")));
        for file in &files {
            sandbox.write(file, saved("cases/before", file));
        }
        sandbox
            .run(&format!("fix {renames} --fail-on never"))
            .exits(0);
        for file in &files {
            assert_eq!(
                sandbox.read(file),
                saved("cases/after", file),
                "{file:?} with {line_end:?}"
            );
        }
    }
}

#[test]
fn bridges_in_every_kind_of_file_read_back_and_settle() {
    let sandbox = cases();
    sandbox.run(BRIDGE).exits(0);
    let report = sandbox.run("check --from 1.35 --target 1.36 --format json");
    assert_eq!(report.json()["summary"]["unparsed"], 0);
    assert!(
        report
            .findings()
            .iter()
            .all(|finding| finding["fix"] != "safe"),
        "{}",
        report.stdout
    );
    for file in files_below(sandbox.path()) {
        let text = sandbox.read(&file);
        assert!(
            RENAMES.iter().any(|(_, new)| text.contains(new)),
            "{file:?}"
        );
    }
}

#[test]
fn a_promtool_suite_passes_before_and_after() {
    let Some(promtool) = tool("promtool") else {
        return;
    };
    for (fix, series) in [
        (REPLACE, "volume_operation_errors_total"),
        (BRIDGE, "volume_operation_total_errors"),
    ] {
        let suite = Sandbox::copy_of(&testdata("cases/before/elsewhere/unit"));
        run_tool(&promtool, &suite, "test rules rules_test.yaml");
        suite.run(fix).exits(0);
        assert!(
            suite
                .read("rules.yaml")
                .contains("volume_operation_errors_total")
        );
        assert!(
            suite
                .read("rules_test.yaml")
                .contains(&format!("series: '{series}"))
        );
        run_tool(&promtool, &suite, "test rules rules_test.yaml");
    }
}

#[test]
fn a_broken_rule_file_is_an_error_on_the_line_of_its_cause() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "stream.yaml",
        fs::read(testdata("sources/extracted/stream.yaml")).unwrap(),
    );
    let findings = sandbox.findings("");
    let found: Vec<_> = findings
        .iter()
        .map(|finding| {
            format!(
                "{} {} {}",
                finding["line"], finding["severity"], finding["code"]
            )
            .replace('"', "")
        })
        .collect();
    assert_eq!(
        found,
        ["9 error unparsed", "17 note unparsed", "30 error unparsed"]
    );
}

#[test]
fn a_name_inside_a_tag_is_reported_and_left_alone() {
    let file =
        "- alert: A\n  expr: up or {{ .Values.query | default \"etcd_bookmark_counts > 0\" }}\n";
    let sandbox = Sandbox::new();
    sandbox.write("rules.yaml", file).run(REPLACE).exits(0);
    assert_eq!(sandbox.read("rules.yaml"), file);
    assert_eq!(
        sandbox.findings("--target 1.36")[0]["metric"],
        "etcd_bookmark_counts"
    );
}

#[test]
fn a_name_that_may_be_a_label_or_an_operand_is_reported_but_kept() {
    let rules = alert_file("sum(up) {{ .Values.x }} (etcd_bookmark_counts)");
    let sandbox = Sandbox::new();
    let findings = sandbox.write("a.yaml", &rules).findings("--target 1.36");
    assert_eq!(findings.len(), 1);
    assert_eq!(findings[0]["code"], "unparsed");
    assert_eq!(findings[0]["metric"], "etcd_bookmark_counts");
    sandbox.run(REPLACE).exits(0);
    assert_eq!(sandbox.read("a.yaml"), rules);
}

#[test]
fn a_bridge_stays_inside_the_escaped_text_that_it_starts() {
    for (open, close) in [("{{`", "`}}"), ("{% raw %}", "{% endraw %}")] {
        let rule = |query| format!("- alert: A\n  expr: {open}{query} > 1{close}\n");
        let sandbox = Sandbox::new();
        sandbox.write("a.yaml", rule("etcd_bookmark_counts"));
        sandbox.run(BRIDGE).exits(0);
        let bridged = rule("(etcd_bookmark_total or etcd_bookmark_counts)");
        assert_eq!(sandbox.read("a.yaml"), bridged);
        sandbox.run("fix --from 1.36 --target 1.36").exits(0);
        assert_eq!(sandbox.read("a.yaml"), rule("etcd_bookmark_total"));
    }
}
