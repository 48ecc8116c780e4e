//! Tells which subexpressions say the same thing in the terms of different releases.

use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::promql::{
    Binary, BinaryOp, Duration, Kind, LabelList, MatchOp, Modifier, NodeId, Selector, Word,
};
use crate::rewrite::syntax::rounded;
use crate::rewrite::{NAME_LABEL, Site, Use, alternatives, bridge};

/// Equal for two nodes that differ only in layout and in what a migration changes.
pub(super) type Shape = u64;

pub(super) struct Likeness<'s> {
    site: &'s Site<'s>,
    /// Every label rename of the query's metrics, old to new.
    renamed: FxHashMap<&'s str, &'s str>,
    gained: FxHashSet<&'s str>,
    /// Gained labels that no matcher is needed for.
    incidental: FxHashSet<&'s str>,
    factors: Vec<f64>,
    shapes: Vec<Shape>,
}

/// What a bridge wraps round one side to give it the labels of another.
#[derive(Clone, Debug)]
pub struct Adapters {
    pub core: NodeId,
    /// The label outside and the label inside.
    pub renamed: Vec<(String, String)>,
}

impl<'s> Likeness<'s> {
    pub fn new(site: &'s Site<'s>) -> Self {
        let (renamed, gained, incidental) = Default::default();
        let mut this = Self {
            site,
            renamed,
            gained,
            incidental,
            factors: Vec::new(),
            shapes: Vec::new(),
        };
        let mut seen = FxHashSet::default();
        site.uses
            .iter()
            .filter(|used| seen.insert(&used.history.name))
            .for_each(|used| this.learn(used));
        for (id, _) in site.ast.nodes() {
            let shape = this
                .wrapped(id)
                .map_or_else(|| this.compute(id), |inner| this.shape(inner));
            this.shapes.push(shape);
        }
        this
    }

    fn learn(&mut self, used: &'s Use) {
        let mut factor = 1.0;
        for hop in &used.history.hops {
            self.renamed.extend(
                hop.renamed_labels
                    .iter()
                    .map(|(old, new)| (old.as_str(), new.as_str())),
            );
            self.gained.extend(
                hop.gained_labels()
                    .chain(&hop.dropped_labels)
                    .map(String::as_str),
            );
            self.incidental
                .extend(hop.to.added_labels.iter().map(String::as_str));
            factor *= hop.to.scale.or(hop.to.bucket_scale).unwrap_or(1.0);
            if hop.is_scaled() {
                self.factors
                    .extend([1, -1, 2, -2].map(|power| rounded(f64::powi(factor, power))));
            }
        }
        self.renamed.extend(
            used.history
                .labels
                .iter()
                .filter_map(|it| Some((it.label(), it.rename()?.0))),
        );
    }

    pub fn shape(&self, node: NodeId) -> Shape {
        self.shapes.get(node.index()).copied().unwrap_or_default()
    }

    pub fn adapters(&self, node: NodeId) -> Adapters {
        let mut found = Adapters {
            core: node,
            renamed: Vec::new(),
        };
        while let Some((inner, rename)) = self.adapter(found.core) {
            found.core = inner;
            found
                .renamed
                .extend(rename.map(|(outside, inside)| (outside.to_owned(), inside.to_owned())));
        }
        found
    }

