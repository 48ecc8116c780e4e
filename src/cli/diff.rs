//! `diff`.

use std::path::Path;

use super::console::Sink;
use super::inputs;
use super::releases::Untargeted;
use super::rewrite::{self, Change};
use super::session::Session;
use super::{Exit, next};
use crate::files::{self, Origin, Patch, PatchStyle};
use crate::report::printable;

#[derive(Clone, Copy)]
enum Reader {
    /// Gets the bytes of the files as they are.
    Program,
    Person {
        color: bool,
    },
}

pub fn diff(session: &Session) -> Result<Exit, String> {
    let settings = session.settings;
    let plan = session.plan(Untargeted::All)?;
    let stdin = inputs::read_stdin(&settings.flags.input)?;
    let mut found = inputs::find(settings, stdin.as_deref(), None)?;
    inputs::keep_changed(settings, &mut found.inputs)?;
    let color = Sink::Stdout.takes_color(settings.get(|layer| layer.color));
    let reader = if color || Sink::Stdout.is_terminal() {
        Reader::Person { color }
    } else {
        Reader::Program
    };
    let (mut report, patches) =
        session.analyse(&found, &plan, settings.baseline()?, |analysis| {
            let findings = analysis
                .survey
                .files
                .iter()
                .flat_map(|file| &file.verdict.findings);
            let next_command = next::for_findings(&analysis.report.plan, findings, settings);
            let to_patch = |change: &Change| Ok(render(change, &settings.working_dir, reader));
            let (mut report, patches) =
                rewrite::rewrite(analysis, settings.unsafe_fixes(), false, to_patch);
            report.next_command = next_command;
            (report, patches)
        })?;
    let printed =
        Sink::Stdout.write(|out| patches.iter().try_for_each(|patch| out.write_all(patch)));
    report.failures.extend(printed.err());
    let least = if patches.is_empty() {
        Exit::Clean
    } else {
        Exit::Findings
    };
    Ok(session.conclude(report, Sink::Stderr).max(least))
}

fn render(change: &Change, working_dir: &Path, reader: Reader) -> Vec<u8> {
    let Change { input, old, new } = *change;
    // Neither git nor patch writes through a link.
    let path = &match &input.origin {
        Origin::Disk { real, .. } => files::relative(working_dir, real),
        Origin::Stdin(_) | Origin::Stream(_) => files::relative(working_dir, &input.location),
    };
    let mut out = Vec::new();
    match reader {
        Reader::Program => Patch {
            path,
            old: &old.encode(&old.text),
            new: &old.encode(new),
        }
        .lines(|_, line| {
            out.extend(line);
            out.push(b'\n');
        }),
        Reader::Person { color } => Patch {
            path,
            old: old.text.as_bytes(),
            new: new.as_bytes(),
        }
        .lines(|style, line| {
            out.extend(for_terminal(line, color.then_some(style)).into_bytes());
        }),
    }
    out
}

fn for_terminal(line: &[u8], style: Option<PatchStyle>) -> String {
    let line = String::from_utf8_lossy(line.strip_suffix(b"\r").unwrap_or(line));
    let shown = line
        .split('\t')
        .map(printable)
        .collect::<Vec<_>>()
        .join("\t");
    let paint = match style {
        Some(PatchStyle::File) => "1",
        Some(PatchStyle::Hunk) => "36",
        Some(PatchStyle::Removed) => "31",
        Some(PatchStyle::Added) => "32",
        Some(PatchStyle::Context) | None => return format!("{shown}\n"),
    };
    format!("\x1b[{paint}m{shown}\x1b[0m\n")
}
