//! `missing-metric`: what a live server does not have.

use super::reading::Reading;
use super::wording::listed;
use crate::code::{Code, Severity};
use crate::finding::Finding;
use crate::live::{Facts, Presence};
use crate::promql::{Kind, MatchOp, Matcher, NodeId, Selector, Word};
use crate::rewrite::{NAME_LABEL, names_in};
use crate::sources::Role;
use crate::suggest;

/// Prometheus writes these itself, and only while an alert is active.
const ALERT_SERIES: [&str; 2] = ["ALERTS", "ALERTS_FOR_STATE"];
const SUGGESTIONS: usize = 3;

pub(super) fn check(reading: &Reading, findings: &mut Vec<Finding>) {
    // A unit test brings its own series, and a string in a program may be no query at all.
    let role = reading.site.query.role;
    let is_word = role == Role::Guess && reading.site.ast.nodes().len() == 1;
    let Some(live) = reading
        .lookup
        .live
        .filter(|_| role != Role::TestExpression && !is_word)
    else {
        return;
    };
    for (node, selector) in reading.site.ast.selectors() {
        for name in names_in(selector).filter(|name| !is_produced_here(reading, &name.text)) {
            match live.presence(&name.text) {
                Some(Presence::Alive) => {
                    missing_matchers(reading, live, node, selector, name, findings)
                }
                Some(presence) => findings.push(missing_name(reading, live, node, name, presence)),
                None => {}
            }
        }
    }
    missing_groupings(reading, live, findings);
}

fn is_produced_here(reading: &Reading, name: &str) -> bool {
    ALERT_SERIES.contains(&name) || reading.lookup.recorded_in(name).is_some()
}

fn missing_name(
    reading: &Reading,
    live: &Facts,
    node: NodeId,
    word: &Word,
    presence: Presence,
) -> Finding {
    let name = &*word.text;
    let message = match presence {
        Presence::Vanished { last_seen } => {
            format!(
                "`{name}` has vanished: its last sample is from {}.",
                humantime::format_rfc3339_seconds(last_seen)
            )
        }
        _ => format!(
            "`{name}` was never seen: it has no samples {}.",
            live.scope()
        ),
    };
    let excuse = expected_absence(reading, node).or_else(|| {
        let counts_failures =
            name.ends_with("_total") && (name.contains("error") || name.contains("fail"));
        let listed = reading
            .lookup
            .upgrade
            .catalog()
            .appears_on_first_event(name);
        (listed || counts_failures)
            .then_some("A counter like this appears only on its first event.")
    });
    let mut finding = missing(reading, word, name, excuse, message);
    finding.notes.extend(suggestions(
        name,
        live.live_names(),
        "Live metrics with a close name",
    ));
    finding
}

fn expected_absence(reading: &Reading, node: NodeId) -> Option<&'static str> {
    let (place, fallbacks) = (reading.site.place(node), &reading.fallbacks);
    let twins = reading
        .site
        .use_at(node)
        .and_then(|used| fallbacks.old_side(used))
        .map(|(_, pair)| pair.new)
        .into_iter();
    let mut twins = twins.chain(
        fallbacks
            .older_twins(node)
            .iter()
            .map(|old| reading.site.uses[*old].node),
    );
    let is_one_side = twins.any(|twin| may_yield(reading, twin))
        || place.alternative.is_some_and(|or| may_yield(reading, or));
    if place.absent.is_some() {
        Some("It is an argument of `absent`, which is there to notice that.")
    } else if is_one_side {
        Some("It is one side of a fallback.")
    } else {
        place
            .excluding
            .then_some("It is on the right of `unless`, where it may well be missing.")
    }
}

/// False if every metric in the expression is missing, and nothing else in it gives a result.
fn may_yield(reading: &Reading, node: NodeId) -> bool {
    let site = reading.site;
    let is_missing = |name: &Word| {
        !is_produced_here(reading, &name.text)
            && reading
                .lookup
                .presence(&name.text)
                .is_some_and(|it| it != Presence::Alive)
    };
    let before = site.ast.nodes().take(node.index() + 1).rev();
    before
        .take_while(|(_, inner)| site.span(node).contains(inner.span))
        .any(|(_, inner)| match &inner.kind {
            Kind::Selector(selector) => !names_in(selector).any(is_missing),
            Kind::Call { function, .. } => {
                function.text == "vector" || function.text.starts_with("absent")
            }
            _ => false,
        })
}

