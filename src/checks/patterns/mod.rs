//! Changed names in `__name__` regexes and exclusions.

mod unspelled;

use super::fixer::no_bridge;
use super::reading::Reading;
use super::{early, labels, renames, wording};
use crate::code::{Code, Severity};
use crate::finding::{Finding, FixKind};
use crate::promql::{self, GoRegex, MatchOp, Matcher, NodeId};
use crate::rewrite::{Attempt, Draft, NAME_LABEL, Use, alternatives, risk};
use crate::span::Span;
use crate::upgrade::{History, Hop};

/// A matcher on `__name__` that does not simply pick one metric.
struct Pattern<'a> {
    reading: &'a Reading<'a>,
    selector: NodeId,
    matcher: &'a Matcher<'a>,
    /// The alternatives as written.
    parts: Vec<Span>,
    regex: Option<std::sync::Arc<GoRegex>>,
}

pub(super) fn check(reading: &Reading, findings: &mut Vec<Finding>) {
    let site = reading.site;
    for (selector, matchers) in site
        .ast
        .selectors()
        .map(|(node, selector)| (node, &selector.matchers))
    {
        for matcher in matchers
            .iter()
            .filter(|it| it.label.text == NAME_LABEL && it.op != MatchOp::Equal)
        {
            let value = &matcher.value;
            if !site.uses_in(value.span).is_empty() {
                continue;
            }
            let (parts, regex) = match matcher.op {
                MatchOp::NotEqual => (vec![value.span], None),
                _ => (
                    alternatives::of(site.query.text.as_str(), value.span),
                    value
                        .literal()
                        .and_then(|it| reading.lookup.upgrade.regex(it)),
                ),
            };
            let pattern = Pattern {
                reading,
                selector,
                matcher,
                parts,
                regex,
            };
            findings.extend(
                pattern
                    .parts
                    .iter()
                    .filter_map(|part| pattern.check_alternative(*part)),
            );
            findings.extend(pattern.check_lost());
            findings.extend(pattern.check_too_early());
            pattern.check_labels(findings);
        }
    }
}

