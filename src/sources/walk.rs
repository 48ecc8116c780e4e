//! Shows every mapping to the sources, and enters the documents that strings hold.

use super::harvest::Harvest;
use super::kinds::{self, Next};
use super::model::{Problem, ProblemKind};
use super::provenance;
use super::scope::Scope;
use crate::document::{Failure, FailureKind, Node, Reading, Text};

/// The most strings that a document may be embedded in.
const MAX_EMBEDDING: usize = 8;

/// A document without any of these has nothing for a source.
const SIGNS: [&str; 6] = ["expr", "uery", "__name__", "series", "metric", "promql"];

pub fn file<'a>(reading: &Reading<'_, 'a>, harvest: &mut Harvest<'a>) {
    let scope = Scope::of_file();
    for root in reading.roots() {
        provenance::add_helm_annotation(root, &mut harvest.found);
        // A named template may be nothing but a query.
        if reading.is_template {
            kinds::guess(root, &scope, harvest);
        }
        if root.as_str().is_none() {
            visit(root, scope, harvest);
        }
    }
    harvest.found.comments.extend(&reading.comments);
    let problems = reading.failures.iter().map(|failure| {
        problem(
            failure,
            reading.is_template,
            failure.document.of(harvest.file),
        )
    });
    harvest.found.problems.extend(problems);
}

/// Recurses no deeper than the limits on nesting and embedding.
fn visit<'t, 'a>(node: Node<'t, 'a>, mut scope: Scope<'t, 'a>, harvest: &mut Harvest<'a>) {
    if node.is_sequence() {
        node.children().for_each(|item| {
            visit(
                item,
                Scope {
                    list: Some(node),
                    ..scope
                },
                harvest,
            )
        });
    } else if node.is_mapping() {
        if kinds::read(node, &mut scope, harvest) == Next::Descend {
            for (key, value) in node.pairs() {
                visit(
                    value,
                    Scope {
                        key: key.as_str().unwrap_or_default(),
                        list: None,
                        ..scope
                    },
                    harvest,
                );
            }
        }
    } else if let Some(text) = node
        .as_str()
        .filter(|value| may_be_document(value))
        .and_then(|_| node.text())
    {
        embedded(&text, &scope, harvest);
    }
}

/// A cheap test of whether a string is YAML or JSON with something for a source in it.
pub fn may_be_document(value: &str) -> bool {
    let is_structured = value.contains('\n') || value.trim_start().starts_with(['{', '[', '"']);
    let has_key = || value.contains("\":") || value.contains(": ") || value.contains(":\n");
    is_structured && has_key() && SIGNS.iter().any(|sign| value.contains(sign))
}

/// Reads the document in a string. Says whether it was one.
pub fn embedded<'a>(text: &Text<'a>, outer: &Scope, harvest: &mut Harvest<'a>) -> bool {
    // Each reading of a template's branches meets the same strings.
    let place = text.file_span(text.span());
    if let Some(&is_document) = harvest.entered.get(&place) {
        return is_document;
    }
    let is_document = enter(text, outer, harvest);
    harvest.entered.insert(place, is_document);
    is_document
}

fn enter<'a>(text: &Text<'a>, outer: &Scope, harvest: &mut Harvest<'a>) -> bool {
    if outer.embedding == MAX_EMBEDDING {
        let cause =
            format!("documents are embedded deeper than the limit of {MAX_EMBEDDING} levels");
        harvest.found.problems.push(Problem {
            kind: ProblemKind::Limit,
            span: text.file_span(text.span()),
            cause,
        });
        return true;
    }
    let reading = Reading::of(text);
    let mut is_document = false;
    for root in reading
        .roots()
        .filter(|root| root.as_str().is_none() || text.as_str().starts_with('"'))
    {
        is_document = true;
        visit(root, outer.embedded(), harvest);
    }
    let source = text.as_str();
    // Scripts and prose are no broken documents.
    let had_queries = source.contains("\"expr\"") && source.trim_start().starts_with('{')
        || first_line(source).starts_with("groups:");
    for failure in reading
        .failures
        .iter()
        .filter(|failure| had_queries || failure.kind == FailureKind::Limit)
    {
        is_document = true;
        harvest
            .found
            .problems
            .push(problem(failure, reading.is_template, source));
    }
    if is_document {
        harvest.found.comments.extend(&reading.comments);
    }
    is_document
}

pub fn problem(failure: &Failure, is_template: bool, document: &str) -> Problem {
    let kind = match failure.kind {
        FailureKind::Limit => ProblemKind::Limit,
        FailureKind::Syntax if !is_template && looks_like_rules(document) => {
            ProblemKind::BrokenRules
        }
        FailureKind::Syntax => ProblemKind::Unreadable,
    };
    Problem {
        kind,
        span: failure.span,
        cause: failure.cause.clone(),
    }
}

fn lines(document: &str) -> impl Iterator<Item = &str> {
    document.split(['\n', '\r'])
}

/// The first line that is no comment and no document marker.
fn first_line(document: &str) -> &str {
    lines(document)
        .map(str::trim)
        .find(|line| !line.is_empty() && !line.starts_with(['#', '%']) && !line.starts_with("---"))
        .unwrap_or_default()
}

fn looks_like_rules(document: &str) -> bool {
    let first = first_line(document);
    let opens_with = |key: &str| first.starts_with(key);
    let is_rule_file = opens_with("groups:")
        || (opens_with("namespace:") && lines(document).any(|line| line.starts_with("groups:")));
    let is_json_rule_file = document
        .trim_start()
        .strip_prefix('{')
        .is_some_and(|rest| rest.trim_start().starts_with("\"groups\""));
    let is_resource = ["apiVersion:", "kind:", "metadata:"]
        .into_iter()
        .any(opens_with)
        && lines(document).any(|line| {
            line.starts_with("kind:")
                && (line.contains("PrometheusRule") || line.contains("VMRule"))
        });
    (is_rule_file || is_json_rule_file || is_resource) && document.contains("expr")
}