fn missing(
    reading: &Reading,
    word: &Word,
    metric: &str,
    excuse: Option<&str>,
    message: String,
) -> Finding {
    let severity = if excuse.is_some() {
        Severity::Note
    } else {
        Severity::Warning
    };
    Finding {
        metric: Some(metric.to_owned()),
        notes: Vec::from_iter(excuse.map(str::to_owned)),
        ..Finding::new(
            Code::MissingMetric,
            severity,
            reading.in_file(word.span),
            message,
        )
    }
}

fn suggestions<'a>(
    word: &str,
    candidates: impl Iterator<Item = &'a str>,
    heading: &str,
) -> Option<String> {
    let close = suggest::closest(word, candidates, SUGGESTIONS);
    (!close.is_empty()).then(|| format!("{heading}: {}.", listed(&close)))
}

fn missing_label(
    reading: &Reading,
    live: &Facts,
    word: &Word,
    metric: &str,
    excuse: Option<&str>,
) -> Finding {
    let label = &*word.text;
    let mut finding = missing(
        reading,
        word,
        metric,
        excuse,
        format!("`{metric}` is alive, but has no label `{label}`."),
    );
    let labels = live
        .labels(metric)
        .into_iter()
        .flatten()
        .map(String::as_str);
    finding
        .notes
        .extend(suggestions(label, labels, "Labels with a close name"));
    Finding {
        label: Some(label.to_owned()),
        ..finding
    }
}

fn missing_matchers(
    reading: &Reading,
    live: &Facts,
    node: NodeId,
    selector: &Selector,
    name: &Word,
    findings: &mut Vec<Finding>,
) {
    let Some(labels) = live.labels(&name.text) else {
        return;
    };
    let is_unknown = |it: &&Matcher| {
        it.label
            .literal()
            .is_some_and(|label| label != NAME_LABEL && !labels.contains(label))
    };
    for matcher in selector.matchers.iter().filter(is_unknown) {
        let value = matcher.value.literal();
        let matches_empty = |text| {
            reading
                .lookup
                .upgrade
                .regex(text)
                .is_some_and(|regex| regex.is_match(""))
        };
        let passes = match matcher.op {
            MatchOp::Equal if value == Some("") => continue,
            MatchOp::Equal => value.is_none(),
            MatchOp::NotEqual => value != Some(""),
            MatchOp::Matches => value.is_none_or(matches_empty),
            MatchOp::NotMatches => !value.is_some_and(matches_empty),
        };
        let harmless = passes.then_some("The matcher may still let every series through.");
        findings.push(missing_label(
            reading,
            live,
            &matcher.label,
            &name.text,
            harmless.or(expected_absence(reading, node)),
        ));
    }
}

/// A label in `by`, `on` or the like that none of the metrics behind it has.
fn missing_groupings(reading: &Reading, live: &Facts, findings: &mut Vec<Finding>) {
    let site = reading.site;
    let lists = site.ast.nodes().flat_map(|(_, node)| match &node.kind {
        Kind::Aggregate {
            grouping: Some(grouping),
            ..
        } => [Some(&grouping.labels), None],
        Kind::Binary(binary) => binary.matching.as_ref().map_or([None; 2], |it| {
            [
                Some(&it.labels),
                it.group.as_ref().and_then(|it| it.labels.as_ref()),
            ]
        }),
        _ => [None; 2],
    });
    let labels: std::collections::BTreeSet<_> = lists
        .flatten()
        .flat_map(|list| &list.names)
        .map(|word| &*word.text)
        .collect();
    for label in labels.into_iter().filter(|label| *label != NAME_LABEL) {
        let lacking = |node: &NodeId| {
            let Kind::Selector(selector) = &site.ast[*node].kind else {
                return None;
            };
            let name = &*names_in(selector)
                .next()
                .filter(|name| !is_produced_here(reading, &name.text))?
                .text;
            live.labels(name)
                .is_some_and(|labels| !labels.contains(label))
                .then_some(name)
        };
        let flow = site.flow(label);
        for strand in flow
            .strands()
            .filter(|strand| !strand.obscured && !strand.is_created())
        {
            let Some(mention) = strand
                .mentions
                .iter()
                .find(|mention| mention.kind.needs_label())
            else {
                continue;
            };
            let metrics: Option<Vec<_>> = strand.selectors.iter().map(lacking).collect();
            if let Some(metric) = metrics.as_ref().and_then(|metrics| metrics.first()) {
                findings.push(missing_label(reading, live, &mention.word, metric, None));
            }
        }
    }
}
