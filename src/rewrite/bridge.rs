//! Writes expressions that work before, during and after an upgrade.
//!
//! The selector as written stays, and each relative is added beside it, dressed up to carry the same labels and unit.

use super::form::add_matchers;
use super::syntax::{self, PRODUCT, Unit, label_list, label_text, quoted};
use super::{Attempt, Draft, Form, Site, Use, risk};
use crate::document::Piece;
use crate::finding::FixKind;
use crate::promql::{BinaryOp, Kind, MatchOp, Matcher, NodeId};

/// Where the added names stand in time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Newer,
    Older,
}

/// Bridges `used` with `forms`, which are ordered away from it in time.
pub fn build(site: &Site, used: &Use, forms: &[Form], direction: Direction) -> Attempt {
    let unit = unit_for(site, used, forms)?;
    let span = site.span(unit.node);
    let mut draft = Draft::new(FixKind::Bridge);
    draft.claims.push(span);
    let mut sides = Vec::new();
    for form in forms {
        doubts(site, used, unit, form, &mut draft)?;
        sides.push(side(site, used, unit, form, &mut draft)?);
    }
    let lost: Vec<_> = forms
        .last()
        .map(|form| form.lost.clone())
        .unwrap_or_default();
    let (op, joint) = match (unit.is_absent(), lost.is_empty()) {
        (true, _) => (BinaryOp::And, " and on() ".to_owned()),
        (false, true) => (BinaryOp::Or, " or ".to_owned()),
        (false, false) => (
            BinaryOp::Or,
            format!(" or ignoring({}) ", label_list(&lost)),
        ),
    };
    // `or` prefers its left side, which should be the newest. `absent` takes its labels from the left,
    // so there the oldest leads unless its labels differ from those of the name as written.
    let same_labels = |form: &Form| form.renamed.is_empty() && form.lost.is_empty();
    let in_front = match direction {
        Direction::Newer => !unit.is_absent(),
        Direction::Older => unit.is_absent() && forms.iter().all(same_labels),
    };
    let (open, close) = brackets(site, unit, op, lost.is_empty());
    if !open.is_empty() {
        syntax::guard_group(site, unit.node, &mut draft);
    }
    let (mut before, mut after) = (vec![Piece::New(open)], Vec::new());
    if in_front {
        before.extend(
            sides
                .into_iter()
                .rev()
                .flat_map(|side| side.into_iter().chain([Piece::New(joint.clone())])),
        );
    } else {
        after.extend(
            sides
                .into_iter()
                .flat_map(|side| [Piece::New(joint.clone())].into_iter().chain(side)),
        );
    }
    after.push(Piece::New(close));
    for (offset, mut pieces) in [(span.start, before), (span.end, after)] {
        pieces.retain(|piece| *piece != Piece::New(String::new()));
        if !pieces.is_empty() {
            draft.insert_pieces(offset, pieces);
        }
    }
    Ok(draft)
}

/// Buckets with different bounds cannot be mixed, so their bridge goes round the whole quantile.
fn unit_for<'a>(site: &Site<'a>, used: &Use, forms: &[Form]) -> Result<Unit<'a>, String> {
    let unit = Unit::around(site, used.node)?;
    if unit.is_absent() || forms.iter().all(|form| form.bucket_scale.is_none()) {
        return Ok(unit);
    }
    match site.parent(unit.node) {
        Some((node, Kind::Call { function, .. })) if function.text == "histogram_quantile" => {
            Ok(Unit {
                node,
                function: Some(&function.text),
            })
        }
        _ => {
            Err("the old and new buckets have different bounds, so they cannot be added up".into())
        }
    }
}

fn brackets(site: &Site, unit: Unit, op: BinaryOp, plain: bool) -> (String, String) {
    let drop_name = unit.keeps_name() && site.place(unit.node).names_collide;
    let (precedence, open, close) = if drop_name {
        (PRODUCT, "(", ") * 1")
    } else {
        (op.precedence(), "", "")
    };
    let plain_or = plain && !drop_name && op == BinaryOp::Or;
    if syntax::needs_parentheses(site, unit.node, precedence, plain_or) {
        (format!("({open}"), format!("{close})"))
    } else {
        (open.to_owned(), close.to_owned())
    }
}

