//! One reading of one query, with what the catalog knows about its selectors.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::place::{self, Place};
use crate::finding::OwnerKind;
use crate::promql::{
    Ast, Flow, Kind, MatchOp, Matcher, Mention, NodeId, Selector, Strand, Word, is_name_byte,
};
use crate::sources::{Query, Role};
use crate::span::{Hole, HoleKind, Span};
use crate::upgrade::{History, Hop, Upgrade};

pub const NAME_LABEL: &str = "__name__";

pub struct Site<'a> {
    pub query: &'a Query<'a>,
    pub ast: &'a Ast<'a>,
    /// In the order of the text.
    pub uses: Vec<Use<'a>>,
    places: OnceCell<Vec<Place>>,
    flows: RefCell<FxHashMap<String, Rc<Flow>>>,
    words: RefCell<FxHashMap<String, bool>>,
    has_branches: bool,
}

/// A selector of one metric that the catalog knows.
pub struct Use<'a> {
    pub node: NodeId,
    pub selector: &'a Selector<'a>,
    pub name: &'a Word<'a>,
    pub history: Arc<History>,
}

impl<'a> Use<'a> {
    /// The move of the name's old meaning, unless a matcher on a new label shows that the query knows of it.
    pub fn reuse(&self) -> Option<&Hop> {
        let is_known = |hop: &Hop| {
            hop.gained_labels()
                .any(|label| self.matchers_on(label).next().is_some())
        };
        self.history.reuse.as_ref().filter(|hop| !is_known(hop))
    }

    /// Whether the name itself is affected at the target.
    pub fn is_affected(&self) -> bool {
        self.history.departure().is_some()
            || self.history.ending.is_some()
            || self.reuse().is_some()
    }

    pub fn matchers_on(&self, label: &str) -> impl Iterator<Item = &'a Matcher<'a>> {
        self.selector
            .matchers
            .iter()
            .filter(move |matcher| matcher.label.literal() == Some(label))
    }
}

/// The metric names that a selector spells out, other than in a regex.
pub fn names_in<'a>(selector: &'a Selector<'a>) -> impl Iterator<Item = &'a Word<'a>> {
    let matchers = selector
        .matchers
        .iter()
        .filter(|it| it.op == MatchOp::Equal && it.label.text == NAME_LABEL);
    selector
        .name
        .iter()
        .chain(matchers.map(|matcher| &matcher.value))
        .filter(|word| !word.templated)
}

/// `__name__=~"x"` selects one metric just as `x` does.
fn lone_pattern<'a>(selector: &'a Selector<'a>) -> Option<&'a Word<'a>> {
    let plain = |word: &Word| word.text.bytes().all(is_name_byte);
    let mut matchers = selector
        .matchers
        .iter()
        .filter(|it| it.op == MatchOp::Matches && it.label.text == NAME_LABEL);
    matchers
        .next()
        .map(|matcher| &matcher.value)
        .filter(|word| !word.templated && plain(word))
}

fn uses_with<'a>(ast: &'a Ast<'a>, history: impl Fn(&str) -> Option<Arc<History>>) -> Vec<Use<'a>> {
    let mut uses = Vec::new();
    for (node, selector) in ast.selectors() {
        for name in names_in(selector).chain(lone_pattern(selector)) {
            uses.extend(history(&name.text).map(|history| Use {
                node,
                selector,
                name,
                history,
            }));
        }
    }
    uses
}

/// The catalog may know a prefix's new name only from its old one. Beside that, it is the other side of a fallback.
fn unlisted_successors<'a>(ast: &'a Ast<'a>, known: &[Use], upgrade: &Upgrade) -> Vec<Use<'a>> {
    let unlisted: FxHashSet<&str> = known
        .iter()
        .flat_map(|used| &used.history.hops)
        .map(|hop| hop.to.name.as_str())
        .filter(|name| !upgrade.catalog().knows(name))
        .collect();
    if unlisted.is_empty() {
        return Vec::new();
    }
    uses_with(ast, |name| {
        unlisted.contains(name).then(|| Arc::new(History::of(name)))
    })
}

impl<'a> Site<'a> {
    pub fn new(query: &'a Query<'a>, ast: &'a Ast<'a>, upgrade: &Upgrade) -> Self {
        let mut uses = uses_with(ast, |name| upgrade.history(name));
        uses.extend(unlisted_successors(ast, &uses, upgrade));
        uses.sort_by_key(|used| used.name.span);
        Self {
            query,
            ast,
            uses,
            places: OnceCell::new(),
            flows: RefCell::default(),
            words: RefCell::default(),
            has_branches: query.text.holes().iter().any(|hole| is_branch(hole.kind)),
        }
    }

