//! Durations, and the arithmetic on them in brackets and after `offset`.

use super::Parser;
use crate::promql::Duration;
use crate::promql::error::{Parsed, invalid};
use crate::promql::names::Alphabet;
use crate::promql::numbers::MAX_SECONDS;
use crate::span::Span;

#[derive(Clone, Copy)]
enum Seconds {
    /// Only these does Prometheus check while it parses.
    Literal(f64),
    Computed(f64),
    Unknown,
}

impl Seconds {
    fn value(self) -> Option<f64> {
        match self {
            Self::Literal(seconds) | Self::Computed(seconds) => Some(seconds),
            Self::Unknown => None,
        }
    }

    fn negated_if(self, negative: bool) -> Self {
        match self {
            Self::Literal(seconds) if negative => Self::Literal(-seconds),
            Self::Computed(seconds) if negative => Self::Computed(-seconds),
            _ => self,
        }
    }

    fn combine(self, other: Self, operation: fn(f64, f64) -> f64) -> Self {
        self.value()
            .zip(other.value())
            .map_or(Self::Unknown, |(a, b)| Self::Computed(operation(a, b)))
    }
}

impl Parser<'_, '_> {
    /// A range or a step.
    pub(super) fn window_duration(&mut self) -> Parsed<Duration> {
        let start = self.scanner.offset();
        if !self.is_strict() && (self.scanner.at(b':') || self.scanner.at(b']')) {
            return Ok(Duration {
                span: Span::at(start),
                seconds: None,
            });
        }
        let mut seconds = self.duration_sum()?;
        while self.scanner.at_hole() || (self.scanner.after_hole() && self.scanner.at_number()) {
            self.duration_sum()?;
            seconds = Seconds::Unknown;
        }
        let span = self.scanner.since(start);
        match seconds {
            Seconds::Literal(seconds) if seconds <= 0.0 && self.is_strict() => {
                invalid(span, "the duration must be greater than zero")
            }
            _ => Ok(Duration {
                span,
                seconds: seconds.value(),
            }),
        }
    }

    /// Arithmetic needs parentheses here: `x offset 1m * 2` doubles `x`.
    pub(super) fn offset_duration(&mut self) -> Parsed<Duration> {
        let start = self.scanner.offset();
        let negative = self.duration_signs();
        let seconds = self.duration_operand()?.negated_if(negative).value();
        Ok(Duration {
            span: self.scanner.since(start),
            seconds,
        })
    }

    fn duration_sum(&mut self) -> Parsed<Seconds> {
        let mut sum = self.duration_product()?;
        // The operator is read as the sign of the next term.
        while self.scanner.at(b'+') || self.scanner.at(b'-') {
            sum = sum.combine(self.duration_product()?, |a, b| a + b);
        }
        Ok(sum)
    }

    fn duration_product(&mut self) -> Parsed<Seconds> {
        let mut product = self.duration_power()?;
        while let Some(symbol) = b"*/%".iter().find(|symbol| self.scanner.eat(**symbol)) {
            let start = self.scanner.offset();
            product = match (symbol, self.duration_power()?) {
                (b'*', factor) => product.combine(factor, |a, b| a * b),
                (_, Seconds::Literal(0.0)) => {
                    return invalid(self.scanner.since(start), "the duration is divided by zero");
                }
                (b'/', divisor) => product.combine(divisor, |a, b| a / b),
                (_, divisor) => product.combine(divisor, |a, b| a % b),
            };
        }
        Ok(product)
    }

    fn duration_power(&mut self) -> Parsed<Seconds> {
        let mut bases = Vec::new();
        loop {
            let negative = self.duration_signs();
            let operand = self.duration_operand()?;
            if !self.scanner.eat(b'^') {
                return Ok(bases.into_iter().rfold(
                    operand.negated_if(negative),
                    |exponent, (negative, base)| {
                        Seconds::combine(base, exponent, f64::powf).negated_if(negative)
                    },
                ));
            }
            bases.push((negative, operand));
        }
    }

    /// Whether the signs, taken together, negate.
    fn duration_signs(&mut self) -> bool {
        let mut negative = false;
        loop {
            if self.scanner.eat(b'-') {
                negative = !negative;
            } else if !self.scanner.eat(b'+') {
                return negative;
            }
        }
    }

    fn duration_operand(&mut self) -> Parsed<Seconds> {
        let start = self.scanner.offset();
        if self.scanner.at_number() || self.scanner.at_hole() {
            return match self.scanner.number()? {
                Some(seconds) if seconds > MAX_SECONDS => {
                    invalid(self.scanner.since(start), "the duration is out of range")
                }
                seconds => Ok(seconds.map_or(Seconds::Unknown, Seconds::Literal)),
            };
        }
        if self.scanner.eat(b'(') {
            let inner = self.nested(Self::duration_sum)?;
            self.scanner.close(b')', start, "an operator or `)`")?;
            return Ok(inner.value().map_or(Seconds::Unknown, Seconds::Computed));
        }
        self.duration_function()
    }

    fn duration_function(&mut self) -> Parsed<Seconds> {
        let mut called = |names: [&str; 2]| {
            names
                .iter()
                .any(|name| self.scanner.keyword_before_paren(name))
                && self.scanner.eat(b'(')
        };
        let choose = if called(["min_of", "min"]) {
            f64::min
        } else if called(["max_of", "max"]) {
            f64::max
        } else if called(["step", "range"]) {
            return self.scanner.expect(b')', "`)`").map(|()| Seconds::Unknown);
        } else if !self.is_strict() && self.scanner.name(Alphabet::Label).is_some() {
            return Ok(Seconds::Unknown);
        } else {
            return self.scanner.unexpected("a duration");
        };
        let first = self.nested(Self::duration_sum)?;
        self.scanner.expect(b',', "`,`")?;
        let second = self.nested(Self::duration_sum)?;
        self.scanner.expect(b')', "`)`")?;
        Ok(first.combine(second, choose))
    }
}
