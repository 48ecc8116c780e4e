//! Suppressions, baselines and changed files: what keeps known findings quiet.

mod baseline;
mod changed;
mod directive;
mod ignores;
mod outline;
mod suppressions;

use rustc_hash::FxHashSet;

pub use baseline::Baseline;
pub use changed::mark_unchanged;
pub use ignores::Ignore;
pub use suppressions::{Reach, Suppressions};

use crate::finding::{Edit, Finding, Fix, Remedy};

/// Takes away each fix that would also rewrite what one of the `quiet` findings points at.
pub fn withhold_shared_fixes(findings: &mut [Finding], quiet: &[Finding]) {
    // Other edits, such as the quotes around a scalar, are shared by fixes that are not the same.
    let mut held: FxHashSet<&Edit> = FxHashSet::default();
    let mut held_whole: FxHashSet<&[Edit]> = FxHashSet::default();
    for finding in quiet {
        if let Some(fix) = finding.remedy.fix() {
            held.extend(
                fix.edits
                    .iter()
                    .filter(|edit| edit.span.overlaps(finding.span)),
            );
            held_whole.insert(&fix.edits);
        }
    }
    let is_held = |fix: &Fix| {
        held_whole.contains(fix.edits.as_slice())
            || fix.edits.iter().any(|edit| held.contains(edit))
    };
    for finding in findings {
        if !held_whole.is_empty() && finding.remedy.fix().is_some_and(is_held) {
            let reason = "its fix would also change a suppressed or baselined use";
            finding.remedy = Remedy::None(Some(reason.to_owned()));
        }
    }
}
