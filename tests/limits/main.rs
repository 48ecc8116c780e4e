//! At each stated limit a file is checked and fixed; past it, the refusal names file and limit.

#[path = "../support/mod.rs"]
mod support;

use support::{Sandbox, alert_file};

const OLD: &str = "etcd_bookmark_counts";
const NEW: &str = "etcd_bookmark_total";

#[track_caller]
fn assert_fixed(name: &str, text: &str) {
    let sandbox = Sandbox::new();
    sandbox.write(name, text).run("fix --target 1.36").exits(0);
    assert!(text.contains(OLD) && sandbox.read(name) == text.replace(OLD, NEW));
}

#[track_caller]
fn assert_refused(name: &str, text: &str, limit: &str) {
    let sandbox = Sandbox::new();
    sandbox.write(name, text);
    for command in ["check", "fix"] {
        let args = format!("{command} --target 1.36 --fail-on never --format concise");
        let stderr = sandbox.run(&args).exits(2).stderr;
        assert!(stderr.contains(&format!("error: {name}:")), "{stderr}");
        assert!(stderr.contains(&format!("limit of {limit}")), "{stderr}");
    }
    assert!(sandbox.read(name) == text);
}

fn nested(open: &str, core: &str, close: &str, depth: usize) -> String {
    [&open.repeat(depth), core, &close.repeat(depth)].concat()
}

/// `document` as the value of a key at this depth.
fn embedded(document: &str, depth: usize) -> String {
    let indent = " ".repeat(2 * depth + 1);
    let lines = document.lines().map(|line| format!("{indent}{line}\n"));
    format!("{}k: |\n", "- ".repeat(depth)) + &lines.collect::<String>()
}

#[test]
fn nesting_of_data() {
    let flow = |depth| alert_file(OLD) + "x: " + &nested("[", "", "]", depth);
    let block = |depth| alert_file(OLD) + "x:\n" + &nested("- ", "a", "", depth);
    let json = |depth| {
        let arrays = nested("[", "", "]", depth);
        format!(r#"{{"expr": "sum({OLD})", "x": {arrays}}}"#)
    };
    let shapes: [(_, &dyn Fn(usize) -> String); 4] = [
        ("a.yaml", &flow),
        ("a.yaml", &block),
        ("a.tpl", &flow),
        ("a.json", &json),
    ];
    for (name, shape) in shapes {
        assert_fixed(name, &shape(127));
        assert_refused(name, &shape(128), "128 levels");
        assert_refused(name, &shape(100_000), "128 levels");
    }
}

#[test]
fn expansion_of_aliases() {
    let tenfold = |times| {
        let level = |n| format!("a{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(10));
        alert_file(OLD) + "a0: &a0 x\n" + &(1..=times).map(level).collect::<String>()
    };
    assert_fixed("a.yaml", &tenfold(6));
    assert_refused("a.yaml", &tenfold(7), "32 MiB");
}

#[test]
fn nodes_and_tokens() {
    let flow = format!("[{}]", "[],".repeat(1_000_000));
    let block = "a: b\n".repeat(500_000);
    let stream = format!("{}---\na: {flow}\n", alert_file(OLD));
    for (name, text) in [
        ("a.json", &flow),
        ("a.jsonnet", &flow),
        ("a.yaml", &block),
        ("a.yaml", &stream),
    ] {
        assert_refused(name, text, "1000000 nodes");
    }
}

#[test]
fn embedding() {
    let within = |levels| (0..levels).fold(alert_file(OLD), |inner, _| embedded(&inner, 0));
    assert_fixed("a.yaml", &within(8));
    assert_refused("a.yaml", &within(9), "8 levels");
}

#[test]
fn nesting_of_a_query() {
    for open in ["(", "1 + sum by (a) ("] {
        let file = |depth| alert_file(&nested(open, OLD, ")", depth));
        assert_fixed("a.yaml", &file(256));
        assert_refused("a.yaml", &file(257), "256 levels");
    }
}

#[test]
fn length_of_a_query() {
    assert_fixed("a.yaml", &alert_file(&nested("up or ", OLD, "", 10_000)));
    for link in ["a+", "-"] {
        let file = alert_file(&nested(link, OLD, "", 500_001));
        assert_refused("a.yaml", &file, "500000 operands");
    }
}

#[test]
fn readings_of_a_query() {
    let ladder = |steps| {
        let branches = "{{ else if .b }} b ".repeat(steps);
        alert_file(&format!("{{{{ if .a }}}} {OLD} {branches}{{{{ end }}}}"))
    };
    assert_fixed("a.tpl", &ladder(255));
    assert_refused("a.tpl", &ladder(256), "256 readings");
}

#[test]
fn regular_expressions() {
    let file = |pattern: &str| alert_file(&format!("{OLD}{{a=~`{pattern}`}}"));
    assert_fixed("a.yaml", &file(&nested("(", "a", ")+", 64)));
    assert_refused("a.yaml", &file(&nested("(", "a", ")+", 65)), "64 groups");
    assert_fixed("a.yaml", &file(&"a".repeat(249_999)));
    let large = "a".repeat(250_001);
    assert_refused("a.yaml", &file(&large), "250000 elements");
    let filter = format!("- {{source_labels: [__name__], action: keep, regex: {large}}}");
    assert_refused("a.yaml", &filter, "250000 elements");
}

#[test]
fn all_kinds_of_depth_at_once() {
    let rules = alert_file(&nested("abs(", OLD, ")", 256));
    let file = (0..8).fold(rules, |inner, _| embedded(&inner, 127));
    assert_fixed("a.yaml", &file);
}
