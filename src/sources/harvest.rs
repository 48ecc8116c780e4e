//! Collects what the sources find, and puts it in order.

use std::cmp::Reverse;
use std::mem::take;

use rustc_hash::FxHashMap;

use super::language;
use super::scope::Scope;
use super::{Extraction, LabelUse, LabelUses, Query, Role};
use crate::document::{Node, Text, is_word_byte};
use crate::span::Span;

pub struct Harvest<'a> {
    pub file: &'a str,
    pub found: Extraction<'a>,
    /// The strings that have been tried as documents, and whether each was one.
    pub entered: FxHashMap<Span, bool>,
}

impl<'a> Harvest<'a> {
    pub fn new(file: &'a str) -> Self {
        Self {
            file,
            found: Extraction::default(),
            entered: FxHashMap::default(),
        }
    }

    /// Adds the scalar as a query, unless it is in another language or has no text of its own.
    pub fn query(
        &mut self,
        node: Node<'_, 'a>,
        role: Role,
        scope: &Scope,
    ) -> Option<&mut Query<'a>> {
        let text = node.text()?;
        match text.printed_literal().filter(|_| node.is_plain()) {
            Some(literal) => self.query_text(
                literal,
                if role == Role::Rule {
                    Role::Expression
                } else {
                    role
                },
                scope,
            ),
            None => self.query_text(text, role, scope),
        }
    }

    /// Adds each value of these keys as a query.
    pub fn queries(&mut self, mapping: Node<'_, 'a>, keys: &[&str], role: Role, scope: &Scope) {
        for value in keys.iter().flat_map(|key| mapping.get_all(key)) {
            self.query(value, role, scope);
        }
    }

    pub fn query_text(
        &mut self,
        text: Text<'a>,
        role: Role,
        scope: &Scope,
    ) -> Option<&mut Query<'a>> {
        let text = self.with_holes(text, scope);
        let masked = text.masked(' ');
        if masked.trim_start().is_empty() && (role != Role::Rule || !text.holes().is_empty()) {
            return None;
        }
        let Some(dialect) = scope.dialect.filter(|_| !language::is_foreign(&masked)) else {
            self.found.foreign.push(text.file_span(text.span()));
            return None;
        };
        let dialect = language::dialect(&masked, dialect);
        let owners = scope
            .holder
            .map(|holder| holder.owner())
            .into_iter()
            .collect();
        self.found.queries.push(Query {
            text,
            role,
            dialect,
            owners,
            label_uses: LabelUses::default(),
            caution: None,
        });
        self.found.queries.last_mut()
    }

    /// Finds the holes that a well-formed document leaves in its strings.
    pub fn with_holes(&mut self, text: Text<'a>, scope: &Scope) -> Text<'a> {
        let text = text
            .as_template(&mut self.found.comments)
            .with_variables(scope.variables);
        if text.holes().is_empty() {
            text
        } else {
            text.with_trimmed_space()
        }
    }

    pub fn foreign<'t>(&mut self, nodes: impl IntoIterator<Item = Node<'t, 't>>) {
        self.found
            .foreign
            .extend(nodes.into_iter().map(Node::file_span));
    }

    pub fn prose<'t>(&mut self, nodes: impl IntoIterator<Item = Node<'t, 't>>) {
        self.found
            .prose
            .extend(nodes.into_iter().map(Node::file_span));
    }

    pub fn finish(self) -> Extraction<'a> {
        let mut found = self.found;
        found.queries = distinct_queries(take(&mut found.queries));
        found
            .filters
            .sort_by_cached_key(|filter| place(&filter.regex));
        found.filters.dedup_by_key(|filter| place(&filter.regex));
        let mut lists = FxHashMap::default();
        for filter in &mut found.filters {
            let next = lists.len();
            filter.list = *lists.entry(filter.list).or_insert(next);
        }
        for spans in [&mut found.comments, &mut found.foreign, &mut found.prose] {
            spans.retain(|span| !span.is_empty());
            spans.sort_unstable_by_key(|span| (span.start, Reverse(span.end)));
            spans.dedup_by(|later, earlier| earlier.contains(*later));
        }
        found.problems.sort_by_key(|problem| problem.span);
        found.problems.dedup_by_key(|problem| problem.span);
        found
    }
}

/// The label that `span` of `text` names, if it is written bare.
pub fn label_use(text: &Text, span: Span) -> Option<LabelUse> {
    let name = span.of(text.as_str());
    let is_bare = !name.is_empty() && name.bytes().all(is_word_byte) && text.raw(span) == name;
    is_bare.then(|| LabelUse {
        name: name.to_owned(),
        span: text.file_span(span),
    })
}

/// The label that a scalar names.
pub fn label_node(node: Node) -> Option<LabelUse> {
    node.text().and_then(|text| label_use(&text, text.span()))
}

fn place(text: &Text) -> Span {
    text.file_span(text.span())
}

/// In the order of the file. Aliases and the readings of a template's branches find one place several times.
fn distinct_queries(mut queries: Vec<Query>) -> Vec<Query> {
    // Of several that start at one place, the longest and best understood stays.
    let rank = |query: &Query| {
        let place = place(&query.text);
        (
            place.start,
            Reverse(place.end),
            query.role == Role::Guess,
            query.role != Role::Rule,
        )
    };
    if !queries.is_sorted_by_key(rank) {
        queries.sort_by_cached_key(rank);
    }
    let mut distinct = Vec::with_capacity(queries.len());
    let mut queries = queries.into_iter().peekable();
    while let Some(mut query) = queries.next() {
        let here = place(&query.text);
        let is_same = |other: &Query| place(&other.text) == here;
        let meets = |other: &Query| is_same(other) || place(&other.text).overlaps(here);
        let repeats = std::iter::from_fn(|| queries.next_if(meets));
        let repeats: Vec<_> = repeats
            .filter(|it| is_same(it) && it.role != Role::Guess)
            .collect();
        if !repeats.is_empty() {
            absorb(&mut query, repeats);
        }
        distinct.push(query);
    }
    distinct
}

fn absorb(query: &mut Query, repeats: Vec<Query>) {
    let mut label_uses = vec![take(&mut query.label_uses)];
    for mut repeat in repeats {
        query.owners.append(&mut repeat.owners);
        query.caution = query.caution.or(repeat.caution);
        label_uses.push(repeat.label_uses);
    }
    query.label_uses = LabelUses::union(label_uses);
    let place = place(&query.text);
    query
        .owners
        .sort_by_key(|owner| (!owner.span.contains(place), owner.span));
    query.owners.dedup();
}