impl Pattern<'_> {
    fn spells(&self, name: &str) -> bool {
        self.parts.iter().any(|part| {
            alternatives::name_in(self.reading.site.text(*part)).is_some_and(|it| it == name)
        })
    }

    fn matches(&self, name: &str) -> bool {
        let site = self.reading.site;
        let excluded_too = || match &site.ast[self.selector].kind {
            promql::Kind::Selector(it) => it
                .matchers
                .iter()
                .any(|it| it.op == MatchOp::NotEqual && it.value.text == name),
            _ => false,
        };
        self.regex.as_ref().map_or_else(
            || self.spells(name) || !self.selects() && excluded_too(),
            |regex| regex.is_match(name),
        )
    }

    fn selects(&self) -> bool {
        self.matcher.op == MatchOp::Matches
    }

    fn check_alternative(&self, part: Span) -> Option<Finding> {
        let reading = self.reading;
        let history = reading
            .lookup
            .upgrade
            .history(&alternatives::name_in(reading.site.text(part))?)?;
        let span = reading.in_file(part);
        if let Some(hop) = history.hops.iter().rfind(|hop| self.matches(&hop.to.name)) {
            let covered =
                history.distance_to(&hop.to.name) >= Some(history.due) || self.spells(&hop.to.name);
            if covered && history.removal().is_none() {
                return self.stale(&history, hop, part);
            }
        }
        if let Some(finding) = self.early(&history, part) {
            return Some(finding);
        }
        // Excluding a name that is gone for good does no harm.
        let mut finding = renames::describe(&history, span)
            .filter(|it| self.selects() || it.successor.is_some())?;
        if let Some(path) = reading.recorded_elsewhere(&history.name) {
            return Some(renames::kept_alive(finding, path));
        }
        if history.successor().is_some() {
            finding.remedy = reading.remedy(self.migrate(&history, part));
        }
        Some(finding)
    }

    fn migrate(&self, history: &History, part: Span) -> Attempt {
        let hops = history.due_hops();
        let mut draft = self.draft(hops, part)?;
        hops.iter()
            .try_for_each(|hop| self.reading.may_read(&hop.to.name))?;
        let needed: Vec<_> = history
            .needed_successors(Hop::is_ready)
            .iter()
            .filter_map(|count| hops.get(count - 1))
            .collect();
        match needed[..] {
            [hop] if hop.is_ready() => {
                let name = if self.matcher.op == MatchOp::NotEqual {
                    hop.to.name.clone()
                } else {
                    alternatives::pattern_for(&hop.to.name)
                };
                draft.replace(part, self.quoted(&name));
                if hop.may_be_early() {
                    draft.kind = FixKind::ReplacementAtTarget;
                }
            }
            _ => self.add(
                needed.iter().map(|hop| hop.to.name.as_str()),
                part,
                &mut draft,
            )?,
        }
        Ok(draft)
    }

    /// The hop that brings the name too late, unless the pattern or a rule makes up for that.
    fn awaited<'h>(&self, history: &'h History) -> Option<&'h Hop> {
        let is_matched = |hop: &Hop| self.matches(&hop.dated.change.metric);
        history.arrival_after_start().filter(|_| {
            self.selects()
                && !history.origins.iter().any(is_matched)
                && self.reading.recorded_elsewhere(&history.name).is_none()
        })
    }

    fn early(&self, history: &History, part: Span) -> Option<Finding> {
        let arrival = self.awaited(history)?;
        let old = arrival.dated.change.metric.as_str();
        let attempt = self.draft(&history.origins, part).and_then(|mut draft| {
            self.reading.may_read(old)?;
            self.add([old].into_iter(), part, &mut draft)
                .map(|()| draft)
        });
        Some(Finding {
            remedy: self.reading.remedy(attempt),
            ..early::too_early(arrival, self.reading, part)
        })
    }

    fn stale(&self, history: &History, hop: &Hop, part: Span) -> Option<Finding> {
        let (reading, name) = (self.reading, &history.name);
        let text = reading.site.query.text.as_str();
        let doomed =
            alternatives::with_bar(text, part).filter(|_| hop.dated.is_promised(hop.since))?;
        let attempt = self
            .draft(
                history.hops.get(..history.distance_to(&hop.to.name)?)?,
                part,
            )
            .map(|mut draft| {
                draft.kind = FixKind::Cleanup;
                draft.delete(doomed);
                draft.doubt(risk::discards_history(reading.site, self.selector));
                draft
            });
        let message = format!(
            "The alternative `{name}` can go: every running release has `{}`.",
            hop.to.name
        );
        let finding = wording::citing(
            &hop.dated,
            Code::StaleFallback,
            Severity::Note,
            reading.in_file(part),
            name,
            message,
        );
        let finding = Finding {
            successor: Some(hop.to.name.clone()),
            remedy: reading.remedy(attempt),
            ..finding
        };
        reading
            .recorded_elsewhere(name)
            .is_none()
            .then_some(finding)
    }

    fn draft(&self, hops: &[Hop], part: Span) -> Attempt {
        if let Some(hop) = hops.iter().find(|hop| {
            !hop.is_swap() || hop.since > hop.dated.stage.target && hop.dated.stage.from.is_none()
        }) {
            return Err(format!(
                "`{}` needs more than another name in the pattern",
                hop.to.name
            ));
        }
        let mut draft = Draft::new(FixKind::Replacement);
        draft.claims.push(part);
        draft.doubt(hops.iter().find_map(|hop| hop.dated.change.doubt.clone()));
        if self.selects() {
            draft.doubt(risk::name_is_read(self.reading.site, self.selector));
        }
        Ok(draft)
    }

    /// Adds alternatives, as `or` between two such selectors would hide the other metrics in the pattern.
    fn add<'n>(
        &self,
        names: impl Iterator<Item = &'n str>,
        part: Span,
        draft: &mut Draft,
    ) -> Result<(), String> {
        let site = self.reading.site;
        let ranged = matches!(
            site.parent(self.selector),
            Some((_, promql::Kind::Range { .. }))
        );
        if self.matcher.op == MatchOp::NotEqual {
            return Err(no_bridge("`!=` takes one name".into()));
        }
        if self.selects() && (ranged || site.place(self.selector).names_collide) {
            return Err(no_bridge(
                "a range over both names fails while it spans the upgrade".into(),
            ));
        }
        if self.selects() {
            draft.doubt(
                "a pattern with both names counts a series twice where both exist".to_owned(),
            );
        }
        draft.kind = FixKind::Bridge;
        for name in names.filter(|name| !self.matches(name)) {
            let (offset, text) = alternatives::beside(site.query.text.as_str(), part, name);
            draft.insert(offset, self.quoted(&text));
        }
        Ok(())
    }

    fn quoted(&self, text: &str) -> String {
        promql::quote_content(text, self.matcher.value.quote.unwrap_or('"'))
    }

    fn check_labels(&self, findings: &mut Vec<Finding>) {
        let (reading, node) = (self.reading, self.selector);
        let promql::Kind::Selector(selector) = &reading.site.ast[node].kind else {
            return;
        };
        let names = self
            .regex
            .iter()
            .filter(|_| self.selects())
            .flat_map(|regex| regex.literals().unwrap_or_default());
        for history in names.filter_map(|name| reading.lookup.upgrade.history(name)) {
            labels::check_behind_pattern(
                reading,
                &Use {
                    node,
                    selector,
                    name: &self.matcher.value,
                    history,
                },
                findings,
            );
        }
    }
}
