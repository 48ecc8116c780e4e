//! A place in a tree. Look-ups follow aliases and merge keys.

use super::{Entry, Shape, Tree, extent};
use crate::document::{Quoting, Text};
use crate::span::Span;

const MERGE_KEY: &str = "<<";

#[derive(Clone, Copy)]
pub struct Node<'t, 'a> {
    tree: &'t Tree<'t, 'a>,
    entry: &'t Entry<'t>,
    index: usize,
}

impl<'t, 'a> Node<'t, 'a> {
    pub(super) fn roots(tree: &'t Tree<'t, 'a>) -> impl Iterator<Item = Self> {
        Self::siblings(tree, 0, tree.entries.len())
    }

    fn at(tree: &'t Tree<'t, 'a>, index: usize) -> Option<Self> {
        tree.entries
            .get(index)
            .map(|entry| Self { tree, entry, index })
    }

    fn siblings(tree: &'t Tree<'t, 'a>, first: usize, end: usize) -> impl Iterator<Item = Self> {
        let mut index = first;
        std::iter::from_fn(move || {
            let node = Self::at(tree, index).filter(|_| index < end)?;
            index = node.entry.next;
            Some(node)
        })
    }

    /// The node that an alias stands for, or else this one.
    pub fn resolved(self) -> Self {
        match self.entry.shape {
            Shape::Alias(target) => Self::at(self.tree, target).unwrap_or(self),
            _ => self,
        }
    }

    pub fn is_mapping(self) -> bool {
        matches!(self.entry.shape, Shape::Mapping)
    }

    pub fn is_sequence(self) -> bool {
        matches!(self.entry.shape, Shape::Sequence)
    }

    /// The value of a scalar. In a template, a letter stands for each hole.
    pub fn as_str(self) -> Option<&'t str> {
        match &self.entry.shape {
            Shape::Scalar(value, _) => Some(value),
            _ => None,
        }
    }

    pub fn is_plain(self) -> bool {
        matches!(self.entry.shape, Shape::Scalar(_, Quoting::Plain { .. }))
    }

    pub fn is_null(self) -> bool {
        self.is_plain() && matches!(self.as_str(), Some("" | "~" | "null" | "Null" | "NULL"))
    }

    /// The items of a sequence, or the keys and values of a mapping, as written: aliases are not resolved.
    pub fn children(self) -> impl Iterator<Item = Self> {
        Self::siblings(self.tree, self.index + 1, self.entry.next)
    }

    /// The items of a sequence.
    pub fn items(self) -> impl Iterator<Item = Self> {
        self.children()
            .take_while(move |_| self.is_sequence())
            .map(Self::resolved)
    }

    /// The keys and values of a mapping, as written.
    pub fn pairs(self) -> impl Iterator<Item = (Self, Self)> {
        let mut children = self.children().take_while(move |_| self.is_mapping());
        std::iter::from_fn(move || Some((children.next()?, children.next()?)))
    }

    /// The keys and values of a mapping, and then those that it merges in.
    pub fn merged_pairs(self) -> Vec<(Self, Self)> {
        let own = self
            .pairs()
            .filter(|(key, _)| key.as_str() != Some(MERGE_KEY));
        let mut pairs: Vec<_> = own.map(|(key, value)| (key, value.resolved())).collect();
        pairs.extend(self.merged().flat_map(Self::merged_pairs));
        pairs
    }

    fn merged(self) -> impl Iterator<Item = Self> {
        self.own(MERGE_KEY)
            .flat_map(|value| value.items().chain([value]))
            .filter(|node| node.is_mapping())
    }

    fn own(self, key: &str) -> impl Iterator<Item = Self> {
        self.pairs()
            .filter(move |(name, _)| name.as_str() == Some(key))
            .map(|(_, value)| value.resolved())
    }

    pub fn get(self, key: &str) -> Option<Self> {
        let mut merges = false;
        for (name, value) in self.pairs() {
            match name.as_str() {
                Some(name) if name == key => return Some(value.resolved()),
                name => merges |= name == Some(MERGE_KEY),
            }
        }
        if merges {
            self.merged().find_map(|merged| merged.get(key))
        } else {
            None
        }
    }

    /// Every value of the key: the branches of a template may each give one.
    pub fn get_all(self, key: &str) -> impl Iterator<Item = Self> {
        self.get(key).into_iter().chain(self.own(key).skip(1))
    }

    pub fn get_str(self, key: &str) -> Option<&'t str> {
        self.get(key)?.as_str()
    }

    pub fn has(self, key: &str) -> bool {
        self.get(key).is_some()
    }

    /// Where the node is written in the file.
    pub fn file_span(self) -> Span {
        self.tree.text.file_span(self.entry.span)
    }

    /// The value of a scalar with its holes, without the blank lines around a block; empty for null.
    pub fn text(self) -> Option<Text<'a>> {
        let Shape::Scalar(_, quoting) = self.entry.shape else {
            return None;
        };
        let span = if self.is_null() {
            Span::at(self.entry.span.start)
        } else {
            self.content(quoting)
        };
        Some(self.tree.text.decode(span, quoting))
    }

    fn content(self, quoting: Quoting) -> Span {
        let span = self.entry.span;
        match quoting.quote_length() {
            0 => extent::with_own_holes(&self.tree.text, span, quoting),
            quote => Span::new(span.start + quote, span.end.saturating_sub(quote)),
        }
    }

    /// Whether a template has a say in the node.
    pub fn has_holes(self) -> bool {
        !self.tree.text.holes_in(self.entry.span).is_empty()
    }

    /// Whether a template may add to this scalar from outside its text.
    pub fn may_continue(self) -> bool {
        match self.entry.shape {
            Shape::Scalar(_, quoting) if quoting.quote_length() == 0 => {
                extent::may_continue(&self.tree.text, self.content(quoting))
            }
            _ => false,
        }
    }
}