fn doubts(
    site: &Site,
    used: &Use,
    unit: Unit,
    form: &Form,
    draft: &mut Draft,
) -> Result<(), String> {
    let only_mine =
        |label: &&String| !form.implied.contains(label) && used.matchers_on(label).next().is_some();
    if let Some(label) = form.lost.iter().find(only_mine) {
        return Err(format!(
            "the query matches on `{label}`, which `{}` lacks",
            form.name
        ));
    }
    draft.doubt(form.doubt.clone());
    if unit.function.is_none()
        && site
            .parent(unit.node)
            .is_some_and(|(parent, _)| syntax::is_trailing_hole(site, parent))
    {
        draft.doubt(
            "a template follows the selector, and the bridge is only valid if that is an operator"
                .to_owned(),
        );
    }
    draft.doubt(risk::parts_are_lost(site, used, form, None));
    if form.name != used.name.text {
        draft.doubt(risk::name_is_read(site, used.node));
    }
    if unit
        .scale_back(site, form.scale.or(form.bucket_scale))
        .is_some()
    {
        draft.doubt(risk::UNIT_CHANGES.to_owned());
    }
    if !unit.is_absent() {
        draft.doubt(
            form.lost
                .iter()
                .find_map(|label| risk::sides_differ(site, used, label)),
        );
    }
    for (_, theirs) in &form.renamed {
        draft.doubt(risk::label_is_taken(site, used, theirs));
    }
    if let Some(label) = form.split.first().filter(|_| !unit.is_linear()) {
        draft.doubt(format!(
            "`{}` splits each series by `{label}`, and the function's results do not add up",
            form.name
        ));
    }
    if used.selector.open_ended && !form.renamed.is_empty() {
        draft.doubt("a template adds matchers that may use a renamed label".to_owned());
    }
    Ok(())
}

/// A copy of the unit that reads `form` and returns what the original would.
fn side(
    site: &Site,
    used: &Use,
    unit: Unit,
    form: &Form,
    draft: &mut Draft,
) -> Result<Vec<Piece>, String> {
    let mut copy = Draft::default();
    let guard = (form.name == used.name.text)
        .then(|| tell_apart(site, used, form, draft))
        .flatten();
    form.respell(site, used, guard, &mut copy)?;
    form.relabel(used, &mut copy);
    let (mut open, mut close) = (String::new(), String::new());
    if !unit.is_absent() {
        close.extend(unit.scale_back(site, form.scale.or(form.bucket_scale)));
        if !form.gained.is_empty() {
            open = format!("sum without({}) (", label_list(&form.gained));
            close.push(')');
        }
        for (mine, theirs) in &form.renamed {
            let (mine, theirs) = (quoted(mine), quoted(theirs));
            open.insert_str(0, "label_replace(label_replace(");
            close += &format!(r#", {mine}, "$1", {theirs}, "(.*)"), {theirs}, "", "", "")"#);
        }
    }
    let copied = copy.into_copy(site.span(unit.node));
    Ok([Piece::New(open)]
        .into_iter()
        .chain(copied)
        .chain([Piece::New(close)])
        .collect())
}

/// When only a label is renamed, both sides read the same metric, and each series must go to exactly one:
/// to the old side if it has the old label. Returns the matcher for the new side.
fn tell_apart(site: &Site, used: &Use, form: &Form, draft: &mut Draft) -> Option<String> {
    let labels = || form.renamed.iter().map(|(old, _)| old);
    let required = labels().find(|label| used.matchers_on(label).any(demands_label));
    let label = label_text(required.or_else(|| labels().next())?);
    if required.is_none() {
        add_matchers(site, used, &[format!("{label}!=\"\"")], draft);
        if form.renamed.len() > 1 {
            draft.doubt(format!(
                "an old series without `{label}` would be taken for a new one"
            ));
        }
    }
    Some(format!("{label}=\"\""))
}

fn demands_label(matcher: &Matcher) -> bool {
    match (matcher.op, matcher.value.literal()) {
        (MatchOp::Equal, Some(value)) => !value.is_empty(),
        (MatchOp::NotEqual, Some(value)) => value.is_empty(),
        _ => false,
    }
}

/// The `(…) * 1` that a bridge at `node` stands in to lose its names, if it does.
pub(super) fn name_dropper(site: &Site, node: NodeId) -> Option<NodeId> {
    let (paren, Kind::Paren(_)) = site.parent(node)? else {
        return None;
    };
    let (product, Kind::Binary(binary)) = site.parent(paren)? else {
        return None;
    };
    let times_one = binary.op == BinaryOp::Multiply && site.text(site.span(binary.rhs)) == "1";
    (times_one && binary.lhs == paren && site.place(product).names_collide).then_some(product)
}
