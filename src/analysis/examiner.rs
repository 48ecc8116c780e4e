//! Examines one text, and drops the findings that the user has silenced.

use std::sync::OnceLock;

use crate::adoption::{self, Baseline, Ignore, Reach, Suppressions};
use crate::catalog::{Catalog, Plan};
use crate::checks::{self, Examination};
use crate::code::{Code, Severity};
use crate::files::{Content, Flaw, FlawKind, Input};
use crate::finding::{Finding, OwnerKind, Remedy, Safety};
use crate::index::{Entries, Index, NameId, Treatment};
use crate::live::Facts;
use crate::report::Lines;
use crate::sources::{self, Extraction, Problem, ProblemKind, Role};
use crate::span::Span;
use crate::upgrade::Upgrade;

/// What stays the same for every pass of a run.
pub struct Policy<'a> {
    pub catalog: &'a Catalog,
    /// Every component at its newest release, to tell whether any run could need a suppression.
    pub widest_plan: Plan,
    pub ignores: &'a [Ignore],
    pub baseline: Option<Baseline>,
    pub list_references: bool,
}

pub struct Examiner<'a> {
    policy: &'a Policy<'a>,
    upgrade: Upgrade<'a>,
    widest_upgrade: OnceLock<Upgrade<'a>>,
    live: Option<&'a Facts>,
    reach: Reach,
}

/// What a report needs to know of one text.
#[derive(Debug, Default)]
pub struct Verdict {
    pub findings: Vec<Finding>,
    pub queries: usize,
    pub unparsed: usize,
    pub suppressed: usize,
    pub baselined: usize,
    /// Why the job was not done for this file; names the file.
    pub failure: Option<String>,
}

impl<'a> Examiner<'a> {
    pub fn new(policy: &'a Policy<'a>, plan: &'a Plan, live: Option<&'a Facts>) -> Self {
        let from = plan.stages.values().any(|stage| stage.from.is_some());
        Self {
            policy,
            upgrade: Upgrade::new(policy.catalog, plan),
            widest_upgrade: OnceLock::new(),
            live,
            reach: Reach {
                live: live.is_some(),
                from,
            },
        }
    }

    pub(super) fn is_live(&self) -> bool {
        self.live.is_some()
    }

    pub(super) fn examine(
        &self,
        text: &str,
        extraction: &Extraction,
        index: &Index,
    ) -> Examination {
        let list_references = self.policy.list_references;
        let context = checks::Context {
            upgrade: &self.upgrade,
            index,
            live: self.live,
            list_references,
        };
        checks::examine(text, extraction, &context)
    }

    /// Moves the findings that are to be reported out of `examination`.
    pub(super) fn judge(&self, subject: &Subject, examination: &mut Examination) -> Verdict {
        let Subject {
            input, text, flaw, ..
        } = *subject;
        let mut findings = std::mem::take(&mut examination.findings);
        if let Some(flaw) = flaw {
            findings
                .iter_mut()
                .for_each(|finding| account_for(flaw, finding));
        }
        let mut quiet = self.suppress(subject, &examination.query_comments, &mut findings);
        let suppressed = quiet.len();
        if let Some(baseline) = self
            .policy
            .baseline
            .as_ref()
            .filter(|_| !findings.is_empty())
        {
            let known = baseline.holds(&input.location, text, &findings);
            quiet.extend(take_marked(&mut findings, known));
        }
        adoption::withhold_shared_fixes(&mut findings, &quiet);
        keep_tests_in_step(&mut examination.entries, &findings, &quiet);
        findings.shrink_to_fit();
        Verdict {
            findings,
            queries: examination.queries,
            unparsed: examination.unparsed,
            suppressed,
            baselined: quiet.len() - suppressed,
            failure: examination.limit.as_ref().map(|(span, limit)| {
                let (line, column) = Lines::new(text).position(span.start);
                format!("{}:{line}:{column}: {limit}", input.path)
            }),
        }
    }

