//! Commands and repositories that stand apart from the caller's own.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::support::{Run, Sandbox, repository};

pub const OLD: &str = "volume_operation_total_errors";
pub const NEW: &str = "volume_operation_errors_total";

/// A command in the sandbox that sees none of the caller's git or promshift settings.
pub fn command(sandbox: &Sandbox, program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    for (name, _) in std::env::vars_os() {
        if ["GIT_", "PROMSHIFT_", "HELM_", "PRE_COMMIT", "SKIP"]
            .iter()
            .any(|prefix| name.to_string_lossy().starts_with(prefix))
        {
            command.env_remove(name);
        }
    }
    command
        .current_dir(sandbox.path())
        .env("GIT_CONFIG_GLOBAL", "/dev/null")
        .env("GIT_CONFIG_NOSYSTEM", "1");
    for role in ["AUTHOR", "COMMITTER"] {
        command
            .env(format!("GIT_{role}_NAME"), "test")
            .env(format!("GIT_{role}_EMAIL"), "test@localhost");
    }
    command
}

/// Puts the binary under test first on the command's PATH.
pub fn with_binary(command: &mut Command) -> &mut Command {
    let folder = Path::new(env!("CARGO_BIN_EXE_promshift")).parent().unwrap();
    let path = std::env::var_os("PATH").unwrap_or_default();
    let folders = [folder.to_owned()]
        .into_iter()
        .chain(std::env::split_paths(&path));
    command.env("PATH", std::env::join_paths(folders).unwrap())
}

/// Has cargo build unoptimised and in one lasting folder, so that the dependencies are built once.
pub fn with_shared_build(command: &mut Command) -> &mut Command {
    command
        .env(
            "CARGO_TARGET_DIR",
            Path::new(env!("CARGO_TARGET_TMPDIR")).join("installs"),
        )
        .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0")
        .env("CARGO_PROFILE_RELEASE_LTO", "off")
}

/// Taken before the source is copied: cargo would take a copy older than the last build for built.
pub fn build_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs a command with no input; `args` is split at spaces.
pub fn run(command: &mut Command, args: &str) -> Run {
    Run::of(command.args(args.split_whitespace()), b"")
}

/// Makes the sandbox a repository with everything in it committed, and gives the commit.
pub fn commit_all(sandbox: &Sandbox) -> String {
    let git = |args| run(&mut command(sandbox, "git"), args).exits(0);
    git("init --quiet");
    git("add --all");
    git("commit --quiet --allow-empty --message start");
    git("rev-parse HEAD").stdout.trim().to_owned()
}

/// A copy of the working tree without what is built from it.
pub fn source_copy() -> Sandbox {
    let copy = Sandbox::new();
    let mut walk = ignore::WalkBuilder::new(repository());
    walk.hidden(false)
        .parents(false)
        .require_git(false)
        .filter_entry(|entry| entry.file_name() != ".git");
    for entry in walk
        .build()
        .map(Result::unwrap)
        .filter(|entry| entry.path().is_file())
    {
        copy.write(
            entry.path().strip_prefix(repository()).unwrap(),
            std::fs::read(entry.path()).unwrap(),
        );
    }
    copy
}

pub fn file_url(sandbox: &Sandbox) -> String {
    format!("file://{}", sandbox.path().display())
}

pub fn read_yaml(path: &str) -> serde_json::Value {
    serde_yaml::from_str(&std::fs::read_to_string(repository().join(path)).unwrap()).unwrap()
}
