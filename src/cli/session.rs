//! The steps that `check`, `diff`, `fix` and `audit` have in common.

use std::collections::BTreeSet;

use super::console::{self, Sink};
use super::live::{self, LiveArgs};
use super::releases::{Releases, Untargeted};
use super::settings::Settings;
use super::{Exit, inputs};
use crate::adoption::Baseline;
use crate::analysis::{Examined, Examiner, Policy, Survey, Workers};
use crate::catalog::{Catalog, Plan};
use crate::files::Found;
use crate::live::Facts;
use crate::report::{self, FileReport, Report, Style};

/// Everything that is settled before the first input is read.
pub struct Session<'a> {
    pub settings: &'a Settings,
    pub live: &'a LiveArgs,
    pub catalog: Catalog,
    pub releases: Releases,
}

/// The inputs once they are examined, and the means to examine them again.
pub struct Analysis<'a> {
    pub survey: Survey<'a>,
    pub examiner: &'a Examiner<'a>,
    pub workers: &'a Workers,
    /// With the plan, and the notices and failures so far, but no file yet.
    pub report: Report,
}

impl<'a> Session<'a> {
    pub fn new(settings: &'a Settings, live: &'a LiveArgs) -> Result<Self, String> {
        let catalog = settings.catalog()?;
        let releases = Releases::new(&settings.layers, &catalog)?;
        Ok(Self {
            settings,
            live,
            catalog,
            releases,
        })
    }

    pub fn plan(&self, untargeted: Untargeted) -> Result<Plan, String> {
        let (plan, warnings) = self.releases.plan(untargeted)?;
        warnings
            .iter()
            .for_each(|message| console::warning(message));
        Ok(plan)
    }

    pub fn analyse<T>(
        &self,
        found: &Found,
        plan: &Plan,
        baseline: Option<Baseline>,
        then: impl FnOnce(Analysis) -> T,
    ) -> Result<T, String> {
        let policy = Policy {
            catalog: &self.catalog,
            widest_plan: self.releases.widest_plan(),
            ignores: &self.settings.config.ignores,
            baseline,
            list_references: self.live.is_requested(),
        };
        let workers = Workers::new(found.inputs.len())?;
        let offline = Examiner::new(&policy, plan, None);
        let mut survey = Survey::first_pass(&found.inputs, &offline, &workers);
        let mut report = Report {
            plan: plan.clone(),
            failures: found.failures.clone(),
            ..Report::default()
        };
        let facts = self.ask_servers(&mut survey.files)?;
        if let Some(facts) = &facts {
            report.notices = live::detect(facts, &self.catalog, &mut report.plan);
        }
        let detected_plan = report.plan.clone();
        let online = facts
            .as_ref()
            .map(|facts| Examiner::new(&policy, &detected_plan, Some(facts)));
        let examiner = online.as_ref().unwrap_or(&offline);
        survey.second_pass(examiner, &workers);
        let has_failed = !report.failures.is_empty()
            || survey
                .files
                .iter()
                .any(|file| file.verdict.failure.is_some());
        report.failures.extend(inputs::emptiness(
            self.settings,
            found,
            survey.saw_anything || has_failed,
        ));
        Ok(then(Analysis {
            survey,
            examiner,
            workers: &workers,
            report,
        }))
    }

    fn ask_servers(&self, files: &mut [Examined]) -> Result<Option<Facts>, String> {
        if !self.live.is_requested() {
            return Ok(None);
        }
        let references = files
            .iter_mut()
            .flat_map(|file| std::mem::take(&mut file.references));
        let wanted: BTreeSet<_> = references.map(|reference| reference.metric).collect();
        let config = &self.settings.config;
        live::gather(
            self.live,
            &config.servers,
            config.lookback.as_deref(),
            &config.folder,
            &self.catalog,
            &wanted,
        )
    }

    /// Prints the report to `sink`, unless `--output` says otherwise, and its failures.
    pub fn conclude(&self, mut report: Report, sink: Sink) -> Exit {
        let settings = self.settings;
        let sink = sink.unless_given(settings.flags.report.output.as_deref());
        let fail_on = settings
            .get(|layer| layer.fail_on)
            .unwrap_or_default()
            .severity();
        let style = Style {
            color: sink.takes_color(settings.get(|layer| layer.color)),
            width: sink.width(),
            fail_on,
        };
        let format = settings.get(|layer| layer.format).unwrap_or_default();
        let written = sink.write(|out| report::write(&report, format, &style, out));
        report.failures.extend(written.err());
        let mut findings = report.files.iter().flat_map(|file| &file.findings);
        let fails = fail_on.is_some_and(|least| findings.any(|finding| finding.severity >= least));
        Exit::after(&report.failures).max(if fails { Exit::Findings } else { Exit::Clean })
    }
}

/// Counts the files, and keeps those that have findings.
pub fn report_unchanged(analysis: Analysis) -> Report {
    let Analysis {
        survey, mut report, ..
    } = analysis;
    survey
        .files
        .into_iter()
        .for_each(|file| record(&mut report, file));
    report
}

/// Counts one file, and keeps it if it has findings.
pub fn record(report: &mut Report, file: Examined) {
    let verdict = file.verdict;
    let summary = &mut report.summary;
    summary.files += 1;
    summary.queries += verdict.queries;
    summary.unparsed += verdict.unparsed;
    summary.suppressed += verdict.suppressed;
    summary.baselined += verdict.baselined;
    report.failures.extend(verdict.failure);
    if !verdict.findings.is_empty() {
        let text = file.content.map(|content| content.text).unwrap_or_default();
        report.files.push(FileReport {
            path: file.input.path.clone(),
            text,
            findings: verdict.findings,
        });
    }
}
