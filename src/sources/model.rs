//! What the sources find in a file. Spans are in the file's text unless a field says otherwise.

use super::LabelUses;
use crate::document::Text;
use crate::finding::Owner;
use crate::promql::Dialect;
use crate::span::Span;

#[derive(Debug, Default)]
pub struct Extraction<'a> {
    /// In a stable order, and each place once: an alias does not repeat the query at its anchor.
    pub queries: Vec<Query<'a>>,
    pub filters: Vec<NameFilter<'a>>,
    /// Comments of the file, of its templates and of what it embeds, with their markers; sorted.
    pub comments: Vec<Span>,
    /// Text understood to be no use of a metric: LogQL, SQL, `record:` names, label names and values.
    pub foreign: Vec<Span>,
    /// Annotations and descriptions: a changed name there is only ever a mention.
    pub prose: Vec<Span>,
    pub problems: Vec<Problem>,
    /// The header says that a program wrote the file.
    pub generated: bool,
    /// The chart template behind each document of rendered Helm output; sorted.
    pub templates: Vec<(Span, String)>,
}

#[derive(Debug)]
pub struct Query<'a> {
    pub text: Text<'a>,
    pub role: Role,
    pub dialect: Dialect,
    /// Several where rules share the query through an anchor; the one that holds the text is first.
    pub owners: Vec<Owner>,
    /// Names of the result's labels outside the query: `$labels.x`, `legendFormat`, `exp_labels`.
    pub label_uses: LabelUses,
    /// Why no fix here is safe, as a lower-case clause.
    pub caution: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The `expr` of an alerting or recording rule. If it has no holes, it must be valid.
    Rule,
    /// Any other expression: a panel, an autoscaler, a `query` call in a template.
    Expression,
    /// A field that must stay one selector.
    Selector,
    /// A series that a unit test feeds to the rules.
    InputSeries,
    /// A series that a unit test expects back.
    ExpectedSeries,
    /// The expression of a unit test.
    TestExpression,
    /// A string that only looks like a query, in Jsonnet or Terraform. If it does not parse, it is just text.
    Guess,
}

impl Role {
    /// Whether the text is in series notation rather than PromQL.
    pub fn is_test_series(self) -> bool {
        matches!(self, Self::InputSeries | Self::ExpectedSeries)
    }
}

/// A relabeling step that keeps or drops series by name.
#[derive(Debug)]
pub struct NameFilter<'a> {
    pub regex: Text<'a>,
    pub action: FilterAction,
    /// Where `__name__` stands among the source labels, and how many there are.
    pub position: usize,
    pub source_labels: usize,
    pub separator: String,
    /// The same for the steps of one list.
    pub list: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilterAction {
    Keep,
    Drop,
}

/// A file, or a part of one, that could not be read as a tree.
#[derive(Clone, Debug)]
pub struct Problem {
    pub kind: ProblemKind,
    /// Where the cause is.
    pub span: Span,
    /// The cause, as a lower-case clause.
    pub cause: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProblemKind {
    Unreadable,
    /// An untemplated rule file that Prometheus would refuse.
    BrokenRules,
    /// A stated limit was passed; `cause` names it. The run ends with exit 2.
    Limit,
}
