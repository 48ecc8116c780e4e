//! Ranges, subqueries and the modifiers that follow an operand.

use super::Parser;
use super::operators::starts_operand;
use crate::promql::error::{Parsed, invalid};
use crate::promql::{Kind, Modifier, NodeId, ValueType};
use crate::span::Span;

/// What a run of modifiers applies to, and which it has had.
struct Run {
    target: NodeId,
    offset: bool,
    at: bool,
    extension: Option<&'static str>,
}

impl Run {
    fn on(target: NodeId) -> Self {
        Self {
            target,
            offset: false,
            at: false,
            extension: None,
        }
    }
}

impl Parser<'_, '_> {
    pub(super) fn postfixes(&mut self, mut inner: NodeId) -> Parsed<NodeId> {
        let start = self.ast[inner].span.start;
        let mut run = Run::on(inner);
        loop {
            if self.scanner.at(b'[') {
                inner = self.window(inner, &run)?;
                run = Run::on(inner);
            } else if let Some(modifier) = self.modifier(&mut run)? {
                inner = self.push(start, Kind::Modified { inner, modifier })?;
            } else if self.trailing_hole() {
                inner = self.push(
                    start,
                    Kind::Modified {
                        inner,
                        modifier: Modifier::Other,
                    },
                )?;
                // It may be a range, a comparison or anything else.
                self.ast.nodes[inner.0].value_type = ValueType::Unknown;
                run = Run::on(inner);
            } else if !self.is_strict() && self.scanner.eat(b'@') {
                inner = self.at_expression(inner)?;
            } else {
                return Ok(inner);
            }
        }
    }

    /// Takes a hole unless an operand follows, which makes it an operator.
    fn trailing_hole(&mut self) -> bool {
        self.scanner.at_hole()
            && self
                .scanner
                .attempt(|scanner| scanner.hole().filter(|_| !starts_operand(scanner)))
                .is_some()
    }

    fn window(&mut self, inner: NodeId, run: &Run) -> Parsed<NodeId> {
        let open = self.scanner.offset();
        self.scanner.eat(b'[');
        let window = self.window_duration()?;
        let is_subquery = self.scanner.eat(b':');
        let step = (is_subquery && !self.scanner.at(b']'))
            .then(|| self.window_duration())
            .transpose()?;
        self.scanner
            .close(b']', open, if is_subquery { "`]`" } else { "`:` or `]`" })?;

        let target = &self.ast[run.target];
        let selects = matches!(target.kind, Kind::Selector(_) | Kind::Hole);
        if !is_subquery && self.is_strict() {
            let brackets = self.scanner.since(open);
            // A hole in the brackets may hold the colon.
            if !selects
                && target.value_type != ValueType::Unknown
                && !self.scanner.holes_since(open)
            {
                return invalid(
                    brackets,
                    "only a selector takes a range; a subquery needs a colon, as in `[5m:]`",
                );
            }
            if selects && (run.offset || run.at) {
                return invalid(brackets, "a range must come before `offset` and `@`");
            }
        }
        let kind = if selects && !is_subquery {
            Kind::Range { inner, window }
        } else {
            Kind::Subquery {
                inner,
                window,
                step,
            }
        };
        self.push(self.ast[inner].span.start, kind)
    }

    fn modifier(&mut self, run: &mut Run) -> Parsed<Option<Modifier>> {
        if !self
            .scanner
            .peek()
            .is_some_and(|first| first == b'@' || first.is_ascii_alphabetic())
        {
            return Ok(None);
        }
        let start = self.scanner.offset();
        let (name, repeated, modifier) = if self.scanner.keyword("offset") {
            (
                "offset",
                std::mem::replace(&mut run.offset, true),
                Modifier::Offset(self.offset_duration()?),
            )
        } else if self.is_strict() && self.scanner.eat(b'@') {
            (
                "@",
                std::mem::replace(&mut run.at, true),
                Modifier::At(self.time()?),
            )
        } else if let Some(word) = ["anchored", "smoothed"]
            .into_iter()
            .find(|word| self.scanner.keyword(word))
        {
            (
                word,
                run.extension
                    .replace(word)
                    .is_some_and(|earlier| earlier != word),
                Modifier::Other,
            )
        } else {
            return self.metricsql_modifier();
        };
        if self.is_strict() {
            let span = self.scanner.since(start);
            if repeated {
                return invalid(
                    span,
                    format!("`{name}` clashes with an earlier modifier of its kind"),
                );
            }
            self.check_target(run.target, name, modifier, span)?;
        }
        Ok(Some(modifier))
    }

    fn check_target(
        &self,
        target: NodeId,
        name: &str,
        modifier: Modifier,
        span: Span,
    ) -> Parsed<()> {
        let target = &self.ast[target];
        match target.kind {
            Kind::Selector(_) | Kind::Range { .. } => Ok(()),
            Kind::Subquery { .. } if modifier != Modifier::Other => Ok(()),
            _ if target.value_type == ValueType::Unknown => Ok(()),
            _ if modifier == Modifier::Other => {
                invalid(span, format!("`{name}` must follow a selector or a range"))
            }
            _ => invalid(
                span,
                format!("`{name}` must follow a selector, a range or a subquery"),
            ),
        }
    }

    fn time(&mut self) -> Parsed<Span> {
        let start = self.scanner.offset();
        if self.scanner.keyword("start") || self.scanner.keyword("end") {
            self.scanner.expect(b'(', "`(`")?;
            self.scanner.expect(b')', "`)`")?;
        } else if let Some(seconds) = self.signed_number("a timestamp, `start()` or `end()`")?
            && (seconds.is_nan() || seconds.abs() >= i64::MAX as f64)
        {
            return invalid(self.scanner.since(start), "the timestamp is out of range");
        }
        Ok(self.scanner.since(start))
    }
}
