//! Operator precedence, with a stack in place of recursion.

use super::operators::{Operator, starts_operand};
use super::{MAX_NODES, Parser, too_long};
use crate::promql::error::{Parsed, invalid};
use crate::promql::{Binary, BinaryOp, Kind, NodeId, ValueType};
use crate::span::Span;

/// What waits for the operand on its right.
pub(super) enum Pending<'a> {
    Sign {
        start: usize,
        negative: bool,
    },
    Binary {
        lhs: NodeId,
        operator: Operator<'a>,
    },
    /// No operator is in sight, so the hole that `lhs` ends in must hold it.
    Juxtaposed {
        lhs: NodeId,
    },
}

impl Pending<'_> {
    fn precedence(&self) -> u8 {
        match self {
            Self::Sign { .. } => BinaryOp::Multiply.precedence(),
            Self::Binary { operator, .. } => operator.op.precedence(),
            Self::Juxtaposed { .. } => BinaryOp::Other.precedence(),
        }
    }
}

impl<'a> Parser<'a, '_> {
    pub(super) fn expression(&mut self) -> Parsed<NodeId> {
        let base = self.pending.len();
        loop {
            self.signs()?;
            let operand = self.operand()?;
            let operand = self.postfixes(operand)?;
            if !self.infix(base, operand)? {
                return self.reduce(base, 0, operand);
            }
        }
    }

    fn signs(&mut self) -> Parsed<()> {
        loop {
            let start = self.scanner.offset();
            let negative = self.scanner.eat(b'-');
            if !negative && !self.scanner.eat(b'+') {
                return Ok(());
            }
            if self.pending.len() >= MAX_NODES {
                return too_long(Span::at(start));
            }
            self.pending.push(Pending::Sign { start, negative });
        }
    }

    /// Takes the operator after `operand`, if there is one.
    fn infix(&mut self, base: usize, operand: NodeId) -> Parsed<bool> {
        let pending = if let Some(operator) = self.operator()? {
            let right_associative = operator.op == BinaryOp::Power;
            let weakest = operator.op.precedence() + u8::from(right_associative);
            Pending::Binary {
                lhs: self.reduce(base, weakest, operand)?,
                operator,
            }
        } else if self.scanner.after_hole() && starts_operand(&self.scanner) {
            Pending::Juxtaposed {
                lhs: self.reduce(base, 0, operand)?,
            }
        } else {
            return Ok(false);
        };
        self.pending.push(pending);
        Ok(true)
    }

    /// Completes what waits above `base` and binds at least as tightly as `weakest`.
    fn reduce(&mut self, base: usize, weakest: u8, mut rhs: NodeId) -> Parsed<NodeId> {
        while self.pending.len() > base
            && let Some(pending) = self.pending.pop_if(|top| top.precedence() >= weakest)
        {
            let (start, kind) = match pending {
                Pending::Sign { start, negative } => (
                    start,
                    Kind::Unary {
                        negative,
                        inner: rhs,
                    },
                ),
                Pending::Binary { lhs, operator } => {
                    (self.ast[lhs].span.start, self.binary(lhs, operator, rhs)?)
                }
                Pending::Juxtaposed { lhs } => {
                    (self.ast[lhs].span.start, Kind::Opaque(vec![lhs, rhs]))
                }
            };
            rhs = self.push_at(Span::new(start, self.ast[rhs].span.end), kind)?;
        }
        Ok(rhs)
    }

    fn binary(&self, lhs: NodeId, operator: Operator<'a>, rhs: NodeId) -> Parsed<Kind<'a>> {
        let Operator {
            op,
            span,
            returns_bool,
            matching,
            fill,
        } = operator;
        if let Some(fill) = fill.filter(|_| self.is_strict()) {
            if op.is_set() {
                return invalid(fill, "a set operator cannot fill in missing series");
            }
            if [lhs, rhs]
                .iter()
                .any(|side| self.ast[*side].value_type == ValueType::Scalar)
            {
                return invalid(
                    fill,
                    "missing series can only be filled in between two instant vectors",
                );
            }
        }
        Ok(Kind::Binary(Binary {
            op,
            op_span: span,
            lhs,
            rhs,
            returns_bool,
            matching,
        }))
    }
}
