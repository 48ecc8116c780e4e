//! `check` and `audit`.

use std::path::Path;

use super::console::Sink;
use super::inputs;
use super::releases::Untargeted;
use super::session::{self, Analysis, Session};
use super::{Exit, live, next};
use crate::adoption::Baseline;
use crate::catalog::Plan;
use crate::files::{Found, Input, Origin, Part};
use crate::report::Report;

pub fn check(session: &Session, write_baseline: Option<&Path>) -> Result<Exit, String> {
    let settings = session.settings;
    let plan = session.plan(Untargeted::All)?;
    let stdin = inputs::read_stdin(&settings.flags.input)?;
    let mut found = inputs::find(settings, stdin.as_deref(), write_baseline)?;
    // A baseline of the changed files alone would forget the others.
    if write_baseline.is_none() {
        inputs::keep_changed(settings, &mut found.inputs)?;
    }
    let mut report = examine(session, &found, &plan, write_baseline)?;
    report.next_command = next::for_report(&report, settings);
    Ok(session.conclude(report, Sink::Stdout))
}

pub fn audit(session: &Session, write_baseline: Option<&Path>) -> Result<Exit, String> {
    let settings = session.settings;
    let plan = session.plan(Untargeted::All)?;
    let loaded = live::loaded_rules(
        session.live,
        &settings.config.servers,
        &settings.config.folder,
    )?;
    let input = |(path, text): (String, String)| Input {
        location: settings.project_root().join(path.trim_start_matches('/')),
        path,
        origin: Origin::Stream(text.into_bytes()),
        part: Part::Reported,
    };
    let mut found = Found {
        inputs: loaded.into_iter().map(input).collect(),
        ..Found::default()
    };
    found.inputs.sort_by(|a, b| a.path.cmp(&b.path));
    if found.inputs.is_empty() && !settings.get(|layer| layer.allow_empty).unwrap_or_default() {
        return Err(
            "the server has loaded no rules; if that is expected, pass --allow-empty".to_owned(),
        );
    }
    Ok(session.conclude(
        examine(session, &found, &plan, write_baseline)?,
        Sink::Stdout,
    ))
}

fn examine(
    session: &Session,
    found: &Found,
    plan: &Plan,
    write_baseline: Option<&Path>,
) -> Result<Report, String> {
    let baseline = if write_baseline.is_some() {
        None
    } else {
        session.settings.baseline()?
    };
    session.analyse(found, plan, baseline, |mut analysis| {
        if let Some(path) = write_baseline {
            let saved = save_baseline(&mut analysis, path, session.settings.project_root());
            analysis.report.failures.extend(
                saved
                    .err()
                    .map(|cause| format!("{}: {cause}", path.display())),
            );
        }
        session::report_unchanged(analysis)
    })
}

/// Once they are saved, the findings count as known.
fn save_baseline(analysis: &mut Analysis, path: &Path, root: &Path) -> Result<(), String> {
    let files = &mut analysis.survey.files;
    if !analysis.report.failures.is_empty()
        || files.iter().any(|file| file.verdict.failure.is_some())
    {
        return Err("not written, as not all of the input was checked".to_owned());
    }
    let mut baseline = Baseline::empty(root);
    for file in files.iter() {
        if let Some(content) = &file.content {
            baseline.add(&file.input.location, &content.text, &file.verdict.findings);
        }
    }
    baseline.save(path)?;
    for file in files {
        file.verdict.baselined = std::mem::take(&mut file.verdict.findings).len();
    }
    let path = path.display();
    analysis.report.notices.push(format!(
        "Wrote {path}. With --baseline {path}, only new findings are reported."
    ));
    Ok(())
}
