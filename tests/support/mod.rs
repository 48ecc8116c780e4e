//! Runs the binary in a scratch folder.
#![allow(dead_code, reason = "each test binary uses its own part")]

pub mod prometheus;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn testdata(path: &str) -> PathBuf {
    repository().join("testdata").join(path)
}

/// The reference material beside the checkout; tests that need it are skipped without it.
pub fn shared(path: &str) -> Option<PathBuf> {
    let root = std::env::var_os("SHARED_DIR")
        .map_or_else(|| repository().join("../shared"), PathBuf::from);
    let path = root.join(path);
    if !path.exists() {
        report_skip(&format!("{} is missing", path.display()));
    }
    path.exists().then_some(path)
}

/// A program on the PATH. Without it the test is skipped, or fails if `REQUIRE_TOOLS` is set.
pub fn tool(name: &str) -> Option<PathBuf> {
    let found = optional_tool(name);
    assert!(
        found.is_some() || std::env::var_os("REQUIRE_TOOLS").is_none(),
        "{name} is not on the PATH"
    );
    found
}

/// Like [`tool`], but never required.
pub fn optional_tool(name: &str) -> Option<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let found = std::env::split_paths(&path)
        .map(|dir| dir.join(name))
        .find(|file| file.is_file());
    if found.is_none() {
        report_skip(&format!("{name} is not on the PATH"));
    }
    found
}

fn report_skip(reason: &str) {
    let thread = std::thread::current();
    // Written past the harness, which hides the output of tests that pass.
    let _ = writeln!(
        std::io::stderr(),
        "skipped {}: {reason}",
        thread.name().unwrap_or("a test")
    );
}

/// Every file below `root`, relative to it and sorted.
pub fn files_below(root: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    let mut folders = vec![root.to_owned()];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            if path.is_dir() {
                folders.push(path);
            } else {
                found.push(path.strip_prefix(root).unwrap().to_owned());
            }
        }
    }
    found.sort();
    found
}

/// A rule file with one alert, whose query may be any text.
pub fn alert_file(query: &str) -> String {
    let body = query.replace('\n', "\n      ");
    format!("groups:\n- name: group\n  rules:\n  - alert: Alert\n    expr: |-\n      {body}\n")
}

pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A sandbox that holds a writable copy of `folder`.
    pub fn copy_of(folder: &Path) -> Self {
        let sandbox = Self::new();
        for file in files_below(folder) {
            sandbox.write(&file, fs::read(folder.join(&file)).unwrap());
        }
        sandbox
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn read(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    /// The binary, started here and shielded from the caller's settings.
    pub fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_promshift"));
        command.current_dir(self.path());
        for (name, _) in std::env::vars_os() {
            let text = name.to_string_lossy();
            if text.starts_with("PROMSHIFT_") || text.contains("COLOR") {
                command.env_remove(name);
            }
        }
        command
    }

    /// Runs the binary; `args` is split at spaces.
    pub fn run(&self, args: &str) -> Run {
        self.pipe(args, "")
    }

    pub fn pipe(&self, args: &str, input: impl AsRef<[u8]>) -> Run {
        Run::of(self.command().args(args.split_whitespace()), input.as_ref())
    }

    /// The findings of `check` with these arguments.
    pub fn findings(&self, args: &str) -> Vec<Value> {
        self.run(&format!("check --format json {args}")).findings()
    }
}

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command, input: &[u8]) -> Self {
        let piped = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            // The program may exit without reading.
            scope.spawn(move || stdin.write_all(input).ok());
            child.wait_with_output().unwrap()
        });
        Self {
            code: output.status.code().unwrap_or(-1),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(
            self.code, code,
            "stdout:\n{}\nstderr:\n{}",
            self.stdout, self.stderr
        );
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    #[track_caller]
    pub fn findings(&self) -> Vec<Value> {
        self.json()["findings"].as_array().unwrap().clone()
    }
}
