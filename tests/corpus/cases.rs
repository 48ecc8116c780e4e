//! The reference cases, byte for byte.

use std::process::Command;

use crate::support::{self, Run, Sandbox};
use crate::{report, texts};

#[test]
fn fix_turns_before_into_after() {
    let Some(cases) = support::shared("cases") else {
        return;
    };
    let sandbox = Sandbox::copy_of(&cases.join("before"));
    report(&sandbox, "fix --target kubernetes=1.36");
    assert_eq!(texts(sandbox.path()), texts(&cases.join("after")));
}

#[test]
fn so_does_the_diff_through_git_apply() {
    let (Some(cases), Some(git)) = (support::shared("cases"), support::tool("git")) else {
        return;
    };
    let sandbox = Sandbox::copy_of(&cases.join("before"));
    let diff = sandbox.run("diff --target kubernetes=1.36").exits(1);
    let mut apply = Command::new(git);
    apply
        .current_dir(sandbox.path())
        .env("GIT_CEILING_DIRECTORIES", sandbox.path().parent().unwrap())
        .args(["-c", "core.autocrlf=false", "apply", "--whitespace=nowarn"]);
    Run::of(&mut apply, diff.stdout.as_bytes()).exits(0);
    assert_eq!(texts(sandbox.path()), texts(&cases.join("after")));
}
