//! The word search: every use of a changed name in text that nothing else understood.

use std::collections::BTreeMap;

use super::lookup::Lookup;
use super::surroundings::looks_like_query;
use super::wording::{self, citing};
use crate::code::{Code, Severity};
use crate::document::Text;
use crate::finding::{Finding, Owner};
use crate::promql::{Ast, Kind, is_name_byte};
use crate::rewrite::NAME_LABEL;
use crate::sources::Extraction;
use crate::span::Span;

/// What the other checks understood, by position in the extraction. Spans are in each one's own text.
#[derive(Default)]
pub(super) struct Coverage {
    /// Each parsed query, with its names that a template completes.
    parsed: Vec<(usize, Vec<Span>)>,
    unparsed: Vec<usize>,
    /// Each understood filter, with its alternatives that a template completes.
    filters: BTreeMap<usize, Vec<Span>>,
}

impl Coverage {
    pub fn add_parsed(&mut self, query: usize, asts: &[Ast]) {
        let mut guesses = Vec::new();
        for (_, node) in asts.iter().flat_map(Ast::nodes) {
            if let Kind::Selector(selector) = &node.kind {
                let patterns = selector
                    .matchers
                    .iter()
                    .filter(|it| it.label.text == NAME_LABEL)
                    .map(|it| &it.value);
                guesses.extend(
                    selector
                        .name
                        .iter()
                        .chain(patterns)
                        .filter(|word| word.templated)
                        .map(|word| word.span),
                );
            }
        }
        self.parsed.push((query, guesses));
    }

    pub fn add_unparsed(&mut self, query: usize) {
        self.unparsed.push(query);
    }

    pub fn add_filter(&mut self, filter: usize, templated: Vec<Span>) {
        self.filters.insert(filter, templated);
    }
}

/// Spans of the file that may overlap, sorted for look-up.
struct Regions<T>(Vec<(Span, usize, T)>);

impl<T> Regions<T> {
    fn new(regions: impl IntoIterator<Item = (Span, T)>) -> Self {
        let mut regions: Vec<_> = regions
            .into_iter()
            .map(|(span, value)| (span, 0, value))
            .collect();
        regions.sort_by_key(|(span, ..)| *span);
        let mut furthest = 0;
        for (span, reach, _) in &mut regions {
            furthest = span.end.max(furthest);
            *reach = furthest;
        }
        Self(regions)
    }

    fn at(&self, offset: usize) -> Option<&T> {
        let earlier = self
            .0
            .iter()
            .take(self.0.partition_point(|(span, ..)| span.start <= offset));
        let mut candidates = earlier.rev().take_while(|(_, reach, _)| *reach > offset);
        candidates
            .find(|(span, ..)| offset < span.end)
            .map(|(.., value)| value)
    }
}

fn whole(text: &Text) -> Span {
    text.file_span(text.span())
}

/// The file, divided by how much of it is understood.
struct Map<'a> {
    never_used: Regions<()>,
    understood: Regions<()>,
    /// Parts of queries that were not parsed, with the query's owner.
    hidden: Regions<Option<&'a Owner>>,
    prose: Regions<()>,
    reported: Regions<()>,
}

impl<'a> Map<'a> {
    fn new(extraction: &'a Extraction, coverage: &Coverage, findings: &[Finding]) -> Self {
        let plain = |spans: Vec<Span>| Regions::new(spans.into_iter().map(|span| (span, ())));
        let (mut understood, mut hidden) = (extraction.foreign.clone(), Vec::new());
        for (query, guesses) in coverage
            .parsed
            .iter()
            .map(|(number, guesses)| (&extraction.queries[*number], guesses))
        {
            understood.push(whole(&query.text));
            let unseen = query
                .text
                .holes()
                .iter()
                .map(|hole| hole.span)
                .chain(guesses.iter().copied());
            hidden.extend(unseen.map(|span| (query.text.file_span(span), query.owners.first())));
        }
        hidden.extend(
            coverage
                .unparsed
                .iter()
                .map(|number| &extraction.queries[*number])
                .map(|it| (whole(&it.text), it.owners.first())),
        );
        for (number, regex) in extraction
            .filters
            .iter()
            .map(|filter| &filter.regex)
            .enumerate()
        {
            understood.push(whole(regex));
            let unseen = coverage
                .filters
                .get(&number)
                .cloned()
                .unwrap_or_else(|| vec![regex.span()]);
            hidden.extend(unseen.into_iter().map(|span| (regex.file_span(span), None)));
        }
        let about_a_name = findings.iter().filter(|finding| finding.metric.is_some());
        Self {
            never_used: plain(extraction.comments.clone()),
            understood: plain(understood),
            hidden: Regions::new(hidden),
            prose: plain(extraction.prose.clone()),
            reported: plain(about_a_name.map(|finding| finding.span).collect()),
        }
    }
}

