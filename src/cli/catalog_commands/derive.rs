//! `mappings derive`: prints a mapping file from two scrapes.

use std::fs;
use std::io::Read;
use std::path::Path;

use crate::catalog::derive::{self, Proposal, Shape};
use crate::catalog::scrape::{self, Scrape};
use crate::catalog::{Catalog, ChangeKind, is_component_name};

const MAX_SCRAPE_MIB: u64 = 128;

const INTRODUCTION: &str = "\
# Proposed from two scrapes. Review each entry, then delete its `doubt` to make its fix safe.
# Add `gone_in` to tie an entry to a release; without it, the entry always applies.
format: 1
";

pub fn derive(old: &Path, new: &Path, component: Option<&str>) -> Result<String, String> {
    let mut text = INTRODUCTION.to_owned();
    if let Some(name) = component {
        if !is_component_name(name) {
            return Err(format!(
                "`{name}` is not a component name: use letters, digits, `-`, `_` and `.`"
            ));
        }
        text += &format!("component: {}\n", scalar(name));
    }
    let comparison = derive::compare(&read(old)?, &read(new)?);
    let undone: Vec<_> = comparison
        .proposals
        .iter()
        .filter(|it| undoes_builtin(it))
        .map(|it| scalar(&it.new))
        .collect();
    if !undone.is_empty() {
        text += "# The built-in mappings rename these the other way. Are the scrapes in the right order?\n";
        text += &format!("disable: [{}]\n", undone.join(", "));
    }
    let entries: Vec<_> = comparison.proposals.iter().map(entry).collect();
    text += if entries.is_empty() {
        "changes: []\n"
    } else {
        "changes:\n"
    };
    text += &entries.join("\n");
    if !comparison.absent.is_empty() {
        text += "\n# Only in the old scrape. That proves nothing: many metrics appear on their first event.\n";
        text.extend(comparison.absent.iter().map(|name| format!("#   {name}\n")));
    }
    Ok(text)
}

fn read(path: &Path) -> Result<Scrape, String> {
    let name = path.display();
    let limit = MAX_SCRAPE_MIB << 20;
    let mut bytes = Vec::new();
    let length = fs::File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|error| format!("{name}: cannot be read: {error}"))?;
    if length as u64 > limit {
        return Err(format!(
            "{name}: a scrape may not exceed {MAX_SCRAPE_MIB} MiB"
        ));
    }
    let scrape = scrape::parse(&String::from_utf8_lossy(&bytes)).map_err(|error| {
        format!(
            "{name}:{}: not /metrics output: {}",
            error.line, error.cause
        )
    })?;
    if scrape.families.is_empty() {
        return Err(format!("{name}: holds no metrics"));
    }
    Ok(scrape)
}

/// Whether the entry would close a cycle with the built-in renames.
fn undoes_builtin(proposal: &Proposal) -> bool {
    let catalog = Catalog::builtin();
    let heir = |name: &String| {
        catalog
            .changes_of(name)
            .into_iter()
            .find_map(|change| match change.kind {
                ChangeKind::Succeeded(new) => Some(new.name),
                _ => None,
            })
    };
    std::iter::successors(heir(&proposal.new), heir).any(|name| name == proposal.old)
}

fn entry(proposal: &Proposal) -> String {
    let (old, new) = (scalar(&proposal.old), scalar(&proposal.new));
    let mut lines = vec![if old == new {
        format!("metrics: [{old}]")
    } else {
        format!("rename:\n      {old}: {new}")
    }];
    match proposal.shape {
        Shape::Histogram => lines.push("type: histogram".to_owned()),
        Shape::Summary => lines.push("type: summary".to_owned()),
        Shape::Single => {}
    }
    lines.extend(proposal.scale.map(|scale| format!("scale: {scale}")));
    if !proposal.renamed_labels.is_empty() {
        let pairs: Vec<_> = proposal
            .renamed_labels
            .iter()
            .map(|(old, new)| format!("{}: {}", scalar(old), scalar(new)))
            .collect();
        lines.push(format!("rename_labels: {{{}}}", pairs.join(", ")));
    }
    lines.push("doubt: it was derived from two scrapes and awaits review".to_owned());
    format!(
        "  # Review: {}.\n  - {}\n",
        proposal.evidence.join("; "),
        lines.join("\n    ")
    )
}

/// Quoted where YAML would read the name as something else. Names hold nothing that needs escaping.
fn scalar(name: &str) -> String {
    let is_keyword = ["null", "true", "false"]
        .iter()
        .any(|word| name.eq_ignore_ascii_case(word));
    let is_plain =
        name.starts_with(|c: char| c.is_ascii_alphabetic()) && !name.contains(':') && !is_keyword;
    if is_plain {
        name.to_owned()
    } else {
        format!("\"{name}\"")
    }
}
