//! The rules that hold between entries: no duplicates, no cycles, versions in order.

use std::collections::HashMap;

use super::mapping::{Mapping, Written};
use super::names::covers;
use super::{Change, ChangeKind, MappingError, Successor, Version};

/// Prefixes can make a name grow for ever without repeating it.
const MAX_CHAIN: usize = 64;

/// What a change decides. A series has one change for each topic.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Topic<'a> {
    Name,
    Meaning,
    Flag,
    Label(&'a str),
    Values(&'a str),
}

impl Change {
    pub(crate) fn topic(&self) -> Topic<'_> {
        match &self.kind {
            ChangeKind::Succeeded(_) | ChangeKind::Removed => Topic::Name,
            ChangeKind::Reused(_) => Topic::Meaning,
            ChangeKind::OptIn { .. } => Topic::Flag,
            ChangeKind::LabelRenamed { label, .. } | ChangeKind::LabelRemoved { label } => {
                Topic::Label(label)
            }
            ChangeKind::LabelValues { label, .. } => Topic::Values(label),
        }
    }

    /// Only the values of a label can change more than once.
    pub(super) fn competes_with(&self, other: &Self) -> bool {
        let repeats = matches!(self.topic(), Topic::Values(_)) && self.gone_in != other.gone_in;
        self.topic() == other.topic() && !repeats
    }

    /// The name that takes over once this one is gone.
    pub(crate) fn heir(&self) -> Option<&Successor> {
        match &self.kind {
            ChangeKind::Succeeded(successor) => Some(successor),
            _ => None,
        }
    }
}

/// Checks `mappings` against each other and against `fate_of`, which gives the change that ends a name.
///
/// Chains are followed from every name in `mappings` and from `other_names`.
pub fn check(
    mappings: &[Mapping],
    other_names: &[String],
    fate_of: &impl Fn(&str) -> Option<Change>,
) -> Result<(), MappingError> {
    check_duplicates(mappings)?;
    let written = || {
        mappings.iter().flat_map(|mapping| {
            mapping
                .changes
                .iter()
                .map(move |written| (mapping, written))
        })
    };
    let names = written().map(|(_, written)| &written.change.metric);
    for chain in names
        .chain(other_names)
        .filter_map(|name| endless_chain(name, fate_of))
    {
        let on_chain = |change: &Change| {
            change.heir().is_some() && chain.iter().any(|name| covers(&change.metric, name))
        };
        if let Some((mapping, culprit)) = written().rfind(|(_, written)| on_chain(&written.change))
        {
            return Err(mapping.error_in(culprit, describe_cycle(&chain)));
        }
    }
    written().try_for_each(|(mapping, written)| {
        let disorder = disorder(&written.change, fate_of);
        disorder.map_or(Ok(()), |cause| Err(mapping.error_in(written, cause)))
    })
}

fn check_duplicates(mappings: &[Mapping]) -> Result<(), MappingError> {
    let mut seen: HashMap<_, Vec<(&Mapping, &Written)>> = HashMap::new();
    for mapping in mappings {
        for written in &mapping.changes {
            let change = &written.change;
            let earlier = seen.entry((&change.metric, change.topic())).or_default();
            if let Some((first_file, first)) = earlier
                .iter()
                .find(|(_, first)| first.change.competes_with(change))
            {
                let first = first_file.error_in(first, "");
                let cause = format!(
                    "duplicate: {}:{} already has this change of `{}`",
                    first.origin,
                    first.line.unwrap_or(1),
                    change.metric
                );
                return Err(mapping.error_in(written, cause));
            }
            earlier.push((mapping, written));
        }
    }
    Ok(())
}

/// The names that follow `start` round a cycle, with the first once more at the end.
pub fn endless_chain(
    start: &str,
    fate_of: &impl Fn(&str) -> Option<Change>,
) -> Option<Vec<String>> {
    let mut chain = vec![start.to_owned()];
    while chain.len() <= MAX_CHAIN {
        let next = fate_of(chain.last()?)?.heir()?.name.clone();
        let repeated = chain.iter().position(|name| *name == next);
        chain.push(next);
        if let Some(first) = repeated {
            return Some(chain.split_off(first));
        }
    }
    Some(chain)
}

pub fn describe_cycle(chain: &[String]) -> String {
    if chain.first() == chain.last() {
        return format!("the renames form a cycle: {}", chain.join(" -> "));
    }
    let start: Vec<_> = chain.iter().take(4).map(String::as_str).collect();
    format!(
        "the renames form a cycle, or a chain of more than {MAX_CHAIN} names: {} -> ...",
        start.join(" -> ")
    )
}

fn disorder(change: &Change, fate_of: &impl Fn(&str) -> Option<Change>) -> Option<String> {
    let dated = |version: &Version| *version != Version::ALWAYS;
    let successor = change.heir()?;
    let arrives = successor.since.or(change.gone_in).filter(dated)?;
    let next = fate_of(&successor.name).filter(|next| next.component == change.component)?;
    let leaves = next.gone_in.filter(dated)?;
    (leaves <= arrives).then(|| {
        format!(
            "`{}` takes over in {arrives}, but is itself gone in {leaves}",
            successor.name
        )
    })
}
