//! The grammar. Only brackets recurse; chains of operators, signs and modifiers are loops.

mod calls;
mod durations;
mod expressions;
mod labels;
mod metricsql;
mod operands;
mod operators;
mod postfix;
mod selectors;

use super::error::{Parsed, invalid, past_limit};
use super::names::Alphabet;
use super::scanner::Scanner;
use super::template::Gap;
use super::{Ast, Dialect, Kind, MatchOp, Node, NodeId, types};
use crate::span::Span;

/// How deep parentheses and calls may nest.
pub(super) const MAX_NESTING: usize = 256;

/// How many operands and operators a query may have.
pub(super) const MAX_NODES: usize = 500_000;

/// How to read the `b` of `sum(a) $x (b)`, where `$x` may be `by` or an operator.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LoneName {
    Label,
    /// It counts as templated, so it is searched for but never rewritten.
    Operand,
}

pub(super) struct Parser<'a, 'g> {
    scanner: Scanner<'a, 'g>,
    ast: Ast<'a>,
    depth: usize,
    /// Operators that wait for their right side, of all the expressions that are open.
    pending: Vec<expressions::Pending<'a>>,
    definitions: metricsql::Definitions<'a>,
    /// Selectors that would match every series, which only `info` takes.
    unbounded: Vec<NodeId>,
    lone_name: LoneName,
    /// The lone name that is about to be read as an operand.
    doubtful: Option<Span>,
}

impl<'a, 'g> Parser<'a, 'g> {
    pub fn new(text: &'a str, gaps: &'g [Gap], dialect: Dialect) -> Self {
        let nodes = Vec::with_capacity((text.len() / 16).clamp(2, 32));
        Self {
            scanner: Scanner::new(text, gaps, dialect),
            ast: Ast {
                nodes,
                ..Ast::default()
            },
            depth: 0,
            pending: Vec::new(),
            definitions: metricsql::Definitions::default(),
            unbounded: Vec::new(),
            lone_name: LoneName::Label,
            doubtful: None,
        }
    }

    pub fn query(mut self, lone_name: LoneName) -> Parsed<Ast<'a>> {
        self.lone_name = lone_name;
        if self.scanner.at_end() {
            return invalid(Span::at(0), "the query is empty");
        }
        self.expression()?;
        self.check_unbounded_selectors()?;
        self.finish("an operator or the end of the query")
    }

    pub fn series(mut self) -> Parsed<Ast<'a>> {
        let start = self.scanner.offset();
        let name = self.scanner.name(Alphabet::Metric);
        let mut selector = self.selector(name)?;
        if let Some(matcher) = selector
            .matchers
            .iter()
            .find(|matcher| matcher.op != MatchOp::Equal)
        {
            return invalid(matcher.op_span, "the labels of a series take only `=`");
        }
        while self.scanner.hole().is_some() {
            selector.open_ended = true;
        }
        self.push(start, Kind::Selector(selector))?;
        self.finish("the end of the series")
    }

    fn finish(mut self, expected: &str) -> Parsed<Ast<'a>> {
        if !self.scanner.at_end() {
            return self.scanner.unexpected(expected);
        }
        self.ast.comments = self.scanner.into_comments();
        Ok(self.ast)
    }

    /// Adds the node that reaches from `start` to the last token.
    fn push(&mut self, start: usize, kind: Kind<'a>) -> Parsed<NodeId> {
        self.push_at(self.scanner.since(start), kind)
    }

    fn push_at(&mut self, span: Span, kind: Kind<'a>) -> Parsed<NodeId> {
        if self.is_strict() {
            types::check(&self.ast, &kind)?;
        }
        let id = NodeId(self.ast.nodes.len());
        if id.0 == MAX_NODES {
            return too_long(span);
        }
        for child in kind.children() {
            self.ast.nodes[child.0].parent = Some(id);
        }
        let value_type = types::infer(&self.ast, &kind);
        self.ast.nodes.push(Node {
            span,
            parent: None,
            value_type,
            kind,
        });
        Ok(id)
    }

    fn is_strict(&self) -> bool {
        !self.scanner.is_metricsql()
    }

    /// Every recursion passes through here.
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == MAX_NESTING {
            let offset = self.scanner.offset();
            let message =
                format!("the query is nested deeper than the limit of {MAX_NESTING} levels");
            return past_limit(Span::at(offset), message);
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }
}

fn too_long<T>(span: Span) -> Parsed<T> {
    let message =
        format!("the query is longer than the limit of {MAX_NODES} operands and operators");
    past_limit(Span::at(span.start), message)
}
