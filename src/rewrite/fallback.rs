//! Recognises queries that already read both an old name and its successor.
//!
//! Two operands of `or` are a fallback only if they say the same thing: `old{a="1"} or new{a="2"}` is two
//! conditions, and the first dies with the upgrade.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::likeness::{Adapters, Likeness, Shape};
use super::{Site, Use, names_in};
use crate::promql::{BinaryOp, Kind, MatchOp, NodeId, Selector};
use crate::span::Span;
use crate::upgrade::LabelChange;

#[derive(Default)]
pub struct Fallbacks {
    pub sides: Vec<OldSide>,
    /// For each use that has a newer twin, its position in `sides` and the pair.
    old: FxHashMap<usize, (usize, Pair)>,
    /// For each selector, the uses that are its older twins.
    older: FxHashMap<NodeId, Vec<usize>>,
}

/// An operand that is only there for older releases.
#[derive(Clone, Debug)]
pub struct OldSide {
    pub(super) chain: NodeId,
    pub operand: NodeId,
    pub(super) previous: Option<NodeId>,
    pub(super) next: Option<NodeId>,
    /// The operand next to it that says the same.
    pub(super) twin: Option<NodeId>,
    /// What dresses the twin up as this side, if no third side relies on that.
    pub(super) adapters: Option<Adapters>,
    /// The chain has no third operand.
    pub(super) alone: bool,
    /// The sides differ by nothing but the migration.
    pub(super) exact: bool,
    /// `absent(old) or absent(new)`
    pub always_fires: bool,
    pub pairs: Vec<Pair>,
}

#[derive(Clone, Copy, Debug)]
pub struct Pair {
    /// The position in the site's uses.
    pub old: usize,
    pub new: NodeId,
    /// How many hops lie between the names; none if only a label differs.
    pub hops: usize,
}

/// Hops still to go, then renamed labels still in use.
type Age = (usize, usize);
/// The youngest use of each selector shape in an operand.
type Profile = BTreeMap<Shape, (Age, usize)>;

impl Fallbacks {
    pub fn find(site: &Site) -> Self {
        let mut found = Self::default();
        let chains = if site.uses.is_empty() {
            Vec::new()
        } else {
            chains(site)
        };
        if !chains.is_empty() {
            let likeness = Likeness::new(site);
            for chain in &chains {
                found.add_twins(site, &likeness, chain);
                found.add_lookalikes(site, chain);
            }
        }
        found
    }

    /// The side that the use stands in, if it has a newer twin.
    pub fn old_side(&self, used: usize) -> Option<(&OldSide, Pair)> {
        let (side, pair) = self.old.get(&used)?;
        Some((self.sides.get(*side)?, *pair))
    }

    pub fn older_twins(&self, selector: NodeId) -> &[usize] {
        self.older.get(&selector).map_or(&[], Vec::as_slice)
    }

    fn add_twins(&mut self, site: &Site, likeness: &Likeness, chain: &Chain) {
        let mut groups: BTreeMap<Shape, Vec<(usize, Profile)>> = BTreeMap::new();
        for (position, operand) in chain.operands.iter().enumerate() {
            let profile = profile(site, likeness, *operand);
            // `and` only stands in for `or` when it joins absences.
            let absent = |(_, used): &(Age, usize)| is_negated(site, *used, *operand);
            if !profile.is_empty() && (chain.op == BinaryOp::Or || profile.values().all(absent)) {
                groups
                    .entry(likeness.shape(*operand))
                    .or_default()
                    .push((position, profile));
            }
        }
        for group in groups.values().filter(|group| group.len() > 1) {
            let mut generations: Vec<_> = group.iter().map(|(_, profile)| profile).collect();
            generations.sort_by_cached_key(|profile| ages(profile));
            generations.dedup_by_key(|profile| ages(profile));
            for (position, profile) in group {
                let operand = chain.operands[*position];
                let mut younger = generations
                    .iter()
                    .rev()
                    .map(|newer| pairs(site, likeness, operand, profile, newer));
                if let Some(pairs) = younger.find(|pairs| !pairs.is_empty()) {
                    let twin = |it: &NodeId| likeness.shape(*it) == likeness.shape(operand);
                    let mut side = chain.side(site, *position, pairs, twin);
                    let dressed = |node| Some(likeness.adapters(node)).filter(|it| it.core != node);
                    side.adapters = side
                        .twin
                        .and_then(dressed)
                        .filter(|_| group.len() == 2 && dressed(operand).is_none());
                    self.add(side);
                }
            }
        }
    }

    /// Where the successor needs another kind of query, the two sides cannot look alike.
    fn add_lookalikes(&mut self, site: &Site, chain: &Chain) {
        let unlike = |used: &Use| {
            used.history
                .hops
                .iter()
                .any(|hop| !hop.to.rewritable || hop.is_scaled())
        };
        if chain.op != BinaryOp::Or
            || !site.uses[site.uses_in(site.span(chain.top))]
                .iter()
                .any(unlike)
        {
            return;
        }
        let mut families: FxHashMap<&str, Vec<(NodeId, &Selector)>> = FxHashMap::default();
        for (node, selector) in site
            .ast
            .selectors()
            .filter(|(node, _)| site.span(chain.top).contains(site.span(*node)))
        {
            names_in(selector).for_each(|name| {
                families
                    .entry(family(&name.text))
                    .or_default()
                    .push((node, selector))
            });
        }
        for (position, operand) in chain.operands.iter().enumerate() {
            let span = site.span(*operand);
            let candidates = site.uses_in(span).filter(|old| !self.old.contains_key(old));
            let pairs: Vec<_> = candidates
                .filter_map(|old| lookalike(site, old, span, &families))
                .collect();
            if let Some(new) = pairs.first().map(|pair| site.span(pair.new)) {
                let side = chain.side(site, position, pairs, |it| site.span(*it).contains(new));
                self.add(OldSide {
                    exact: false,
                    ..side
                });
            }
        }
    }

