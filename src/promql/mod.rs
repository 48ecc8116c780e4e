//! PromQL: a parser with a span on every node.

mod ast;
pub mod behaviour;
mod error;
mod flow;
mod functions;
mod names;
mod numbers;
mod parser;
mod regex;
mod scanner;
mod strings;
mod template;
#[cfg(test)]
mod tests;
mod types;

pub use self::regex::GoRegex;
pub use ast::*;
pub use error::ParseError;
pub use flow::{Flow, Mention, MentionKind, Strand};
pub use names::{is_name_byte, is_plain_label_name, is_plain_metric_name};
pub use strings::quote_content;

use crate::span::Hole;
use parser::{LoneName, Parser};
use template::Template;

/// The language that a query is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// Any release of Prometheus from 2.0 on.
    PromQl,
    /// VictoriaMetrics' superset.
    MetricsQl,
}

/// Parses a query into one tree for each reading of its template branches, and at least one.
pub fn parse<'a>(
    text: &'a str,
    holes: &[Hole],
    dialect: Dialect,
) -> Result<Vec<Ast<'a>>, ParseError> {
    let template = Template::new(text, holes);
    let read = |lone_name| {
        template.read_every_branch(|gaps| Parser::new(text, gaps, dialect).query(lone_name))
    };
    let mut readings = read(LoneName::Label).map_err(|error| *error)?;
    if readings.iter().any(|ast| ast.has_lone_name) {
        readings.extend(read(LoneName::Operand).unwrap_or_default());
    }
    Ok(readings)
}

/// Parses promtool's notation for a series, `name{label="value"}`, into a single selector.
pub fn parse_series<'a>(text: &'a str, holes: &[Hole]) -> Result<Ast<'a>, ParseError> {
    let gaps = Template::new(text, holes).all_branches_at_once();
    Parser::new(text, &gaps, Dialect::PromQl)
        .series()
        .map_err(|error| *error)
}
