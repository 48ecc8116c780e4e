//! Runs of `or`, and of `and`, as flat lists of operands.

use super::{OldSide, Pair};
use crate::promql::behaviour::is_absent;
use crate::promql::{BinaryOp, Kind, NodeId};
use crate::rewrite::Site;

pub(super) struct Chain {
    pub top: NodeId,
    pub op: BinaryOp,
    links: Vec<Link>,
}

/// An operand, and its place in the run that holds it directly.
#[derive(Clone, Copy)]
struct Link {
    operand: NodeId,
    run: NodeId,
    previous: Option<NodeId>,
    next: Option<NodeId>,
    is_one_of_two: bool,
    /// How many earlier operands always have a result, and so hide those after them.
    constants_before: usize,
}

/// Inner chains first. One with chains in parentheses comes again with those opened.
pub(super) fn all(site: &Site) -> Vec<Chain> {
    let mut chains = Vec::new();
    for (top, node) in site.ast.nodes() {
        let Kind::Binary(binary) = &node.kind else {
            continue;
        };
        let op = binary.op;
        let continues =
            matches!(site.parent(top), Some((_, Kind::Binary(outer))) if outer.op == op);
        if continues
            || !matches!(op, BinaryOp::Or | BinaryOp::And)
            || site.uses_in(node.span).is_empty()
        {
            continue;
        }
        let direct = links(site, top, op);
        let opened = open(site, &direct, op);
        let differs = opened.len() > direct.len();
        chains.push(Chain::new(site, top, op, direct));
        chains.extend(differs.then(|| Chain::new(site, top, op, opened)));
    }
    chains
}

fn links(site: &Site, run: NodeId, op: BinaryOp) -> Vec<Link> {
    let (mut operands, mut rest) = (Vec::new(), run);
    while let Kind::Binary(link) = &site.ast[rest].kind
        && link.op == op
    {
        operands.push(link.rhs);
        rest = link.lhs;
    }
    operands.push(rest);
    operands.reverse();
    let link = |(position, operand): (usize, &NodeId)| Link {
        operand: *operand,
        run,
        previous: position.checked_sub(1).map(|before| operands[before]),
        next: operands.get(position + 1).copied(),
        is_one_of_two: operands.len() == 2,
        constants_before: 0,
    };
    operands.iter().enumerate().map(link).collect()
}

fn open(site: &Site, direct: &[Link], op: BinaryOp) -> Vec<Link> {
    let mut opened = Vec::new();
    let mut pending: Vec<_> = direct.iter().rev().copied().collect();
    while let Some(link) = pending.pop() {
        match site.ast[link.operand].kind {
            Kind::Paren(inner) if matches!(&site.ast[inner].kind, Kind::Binary(it) if it.op == op) =>
            {
                pending.extend(links(site, inner, op).into_iter().rev());
            }
            _ => opened.push(link),
        }
    }
    opened
}

impl Chain {
    fn new(site: &Site, top: NodeId, op: BinaryOp, mut links: Vec<Link>) -> Self {
        let mut constants = 0;
        for link in &mut links {
            link.constants_before = constants;
            constants += usize::from(is_constant(site, link.operand));
        }
        Self { top, op, links }
    }

    pub fn operand(&self, position: usize) -> NodeId {
        self.links[position].operand
    }

    pub fn operands(&self) -> impl Iterator<Item = NodeId> {
        self.links.iter().map(|link| link.operand)
    }

    pub fn operand_around(&self, site: &Site, node: NodeId) -> Option<NodeId> {
        self.link_around(site, node).map(|link| link.operand)
    }

    fn link_around(&self, site: &Site, node: NodeId) -> Option<&Link> {
        let start = site.span(node).start;
        self.links.get(
            self.links
                .partition_point(|link| site.span(link.operand).end <= start),
        )
    }

    pub fn side(
        &self,
        site: &Site,
        position: usize,
        pairs: Vec<Pair>,
        is_twin: impl Fn(&NodeId) -> bool,
    ) -> OldSide {
        let Link {
            operand,
            run,
            previous,
            next,
            is_one_of_two,
            constants_before,
        } = self.links[position];
        let is_masked = |pair: &Pair| {
            self.link_around(site, pair.new)
                .is_some_and(|link| link.constants_before != constants_before)
                || stands_in_for_absence(site, site.uses[pair.old].node, operand)
        };
        let has_matching = |node| match site.parent(node) {
            Some((_, Kind::Binary(link))) => link.matching.is_some(),
            _ => false,
        };
        OldSide {
            chain: run,
            operand,
            core: operand,
            repeats: Vec::new(),
            evens_labels: has_matching(operand) || next.is_some_and(has_matching),
            previous,
            next,
            twin: previous.into_iter().chain(next).find(is_twin),
            adapters: None,
            alone: is_one_of_two,
            exact: true,
            never_yields: self.op == BinaryOp::Or && pairs.iter().any(is_masked),
            pairs,
        }
    }
}

/// `vector(0)`, perhaps in parentheses.
fn is_constant(site: &Site, mut node: NodeId) -> bool {
    while let Kind::Paren(inner) = site.ast[node].kind {
        node = inner;
    }
    matches!(&site.ast[node].kind, Kind::Call { function, .. } if function.text == "vector")
}

/// Whether `operand` has a result even when the selector in it has no series.
pub(super) fn stands_in_for_absence(site: &Site, selector: NodeId, operand: NodeId) -> bool {
    let inside = |node: NodeId| site.span(node).contains(site.span(selector));
    site.ancestors_within(selector, operand)
        .any(|(_, kind)| match kind {
            Kind::Call { function, .. } => is_absent(&function.text) || function.text == "scalar",
            Kind::Binary(binary) => match binary.op {
                BinaryOp::Unless => inside(binary.rhs),
                BinaryOp::Or => is_constant(site, binary.lhs) || is_constant(site, binary.rhs),
                _ => false,
            },
            _ => false,
        })
}
