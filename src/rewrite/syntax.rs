//! The grammar that rewrites must respect: what moves with a selector, and where parentheses go.

use super::{Draft, Site};
use crate::promql::behaviour::{ignores_unit, is_absent, is_linear, keeps_name, reads_samples};
use crate::promql::{self, BinaryOp, Kind, Modifier, NodeId, ValueType};
use crate::sources::Role;

/// How tightly an expression binds; an operand that needs no parentheses anywhere is [`ATOM`].
pub(super) type Precedence = u8;
pub(super) const ATOM: Precedence = u8::MAX;
pub(super) const PRODUCT: Precedence = BinaryOp::Multiply.precedence();

/// The smallest expression around a selector that can be swapped for any instant vector.
#[derive(Clone, Copy, Debug)]
pub(super) struct Unit<'a> {
    pub node: NodeId,
    /// The function that reads the selector's samples itself, if there is one.
    pub function: Option<&'a str>,
}

impl<'a> Unit<'a> {
    pub fn around(site: &Site<'a>, selector: NodeId) -> Result<Self, String> {
        let is_suffix = |_, kind: &Kind| matches!(kind, Kind::Range { .. } | Kind::Modified { .. });
        // A hole at the end of an operand may as well be a comparison, which must not be copied.
        let is_written_suffix =
            |node, kind: &Kind| is_suffix(node, kind) && !is_trailing_hole(site, node);
        let whole = climb(site, selector, is_suffix);
        let argument = climb(site, whole, |_, kind| matches!(kind, Kind::Paren(_)));
        let bare = climb(site, selector, is_written_suffix);
        let ranged = site.ast[bare].value_type == ValueType::Matrix;
        match site.parent(argument) {
            Some((call, Kind::Call { function, .. }))
                if ranged || reads_samples(&function.text) =>
            {
                Ok(Self {
                    node: climb(site, call, is_written_suffix),
                    function: Some(&function.text),
                })
            }
            Some((_, Kind::Call { function, args }))
                if function.text == "info" && args.get(1) == Some(&argument) =>
            {
                Err("the second argument of `info` must be one selector".into())
            }
            Some((_, Kind::Opaque(_))) => {
                Err("what stands next to the selector may need it to stay one".into())
            }
            _ if ranged => Err("a bare range vector must stay one selector".into()),
            None if site.query.role == Role::Selector => {
                Err("this field must be one selector".into())
            }
            None if site.query.role == Role::Guess => {
                Err("the string may be put where only a selector can stand".into())
            }
            _ => Ok(Self {
                node: bare,
                function: None,
            }),
        }
    }

    pub fn is_absent(self) -> bool {
        self.function.is_some_and(is_absent)
    }

    pub fn keeps_name(self) -> bool {
        self.function.is_none_or(keeps_name)
    }

    /// Whether the result for a sum of series is the sum of their results.
    pub fn is_linear(self) -> bool {
        self.function
            .is_none_or(|name| is_linear(name) || is_absent(name))
    }

    /// The text that turns a result in a unit `scale` times the query's back, such as ` * 1000`.
    pub fn scale_back(self, site: &Site, scale: Option<f64>) -> Option<String> {
        let counted = matches!(site.parent(self.node), Some((_, Kind::Aggregate { operator, .. }))
            if ["count", "group"].iter().any(|name| operator.text.eq_ignore_ascii_case(name)));
        match self.function {
            _ if counted => None,
            Some(name) if ignores_unit(name) => None,
            Some("stdvar_over_time") => scale.map(|scale| inverse(scale * scale)),
            _ => scale.map(inverse),
        }
    }
}

/// Whether `node` is an operand followed by a hole.
pub(super) fn is_trailing_hole(site: &Site, node: NodeId) -> bool {
    let (holes, end) = (site.query.text.holes(), site.span(node).end);
    matches!(
        site.ast[node].kind,
        Kind::Modified {
            modifier: Modifier::Other,
            ..
        }
    ) && holes
        .binary_search_by_key(&end, |hole| hole.span.end)
        .is_ok()
}

fn climb(site: &Site, mut node: NodeId, through: impl Fn(NodeId, &Kind) -> bool) -> NodeId {
    while let Some((parent, _)) = site
        .parent(node)
        .filter(|(parent, kind)| through(*parent, kind))
    {
        node = parent;
    }
    node
}

/// Twelve digits, so that the inverse of 1e-6 is written as a whole number.
pub(super) fn rounded(number: f64) -> f64 {
    format!("{number:.11e}").parse().unwrap_or(number)
}

pub(super) fn inverse(scale: f64) -> String {
    if scale < 1.0 {
        format!(" * {}", rounded(scale.recip()))
    } else {
        format!(" / {}", rounded(scale))
    }
}

pub(super) fn precedence(site: &Site, node: NodeId) -> Precedence {
    match &site.ast[node].kind {
        Kind::Binary(binary) => binary.op.precedence(),
        Kind::Unary { .. } => PRODUCT,
        Kind::Opaque(_) | Kind::Hole => BinaryOp::Other.precedence(),
        _ => ATOM,
    }
}

/// Whether an expression of this precedence needs parentheses to take the place of `node`.
/// A plain `or` may join a chain of plain `or`, as the operator is associative.
pub(super) fn needs_parentheses(
    site: &Site,
    node: NodeId,
    inner: Precedence,
    plain_or: bool,
) -> bool {
    match site.parent(node) {
        _ if inner == ATOM => false,
        // Another branch of the template may put an operator next to it.
        _ if site.has_branches() => true,
        None => !site.stands_alone(),
        Some((_, Kind::Paren(_) | Kind::Call { .. } | Kind::Aggregate { .. })) => false,
        Some((_, Kind::Unary { .. })) => inner <= PRODUCT,
        Some((_, Kind::Binary(outer))) => match outer.op {
            BinaryOp::Other => true,
            BinaryOp::Or if plain_or && outer.matching.is_none() => false,
            BinaryOp::Power if node == outer.lhs => true,
            op if node == outer.lhs => inner < op.precedence(),
            op => inner <= op.precedence(),
        },
        Some(_) => true,
    }
}

/// The `group_left` or `group_right` that stands right before `node`.
pub(super) fn group_before<'a>(site: &Site<'a>, node: NodeId) -> Option<&'a promql::Group<'a>> {
    let start = site.span(node).start;
    let mut operand = node;
    loop {
        match site.parent(operand)? {
            (_, Kind::Binary(binary)) if binary.rhs == operand => {
                return binary.matching.as_ref()?.group.as_ref();
            }
            // Only what binds tighter than the operator with the group can stand between them.
            (_, Kind::Binary(binary)) if binary.op.is_set() => return None,
            (parent, _) if site.span(parent).start == start => operand = parent,
            _ => return None,
        }
    }
}

/// To call when `node` is about to start with a parenthesis, which a bare group modifier would read as its label list.
pub(super) fn guard_group(site: &Site, node: NodeId, draft: &mut Draft) {
    if let Some(group) = group_before(site, node).filter(|group| group.labels.is_none()) {
        draft.insert(group.keyword.end, "()");
    }
}

pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", promql::quote_content(text, '"'))
}

pub(super) fn label_text(label: &str) -> String {
    if promql::is_plain_label_name(label) {
        label.to_owned()
    } else {
        quoted(label)
    }
}

pub(super) fn label_list(labels: &[String]) -> String {
    labels
        .iter()
        .map(|label| label_text(label))
        .collect::<Vec<_>>()
        .join(", ")
}