    /// Takes out what comments and the configuration silence, and adds what is wrong with the comments.
    fn suppress(
        &self,
        subject: &Subject,
        in_queries: &[(Span, Span)],
        findings: &mut Vec<Finding>,
    ) -> Vec<Finding> {
        let Subject {
            input,
            text,
            extraction,
            ..
        } = *subject;
        let mut comments = Suppressions::find(text, extraction, in_queries);
        let silenced = comments.silence(findings);
        let mut quiet = take_marked(findings, silenced);
        let mut complaints = comments.complaints(self.reach, || self.with_all_components(subject));
        if !complaints.is_empty() {
            let silenced = comments.silence(&complaints);
            quiet.extend(take_marked(&mut complaints, silenced));
            findings.append(&mut complaints);
            findings.sort_by_key(|finding| finding.span.start);
        }
        for ignore in self.policy.ignores {
            if !findings.is_empty() && ignore.applies_to(&input.location) {
                quiet.extend(findings.extract_if(.., |finding| ignore.selects(finding)));
            }
        }
        quiet
    }

    fn with_all_components(&self, subject: &Subject) -> Vec<Finding> {
        let Policy {
            catalog,
            widest_plan,
            ..
        } = self.policy;
        let upgrade = self
            .widest_upgrade
            .get_or_init(|| Upgrade::new(catalog, widest_plan));
        let context = checks::Context {
            upgrade,
            index: subject.index,
            live: None,
            list_references: false,
        };
        checks::examine(subject.text, subject.extraction, &context).findings
    }
}

/// One state of one input: as it was read, or after some fixes.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub input: &'a Input,
    pub text: &'a str,
    pub flaw: Option<Flaw>,
    pub extraction: &'a Extraction<'a>,
    pub index: &'a Index,
}

/// Like [`sources::extract`], with a flaw in the encoding as one more problem.
pub(super) fn extract<'a>(path: &str, content: &'a Content) -> Extraction<'a> {
    let Some(flaw) = content.flaw else {
        return sources::extract(path, &content.text);
    };
    let mut extraction = match flaw.kind {
        FlawKind::Binary => Extraction::default(),
        FlawKind::InvalidUtf8 | FlawKind::InvalidUtf16 => sources::extract(path, &content.text),
    };
    let holds_rules = extraction
        .queries
        .iter()
        .any(|query| query.role == Role::Rule);
    let letter = content
        .text
        .get(flaw.offset..)
        .and_then(|rest| rest.chars().next());
    extraction.problems.push(Problem {
        kind: if holds_rules {
            ProblemKind::BrokenRules
        } else {
            ProblemKind::Unreadable
        },
        span: Span::new(flaw.offset, flaw.offset + letter.map_or(0, char::len_utf8)),
        cause: flaw.kind.cause().to_owned(),
    });
    extraction
}

fn account_for(flaw: Flaw, finding: &mut Finding) {
    if finding.remedy.fix().is_some() {
        finding.remedy = Remedy::None(Some(flaw.kind.cause().to_owned()));
    }
    // Compressed or encrypted, it can hide a name even from the word search.
    if flaw.kind == FlawKind::Binary && finding.code == Code::Unparsed {
        finding.severity = finding.severity.max(Severity::Warning);
    }
}

/// A rule that `fix` leaves alone goes on reading the old name, so its unit tests must keep it too.
fn keep_tests_in_step(entries: &mut Entries, reported: &[Finding], quiet: &[Finding]) {
    let unfixable = reported
        .iter()
        .filter(|finding| finding.remedy.fix().is_none());
    let subject = |finding: &Finding| match (
        finding.code,
        finding.metric.as_deref()?,
        finding.label.as_deref(),
    ) {
        (Code::RenamedMetric, metric, _) => Some(NameId::of(metric)),
        (Code::ChangedLabel, metric, Some(label)) => Some(NameId::of_label(metric, label)),
        _ => None,
    };
    let is_in_rule = |finding: &&Finding| {
        let owner = finding.owner.as_ref().map(|owner| owner.kind);
        finding.severity > Severity::Note
            && matches!(owner, Some(OwnerKind::Alert | OwnerKind::Record))
    };
    let kept = unfixable
        .chain(quiet)
        .filter(is_in_rule)
        .filter_map(subject);
    entries
        .treatments
        .extend(kept.map(|name| (name, Treatment::Replaced(Safety::None))));
}

fn take_marked(findings: &mut Vec<Finding>, marks: Vec<bool>) -> Vec<Finding> {
    let mut marks = marks.into_iter();
    findings
        .extract_if(.., |_| marks.next().unwrap_or_default())
        .collect()
}
