//! What a scrape tells about one metric, and how alike two metrics are.

use std::collections::{BTreeMap, BTreeSet};

use crate::catalog::names::{is_label_name, is_metric_name};
use crate::catalog::scrape::{Family, Scrape};

/// Words of a name that give a unit of time, in nanoseconds.
const TIME_UNITS: [(&str, f64); 6] = [
    ("nanoseconds", 1.0),
    ("microseconds", 1e3),
    ("milliseconds", 1e6),
    ("millis", 1e6),
    ("ms", 1e6),
    ("seconds", 1e9),
];

/// Which series a metric has. A rename never changes that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Single,
    Histogram,
    Summary,
}

pub struct Profile {
    pub name: String,
    pub shape: Shape,
    pub kind: Option<String>,
    pub name_words: BTreeSet<String>,
    pub help_words: BTreeSet<String>,
    /// Each label with its values; None where the scrape has no sample.
    pub labels: Option<BTreeMap<String, BTreeSet<String>>>,
}

/// The metrics that a mapping file can name, by name.
pub fn profiles(scrape: &Scrape) -> BTreeMap<String, Profile> {
    let usable = scrape
        .families
        .iter()
        .map(Profile::of)
        .filter(|profile| is_metric_name(&profile.name));
    usable
        .map(|profile| (profile.name.clone(), profile))
        .collect()
}

impl Profile {
    fn of(family: &Family) -> Self {
        let shape = match family.kind.as_deref() {
            Some("histogram") => Shape::Histogram,
            Some("summary") => Shape::Summary,
            _ => Shape::Single,
        };
        // OpenMetrics declares a counter without the `_total` that queries use.
        let queried =
            |name: &&String| matches!(name.strip_prefix(&family.name), Some("_total" | "_info"));
        let name = family
            .samples
            .iter()
            .map(|sample| &sample.name)
            .find(queried)
            .unwrap_or(&family.name);
        let mut labels: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for (label, value) in family.samples.iter().flat_map(|sample| &sample.labels) {
            if is_label_name(label) && label != "le" && label != "quantile" {
                labels
                    .entry(label.clone())
                    .or_default()
                    .insert(value.clone());
            }
        }
        Self {
            name: name.clone(),
            shape,
            kind: family.kind.clone(),
            name_words: words(&name.replace('_', " "))
                .map(|word| singular(&word).to_owned())
                .collect(),
            help_words: words(without_notices(family.help.as_deref().unwrap_or_default()))
                .collect(),
            labels: (!family.samples.is_empty()).then_some(labels),
        }
    }

    pub fn name_likeness(&self, other: &Self) -> f64 {
        overlap(&self.name_words, &other.name_words)
    }

    pub fn help_likeness(&self, other: &Self) -> Option<f64> {
        let both = !self.help_words.is_empty() && !other.help_words.is_empty();
        both.then(|| overlap(&self.help_words, &other.help_words))
    }

    pub fn label_likeness(&self, other: &Self) -> Option<f64> {
        let (own, others) = self.labels.as_ref().zip(other.labels.as_ref())?;
        Some(overlap(&own.keys().collect(), &others.keys().collect()))
    }

    /// Whether the help text points to `other`, as a deprecation notice does.
    pub fn points_to(&self, other: &Self) -> bool {
        other.name.contains('_') && self.help_words.contains(&other.name.to_ascii_lowercase())
    }

    /// Whether the two come from one template, filled with another word in both name and help.
    pub fn is_sibling_of(&self, other: &Self) -> bool {
        let has_own_word = |one: &Self, other: &Self| {
            let mut own_help = one
                .help_words
                .difference(&other.help_words)
                .map(|word| singular(word));
            own_help.any(|word| one.name_words.contains(word) && !other.name_words.contains(word))
        };
        has_own_word(self, other) && has_own_word(other, self) && self.scale_to(other).is_none()
    }

    /// New value divided by old value, where the two names give different units of time.
    pub fn scale_to(&self, new: &Self) -> Option<f64> {
        let unit = |name: &str| {
            let mut units = TIME_UNITS.iter();
            units
                .find(|(unit, _)| name.split('_').any(|word| word == *unit))
                .map(|(_, length)| *length)
        };
        Some(unit(&self.name)? / unit(&new.name)?).filter(|scale| *scale != 1.0)
    }

    /// The labels that vanish while exactly one new label has just the same values.
    pub fn labels_renamed_in(&self, new: &Self) -> Vec<(String, String)> {
        let Some((before, after)) = self.labels.as_ref().zip(new.labels.as_ref()) else {
            return Vec::new();
        };
        let mut by_values: BTreeMap<_, (Vec<_>, Vec<_>)> = BTreeMap::new();
        for (label, values) in before
            .iter()
            .filter(|(label, _)| !after.contains_key(*label))
        {
            by_values.entry(values).or_default().0.push(label);
        }
        for (label, values) in after
            .iter()
            .filter(|(label, _)| !before.contains_key(*label))
        {
            by_values.entry(values).or_default().1.push(label);
        }
        by_values.retain(|values, _| values.iter().any(|value| !value.is_empty()));
        let only_pair =
            |(old, new): (Vec<&String>, Vec<&String>)| match (old.as_slice(), new.as_slice()) {
                ([old], [new]) => Some(((*old).clone(), (*new).clone())),
                _ => None,
            };
        by_values.into_values().filter_map(only_pair).collect()
    }
}

/// Help without the `[ALPHA]` and `(Deprecated since 1.33.0)` in front of it.
fn without_notices(mut help: &str) -> &str {
    while let Some((_, rest)) = help
        .strip_prefix(['[', '('])
        .and_then(|inside| inside.split_once([']', ')']))
    {
        help = rest.trim_start();
    }
    help
}

fn words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.filter(|word| !word.is_empty()).map(str::to_lowercase)
}

fn singular(word: &str) -> &str {
    word.trim_end_matches('s')
}

/// From 0 for nothing in common to 1 for equal.
fn overlap<T: Ord>(a: &BTreeSet<T>, b: &BTreeSet<T>) -> f64 {
    match a.len() + b.len() {
        0 => 1.0,
        total => 2.0 * a.intersection(b).count() as f64 / total as f64,
    }
}
