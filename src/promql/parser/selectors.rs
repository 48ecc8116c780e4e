//! Selectors and their matchers.

use std::borrow::Cow;

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::combinator::value;
use nom::{IResult, Parser as _};

use super::Parser;
use super::labels::Commas;
use crate::promql::error::{Parsed, invalid, past_limit};
use crate::promql::names::Alphabet;
use crate::promql::{Kind, MatchOp, Matcher, NodeId, Selector, Word, regex};
use crate::span::Span;

const NAME_LABEL: &str = "__name__";

fn match_op(input: &str) -> IResult<&str, MatchOp, ()> {
    alt((
        value(MatchOp::Matches, tag("=~")),
        value(MatchOp::Equal, tag("=")),
        value(MatchOp::NotEqual, tag("!=")),
        value(MatchOp::NotMatches, tag("!~")),
    ))
    .parse(input)
}

impl<'a> Parser<'a, '_> {
    pub(super) fn selector_node(&mut self, start: usize, name: Option<Word<'a>>) -> Parsed<NodeId> {
        let gaps = self.scanner.bare_gaps();
        let selector = self.selector(name)?;
        let unbounded =
            self.is_strict() && !check_matchers(&selector)? && self.scanner.bare_gaps() == gaps;
        let id = self.push(start, Kind::Selector(selector))?;
        if unbounded {
            self.unbounded.push(id);
        }
        Ok(id)
    }

    pub(super) fn check_unbounded_selectors(&self) -> Parsed<()> {
        for id in &self.unbounded {
            match self.ast[*id].parent.map(|parent| &self.ast[parent].kind) {
                Some(Kind::Call { function, args })
                    if args.get(1) == Some(id)
                        && function.literal().is_none_or(|name| name == "info") => {}
                _ => {
                    return invalid(
                        self.ast[*id].span,
                        "a selector needs a name, or a matcher that rejects the empty string",
                    );
                }
            }
        }
        Ok(())
    }

    /// The braces after `name`, if there are any.
    pub(super) fn selector(&mut self, name: Option<Word<'a>>) -> Parsed<Selector<'a>> {
        let mut selector = Selector {
            name,
            braces: None,
            matchers: Vec::new(),
            open_ended: false,
        };
        if !self.scanner.at(b'{') {
            // The hole may be the braces.
            selector.open_ended = self.scanner.at_hole() || self.scanner.after_hole();
            return Ok(selector);
        }
        let start = self.scanner.offset();
        let mut commas = Commas::open(&mut self.scanner, b'{', b'}');
        while commas.next_item(&mut self.scanner)? {
            self.matcher(&mut selector)?;
            if !self.is_strict() && self.scanner.keyword("or") {
                selector.open_ended = true;
                commas.separated();
            }
        }
        selector.braces = Some(self.scanner.since(start));
        Ok(selector)
    }

    fn matcher(&mut self, selector: &mut Selector<'a>) -> Parsed<()> {
        let alphabet = if self.is_strict() {
            Alphabet::Label
        } else {
            Alphabet::Metric
        };
        let label = match self.scanner.name(alphabet) {
            Some(label) => label,
            None if self.scanner.at_string() => self.scanner.string()?,
            None => return self.scanner.unexpected("a label name or `}`"),
        };
        let op_start = self.scanner.offset();
        let Some(op) = self.scanner.token(match_op) else {
            return self.lone_word(label, selector);
        };
        let op_span = self.scanner.since(op_start);
        let value = self.matcher_value()?;
        selector.open_ended |= label.templated;
        selector.matchers.push(Matcher {
            label,
            op,
            op_span,
            value,
        });
        Ok(())
    }

    /// A word in braces with no operator in sight.
    fn lone_word(&mut self, word: Word<'a>, selector: &mut Selector<'a>) -> Parsed<()> {
        let hides_operator = self
            .scanner
            .ahead(|scanner| scanner.hole().is_some() && scanner.at_string());
        if word.quote.is_some() && !hides_operator {
            if selector.name.is_none() {
                selector.name = Some(word);
            } else {
                selector.matchers.push(second_name(word));
            }
            return Ok(());
        }
        if !word.templated && self.scanner.hole().is_none() && !self.definitions.has(&word.text) {
            return self.scanner.unexpected("`=`, `!=`, `=~` or `!~`");
        }
        selector.open_ended = true;
        // In `a $op "b"` the string is a value, not the metric's name.
        if self.scanner.at_string() {
            self.scanner.attempt(|scanner| {
                scanner.string().ok()?;
                (!matches!(scanner.peek(), Some(b'=' | b'!'))).then_some(())
            });
        }
        Ok(())
    }

    fn matcher_value(&mut self) -> Parsed<Word<'a>> {
        let start = self.scanner.offset();
        let mut value = self.value_part()?;
        while (value.quote.is_none() && self.scanner.at_string())
            || (!self.is_strict() && self.scanner.eat(b'+'))
        {
            self.value_part()?;
            value = Word {
                span: self.scanner.since(start),
                quote: None,
                templated: true,
                ..value
            };
        }
        Ok(value)
    }

    fn value_part(&mut self) -> Parsed<Word<'a>> {
        if self.scanner.at_string() {
            return self.scanner.string();
        }
        let unknown = self.scanner.attempt(|scanner| {
            scanner
                .name(Alphabet::Metric)
                .filter(|word| word.templated || self.definitions.has(&word.text))
        });
        match unknown {
            Some(word) => Ok(Word {
                templated: true,
                ..word
            }),
            None => self.scanner.unexpected("a label value in quotes"),
        }
    }
}

/// A further lone string is one more matcher on the name, whose label and operator take no room.
fn second_name(value: Word) -> Matcher {
    let span = Span::at(value.outer_span().start);
    let label = Word {
        text: Cow::Borrowed(NAME_LABEL),
        span,
        quote: None,
        templated: false,
    };
    Matcher {
        label,
        op: MatchOp::Equal,
        op_span: span,
        value,
    }
}

/// Checks the matchers, and says whether the selector may need some label to be set.
fn check_matchers(selector: &Selector) -> Parsed<bool> {
    let name = selector.name.as_ref();
    let has_bare_name = name.is_some_and(|name| name.quote.is_none() && !name.templated);
    let mut bounded = selector.open_ended || name.is_some_and(|name| name.literal() != Some(""));
    for matcher in &selector.matchers {
        if has_bare_name && matcher.label.literal() == Some(NAME_LABEL) {
            return invalid(
                matcher.label.span.cover(matcher.value.outer_span()),
                "the metric name is set twice",
            );
        }
        bounded |= matcher.value.templated || !accepts_empty(matcher)?;
    }
    Ok(bounded)
}

fn accepts_empty(Matcher { op, value, .. }: &Matcher) -> Parsed<bool> {
    let matches = match op {
        MatchOp::Equal | MatchOp::NotEqual => value.text.is_empty(),
        MatchOp::Matches | MatchOp::NotMatches => match regex::matches_empty(&value.text) {
            Ok(matches) => matches,
            Err(error) if error.is_limit() => return past_limit(value.span, error.to_string()),
            Err(error) => return invalid(value.span, error.to_string()),
        },
    };
    Ok(matches == matches!(op, MatchOp::Equal | MatchOp::Matches))
}
