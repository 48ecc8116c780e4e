//! Collects a parser's events into entries, within the limits.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::{Entry, Failure, Shape};
use crate::document::Quoting;
use crate::span::Span;

/// The deepest nesting of collections, counted through aliases.
const MAX_DEPTH: usize = 128;

/// The most that aliases may add to a text if they are written out.
const MAX_ALIAS_MIB: usize = 32;

/// What a node counts towards that, besides its text.
const NODE_BYTES: usize = 16;

/// The parser's number for an anchor, if the node has one.
pub type Anchor = Option<usize>;

#[derive(Default)]
pub struct Builder<'t> {
    pub entries: Vec<Entry<'t>>,
    /// The collections that are used as keys.
    pub complex_keys: Vec<usize>,
    open: Vec<Collection>,
    anchors: FxHashMap<usize, (usize, Size)>,
    alias_bytes: usize,
    last_end: usize,
}

struct Collection {
    index: usize,
    anchor: Anchor,
    is_mapping: bool,
    is_flow: bool,
    children: usize,
    size: Size,
}

/// Of a node with its aliases written out.
#[derive(Clone, Copy)]
struct Size {
    bytes: usize,
    depth: usize,
}

impl<'t> Builder<'t> {
    pub fn in_flow(&self) -> bool {
        self.open
            .last()
            .is_some_and(|collection| collection.is_flow)
    }

    /// Whether the innermost open collection is a mapping, and how many nodes it has.
    pub fn innermost(&self) -> Option<(bool, usize)> {
        self.open
            .last()
            .map(|collection| (collection.is_mapping, collection.children))
    }

    pub fn scalar(&mut self, value: Cow<'t, str>, quoting: Quoting, span: Span, anchor: Anchor) {
        let size = Size {
            bytes: NODE_BYTES + value.len(),
            depth: 0,
        };
        let index = self.push(Shape::Scalar(value, quoting), span);
        self.complete(index, size, anchor);
    }

    /// A value that is left out, placed at the end of what comes before it.
    pub fn omitted(&mut self, anchor: Anchor) {
        self.scalar(
            Cow::Borrowed(""),
            Quoting::Plain {
                in_flow: self.in_flow(),
            },
            Span::at(self.last_end),
            anchor,
        );
    }

    pub fn alias(&mut self, anchor: usize, span: Span) -> Result<(), Failure> {
        let &(target, size) = self
            .anchors
            .get(&anchor)
            .ok_or_else(|| Failure::syntax(span.start, "an alias stands inside its own anchor"))?;
        self.alias_bytes += size.bytes;
        if self.alias_bytes > MAX_ALIAS_MIB << 20 {
            return Err(Failure::limit(
                span.start,
                format!("aliases expand to more than the limit of {MAX_ALIAS_MIB} MiB"),
            ));
        }
        if self.open.len() + size.depth > MAX_DEPTH {
            return Err(too_deep(span.start));
        }
        let index = self.push(Shape::Alias(target), span);
        self.complete(index, size, None);
        Ok(())
    }

    pub fn open(
        &mut self,
        shape: Shape<'t>,
        start: usize,
        is_flow: bool,
        anchor: Anchor,
    ) -> Result<(), Failure> {
        if self.open.len() == MAX_DEPTH {
            return Err(too_deep(start));
        }
        if self
            .innermost()
            .is_some_and(|(is_mapping, children)| is_mapping && children % 2 == 0)
        {
            self.complex_keys.push(start);
        }
        let (is_mapping, is_flow) = (matches!(shape, Shape::Mapping), is_flow || self.in_flow());
        let index = self.push(shape, Span::at(start));
        self.open.push(Collection {
            index,
            anchor,
            is_mapping,
            is_flow,
            children: 0,
            size: Size {
                bytes: NODE_BYTES,
                depth: 1,
            },
        });
        Ok(())
    }

    /// `end` counts only for a flow collection; a block reaches from its first node to its last.
    pub fn close(&mut self, end: usize) {
        let Some(collection) = self.open.pop() else {
            return;
        };
        if collection.is_flow {
            self.last_end = self.last_end.max(end);
        }
        let next = self.entries.len();
        let first = self
            .entries
            .get(collection.index + 1)
            .filter(|_| !collection.is_flow)
            .map(|entry| entry.span.start);
        if let Some(entry) = self.entries.get_mut(collection.index) {
            entry.span = Span::new(first.unwrap_or(entry.span.start), self.last_end);
            entry.next = next;
        }
        self.complete(collection.index, collection.size, collection.anchor);
    }

    /// Fails once the text has too many nodes.
    pub fn check_room(&self) -> Result<(), Failure> {
        Failure::unless_room(self.entries.len(), self.last_end)
    }

    /// Forgets a broken document, which started with entry `first`.
    pub fn abandon(&mut self, first: usize) {
        self.entries.truncate(first);
        self.open.clear();
        self.anchors.clear();
    }

    /// Forgets everything.
    pub fn restart(&mut self) {
        let mut entries = std::mem::take(&mut self.entries);
        entries.clear();
        *self = Self {
            entries,
            ..Self::default()
        };
    }

    fn push(&mut self, shape: Shape<'t>, span: Span) -> usize {
        let index = self.entries.len();
        self.entries.push(Entry {
            shape,
            span,
            next: index + 1,
        });
        self.last_end = span.end;
        index
    }

    fn complete(&mut self, index: usize, size: Size, anchor: Anchor) {
        if let Some(anchor) = anchor {
            self.anchors.insert(anchor, (index, size));
        }
        if let Some(parent) = self.open.last_mut() {
            parent.children += 1;
            parent.size = Size {
                bytes: parent.size.bytes + size.bytes,
                depth: parent.size.depth.max(size.depth + 1),
            };
        }
    }
}

pub fn too_deep(offset: usize) -> Failure {
    Failure::limit(
        offset,
        format!("the nesting is deeper than the limit of {MAX_DEPTH} levels"),
    )
}
