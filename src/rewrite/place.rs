//! What the expression around a node does with its result.

use crate::promql::behaviour::{is_absent, keeps_name, picks_series, reads_buckets};
use crate::promql::{Ast, BinaryOp, Kind, Modifier, NodeId, ValueType};

const HOUR: f64 = 3600.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    /// Seconds before now from which samples are read, as far as the query tells.
    reach: f64,
    /// The range selector over it is longer than an hour.
    pub has_long_range: bool,
    /// The result is gathered over time and then loses its names, so two names for one series collide.
    pub names_collide: bool,
    /// The nearest aggregation above.
    pub aggregation: Option<NodeId>,
    /// The nearest function above that reads `le` as a value.
    pub histogram: Option<NodeId>,
    /// The nearest `absent` or `absent_over_time` above.
    pub absent: Option<NodeId>,
    /// It stands on the right of an `unless`.
    pub excluding: bool,
    /// The outermost `or` of which it is, without any condition, one side.
    pub alternative: Option<NodeId>,
}

impl Place {
    pub fn reaches_over_an_hour(self) -> bool {
        self.reach > HOUR
    }
}

pub(super) fn survey(ast: &Ast, text: &str) -> Vec<Place> {
    let mut places = vec![Place::default(); ast.nodes().len()];
    for (id, node) in ast.nodes().rev() {
        if let Some(parent) = node.parent {
            places[id.index()] = below(ast, text, parent, places[parent.index()], id);
        }
    }
    places
}

fn below(ast: &Ast, text: &str, parent: NodeId, above: Place, child: NodeId) -> Place {
    let mut place = above;
    match &ast[parent].kind {
        Kind::Range { window, .. } => {
            place.reach += window.seconds.unwrap_or_default();
            place.has_long_range = window.seconds.is_some_and(|seconds| seconds > HOUR);
        }
        Kind::Subquery { window, .. } => {
            place.reach += window.seconds.unwrap_or_default();
            place.names_collide = true;
        }
        Kind::Modified {
            modifier: Modifier::Offset(offset),
            ..
        } => place.reach += offset.seconds.unwrap_or_default(),
        // Unlike `start()` and `end()`, a fixed time falls ever further behind.
        Kind::Modified {
            modifier: Modifier::At(time),
            ..
        } if time.of(text).ends_with(|it: char| it != ')') => {
            place.reach = f64::INFINITY;
        }
        // Over a range of steps, negation works on whole series.
        Kind::Unary { negative: true, .. } => place.names_collide = true,
        Kind::Binary(binary) => {
            let filters = binary.op.is_comparison() && !binary.returns_bool;
            let keeps_name = match binary.op {
                BinaryOp::Or | BinaryOp::Other => true,
                BinaryOp::And | BinaryOp::Unless => child == binary.lhs,
                _ => filters,
            };
            place.names_collide &= keeps_name && ast[child].value_type != ValueType::Scalar;
            place.excluding |= binary.op == BinaryOp::Unless && child == binary.rhs;
            place.alternative = match binary.op {
                BinaryOp::Or => above.alternative.or(Some(parent)),
                op => above.alternative.filter(|_| !filters && !op.is_set()),
            };
        }
        Kind::Aggregate {
            operator, grouping, ..
        } => {
            let by_name = grouping
                .iter()
                .flat_map(|it| &it.labels.names)
                .any(|it| it.text == super::NAME_LABEL);
            place.names_collide &= picks_series(&operator.text) || by_name;
            place.aggregation = Some(parent);
        }
        Kind::Call { function, .. } => {
            let name = &*function.text;
            place.names_collide &= name.starts_with("label_")
                || name.starts_with("sort")
                || name == "info"
                || keeps_name(name);
            if is_absent(name) {
                place.absent = Some(parent);
            }
            if reads_buckets(name) {
                place.histogram = Some(parent);
            }
        }
        _ => {}
    }
    place
}
