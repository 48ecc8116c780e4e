//! Writes the built-in mappings as Rust source for `builtin.rs`. Only `build.rs` includes this.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::mapping::{Component, Mapping};
use super::names::{FILTER_BITS, filter_bit, is_prefix};
use super::{Affected, Change, ChangeKind, LanguageChange, LanguageKind, Successor, Version};

/// The prefixes are first told apart by this many bytes.
const STEM_LENGTH: usize = 4;

pub fn source(mappings: &[Mapping]) -> String {
    let changes = mappings
        .iter()
        .flat_map(|mapping| &mapping.changes)
        .map(|written| &written.change);
    let (mut prefixed, mut exact): (Vec<_>, Vec<_>) =
        changes.partition(|change| is_prefix(&change.metric));
    exact.sort_by_key(|change| &change.metric);
    prefixed.sort_by_key(|change| Reverse(change.metric.len()));

    let mut builders = Vec::new();
    let mut source = format!(
        "pub static ROWS: &[Row] = &[{}];\n",
        rows(&exact, &mut builders)
    );
    source += &format!(
        "pub static PREFIX_ROWS: &[Row] = &[{}];\n",
        rows(&prefixed, &mut builders)
    );
    for (index, body) in builders.iter().enumerate() {
        source += &format!("fn build_{index}(row: &Row) -> Change {{ {body} }}\n");
    }
    source + &indexes(&exact, &prefixed) + &heads(mappings)
}

fn rows(changes: &[&Change], builders: &mut Vec<String>) -> String {
    list(changes, |change| {
        let body = builder(change);
        let index = builders
            .iter()
            .position(|known| *known == body)
            .unwrap_or_else(|| {
                builders.push(body);
                builders.len() - 1
            });
        let successor = match &change.kind {
            ChangeKind::Succeeded(successor) | ChangeKind::Reused(successor) => &successor.name,
            _ => "",
        };
        format!(
            "Row {{ metric: {:?}, successor: {successor:?}, build: build_{index} }}",
            change.metric
        )
    })
}

fn indexes(exact: &[&Change], prefixed: &[&Change]) -> String {
    let heirs = exact
        .iter()
        .enumerate()
        .filter_map(|(index, change)| Some((&change.heir()?.name, index)));
    let heirs: BTreeSet<_> = heirs.collect();
    let by_heir: Vec<_> = heirs.iter().map(|(_, index)| index).collect();

    let mut filter = vec![0_u64; FILTER_BITS / 64];
    for name in exact
        .iter()
        .map(|change| &change.metric)
        .chain(heirs.iter().map(|(name, _)| *name))
    {
        let bit = filter_bit(name);
        filter[bit / 64] |= 1 << (bit % 64);
    }

    let stem = |change: &&Change| {
        change
            .metric
            .chars()
            .take_while(|c| *c != '*')
            .take(STEM_LENGTH)
            .collect()
    };
    let stems: Vec<String> = Vec::from_iter(prefixed.iter().map(stem).collect::<BTreeSet<_>>());
    let underscores = exact
        .iter()
        .chain(prefixed.iter())
        .all(|change| change.metric.contains('_'));
    format!(
        "static BY_HEIR: &[u16] = &{by_heir:?};\n\
         static FILTER: [u64; FILTER_BITS / 64] = {filter:?};\n\
         pub const PREFIX_STEMS: &[&str] = &{stems:?};\n\
         pub const ALL_HAVE_UNDERSCORES: bool = {underscores};\n"
    )
}

/// Everything but the changes of series.
fn heads(mappings: &[Mapping]) -> String {
    let first_event: Vec<_> = mappings
        .iter()
        .flat_map(|mapping| &mapping.first_event)
        .collect();
    let files = list(mappings, |mapping| {
        let origin = &mapping.origin;
        format!(
            "({origin:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {origin:?})))"
        )
    });
    let components = list(mappings, |mapping| component(&mapping.component));
    let language = list(
        mappings.iter().flat_map(|mapping| &mapping.language),
        language,
    );
    format!(
        "pub static FIRST_EVENT: &[&str] = &{first_event:?};\n\
         pub static FILES: &[(&str, &str)] = &[{files}];\n\
         pub fn components() -> Vec<Component> {{ vec![{components}] }}\n\
         pub fn language_changes() -> Vec<LanguageChange> {{ vec![{language}] }}\n"
    )
}

