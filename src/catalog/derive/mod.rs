//! Guesses the renames between two scrapes.

mod profile;

use std::collections::{BTreeMap, BTreeSet, HashMap};

pub use profile::Shape;
use profile::{Profile, profiles};

use super::scrape::Scrape;

/// How alike two metrics must be, from 0 to 1.
const THRESHOLD: f64 = 0.75;

/// A word that more metrics than this have points to none of them.
const COMMON: usize = 100;

pub struct Comparison {
    pub proposals: Vec<Proposal>,
    /// Only in the old scrape, and like nothing in the new.
    pub absent: Vec<String>,
}

/// A new name, new label names, or both.
pub struct Proposal {
    pub old: String,
    pub new: String,
    pub shape: Shape,
    pub scale: Option<f64>,
    pub renamed_labels: Vec<(String, String)>,
    /// What speaks for it and against it.
    pub evidence: Vec<String>,
}

pub fn compare(old: &Scrape, new: &Scrape) -> Comparison {
    let (old, new) = (profiles(old), profiles(new));
    let mut successors = pair_up(&old, &new);
    let mut comparison = Comparison {
        proposals: Vec::new(),
        absent: Vec::new(),
    };
    for before in old.values() {
        match new
            .get(&before.name)
            .or_else(|| successors.remove(before.name.as_str()))
        {
            Some(after) => comparison.proposals.extend(proposal(before, after)),
            None => comparison.absent.push(before.name.clone()),
        }
    }
    comparison
}

/// The likeliest successor of each name that vanished. No metric succeeds two.
fn pair_up<'a>(
    old: &'a BTreeMap<String, Profile>,
    new: &'a BTreeMap<String, Profile>,
) -> HashMap<&'a str, &'a Profile> {
    let mut by_word: HashMap<&String, Vec<&Profile>> = HashMap::new();
    for profile in new.values() {
        for word in profile
            .name_words
            .union(&profile.help_words)
            .chain([&profile.name])
        {
            by_word.entry(word).or_default().push(profile);
        }
    }
    let mut pairs = Vec::new();
    for before in old
        .values()
        .filter(|profile| !new.contains_key(&profile.name))
    {
        let lists = before
            .name_words
            .union(&before.help_words)
            .filter_map(|word| by_word.get(word));
        let candidates: BTreeMap<_, _> = lists
            .filter(|list| list.len() <= COMMON)
            .flatten()
            .map(|after| (&after.name, *after))
            .collect();
        for after in candidates
            .into_values()
            .filter(|after| after.shape == before.shape)
        {
            // A name that both scrapes have is a successor only on strong evidence.
            let eligible = !old.contains_key(&after.name)
                || before.points_to(after)
                || before.help_likeness(after) == Some(1.0);
            let score = score(before, after);
            pairs.extend(
                (eligible && score >= THRESHOLD && !before.is_sibling_of(after))
                    .then_some((score, before, after)),
            );
        }
    }
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut successors = HashMap::new();
    let mut taken = BTreeSet::new();
    for (_, before, after) in pairs {
        if !successors.contains_key(before.name.as_str()) && taken.insert(&after.name) {
            successors.insert(before.name.as_str(), after);
        }
    }
    successors
}

/// The weighted mean of the signs that both scrapes give.
fn score(before: &Profile, after: &Profile) -> f64 {
    let same_type = before
        .kind
        .as_ref()
        .zip(after.kind.as_ref())
        .map(|(a, b)| f64::from(u8::from(a == b)));
    let help = if before.points_to(after) {
        Some(1.0)
    } else {
        before.help_likeness(after)
    };
    let signs = [
        (help, 0.5),
        (Some(before.name_likeness(after)), 0.3),
        (same_type, 0.1),
        (before.label_likeness(after), 0.1),
    ];
    let known = || {
        signs
            .iter()
            .filter_map(|(sign, weight)| Some(((*sign)?, weight)))
    };
    known().map(|(sign, weight)| sign * weight).sum::<f64>()
        / known().map(|(_, weight)| weight).sum::<f64>()
}

fn proposal(before: &Profile, after: &Profile) -> Option<Proposal> {
    let renamed_labels = before.labels_renamed_in(after);
    let mut evidence = Vec::new();
    if before.name != after.name {
        evidence = name_evidence(before, after);
    }
    evidence.extend(
        renamed_labels
            .iter()
            .map(|(old, new)| format!("{new} has the values of {old}")),
    );
    (!evidence.is_empty()).then(|| Proposal {
        old: before.name.clone(),
        new: after.name.clone(),
        shape: before.shape,
        scale: before.scale_to(after),
        renamed_labels,
        evidence,
    })
}

fn name_evidence(before: &Profile, after: &Profile) -> Vec<String> {
    let percent = |share: f64| (share * 100.0).round();
    let help = match before.help_likeness(after) {
        _ if before.points_to(after) => "the old help names the successor".to_owned(),
        Some(share) => format!("help {}% alike", percent(share)),
        None => "no help to compare".to_owned(),
    };
    let labels = match before.label_likeness(after) {
        Some(1.0) => "same labels",
        Some(_) => "other labels",
        None => "no samples to compare",
    };
    let kind = if before.kind == after.kind {
        "same type"
    } else {
        "another type"
    };
    vec![
        help,
        format!("names {}% alike", percent(before.name_likeness(after))),
        kind.to_owned(),
        labels.to_owned(),
    ]
}
