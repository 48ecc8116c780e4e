//! The syntax tree. All spans are in the text that was parsed.

use std::borrow::Cow;

use crate::span::Span;

/// Nodes lie in one list, children before their parent and the root last,
/// so that no walk needs recursion however long a chain of operators is.
#[derive(Clone, Debug, Default)]
pub struct Ast<'a> {
    pub(super) nodes: Vec<Node<'a>>,
    /// `#` comments, without the line end.
    pub comments: Vec<Span>,
    /// It has a `sum(a) $x (b)`, which can be read in two ways.
    pub(super) has_lone_name: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(super) usize);

impl NodeId {
    /// The node's position among [`Ast::nodes`].
    pub const fn index(self) -> usize {
        self.0
    }
}

impl<'a> Ast<'a> {
    /// Every node, children first.
    pub fn nodes(
        &self,
    ) -> impl DoubleEndedIterator<Item = (NodeId, &Node<'a>)> + ExactSizeIterator {
        self.nodes
            .iter()
            .enumerate()
            .map(|(index, node)| (NodeId(index), node))
    }

    /// The whole query.
    #[cfg(test)]
    pub fn root(&self) -> NodeId {
        NodeId(self.nodes.len().saturating_sub(1))
    }

    pub fn selectors(&self) -> impl Iterator<Item = (NodeId, &Selector<'a>)> {
        self.nodes().filter_map(|(id, node)| match &node.kind {
            Kind::Selector(selector) => Some((id, selector)),
            _ => None,
        })
    }
}

impl<'a> std::ops::Index<NodeId> for Ast<'a> {
    type Output = Node<'a>;

    fn index(&self, id: NodeId) -> &Node<'a> {
        &self.nodes[id.0]
    }
}

#[derive(Clone, Debug)]
pub struct Node<'a> {
    /// From the first token to the last, without the space around them.
    pub span: Span,
    pub parent: Option<NodeId>,
    pub value_type: ValueType,
    pub kind: Kind<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueType {
    Scalar,
    String,
    Vector,
    Matrix,
    /// A hole or an unknown function decides.
    Unknown,
}

#[derive(Clone, Debug)]
pub enum Kind<'a> {
    /// A number, or a duration in seconds.
    Number(f64),
    String(Word<'a>),
    /// A template hole that stands for an operand.
    Hole,
    Selector(Selector<'a>),
    /// `selector[5m]`
    Range {
        inner: NodeId,
        window: Duration,
    },
    /// `expression[1h:5m]`
    Subquery {
        inner: NodeId,
        window: Duration,
        step: Option<Duration>,
    },
    /// One postfix modifier on `inner`.
    Modified {
        inner: NodeId,
        modifier: Modifier,
    },
    Paren(NodeId),
    Unary {
        negative: bool,
        inner: NodeId,
    },
    Binary(Binary<'a>),
    Call {
        function: Word<'a>,
        args: Vec<NodeId>,
    },
    /// `operator` is as written, in any letter case. The aggregated vector is the last argument.
    Aggregate {
        operator: Word<'a>,
        grouping: Option<Grouping<'a>>,
        args: Vec<NodeId>,
    },
    /// Operands in a construct whose meaning is unknown: a MetricsQL `WITH` or list, or juxtaposed holes.
    Opaque(Vec<NodeId>),
}

impl Kind<'_> {
    /// The direct children, in source order.
    pub fn children(&self) -> impl DoubleEndedIterator<Item = NodeId> {
        let (operands, list): (_, &[NodeId]) = match self {
            Self::Number(_) | Self::String(_) | Self::Hole | Self::Selector(_) => ([None; 2], &[]),
            Self::Range { inner, .. }
            | Self::Subquery { inner, .. }
            | Self::Modified { inner, .. }
            | Self::Paren(inner)
            | Self::Unary { inner, .. } => ([Some(*inner), None], &[]),
            Self::Binary(binary) => ([Some(binary.lhs), Some(binary.rhs)], &[]),
            Self::Call { args, .. } | Self::Aggregate { args, .. } | Self::Opaque(args) => {
                ([None; 2], args)
            }
        };
        operands.into_iter().flatten().chain(list.iter().copied())
    }
}

/// A name or the content of a string.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word<'a> {
    /// With escapes resolved.
    pub text: Cow<'a, str>,
    /// Without the quotes.
    pub span: Span,
    /// The quote character around it, if any.
    pub quote: Option<char>,
    /// A hole is part of it, so `text` is not what the server sees.
    pub templated: bool,
}

