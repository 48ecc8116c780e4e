//! The constructs that only MetricsQL has.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::Parser;
use super::labels::label_list;
use crate::promql::error::Parsed;
use crate::promql::names::Alphabet;
use crate::promql::{Kind, Modifier, NodeId, Word};

/// The names that the enclosing `WITH`s define, each with how many of them do.
#[derive(Default)]
pub(super) struct Definitions<'a>(FxHashMap<Cow<'a, str>, usize>);

impl<'a> Definitions<'a> {
    pub fn has(&self, name: &str) -> bool {
        self.0.get(name).is_some_and(|count| *count > 0)
    }

    fn enter(&mut self, name: &Word<'a>) {
        *self.0.entry(name.text.clone()).or_default() += 1;
    }

    fn leave(&mut self, name: &Word<'a>) {
        if let Some(count) = self.0.get_mut(&name.text) {
            *count -= 1;
        }
    }
}

impl<'a> Parser<'a, '_> {
    /// `WITH (name = …, function(parameter) = …) expression`, after the keyword.
    pub(super) fn with_definitions(&mut self, start: usize) -> Parsed<NodeId> {
        let open = self.scanner.offset();
        self.scanner.eat(b'(');
        let (mut names, mut parts) = (Vec::new(), Vec::new());
        while let Some(name) = self.scanner.name(Alphabet::Metric) {
            parts.push(self.definition()?);
            // Only now: in its own definition the name is still a metric.
            self.definitions.enter(&name);
            names.push(name);
            if !self.scanner.eat(b',') {
                break;
            }
        }
        self.scanner.close(b')', open, "a definition or `)`")?;
        parts.push(self.expression()?);
        names.iter().for_each(|name| self.definitions.leave(name));
        self.push(start, Kind::Opaque(parts))
    }

    fn definition(&mut self) -> Parsed<NodeId> {
        let parameters = if self.scanner.at(b'(') {
            label_list(&mut self.scanner)?.names
        } else {
            Vec::new()
        };
        self.scanner.expect(b'=', "`=`")?;
        parameters
            .iter()
            .for_each(|name| self.definitions.enter(name));
        let body = self.expression()?;
        parameters
            .iter()
            .for_each(|name| self.definitions.leave(name));
        Ok(body)
    }

    /// The use of a defined name, with any matchers that are added to it.
    pub(super) fn defined_name(&mut self, start: usize) -> Parsed<NodeId> {
        if !self.scanner.at(b'{') {
            return self.push(start, Kind::Opaque(Vec::new()));
        }
        let mut selector = self.selector(None)?;
        selector.open_ended = true;
        self.push(start, Kind::Selector(selector))
    }

    /// `(a)` or `(a, b)`.
    pub(super) fn list(&mut self, start: usize) -> Parsed<NodeId> {
        let items = self.arguments()?;
        match items[..] {
            [inner] => self.push(start, Kind::Paren(inner)),
            _ => self.push(start, Kind::Opaque(items)),
        }
    }

    pub(super) fn metricsql_modifier(&mut self) -> Parsed<Option<Modifier>> {
        if self.is_strict() {
            return Ok(None);
        }
        if self.scanner.keyword("limit") {
            self.signed_number("the number of series")?;
            return Ok(Some(Modifier::Other));
        }
        Ok(self
            .scanner
            .keyword("keep_metric_names")
            .then_some(Modifier::Other))
    }

    /// Any operand can follow `@`. One that may hold selectors stays in the tree.
    pub(super) fn at_expression(&mut self, inner: NodeId) -> Parsed<NodeId> {
        let start = self.ast[inner].span.start;
        let time_start = self.scanner.offset();
        let first_node = self.ast.nodes.len();
        let _sign = self.scanner.eat(b'-') || self.scanner.eat(b'+');
        let time = self.nested(Self::operand)?;
        let mut added = self.ast.nodes.iter().skip(first_node);
        if added.any(|node| matches!(node.kind, Kind::Selector(_))) {
            return self.push(start, Kind::Opaque(vec![inner, time]));
        }
        self.ast.nodes.truncate(first_node);
        let modifier = Modifier::At(self.scanner.since(time_start));
        self.push(start, Kind::Modified { inner, modifier })
    }
}
