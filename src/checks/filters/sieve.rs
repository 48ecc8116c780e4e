//! What a relabeling step says about names, and how to add one to it.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::finding::{FixKind, Remedy, Subject};
use crate::promql::GoRegex;
use crate::rewrite::{Draft, alternatives};
use crate::sources::NameFilter;
use crate::span::Span;
use crate::upgrade::Upgrade;

/// The alternatives of a step that ask the same of its other source labels.
pub(super) struct Sieve<'a> {
    number: usize,
    pub filter: &'a NameFilter<'a>,
    /// What the other source labels must match; empty if anything will do.
    condition: Vec<&'a str>,
    /// The alternatives for the name, as written.
    pub parts: Vec<Span>,
    /// The alternatives that a template completes.
    pub templated: Vec<Span>,
    pub pattern: String,
    pub regex: Arc<GoRegex>,
}

pub(super) enum Obscure {
    /// The regex cannot be divided among the source labels.
    Fields,
    /// Prometheus would refuse this pattern.
    Pattern(String),
}

impl<'a> Sieve<'a> {
    pub fn all_of(
        number: usize,
        filter: &'a NameFilter,
        upgrade: &Upgrade,
    ) -> Result<Vec<Self>, Obscure> {
        let (text, holes) = (filter.regex.as_str(), filter.regex.holes());
        let sieve = |(condition, parts): (Vec<&'a str>, Vec<Span>)| {
            let (templated, parts): (Vec<_>, Vec<_>) = parts
                .into_iter()
                .partition(|part| holes.iter().any(|hole| hole.span.overlaps(*part)));
            let pattern = if holes.is_empty() && filter.source_labels == 1 {
                text.to_owned()
            } else {
                parts
                    .iter()
                    .map(|part| part.of(text))
                    .collect::<Vec<_>>()
                    .join("|")
            };
            let regex = upgrade
                .regex(&pattern)
                .ok_or_else(|| Obscure::Pattern(pattern.clone()))?;
            Ok(Self {
                number,
                filter,
                condition,
                parts,
                templated,
                pattern,
                regex,
            })
        };
        by_condition(filter)
            .ok_or(Obscure::Fields)?
            .into_iter()
            .map(sieve)
            .collect()
    }

    /// Whether this sieve matches `name` for every series that `other` is about.
    pub fn covers(&self, other: &Self, name: &str) -> bool {
        (self.condition.is_empty() || self.condition == other.condition)
            && self.regex.is_match(name)
    }

    pub fn is_conditional(&self) -> bool {
        !self.condition.is_empty()
    }

    pub fn is_of_same_step(&self, other: &Self) -> bool {
        self.number == other.number
    }

    pub fn name_at(&self, part: Span) -> Option<Cow<'a, str>> {
        alternatives::name_in(part.of(self.filter.regex.as_str()))
    }

    pub fn spelled(&self, name: &str) -> Option<Span> {
        self.parts
            .iter()
            .copied()
            .find(|part| self.name_at(*part).is_some_and(|it| it == name))
    }

    /// Where a finding about `name` points, in the file.
    pub fn place_of(&self, name: &str) -> Span {
        self.filter
            .regex
            .file_span(self.spelled(name).unwrap_or(self.filter.regex.span()))
    }

    /// Adds `names` beside `known`, which the sieve matches.
    pub fn add(&self, known: &str, names: &BTreeSet<&str>, doubt: Option<String>) -> Remedy {
        let regex = &self.filter.regex;
        let text = regex.as_str();
        let whole = Span::new(0, text.trim_end().len());
        let only_names =
            self.filter.source_labels == 1 && regex.holes().is_empty() && !text.contains("\\Q");
        let Some(old) = self.spelled(known).or(only_names.then_some(whole)) else {
            return Remedy::None(Some(
                "the name is not a plain alternative of the regex".into(),
            ));
        };
        let mut draft = Draft::new(FixKind::Replacement);
        draft.claims.push(old);
        let before = Span::new(0, old.start).of(text);
        let bare_field = self.filter.source_labels > 1
            && !(before.ends_with(['(', '|', ':'])
                && text
                    .get(old.end..)
                    .is_some_and(|it| it.starts_with(['|', ')'])));
        if bare_field {
            draft.insert(old.start, "(?:");
        }
        for name in names {
            let (offset, addition) = alternatives::beside(text, old, name);
            draft.insert(if bare_field { old.end } else { offset }, addition);
        }
        if bare_field {
            draft.insert(old.end, ")");
        }
        draft.doubt(doubt);
        draft.finish(regex, Subject::Filter(self.number))
    }
}

/// The alternatives for the name, under what each asks of the other source labels.
fn by_condition<'a>(filter: &'a NameFilter) -> Option<BTreeMap<Vec<&'a str>, Vec<Span>>> {
    let text = filter.regex.as_str();
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for part in alternatives::of(text, filter.regex.span()) {
        let mut fields = if filter.source_labels > 1 {
            alternatives::split(text, part, &filter.separator)
        } else {
            vec![part]
        };
        // A name that comes first may also be followed by `.*` in place of the other fields.
        if fields.len() != filter.source_labels && filter.position > 0 {
            return None;
        }
        let name = fields.remove(filter.position.min(fields.len().checked_sub(1)?));
        let mut condition: Vec<_> = fields.iter().map(|field| field.of(text)).collect();
        if condition
            .iter()
            .all(|field| matches!(*field, ".*" | "(.*)"))
        {
            condition.clear();
        }
        groups
            .entry(condition)
            .or_default()
            .extend(alternatives::of(text, name));
    }
    Some(groups)
}