    pub fn text(&self, span: Span) -> &'a str {
        span.of(self.query.text.as_str())
    }

    pub fn span(&self, node: NodeId) -> Span {
        self.ast[node].span
    }

    pub fn parent(&self, node: NodeId) -> Option<(NodeId, &'a Kind<'a>)> {
        self.ast[node]
            .parent
            .map(|parent| (parent, &self.ast[parent].kind))
    }

    /// The nodes above `node`, up to and including `top`.
    pub fn ancestors_within(
        &self,
        node: NodeId,
        top: NodeId,
    ) -> impl Iterator<Item = (NodeId, &'a Kind<'a>)> {
        // A parent comes after its children.
        let ancestors =
            std::iter::successors(self.parent(node), |(parent, _)| self.parent(*parent));
        ancestors.take_while(move |(parent, _)| *parent <= top)
    }

    pub fn place(&self, node: NodeId) -> Place {
        let places = self
            .places
            .get_or_init(|| place::survey(self.ast, self.query.text.as_str()));
        places.get(node.index()).copied().unwrap_or_default()
    }

    pub fn flow(&self, label: &str) -> Rc<Flow> {
        let mut flows = self.flows.borrow_mut();
        Rc::clone(
            flows
                .entry(label.to_owned())
                .or_insert_with(|| Rc::new(Flow::new(self.ast, label))),
        )
    }

    /// Where the expression at `span` names the strand's label.
    pub fn mentions_in<'s>(
        &self,
        strand: &'s Strand,
        span: Span,
    ) -> impl Iterator<Item = &'s Mention> {
        // They come in the order of their nodes, which is that of the nodes' ends.
        let first = strand
            .mentions
            .partition_point(|it| self.span(it.node).end <= span.start);
        let candidates = strand
            .mentions
            .iter()
            .skip(first)
            .take_while(move |it| self.span(it.node).end <= span.end);
        candidates.filter(move |it| span.contains(it.word.span))
    }

    /// The positions in `uses` of those inside `span`.
    pub fn uses_in(&self, span: Span) -> std::ops::Range<usize> {
        let before = |offset| {
            self.uses
                .partition_point(|used| used.name.span.start < offset)
        };
        before(span.start)..before(span.end)
    }

    /// The position in `uses` of the selector at `node`.
    pub fn use_at(&self, node: NodeId) -> Option<usize> {
        self.uses_in(self.span(node)).next()
    }

    /// Whether the text goes to the server as it is, so that nothing can be put round it later.
    pub fn stands_alone(&self) -> bool {
        let is_panel = self
            .query
            .owners
            .iter()
            .any(|owner| owner.kind == OwnerKind::Panel);
        matches!(self.query.role, Role::Rule | Role::TestExpression)
            || is_panel && self.query.role == Role::Expression
    }

    pub fn has_branches(&self) -> bool {
        self.has_branches
    }

    /// Whether `word` is anywhere in the text: a cheap test before following a label.
    pub fn contains(&self, word: &str) -> bool {
        const SHORT: usize = 4096;
        let text = self.query.text.as_str();
        if text.len() < SHORT {
            return text.contains(word);
        }
        *self
            .words
            .borrow_mut()
            .entry(word.to_owned())
            .or_insert_with(|| text.contains(word))
    }

    /// The holes that overlap `span`.
    pub fn holes_in(&self, span: Span) -> impl Iterator<Item = &'a Hole> {
        let holes = self.query.text.holes();
        let later = holes
            .iter()
            .skip(holes.partition_point(|hole| hole.span.end <= span.start));
        later.take_while(move |hole| hole.span.start < span.end)
    }

    /// Whether `span` holds a template action that is more than a value, and so must stay where it is.
    pub fn holds_action(&self, span: Span) -> bool {
        self.holes_in(span).any(|hole| hole.kind != HoleKind::Value)
    }

    /// Whether the template can leave out `inner` and still keep `outer`.
    pub fn is_optional_beside(&self, inner: Span, outer: Span) -> bool {
        let gap = Span::new(inner.end.min(outer.end), inner.start.max(outer.start));
        let kinds = self.holes_in(gap).map(|hole| hole.kind);
        let (mut kinds, mut leaves) = (kinds.collect::<Vec<_>>(), HoleKind::Close);
        if outer < inner {
            kinds.reverse();
            leaves = HoleKind::Open;
        }
        // Walking away from `inner`, a block around it ends.
        let mut depth = 0_usize;
        kinds
            .into_iter()
            .filter(|kind| is_branch(*kind))
            .any(|kind| {
                let is_out = depth == 0 && (kind == leaves || kind == HoleKind::Else);
                if kind != HoleKind::Else {
                    depth = if kind == leaves {
                        depth.saturating_sub(1)
                    } else {
                        depth + 1
                    };
                }
                is_out
            })
    }

    /// Whether `span` holds such an action or a comment.
    pub fn holds_fixture(&self, span: Span) -> bool {
        self.holds_action(span)
            || self
                .ast
                .comments
                .iter()
                .any(|comment| span.overlaps(*comment))
    }

    /// Where a template outside the query names `label` of the result.
    pub fn template_uses(&self, label: &str) -> impl Iterator<Item = Span> {
        self.query
            .label_uses
            .iter()
            .filter(move |it| it.name == label)
            .map(|it| it.span)
    }
}

fn is_branch(kind: HoleKind) -> bool {
    matches!(kind, HoleKind::Open | HoleKind::Else | HoleKind::Close)
}
