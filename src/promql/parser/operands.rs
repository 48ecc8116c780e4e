//! What stands between operators.

use super::Parser;
use crate::promql::error::{Parsed, invalid};
use crate::promql::names::{self, Alphabet};
use crate::promql::{Kind, NodeId, Word, functions};

impl<'a> Parser<'a, '_> {
    pub(super) fn operand(&mut self) -> Parsed<NodeId> {
        if self.scanner.at(b'(') {
            return self.parenthesized();
        }
        let start = self.scanner.offset();
        if !self.is_strict() && self.scanner.keyword_before_paren("with") {
            return self.nested(|parser| parser.with_definitions(start));
        }
        match self.scanner.name(Alphabet::Metric) {
            Some(name) if self.scanner.at(b'(') || self.starts_aggregation(&name) => {
                self.call(name)
            }
            Some(name) => self.named(name),
            None => self.unnamed(),
        }
    }

    fn parenthesized(&mut self) -> Parsed<NodeId> {
        let start = self.scanner.offset();
        if !self.is_strict() {
            return self.list(start);
        }
        self.scanner.eat(b'(');
        let inner = self.nested(Self::expression)?;
        self.scanner.close(b')', start, "an operator or `)`")?;
        self.push(start, Kind::Paren(inner))
    }

    /// Whether a grouping clause follows `name`, ahead of the arguments.
    fn starts_aggregation(&mut self, name: &Word) -> bool {
        if self.scanner.at_hole() {
            return functions::aggregation(&name.text).is_some();
        }
        self.scanner.at_any_keyword(&["by", "without"]) && self.may_aggregate(name)
    }

    fn named(&mut self, mut name: Word<'a>) -> Parsed<NodeId> {
        let start = name.span.start;
        if self.scanner.is_only_holes(&name) && !self.scanner.at(b'{') {
            return self.push(start, Kind::Hole);
        }
        name.templated |= self.doubtful == Some(name.span);
        match name.literal() {
            Some(word) if self.definitions.has(word) => self.defined_name(start),
            Some(word) if word.eq_ignore_ascii_case("inf") => {
                self.push(start, Kind::Number(f64::INFINITY))
            }
            Some(word) if word.eq_ignore_ascii_case("nan") => {
                self.push(start, Kind::Number(f64::NAN))
            }
            Some(word) if names::is_reserved(word) && self.is_strict() => invalid(
                name.span,
                format!("expected an expression, found the keyword `{word}`"),
            ),
            _ => self.selector_node(start, Some(name)),
        }
    }

    fn unnamed(&mut self) -> Parsed<NodeId> {
        let start = self.scanner.offset();
        let kind = if self.scanner.at(b'{') {
            return self.selector_node(start, None);
        } else if self.scanner.at_string() {
            Kind::String(self.scanner.string()?)
        } else if self.scanner.at_number() {
            self.scanner.number()?.map_or(Kind::Hole, Kind::Number)
        } else {
            return self.scanner.unexpected("an expression");
        };
        self.push(start, kind)
    }

    /// `None` if a hole decides it.
    pub(super) fn signed_number(&mut self, expected: &str) -> Parsed<Option<f64>> {
        let negative = !self.scanner.eat(b'+') && self.scanner.eat(b'-');
        let number = if self.scanner.keyword("inf") {
            Some(f64::INFINITY)
        } else if self.scanner.keyword("nan") {
            Some(f64::NAN)
        } else if self.scanner.at_number() || self.scanner.at_hole() {
            self.scanner.number()?
        } else {
            return self.scanner.unexpected(expected);
        };
        Ok(number.map(|number| if negative { -number } else { number }))
    }
}
