//! Reasons why a rewrite may change what a query returns. Each is a lower-case clause.

use super::syntax::Unit;
use super::{Form, NAME_LABEL, Site, Use};
use crate::promql::{Kind, NodeId, Strand};
use crate::span::Span;

pub(super) const UNIT_CHANGES: &str = "the unit changes, and the fix scales the value back";

/// Whether the query or one of its templates needs `label`, which `strand` follows.
fn is_read(site: &Site, strand: &Strand, label: &str) -> bool {
    strand.mentions.iter().any(|it| it.kind.needs_label())
        || (strand.in_result && site.template_uses(label).next().is_some())
}

/// The query turns the metric's name into a label or a group.
pub fn name_is_read(site: &Site, selector: NodeId) -> Option<String> {
    let flow = site.flow(NAME_LABEL);
    let strand = flow.at(selector)?;
    let read = is_read(site, strand, NAME_LABEL);
    let matched_twice = match &site.ast[selector].kind {
        Kind::Selector(it) => {
            let matchers = it.matchers.iter().filter(|it| it.label.text == NAME_LABEL);
            it.name.iter().count() + matchers.count() > 1
        }
        _ => false,
    };
    (read || matched_twice)
        .then(|| "the query groups, joins or matches on `__name__`, whose value changes".to_owned())
}

pub fn discards_history(site: &Site, selector: NodeId) -> Option<String> {
    let reason = "the query reaches back over an hour, so removing the old side discards history";
    site.place(selector)
        .reaches_over_an_hour()
        .then(|| reason.to_owned())
}

/// `label` comes or goes on the selector's series. What happens within `settled` is not counted.
fn label_matters(site: &Site, used: &Use, label: &str, settled: Span) -> Option<String> {
    let flow = site.flow(label);
    let strand = flow.at(used.node)?;
    let outside = |node: NodeId| !settled.contains(site.span(node));
    if strand
        .joins
        .iter()
        .any(|join| join.matched && outside(join.node))
    {
        Some(format!(
            "only one of the two metrics has the label `{label}`, which can change a join"
        ))
    } else if strand.in_result {
        Some(format!(
            "only one of the two metrics has the label `{label}`, which changes the labels of the result"
        ))
    } else if strand.obscured
        || strand.overwrites.iter().any(|node| outside(*node))
        || strand
            .mentions
            .iter()
            .any(|it| it.kind.needs_label() && outside(it.node))
    {
        Some(format!(
            "only one of the two metrics has the label `{label}`, which the query may use"
        ))
    } else {
        None
    }
}

/// The form takes the place of the selector, or of the bridge at `top`, with nothing to even out its labels.
pub(super) fn labels_differ(
    site: &Site,
    used: &Use,
    form: &Form,
    top: Option<NodeId>,
) -> Option<String> {
    let settled = top.map_or_else(Span::default, |top| site.span(top));
    let mut labels = form.gained.iter().chain(&form.lost);
    labels
        .find_map(|label| label_matters(site, used, label, settled))
        .or_else(|| parts_are_lost(site, used, form, top))
        .or_else(|| parts_are_added(site, used, form, top))
        .or_else(|| absence_gains_label(site, used, form))
}

/// A bridge mixes series that have `label` with series that lack it.
pub(super) fn sides_differ(site: &Site, used: &Use, label: &str) -> Option<String> {
    label_matters(site, used, label, Span::default()).or_else(|| {
        site.flow(label).at(used.node)?.splits_groups.then(|| {
            format!(
                "only one of the two metrics has the label `{label}`, and the query groups on it"
            )
        })
    })
}

/// The query reads `label` off the selector's series, and a bridge would take it for the renamed one.
pub(super) fn label_is_taken(site: &Site, used: &Use, label: &str) -> Option<String> {
    let flow = site.flow(label);
    let read = flow
        .at(used.node)
        .is_some_and(|it| is_read(site, it, label));
    (read || used.matchers_on(label).next().is_some()).then(|| already_used(label))
}

pub(super) fn already_used(label: &str) -> String {
    format!("the query already uses the label `{label}`")
}

fn absence_gains_label(site: &Site, used: &Use, form: &Form) -> Option<String> {
    let (label, _) = form.matchers.first()?;
    Unit::around(site, used.node)
        .is_ok_and(Unit::is_absent)
        .then(|| format!("`absent` puts the new matcher on `{label}` on its result"))
}

/// The form has several series where the query's metric has one.
fn parts_are_added(site: &Site, used: &Use, form: &Form, top: Option<NodeId>) -> Option<String> {
    let label = form
        .split
        .iter()
        .find(|label| !is_summed(site, used, label, top))?;
    Some(format!(
        "the successor splits each series by `{label}`, and the query does not add the parts up first"
    ))
}

/// The form has one series where the query's metric has several.
pub(super) fn parts_are_lost(
    site: &Site,
    used: &Use,
    form: &Form,
    top: Option<NodeId>,
) -> Option<String> {
    let label = form
        .lost
        .iter()
        .find(|label| !form.implied.contains(label) && !is_summed(site, used, label, top))?;
    Some(format!(
        "`{}` is not split by `{label}`, and the query does not add the parts up first",
        form.name
    ))
}

/// Whether the first thing that happens to the selector's series is that they are added up across `label`.
fn is_summed(site: &Site, used: &Use, label: &str, top: Option<NodeId>) -> bool {
    let Some(unit) = Unit::around(site, used.node)
        .ok()
        .filter(|unit| unit.is_linear())
    else {
        return false;
    };
    let mut node = top.unwrap_or(unit.node);
    loop {
        match site.parent(node) {
            _ if unit.is_absent() => return true,
            Some((parent, Kind::Paren(_))) => node = parent,
            Some((sum, Kind::Aggregate { operator, .. })) => {
                return operator.text.eq_ignore_ascii_case("sum")
                    && site.flow(label).at(sum).is_none();
            }
            _ => return false,
        }
    }
}
