//! Finding codes and severities: a public contract.

use std::fmt;
use std::str::FromStr;

/// How much a finding matters, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Worth knowing; nothing is broken.
    Note,
    /// Will break later, or may be broken.
    Warning,
    /// Broken at the target.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

macro_rules! codes {
    ($($variant:ident $name:literal $summary:literal $help:literal)*) => {
        /// The kind of a finding.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $(#[doc = $summary] $variant,)*
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name that reports and suppressions use.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// What the code means, in one sentence.
            pub const fn summary(self) -> &'static str {
                match self { $(Self::$variant => $summary,)* }
            }

            /// What to do about it.
            pub const fn help(self) -> &'static str {
                match self { $(Self::$variant => $help,)* }
            }
        }
    };
}

codes! {
    RenamedMetric "renamed-metric"
        "The metric is gone or deprecated at the target, and has a successor."
        "Run `promshift fix` with --target. Add --from while older releases still run, so that the query works on both."
    RemovedMetric "removed-metric"
        "The metric is gone or deprecated at the target, and has no successor."
        "Rewrite the query as the finding advises, or delete it. There is no automatic fix."
    ChangedLabel "changed-label"
        "The query relies on a label that changes, or selects a value that does."
        "A renamed label has a fix, which is unsafe where it changes the labels of the result. Removed labels and changed values need a person."
    ChangedLanguage "changed-language"
        "PromQL itself changes in a way that affects the query."
        "Run `promshift fix` with a prometheus target for `le` and `quantile` matchers. A renamed function needs the flag that the finding names."
    EarlyMetric "early-metric"
        "The query uses a name that does not exist yet at --from."
        "Run `promshift fix` with the same --from and --target: it adds the old name as a fallback."
    FilteredMetric "filtered-metric"
        "A keep or drop list treats the successor differently from the old name."
        "Run `promshift fix` to add the successor to a keep list. For a drop list, decide whether the successor should be stored."
    OptInMetric "opt-in-metric"
        "The metric still exists at the target, but only behind a flag."
        "Make sure that the flag in the finding is set where the component runs."
    StaleFallback "stale-fallback"
        "Every release from --from on has the new name, so the old side of a fallback can go."
        "Run `promshift fix` with the same --from and --target."
    PartialFallback "partial-fallback"
        "A fallback stands outside an aggregation, so it undercounts while old and new releases both run."
        "Move the `or` inside the aggregation: sum(rate(new[5m]) or rate(old[5m]))."
    MissingMetric "missing-metric"
        "The server has no recent samples for the metric, or none with the label."
        "Check the spelling, the scrape configuration and the exporter. Some counters appear only on their first event."
    Mention "mention"
        "A changed name stands in prose, such as an annotation."
        "Reword it if it matters. Prose is never rewritten."
    InvalidQuery "invalid-query"
        "The expression of a Prometheus rule is not valid PromQL."
        "Mend the query: Prometheus refuses the whole file that holds it."
    Unparsed "unparsed"
        "A file or query could only be searched word by word."
        "Look at any name that the finding points to, and change it by hand. For a template, check the rendered output too."
    UnusedSuppression "unused-suppression"
        "A suppression silences nothing."
        "Delete the comment, or correct the code or metric in it."
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A word that names no [`Code`].
#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not a finding code")]
pub struct UnknownCode(String);

impl FromStr for Code {
    type Err = UnknownCode;

    fn from_str(name: &str) -> Result<Self, UnknownCode> {
        let found = Self::ALL.iter().find(|code| code.name() == name);
        found.copied().ok_or_else(|| UnknownCode(name.to_owned()))
    }
}

impl serde::Serialize for Code {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