fn builder(change: &Change) -> String {
    let kind = match &change.kind {
        ChangeKind::Succeeded(new) => format!("Succeeded({})", successor(new)),
        ChangeKind::Reused(new) => format!("Reused({})", successor(new)),
        ChangeKind::Removed => "Removed".to_owned(),
        ChangeKind::OptIn { flag } => format!("OptIn {{ flag: text({flag:?}) }}"),
        ChangeKind::LabelRenamed {
            label,
            new_label,
            since,
        } => {
            format!(
                "LabelRenamed {{ label: text({label:?}), new_label: text({new_label:?}), since: {} }}",
                version(*since)
            )
        }
        ChangeKind::LabelRemoved { label } => format!("LabelRemoved {{ label: text({label:?}) }}"),
        ChangeKind::LabelValues { label, affected } => {
            let affected = match affected {
                Affected::Values(values) => format!("values(&{values:?})"),
                Affected::Pattern(pattern) => format!("Affected::Pattern(text({pattern:?}))"),
                plain => format!("Affected::{plain:?}"),
            };
            format!("LabelValues {{ label: text({label:?}), affected: {affected} }}")
        }
    };
    format!(
        "change(row, {:?}, [{}, {}], {:?}, ChangeKind::{kind})",
        change.component,
        optional(change.deprecated_in, version),
        optional(change.gone_in, version),
        [&change.doubt, &change.advice, &change.source],
    )
}

fn successor(new: &Successor) -> String {
    format!(
        "successor(row, {}, {}, &{:?}, [&{:?}, &{:?}], {:?})",
        optional(new.since, version),
        new.rewritable,
        new.matchers,
        new.added_labels,
        new.split_labels,
        [new.scale, new.bucket_scale],
    )
}

fn component(component: &Component) -> String {
    let version_metric = optional(component.version_metric.as_ref(), |found| {
        format!(
            "VersionMetric {{ metric: text({:?}), label: text({:?}), matchers: pairs(&{:?}) }}",
            found.metric, found.label, found.matchers
        )
    });
    format!(
        "Component {{ name: text({:?}), newest: {}, version_metric: {version_metric}, user_defined: false }}",
        component.name,
        version(component.newest)
    )
}

fn language(change: &LanguageChange) -> String {
    let owned =
        |value: &Option<String>| optional(value.as_ref(), |value| format!("text({value:?})"));
    let kind = match &change.kind {
        LanguageKind::FloatLabel { label } => format!("FloatLabel {{ label: text({label:?}) }}"),
        LanguageKind::FunctionRenamed {
            name,
            new_name,
            flag,
        } => {
            format!(
                "FunctionRenamed {{ name: text({name:?}), new_name: text({new_name:?}), flag: {} }}",
                owned(flag)
            )
        }
        LanguageKind::OpenRanges => "OpenRanges".to_owned(),
    };
    format!(
        "LanguageChange {{ component: text({:?}), since: {}, kind: LanguageKind::{kind}, advice: {}, source: {} }}",
        change.component,
        version(change.since),
        owned(&change.advice),
        owned(&change.source),
    )
}

fn version(version: Version) -> String {
    let text = version.to_string();
    let numbers: Vec<_> = text.split('.').chain(["0", "0"]).take(3).collect();
    format!(
        "Version::new([{}], {})",
        numbers.join(", "),
        text.split('.').count()
    )
}

fn optional<T>(value: Option<T>, write: impl FnOnce(T) -> String) -> String {
    value.map_or_else(
        || "None".to_owned(),
        |value| format!("Some({})", write(value)),
    )
}

fn list<T>(items: impl IntoIterator<Item = T>, write: impl FnMut(T) -> String) -> String {
    items.into_iter().map(write).collect::<Vec<_>>().join(",\n")
}
