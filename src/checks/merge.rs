//! Joins the findings that several selectors or template branches give for one place.

use std::sync::Arc;

use crate::finding::{Edit, Finding, Fix, Remedy};

pub(super) fn distinct(mut findings: Vec<Finding>) -> Vec<Finding> {
    findings.sort_by(|a, b| {
        (a.span, a.code, &a.label, b.severity).cmp(&(b.span, b.code, &b.label, a.severity))
    });
    findings.dedup_by(|next, kept| {
        let same = (next.span, next.code, &next.label) == (kept.span, kept.code, &kept.label);
        if same
            && (next.span, &next.metric, next.release) == (kept.span, &kept.metric, kept.release)
        {
            kept.remedy = join(&kept.remedy, &next.remedy);
        }
        same
    });
    findings
}

/// A fix has to be right in every branch, so it makes the edits of all and is as safe as the least safe.
fn join(a: &Remedy, b: &Remedy) -> Remedy {
    let worse = if b.safety() > a.safety() { b } else { a };
    let (Some(first), Some(second)) = (a.fix(), b.fix()) else {
        return worse.clone();
    };
    if std::ptr::eq(first, second) {
        return worse.clone();
    }
    match (union(first, second).map(Arc::new), worse) {
        (Some(fix), Remedy::Unsafe(_, reason)) => Remedy::Unsafe(fix, reason.clone()),
        (Some(fix), _) => Remedy::Safe(fix),
        (None, _) => Remedy::None(Some(
            "the branches of the template need different fixes".into(),
        )),
    }
}

fn union(a: &Fix, b: &Fix) -> Option<Fix> {
    let mut fix = a.clone();
    fix.claims.extend(&b.claims);
    add(&mut fix.edits, &b.edits)?;
    add(&mut fix.intent.as_mut()?.edits, &b.intent.as_ref()?.edits)?;
    Some(fix)
}

fn add(edits: &mut Vec<Edit>, more: &[Edit]) -> Option<()> {
    edits.extend_from_slice(more);
    edits.sort();
    edits.dedup();
    edits
        .windows(2)
        .all(|pair| pair[0].span.end < pair[1].span.start)
        .then_some(())
}
