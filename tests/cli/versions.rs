//! `--target` and `--from`.

use crate::*;

fn two_components() -> Sandbox {
    let sandbox = with_old_rules(&["a.yaml"]);
    sandbox.write("b.yaml", alert_file("node_boot_time > 0"));
    sandbox
}

#[test]
fn a_target_limits_the_run_to_its_component() {
    let sandbox = two_components();
    for (args, components) in [
        ("", &["kubernetes", "node-exporter"][..]),
        ("--target latest", &["kubernetes", "node-exporter"]),
        ("--target v1.36.2-eks-4f2c", &["kubernetes"]),
        ("--target node-exporter=latest", &["node-exporter"]),
        (
            "--target kubernetes=1.20 --target latest",
            &["node-exporter"],
        ),
    ] {
        assert_eq!(
            each(&sandbox.findings(args), "component"),
            components,
            "{args}"
        );
    }
}

#[test]
fn bad_versions_are_exit_2_with_the_cause() {
    let sandbox = two_components();
    for (args, cause) in [
        ("--target kubernets=1.36", "did you mean `kubernetes`?"),
        ("--target kubernetes", "COMPONENT=VERSION"),
        ("--target kubernetes=1.x", "`1.x` is not a version"),
        ("--target 1.35 --from 1.36", "above the target"),
        ("--target 1.36.1 --from 1.36.2", "above the target"),
        ("--from 9.0", "above the target"),
        ("--from latest", "not `latest`"),
        ("--target 1.35 --target 1.36", "given twice"),
    ] {
        assert_has(
            &sandbox.run(&format!("check {args}")).exits(2).stderr,
            cause,
        );
    }
}

#[test]
fn a_minor_target_admits_its_patch_releases() {
    two_components()
        .run("fix --target 1.36 --from v1.36.2")
        .exits(0);
}

#[test]
fn doubtful_versions_get_a_warning() {
    let sandbox = two_components();
    let stderr = |args: &str| sandbox.run(&format!("check {args}")).exits(1).stderr;
    assert_has(
        &stderr("--target 1.99"),
        "warning: kubernetes 1.99 is newer",
    );
    assert_has(
        &stderr("--target 1.36 --from etcd=3.4"),
        "warning: --from etcd=3.4 has no effect",
    );
    assert_eq!(stderr("--target 1.36.9"), "");
}

#[test]
#[cfg(unix)]
fn fix_never_guesses_and_prints_a_command_that_works() {
    let sandbox = with_old_rules(&["it's here/a.yaml", "it's here/old/a.yaml"]);
    let refused = Run::of(
        sandbox
            .command()
            .args(["fix", "it's here", "--exclude", "ol?"]),
        b"",
    )
    .exits(2);
    assert_eq!(sandbox.read("it's here/a.yaml"), old_rules());
    let command = refused.stderr.lines().last().unwrap().trim();
    assert!(
        command.starts_with("promshift fix --target kubernetes=1."),
        "{command}"
    );
    shell(&sandbox, &command.replacen("promshift", "\"$0\"", 1)).exits(0);
    assert_eq!(sandbox.read("it's here/a.yaml"), new_rules());
    assert_eq!(sandbox.read("it's here/old/a.yaml"), old_rules());
}

#[test]
fn fix_without_a_target_applies_only_your_own_mappings() {
    let sandbox = Sandbox::new();
    sandbox.write("a.yaml", alert_file(&format!("mine or {OLD}")));
    sandbox.run("fix --rename mine=ours").exits(0);
    assert_eq!(
        sandbox.read("a.yaml"),
        alert_file(&format!("ours or {OLD}"))
    );
}

#[test]
fn fix_needs_no_target_when_nothing_is_waiting() {
    Sandbox::new()
        .write("a.yaml", new_rules())
        .run("fix")
        .exits(0);
}

#[test]
fn the_next_command_keeps_the_versions() {
    let report = two_components()
        .run("check a.yaml --from 1.35 --target 1.36 --format json")
        .json();
    assert_eq!(
        report["next_command"],
        "promshift fix --from kubernetes=1.35 --target kubernetes=1.36 a.yaml"
    );
}

#[test]
fn a_new_name_in_a_pattern_also_points_to_from() {
    let rules = crate::support::alert_file(&format!("{{__name__=~\"up|{}\"}}", crate::OLD));
    let run = crate::with_old_rules(&[])
        .pipe("fix - --target 1.36", rules)
        .exits(0);
    assert!(run.stderr.contains("add --from"), "{run:?}");
}
