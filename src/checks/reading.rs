//! What every check of a query starts from.

use super::lookup::Lookup;
use crate::finding::{OwnerKind, Remedy, Subject};
use crate::rewrite::fallback::Fallbacks;
use crate::rewrite::{Attempt, Site};
use crate::sources::Role;
use crate::span::Span;

/// One way through a query's template branches; most queries have only one.
pub(super) struct Reading<'a> {
    pub site: &'a Site<'a>,
    pub lookup: &'a Lookup<'a>,
    pub fallbacks: Fallbacks,
    number: usize,
}

impl<'a> Reading<'a> {
    pub fn new(number: usize, site: &'a Site<'a>, lookup: &'a Lookup<'a>) -> Self {
        Self {
            site,
            lookup,
            fallbacks: Fallbacks::find(site),
            number,
        }
    }

    pub fn in_file(&self, span: Span) -> Span {
        self.site.query.text.file_span(span)
    }

    pub fn remedy(&self, attempt: Attempt) -> Remedy {
        let query = self.site.query;
        attempt.map_or_else(
            |reason| Remedy::None(Some(reason)),
            |mut draft| {
                draft.doubt(query.caution.map(str::to_owned));
                draft.finish(&query.text, Subject::Query(self.number))
            },
        )
    }

    /// The names that the query's result is recorded under.
    pub fn records(&self) -> impl Iterator<Item = &'a str> {
        let query = self.site.query;
        let rules = query
            .owners
            .iter()
            .filter(|owner| owner.kind == OwnerKind::Record && query.role == Role::Rule);
        rules.map(|owner| owner.name.as_str())
    }

    /// The file where another rule records `name`, which keeps it alive.
    pub fn recorded_elsewhere(&self, name: &str) -> Option<&'a str> {
        self.lookup
            .recorded_in(name)
            .filter(|_| self.records().all(|own| own != name))
    }

    /// Refuses a name that would make the rule read its own output.
    pub fn may_read(&self, name: &str) -> Result<(), String> {
        match self
            .records()
            .find(|own| self.lookup.derives_from(name, own))
        {
            Some(own) if own == name => Err(format!(
                "this rule records `{name}`, so it would read itself"
            )),
            Some(own) => Err(format!(
                "`{name}` is recorded from `{own}`, so this rule would read its own output"
            )),
            None => Ok(()),
        }
    }
}
