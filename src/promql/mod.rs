//! PromQL: a parser with a span on every node.

mod ast;

pub use ast::*;

/// The language that a query is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// Any release of Prometheus from 2.0 on.
    PromQl,
    /// VictoriaMetrics' superset.
    MetricsQl,
}
