//! SARIF 2.1.0, with everything that GitHub code scanning requires.

use std::io::{self, Write};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;
use serde_json::{Value, json};

use super::entry::{Entry, entries};
use super::json_stream::{self, Stream};
use super::sentences::full_message;
use super::{Lines, Report, json, printable, summary};
use crate::code::{Code, Severity};
use crate::finding::Remedy;
use crate::span::Span;

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const ESCAPED_IN_PATH: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~');

#[derive(Serialize)]
struct Log<Results> {
    #[serde(rename = "$schema")]
    schema: &'static str,
    version: &'static str,
    runs: [Run<Results>; 1],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Run<Results> {
    tool: Value,
    column_kind: &'static str,
    results: Results,
    invocations: [Value; 1],
    properties: Value,
}

pub fn write(report: &Report, out: &mut impl Write) -> io::Result<()> {
    let run = Run {
        tool: json!({"driver": {
            "name": env!("CARGO_PKG_NAME"),
            "semanticVersion": env!("CARGO_PKG_VERSION"),
            "rules": Code::ALL.iter().map(|&code| rule(code)).collect::<Value>(),
        }}),
        column_kind: "unicodeCodePoints",
        results: Stream(|| entries(report).map(|entry| result(&entry))),
        invocations: [invocation(report)],
        properties: json!({"versions": json::versions(&report.plan)}),
    };
    json_stream::write(
        &Log {
            schema: SCHEMA,
            version: "2.1.0",
            runs: [run],
        },
        out,
    )
}

fn rule(code: Code) -> Value {
    json!({
        "id": code,
        "shortDescription": {"text": code.summary()},
        "fullDescription": {"text": format!("{} {}", code.summary(), code.help())},
        "help": {"text": code.help()},
    })
}

fn invocation(report: &Report) -> Value {
    let notification =
        |level: Severity, text: &str| json!({"level": level, "message": message(text)});
    let failures = report
        .failures
        .iter()
        .map(|text| notification(Severity::Error, text));
    let notices = report
        .notices
        .iter()
        .map(|text| notification(Severity::Note, text));
    let summary = notification(Severity::Note, &summary::paragraph(report));
    json!({
        "executionSuccessful": report.failures.is_empty(),
        "toolExecutionNotifications": failures.chain(notices).chain([summary]).collect::<Value>(),
    })
}

fn result(entry: &Entry) -> Value {
    let finding = entry.finding;
    let artifact = json!({"uri": utf8_percent_encode(entry.path, ESCAPED_IN_PATH).to_string()});
    let mut result = json!({
        "ruleId": finding.code,
        "level": finding.severity,
        "message": message(&full_message(finding)),
        "locations": [{"physicalLocation": {
            "artifactLocation": artifact,
            "region": region(&entry.lines, finding.span),
        }}],
        // GitHub fills in `primaryLocationLineHash` itself, and warns if ours differs.
        "partialFingerprints": {"promshift/v1": entry.fingerprint},
    });
    // SARIF cannot mark a fix as unsafe, and viewers apply fixes with one click.
    if let Remedy::Safe(fix) = &finding.remedy
        && !fix.edits.is_empty()
    {
        let replacements = fix.edits.iter().map(|edit| {
            json!({"deletedRegion": region(&entry.lines, edit.span), "insertedContent": {"text": edit.text}})
        });
        result["fixes"] = json!([{"artifactChanges": [{
            "artifactLocation": artifact,
            "replacements": replacements.collect::<Value>(),
        }]}]);
    }
    result
}

fn region(lines: &Lines, span: Span) -> Value {
    let (start, end) = (lines.position(span.start), lines.position(span.end));
    json!({"startLine": start.0, "startColumn": start.1, "endLine": end.0, "endColumn": end.1})
}

/// In a SARIF message, single braces are placeholders and `[text](target)` is a link.
fn message(text: &str) -> Value {
    json!({"text": printable(text).replace('{', "{{").replace('}', "}}").replace("](", "] (")})
}
