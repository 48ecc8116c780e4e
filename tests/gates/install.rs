//! Each way of installing gives a binary that works with the source gone.

use std::path::Path;
use std::process::Command;

use crate::scratch::{
    build_turn, command, commit_all, file_url, run, source_copy, with_shared_build,
};
use crate::support::{Sandbox, files_below, testdata};

fn cargo(sandbox: &Sandbox) -> Command {
    let mut cargo = command(sandbox, env!("CARGO"));
    with_shared_build(&mut cargo);
    cargo
}

fn assert_does_the_main_job(root: &Sandbox) {
    let rules = Sandbox::copy_of(&testdata("cases/before/rules"));
    let promshift = |args| {
        run(
            &mut command(&rules, root.path().join("bin/promshift")),
            args,
        )
    };
    promshift("check --target kubernetes=1.36").exits(1);
    promshift("fix --target kubernetes=1.36 --fail-on never").exits(0);
    let expected = Sandbox::copy_of(&testdata("cases/after/rules"));
    for file in files_below(expected.path()) {
        assert_eq!(
            rules.read(&file),
            expected.read(&file),
            "{}",
            file.display()
        );
    }
}

#[test]
#[ignore = "builds the whole package"]
fn cargo_installs_from_a_git_url() {
    let _turn = build_turn();
    let (source, root) = (source_copy(), Sandbox::new());
    commit_all(&source);
    run(
        cargo(&root).args(["install", "--git", &file_url(&source)]),
        "--root .",
    )
    .exits(0);
    drop(source);
    assert_does_the_main_job(&root);
}

#[test]
#[ignore = "builds the whole package"]
fn cargo_installs_the_unpacked_crate() {
    let _turn = build_turn();
    let (source, unpacked, root) = (source_copy(), Sandbox::new(), Sandbox::new());
    commit_all(&source);
    run(
        cargo(&source)
            .args(["package", "--no-verify", "--target-dir"])
            .arg(unpacked.path()),
        "",
    )
    .exits(0);
    drop(source);

    let name = concat!("promshift-", env!("CARGO_PKG_VERSION"));
    let archive = Path::new("package").join(format!("{name}.crate"));
    // -m: with the archive's old dates, cargo would take an earlier build for this one.
    run(command(&unpacked, "tar").arg("-xzmf").arg(archive), "").exits(0);
    run(
        cargo(&root)
            .args(["install", "--path"])
            .arg(unpacked.path().join(name)),
        "--root .",
    )
    .exits(0);
    drop(unpacked);
    assert_does_the_main_job(&root);
}
