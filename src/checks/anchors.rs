//! Templates that several rules share through a YAML anchor.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::finding::{Finding, Fix, Remedy};
use crate::sources::{Extraction, Role};
use crate::span::Span;

/// Withdraws a fix that would rename a label in a template that another rule needs as it is.
pub(super) fn protect(extraction: &Extraction, findings: &mut [Finding]) {
    if findings
        .iter()
        .all(|finding| finding.remedy.fix().is_none())
    {
        return;
    }
    let mut readers: FxHashMap<Span, usize> = FxHashMap::default();
    for query in extraction
        .queries
        .iter()
        .filter(|query| query.role != Role::InputSeries)
    {
        let spans: FxHashSet<_> = query.label_uses.iter().map(|used| used.span).collect();
        spans
            .into_iter()
            .for_each(|span| *readers.entry(span).or_default() += 1);
    }
    readers.retain(|_, count| *count > 1);
    if readers.is_empty() {
        return;
    }
    let mut renamers = FxHashSet::default();
    for fix in findings.iter().filter_map(|finding| finding.remedy.fix()) {
        let subject = fix.intent.as_ref().map(|intent| intent.subject);
        for edit in &fix.edits {
            if let Some(left) = readers
                .get_mut(&edit.span)
                .filter(|_| renamers.insert((edit.span, subject)))
            {
                *left = left.saturating_sub(1);
            }
        }
    }
    let harms = |fix: &Fix| {
        fix.edits
            .iter()
            .any(|edit| readers.get(&edit.span).is_some_and(|left| *left > 0))
    };
    for finding in findings
        .iter_mut()
        .filter(|finding| finding.remedy.fix().is_some_and(harms))
    {
        finding.remedy = Remedy::None(Some(
            "its template is shared with a query whose label does not change".into(),
        ));
    }
}
