//! What each construct of PromQL does to a label.

use super::{Flow, Join, Mention, MentionKind, Strand};
use crate::promql::behaviour::{is_absent, picks_series, reads_buckets};
use crate::promql::{
    Ast, Binary, BinaryOp, Grouping, Kind, LabelList, MatchOp, NodeId, ValueType, Word,
};

pub(super) fn trace(ast: &Ast, label: &str) -> Flow {
    let mut tracer = Tracer {
        ast,
        label,
        at: Vec::new(),
        links: Vec::new(),
        events: Vec::new(),
    };
    for (id, _) in ast.nodes() {
        let carrier = tracer.carrier_of(id);
        tracer.at.push(carrier);
    }
    tracer.finish()
}

enum Event {
    Selector(NodeId),
    Mention(Mention),
    Join(Join),
    Overwritten(NodeId),
    SplitsGroups,
    Obscured,
}

/// An occurrence of the label, as an element of a union-find forest.
type Carrier = Option<usize>;

struct Tracer<'a, 'l> {
    ast: &'a Ast<'a>,
    label: &'l str,
    at: Vec<Carrier>,
    links: Vec<usize>,
    events: Vec<(usize, Event)>,
}

impl<'a> Tracer<'a, '_> {
    fn carrier_of(&mut self, id: NodeId) -> Carrier {
        match &self.ast[id].kind {
            Kind::Number(_) | Kind::String(_) => None,
            Kind::Hole => self.start(Event::Obscured),
            Kind::Selector(_) => self.start(Event::Selector(id)),
            Kind::Range { inner, .. }
            | Kind::Subquery { inner, .. }
            | Kind::Modified { inner, .. }
            | Kind::Unary { inner, .. }
            | Kind::Paren(inner) => self.of(*inner),
            Kind::Binary(binary) => self.binary(id, binary),
            Kind::Call { function, args } => self.call(id, function, args),
            Kind::Aggregate {
                operator,
                grouping,
                args,
            } => self.aggregate(id, operator, grouping.as_ref(), args),
            Kind::Opaque(parts) => self.unknown(parts),
        }
    }

    fn binary(&mut self, id: NodeId, binary: &'a Binary<'a>) -> Carrier {
        let (left, right) = (self.of(binary.lhs), self.of(binary.rhs));
        let is_scalar = |side: NodeId| {
            let node = &self.ast[side];
            // A hole beside an operator is nearly always a threshold or a factor.
            node.value_type == ValueType::Scalar
                || (matches!(node.kind, Kind::Hole) && !binary.op.is_set())
        };
        match (is_scalar(binary.lhs), is_scalar(binary.rhs)) {
            (_, true) => return left,
            (true, _) => return right,
            _ => {}
        }
        let matching = binary.matching.as_deref();
        let listed = matching.and_then(|matching| self.find(&matching.labels));
        let matched = matching.is_none_or(|matching| matching.on == listed.is_some());
        let both = if matched || listed.is_some() {
            self.unite(left, right)
        } else {
            None
        };
        for side in [left, right] {
            self.note(side, Event::Join(Join { node: id, matched }));
            if matching.is_some_and(|matching| matching.labels.open_ended) {
                self.note(side, Event::Obscured);
            }
        }
        let kind = if matched {
            MentionKind::JoinsOn
        } else {
            MentionKind::Excludes
        };
        self.mention(both, listed, id, kind);
        match (
            binary.op,
            matching.and_then(|matching| matching.group.as_ref()),
        ) {
            (BinaryOp::Or | BinaryOp::Other, _) => self.unite(left, right),
            (BinaryOp::And | BinaryOp::Unless, _) => left,
            (_, None) => left.filter(|_| matched),
            (_, Some(group)) => {
                let (many, one) = if group.left {
                    (left, right)
                } else {
                    (right, left)
                };
                let copied = group.labels.as_ref().and_then(|labels| self.find(labels));
                self.mention(one, copied, id, MentionKind::Reads);
                if copied.is_none() {
                    return many;
                }
                self.note(many, Event::Overwritten(id));
                one
            }
        }
    }

    fn aggregate(
        &mut self,
        id: NodeId,
        operator: &Word,
        grouping: Option<&'a Grouping<'a>>,
        args: &[NodeId],
    ) -> Carrier {
        let input = args.last().and_then(|arg| self.of(*arg));
        let listed = grouping.and_then(|grouping| self.find(&grouping.labels));
        let without = grouping.is_some_and(|grouping| grouping.without);
        // `count_values` writes its label before it groups, and adds it to a `by`.
        let destination = args.first().filter(|arg| {
            operator.text.eq_ignore_ascii_case("count_values") && self.string(**arg).is_some()
        });
        let input = self.write(
            id,
            destination,
            input.filter(|_| without || destination.is_none()),
        );
        self.mention(
            input,
            listed,
            id,
            if without {
                MentionKind::Excludes
            } else {
                MentionKind::Reads
            },
        );
        let open = grouping.is_some_and(|grouping| grouping.labels.open_ended);
        if open {
            self.note(input, Event::Obscured);
        }
        if without && listed.is_none() {
            self.note(input, Event::SplitsGroups);
        }
        let is_grouped_on = if without {
            listed.is_none()
        } else {
            listed.is_some() || destination.is_some()
        };
        input.filter(|_| picks_series(&operator.text) || open || is_grouped_on)
    }

    fn call(&mut self, id: NodeId, function: &Word, args: &[NodeId]) -> Carrier {
        let input = args
            .iter()
            .fold(None, |all, arg| match self.ast[*arg].kind {
                Kind::Hole => all,
                _ => self.unite(all, self.of(*arg)),
            });
        let sources = match function.literal().unwrap_or_default() {
            "scalar" => return None,
            name if is_absent(name) => {
                return input.filter(|_| args.iter().any(|arg| self.pins_label(*arg)));
            }
            name if reads_buckets(name) && self.label == "le" => {
                return None;
            }
            "label_replace" => args.get(3..4),
            "label_join" => args.get(3..),
            "sort_by_label" | "sort_by_label_desc" => args.get(1..),
            _ => {
                // A function that is not PromQL's may take the label as a string.
                if function.templated || args.iter().any(|arg| self.string(*arg).is_some()) {
                    self.note(input, Event::Obscured);
                }
                return input;
            }
        };
        let sources = sources.unwrap_or_default();
        let destination = args.get(1).filter(|_| function.text.starts_with("label_"));
        if sources.iter().all(|source| self.string(*source).is_none()) {
            return self.write(id, destination, input);
        }
        // A label that is edited in place is the same label afterwards.
        for word in sources.iter().chain(destination) {
            self.mention(input, self.string(*word), id, MentionKind::Reads);
        }
        input
    }

    /// `absent` copies the labels that its selector pins to one value.
    fn pins_label(&self, mut node: NodeId) -> bool {
        loop {
            match &self.ast[node].kind {
                Kind::Paren(inner) | Kind::Range { inner, .. } | Kind::Modified { inner, .. } => {
                    node = *inner
                }
                Kind::Selector(selector) => {
                    let mut matchers = selector.matchers.iter();
                    return matchers
                        .any(|it| it.op == MatchOp::Equal && it.label.text == self.label);
                }
                _ => return false,
            }
        }
    }

    fn unknown(&mut self, parts: &[NodeId]) -> Carrier {
        let all = parts
            .iter()
            .fold(None, |all, part| self.unite(all, self.of(*part)));
        self.note(all, Event::Obscured);
        all
    }

    /// The label after a call that writes to `destination`.
    fn write(&mut self, id: NodeId, destination: Option<&NodeId>, input: Carrier) -> Carrier {
        let Some(word) = destination.and_then(|node| self.string(*node)) else {
            return input;
        };
        self.note(input, Event::Overwritten(id));
        self.start(Event::Mention(Mention::new(word, id, MentionKind::Creates)))
    }

    /// The string at `node`, if it is the label.
    fn string(&self, node: NodeId) -> Option<&'a Word<'a>> {
        match &self.ast[node].kind {
            Kind::String(word) if word.literal() == Some(self.label) => Some(word),
            _ => None,
        }
    }

    fn find(&self, list: &'a LabelList<'a>) -> Option<&'a Word<'a>> {
        list.names.iter().find(|word| word.text == self.label)
    }

    fn of(&self, node: NodeId) -> Carrier {
        self.at.get(node.index()).copied().flatten()
    }

    fn start(&mut self, event: Event) -> Carrier {
        let carrier = Some(self.links.len());
        self.links.push(self.links.len());
        self.note(carrier, event);
        carrier
    }

    fn note(&mut self, carrier: Carrier, event: Event) {
        self.events.extend(carrier.map(|carrier| (carrier, event)));
    }

    fn mention(
        &mut self,
        carrier: Carrier,
        word: Option<&'a Word<'a>>,
        node: NodeId,
        kind: MentionKind,
    ) {
        let Some(word) = word else { return };
        let event = Event::Mention(Mention::new(word, node, kind));
        if carrier.is_some() {
            self.note(carrier, event);
        } else {
            // No series has the label here, but a rename could bring it.
            self.start(event);
        }
    }

    fn unite(&mut self, a: Carrier, b: Carrier) -> Carrier {
        let (Some(a), Some(b)) = (a, b) else {
            return a.or(b);
        };
        let (a, b) = (self.root(a), self.root(b));
        self.links[a.max(b)] = a.min(b);
        Some(a.min(b))
    }

    fn root(&mut self, mut carrier: usize) -> usize {
        while self.links[carrier] != carrier {
            self.links[carrier] = self.links[self.links[carrier]];
            carrier = self.links[carrier];
        }
        carrier
    }

    fn finish(mut self) -> Flow {
        let mut strands: Vec<_> = (0..self.links.len())
            .map(|id| Strand {
                id,
                ..Strand::default()
            })
            .collect();
        for (carrier, event) in std::mem::take(&mut self.events) {
            let strand = &mut strands[self.root(carrier)];
            match event {
                Event::Selector(node) => strand.selectors.push(node),
                Event::Mention(mention) => strand.mentions.push(mention),
                Event::Join(join) => strand.joins.push(join),
                Event::Overwritten(node) => strand.overwrites.push(node),
                Event::SplitsGroups => strand.splits_groups = true,
                Event::Obscured => strand.obscured = true,
            }
        }
        let carriers = std::mem::take(&mut self.at);
        let at: Vec<_> = carriers
            .into_iter()
            .map(|carrier| carrier.map(|it| self.root(it)))
            .collect();
        if let Some(Some(result)) = at.last() {
            strands[*result].in_result = true;
        }
        Flow { strands, at }
    }
}
