//! Fallbacks whose sides cannot be twins, as the successor has another type or unit.

use rustc_hash::FxHashMap;

use super::chain::{Chain, stands_in_for_absence};
use super::{OldSide, Pair};
use crate::promql::behaviour::reads_samples;
use crate::promql::{BinaryOp, Kind, Matcher, NodeId, Selector};
use crate::rewrite::{NAME_LABEL, Site, Use, names_in};
use crate::upgrade::Hop;

/// The selectors of a chain that are no mere test for absence, by the family of their metric.
type Families<'a> = FxHashMap<&'a str, Vec<(NodeId, &'a Selector<'a>)>>;

fn is_unlike(hop: &Hop) -> bool {
    !hop.to.rewritable || hop.is_scaled()
}

/// `is_paired` tells the uses that already have a twin.
pub(super) fn find(site: &Site, chain: &Chain, is_paired: impl Fn(usize) -> bool) -> Vec<OldSide> {
    let whole = site.span(chain.top);
    let is_open =
        |used: &usize| !is_paired(*used) && site.uses[*used].history.hops.iter().any(is_unlike);
    if chain.op != BinaryOp::Or || !site.uses_in(whole).any(|used| is_open(&used)) {
        return Vec::new();
    }
    let mut families = Families::default();
    for (node, selector) in site
        .ast
        .selectors()
        .filter(|(node, _)| whole.contains(site.span(*node)))
    {
        let operand = chain.operand_around(site, node);
        if operand.is_some_and(|operand| !stands_in_for_absence(site, node, operand)) {
            names_in(selector).for_each(|name| {
                families
                    .entry(family(&name.text))
                    .or_default()
                    .push((node, selector))
            });
        }
    }
    let side = |(position, operand): (usize, NodeId)| {
        let candidates = site.uses_in(site.span(operand)).filter(is_open);
        let pairs: Vec<_> = candidates
            .filter_map(|old| pair(site, chain, old, operand, &families))
            .collect();
        let new = site.span(pairs.first()?.new);
        Some(OldSide {
            exact: false,
            ..chain.side(site, position, pairs, |it| site.span(*it).contains(new))
        })
    };
    chain.operands().enumerate().filter_map(side).collect()
}

/// What an operand asks of a selector, whatever the unit: `old > 500 or new < 0.1` asks two things.
#[derive(Default, PartialEq)]
struct Condition<'a> {
    functions: Vec<&'a str>,
    comparisons: Vec<BinaryOp>,
}

impl<'a> Condition<'a> {
    /// Metrics of different types are read through different functions.
    fn on(site: &Site<'a>, selector: NodeId, operand: NodeId, with_functions: bool) -> Self {
        let mut condition = Self::default();
        for (_, kind) in site.ancestors_within(selector, operand) {
            match kind {
                Kind::Call { function, .. } if with_functions && reads_samples(&function.text) => {
                    condition.functions.push(&function.text);
                }
                Kind::Binary(it) if it.op.is_comparison() => condition.comparisons.push(it.op),
                _ => {}
            }
        }
        condition
    }
}

fn pair(
    site: &Site,
    chain: &Chain,
    old: usize,
    operand: NodeId,
    families: &Families,
) -> Option<Pair> {
    let used = &site.uses[old];
    let hops = &used.history.hops;
    hops.iter()
        .enumerate()
        .skip(hops.iter().position(is_unlike)?)
        .find_map(|(index, hop)| {
            let fits = |(node, selector): &&(NodeId, &Selector)| {
                !site.span(operand).contains(site.span(*node))
                    && names_in(selector).all(|name| name.text != used.name.text)
                    && selector
                        .matchers
                        .iter()
                        .all(|matcher| is_compatible(used, hop, matcher))
            };
            let keeps_type = hops.iter().take(index + 1).all(|hop| hop.to.rewritable);
            let condition = Condition::on(site, used.node, operand, keeps_type);
            let agrees = |(node, _): &&(NodeId, &Selector)| {
                let around = chain.operand_around(site, *node);
                around.is_some_and(|it| Condition::on(site, *node, it, keeps_type) == condition)
            };
            let successors = families.get(family(&hop.to.name))?;
            let (new, _) = successors.iter().filter(fits).find(agrees)?;
            Some(Pair {
                old,
                new: *new,
                hops: index + 1,
            })
        })
}

/// Whether a matcher of the successor leaves it the series that the old selector picks.
fn is_compatible(old: &Use, hop: &Hop, matcher: &Matcher) -> bool {
    let label = &*matcher.label.text;
    let is_new_label = || {
        !hop.to.rewritable
            || hop
                .gained_labels()
                .chain(hop.renamed_labels.iter().map(|(_, new)| new))
                .any(|it| it == label)
    };
    match old.matchers_on(label).next() {
        _ if label == NAME_LABEL || label == "le" => true,
        Some(_) => old
            .matchers_on(label)
            .any(|it| (it.op, &it.value.text) == (matcher.op, &matcher.value.text)),
        None => is_new_label(),
    }
}

/// A summary's successor may be read through the `_bucket` of a histogram.
fn family(name: &str) -> &str {
    name.strip_suffix("_bucket").unwrap_or(name)
}
