//! Where reports go, their colours, and the commands that only print.

use crate::*;

#[test]
fn fail_on_sets_the_least_severity_that_fails() {
    let sandbox = with_old_rules(&["a.yaml"]);
    sandbox.write(
        "note.yaml",
        format!("{}    annotations: {{summary: was {OLD}}}\n", new_rules()),
    );
    for (args, code) in [
        ("a.yaml --fail-on error", 1),
        ("a.yaml --fail-on never", 0),
        ("note.yaml", 0),
        ("note.yaml --fail-on note", 1),
    ] {
        sandbox.run(&format!("check {args}")).exits(code);
    }
}

#[test]
fn output_takes_the_report_but_never_replaces_an_input() {
    let sandbox = with_old_rules(&["a.yaml"]);
    assert_eq!(sandbox.run("check --output report.txt").exits(1).stdout, "");
    assert_eq!(sandbox.read("report.txt"), sandbox.run("check").stdout);
    assert_has(
        &sandbox
            .run("check --output gone/report.txt")
            .exits(2)
            .stderr,
        "gone/report.txt: cannot be written",
    );
    assert_has(
        &sandbox.run("check a.yaml --output a.yaml").exits(2).stderr,
        "it is an input",
    );
    assert_eq!(sandbox.read("a.yaml"), old_rules());
    sandbox.run("check --write-baseline known.json").exits(0);
    sandbox
        .run("check --baseline known.json --output known.json")
        .exits(2);
    sandbox.run("check --baseline known.json").exits(0);
}

#[test]
fn a_pipe_gets_colour_only_on_request() {
    let sandbox = with_old_rules(&["a.yaml"]);
    assert!(!sandbox.run("check").stdout.contains('\x1b'));
    assert!(sandbox.run("check --color always").stdout.contains('\x1b'));
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_gets_colour_unless_no_color_is_set() {
    let Some(_) = support::tool("script") else {
        return;
    };
    let sandbox = with_old_rules(&["a.yaml"]);
    let on_terminal = |variables: &str| {
        shell(
            &sandbox,
            &format!("TERM=xterm {variables} script -qec \"$0 check\" /dev/null"),
        )
        .exits(1)
        .stdout
    };
    assert_has(&on_terminal(""), "\x1b[1;31m");
    assert!(!on_terminal("NO_COLOR=1").contains("\x1b[1;31m"));
}

#[test]
fn errors_hold_no_control_characters() {
    let run = Sandbox::new().run("check a\x1b[2J.yaml").exits(2);
    assert_has(&run.stderr, r"error: a\u{1b}[2J.yaml: cannot be read");
}

#[test]
fn list_gives_each_use_with_its_place() {
    let run = Sandbox::new().pipe(
        "list - --stdin-filename ./x/a.yaml --format json",
        alert_file("up and\nnode_load1"),
    );
    let list = run.exits(0).json();
    let references = list["references"].as_array().unwrap();
    assert_eq!(each(references, "metric"), ["up", "node_load1"]);
    assert_eq!(each(references, "path"), ["x/a.yaml", "x/a.yaml"]);
    assert_eq!([&references[1]["line"], &references[1]["column"]], [7, 7]);
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert_has(
            &Sandbox::new()
                .run(&format!("completions {shell}"))
                .exits(0)
                .stdout,
            "unsafe-fixes",
        );
    }
}

#[test]
fn the_next_command_asks_the_same_snapshot_and_shows_no_header() {
    let sandbox = with_old_rules(&["a.yaml"]);
    sandbox.write("scrape.json", format!("{OLD} 1\n"));
    let report = sandbox
        .run("check --target 1.36 --snapshot scrape.json --header X-Key:hunter2 --format json")
        .json();
    assert_eq!(
        report["next_command"],
        "promshift fix --target kubernetes=1.36 --snapshot scrape.json --header '<as before>'"
    );
    assert_eq!(report["summary"]["files"], 1);
}

#[test]
fn no_output_replaces_a_rule_file_in_a_folder() {
    let sandbox = crate::with_old_rules(&["rules/a.yaml", "rules/b.yaml"]);
    for flag in ["--output", "--write-baseline"] {
        let run = sandbox.run(&format!("check {flag} rules/a.yaml")).exits(2);
        assert!(run.stderr.contains("it is an input"), "{run:?}");
    }
    assert_eq!(sandbox.read("rules/a.yaml"), crate::old_rules());
}
