//! Operands that say the same thing in the terms of two releases.

use std::collections::BTreeMap;

use super::chain::Chain;
use super::likeness::{Likeness, Shape};
use super::{OldSide, Pair};
use crate::promql::{BinaryOp, Kind, MatchOp, NodeId};
use crate::rewrite::syntax::{Unit, rounded};
use crate::rewrite::{Form, Site, Use};
use crate::span::Span;
use crate::upgrade::LabelChange;

/// Hops still to go, then renamed labels still in use.
type Age = (usize, usize);
/// The youngest use of each selector shape in an operand.
type Profile = BTreeMap<Shape, (Age, usize)>;

pub(super) fn find(site: &Site, likeness: &Likeness, chain: &Chain) -> Vec<OldSide> {
    let mut groups: BTreeMap<Shape, Vec<(usize, Profile)>> = BTreeMap::new();
    for (position, operand) in chain.operands().enumerate() {
        let profile = profile(site, likeness, operand);
        // `and` only stands in for `or` when it joins absences.
        let is_absence = |(_, used): &(Age, usize)| {
            let call = site.place(site.uses[*used].node).absent;
            call.is_some_and(|call| site.span(operand).contains(site.span(call)))
        };
        if !profile.is_empty() && (chain.op == BinaryOp::Or || profile.values().all(is_absence)) {
            groups
                .entry(likeness.shape(operand))
                .or_default()
                .push((position, profile));
        }
    }
    groups
        .values()
        .filter(|group| group.len() > 1)
        .flat_map(|group| old_sides(site, likeness, chain, group))
        .collect()
}

/// `group` has the operands of one shape, by their position in the chain.
fn old_sides(
    site: &Site,
    likeness: &Likeness,
    chain: &Chain,
    group: &[(usize, Profile)],
) -> Vec<OldSide> {
    let mut generations: Vec<_> = group.iter().collect();
    generations.sort_by_cached_key(|(_, profile)| ages(profile));
    generations.dedup_by_key(|(_, profile)| ages(profile));
    let dressed = |node| Some(likeness.adapters(node)).filter(|it| it.core != node);
    let at = |position: Option<usize>| {
        group
            .binary_search_by_key(&position?, |(at, _)| *at)
            .ok()
            .and_then(|index| group.get(index))
    };
    let mut is_first = true;
    let side = |(position, profile): &(usize, Profile)| {
        let operand = chain.operand(*position);
        let is_sure = |(at, _): &&(usize, Profile)| {
            !site.has_branches()
                || !site.is_optional_beside(site.span(chain.operand(*at)), site.span(operand))
        };
        let neighbours = [at(position.checked_sub(1)), at(Some(position + 1))]
            .into_iter()
            .flatten();
        let candidates = neighbours
            .chain(generations.iter().rev().copied())
            .filter(is_sure);
        let mut paired = candidates
            .map(|(at, newer)| (*at, newer, pairs(site, likeness, operand, profile, newer)));
        let (newer_at, newer, found) = paired.find(|(.., pairs)| !pairs.is_empty())?;
        let exact = found
            .iter()
            .all(|pair| units_agree(site, pair, operand, chain.operand(newer_at)));
        let mut side = chain.side(site, *position, found, |it| {
            likeness.shape(*it) == likeness.shape(operand)
        });
        let dressed_twin = side.twin.and_then(dressed);
        side.evens_labels |= dressed_twin.is_some();
        side.adapters =
            dressed_twin.filter(|_| generations.len() == 2 && dressed(operand).is_none());
        if std::mem::take(&mut is_first) {
            let copies = group
                .iter()
                .filter(|(at, other)| *at != newer_at && ages(other) == ages(newer));
            side.repeats = copies
                .flat_map(|(_, other)| pairs(site, likeness, operand, profile, other))
                .map(|it| (it.new, it.old))
                .collect();
        }
        Some(OldSide {
            exact,
            core: likeness.adapters(operand).core,
            ..side
        })
    };
    group.iter().filter_map(side).collect()
}

/// Whether the factors in the two operands make up for a change of unit between the names.
fn units_agree(site: &Site, pair: &Pair, old_operand: NodeId, new_operand: NodeId) -> bool {
    let used = &site.uses[pair.old];
    let form =
        Form::forward(used.history.hops.get(..pair.hops).unwrap_or_default()).unwrap_or_default();
    let Some(scale) = form.scale.or(form.bucket_scale) else {
        return true;
    };
    let counts = Unit::around(site, used.node)
        .is_ok_and(|unit| unit.scale_back(site, Some(scale)).is_none());
    let ratio = rounded(factor(site, used.node, old_operand) / factor(site, pair.new, new_operand));
    if counts {
        ratio == 1.0
    } else {
        [scale, scale * scale].map(rounded).contains(&ratio)
    }
}

/// The product of the numbers that the selector is multiplied and divided by within `operand`.
fn factor(site: &Site, selector: NodeId, operand: NodeId) -> f64 {
    let step = |(_, kind): (NodeId, &Kind)| match kind {
        Kind::Binary(binary) => match (binary.op, &site.ast[binary.rhs].kind) {
            (BinaryOp::Multiply, Kind::Number(number)) => *number,
            (BinaryOp::Divide, Kind::Number(number)) => number.recip(),
            _ => 1.0,
        },
        _ => 1.0,
    };
    site.ancestors_within(selector, operand).map(step).product()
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
                    .is_some_and(|it| site.mentions_in(it, within).next().is_some())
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
