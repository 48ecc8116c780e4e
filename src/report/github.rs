//! Workflow commands that GitHub Actions shows as annotations.

use std::io::{self, Write};

use super::entry::{Entry, entries};
use super::sentences::full_message;
use super::{Report, printable, summary};
use crate::code::Severity;

pub fn write(report: &Report, out: &mut impl Write) -> io::Result<()> {
    // Only ten annotations of a level are shown, and these must be among them.
    for failure in &report.failures {
        writeln!(
            out,
            "::error title=promshift could not finish::{}",
            data(failure)
        )?;
    }
    for notice in &report.notices {
        writeln!(out, "::notice title=promshift::{}", data(notice))?;
    }
    for entry in entries(report) {
        annotate(&entry, out)?;
    }
    writeln!(out, "{}", log_text(&summary::paragraph(report)))?;
    match &report.next_command {
        Some(command) => writeln!(out, "Next: {}", log_text(command)),
        None => Ok(()),
    }
}

fn annotate(entry: &Entry, out: &mut impl Write) -> io::Result<()> {
    let level = match entry.finding.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "notice",
    };
    let (end_line, end_column) = entry.end();
    write!(
        out,
        "::{level} file={},line={},endLine={end_line}",
        property(entry.path),
        entry.line
    )?;
    if end_line == entry.line {
        write!(out, ",col={},endColumn={end_column}", entry.column)?;
    }
    // The job's log shows the message alone, so it repeats the place.
    let message = format!("{}: {}", entry.place(), full_message(entry.finding));
    writeln!(
        out,
        ",title=promshift {}::{}",
        entry.finding.code,
        data(&message)
    )
}

fn data(text: &str) -> String {
    printable(text).replace('%', "%25")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

/// The runner takes `##[` anywhere in an ordinary line for a command.
fn log_text(text: &str) -> String {
    printable(text).replace("##[", "##\\[")
}
