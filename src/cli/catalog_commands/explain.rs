//! `explain`: a metric's whole history, or the meaning of a finding code.

use std::collections::{HashSet, VecDeque};

use super::describe;
use crate::catalog::{Catalog, Change, ChangeKind, LanguageChange, LanguageKind, Successor};
use crate::code::Code;
use crate::suggest::did_you_mean;

pub fn explain(catalog: &Catalog, subject: &str) -> Result<String, String> {
    if let Ok(code) = subject.parse::<Code>() {
        return Ok(format!("{code}\n\n{}\n\n{}\n", code.summary(), code.help()));
    }
    // A selector pasted from a query stands for its metric.
    let name = subject.split(['{', '[']).next().unwrap_or_default().trim();
    let all: Vec<_> = catalog
        .changed_names()
        .iter()
        .flat_map(|name| catalog.changes_of(name))
        .collect();
    let mut sections: Vec<_> = lineage(catalog, &all, name)
        .iter()
        .filter_map(|name| section(catalog, name))
        .collect();
    sections.extend(
        catalog
            .language_changes()
            .iter()
            .filter_map(|change| function_section(change, name)),
    );
    if sections.is_empty() {
        let successors = all
            .iter()
            .filter_map(successor)
            .map(|new| new.name.as_str());
        let names = all
            .iter()
            .map(|change| change.metric.as_str())
            .chain(successors);
        let suggestion = did_you_mean(name, names.chain(Code::ALL.iter().map(|code| code.name())));
        return Err(format!(
            "`{subject}` is neither a metric with a known change nor a finding code{suggestion}"
        ));
    }
    Ok(sections.join("\n"))
}

fn successor(change: &Change) -> Option<&Successor> {
    match &change.kind {
        ChangeKind::Succeeded(new) | ChangeKind::Reused(new) => Some(new),
        _ => None,
    }
}

/// The names that lead to `name`, oldest first, then `name` and those that it leads to.
fn lineage(catalog: &Catalog, all: &[Change], name: &str) -> Vec<String> {
    let reused: Vec<_> = all
        .iter()
        .filter(|change| matches!(change.kind, ChangeKind::Reused(_)))
        .collect();
    let mut names = reachable(name, |name| {
        let moved = reused
            .iter()
            .filter(|change| successor(change).is_some_and(|new| new.name == name));
        let renamed = catalog
            .changes_into(name)
            .into_iter()
            .rev()
            .map(|change| change.metric);
        renamed
            .chain(moved.map(|change| change.metric.clone()))
            .collect()
    });
    names.reverse();
    let later = reachable(name, |name| {
        catalog
            .changes_of(name)
            .iter()
            .filter_map(successor)
            .map(|new| new.name.clone())
            .collect()
    });
    let earlier: HashSet<_> = names.iter().cloned().collect();
    names.extend(later.into_iter().filter(|name| !earlier.contains(name)));
    names
}

fn reachable(start: &str, neighbours: impl Fn(&str) -> Vec<String>) -> Vec<String> {
    /// Prefixes can give a name ever longer neighbours.
    const MOST: usize = 1000;
    let mut found: Vec<String> = Vec::new();
    let mut pending = VecDeque::from([start.to_owned()]);
    while let Some(name) = pending.pop_front().filter(|_| found.len() < MOST) {
        if !found.contains(&name) {
            pending.extend(neighbours(&name));
            found.push(name);
        }
    }
    found
}

fn section(catalog: &Catalog, name: &str) -> Option<String> {
    let changes = catalog.changes_of(name);
    let mut body: String = changes.chunk_by(is_same_entry).map(paragraph).collect();
    if body.is_empty() && catalog.knows(name) {
        body += "  No later change is known.\n";
    }
    if catalog.appears_on_first_event(name) {
        body += "  It has no series until its first event.\n";
    }
    (!body.is_empty()).then(|| format!("{name}\n{body}"))
}

fn is_same_entry(a: &Change, b: &Change) -> bool {
    (&a.component, a.deprecated_in, a.gone_in) == (&b.component, b.deprecated_in, b.gone_in)
        && (&a.doubt, &a.advice, &a.source) == (&b.doubt, &b.advice, &b.source)
}

/// Changes that came together, with the change of name first.
fn paragraph(changes: &[Change]) -> String {
    let Some((change, others)) = changes.split_last() else {
        return String::new();
    };
    let mut details: Vec<_> = others
        .iter()
        .map(|other| format!("Also: {}", describe::what(other)))
        .collect();
    if let Some(deprecated_in) = change.deprecated_in.filter(|_| change.gone_in.is_some()) {
        details.push(format!("Deprecated in {deprecated_in}."));
    }
    details.extend(successor(change).into_iter().flat_map(successor_details));
    details.extend(
        change
            .doubt
            .iter()
            .map(|doubt| format!("No fix is safe: {doubt}.")),
    );
    details.extend(change.advice.iter().chain(&change.source).cloned());
    indented(
        &format!(
            "{} {}: {}",
            change.component,
            describe::release(change),
            describe::what(change)
        ),
        &details,
    )
}

fn successor_details(new: &Successor) -> Vec<String> {
    let labels = |lead: &str, labels: &[String]| {
        (!labels.is_empty()).then(|| format!("{lead}: {}.", labels.join(", ")))
    };
    let details = [
        new.since
            .map(|since| format!("The successor is there from {since}.")),
        labels("Added labels", &new.added_labels),
        labels("Labels that split the old series", &new.split_labels),
        new.scale
            .map(|scale| format!("New value = old value * {scale}.")),
        new.bucket_scale
            .map(|scale| format!("New le = old le * {scale}.")),
    ];
    details.into_iter().flatten().collect()
}

fn function_section(change: &LanguageChange, subject: &str) -> Option<String> {
    let LanguageKind::FunctionRenamed { name, new_name, .. } = &change.kind else {
        return None;
    };
    let headline = format!(
        "{} {}: {}",
        change.component,
        change.since,
        describe::language(&change.kind)
    );
    let details: Vec<_> = change
        .advice
        .iter()
        .chain(&change.source)
        .cloned()
        .collect();
    (name == subject || new_name == subject)
        .then(|| format!("{name}\n{}", indented(&headline, &details)))
}

fn indented(headline: &str, details: &[String]) -> String {
    details
        .iter()
        .fold(format!("  {headline}\n"), |text, detail| {
            text + "    " + detail + "\n"
        })
}
