//! `fix`, on files and as a filter.

use crate::support::testdata;
use crate::*;

#[test]
fn the_cases_come_out_byte_for_byte_and_stay_so() {
    let sandbox = Sandbox::copy_of(&testdata("cases/before"));
    for _ in 0..2 {
        let run = sandbox
            .run("fix --target kubernetes=1.36 --fail-on never")
            .exits(0);
        assert_eq!(run.stderr, "");
        assert_same_files(sandbox.path(), &testdata("cases/after"));
    }
}

#[test]
fn what_is_left_is_reported_at_its_new_place() {
    let sandbox = Sandbox::new();
    sandbox.write("a.yaml", alert_file("a or etcd_helper_cache_hit_total"));
    let report = sandbox
        .run("fix --target 1.36 --rename a=longer --format json")
        .exits(1)
        .json();
    assert_eq!(report["findings"][0]["code"], "removed-metric");
    assert_eq!(report["findings"][0]["column"], 17);
    assert_eq!(
        report["summary"]["fixed"],
        serde_json::json!({"findings": 1, "files": 1, "written": true})
    );
}

#[test]
fn an_unsafe_fix_needs_the_flag() {
    let sandbox = Sandbox::new();
    let before = alert_file(&format!("sum by (__name__) ({OLD})"));
    sandbox.write("a.yaml", &before);
    let held = sandbox.run("fix --target 1.36").exits(1);
    assert_has(
        &held.stdout,
        "promshift diff --unsafe-fixes --target kubernetes=1.36",
    );
    assert_eq!(sandbox.read("a.yaml"), before);
    sandbox
        .run("fix --target 1.36 --unsafe-fixes a.yaml")
        .exits(0);
    assert_eq!(sandbox.read("a.yaml"), before.replace(OLD, NEW));
}

#[test]
fn a_name_that_is_new_at_the_target_comes_with_a_word_on_from() {
    let notices = |args: &str| {
        with_old_rules(&["a.yaml"])
            .run(&format!("fix --format json {args}"))
            .json()["notices"]
            .to_string()
    };
    assert_has(&notices("--target 1.36"), "--from kubernetes=");
    assert_eq!(notices("--target 1.36 --from 1.35"), "[]");
    assert_eq!(notices("--target 1.36 --from 1.36"), "[]");
}

#[test]
fn the_filter_prints_the_result_and_reports_on_standard_error() {
    let run = Sandbox::new()
        .pipe("fix - --target 1.36 --format json", old_rules())
        .exits(0);
    assert_eq!(run.stdout, new_rules());
    assert_has(&run.stderr, "\"summary\"");
}

#[test]
fn the_filter_passes_on_what_it_does_not_fix() {
    let sandbox = Sandbox::new();
    for (args, input, code) in [
        ("--target 1.36", "kind: Service\r\n".to_owned(), 0),
        (
            "--target 1.36 --stdin-filename vendor/a.yaml --exclude vendor",
            old_rules(),
            0,
        ),
        ("", old_rules(), 2),
        ("--target kubernets=1.36", old_rules(), 2),
        ("--config missing.yaml", old_rules(), 2),
    ] {
        assert_eq!(
            sandbox
                .pipe(&format!("fix - {args}"), &input)
                .exits(code)
                .stdout,
            input,
            "{args}"
        );
    }
}

#[test]
fn standard_input_takes_the_place_of_the_file_that_it_is_named_after() {
    let sandbox = with_old_rules(&["a.yaml"]);
    let run = sandbox.pipe(
        "fix - . --stdin-filename a.yaml --target 1.36",
        format!("# edited\n{}", old_rules()),
    );
    assert_eq!(run.exits(0).stdout, format!("# edited\n{}", new_rules()));
    assert_eq!(sandbox.read("a.yaml"), old_rules());
}

#[test]
fn context_is_never_fixed() {
    let sandbox = with_old_rules(&["a.yaml", "b.yaml"]);
    sandbox.run("fix a.yaml --context . --target 1.36").exits(0);
    assert_eq!(
        [sandbox.read("a.yaml"), sandbox.read("b.yaml")],
        [new_rules(), old_rules()]
    );
}
