//! Findings with their place in the file.

use std::rc::Rc;

use super::{Lines, Report, fingerprints, printable};
use crate::finding::Finding;

pub struct Entry<'a> {
    pub path: &'a str,
    pub lines: Rc<Lines<'a>>,
    pub finding: &'a Finding,
    pub line: usize,
    pub column: usize,
    pub fingerprint: String,
}

impl Entry<'_> {
    /// The line and column just past the finding.
    pub fn end(&self) -> (usize, usize) {
        self.lines.position(self.finding.span.end)
    }

    /// `path:line:column`, printable.
    pub fn place(&self) -> String {
        format!("{}:{}:{}", printable(self.path), self.line, self.column)
    }
}

/// Every finding in order. Only one file's lines are indexed at a time.
pub fn entries(report: &Report) -> impl Iterator<Item = Entry<'_>> {
    report.files.iter().flat_map(|file| {
        let lines = Rc::new(Lines::new(&file.text));
        file.findings
            .iter()
            .zip(fingerprints(file))
            .map(move |(finding, fingerprint)| {
                let (line, column) = lines.position(finding.span.start);
                Entry {
                    path: &file.path,
                    lines: Rc::clone(&lines),
                    finding,
                    line,
                    column,
                    fingerprint,
                }
            })
    })
}
