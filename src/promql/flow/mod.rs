//! Follows one label through a query: where it comes from, who names it, where it ends.

mod tracer;

use super::{Ast, NodeId, Word};

/// The paths of one label. Any selector is taken to have the label.
#[derive(Debug)]
pub struct Flow {
    strands: Vec<Strand>,
    /// For each node, the strand of the label on its result.
    at: Vec<Option<usize>>,
}

/// Occurrences of the label that must keep the same name as each other.
#[derive(Debug, Default)]
pub struct Strand {
    pub id: usize,
    pub selectors: Vec<NodeId>,
    /// Where the query names the label, other than in matchers.
    pub mentions: Vec<Mention>,
    pub joins: Vec<Join>,
    /// The calls and group modifiers that write another value over the label.
    pub overwrites: Vec<NodeId>,
    /// A `without` leaves the label out of its list, and so groups on it.
    pub splits_groups: bool,
    pub in_result: bool,
    /// A hole or an unknown construct may use the label unseen.
    pub obscured: bool,
}

impl Strand {
    /// Whether a function of the query makes the label.
    pub fn is_created(&self) -> bool {
        self.mentions
            .iter()
            .any(|mention| mention.kind == MentionKind::Creates)
    }
}

#[derive(Clone, Debug)]
pub struct Mention {
    pub word: Word<'static>,
    /// The aggregation, operator or call that has the word.
    pub node: NodeId,
    pub kind: MentionKind,
}

impl Mention {
    fn new(word: &Word, node: NodeId, kind: MentionKind) -> Self {
        let Word {
            span,
            quote,
            templated,
            ..
        } = *word;
        Self {
            word: Word {
                text: word.text.to_string().into(),
                span,
                quote,
                templated,
            },
            node,
            kind,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MentionKind {
    /// `by`, `group_left`, the source of a label function, or a destination that is also a source.
    Reads,
    /// `on`
    JoinsOn,
    /// `without` or `ignoring`
    Excludes,
    /// Any other destination of a label function.
    Creates,
}

impl MentionKind {
    pub fn needs_label(self) -> bool {
        matches!(self, Self::Reads | Self::JoinsOn)
    }
}

/// An operator between two vectors, one of which has the label.
#[derive(Clone, Copy, Debug)]
pub struct Join {
    pub node: NodeId,
    /// The label takes part in the matching.
    pub matched: bool,
}

impl Flow {
    pub fn new(ast: &Ast, label: &str) -> Self {
        tracer::trace(ast, label)
    }

    /// The strand of the label on the result of `node`; None if the result cannot have it.
    pub fn at(&self, node: NodeId) -> Option<&Strand> {
        self.strands.get((*self.at.get(node.index())?)?)
    }

    pub fn strands(&self) -> impl Iterator<Item = &Strand> {
        self.strands.iter()
    }
}
