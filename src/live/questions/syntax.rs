//! Writes names into queries.

/// A label of our own that says which part of a batch a result belongs to.
pub const TAG: &str = "promshift_tag";

/// A PromQL string; JSON's escapes are a subset of Go's.
fn string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

pub fn selector(name: &str) -> String {
    format!("{{__name__={}}}", string(name))
}

/// The newest sample within `seconds` of each series of these metrics. No other function keeps the name.
pub fn latest<'a>(names: impl IntoIterator<Item = &'a str>, seconds: u64) -> String {
    let escaped: Vec<_> = names.into_iter().map(regex::escape).collect();
    format!(
        "last_over_time({{__name__=~{}}}[{seconds}s])",
        string(&escaped.join("|"))
    )
}

/// Copies the name into [`TAG`], since `without` drops it and `or` ignores it.
pub fn tagged(vector: &str) -> String {
    format!(r#"label_replace({vector},"{TAG}","$1","__name__","(.+)")"#)
}

/// The bytes that a name adds to [`latest`].
pub fn length_in_latest(name: &str) -> usize {
    string(&regex::escape(name)).len() - 1
}

/// Whether a label may stand in a grouping without quotes, which older servers do not take.
pub fn is_plain(label: &str) -> bool {
    let reserved = ["inf", "nan", "without"]
        .iter()
        .any(|word| label.eq_ignore_ascii_case(word));
    !reserved
        && label.starts_with(|c: char| !c.is_ascii_digit())
        && label.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

pub fn grouping<'a>(labels: impl IntoIterator<Item = &'a String>) -> String {
    let written = labels.into_iter().map(|label| {
        if is_plain(label) {
            label.clone()
        } else {
            string(label)
        }
    });
    written.collect::<Vec<_>>().join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_escaped_for_the_regex_and_then_for_the_string() {
        assert_eq!(
            latest(["a.b", "c\"d"], 60),
            r#"last_over_time({__name__=~"a\\.b|c\"d"}[60s])"#
        );
        assert_eq!(
            grouping(&["job", "k8s.pod", "Inf"].map(String::from)),
            r#"job,"k8s.pod","Inf""#
        );
    }
}
