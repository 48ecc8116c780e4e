//! What every output format reads.

use crate::catalog::Plan;
use crate::finding::Finding;

/// The outcome of a run.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The files that have findings, sorted by path.
    pub files: Vec<FileReport>,
    pub summary: Summary,
    /// The versions that the run assumed.
    pub plan: Plan,
    /// Whole sentences about the run, such as what a server is running.
    pub notices: Vec<String>,
    /// Why the job was not done in full; each names its file.
    pub failures: Vec<String>,
    /// The command to run next.
    pub next_command: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub struct FileReport {
    /// Relative to the working directory, with `/`.
    pub path: String,
    /// The decoded content without a BOM; the spans of the findings are in it.
    pub text: String,
    /// Sorted by position.
    pub findings: Vec<Finding>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Summary {
    pub files: usize,
    pub queries: usize,
    /// Files and queries that fell back to the word search.
    pub unparsed: usize,
    /// Findings silenced by a comment or by the configuration.
    pub suppressed: usize,
    /// Findings that the baseline already holds.
    pub baselined: usize,
    /// What `fix` changed or `diff` would change; None for the other commands.
    pub fixed: Option<Fixed>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Fixed {
    pub findings: usize,
    pub files: usize,
    /// False for `diff`.
    pub written: bool,
}

/// One use of a metric, for `list`.
#[derive(Clone, Debug)]
pub struct Reference {
    pub metric: String,
    pub path: String,
    pub line: usize,
    pub column: usize,
    /// The rule or panel that holds it.
    pub rule: Option<String>,
}
