//! What the nodes above a mapping say about it.

use crate::document::{Node, Variables};
use crate::finding::{Owner, OwnerKind};
use crate::promql::Dialect;

/// Handed down the tree. A source changes it for everything below the mapping that it is shown.
#[derive(Clone, Copy)]
pub struct Scope<'t, 'a> {
    /// The key that the node stands under, directly or as an item of a sequence.
    pub key: &'t str,
    /// The sequence that the node is an item of.
    pub list: Option<Node<'t, 'a>>,
    /// Absent where queries are in some other language.
    pub dialect: Option<Dialect>,
    pub variables: Variables,
    pub holder: Option<Holder<'t, 'a>>,
    pub section: Section<'t, 'a>,
    /// In how many strings the document is embedded.
    pub embedding: usize,
}

/// The parts of documents in which keys have a meaning of their own.
#[derive(Clone, Copy)]
pub enum Section<'t, 'a> {
    Anywhere,
    Dashboard,
    /// A dashboard's variable whose values come from a query.
    DashboardVariable,
    /// A Grafana alert, with its annotations.
    GrafanaAlert(Option<Node<'t, 'a>>),
    /// Pyrra's `indicator`.
    Indicator,
}

/// An [`Owner`] that costs nothing until a query needs it.
#[derive(Clone, Copy)]
pub struct Holder<'t, 'a> {
    pub kind: OwnerKind,
    pub name: Node<'t, 'a>,
    pub whole: Node<'t, 'a>,
}

impl Scope<'_, '_> {
    pub fn of_file() -> Self {
        Self {
            key: "",
            list: None,
            dialect: Some(Dialect::PromQl),
            variables: Variables::Environment,
            holder: None,
            section: Section::Anywhere,
            embedding: 0,
        }
    }

    /// For a document in a string, of which only the language is known.
    pub fn embedded<'t, 'a>(&self) -> Scope<'t, 'a> {
        Scope {
            dialect: self.dialect,
            embedding: self.embedding + 1,
            ..Scope::of_file()
        }
    }
}

impl<'t, 'a> Scope<'t, 'a> {
    /// Makes `whole` the owner of the queries in it, if it has a name.
    pub fn hold(&mut self, kind: OwnerKind, whole: Node<'t, 'a>, name: Option<Node<'t, 'a>>) {
        if let Some(name) = name.filter(|name| name.as_str().is_some()) {
            self.holder = Some(Holder { kind, name, whole });
        }
    }
}

impl Holder<'_, '_> {
    pub fn owner(self) -> Owner {
        let with_holes = self.name.has_holes().then(|| self.name.text()).flatten();
        let name = with_holes
            .as_ref()
            .map_or(self.name.as_str().unwrap_or_default(), |text| text.as_str());
        Owner {
            kind: self.kind,
            name: name.trim_end().to_owned(),
            span: self.whole.file_span(),
        }
    }
}