impl Word<'_> {
    /// With the quotes.
    pub fn outer_span(&self) -> Span {
        let quote = usize::from(self.quote.is_some());
        Span::new(self.span.start.saturating_sub(quote), self.span.end + quote)
    }

    /// The text, unless a hole is part of it.
    pub fn literal(&self) -> Option<&str> {
        (!self.templated).then_some(&*self.text)
    }
}

#[derive(Clone, Debug)]
pub struct Selector<'a> {
    /// The name before the braces, or a lone string inside them.
    pub name: Option<Word<'a>>,
    /// From `{` to `}`, both included.
    pub braces: Option<Span>,
    pub matchers: Vec<Matcher<'a>>,
    /// A hole stands for matchers that cannot be seen.
    pub open_ended: bool,
}

#[derive(Clone, Debug)]
pub struct Matcher<'a> {
    pub label: Word<'a>,
    pub op: MatchOp,
    pub op_span: Span,
    pub value: Word<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum MatchOp {
    Equal,
    NotEqual,
    Matches,
    NotMatches,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Duration {
    pub span: Span,
    /// Unknown where it depends on a hole, `step()` or `range()`.
    pub seconds: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Modifier {
    Offset(Duration),
    /// `@ time`, with the span of the time.
    At(Span),
    /// `anchored`, `smoothed`, or one of another dialect.
    Other,
}

#[derive(Clone, Debug)]
pub struct Binary<'a> {
    pub op: BinaryOp,
    pub op_span: Span,
    pub lhs: NodeId,
    pub rhs: NodeId,
    pub returns_bool: bool,
    pub matching: Option<Box<Matching<'a>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Or,
    And,
    Unless,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    TrimUpper,
    TrimLower,
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Atan2,
    Power,
    /// A hole, or an operator of another dialect; it binds loosest.
    Other,
}

impl BinaryOp {
    /// Higher binds tighter. Unary minus binds like [`Self::Multiply`].
    pub const fn precedence(self) -> u8 {
        match self {
            Self::Other => 0,
            Self::Or => 1,
            Self::And | Self::Unless => 2,
            Self::Equal
            | Self::NotEqual
            | Self::Less
            | Self::LessOrEqual
            | Self::Greater
            | Self::GreaterOrEqual
            | Self::TrimUpper
            | Self::TrimLower => 3,
            Self::Add | Self::Subtract => 4,
            Self::Multiply | Self::Divide | Self::Modulo | Self::Atan2 => 5,
            Self::Power => 6,
        }
    }

    pub const fn is_set(self) -> bool {
        matches!(self, Self::Or | Self::And | Self::Unless)
    }

    pub const fn is_comparison(self) -> bool {
        self.precedence() == 3 && !matches!(self, Self::TrimUpper | Self::TrimLower)
    }
}

/// `on(…)` or `ignoring(…)`, and what follows it.
#[derive(Clone, Debug)]
pub struct Matching<'a> {
    pub on: bool,
    pub labels: LabelList<'a>,
    pub group: Option<Group<'a>>,
}

/// `group_left` or `group_right`.
#[derive(Clone, Debug)]
pub struct Group<'a> {
    pub left: bool,
    pub keyword: Span,
    /// None if there are no parentheses.
    pub labels: Option<LabelList<'a>>,
}

/// `by (…)` or `without (…)`.
#[derive(Clone, Debug)]
pub struct Grouping<'a> {
    pub without: bool,
    pub labels: LabelList<'a>,
}

#[derive(Clone, Debug)]
pub struct LabelList<'a> {
    /// From `(` to `)`, both included.
    pub span: Span,
    /// The labels that no hole is part of.
    pub names: Vec<Word<'a>>,
    /// A hole stands for labels that cannot be seen.
    pub open_ended: bool,
}