/// Adds the findings. Returns a name that was only called a mention although it may be a use.
pub(super) fn search(
    text: &str,
    extraction: &Extraction,
    coverage: &Coverage,
    lookup: &Lookup,
    findings: &mut Vec<Finding>,
) -> Option<String> {
    let mut map = None;
    let mut doubtful = None;
    let catalog = lookup.upgrade.catalog();
    for span in words(text, catalog.names_have_underscores()) {
        let name = span.of(text);
        let Some(history) = lookup.upgrade.history(name) else {
            continue;
        };
        let Some(departure) = history.departure() else {
            continue;
        };
        let map = map.get_or_insert_with(|| Map::new(extraction, coverage, findings));
        let hidden = map.hidden.at(span.start);
        let is = |regions: &Regions<()>| regions.at(span.start).is_some();
        if is(&map.never_used) || is(&map.reported) || is(&map.understood) && hidden.is_none() {
            continue;
        }
        let may_be_used =
            (hidden.is_some() || !is(&map.prose)) && lookup.recorded_in(name).is_none();
        let story = wording::story(&history, departure);
        let mut finding = if may_be_used && (hidden.is_some() || looks_like_query(text, span)) {
            let message = format!("{story}, and the text around it could not be read as a query.");
            citing(
                departure,
                Code::Unparsed,
                Severity::Warning,
                span,
                name,
                message,
            )
        } else {
            doubtful = doubtful.or_else(|| may_be_used.then(|| name.to_owned()));
            citing(
                departure,
                Code::Mention,
                Severity::Note,
                span,
                name,
                story + ".",
            )
        };
        finding.successor = history.successor().map(str::to_owned);
        finding.owner = hidden.copied().flatten().cloned();
        findings.push(finding);
    }
    doubtful
}

/// The spans that could be metric names. One that follows a backslash is given with and without the escape.
/// Leaving out the words with no underscore lets the search leap through prose.
fn words(text: &str, only_with_underscore: bool) -> impl Iterator<Item = Span> {
    let bytes = text.as_bytes();
    let mut offset = 0;
    let runs = std::iter::from_fn(move || {
        let ahead = bytes.get(offset..)?;
        let start = offset
            + if only_with_underscore {
                let before = ahead.get(..memchr::memchr(b'_', ahead)?)?;
                before
                    .iter()
                    .rposition(|byte| !is_name_byte(*byte))
                    .map_or(0, |last| last + 1)
            } else {
                ahead.iter().position(|byte| is_name_byte(*byte))?
            };
        let rest = bytes.get(start..)?;
        offset = start
            + rest
                .iter()
                .position(|byte| !is_name_byte(*byte))
                .unwrap_or(rest.len());
        // A colon at the end is punctuation, as after a key.
        let end = offset - usize::from(bytes.get(offset - 1) == Some(&b':'));
        let escape = match (
            start.checked_sub(1).and_then(|before| bytes.get(before)),
            rest.first(),
        ) {
            (Some(b'\\'), Some(b'n' | b'r' | b't' | b'b')) => 1,
            (Some(b'\\'), Some(b'x')) => 3,
            (Some(b'\\'), Some(b'u')) => 5,
            _ => 0,
        };
        Some((Span::new(start, end), escape))
    });
    runs.flat_map(|(span, escape)| {
        [
            Some(span),
            (escape > 0).then(|| Span::new(span.start + escape, span.end)),
        ]
    })
    .flatten()
}
