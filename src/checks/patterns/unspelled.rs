//! Changed names that a pattern matches without spelling them out. They have no fix.

use std::sync::Arc;

use super::Pattern;
use crate::catalog::histogram_series;
use crate::checks::{early, wording};
use crate::finding::{Finding, Remedy};
use crate::promql::is_name_byte;
use crate::upgrade::History;

const NOT_SPELLED: &str = "the name is not a plain alternative of the pattern";

impl Pattern<'_> {
    /// One finding for the names that the pattern no longer matches at the target.
    pub(super) fn check_lost(&self) -> Option<Finding> {
        let (reading, regex) = (self.reading, self.regex.as_ref()?);
        let upgrade = reading.lookup.upgrade;
        let candidates: Vec<_> = match regex.literals() {
            None if matches!(&*self.matcher.value.text, ".*" | ".+") => return None,
            Some(names) => names
                .iter()
                .filter_map(|name| upgrade.history(name))
                .collect(),
            None => upgrade.renamed_matching(&self.matcher.value.text).to_vec(),
        };
        let is_lost = |history: &&Arc<History>| {
            let escapes = history
                .successor()
                .map_or(self.selects(), |successor| !regex.is_match(successor));
            history.departure().is_some()
                && escapes
                && !self.spells(&history.name)
                && reading.recorded_elsewhere(&history.name).is_none()
        };
        let mut lost: Vec<_> = candidates.iter().filter(is_lost).collect();
        lost.sort_by_key(|history| {
            std::cmp::Reverse(
                history
                    .departure()
                    .map(|it| (it.severity(), it.is_crossed())),
            )
        });
        let (first, others) = lost.split_first()?;
        let departure = first.departure()?;
        let mut finding =
            wording::departed(first, departure, reading.in_file(self.matcher.value.span));
        let unmatched = if finding.successor.is_some() {
            ", which the pattern does not match"
        } else {
            ""
        };
        finding.message = format!("{}{unmatched}.", wording::story(first, departure));
        if !others.is_empty() {
            let names: Vec<_> = others.iter().map(|history| history.name.as_str()).collect();
            finding.notes.push(format!(
                "The pattern also loses {}.",
                wording::listed(&names)
            ));
        }
        finding.remedy = Remedy::None(Some(NOT_SPELLED.into()));
        Some(finding)
    }

    /// The first name that the pattern asks for and the oldest release lacks.
    /// An open pattern asks only for the metrics that it names: `api_.*` merely gains a new one.
    pub(super) fn check_too_early(&self) -> Option<Finding> {
        let (regex, value) = (self.regex.as_ref()?, &self.matcher.value);
        let names = regex
            .literals()
            .map_or_else(|| series_named_in(&value.text), <[String]>::to_vec);
        let mut histories = names
            .iter()
            .filter_map(|name| self.reading.lookup.upgrade.history(name))
            .filter(|history| regex.is_match(&history.name) && !self.spells(&history.name));
        histories.find_map(|history| {
            Some(Finding {
                remedy: Remedy::None(Some(NOT_SPELLED.into())),
                ..early::too_early(self.awaited(&history)?, self.reading, value.span)
            })
        })
    }
}

/// Each word of a pattern, as a metric and as a histogram or summary.
fn series_named_in(pattern: &str) -> Vec<String> {
    let words = pattern.split(|it: char| !u8::try_from(it).is_ok_and(is_name_byte));
    words
        .filter(|word| !word.is_empty())
        .flat_map(|word| histogram_series(word.trim_end_matches('_')))
        .collect()
}
