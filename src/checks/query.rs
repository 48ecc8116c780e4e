//! Parses one query and runs every check on it.

use super::fixer::Fixer;
use super::lookup::Lookup;
use super::reading::Reading;
use super::words::Coverage;
use super::{
    Examination, Reference, course, early, fallbacks, fixtures, labels, language, merge, missing,
    patterns, recorded_labels, renames,
};
use crate::code::{Code, Severity};
use crate::finding::{Finding, OwnerKind};
use crate::index::{NameId, Rule};
use crate::promql::{Ast, Dialect, ParseError};
use crate::rewrite::{Site, names_in};
use crate::sources::{Query, Role};

pub(super) fn check(
    number: usize,
    query: &Query,
    lookup: &Lookup,
    suite: &fixtures::Suite,
    coverage: &mut Coverage,
    examination: &mut Examination,
) {
    let asts = match query.parse() {
        Ok(asts) => asts,
        Err(_) if query.role == Role::Guess => return,
        Err(error) => return report_unparsed(number, query, error, coverage, examination),
    };
    examination.queries += 1;
    coverage.add_parsed(number, &asts);
    let mut findings = Vec::new();
    let mut will_read = Vec::new();
    for ast in &asts {
        let site = Site::new(query, ast, lookup.upgrade);
        will_read.extend(
            site.uses
                .iter()
                .flat_map(|used| used.history.due_hops())
                .map(|hop| NameId::of(&hop.to.name)),
        );
        let reading = Reading::new(number, &site, lookup);
        if query.role.is_test_series() {
            fixtures::check_series(&reading, suite, &mut findings);
        } else {
            check_expression(&reading, &mut findings, examination);
        }
        take_inventory(query, ast, lookup, examination);
    }
    if query.role == Role::TestExpression {
        fixtures::follow_rules(lookup, &mut findings);
    }
    for mut finding in merge::distinct(findings) {
        finding.owner = query.owners.first().cloned();
        if query.owners.len() > 1 {
            let others: Vec<_> = query
                .owners
                .iter()
                .skip(1)
                .map(|owner| owner.name.as_str())
                .collect();
            finding.notes.push(format!(
                "The same query serves {}.",
                super::wording::listed(&others)
            ));
        }
        examination.findings.push(finding);
    }
    add_rules(query, &asts, &will_read, examination);
}

fn check_expression(reading: &Reading, findings: &mut Vec<Finding>, examination: &mut Examination) {
    if reading.site.uses.iter().any(|used| used.history.matters()) {
        let (courses, steps) = course::choose(reading);
        let fixer = Fixer::new(reading, &courses, &steps);
        renames::check(&fixer, findings);
        labels::check(&fixer, findings);
        fallbacks::check(&fixer, findings);
        early::check(reading, findings);
        if reading.site.query.role == Role::Rule {
            examination
                .entries
                .treatments
                .extend(fixtures::treatments(&fixer));
            examination
                .entries
                .lost_labels
                .extend(recorded_labels::lost_by(reading));
        }
    }
    recorded_labels::check(reading, findings);
    patterns::check(reading, findings);
    language::check(reading, findings);
    missing::check(reading, findings);
}

fn report_unparsed(
    number: usize,
    query: &Query,
    error: ParseError,
    coverage: &mut Coverage,
    examination: &mut Examination,
) {
    examination.queries += 1;
    examination.unparsed += 1;
    coverage.add_unparsed(number);
    let (span, cause) = (query.text.file_span(error.span), &error.message);
    let must_parse = query.role == Role::Rule
        && query.dialect == Dialect::PromQl
        && query.text.holes().is_empty();
    let mut finding = if must_parse && !error.limit {
        Finding::new(
            Code::InvalidQuery,
            Severity::Error,
            span,
            format!("This is not valid PromQL: {cause}."),
        )
    } else {
        Finding::new(
            Code::Unparsed,
            Severity::Note,
            span,
            format!("This query could only be searched word by word: {cause}."),
        )
    };
    finding.owner = query.owners.first().cloned();
    examination.findings.push(finding);
    if error.limit {
        examination.limit.get_or_insert((span, error.message));
    }
    add_rules(query, &[], &[], examination);
}

fn take_inventory(query: &Query, ast: &Ast, lookup: &Lookup, examination: &mut Examination) {
    for comment in &ast.comments {
        let whole = query.text.file_span(query.text.span());
        examination
            .query_comments
            .push((query.text.file_span(*comment), whole));
    }
    if lookup.list_references {
        examination.references.extend(
            ast.selectors()
                .flat_map(|(_, selector)| names_in(selector))
                .map(|name| Reference {
                    metric: name.text.to_string(),
                    span: query.text.file_span(name.span),
                    rule: query.owners.first().map(|owner| owner.name.clone()),
                }),
        );
    }
}

fn add_rules(query: &Query, asts: &[Ast], will_read: &[NameId], examination: &mut Examination) {
    for owner in query
        .owners
        .iter()
        .filter(|owner| matches!(owner.kind, OwnerKind::Alert | OwnerKind::Record))
    {
        let names = asts
            .iter()
            .flat_map(Ast::selectors)
            .flat_map(|(_, selector)| names_in(selector));
        let mut reads: Vec<_> = names.map(|name| NameId::of(&name.text)).collect();
        reads.sort_unstable();
        reads.dedup();
        let records = owner.kind == OwnerKind::Record && query.role == Role::Rule;
        if records || owner.kind == OwnerKind::Alert {
            let rule = Rule {
                name: owner.name.as_str().into(),
                records,
                reads: reads.into(),
                will_read: will_read.into(),
            };
            examination.entries.rules.push(rule);
        }
    }
}
