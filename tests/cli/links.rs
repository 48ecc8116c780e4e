//! Symbolic links and FIFOs.

use crate::*;

fn link(sandbox: &Sandbox, name: &str, target: &str) {
    std::os::unix::fs::symlink(target, sandbox.path().join(name)).unwrap();
}

#[test]
fn a_config_map_mount_is_reported_once_and_fixed_behind_its_links() {
    let sandbox = with_old_rules(&["..2026_01_01/a.yaml"]);
    link(&sandbox, "..data", "..2026_01_01");
    link(&sandbox, "a.yaml", "..data/a.yaml");
    assert_eq!(each(&sandbox.findings(""), "path"), ["a.yaml"]);
    sandbox.run("fix --target 1.36").exits(0);
    assert!(sandbox.path().join("a.yaml").is_symlink());
    assert_eq!(sandbox.read("..2026_01_01/a.yaml"), new_rules());
}

#[test]
fn loops_end_and_the_direct_name_wins() {
    let sandbox = with_old_rules(&["z/real.yaml"]);
    link(&sandbox, "a", "z");
    link(&sandbox, "a.yaml", "z/real.yaml");
    link(&sandbox, "z/up", "..");
    let findings = sandbox.run("check --format json").exits(1).findings();
    assert_eq!(each(&findings, "path"), ["z/real.yaml"]);
}

#[test]
fn a_link_out_of_the_given_paths_is_read_but_not_written() {
    let sandbox = with_old_rules(&["repo/a.yaml", "outside/b.yaml", "outside/more/c.yaml"]);
    link(&sandbox, "repo/b.yaml", "../outside/b.yaml");
    link(&sandbox, "repo/more", "../outside/more");
    assert_eq!(
        each(&sandbox.findings("repo"), "path"),
        ["repo/a.yaml", "repo/b.yaml", "repo/more/c.yaml"]
    );

    let refused = sandbox.run("fix --target 1.36 repo").exits(2);
    assert_has(&refused.stderr, "repo/b.yaml: not fixed: a link leads to");
    shell(&sandbox, "cd repo && \"$0\" fix --target 1.36 *.yaml").exits(2);
    assert_eq!(sandbox.read("repo/a.yaml"), new_rules());
    assert_eq!(
        [
            sandbox.read("outside/b.yaml"),
            sandbox.read("outside/more/c.yaml")
        ],
        [old_rules(), old_rules()]
    );

    sandbox.run("fix --target 1.36 repo outside").exits(0);
    assert_eq!(sandbox.read("repo/b.yaml"), new_rules());
}

#[test]
fn a_dangling_link_is_exit_2_if_it_would_have_been_read() {
    let sandbox = with_old_rules(&["a.yaml"]);
    link(&sandbox, "result", "gone");
    link(&sandbox, ".#a.yaml", "editor.lock");
    sandbox.run("check").exits(1);
    link(&sandbox, "b.yaml", "gone.yaml");
    let run = sandbox.run("check --format json").exits(2);
    assert_has(&run.stderr, "b.yaml: the link to gone.yaml cannot be read");
    assert_eq!(run.findings().len(), 1);
}

#[test]
fn a_fifo_in_a_folder_is_not_opened() {
    let sandbox = with_old_rules(&["a.yaml"]);
    link(&sandbox, "link.yaml", "pipe.yaml");
    let run = shell(&sandbox, "mkfifo pipe.yaml && \"$0\" check").exits(1);
    assert_has(&run.stderr, "warning: pipe.yaml: skipped");
}

#[test]
fn a_pipe_that_is_named_is_read_but_cannot_be_fixed() {
    let sandbox = with_old_rules(&["a.yaml"]);
    assert_has(
        &shell(&sandbox, "\"$0\" check <(cat a.yaml)")
            .exits(1)
            .stdout,
        NEW,
    );
    assert_has(
        &shell(&sandbox, "\"$0\" check <(false)").exits(2).stderr,
        "the input is empty",
    );
    assert_has(
        &shell(&sandbox, "\"$0\" fix --target 1.36 <(cat a.yaml)")
            .exits(2)
            .stderr,
        "promshift fix -",
    );
}
