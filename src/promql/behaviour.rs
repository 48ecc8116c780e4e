//! What functions and aggregations do with the series that they are given, by name.

/// Functions of the change between samples, which return nothing for a single one.
pub fn is_slope(function: &str) -> bool {
    [
        "rate",
        "irate",
        "increase",
        "delta",
        "idelta",
        "deriv",
        "predict_linear",
    ]
    .contains(&function)
}

pub fn is_absent(function: &str) -> bool {
    matches!(function, "absent" | "absent_over_time")
}

/// Whether a function over a range leaves the metric's name on its result.
pub fn keeps_name(function: &str) -> bool {
    matches!(function, "last_over_time" | "first_over_time")
}

/// Functions that read `le` as a value, and drop it.
pub fn reads_buckets(function: &str) -> bool {
    matches!(
        function,
        "histogram_quantile" | "histogram_quantiles" | "histogram_fraction"
    )
}

/// Aggregations that return some of their input as it is.
pub fn picks_series(operator: &str) -> bool {
    ["topk", "bottomk", "limitk", "limit_ratio"]
        .iter()
        .any(|name| operator.eq_ignore_ascii_case(name))
}

/// Whether the result for a sum of series is the sum of their results.
pub fn is_linear(function: &str) -> bool {
    is_slope(function)
        || keeps_name(function)
        || matches!(function, "sum_over_time" | "avg_over_time")
}

/// Functions whose result is a count or a time, whatever the unit of the samples.
pub fn ignores_unit(function: &str) -> bool {
    let counts = ["count_over_time", "present_over_time", "changes", "resets"];
    counts.contains(&function)
        || is_absent(function)
        || is_timestamp(function)
        || function.starts_with("ts_of_")
}

/// Functions whose result depends on their argument being a selector, or that take a range,
/// which MetricsQL and templates may leave unwritten.
pub fn reads_samples(function: &str) -> bool {
    // MetricsQL has variants such as `increase_pure`.
    let family = function.split('_').next().unwrap_or_default();
    [function, family]
        .into_iter()
        .any(|name| is_slope(name) || matches!(name, "changes" | "resets"))
        || is_absent(function)
        || is_timestamp(function)
        || function.ends_with("_over_time")
        || function.contains("rollup")
}

fn is_timestamp(function: &str) -> bool {
    matches!(function, "timestamp" | "start_timestamp")
}
