//! Takes the old side out of a fallback, with all that the bridge brought along.

use super::fallback::OldSide;
use super::form::remove_matchers;
use super::syntax::{self, needs_parentheses, precedence};
use super::{Draft, Site, bridge, risk};
use crate::promql::{BinaryOp, Kind, MatchOp, Matcher, NodeId};
use crate::span::Span;

/// Deletes the side. Labels that its twin was dressed up with are the caller's to rename.
pub(super) fn remove(site: &Site, side: &OldSide, draft: &mut Draft) -> Result<(), String> {
    let operand = site.span(side.operand);
    doubts(site, side, draft);
    draft.claims.push(
        side.twin
            .map_or(operand, |twin| operand.cover(site.span(twin))),
    );
    match side.twin.filter(|_| side.alone) {
        Some(twin) if keep_only(site, side, twin, draft) => {}
        _ => {
            remove_operand(site, side, draft)?;
            undress(site, side, draft);
        }
    }
    for pair in side.pairs.iter().filter(|pair| pair.hops == 0) {
        let Some(new) = site.use_at(pair.new).map(|index| &site.uses[index]) else {
            continue;
        };
        let is_old = |label: &str| {
            new.history
                .labels
                .iter()
                .any(|it| it.rename().is_some() && it.label() == label)
        };
        let tells_apart = |it: &Matcher| {
            it.op == MatchOp::Equal && it.value.text.is_empty() && is_old(&it.label.text)
        };
        remove_matchers(new, tells_apart, false, draft);
    }
    Ok(())
}

fn doubts(site: &Site, side: &OldSide, draft: &mut Draft) {
    if !side.exact {
        draft.doubt("the two sides are not the same query".to_owned());
    }
    if side.twin.is_none() {
        draft.doubt("another operand stands between the two sides".to_owned());
    }
    for pair in &side.pairs {
        let old = &site.uses[pair.old];
        draft.doubt(risk::discards_history(site, old.node));
        draft.doubt(
            old.history
                .hops
                .iter()
                .take(pair.hops)
                .find_map(|hop| hop.dated.change.doubt.clone()),
        );
        draft.doubt(risk::name_is_read(site, old.node));
    }
}

/// The bridge with the parentheses and the `* 1` that only it needs.
pub(super) fn extent(site: &Site, side: &OldSide) -> NodeId {
    let inner = bridge::name_dropper(site, side.chain).unwrap_or(side.chain);
    let plain_or = matches!(&site.ast[inner].kind, Kind::Binary(it) if it.op == BinaryOp::Or && it.matching.is_none());
    match site.parent(inner) {
        Some((paren, Kind::Paren(_)))
            if needs_parentheses(site, paren, precedence(site, inner), plain_or) =>
        {
            paren
        }
        _ => inner,
    }
}

/// Leaves the bare twin in place of the whole bridge; false if that would delete a comment.
fn keep_only(site: &Site, side: &OldSide, twin: NodeId, draft: &mut Draft) -> bool {
    let core = side
        .adapters
        .as_ref()
        .map_or(twin, |adapters| adapters.core);
    let whole = extent(site, side);
    let (outer, kept, old) = (site.span(whole), site.span(core), site.span(side.operand));
    let (before, after) = (
        Span::new(outer.start, kept.start),
        Span::new(kept.end, outer.end),
    );
    let around_old = |gap: Span| {
        if gap.contains(old) {
            [Span::new(gap.start, old.start), Span::new(old.end, gap.end)]
        } else {
            [gap; 2]
        }
    };
    if [before, after]
        .into_iter()
        .flat_map(around_old)
        .any(|gap| site.holds_fixture(gap))
    {
        return false;
    }
    let wrap = needs_parentheses(site, whole, precedence(site, core), false);
    // A keyword may touch the parenthesis that goes, as in `and(new or old)`.
    let touches = |neighbour: Option<char>| {
        if neighbour.is_some_and(|it| it.is_alphanumeric() || it == '_') {
            " "
        } else {
            ""
        }
    };
    let text = site.query.text.as_str();
    let group = syntax::group_before(site, whole);
    let starts_with_parenthesis = wrap || site.text(kept).starts_with('(');
    let empty_list = group
        .and_then(|group| group.labels.as_ref())
        .map(|list| list.span)
        .filter(|list| site.text(*list) == "()");
    let mut open = touches(Span::new(0, outer.start).of(text).chars().next_back());
    if starts_with_parenthesis {
        syntax::guard_group(site, whole, draft);
    } else if let Some(list) =
        empty_list.filter(|list| list.end < outer.start && site.text(outer).starts_with('('))
    {
        draft.delete(list);
    }
    let mut close = touches(Span::new(outer.end, text.len()).of(text).chars().next());
    if wrap {
        (open, close) = ("(", ")");
    }
    for (gap, text) in [(before, open), (after, close)]
        .into_iter()
        .filter(|(gap, text)| site.text(*gap) != *text)
    {
        draft.replace(gap, text);
    }
    draft.claims.push(outer);
    true
}

/// Deletes the operand and the operator next to it, leaving any comment between them.
fn remove_operand(site: &Site, side: &OldSide, draft: &mut Draft) -> Result<(), String> {
    let operand = site.span(side.operand);
    let (gap, link) = match (side.previous, side.next) {
        (Some(previous), _) => (
            Span::new(site.span(previous).end, operand.start),
            side.operand,
        ),
        (_, Some(next)) => (Span::new(operand.end, site.span(next).start), next),
        _ => return Err("the old side stands alone".into()),
    };
    if site.holds_action(gap) {
        return Err("a template action stands between the two sides".into());
    }
    match site.parent(link) {
        Some((_, Kind::Binary(binary))) if site.holds_fixture(gap) => {
            let end = binary
                .matching
                .as_ref()
                .map_or(binary.op_span, |matching| matching.labels.span);
            let operator = binary.op_span.cover(end);
            let between = Span::new(
                operator.end.min(operand.end),
                operator.start.max(operand.start),
            );
            let parts = if site.holds_fixture(between) {
                vec![operator, operand]
            } else {
                vec![operator.cover(operand)]
            };
            parts
                .into_iter()
                .for_each(|part| draft.delete(with_its_line(site, part)));
        }
        _ => draft.delete(gap.cover(operand)),
    }
    Ok(())
}

/// `span` and the line break before it, if nothing else stands on its lines.
fn with_its_line(site: &Site, span: Span) -> Span {
    let text = site.query.text.as_str();
    let before = Span::new(0, span.start)
        .of(text)
        .trim_end_matches([' ', '\t']);
    let after = Span::new(span.end, text.len()).of(text);
    match before.strip_suffix('\n') {
        Some(earlier) if after.is_empty() || after.starts_with('\n') => {
            Span::new(earlier.len(), span.end)
        }
        _ => span,
    }
}

fn undress(site: &Site, side: &OldSide, draft: &mut Draft) {
    if let (Some(twin), Some(adapters)) = (side.twin, &side.adapters) {
        let (outer, core) = (site.span(twin), site.span(adapters.core));
        draft.delete(Span::new(outer.start, core.start));
        draft.delete(Span::new(core.end, outer.end));
    }
}
