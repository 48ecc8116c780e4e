//! Any text parses into sound trees or an error with a place.

use crate::document::{Text, Variables};
use crate::promql::{self, Ast, Dialect, GoRegex, Kind, ParseError, Word};
use crate::span::Span;

/// Reads the input as a query in both dialects, with and without holes, as a series and as a regular expression.
pub fn promql(input: &str) {
    let plain = Text::of_file(input);
    let templated = plain
        .as_template(&mut Vec::new())
        .with_variables(Variables::Grafana)
        .with_variables(Variables::Format)
        .with_trimmed_space();
    for text in [plain, templated] {
        let (text, holes) = (text.as_str(), text.holes());
        for dialect in [Dialect::PromQl, Dialect::MetricsQl] {
            check(text, promql::parse(text, holes, dialect));
        }
        check(text, promql::parse_series(text, holes).map(|ast| vec![ast]));
    }
    check_regex(input);
}

fn check(text: &str, parsed: Result<Vec<Ast>, ParseError>) {
    match parsed {
        Ok(readings) => {
            assert!(!readings.is_empty());
            readings
                .iter()
                .for_each(|ast| assert_well_formed(text, ast));
        }
        Err(error) => assert!(text.get(error.span.range()).is_some(), "{error:?}"),
    }
}

/// Every span fits the text and its parent, children are in order, and only the last node is a root.
pub(crate) fn assert_well_formed(text: &str, ast: &Ast) {
    let fits = |span: Span| text.get(span.range()).is_some();
    assert!(ast.comments.iter().copied().all(fits), "{text}");
    for (id, node) in ast.nodes() {
        assert!(fits(node.span), "{text}");
        let is_last = id.index() + 1 == ast.nodes().len();
        assert_eq!(node.parent.is_none(), is_last, "{text}");
        let mut rest = node.span;
        for child in node.kind.children() {
            assert!(child < id && ast[child].parent == Some(id), "{text}");
            assert!(rest.contains(ast[child].span), "{text}");
            rest.start = ast[child].span.end;
        }
        for word in words(&node.kind) {
            let span = word.outer_span();
            assert!(fits(span) && node.span.contains(span), "{text}");
            let is_bare = word.quote.is_none() && !word.templated && !span.is_empty();
            if is_bare && !span.of(text).contains('\\') {
                assert_eq!(word.text, span.of(text), "{text}");
            }
        }
    }
}

fn words<'k, 'a>(kind: &'k Kind<'a>) -> Vec<&'k Word<'a>> {
    match kind {
        Kind::String(word) | Kind::Call { function: word, .. } => vec![word],
        Kind::Selector(selector) => {
            let matchers = selector.matchers.iter();
            let parts = matchers.flat_map(|matcher| [&matcher.label, &matcher.value]);
            parts.chain(&selector.name).collect()
        }
        Kind::Aggregate { grouping, .. } => {
            grouping.iter().flat_map(|it| &it.labels.names).collect()
        }
        Kind::Binary(binary) => {
            let matching = binary.matching.iter();
            matching.flat_map(|it| &it.labels.names).collect()
        }
        _ => Vec::new(),
    }
}

/// The list of a pattern's matches agrees with its automaton, and the automaton can be built.
fn check_regex(pattern: &str) {
    const LONGEST_COMPILED: usize = 24;
    let Ok(regex) = GoRegex::new(pattern) else {
        return;
    };
    if pattern.len() > LONGEST_COMPILED {
        return;
    }
    // The added branch has endless matches, so this is always an automaton.
    let Ok(widened) = GoRegex::new(&format!("\u{10FFFF}+|{pattern}")) else {
        return;
    };
    assert!(widened.is_match("\u{10FFFF}"));
    if let Some(literals) = regex.literals() {
        assert!(literals.iter().all(|literal| widened.is_match(literal)));
        for text in ["", "a"] {
            assert_eq!(regex.is_match(text), widened.is_match(text));
        }
    }
}
