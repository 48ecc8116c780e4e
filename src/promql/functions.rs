//! The signatures of the functions and aggregations of every Prometheus release from 2.0 on.

use super::ValueType::{self, Matrix, Scalar, String, Vector};
use super::names::is_one_of;

#[derive(Clone, Copy)]
pub(super) struct Signature {
    /// The last one repeats.
    pub parameters: &'static [ValueType],
    pub min_args: usize,
    pub max_args: usize,
    pub returns: ValueType,
}

impl Signature {
    fn taking(parameters: &'static [ValueType]) -> Self {
        Self {
            parameters,
            min_args: parameters.len(),
            max_args: parameters.len(),
            returns: Vector,
        }
    }

    fn args(self, min_args: usize, max_args: usize) -> Self {
        Self {
            min_args,
            max_args,
            ..self
        }
    }

    fn scalar(self) -> Self {
        Self {
            returns: Scalar,
            ..self
        }
    }
}

pub(super) fn function(name: &str) -> Option<Signature> {
    let taking = Signature::taking;
    Some(match name {
        "abs" | "absent" | "acos" | "acosh" | "asin" | "asinh" | "atan" | "atanh" | "ceil"
        | "cos" | "cosh" | "deg" | "exp" | "floor" | "histogram_avg" | "histogram_count"
        | "histogram_stddev" | "histogram_stdvar" | "histogram_sum" | "ln" | "log10" | "log2"
        | "rad" | "sgn" | "sin" | "sinh" | "sort" | "sort_desc" | "sqrt" | "start_timestamp"
        | "tan" | "tanh" | "timestamp" => taking(&[Vector]),
        "absent_over_time"
        | "avg_over_time"
        | "changes"
        | "count_over_time"
        | "delta"
        | "deriv"
        | "first_over_time"
        | "idelta"
        | "increase"
        | "irate"
        | "last_over_time"
        | "mad_over_time"
        | "max_over_time"
        | "min_over_time"
        | "present_over_time"
        | "rate"
        | "resets"
        | "stddev_over_time"
        | "stdvar_over_time"
        | "sum_over_time"
        | "ts_of_first_over_time"
        | "ts_of_last_over_time"
        | "ts_of_max_over_time"
        | "ts_of_min_over_time" => taking(&[Matrix]),
        "day_of_month" | "day_of_week" | "day_of_year" | "days_in_month" | "hour" | "minute"
        | "month" | "year" => taking(&[Vector]).args(0, 1),
        "end" | "pi" | "range" | "start" | "step" | "time" => taking(&[]).scalar(),
        "clamp" => taking(&[Vector, Scalar, Scalar]),
        "clamp_max" | "clamp_min" => taking(&[Vector, Scalar]),
        "double_exponential_smoothing" | "holt_winters" => taking(&[Matrix, Scalar, Scalar]),
        "histogram_fraction" => taking(&[Scalar, Scalar, Vector]),
        "histogram_quantile" => taking(&[Scalar, Vector]),
        "histogram_quantiles" => taking(&[Vector, String, Scalar]).args(3, 12),
        "info" => taking(&[Vector]).args(1, 2),
        "label_join" => taking(&[Vector, String]).args(3, usize::MAX),
        "label_replace" => taking(&[Vector, String]).args(5, 5),
        "max_of" | "min_of" => taking(&[Scalar, Scalar]).scalar(),
        "predict_linear" => taking(&[Matrix, Scalar]),
        "quantile_over_time" => taking(&[Scalar, Matrix]),
        "round" => taking(&[Vector, Scalar]).args(1, 2),
        "scalar" => taking(&[Vector]).scalar(),
        "sort_by_label" | "sort_by_label_desc" => taking(&[Vector, String]).args(1, usize::MAX),
        "vector" => taking(&[Scalar]),
        _ => return None,
    })
}

/// Unlike functions, aggregations are keywords and ignore letter case.
pub(super) fn aggregation(name: &str) -> Option<Signature> {
    if is_one_of(
        name,
        &[
            "sum", "avg", "count", "min", "max", "group", "stddev", "stdvar",
        ],
    ) {
        Some(Signature::taking(&[Vector]))
    } else if is_one_of(
        name,
        &["topk", "bottomk", "quantile", "limitk", "limit_ratio"],
    ) {
        Some(Signature::taking(&[Scalar, Vector]))
    } else if is_one_of(name, &["count_values"]) {
        Some(Signature::taking(&[String, Vector]))
    } else {
        None
    }
}
