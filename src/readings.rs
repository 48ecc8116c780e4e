//! Parses a query as its role demands.

use crate::promql::{self, Ast, ParseError};
use crate::sources::{Query, Role};

impl Query<'_> {
    /// One tree for each way through the query's template branches.
    pub fn parse(&self) -> Result<Vec<Ast<'_>>, ParseError> {
        let (text, holes) = (self.text.as_str(), self.text.holes());
        match self.role {
            Role::TestSeries => promql::parse_series(text, holes).map(|ast| vec![ast]),
            _ => promql::parse(text, holes, self.dialect),
        }
    }
}