    fn add(&mut self, side: OldSide) {
        for pair in &side.pairs {
            self.old
                .entry(pair.old)
                .or_insert((self.sides.len(), *pair));
            self.older.entry(pair.new).or_default().push(pair.old);
        }
        self.sides.push(side);
    }
}

/// The operands of `a or b or c`, or of the same with `and`.
struct Chain {
    top: NodeId,
    op: BinaryOp,
    operands: Vec<NodeId>,
}

impl Chain {
    fn side(
        &self,
        site: &Site,
        position: usize,
        pairs: Vec<Pair>,
        is_twin: impl Fn(&NodeId) -> bool,
    ) -> OldSide {
        let operand = self.operands[position];
        let previous = position.checked_sub(1).map(|before| self.operands[before]);
        let next = self.operands.get(position + 1).copied();
        OldSide {
            chain: self.top,
            operand,
            previous,
            next,
            twin: previous.into_iter().chain(next).find(is_twin),
            adapters: None,
            alone: self.operands.len() == 2,
            exact: true,
            always_fires: self.op == BinaryOp::Or
                && pairs.iter().any(|pair| is_negated(site, pair.old, operand)),
            pairs,
        }
    }
}

fn chains(site: &Site) -> Vec<Chain> {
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
        let (mut operands, mut rest) = (Vec::new(), top);
        while let Kind::Binary(link) = &site.ast[rest].kind
            && link.op == op
        {
            operands.push(link.rhs);
            rest = link.lhs;
        }
        operands.push(rest);
        operands.reverse();
        chains.push(Chain { top, op, operands });
    }
    chains
}

fn is_negated(site: &Site, used: usize, operand: NodeId) -> bool {
    let absent = site.place(site.uses[used].node).absent;
    absent.is_some_and(|call| site.span(operand).contains(site.span(call)))
}

fn profile(site: &Site, likeness: &Likeness, operand: NodeId) -> Profile {
    let core = site.span(likeness.adapters(operand).core);
    let mut profile = Profile::new();
    for index in site.uses_in(core) {
        let used = &site.uses[index];
        let entry = (
            (
                used.history.hops.len(),
                old_labels(site, used, core).count(),
            ),
            index,
        );
        let youngest = profile.entry(likeness.shape(used.node)).or_insert(entry);
        *youngest = entry.min(*youngest);
    }
    profile
}

fn ages(profile: &Profile) -> Vec<Age> {
    profile.values().map(|(age, _)| *age).collect()
}

/// The renames whose old label the selector, or the expression around it up to `within`, still uses.
pub fn old_labels<'a>(
    site: &'a Site,
    used: &'a Use,
    within: Span,
) -> impl Iterator<Item = &'a LabelChange> {
    used.history
        .labels
        .iter()
        .filter(|change| change.rename().is_some())
        .filter(move |change| {
            let matched = used
                .matchers_on(change.label())
                .any(|it| it.op != MatchOp::Equal || !it.value.text.is_empty());
            let flow = site.flow(change.label());
            matched
                || flow
                    .at(used.node)
                    .is_some_and(|it| it.mentions.iter().any(|it| within.contains(it.word.span)))
        })
}

/// Pairs the operand's uses with their twins in `newer`; empty unless all of `newer` is at least as young.
fn pairs(
    site: &Site,
    likeness: &Likeness,
    operand: NodeId,
    profile: &Profile,
    newer: &Profile,
) -> Vec<Pair> {
    let mut pairs = Vec::new();
    for old in site.uses_in(site.span(operand)) {
        let used = &site.uses[old];
        let shape = likeness.shape(used.node);
        let (Some((age, _)), Some((new_age, new))) = (profile.get(&shape), newer.get(&shape))
        else {
            continue;
        };
        let new = &site.uses[*new];
        let hops = if new.name.text == used.name.text {
            Some(0)
        } else {
            used.history.distance_to(&new.name.text)
        };
        match hops {
            Some(hops) if new_age < age => pairs.push(Pair {
                old,
                new: new.node,
                hops,
            }),
            _ if new_age == age => {}
            _ => return Vec::new(),
        }
    }
    pairs
}

fn lookalike(
    site: &Site,
    old: usize,
    own: Span,
    families: &FxHashMap<&str, Vec<(NodeId, &Selector)>>,
) -> Option<Pair> {
    let used = &site.uses[old];
    let hops = &used.history.hops;
    let first_unlike = hops
        .iter()
        .position(|hop| !hop.to.rewritable || hop.is_scaled())?;
    let agrees = |selector: &Selector| {
        let same = |it: &crate::promql::Matcher| {
            used.matchers_on(&it.label.text)
                .all(|mine| (mine.op, &mine.value.text) == (it.op, &it.value.text))
        };
        selector
            .matchers
            .iter()
            .filter(|it| it.label.text != super::NAME_LABEL)
            .all(same)
    };
    hops.iter()
        .enumerate()
        .skip(first_unlike)
        .find_map(|(index, hop)| {
            let mut relatives = families.get(family(&hop.to.name))?.iter();
            let is_new = |selector| names_in(selector).all(|name| name.text != used.name.text);
            let (new, _) = relatives
                .find(|(node, it)| !own.contains(site.span(*node)) && is_new(it) && agrees(it))?;
            Some(Pair {
                old,
                new: *new,
                hops: index + 1,
            })
        })
}

/// A summary's successor may be read through the `_bucket` of a histogram.
fn family(name: &str) -> &str {
    name.strip_suffix("_bucket").unwrap_or(name)
}
