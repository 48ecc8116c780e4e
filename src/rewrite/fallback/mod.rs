//! Recognises queries that already read both an old name and its successor.
//!
//! Two operands of `or` are a fallback only if they say the same thing: `old{a="1"} or new{a="2"}` is two
//! conditions, and the first dies with the upgrade.

mod chain;
mod likeness;
mod lookalikes;
mod twins;

use rustc_hash::FxHashMap;

pub use twins::old_labels;

use super::Site;
use crate::promql::NodeId;
use likeness::{Adapters, Likeness};

#[derive(Default)]
pub struct Fallbacks {
    sides: Vec<OldSide>,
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
    /// The operand without what dresses it up as an older side.
    pub core: NodeId,
    /// The operator or a wrapper makes up for labels that only one side has.
    pub(super) evens_labels: bool,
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
    /// Something has a result where a name is missing, so `or` never gets to the other name.
    pub never_yields: bool,
    pub pairs: Vec<Pair>,
    /// Further copies of the newer selectors in the chain, each with the use that stands in for it.
    repeats: Vec<(NodeId, usize)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Pair {
    /// The position in the site's uses.
    pub old: usize,
    pub new: NodeId,
    /// How many hops lie between the names; none if only a label differs.
    pub hops: usize,
}

impl Fallbacks {
    pub fn find(site: &Site) -> Self {
        let mut found = Self::default();
        let chains = if site.uses.is_empty() {
            Vec::new()
        } else {
            chain::all(site)
        };
        if !chains.is_empty() {
            let likeness = Likeness::new(site);
            for chain in &chains {
                found.add(twins::find(site, &likeness, chain));
                found.add(lookalikes::find(site, chain, |used| {
                    found.old.contains_key(&used)
                }));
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

    /// A use belongs to the innermost side that it stands in.
    fn add(&mut self, sides: Vec<OldSide>) {
        for side in sides {
            for pair in &side.pairs {
                self.old
                    .entry(pair.old)
                    .or_insert((self.sides.len(), *pair));
                self.older.entry(pair.new).or_default().push(pair.old);
            }
            for (new, old) in &side.repeats {
                self.older.entry(*new).or_default().push(*old);
            }
            self.sides.push(side);
        }
    }
}
