//! One file for each kind of thing that holds queries. To add one, write its `read` and list it in [`SOURCES`].

mod adapter;
mod delivery;
mod grafana;
mod grafana_variable;
mod keda;
mod loose;
mod objectives;
mod relabel;
mod resource;
mod rules;
mod unit_test;

pub use grafana_variable::function as variable_function;
pub use loose::guess;

use super::harvest::Harvest;
use super::scope::Scope;
use crate::document::Node;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Next {
    /// Show the mapping to the other sources, and then what is in it.
    Descend,
    /// The source has read all of the mapping.
    Skip,
}

/// Is shown a mapping, and takes from it what it knows.
type Source = for<'t, 'a> fn(Node<'t, 'a>, &mut Scope<'t, 'a>, &mut Harvest<'a>) -> Next;

const SOURCES: [Source; 11] = [
    rules::read,
    resource::read,
    relabel::read,
    unit_test::read,
    adapter::read,
    keda::read,
    delivery::read,
    objectives::read,
    grafana::read,
    grafana_variable::read,
    loose::read,
];

pub fn read<'t, 'a>(
    mapping: Node<'t, 'a>,
    scope: &mut Scope<'t, 'a>,
    harvest: &mut Harvest<'a>,
) -> Next {
    if SOURCES
        .iter()
        .any(|source| source(mapping, scope, harvest) == Next::Skip)
    {
        Next::Skip
    } else {
        Next::Descend
    }
}

/// Whether a `type` field names Prometheus, or could once a template has filled it in.
fn may_name_prometheus(kind: Node) -> bool {
    let name = kind.as_str().unwrap_or_default().to_ascii_lowercase();
    kind.has_holes()
        || name.is_empty()
        || name.contains(['$', '{'])
        || ["prom", "thanos", "mimir", "cortex", "victoria"]
            .iter()
            .any(|known| name.contains(known))
}