    fn adapter(&self, node: NodeId) -> Option<(NodeId, Option<(&'s str, &'s str)>)> {
        match &self.site.ast[node].kind {
            Kind::Aggregate {
                operator,
                grouping: Some(grouping),
                args,
            } if operator.text == "sum" && grouping.without => {
                let names = &grouping.labels.names;
                let gained = !names.is_empty()
                    && names.iter().all(|name| {
                        self.gained
                            .iter()
                            .any(|label| self.newest(label) == self.newest(&name.text))
                    });
                Some((*args.first().filter(|_| gained)?, None))
            }
            Kind::Call { function, args } if function.text == "label_replace" => {
                let (inner, rest) = args.split_first()?;
                let strings: Option<Vec<_>> = rest.iter().map(|arg| self.string(*arg)).collect();
                match strings?[..] {
                    [label, "", "", ""] if self.is_renamed(label) => Some((*inner, None)),
                    [to, "$1", from, "(.*)"]
                        if to != from && self.newest(to) == self.newest(from) =>
                    {
                        Some((*inner, Some((to, from))))
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// The operand of a node that adds nothing to its meaning across releases.
    fn wrapped(&self, node: NodeId) -> Option<NodeId> {
        match &self.site.ast[node].kind {
            Kind::Paren(inner) => Some(*inner),
            Kind::Binary(binary) if matches!(binary.op, BinaryOp::Multiply | BinaryOp::Divide) => {
                let [left, right] = [binary.lhs, binary.rhs].map(|it| &self.site.ast[it].kind);
                let scales = matches!(right, Kind::Number(it) if self.factors.contains(it));
                let drops_name = || match left {
                    Kind::Paren(inner) => bridge::name_dropper(self.site, *inner).is_some(),
                    _ => false,
                };
                (scales || drops_name()).then_some(binary.lhs)
            }
            Kind::Binary(Binary {
                op: BinaryOp::Or | BinaryOp::And,
                lhs,
                rhs,
                ..
            }) => Some(*lhs).filter(|lhs| self.shape(*lhs) == self.shape(*rhs)),
            _ => self.adapter(node).map(|(inner, _)| inner),
        }
    }

    fn compute(&self, node: NodeId) -> Shape {
        let kind = &self.site.ast[node].kind;
        let state = &mut DefaultHasher::new();
        std::mem::discriminant(kind).hash(state);
        kind.children()
            .for_each(|child| self.shape(child).hash(state));
        match kind {
            Kind::Number(number) => number.to_bits().hash(state),
            Kind::String(word) => self.newest(self.spelling(word)).hash(state),
            Kind::Selector(selector) => self.selector(node, selector).hash(state),
            Kind::Range { window, .. } => self.duration(window).hash(state),
            Kind::Subquery { window, step, .. } => {
                (self.duration(window), step.map(|it| self.duration(&it))).hash(state)
            }
            Kind::Modified {
                modifier: Modifier::Offset(offset),
                ..
            } => self.duration(offset).hash(state),
            Kind::Modified { inner, .. } => self.suffix(node, *inner).trim().hash(state),
            Kind::Unary { negative, .. } => negative.hash(state),
            Kind::Binary(binary) => self.operator(binary, state),
            Kind::Call { function, .. } => self.spelling(function).hash(state),
            Kind::Aggregate {
                operator, grouping, ..
            } => {
                self.spelling(operator).to_ascii_lowercase().hash(state);
                grouping
                    .as_ref()
                    .map(|it| (it.without, self.labels(&it.labels)))
                    .hash(state);
            }
            Kind::Hole => self.site.query.text.raw(self.site.span(node)).hash(state),
            Kind::Paren(_) | Kind::Opaque(_) => {}
        }
        state.finish()
    }

    fn operator(&self, binary: &'s Binary, state: &mut DefaultHasher) {
        (
            self.site
                .query
                .text
                .raw(binary.op_span)
                .to_ascii_lowercase(),
            binary.returns_bool,
        )
            .hash(state);
        if let Some(matching) = &binary.matching {
            (matching.on, self.labels(&matching.labels)).hash(state);
            let copied = |list: &'s Option<LabelList>| {
                list.iter()
                    .flat_map(|it| self.labels(it))
                    .collect::<Vec<_>>()
            };
            matching
                .group
                .as_ref()
                .map(|group| (group.left, copied(&group.labels)))
                .hash(state);
        }
    }

    fn selector(&self, node: NodeId, selector: &'s Selector) -> impl Hash {
        let used = self.site.use_at(node).map(|index| &self.site.uses[index]);
        let hops = used.map_or(&[][..], |used| &used.history.hops);
        let written = used.map(|used| used.name).or(selector.name.as_ref());
        let name = hops
            .last()
            .map(|hop| hop.to.name.as_str())
            .or(written.map(|word| self.spelling(word)));
        let mut matchers: Vec<_> = selector
            .matchers
            .iter()
            .filter(|it| used.is_none() || it.label.text != NAME_LABEL)
            .map(|it| (self.spelling(&it.label), it.op, self.spelling(&it.value)))
            // A bridge tests a renamed label for presence to tell old series from new ones.
            .filter(|(label, _, value)| {
                !(self.incidental.contains(label) || value.is_empty() && self.is_renamed(label))
            })
            .map(|(label, op, value)| match op {
                MatchOp::Matches | MatchOp::NotMatches => {
                    (self.newest(label), op, alternatives::sorted(value))
                }
                MatchOp::Equal | MatchOp::NotEqual => (self.newest(label), op, value.to_owned()),
            })
            .collect();
        let needed = hops.iter().flat_map(|hop| &hop.to.matchers);
        matchers.extend(
            needed.map(|(label, value)| (self.newest(label), MatchOp::Equal, value.clone())),
        );
        matchers.sort_unstable();
        matchers.dedup();
        let span = self.site.span(node);
        let text = &self.site.query.text;
        let holes = self.site.holes_in(span).filter(|_| selector.open_ended);
        (
            name.unwrap_or_default(),
            matchers,
            holes.map(|hole| text.raw(hole.span)).collect::<Vec<_>>(),
        )
    }

    fn labels(&self, list: &'s LabelList) -> Vec<&'s str> {
        if list.open_ended {
            return vec![self.site.query.text.raw(list.span)];
        }
        let mut names: Vec<_> = list
            .names
            .iter()
            .map(|name| self.newest(&name.text))
            .collect();
        names.sort_unstable();
        names
    }

    fn duration(&self, duration: &Duration) -> Result<u64, &'s str> {
        duration
            .seconds
            .map(f64::to_bits)
            .ok_or_else(|| self.site.query.text.raw(duration.span))
    }

    fn suffix(&self, node: NodeId, inner: NodeId) -> &'s str {
        self.site
            .query
            .text
            .raw((self.site.span(inner).end..self.site.span(node).end).into())
    }

    fn spelling(&self, word: &'s Word) -> &'s str {
        word.literal()
            .unwrap_or_else(|| self.site.query.text.raw(word.span))
    }

    fn string(&self, node: NodeId) -> Option<&'s str> {
        match &self.site.ast[node].kind {
            // In a dashboard, `$1` looks like a variable.
            Kind::String(word) => Some(self.spelling(word)),
            _ => None,
        }
    }

    fn is_renamed(&self, label: &str) -> bool {
        self.renamed
            .iter()
            .any(|(old, new)| *old == label || *new == label)
    }

    fn newest(&self, label: &'s str) -> &'s str {
        let chain = std::iter::successors(Some(label), |label| self.renamed.get(label).copied());
        chain.take(self.renamed.len() + 1).last().unwrap_or(label)
    }
}
