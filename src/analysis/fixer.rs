//! Fixes one text in memory, pass after pass, until no fix is left.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::examiner::Subject;
use super::rewind::Rewind;
use super::{Examiner, Verdict};
use crate::files::Input;
use crate::finding::{Edit, Finding, Fix, FixKind, Remedy};
use crate::index::Index;
use crate::{edit, sources};

/// Cleaning up a bridge over a chain takes one pass for each name in it.
const MAX_PASSES: usize = 100;
/// Later passes may add this many times what the first one did; more means that fixes feed each other.
const MAX_GROWTH: usize = 50;
const SLACK_BYTES: usize = 1024;

pub struct Fixer<'a, 'run> {
    pub examiner: &'a Examiner<'run>,
    pub index: &'a Index,
    pub unsafe_fixes: bool,
}

/// A text with every fix applied.
#[derive(Default)]
pub struct Repair {
    pub text: String,
    /// What is left, at its places in the new text.
    pub verdict: Verdict,
    /// How many findings were fixed.
    pub fixed: usize,
    /// The components for which a name was written that first exists in the target release.
    pub new_at_target: BTreeSet<String>,
    pub rewind: Rewind,
}

impl Fixer<'_, '_> {
    /// The fix that a run with or without `--unsafe-fixes` applies.
    pub fn chosen(finding: &Finding, unsafe_fixes: bool) -> Option<&Fix> {
        match &finding.remedy {
            Remedy::Safe(fix) => Some(fix),
            Remedy::Unsafe(fix, _) if unsafe_fixes => Some(fix),
            Remedy::Unsafe(..) | Remedy::None(_) => None,
        }
    }

    /// The error is the cause, without the path.
    pub fn repair(&self, input: &Input, text: &str) -> Result<Repair, String> {
        let mut repair = Repair {
            text: text.to_owned(),
            ..Repair::default()
        };
        let mut largest = usize::MAX;
        for _ in 0..=MAX_PASSES {
            let text = std::mem::take(&mut repair.text);
            match self.pass(input, &text, &mut repair)? {
                Some(next) if next.len() > largest => break,
                Some(next) => {
                    let first_growth = next.len().saturating_sub(text.len()) + SLACK_BYTES;
                    largest = largest.min(text.len() + MAX_GROWTH * first_growth);
                    repair.text = next;
                }
                None => {
                    self.index.add_impact(&mut repair.verdict.findings);
                    return Ok(Repair { text, ..repair });
                }
            }
        }
        Err("its fixes did not settle".to_owned())
    }

    /// The text after one more round of fixes, or None once the verdict is final.
    fn pass(
        &self,
        input: &Input,
        text: &str,
        repair: &mut Repair,
    ) -> Result<Option<String>, String> {
        let extraction = sources::extract(&input.path, text);
        let subject = Subject {
            input,
            text,
            flaw: None,
            extraction: &extraction,
            index: self.index,
        };
        let mut examination = self.examiner.examine(text, &extraction, self.index);
        let verdict = self.examiner.judge(&subject, &mut examination);
        if let Some((_, limit)) = examination.limit {
            return Err(format!("the result would pass a limit: {limit}"));
        }
        let (fixes, mended) = self.distinct_fixes(&verdict.findings);
        if fixes.is_empty() {
            repair.verdict = verdict;
            return Ok(None);
        }
        let result = edit::apply(&input.path, text, &extraction, &fixes)?;
        let mut edits = Vec::new();
        for ((fix, findings), _) in fixes
            .iter()
            .zip(mended)
            .zip(result.applied)
            .filter(|(_, applied)| *applied)
        {
            edits.extend(&fix.edits);
            repair.fixed += findings.len();
            if fix.kind == FixKind::ReplacementAtTarget {
                repair.new_at_target.extend(
                    findings
                        .iter()
                        .filter_map(|finding| finding.component.clone()),
                );
            }
        }
        repair.rewind.add_pass(edits);
        Ok(Some(result.text))
    }

    /// Each chosen fix once, and beside it the findings that it mends.
    fn distinct_fixes<'f>(&self, findings: &'f [Finding]) -> (Vec<&'f Fix>, Vec<Vec<&'f Finding>>) {
        let mut positions: FxHashMap<&[Edit], usize> = FxHashMap::default();
        let mut seen: FxHashMap<*const Fix, usize> = FxHashMap::default();
        let mut groups: Vec<(&Fix, Vec<&Finding>)> = Vec::new();
        for finding in findings {
            let Some(fix) = Self::chosen(finding, self.unsafe_fixes) else {
                continue;
            };
            // Findings that share one large fix must not each hash all of it.
            let by_edits = || *positions.entry(&fix.edits).or_insert(groups.len());
            let position = *seen.entry(fix).or_insert_with(by_edits);
            match groups.get_mut(position) {
                Some((_, sharing)) => sharing.push(finding),
                None => groups.push((fix, vec![finding])),
            }
        }
        groups.into_iter().unzip()
    }
}
