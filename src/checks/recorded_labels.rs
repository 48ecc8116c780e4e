//! Labels that a recorded series loses because the metric behind it does.

use super::labels;
use super::reading::Reading;
use crate::catalog::ChangeKind;
use crate::finding::{Finding, Remedy};
use crate::index::{LostLabel, NameId};
use crate::rewrite::{Use, names_in};
use crate::upgrade::LabelChange;

fn takes_label_away(change: &LabelChange) -> bool {
    let is_final =
        change.is_ready() || matches!(change.dated.change.kind, ChangeKind::LabelRemoved { .. });
    change.is_due() && is_final
}

/// What a recording rule's result lacks at the target, whether or not the rule has been fixed yet.
pub(super) fn lost_by(reading: &Reading) -> Vec<(NameId, LostLabel)> {
    let (site, fallbacks) = (reading.site, &reading.fallbacks);
    let mut lost = Vec::new();
    for record in reading.records() {
        // A bridge keeps the old labels.
        let plain = |(index, used): &(usize, &Use)| {
            fallbacks.old_side(*index).is_none() && fallbacks.older_twins(used.node).is_empty()
        };
        for (_, used) in site.uses.iter().enumerate().filter(plain) {
            let reaches_result = |label: &str| {
                site.flow(label)
                    .at(used.node)
                    .is_some_and(|it| it.in_result && !it.is_created())
            };
            let is_made_anew = |label: &str| {
                site.flow(label)
                    .strands()
                    .any(|it| it.in_result && it.is_created())
            };
            for change in used
                .history
                .labels
                .iter()
                .filter(|change| takes_label_away(change))
            {
                let label = change.label();
                let renamed = || {
                    change.rename().is_some_and(|(new, _)| reaches_result(new))
                        && !is_made_anew(label)
                };
                if reaches_result(label) || renamed() {
                    lost.push((
                        NameId::of(record),
                        LostLabel {
                            label: label.into(),
                            metric: used.history.name.as_str().into(),
                        },
                    ));
                }
            }
        }
    }
    lost
}

pub(super) fn check(reading: &Reading, findings: &mut Vec<Finding>) {
    for (node, selector) in reading.site.ast.selectors() {
        // By convention only recorded names have a colon, which spares the look-up for all others.
        for name in names_in(selector).filter(|name| name.text.contains(':')) {
            for lost in reading.lookup.lost_labels(&name.text) {
                let Some(history) = reading.lookup.upgrade.history(&lost.metric) else {
                    continue;
                };
                let used = Use {
                    node,
                    selector,
                    name,
                    history,
                };
                let mut changes = used
                    .history
                    .labels
                    .iter()
                    .filter(|it| it.label() == &*lost.label && takes_label_away(it));
                let Some(mut finding) =
                    changes.find_map(|change| labels::finding(reading, &used, change))
                else {
                    continue;
                };
                finding.notes.push(format!(
                    "`{}` is recorded from it, and has its labels.",
                    name.text
                ));
                finding.remedy = Remedy::None(Some(
                    "the label has to change together with the recording rule".into(),
                ));
                findings.push(Finding {
                    metric: Some(name.text.to_string()),
                    successor: None,
                    ..finding
                });
            }
        }
    }
}
