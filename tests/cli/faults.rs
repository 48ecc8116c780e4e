//! What can go wrong while `fix` writes: every file must be wholly old or wholly new.

use std::fs::{self, Permissions};
use std::io::Write;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::process::Stdio;

use crate::support::files_below;
use crate::*;

const NOBODY: u32 = 65534;

fn set_mode(path: &Path, mode: u32) {
    fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
}

fn is_root(sandbox: &Sandbox) -> bool {
    sandbox.path().metadata().unwrap().uid() == 0
}

/// Root passes every permission check, so it runs a copy of the binary as another user.
fn run_unprivileged(sandbox: &Sandbox, args: &str) -> Run {
    if !is_root(sandbox) {
        return sandbox.run(args);
    }
    shell(
        sandbox,
        &format!("cp \"$0\" promshift && chown -R {NOBODY} ."),
    )
    .exits(0);
    let mut command = Command::new(sandbox.path().join("promshift"));
    Run::of(
        command
            .current_dir(sandbox.path())
            .env_clear()
            .uid(NOBODY)
            .gid(NOBODY)
            .args(args.split(' ')),
        b"",
    )
}

#[test]
fn mode_and_owner_stay() {
    let sandbox = with_old_rules(&["a.yaml"]);
    let file = sandbox.path().join("a.yaml");
    set_mode(&file, 0o750);
    if is_root(&sandbox) {
        chown(&file, Some(NOBODY), Some(NOBODY)).unwrap();
    }
    let identity = || {
        file.metadata()
            .map(|file| (file.mode(), file.uid(), file.gid()))
            .unwrap()
    };
    let before = identity();
    sandbox.run("fix --target 1.36").exits(0);
    assert_eq!((sandbox.read("a.yaml"), identity()), (new_rules(), before));
    assert_eq!(files_below(sandbox.path()).len(), 1);
}

#[test]
fn a_file_with_nothing_to_fix_is_not_touched() {
    let sandbox = Sandbox::new();
    sandbox.write("a.yaml", alert_file("etcd_helper_cache_hit_total"));
    let inode = || sandbox.path().join("a.yaml").metadata().unwrap().ino();
    let before = inode();
    sandbox.run("fix --target 1.36").exits(1);
    assert_eq!(inode(), before);
}

#[test]
fn a_read_only_file_stays_and_is_still_reported() {
    let sandbox = with_old_rules(&["a.yaml", "b.yaml"]);
    set_mode(&sandbox.path().join("a.yaml"), 0o444);
    let run = sandbox.run("fix --target 1.36 --format json").exits(2);
    assert_has(
        &run.stderr,
        "a.yaml: not fixed: cannot be written: the file is read-only",
    );
    assert_eq!(each(&run.findings(), "path"), ["a.yaml"]);
    assert_eq!(
        [sandbox.read("a.yaml"), sandbox.read("b.yaml")],
        [old_rules(), new_rules()]
    );
}

#[test]
fn what_permissions_forbid_is_exit_2_and_the_rest_is_done() {
    let sandbox = with_old_rules(&["closed/a.yaml", "fixed/a.yaml", "secret.yaml", "open.yaml"]);
    let modes = [("closed", 0o000), ("fixed", 0o555), ("secret.yaml", 0o200)];
    modes
        .iter()
        .for_each(|(name, mode)| set_mode(&sandbox.path().join(name), *mode));
    let run = run_unprivileged(&sandbox, "fix --target 1.36");
    modes
        .iter()
        .for_each(|(name, _)| set_mode(&sandbox.path().join(name), 0o755));
    assert_eq!(
        run.exits(2).stderr,
        "error: closed: cannot be read: permission denied\n\
         error: fixed/a.yaml: not fixed: cannot be written: permission denied\n\
         error: secret.yaml: cannot be read: permission denied\n"
    );
    assert_eq!(
        [sandbox.read("fixed/a.yaml"), sandbox.read("open.yaml")],
        [old_rules(), new_rules()]
    );
}

fn with_long_file() -> (Sandbox, String) {
    let (sandbox, long) = (Sandbox::new(), old_rules() + &"# filler\n".repeat(2000));
    sandbox.write("a.yaml", &long);
    (sandbox, long)
}

#[test]
fn a_write_that_runs_out_of_room_leaves_the_old_file_and_nothing_else() {
    let (sandbox, long) = with_long_file();
    let run = shell(
        &sandbox,
        "trap '' XFSZ; ulimit -f 4; \"$0\" fix --target 1.36",
    )
    .exits(2);
    assert_has(
        &run.stderr,
        "a.yaml: not fixed: cannot be written: file too large",
    );
    assert_eq!(sandbox.read("a.yaml"), long);
    assert_eq!(files_below(sandbox.path()).len(), 1);
}

#[test]
fn a_kill_in_the_middle_of_a_write_leaves_the_old_file_and_nothing_that_is_read() {
    let (sandbox, long) = with_long_file();
    // The signal for a file that grows too large ends the process inside its write.
    let run = shell(
        &sandbox,
        "ulimit -c 0 -f 4; \"$0\" fix --target 1.36; kill -l $?",
    );
    assert_eq!(run.stdout, "XFSZ\n");
    assert_eq!(sandbox.read("a.yaml"), long);
    assert_eq!(each(&sandbox.findings(""), "path"), ["a.yaml"]);
}

#[test]
fn a_file_that_changes_between_read_and_write_keeps_the_change() {
    let sandbox = with_old_rules(&["a.yaml"]);
    shell(&sandbox, "mkfifo scrape").exits(0);
    // A snapshot is opened once the files are read, so a FIFO holds the run at that point.
    let mut fix = sandbox.command();
    fix.args(["fix", "a.yaml", "--target", "1.36", "--snapshot", "scrape"]);
    let child = fix
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut scrape = fs::File::options()
        .write(true)
        .open(sandbox.path().join("scrape"))
        .unwrap();
    let edited = old_rules() + "# saved meanwhile\n";
    sandbox.write("a.yaml", &edited);
    writeln!(scrape, "{NEW} 1").unwrap();
    drop(scrape);
    let output = child.wait_with_output().unwrap();
    assert_has(
        &String::from_utf8_lossy(&output.stderr),
        "a.yaml: not fixed: it changed after it was read",
    );
    assert_eq!(
        (output.status.code(), sandbox.read("a.yaml")),
        (Some(2), edited)
    );
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_exit_code() {
    let sandbox = with_old_rules(&["a.yaml"]);
    for (args, code) in [
        ("check", 1),
        ("check --format json", 1),
        ("diff", 1),
        ("list", 0),
        ("mappings list", 0),
        ("completions zsh", 0),
        ("check gone", 2),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = sandbox.command();
        let status = command
            .args(args.split(' '))
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .status();
        assert_eq!(status.unwrap().code(), Some(code), "{args}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn output_that_does_not_fit_is_exit_2() {
    let sandbox = with_old_rules(&["a.yaml"]);
    for args in ["check", "diff", "fix - --target 1.36 < a.yaml"] {
        let run = shell(&sandbox, &format!("\"$0\" {args} > /dev/full")).exits(2);
        assert_has(
            &run.stderr,
            "standard output: cannot be written: no space left",
        );
    }
}
