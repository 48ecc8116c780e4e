//! Parses a query as its role demands.

use super::{Query, Role};
use crate::promql::{self, Ast, Dialect, ParseError};

impl Query<'_> {
    /// One tree for each way through the query's template branches.
    pub fn parse(&self) -> Result<Vec<Ast<'_>>, ParseError> {
        let (text, holes) = (self.text.as_str(), self.text.holes());
        if self.role.is_test_series() {
            return promql::parse_series(text, holes).map(|ast| vec![ast]);
        }
        promql::parse(text, holes, self.dialect).or_else(|error| {
            // A panel does not say what kind of server answers it.
            let may_be_metricsql =
                self.role == Role::Expression && self.dialect == Dialect::PromQl && !error.limit;
            let second_try =
                may_be_metricsql.then(|| promql::parse(text, holes, Dialect::MetricsQl).ok());
            second_try.flatten().ok_or(error)
        })
    }
}
