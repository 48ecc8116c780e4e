//! `fix`.

use super::args::{GlobalArgs, RunArgs};
use super::console::Sink;
use super::inputs;
use super::releases::Untargeted;
use super::rewrite::{self, Change};
use super::session::{self, Analysis, Session};
use super::settings::Settings;
use super::{Exit, next};
use crate::files::{self, Origin};
use crate::report::Report;

pub fn fix(global: &GlobalArgs, run: RunArgs) -> Result<Exit, String> {
    let stdin = inputs::read_stdin(&run.flags.input)?;
    // A filter that fails must still hand back what it was given, or an editor would lose it.
    let pass_on =
        |bytes: Option<&[u8]>| Sink::Stdout.write(|out| out.write_all(bytes.unwrap_or_default()));
    let give_back = |_: &String| drop(pass_on(stdin.as_deref()));
    let settings = Settings::new(global, run.flags).inspect_err(give_back)?;
    let session = Session::new(&settings, &run.live).inspect_err(give_back)?;
    let (mut report, fixed_stdin) = fix_all(&session, stdin.as_deref()).inspect_err(give_back)?;
    report
        .failures
        .extend(pass_on(fixed_stdin.as_deref().or(stdin.as_deref())).err());
    Ok(session.conclude(
        report,
        if stdin.is_some() {
            Sink::Stderr
        } else {
            Sink::Stdout
        },
    ))
}

/// The report, and standard input if it was changed.
fn fix_all(session: &Session, stdin: Option<&[u8]>) -> Result<(Report, Option<Vec<u8>>), String> {
    let settings = session.settings;
    let is_untargeted = !session.releases.has_target();
    let own_only = is_untargeted && session.catalog.has_user_mappings();
    let plan = session.plan(if own_only {
        Untargeted::UserDefined
    } else {
        Untargeted::All
    })?;
    let mut found = inputs::find(settings, stdin, None)?;
    inputs::keep_changed(settings, &mut found.inputs)?;
    let unsafe_fixes = settings.unsafe_fixes();
    session.analyse(&found, &plan, settings.baseline()?, |analysis| {
        let is_waiting = || {
            analysis
                .survey
                .files
                .iter()
                .any(|file| rewrite::has_fixes(file, unsafe_fixes))
        };
        if is_untargeted && !own_only && is_waiting() {
            return (refuse_to_guess(session, analysis), None);
        }
        let (mut report, delivered) = rewrite::rewrite(analysis, unsafe_fixes, true, write);
        if report.failures.is_empty() {
            report.next_command = next::for_report(&report, session.settings);
        }
        (report, delivered.into_iter().flatten().next())
    })
}

fn refuse_to_guess(session: &Session, analysis: Analysis) -> Report {
    let mut report = session::report_unchanged(analysis);
    let command = next::for_report(&report, session.settings);
    let advice = command.map_or_else(
        || "Name the releases that you are going to with --target".to_owned(),
        |command| format!("If these are the releases that you are going to, run:\n{command}"),
    );
    report.failures.push(format!(
        "nothing was changed, as fix does not guess which versions you run. {advice}"
    ));
    report
}

/// Writes a file, or gives back the bytes for standard output.
fn write(change: &Change) -> Result<Option<Vec<u8>>, String> {
    let Change { input, old, new } = *change;
    match &input.origin {
        Origin::Disk { real, .. } => {
            files::replace(real, &old.encode(&old.text), &old.encode(new)).map(|()| None)
        }
        Origin::Stdin(_) => Ok(Some(old.encode(new))),
        Origin::Stream(_) => {
            Err("it is not a regular file; pipe it to `promshift fix -`".to_owned())
        }
    }
}
