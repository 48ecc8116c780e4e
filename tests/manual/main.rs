//! Keeps the README and the docs true.

#[path = "../support/mod.rs"]
mod support;

use std::path::{Path, PathBuf};
use std::process::Command;

use support::{Run, Sandbox, repository, testdata};

fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(repository().join(path)).unwrap()
}

fn blocks(text: &str, language: &str) -> Vec<String> {
    let opening = format!("```{language}\n");
    text.split(&opening)
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap().to_owned())
        .collect()
}

/// Runs a line of shell with the binary on the PATH.
fn shell(folder: &Path, line: &str) -> Run {
    let binaries = Path::new(env!("CARGO_BIN_EXE_promshift"))
        .parent()
        .unwrap()
        .to_owned();
    let path = std::env::var_os("PATH").unwrap();
    let path =
        std::env::join_paths([binaries].into_iter().chain(std::env::split_paths(&path))).unwrap();
    Run::of(
        Command::new("sh")
            .args(["-c", line])
            .current_dir(folder)
            .env_clear()
            .env("PATH", path),
        b"",
    )
}

/// In `shown`, `…` stands for any text.
fn agrees(shown: &str, printed: &str) -> bool {
    let pattern = regex::escape(shown).replace('…', ".*");
    regex::Regex::new(&format!("^(?s:{pattern})$"))
        .unwrap()
        .is_match(printed)
}

#[test]
fn the_sessions_in_the_readme_print_what_it_shows() {
    let sessions = blocks(&read("README.md"), "console");
    assert_eq!(sessions.len(), 2);
    for session in sessions {
        let sandbox = Sandbox::copy_of(&testdata("example"));
        for step in format!("\n{}", session.trim_end()).split("\n$ ").skip(1) {
            let (line, shown) = step.split_once('\n').unwrap();
            let run = shell(sandbox.path(), line);
            assert!(
                run.code < 2 && agrees(shown, run.stdout.trim_end()),
                "{line}\n{}{}",
                run.stdout,
                run.stderr
            );
        }
    }
}

#[test]
fn the_readme_runs_the_main_job_from_the_checkout() {
    let commands = blocks(&read("README.md"), "sh").concat();
    let arguments = commands
        .lines()
        .find_map(|line| line.strip_prefix("cargo run -- "))
        .unwrap();
    let run = shell(repository(), &format!("promshift {arguments}")).exits(0);
    let original = read("testdata/example/storage.yaml");
    assert_eq!(
        run.stdout,
        original.replace(
            "volume_operation_total_errors",
            "volume_operation_errors_total"
        )
    );
}

#[test]
fn every_finding_code_has_an_entry() {
    let page = read("docs/findings.md");
    let entries: Vec<_> = page
        .lines()
        .filter_map(|line| line.strip_prefix("## "))
        .collect();
    assert_eq!(
        entries,
        promshift::Code::ALL
            .iter()
            .map(|code| code.name())
            .collect::<Vec<_>>()
    );
}

#[test]
fn links_lead_to_files_and_headings() {
    let link = regex::Regex::new(r"\]\(([^):#]*)(?:#([^)]+))?\)").unwrap();
    let docs = support::files_below(&repository().join("docs"))
        .into_iter()
        .map(|name| Path::new("docs").join(name));
    for page in docs.chain([PathBuf::from("README.md")]) {
        for found in link.captures_iter(&read(&page)) {
            let target = if found[1].is_empty() {
                page.clone()
            } else {
                page.with_file_name(&found[1])
            };
            assert!(
                repository().join(&target).exists(),
                "{}: {}",
                page.display(),
                &found[0]
            );
            if let Some(anchor) = found.get(2) {
                let slug = |line: &str| {
                    line.trim_start_matches(['#', ' '])
                        .to_lowercase()
                        .replace(' ', "-")
                };
                let exists = read(&target)
                    .lines()
                    .any(|line| line.starts_with('#') && slug(line) == anchor.as_str());
                assert!(exists, "{}: {}", page.display(), &found[0]);
            }
        }
    }
}
