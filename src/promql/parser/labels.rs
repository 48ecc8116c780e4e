//! Lists of label names, and the commas of any list that a template may take part in.

use super::Parser;
use crate::promql::LabelList;
use crate::promql::error::{Parsed, invalid};
use crate::promql::names::Alphabet;
use crate::promql::scanner::Scanner;
use crate::span::Span;

/// Walks a list. Once a hole is part of it, commas may be missing or left over.
pub(super) struct Commas {
    open: usize,
    close: u8,
    gaps_before: usize,
    after_item: bool,
}

impl Commas {
    /// Takes the opening bracket.
    pub fn open(scanner: &mut Scanner, open: u8, close: u8) -> Self {
        let commas = Self {
            open: scanner.offset(),
            close,
            gaps_before: scanner.bare_gaps(),
            after_item: false,
        };
        scanner.eat(open);
        commas
    }

    /// Moves to the next item; or takes the closing bracket, and is false.
    pub fn next_item(&mut self, scanner: &mut Scanner) -> Parsed<bool> {
        while (self.after_item || self.is_templated(scanner)) && scanner.eat(b',') {
            self.after_item = false;
        }
        let lacks_comma = self.after_item && !self.is_templated(scanner);
        if lacks_comma || scanner.at(self.close) || scanner.at_end() {
            let expected = if self.close == b'}' {
                "`,` or `}`"
            } else {
                "`,` or `)`"
            };
            return scanner
                .close(self.close, self.open, expected)
                .map(|()| false);
        }
        self.after_item = true;
        Ok(true)
    }

    /// Something other than a comma parted two items.
    pub fn separated(&mut self) {
        self.after_item = false;
    }

    fn is_templated(&self, scanner: &Scanner) -> bool {
        scanner.bare_gaps() > self.gaps_before || scanner.at_hole()
    }
}

/// The list that a hole stands for.
pub(super) fn unseen_labels<'a>(span: Span) -> LabelList<'a> {
    LabelList {
        span,
        names: Vec::new(),
        open_ended: true,
    }
}

pub(super) fn label_list<'a>(scanner: &mut Scanner<'a, '_>) -> Parsed<LabelList<'a>> {
    if let Some(hole) = scanner.hole() {
        return Ok(unseen_labels(hole));
    }
    if !scanner.at(b'(') {
        return scanner.unexpected("a list of labels in parentheses");
    }
    let start = scanner.offset();
    let (mut names, mut open_ended) = (Vec::new(), false);
    let mut commas = Commas::open(scanner, b'(', b')');
    while commas.next_item(scanner)? {
        let name = match scanner.name(Alphabet::Metric) {
            Some(name) => name,
            None if scanner.at_string() => scanner.string()?,
            None if scanner.is_metricsql() && scanner.eat(b'*') => {
                open_ended = true;
                continue;
            }
            None => return scanner.unexpected("a label name"),
        };
        match name.literal() {
            Some("") => return invalid(name.outer_span(), "a label name cannot be empty"),
            Some(_) => names.push(name),
            None => open_ended = true,
        }
    }
    Ok(LabelList {
        span: scanner.since(start),
        names,
        open_ended,
    })
}

impl<'a> Parser<'a, '_> {
    pub(super) fn labels(&mut self) -> Parsed<LabelList<'a>> {
        let mut list = label_list(&mut self.scanner)?;
        let written = list.names.len();
        list.names.retain(|name| !self.definitions.has(&name.text));
        list.open_ended |= list.names.len() < written;
        Ok(list)
    }
}
