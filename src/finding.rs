//! What a check found, and the edits that mend it.

use std::sync::Arc;

use crate::catalog::Version;
use crate::code::{Code, Severity};
use crate::span::Span;

/// One problem at one place in one file.
#[derive(Clone, Debug)]
pub struct Finding {
    pub code: Code,
    pub severity: Severity,
    /// The name, in the file's text.
    pub span: Span,
    /// One sentence that says what breaks.
    pub message: String,
    /// Further whole sentences: advice, caveats.
    pub notes: Vec<String>,
    /// The metric as written.
    pub metric: Option<String>,
    /// Where the metric's chain of renames ends at the target.
    pub successor: Option<String>,
    /// The label that the finding is about.
    pub label: Option<String>,
    pub component: Option<String>,
    /// The release of `component` that breaks the query.
    pub release: Option<Version>,
    /// A link to the upstream change.
    pub source: Option<String>,
    pub owner: Option<Owner>,
    /// The alerts that read what the owner records, directly or through other rules.
    pub dependent_alerts: Vec<String>,
    /// The chart template that rendered this part of the file.
    pub template: Option<String>,
    pub remedy: Remedy,
}

impl Finding {
    pub fn new(code: Code, severity: Severity, span: Span, message: String) -> Self {
        Self {
            code,
            severity,
            span,
            message,
            notes: Vec::new(),
            metric: None,
            successor: None,
            label: None,
            component: None,
            release: None,
            source: None,
            owner: None,
            dependent_alerts: Vec::new(),
            template: None,
            remedy: Remedy::None(None),
        }
    }
}

/// The rule, panel or other thing that holds a query.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Owner {
    pub kind: OwnerKind,
    /// The alert's name, the recorded series, the panel's title.
    pub name: String,
    /// All of it, in the file's text.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum OwnerKind {
    Alert,
    Record,
    Panel,
    /// A dashboard variable, an autoscaler, an objective, a test.
    Other,
}

/// What `fix` can do about a finding.
#[derive(Clone, Debug)]
pub enum Remedy {
    /// The query returns the same series and values afterwards.
    Safe(Arc<Fix>),
    /// Applied only on request; the text says why, as a lower-case clause.
    Unsafe(Arc<Fix>, String),
    /// A person must act; the text says why, as a lower-case clause.
    None(Option<String>),
}

impl Remedy {
    pub fn safety(&self) -> Safety {
        match self {
            Self::Safe(_) => Safety::Safe,
            Self::Unsafe(..) => Safety::Unsafe,
            Self::None(_) => Safety::None,
        }
    }

    pub fn fix(&self) -> Option<&Fix> {
        match self {
            Self::Safe(fix) | Self::Unsafe(fix, _) => Some(fix),
            Self::None(_) => None,
        }
    }
}

/// What kind of fix a finding has, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Safety {
    /// The query returns the same series and values afterwards.
    Safe,
    /// The result may change, so the fix is applied only on request.
    Unsafe,
    /// A person must act.
    None,
}

/// Edits that apply together or not at all. Several findings may carry the same fix.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fix {
    pub kind: FixKind,
    /// In the file's text, sorted and disjoint.
    pub edits: Vec<Edit>,
    /// The parts of the file that the fix rewrites or copies; no other fix may touch them in the same pass.
    pub claims: Vec<Span>,
    /// The same edits as the query sees them, to check the result against.
    pub intent: Option<Intent>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FixKind {
    #[default]
    Replacement,
    /// A replacement by a name that first exists in the target release, with no `--from` known.
    ReplacementAtTarget,
    Bridge,
    Cleanup,
}

/// New text for a span.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

/// Edits to the decoded text of one query or name filter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Intent {
    pub subject: Subject,
    pub edits: Vec<Edit>,
}

/// A position in the lists of an extraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Subject {
    Query(usize),
    Filter(usize),
}
