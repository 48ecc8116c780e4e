//! Puts the successor in the place of one selector.

use crate::promql::{Kind, NodeId};
use crate::rewrite::syntax::{self, PRODUCT, Unit};
use crate::rewrite::{Draft, Form, Site, Use, risk};

pub(super) fn become_form(
    site: &Site,
    used: &Use,
    form: &Form,
    draft: &mut Draft,
) -> Result<(), String> {
    draft.claims.push(site.span(used.node));
    draft.doubt(form.doubt.clone());
    let scaled = scaled_part(site, used, form, draft)?;
    let wrap = scaled
        .as_ref()
        .is_some_and(|(node, _)| syntax::needs_parentheses(site, *node, PRODUCT, false));
    if let Some((node, _)) = scaled.as_ref().filter(|_| wrap) {
        syntax::guard_group(site, *node, draft);
        draft.insert(site.span(*node).start, "(");
    }
    form.respell(site, used, None, draft)?;
    if let Some((node, factor)) = scaled {
        draft.claims.push(site.span(node));
        draft.insert(site.span(node).end, factor + if wrap { ")" } else { "" });
        draft.doubt(risk::UNIT_CHANGES.to_owned());
    }
    draft.doubt(risk::name_is_read(site, used.node));
    draft.doubt(risk::labels_differ(site, used, form, None));
    Ok(())
}

/// The expression whose value is in the new unit, and the text that scales it back.
fn scaled_part(
    site: &Site,
    used: &Use,
    form: &Form,
    draft: &mut Draft,
) -> Result<Option<(NodeId, String)>, String> {
    if form.scale.is_some() {
        let unit = Unit::around(site, used.node)
            .map_err(|reason| format!("the unit changes, and {reason}"))?;
        return Ok(unit
            .scale_back(site, form.scale)
            .map(|factor| (unit.node, factor)));
    }
    let Some(scale) = form.bucket_scale else {
        return Ok(None);
    };
    let Some(call) = site.place(used.node).histogram else {
        draft.doubt("the bucket bounds change their unit".to_owned());
        return Ok(None);
    };
    let is_quantile = matches!(&site.ast[call].kind, Kind::Call { function, .. } if function.text != "histogram_fraction");
    let buckets = site
        .uses_in(site.span(call))
        .filter(|index| site.uses[*index].name.text.ends_with("_bucket"));
    if !is_quantile || buckets.count() > 1 {
        return Err(
            "the bucket bounds change their unit, and the function cannot be scaled back".into(),
        );
    }
    Ok(Some((call, syntax::inverse(scale))))
}
