//! The corpus's most widely used metrics, declared renamed.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{LazyLock, OnceLock};

use regex::{Match, Regex};

use crate::{Report, Texts, corpus, references, report, sandbox_of};

const NAMES: usize = 48;

pub struct Popular {
    /// The files that hold one of the names.
    pub files: Texts,
    /// The new name of each old one.
    pub renames: BTreeMap<String, String>,
    /// What `check` says with these renames, and no others.
    pub report: Report,
}

impl Popular {
    pub fn get() -> Option<&'static Self> {
        static POPULAR: OnceLock<Popular> = OnceLock::new();
        let files = corpus()?;
        Some(POPULAR.get_or_init(|| Self::of(files)))
    }

    fn of(mut files: Texts) -> Self {
        let mut readers: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for reference in references(&sandbox_of(&files)) {
            let paths = readers.entry(reference.metric).or_default();
            paths.insert(reference.path);
        }
        let mut ranked: Vec<_> = readers.into_iter().collect();
        ranked.sort_by_key(|(_, paths)| Reverse(paths.len()));
        let renames: BTreeMap<_, _> = (ranked.into_iter().take(NAMES).enumerate())
            .map(|(rank, (old, _))| {
                let new = new_name(rank, &old);
                (old, new)
            })
            .collect();
        files.retain(|_, text| words(text).any(|word| renames.contains_key(word.as_str())));
        let report = report(
            &sandbox_of(&files),
            &format!("check {}", rename_flags(&renames)),
        );
        Self {
            files,
            renames,
            report,
        }
    }
}

/// The tests' own word search.
pub fn words(text: &str) -> impl Iterator<Item = Match<'_>> {
    // An escape such as `\n` is not the start of the next word, nor a key's colon the end of the last.
    static WORD: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\\[nrt]|[a-zA-Z0-9_:]*[a-zA-Z0-9_]").unwrap());
    WORD.find_iter(text)
}

/// Longer and shorter by turns, so that offsets shift both ways.
fn new_name(rank: usize, old: &str) -> String {
    let short = format!("zq{rank}");
    if rank % 2 == 1 && short.len() < old.len() {
        short
    } else {
        format!("{old}_shifted")
    }
}

pub fn rename_flags<'a>(renames: impl IntoIterator<Item = (&'a String, &'a String)>) -> String {
    let flags: String = (renames.into_iter())
        .map(|(old, new)| format!(" --rename {old}={new}"))
        .collect();
    // Naming one component, at a release before any change, switches the built-in mappings off.
    format!("--target kubernetes=1.0{flags}")
}
