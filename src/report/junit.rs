//! JUnit XML: one test case for the run, and one for each finding.

use std::io::{self, Write};

use super::entry::{Entry, entries};
use super::sentences::full_message;
use super::summary::{self, stage_name};
use super::text::markup;
use super::{Report, Style};
use crate::finding::Finding;

pub fn write(report: &Report, style: &Style, out: &mut impl Write) -> io::Result<()> {
    let fails = |finding: &Finding| style.fail_on.is_some_and(|least| finding.severity >= least);
    let findings = || report.files.iter().flat_map(|file| &file.findings);
    let (total, failures) = (
        findings().count(),
        findings().filter(|finding| fails(finding)).count(),
    );
    let errors = usize::from(!report.failures.is_empty());
    let counts = format!(
        r#"name="promshift" tests="{}" failures="{failures}" errors="{errors}""#,
        total + 1
    );

    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, "<testsuites {counts}>")?;
    writeln!(
        out,
        r#"  <testsuite {counts} skipped="{}">"#,
        total - failures
    )?;
    writeln!(out, "    <properties>")?;
    for (component, stage) in &report.plan.stages {
        let (name, value) = (markup(component), markup(&stage_name(component, stage)));
        writeln!(out, r#"      <property name="{name}" value="{value}"/>"#)?;
    }
    writeln!(out, "    </properties>")?;
    write_run(report, out)?;
    for entry in entries(report) {
        write_finding(&entry, fails(entry.finding), out)?;
    }
    writeln!(out, "  </testsuite>\n</testsuites>")
}

/// Always present, as many readers reject a report with no tests.
fn write_run(report: &Report, out: &mut impl Write) -> io::Result<()> {
    let lines = |texts: &[String]| {
        texts
            .iter()
            .map(|text| markup(text))
            .collect::<Vec<_>>()
            .join("\n")
    };
    writeln!(
        out,
        r#"    <testcase classname="promshift" name="the run is complete">"#
    )?;
    if let Some(first) = report.failures.first() {
        writeln!(
            out,
            r#"      <error message="{}">{}</error>"#,
            markup(first),
            lines(&report.failures)
        )?;
    }
    let output = [&[summary::paragraph(report)], report.notices.as_slice()].concat();
    writeln!(
        out,
        "      <system-out>{}</system-out>\n    </testcase>",
        lines(&output)
    )
}

fn write_finding(entry: &Entry, fails: bool, out: &mut impl Write) -> io::Result<()> {
    let (finding, line) = (entry.finding, entry.line);
    let (path, message) = (markup(entry.path), markup(&full_message(finding)));
    let subject = finding
        .owner
        .as_ref()
        .map(|owner| &owner.name)
        .or(finding.metric.as_ref());
    let subject = subject
        .map(|name| format!(" in {}", markup(name)))
        .unwrap_or_default();
    // Readers merge cases of one name and follow it from run to run, which the fingerprint allows.
    let name = format!("{}{subject} ({})", finding.code, entry.fingerprint);
    writeln!(
        out,
        r#"    <testcase classname="{path}" name="{name}" file="{path}" line="{line}">"#
    )?;
    if fails {
        let (severity, place) = (finding.severity, markup(&entry.place()));
        writeln!(
            out,
            r#"      <failure type="{severity}" message="{message}">{place}: {message}</failure>"#
        )?;
    } else {
        writeln!(out, r#"      <skipped message="{message}"/>"#)?;
    }
    writeln!(out, "    </testcase>")
}
