//! What `diff` and `fix` share: fixes every file, and hands each result to the command.

use std::collections::BTreeSet;

use super::session::{self, Analysis};
use crate::analysis::{Examined, Fixer, Repair};
use crate::files::{Content, Input, Origin};
use crate::report::{Fixed, Report};

/// One file with its fixes applied in memory.
pub struct Change<'a> {
    pub input: &'a Input,
    pub old: &'a Content,
    pub new: &'a str,
}

pub fn has_fixes(file: &Examined, unsafe_fixes: bool) -> bool {
    file.verdict
        .findings
        .iter()
        .any(|finding| Fixer::chosen(finding, unsafe_fixes).is_some())
}

/// The report of what is left, and what `deliver` gave for each changed file, in path order.
///
/// If the files are not `written`, what is left is shown at its places in the old text.
pub fn rewrite<T: Send>(
    analysis: Analysis,
    unsafe_fixes: bool,
    written: bool,
    deliver: impl Fn(&Change) -> Result<T, String> + Sync,
) -> (Report, Vec<T>) {
    let Analysis {
        survey,
        examiner,
        workers,
        mut report,
    } = analysis;
    let fixer = Fixer {
        examiner,
        index: &survey.index,
        unsafe_fixes,
    };
    let outcomes = workers.map("Fixing", survey.files, |mut file| {
        let outcome = attempt(&fixer, &file, &deliver).unwrap_or_else(|cause| {
            file.verdict.failure = Some(format!("{}: not fixed: {cause}", file.input.path));
            None
        });
        let outcome = outcome.map(|(mut repair, delivered)| {
            adopt(&mut file, &mut repair, written);
            (repair.fixed, repair.new_at_target, delivered)
        });
        (file, outcome)
    });
    let mut fixed = Fixed {
        written,
        ..Fixed::default()
    };
    let (mut new_at_target, mut all_delivered) = (BTreeSet::new(), Vec::new());
    for (file, outcome) in outcomes {
        if let Some((findings, components, delivered)) = outcome {
            fixed.files += 1;
            fixed.findings += findings;
            new_at_target.extend(components);
            all_delivered.push(delivered);
        }
        session::record(&mut report, file);
    }
    report.summary.fixed = Some(fixed);
    report
        .notices
        .extend(early_names_notice(&report, &new_at_target));
    (report, all_delivered)
}

fn attempt<T>(
    fixer: &Fixer,
    file: &Examined,
    deliver: impl Fn(&Change) -> Result<T, String>,
) -> Result<Option<(Repair, T)>, String> {
    let is_due = file.verdict.failure.is_none() && has_fixes(file, fixer.unsafe_fixes);
    let Some(old) = file.content.as_ref().filter(|_| is_due) else {
        return Ok(None);
    };
    if let Origin::Disk {
        real,
        outside: true,
    } = &file.input.origin
    {
        return Err(format!(
            "a link leads to {}, outside the given paths; name that file to fix it",
            real.display()
        ));
    }
    let repair = fixer.repair(file.input, &old.text)?;
    let delivered = deliver(&Change {
        input: file.input,
        old,
        new: &repair.text,
    })?;
    Ok(Some((repair, delivered)))
}

/// Makes what the repair left the file's findings.
fn adopt(file: &mut Examined, repair: &mut Repair, written: bool) {
    let before = std::mem::replace(&mut file.verdict, std::mem::take(&mut repair.verdict));
    if file.verdict.findings.is_empty() {
        file.content = None;
    } else if !written {
        let left = std::mem::take(&mut file.verdict.findings);
        file.verdict.findings = repair.rewind.restore(left, &before.findings);
    } else if let Some(content) = &mut file.content {
        content.text = std::mem::take(&mut repair.text);
    }
}

fn early_names_notice(report: &Report, components: &BTreeSet<String>) -> Option<String> {
    let stages = report
        .plan
        .stages
        .iter()
        .filter(|(name, _)| components.contains(*name));
    let (releases, flags): (Vec<_>, Vec<_>) = stages
        .map(|(name, stage)| {
            (
                format!("{name} {}", stage.target),
                format!("--from {name}=VERSION"),
            )
        })
        .unzip();
    (!releases.is_empty()).then(|| {
        format!(
            "Some new names first exist in {}; while an older release still runs, add {} for queries that work on both.",
            releases.join(" and "),
            flags.join(" ")
        )
    })
}
