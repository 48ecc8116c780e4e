//! One line for each finding, as editors and `grep` expect.

use std::io::{self, Write};

use super::entry::entries;
use super::sentences::full_message;
use super::text::Paint;
use super::{Report, Style, printable, summary};

pub fn write(report: &Report, style: &Style, out: &mut impl Write) -> io::Result<()> {
    for entry in entries(report) {
        let (severity, code) = (entry.finding.severity, entry.finding.code);
        let kind = Paint::of(severity).apply(style.color, format_args!("{severity}[{code}]"));
        writeln!(
            out,
            "{}: {kind} {}",
            entry.place(),
            printable(&full_message(entry.finding))
        )?;
    }
    summary::write(report, style.color, out)
}
