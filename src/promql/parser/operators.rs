//! Binary operators and the clauses that follow them.

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::anychar;
use nom::combinator::value;
use nom::{IResult, Parser as _};

use super::Parser;
use super::labels::{label_list, unseen_labels};
use crate::promql::error::Parsed;
use crate::promql::names::Alphabet;
use crate::promql::scanner::Scanner;
use crate::promql::{BinaryOp, Group, LabelList, Matching};
use crate::span::Span;

const WORD_OPERATORS: [(&str, BinaryOp); 4] = [
    ("and", BinaryOp::And),
    ("or", BinaryOp::Or),
    ("unless", BinaryOp::Unless),
    ("atan2", BinaryOp::Atan2),
];
const METRICSQL_OPERATORS: [&str; 3] = ["default", "if", "ifnot"];

pub(super) struct Operator<'a> {
    pub op: BinaryOp,
    pub span: Span,
    pub returns_bool: bool,
    pub matching: Option<Box<Matching<'a>>>,
    pub fill: Option<Span>,
}

fn symbol(input: &str) -> IResult<&str, BinaryOp, ()> {
    alt((
        value(BinaryOp::Equal, tag("==")),
        value(BinaryOp::NotEqual, tag("!=")),
        value(BinaryOp::LessOrEqual, tag("<=")),
        value(BinaryOp::GreaterOrEqual, tag(">=")),
        value(BinaryOp::TrimUpper, tag("</")),
        value(BinaryOp::TrimLower, tag(">/")),
        anychar.map_opt(|c| match c {
            '<' => Some(BinaryOp::Less),
            '>' => Some(BinaryOp::Greater),
            '+' => Some(BinaryOp::Add),
            '-' => Some(BinaryOp::Subtract),
            '*' => Some(BinaryOp::Multiply),
            '/' => Some(BinaryOp::Divide),
            '%' => Some(BinaryOp::Modulo),
            '^' => Some(BinaryOp::Power),
            _ => None,
        }),
    ))
    .parse(input)
}

/// Whether what follows a hole is an operand, rather than something that goes on after one.
pub(super) fn starts_operand(scanner: &Scanner) -> bool {
    let continues = WORD_OPERATORS
        .iter()
        .any(|(word, _)| scanner.at_keyword(word))
        || scanner.at_any_keyword(&["offset", "anchored", "smoothed", "by", "without"])
        || (scanner.is_metricsql()
            && (scanner.at_any_keyword(&METRICSQL_OPERATORS)
                || scanner.at_any_keyword(&["keep_metric_names", "limit"])));
    let opens = scanner.at(b'(') || scanner.at(b'{') || scanner.at_string();
    opens || scanner.at_number() || (scanner.at_name(Alphabet::Metric) && !continues)
}

/// A hole between an operator and its right side, with the labels of `$on (a) b`.
fn hidden_clause<'a>(scanner: &mut Scanner<'a, '_>) -> Option<LabelList<'a>> {
    if !scanner.at_hole() {
        return None;
    }
    scanner.attempt(|scanner| {
        let hole = scanner
            .name(Alphabet::Metric)
            .filter(|word| scanner.is_only_holes(word))?;
        let mut labels = if scanner.at(b'(') {
            label_list(scanner).ok()?
        } else {
            unseen_labels(hole.span)
        };
        labels.open_ended = true;
        // In `$name{…}` and `$value $op b` the hole is the operand itself.
        (starts_operand(scanner) && !scanner.at(b'{') && !scanner.at_hole()).then_some(labels)
    })
}

impl<'a> Parser<'a, '_> {
    pub(super) fn operator(&mut self) -> Parsed<Option<Operator<'a>>> {
        let start = self.scanner.offset();
        let Some(op) = self.operator_token() else {
            return Ok(None);
        };
        let span = self.scanner.since(start);
        let returns_bool = self.scanner.keyword("bool");
        let matching = self.matching()?;
        let fill = self.fill()?;
        Ok(Some(Operator {
            op,
            span,
            returns_bool,
            matching,
            fill,
        }))
    }

    fn operator_token(&mut self) -> Option<BinaryOp> {
        let scanner = &mut self.scanner;
        match scanner.peek() {
            None => scanner.hole().map(|_| BinaryOp::Other),
            Some(b')' | b',') => None,
            Some(first) if first.is_ascii_alphabetic() => {
                if scanner.is_metricsql()
                    && METRICSQL_OPERATORS.iter().any(|word| scanner.keyword(word))
                {
                    return Some(BinaryOp::Other);
                }
                WORD_OPERATORS
                    .iter()
                    .find(|(word, _)| scanner.keyword(word))
                    .map(|(_, op)| *op)
            }
            Some(_) => scanner.token(symbol),
        }
    }

    fn matching(&mut self) -> Parsed<Option<Box<Matching<'a>>>> {
        let hidden = hidden_clause(&mut self.scanner);
        let start = self.scanner.offset();
        let on = self.scanner.keyword("on");
        let mut matching = if on || self.scanner.keyword("ignoring") {
            Matching {
                on,
                labels: self.labels()?,
                group: None,
            }
        } else if let Some(labels) = hidden {
            Matching {
                on: true,
                labels,
                group: None,
            }
        } else if !self.is_strict() && self.scanner.at_any_keyword(&["group_left", "group_right"]) {
            let labels = LabelList {
                open_ended: false,
                ..unseen_labels(Span::at(start))
            };
            Matching {
                on: false,
                labels,
                group: None,
            }
        } else {
            return Ok(None);
        };
        matching.group = self.group()?;
        if let Some(hidden) = hidden_clause(&mut self.scanner) {
            match &mut matching.group {
                Some(Group {
                    labels: labels @ None,
                    ..
                }) => *labels = Some(hidden),
                _ => matching.labels.open_ended = true,
            }
        }
        Ok(Some(Box::new(matching)))
    }

    fn group(&mut self) -> Parsed<Option<Group<'a>>> {
        let start = self.scanner.offset();
        let left = self.scanner.keyword("group_left");
        if !left && !self.scanner.keyword("group_right") {
            return Ok(None);
        }
        let keyword = self.scanner.since(start);
        let mut labels = self.scanner.at(b'(').then(|| self.labels()).transpose()?;
        if !self.is_strict()
            && let Some(labels) = &mut labels
        {
            let prefix = self.scanner.attempt(|scanner| {
                (scanner.keyword("prefix") && scanner.at_string()).then(|| scanner.string())
            });
            // The labels arrive under other names.
            labels.open_ended |= prefix.transpose()?.is_some();
        }
        Ok(Some(Group {
            left,
            keyword,
            labels,
        }))
    }

    /// `fill(0)`, or `fill_left(0)` and `fill_right(0)` in any order.
    fn fill(&mut self) -> Parsed<Option<Span>> {
        let start = self.scanner.offset();
        let clauses = ["fill", "fill_left", "fill_right"];
        let Some(first) = clauses
            .into_iter()
            .find(|word| self.scanner.keyword_before_paren(word))
        else {
            return Ok(None);
        };
        self.fill_value()?;
        let other = if first == "fill_left" {
            "fill_right"
        } else {
            "fill_left"
        };
        if first != "fill" && self.scanner.keyword_before_paren(other) {
            self.fill_value()?;
        }
        Ok(Some(self.scanner.since(start)))
    }

    fn fill_value(&mut self) -> Parsed<()> {
        self.scanner.expect(b'(', "`(`")?;
        self.signed_number("a number to fill in")?;
        self.scanner.expect(b')', "`)`")
    }
}
