//! One change to one series name, as the checks see it.

use super::Version;

/// Prefixes, lists and histogram families of the mapping files are already expanded.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub component: String,
    /// From `--rename` or the user's own mapping files.
    pub user_defined: bool,
    /// The series name, with `_bucket`, `_sum` or `_count` where it has one.
    pub metric: String,
    pub deprecated_in: Option<Version>,
    /// The first release without the old form; [`Version::ALWAYS`] if the mapping is undated.
    pub gone_in: Option<Version>,
    pub kind: ChangeKind,
    /// Why no fix for this change is safe, as a lower-case clause.
    pub doubt: Option<String>,
    /// Whole sentences for the person who has to decide.
    pub advice: Option<String>,
    pub source: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ChangeKind {
    /// The series lives on under another name.
    Succeeded(Successor),
    /// The name stays, but from `gone_in` it means something else, and the old meaning moves.
    Reused(Successor),
    Removed,
    /// From `gone_in` the series needs `flag`.
    OptIn {
        flag: String,
    },
    LabelRenamed {
        label: String,
        new_label: String,
        /// The first release with the new label.
        since: Version,
    },
    LabelRemoved {
        label: String,
    },
    LabelValues {
        label: String,
        affected: Affected,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Successor {
    pub name: String,
    /// The first release that has it, if known.
    pub since: Option<Version>,
    /// False where no rewrite can be right: a new type, a split, another meaning.
    pub rewritable: bool,
    /// Label values that pick the old series out of the successor.
    pub matchers: Vec<(String, String)>,
    /// Other new labels that have one value for each old series, such as `unit`.
    pub added_labels: Vec<String>,
    /// New labels that spread one old series over several, which add up to it.
    pub split_labels: Vec<String>,
    /// New value divided by old value. Never set on counts: `_count` and `_bucket`.
    pub scale: Option<f64>,
    /// On `_bucket`: new `le` divided by old `le`.
    pub bucket_scale: Option<f64>,
}

/// Which uses of a label a change of its values breaks.
#[derive(Clone, Debug, PartialEq)]
pub enum Affected {
    /// These values are gone, each with the one that took its place, if there is one.
    Values(Vec<(String, Option<String>)>),
    /// The values that match this anchored regex are gone.
    Pattern(String),
    /// Series with the value 0 are gone, so only queries that rely on zeros break.
    ZeroSeries,
    /// The values changed in a way that a query does not reveal.
    Unknown,
}

/// A change to PromQL itself.
#[derive(Clone, Debug, PartialEq)]
pub struct LanguageChange {
    pub component: String,
    pub since: Version,
    pub kind: LanguageKind,
    pub advice: Option<String>,
    pub source: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum LanguageKind {
    /// Numbers in this label are stored in float form: `1` as `1.0`.
    FloatLabel { label: String },
    FunctionRenamed {
        name: String,
        new_name: String,
        /// What the server needs before it accepts the new name.
        flag: Option<String>,
    },
    /// A range leaves out a sample on its left edge, so a subquery as long as its step has one point.
    OpenRanges,
}
