//! Queries in the strings of Jsonnet and Terraform, known by the key before them or by their looks.

use super::harvest::Harvest;
use super::scope::Scope;
use super::{LabelUse, Role};
use super::{alert_template, language, walk};
use crate::document::{Language, Text, Token, TokenKind, Tokens, Variables, after, leading_word};
use crate::finding::{Owner, OwnerKind};
use crate::span::Span;

/// An object whose closing brace is still to come.
#[derive(Default)]
struct Object {
    start: usize,
    name: Option<(OwnerKind, String)>,
    /// Positions in the list of queries.
    queries: Vec<usize>,
    /// How many of the labels that wait for an owner stand before the object.
    outer_labels: usize,
}

pub fn file(language: Language, harvest: &mut Harvest) {
    let Tokens {
        tokens,
        comments,
        failure,
    } = Tokens::of(harvest.file, language);
    harvest.found.comments.extend(comments);
    harvest
        .found
        .problems
        .extend(failure.map(|failure| walk::problem(&failure, true, "")));
    let mut objects = vec![Object::default()];
    let mut labels = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        match (&token.kind, objects.last_mut()) {
            (TokenKind::Mark('{'), _) => objects.push(Object {
                start: token.span.start,
                outer_labels: labels.len(),
                ..Object::default()
            }),
            (TokenKind::Mark('}'), _) => {
                if let Some(object) = objects.pop() {
                    close(object, token.span.end, &mut labels, harvest);
                }
            }
            (TokenKind::String(text), Some(object)) => string(
                text,
                &Neighbours::of(&tokens, index),
                object,
                &mut labels,
                harvest,
            ),
            _ => {}
        }
    }
}

/// A rule owns the queries in it. Labels that annotations name belong to the object around those.
fn close(object: Object, end: usize, labels: &mut Vec<LabelUse>, harvest: &mut Harvest) {
    if object.name.is_none() && object.queries.is_empty() {
        return;
    }
    let mut own_labels = labels.drain(object.outer_labels..).collect();
    let Some((kind, name)) = object.name else {
        return;
    };
    for index in object.queries {
        if let Some(query) = harvest.found.queries.get_mut(index) {
            query.owners = vec![Owner {
                kind,
                name: name.clone(),
                span: Span::new(object.start, end),
            }];
            query.label_uses = std::mem::take(&mut own_labels);
        }
    }
}

/// What the tokens around a string say about it.
struct Neighbours<'t> {
    key: &'t str,
    is_format: bool,
    joins_left: bool,
    joins_right: bool,
}

impl<'t> Neighbours<'t> {
    fn of(tokens: &'t [Token], index: usize) -> Self {
        let back = |steps: usize| {
            index
                .checked_sub(steps)
                .and_then(|index| tokens.get(index))
                .map(|token| &token.kind)
        };
        let is_mark = |kind: Option<&TokenKind>, marks: &str| matches!(kind, Some(TokenKind::Mark(mark)) if marks.contains(*mark));
        let next = tokens.get(index + 1).map(|token| &token.kind);
        // `key:`, `key::`, `key+:` or `key =`
        let marks = (1..4)
            .take_while(|&steps| is_mark(back(steps), ":=+"))
            .count();
        let key = match back(marks + 1).filter(|_| is_mark(back(1), ":=")) {
            Some(TokenKind::Word(word)) => word,
            Some(TokenKind::String(text)) => text.as_str(),
            _ => "",
        };
        let is_format = is_mark(next, "%")
            || (is_mark(back(1), "(") && matches!(back(2), Some(TokenKind::Word("format"))));
        let joins_left =
            is_mark(back(1), "+") || (is_mark(back(1), ":") && is_mark(back(marks), "+"));
        Self {
            key,
            is_format,
            joins_left,
            joins_right: is_mark(next, "+")
                || (is_format && joins_after_arguments(tokens, index + 1)),
        }
    }
}

/// Whether a `+` follows what a string is formatted with.
fn joins_after_arguments(tokens: &[Token], start: usize) -> bool {
    const LONGEST_ARGUMENTS: usize = 256;
    let mut depth = 0_usize;
    for token in tokens.iter().skip(start).take(LONGEST_ARGUMENTS) {
        match (&token.kind, depth) {
            (TokenKind::Mark('+'), 0) => return true,
            (TokenKind::Mark(',' | ';' | ')' | ']' | '}'), 0) => return false,
            (TokenKind::Mark('(' | '[' | '{'), _) => depth += 1,
            (TokenKind::Mark(')' | ']' | '}'), _) => depth -= 1,
            _ => {}
        }
    }
    depth > 0
}

fn string<'a>(
    written: &Text<'a>,
    neighbours: &Neighbours,
    object: &mut Object,
    labels: &mut Vec<LabelUse>,
    harvest: &mut Harvest<'a>,
) {
    let scope = Scope {
        variables: Variables::Grafana,
        ..Scope::of_file()
    };
    let text = &formatted(written, neighbours.is_format);
    let place = text.file_span(text.span());
    match neighbours.key {
        "alert" | "record" => {
            let kind = if neighbours.key == "alert" {
                OwnerKind::Alert
            } else {
                OwnerKind::Record
            };
            object.name = Some((kind, text.as_str().to_owned()));
            harvest.found.foreign.push(place);
        }
        "description" | "summary" | "message" => {
            harvest.found.prose.push(place);
            alert_template::read(text, &scope, harvest, labels);
        }
        _ if walk::may_be_document(text.as_str()) && walk::embedded(text, &scope, harvest) => {}
        _ if super::kinds::variable_function(text, &scope, harvest) => {}
        _ => {
            if role(text, neighbours)
                .and_then(|role| harvest.query_text(text.clone(), role, &scope))
                .is_some()
            {
                object.queries.push(harvest.found.queries.len() - 1);
            }
        }
    }
}

/// A string may be formatted far from where it is written, and a second time after that.
fn formatted<'a>(written: &Text<'a>, is_format: bool) -> Text<'a> {
    let if_format = |text: Text<'a>| {
        let format = text.as_format();
        if format.holes().len() > text.holes().len() {
            format
        } else {
            text
        }
    };
    if_format(if is_format {
        written.as_format()
    } else {
        written.clone()
    })
}

fn role(text: &Text, neighbours: &Neighbours) -> Option<Role> {
    let masked = text.masked('x');
    let content = masked.trim();
    if neighbours.joins_left || neighbours.joins_right {
        // At an open edge, a name may be part of a longer one, and a selector may get a range.
        let is_open = (neighbours.joins_left && !starts_closed(content))
            || (neighbours.joins_right && !ends_closed(content));
        return (!is_open && language::looks_like_query(content)).then_some(Role::Guess);
    }
    match neighbours.key {
        "expr" => Some(Role::Expression),
        // With only holes for matchers there is no `=` to know a selector by.
        _ if content.contains('{')
            && !text.holes().is_empty()
            && language::is_lone_selector(&text.masked('=')) =>
        {
            Some(Role::Selector)
        }
        _ => language::guessed_role(content),
    }
}

/// Whether a fragment starts with a parenthesis or a call.
fn starts_closed(fragment: &str) -> bool {
    let rest = after(fragment, leading_word(fragment).len()).trim_start();
    rest.starts_with('(') || matches!(leading_word(rest), "by" | "without")
}

/// Whether a fragment ends with a parenthesis or a number.
fn ends_closed(fragment: &str) -> bool {
    let last_word = fragment
        .rsplit(char::is_whitespace)
        .next()
        .unwrap_or_default();
    fragment.ends_with(')') || last_word.parse::<f64>().is_ok()
}
