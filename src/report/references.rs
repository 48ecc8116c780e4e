//! The inventory that `list` prints.

use std::io::{self, BufWriter, Write};

use serde::Serialize;

use super::json::FORMAT_VERSION;
use super::json_stream::{self, Stream};
use super::{Reference, printable};

/// Writes the references as JSON, or one to a line.
pub fn write_references(
    references: &[Reference],
    json: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let out = &mut BufWriter::new(out);
    if json {
        let references = Stream(|| references.iter().map(Item::from));
        json_stream::write(
            &Document {
                format: FORMAT_VERSION,
                references,
            },
            out,
        )?;
    } else {
        for Reference {
            metric,
            path,
            line,
            column,
            rule,
        } in references
        {
            write!(
                out,
                "{}:{line}:{column}: {}",
                printable(path),
                printable(metric)
            )?;
            match rule {
                Some(rule) => writeln!(out, " ({})", printable(rule))?,
                None => writeln!(out)?,
            }
        }
    }
    out.flush()
}

#[derive(Serialize)]
struct Document<References> {
    format: u32,
    references: References,
}

#[derive(Serialize)]
struct Item<'a> {
    metric: &'a str,
    path: &'a str,
    line: usize,
    column: usize,
    rule: Option<&'a str>,
}

impl<'a> From<&'a Reference> for Item<'a> {
    fn from(reference: &'a Reference) -> Self {
        let Reference {
            metric,
            path,
            line,
            column,
            rule,
        } = reference;
        Self {
            metric,
            path,
            line: *line,
            column: *column,
            rule: rule.as_deref(),
        }
    }
}
