//! The command that a report recommends.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::settings::Settings;
use crate::analysis::Fixer;
use crate::catalog::{Plan, Start, Version};
use crate::finding::Finding;
use crate::report::Report;

pub fn for_report(report: &Report, settings: &Settings) -> Option<String> {
    for_findings(
        &report.plan,
        report.files.iter().flat_map(|file| &file.findings),
        settings,
    )
}

/// `fix` if it has work to do, or else `diff` to look at the unsafe fixes.
pub fn for_findings<'a>(
    plan: &Plan,
    findings: impl Iterator<Item = &'a Finding> + Clone,
    settings: &Settings,
) -> Option<String> {
    let fixable = |unsafe_fixes| -> Vec<&Finding> {
        findings
            .clone()
            .filter(|finding| Fixer::chosen(finding, unsafe_fixes).is_some())
            .collect()
    };
    let (mut line, findings) = match fixable(settings.unsafe_fixes()) {
        none if none.is_empty() => (Line::of("diff --unsafe-fixes"), fixable(true)),
        ready if settings.flags.unsafe_fixes == Some(true) => {
            (Line::of("fix --unsafe-fixes"), ready)
        }
        ready if settings.flags.unsafe_fixes == Some(false) => {
            (Line::of("fix --unsafe-fixes=false"), ready)
        }
        ready => (Line::of("fix"), ready),
    };
    if findings.is_empty() {
        return None;
    }
    let components: BTreeSet<_> = findings
        .iter()
        .filter_map(|finding| finding.component.as_ref())
        .collect();
    for (name, stage) in plan
        .stages
        .iter()
        .filter(|(_, stage)| stage.target != Version::ALWAYS)
    {
        // A fix can lead on to a change in another component that the user named.
        if components.contains(name) || !stage.latest || matches!(stage.from, Some(Start::Given(_)))
        {
            if let Some(Start::Given(from)) = stage.from {
                line.flag("from", [format!("{name}={from}")]);
            }
            line.flag("target", [format!("{name}={}", stage.target)]);
        }
    }
    line.repeat_input_flags(settings);
    Some(line.words.join(" "))
}

struct Line {
    words: Vec<String>,
}

impl Line {
    fn of(command: &str) -> Self {
        Self {
            words: vec![format!("promshift {command}")],
        }
    }

    fn flag(&mut self, name: &str, values: impl IntoIterator<Item = impl AsRef<str>>) {
        for value in values {
            let joint = if value.as_ref().starts_with('-') {
                '='
            } else {
                ' '
            };
            self.words
                .push(format!("--{name}{joint}{}", quoted(value.as_ref())));
        }
    }

    fn paths<'a>(&mut self, name: &str, paths: impl IntoIterator<Item = &'a PathBuf>) {
        self.flag(name, paths.into_iter().map(|path| path.to_string_lossy()));
    }

    /// The variables and the configuration will apply again by themselves.
    fn repeat_input_flags(&mut self, settings: &Settings) {
        let flags = &settings.flags;
        self.paths("config", &settings.global.config);
        self.paths("mappings", &flags.catalog.mappings);
        self.flag(
            "rename",
            flags
                .catalog
                .rename
                .iter()
                .map(|(old, new)| format!("{old}={new}")),
        );
        self.flag("exclude", &flags.input.exclude);
        self.paths("context", &flags.context);
        self.paths("baseline", &flags.report.baseline);
        self.flag("changed-since", &flags.changed_since);
        for (name, value) in &settings.global.live.flags {
            self.flag(name, [value]);
        }
        self.paths("stdin-filename", &flags.input.stdin_filename);
        for path in flags.input.paths.iter().map(|path| path.to_string_lossy()) {
            let prefix = if path.starts_with('-') && path != "-" {
                "./"
            } else {
                ""
            };
            self.words.push(quoted(&format!("{prefix}{path}")));
        }
    }
}

/// The word as a POSIX shell reads it back.
fn quoted(word: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_=+./:,@%".contains(letter);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.to_owned();
    }
    format!("'{}'", word.replace('\'', r"'\''"))
}
