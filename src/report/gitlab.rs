//! GitLab's Code Quality report.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::entry::{Entry, entries};
use super::json_stream::{self, Stream};
use super::sentences::full_message;
use super::{Report, printable};
use crate::code::Severity;

pub fn write(report: &Report, out: &mut impl Write) -> io::Result<()> {
    json_stream::write(&Stream(|| entries(report).map(|entry| issue(&entry))), out)
}

fn issue(entry: &Entry) -> Value {
    let severity = match entry.finding.severity {
        Severity::Error => "critical",
        Severity::Warning => "minor",
        Severity::Note => "info",
    };
    json!({
        "description": printable(&full_message(entry.finding)),
        "check_name": entry.finding.code,
        "fingerprint": entry.fingerprint,
        "severity": severity,
        "location": {"path": entry.path, "lines": {"begin": entry.line}},
    })
}
