//! `diff`, judged by the programs that apply it.

use crate::support::{testdata, tool};
use crate::*;

/// Applies the diff of a fresh sandbox with git and with patch, and compares each with `fix`.
#[track_caller]
fn assert_applies(prepare: impl Fn() -> Sandbox) {
    let fixed = prepare();
    fixed.run("fix --target 1.36 --fail-on never").exits(0);
    for program in ["git", "patch"]
        .into_iter()
        .filter(|program| tool(program).is_some())
    {
        let sandbox = prepare();
        let diff = sandbox
            .command()
            .args(["diff", "--target", "1.36"])
            .output()
            .unwrap();
        assert_eq!(diff.status.code(), Some(1));
        let mut apply = git(sandbox.path(), "apply");
        if program == "patch" {
            apply = Command::new("patch");
            apply.current_dir(sandbox.path()).arg("-p1");
        }
        Run::of(&mut apply, &diff.stdout).exits(0);
        assert_same_files(sandbox.path(), fixed.path());
    }
}

#[test]
fn the_diff_of_the_cases_does_what_fix_does() {
    assert_applies(|| Sandbox::copy_of(&testdata("cases/before")));
}

#[test]
fn line_ends_and_encodings_survive() {
    assert_applies(|| {
        let (sandbox, rules) = (Sandbox::new(), old_rules());
        sandbox.write("crlf.yaml", rules.replace('\n', "\r\n"));
        sandbox.write("cr.yaml", rules.replace('\n', "\r"));
        sandbox.write("mixed.yaml", rules.replacen('\n', "\r\n", 4));
        sandbox.write("open.yaml", rules.trim_end());
        sandbox.write("open-later.yaml", format!("{rules}    for: 5m"));
        sandbox.write(
            "bom.yaml",
            format!("\u{feff}groups: [{{name: g, rules: [{{alert: A, expr: {OLD}}}]}}]\n"),
        );
        sandbox.write(
            "utf16.yaml",
            utf16(&format!("\u{feff}{rules}"), u16::to_le_bytes),
        );
        sandbox
    });
}

#[test]
#[cfg(target_os = "linux")]
fn odd_names_and_links_survive() {
    use std::os::unix::ffi::OsStrExt;
    assert_applies(|| {
        let sandbox = with_old_rules(&[
            "a b/c d.yaml",
            "größe.yaml",
            "q\"b\\.yaml",
            "t\tn\n.yaml",
            "-.yaml",
            "kept/elsewhere.txt",
        ]);
        sandbox.write(std::ffi::OsStr::from_bytes(b"latin\xE9.yaml"), old_rules());
        std::os::unix::fs::symlink("kept/elsewhere.txt", sandbox.path().join("link.yaml")).unwrap();
        sandbox
    });
}

#[test]
fn git_applies_it_below_the_top_of_a_repository() {
    let Some(_) = tool("git") else { return };
    let sandbox = with_old_rules(&["team/a.yaml"]);
    let team = sandbox.path().join("team");
    Run::of(&mut git(sandbox.path(), "init -q"), b"").exits(0);
    let diff = Run::of(sandbox.command().current_dir(&team).arg("diff"), b"").exits(1);
    Run::of(&mut git(&team, "apply"), diff.stdout.as_bytes()).exits(0);
    assert_eq!(sandbox.read("team/a.yaml"), new_rules());
}

#[test]
fn only_an_empty_diff_is_exit_0() {
    let sandbox = with_old_rules(&["a.yaml"]);
    let run = sandbox.run("diff --fail-on never").exits(1);
    assert!(
        run.stdout.starts_with("--- a/a.yaml\n+++ b/a.yaml\n@@ "),
        "{}",
        run.stdout
    );
    assert_has(&run.stderr, "promshift fix --target kubernetes=");
    assert_eq!(sandbox.read("a.yaml"), old_rules());
    assert_eq!(
        sandbox
            .write("a.yaml", new_rules())
            .run("diff")
            .exits(0)
            .stdout,
        ""
    );
}

#[test]
fn what_is_left_is_reported_at_its_place_in_the_unchanged_file() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.yaml",
        alert_file(&format!("{OLD} or etcd_helper_cache_hit_total"))
            + "  - alert: Unsafe\n    expr: sum by (__name__) (etcd_bookmark_counts)\n",
    );
    let args = "--from 1.35 --target 1.36";
    sandbox
        .run(&format!("diff {args} --format json --output left.out"))
        .exits(1);
    let left: Value = serde_json::from_str(&sandbox.read("left.out")).unwrap();
    let mut unfixed = sandbox.findings(args);
    unfixed.retain(|finding| finding["fix"] != "safe");
    assert_eq!(unfixed.len(), 2);
    assert_eq!(left["findings"].as_array().unwrap(), &unfixed);
}

#[test]
fn a_coloured_diff_shows_control_characters() {
    let sandbox = Sandbox::new();
    sandbox.write("a.yaml", alert_file(&format!("{OLD} # \u{202e}")));
    let diff = sandbox.run("diff --color always").exits(1).stdout;
    assert_has(
        &diff,
        &format!("\x1b[32m+      {NEW} # \\u{{202e}}\x1b[0m\n"),
    );
}
