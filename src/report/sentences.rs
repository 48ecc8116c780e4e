//! What the formats say about one finding. Nothing here is escaped yet.

use super::text::{count, short_list};
use crate::catalog::Version;
use crate::finding::{Finding, OwnerKind, Remedy, Safety};

const MOST_ALERTS_NAMED: usize = 10;

/// Everything about a finding, for the formats that have one message field.
pub fn full_message(finding: &Finding) -> String {
    let mut sentences = vec![finding.message.clone()];
    sentences.extend(unsaid_change(finding));
    if let Some(owner) = &finding.owner {
        sentences.push(match owner.kind {
            OwnerKind::Other => format!("In `{}`.", owner.name),
            kind => format!("In {} `{}`.", owner_noun(kind), owner.name),
        });
    }
    sentences.extend(finding.notes.iter().cloned());
    sentences.extend(remedy(&finding.remedy));
    sentences.extend(impact(finding));
    sentences.extend(
        finding
            .template
            .iter()
            .map(|template| format!("Rendered from {template}.")),
    );
    sentences.extend(
        finding
            .source
            .iter()
            .map(|source| format!("Source: {source}")),
    );
    if let [first, _, ..] = sentences.as_mut_slice()
        && !first.ends_with(['.', '?', '!'])
    {
        first.push('.');
    }
    sentences.join(" ")
}

/// The release and the successor, where the message leaves them out.
pub fn unsaid_change(finding: &Finding) -> impl Iterator<Item = String> {
    let unsaid = |word: &str| {
        let words = finding
            .message
            .split(|c: char| !c.is_alphanumeric() && !"_:.".contains(c));
        !words
            .map(|said| said.trim_end_matches(['.', ':']))
            .any(|said| said == word)
    };
    let release = release_name(finding)
        .filter(|_| release(finding).is_some_and(|release| unsaid(&release.to_string())));
    let successor = finding
        .successor
        .as_ref()
        .filter(|successor| unsaid(successor));
    let release = release.map(|release| format!("The change comes with {release}."));
    release
        .into_iter()
        .chain(successor.map(|name| format!("The successor is `{name}`.")))
}

/// The release that breaks the query, unless the mapping is undated.
pub fn release(finding: &Finding) -> Option<Version> {
    finding
        .release
        .filter(|&release| release != Version::ALWAYS)
}

/// `kubernetes 1.36`.
pub fn release_name(finding: &Finding) -> Option<String> {
    let component = finding.component.as_deref().unwrap_or("release");
    release(finding).map(|release| format!("{component} {release}"))
}

pub const fn owner_noun(kind: OwnerKind) -> &'static str {
    match kind {
        OwnerKind::Alert => "alert",
        OwnerKind::Record => "recording rule",
        OwnerKind::Panel => "panel",
        OwnerKind::Other => "query",
    }
}

/// Why the fix is unsafe or absent, as a lower-case clause.
pub fn fix_reason(remedy: &Remedy) -> Option<&str> {
    match remedy {
        Remedy::Safe(_) => None,
        Remedy::Unsafe(_, reason) => Some(reason),
        Remedy::None(reason) => reason.as_deref(),
    }
}

pub fn remedy(remedy: &Remedy) -> Option<String> {
    let reason = fix_reason(remedy)?.trim_end_matches('.');
    Some(match remedy.fix() {
        Some(_) => format!("The fix is unsafe: {reason}."),
        None => format!("There is no automatic fix: {reason}."),
    })
}

/// The alerts that read what the rule records.
pub fn impact(finding: &Finding) -> Option<String> {
    let alerts = &finding.dependent_alerts;
    (!alerts.is_empty()).then(|| {
        let names = short_list(
            alerts.iter().map(|name| format!("`{name}`")),
            MOST_ALERTS_NAMED,
        );
        let verb = if alerts.len() == 1 {
            "depends"
        } else {
            "depend"
        };
        format!(
            "{} {verb} on this rule: {names}.",
            count(alerts.len(), "alert")
        )
    })
}

/// What a fix asks of the reader of the upgrade report.
pub const fn fix_label(fix: Safety) -> &'static str {
    match fix {
        Safety::Safe => "safe",
        Safety::Unsafe => "review",
        Safety::None => "decide",
    }
}
