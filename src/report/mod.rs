//! One file per output format.

mod concise;
mod entry;
mod excerpt;
mod fingerprint;
mod github;
mod gitlab;
mod html;
mod human;
mod json;
mod json_stream;
mod junit;
mod lines;
mod markdown;
mod model;
mod outlook;
mod references;
mod sarif;
mod sentences;
mod summary;
mod text;

use std::io::{self, BufWriter, Write};

use crate::code::Severity;

pub use fingerprint::fingerprints;
pub use lines::Lines;
pub use model::{FileReport, Fixed, Reference, Report};
pub use references::write_references;
pub use text::printable;

/// How a report is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// Each finding with its source line
    #[default]
    Human,
    /// One line for each finding
    Concise,
    /// One JSON object, for scripts
    Json,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// GitHub Actions annotations
    Github,
    /// GitLab Code Quality
    Gitlab,
    /// JUnit XML
    Junit,
    /// The upgrade report, sized for a pull-request comment
    Markdown,
    /// The upgrade report as one self-contained page
    Html,
}

/// What a format needs to know about its reader.
#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    pub color: bool,
    /// The terminal's columns; None for a pipe or a file, where nothing is wrapped.
    pub width: Option<usize>,
    /// The least severity that fails the run; None for `never`.
    pub fail_on: Option<Severity>,
}

/// Writes the report through a buffer of its own, and flushes it.
pub fn write(
    report: &Report,
    format: Format,
    style: &Style,
    out: &mut dyn Write,
) -> io::Result<()> {
    let out = &mut BufWriter::new(out);
    match format {
        Format::Human => human::write(report, style, out),
        Format::Concise => concise::write(report, style, out),
        Format::Json => json::write(report, out),
        Format::Sarif => sarif::write(report, out),
        Format::Github => github::write(report, out),
        Format::Gitlab => gitlab::write(report, out),
        Format::Junit => junit::write(report, style, out),
        Format::Markdown => markdown::write(report, out),
        Format::Html => html::write(report, out),
    }?;
    out.flush()
}
