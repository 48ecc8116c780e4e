//! Prints a tree on one line. `‹…›` is templated, `?` a hole and `..` what cannot be seen.

use crate::promql::*;

pub fn of(text: &str, ast: &Ast) -> String {
    let mut shapes: Vec<String> = Vec::new();
    for (_, node) in ast.nodes() {
        let children: Vec<_> = node
            .kind
            .children()
            .map(|child| shapes[child.index()].as_str())
            .collect();
        let head = head(text, &node.kind);
        shapes.push(if children.is_empty() {
            head
        } else {
            format!("({head} {})", children.join(" "))
        });
    }
    shapes.pop().unwrap()
}

fn head(text: &str, kind: &Kind) -> String {
    match kind {
        Kind::Number(number) => format!("#{number}"),
        Kind::String(string) => word(string),
        Kind::Hole => "?".into(),
        Kind::Selector(found) => selector(text, found),
        Kind::Range { window, .. } => format!("[{}]", seconds(window)),
        Kind::Subquery { window, step, .. } => format!(
            "[{}:{}]",
            seconds(window),
            step.as_ref().map(seconds).unwrap_or_default()
        ),
        Kind::Modified {
            modifier: Modifier::Offset(offset),
            ..
        } => format!("offset:{}", seconds(offset)),
        Kind::Modified {
            modifier: Modifier::At(time),
            ..
        } => format!("@{}", time.of(text)),
        Kind::Modified { .. } => "modified".into(),
        Kind::Paren(_) => "paren".into(),
        Kind::Unary { negative, .. } => if *negative { "-" } else { "+" }.into(),
        Kind::Binary(binary) => {
            let returns_bool = if binary.returns_bool { ":bool" } else { "" };
            format!(
                "{:?}{returns_bool}{}",
                binary.op,
                binary.matching.as_deref().map(matching).unwrap_or_default()
            )
        }
        Kind::Call { function, .. } => format!("{}()", word(function)),
        Kind::Aggregate {
            operator,
            grouping: None,
            ..
        } => word(operator),
        Kind::Aggregate {
            operator,
            grouping: Some(grouping),
            ..
        } => {
            word(operator)
                + &labels(
                    if grouping.without { "without" } else { "by" },
                    Some(&grouping.labels),
                )
        }
        Kind::Opaque(_) => "opaque".into(),
    }
}

fn word(word: &Word) -> String {
    match (word.templated, word.quote) {
        (true, _) => format!("‹{}›", word.text),
        (false, Some(quote)) => format!("{quote}{}{quote}", word.text),
        (false, None) => word.text.to_string(),
    }
}

fn seconds(duration: &Duration) -> String {
    duration
        .seconds
        .map_or("?".into(), |seconds| seconds.to_string())
}

fn list(items: impl Iterator<Item = String>, open_ended: bool) -> String {
    items
        .chain(open_ended.then(|| "..".into()))
        .collect::<Vec<_>>()
        .join(",")
}

fn selector(text: &str, selector: &Selector) -> String {
    let matcher =
        |matcher: &Matcher| word(&matcher.label) + matcher.op_span.of(text) + &word(&matcher.value);
    let name = selector.name.as_ref().map(word).unwrap_or_default();
    match list(selector.matchers.iter().map(matcher), selector.open_ended) {
        matchers if matchers.is_empty() && selector.name.is_some() => name,
        matchers => format!("{name}{{{matchers}}}"),
    }
}

fn labels(keyword: &str, labels: Option<&LabelList>) -> String {
    let names = labels.map(|labels| {
        format!(
            "({})",
            list(labels.names.iter().map(word), labels.open_ended)
        )
    });
    format!(":{keyword}{}", names.unwrap_or_default())
}

fn matching(matching: &Matching) -> String {
    let group = matching.group.as_ref().map(|group| {
        labels(
            if group.left { "left" } else { "right" },
            group.labels.as_ref(),
        )
    });
    labels(
        if matching.on { "on" } else { "ignoring" },
        Some(&matching.labels),
    ) + &group.unwrap_or_default()
}
