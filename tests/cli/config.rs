//! The configuration file, the variables, and which of them wins.

use crate::support::repository;
use crate::*;

fn configured(config: &str) -> Sandbox {
    let sandbox = with_old_rules(&["rules/a.yaml"]);
    sandbox.write(".promshift.yaml", config);
    sandbox
}

fn targets(sandbox: &Sandbox, variable: &str, args: &[&str]) -> Vec<String> {
    let mut command = sandbox.command();
    let report = Run::of(
        command
            .env("PROMSHIFT_TARGET", variable)
            .args(["check", "--format=json"])
            .args(args),
        b"",
    )
    .json();
    each(report["versions"].as_array().unwrap(), "target")
        .into_iter()
        .map(str::to_owned)
        .collect()
}

#[test]
fn a_version_is_read_as_it_is_written() {
    for config in [
        "target: 1.30",
        "target: '1.30'",
        "target: [1.30]",
        "target: {kubernetes: 1.30}",
        "target: kubernetes=1.30",
        "\u{feff}from: 1.20\r\ntarget: 1.30\r\n",
    ] {
        assert_eq!(targets(&configured(config), "", &[]), ["1.30"], "{config}");
    }
}

#[test]
fn flags_beat_variables_which_beat_the_file_for_each_component() {
    let sandbox = configured("target: {coredns: 1.7, etcd: 3.4, kubernetes: 1.30}");
    assert_eq!(
        targets(&sandbox, "etcd=3.5, 1.31", &["--target", "1.32"]),
        ["1.7", "3.5", "1.32"]
    );
}

#[test]
fn single_settings_follow_the_same_order() {
    let sandbox = configured("fail-on: never\noutput-format: json");
    assert_eq!(sandbox.run("check").exits(0).findings().len(), 1);
    let with_variable = |value, args: &[&str]| {
        Run::of(
            sandbox
                .command()
                .env("PROMSHIFT_FAIL_ON", value)
                .arg("check")
                .args(args),
            b"",
        )
    };
    with_variable("error", &[]).exits(1);
    with_variable("error", &["--fail-on", "never"]).exits(0);
    assert_has(
        &with_variable("always", &[]).exits(2).stderr,
        "PROMSHIFT_FAIL_ON: `always` is not one of",
    );
}

#[test]
fn a_flag_overrides_a_rename_of_the_same_metric() {
    let sandbox = configured("rename: {a: from_file, b: kept}");
    sandbox.write("own.yaml", alert_file("a or b"));
    assert_eq!(
        each(
            &sandbox.findings("own.yaml --rename a=from_flag"),
            "successor"
        ),
        ["from_flag", "kept"]
    );
}

#[test]
fn the_nearest_file_counts_and_its_paths_start_from_its_folder() {
    let sandbox = configured("exclude: rules/old");
    sandbox.write("rules/old/a.yaml", old_rules());
    let from_below = || {
        Run::of(
            sandbox
                .command()
                .current_dir(sandbox.path().join("rules"))
                .args(["check", "--format=json"]),
            b"",
        )
        .findings()
    };
    assert_eq!(each(&from_below(), "path"), ["a.yaml"]);
    sandbox.write("rules/.promshift.yaml", "# nothing yet\n");
    assert_eq!(each(&from_below(), "path"), ["a.yaml", "old/a.yaml"]);
}

#[test]
fn a_bad_file_is_exit_2_with_the_cause() {
    for (config, cause) in [
        (
            "color: auto\nexlude: [a]",
            "unknown key `exlude` at line 2 column 1; did you mean `exclude`?",
        ),
        ("fail_on: note", "did you mean `fail-on`?"),
        ("fail-on: warnings", "did you mean `warning`?"),
        ("ignore: [{paths: a}]", "did you mean `path`?"),
        (
            "ignore: [{code: renamed-metrics}]",
            "did you mean `renamed-metric`?",
        ),
        ("ignore: [{reason: all}]", "needs a `path`"),
        ("target: {kubernets: 1.36}", "did you mean `kubernetes`?"),
        ("future: true\nformat: 2", "upgrade promshift"),
        ("format: json", "`output-format`"),
        ("exclude: ['a[']", "`a[` is not a valid pattern"),
        ("- a", "a mapping of settings"),
        ("target: [", "line"),
    ] {
        let stderr = configured(config).run("check").exits(2).stderr;
        assert_has(&stderr, "error: .promshift.yaml: ");
        assert_has(&stderr, cause);
    }
}

#[test]
fn an_ignore_must_match_on_every_key() {
    for (entry, left) in [
        ("{path: rules}", 0),
        ("{metric: 'volume_*', code: [mention, renamed-metric]}", 0),
        ("{path: rules, code: mention}", 1),
        ("{path: other, code: renamed-metric}", 1),
        ("{metric: volume}", 1),
    ] {
        let sandbox = configured(&format!("ignore: [{entry}]"));
        assert_eq!(sandbox.findings("").len(), left, "{entry}");
        sandbox.run("fix --target 1.36").exits(0);
        assert_eq!(
            sandbox.read("rules/a.yaml") == old_rules(),
            left == 0,
            "{entry}"
        );
    }
}

fn schema() -> Value {
    serde_json::from_slice(&std::fs::read(repository().join("schemas/config.schema.json")).unwrap())
        .unwrap()
}

#[test]
fn the_manuals_example_suits_the_program_and_the_schema() {
    let manual = std::fs::read_to_string(repository().join("docs/configuration.md")).unwrap();
    let example = manual
        .split("```")
        .find_map(|block| block.strip_prefix("yaml"))
        .unwrap();
    configured(example).run("check").exits(0);
    let validator = jsonschema::validator_for(&schema()).unwrap();
    let is_valid = |yaml| validator.is_valid(&serde_yaml::from_str(yaml).unwrap());
    assert!(is_valid(example));
    assert!(!is_valid("ignore: [{code: renamed}]"));
}

#[test]
fn the_schema_names_exactly_the_words_that_the_program_takes() {
    let schema = schema();
    for (config, pointer) in [
        ("zzzzzzzz: 1", "/properties"),
        ("ignore: [{zzzzzzzz: 1}]", "/definitions/ignore/properties"),
        (
            "servers: {a: {zzzzzzzz: 1}}",
            "/definitions/server/properties",
        ),
        ("output-format: zzzzzzzz", "/properties/output-format/enum"),
        ("fail-on: zzzzzzzz", "/properties/fail-on/enum"),
    ] {
        let stderr = configured(config).run("check").exits(2).stderr;
        let taken: Vec<_> = stderr.split('`').skip(3).step_by(2).collect();
        let described: Vec<_> = match schema.pointer(pointer).unwrap() {
            Value::Object(keys) => keys.keys().map(String::as_str).collect(),
            values => values
                .as_array()
                .unwrap()
                .iter()
                .filter_map(Value::as_str)
                .collect(),
        };
        assert_eq!(taken, described);
    }
}

#[test]
fn a_configuration_with_the_other_ending_is_pointed_out() {
    let sandbox = crate::with_old_rules(&["rules.yaml"]);
    let run = sandbox
        .write(".promshift.yml", "target: 1.35\n")
        .run("check")
        .exits(1);
    assert!(
        run.stderr.contains("rename it to .promshift.yaml"),
        "{run:?}"
    );
}
