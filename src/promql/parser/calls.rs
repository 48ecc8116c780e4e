//! Function calls and aggregations.

use super::labels::{label_list, unseen_labels};
use super::operators::starts_operand;
use super::{LoneName, Parser};
use crate::promql::error::{Parsed, invalid};
use crate::promql::names::{self, Alphabet};
use crate::promql::{Grouping, Kind, LabelList, NodeId, Word, functions};

impl<'a> Parser<'a, '_> {
    pub(super) fn may_aggregate(&self, name: &Word) -> bool {
        name.templated || !self.is_strict() || functions::aggregation(&name.text).is_some()
    }

    pub(super) fn call(&mut self, name: Word<'a>) -> Parsed<NodeId> {
        let grouping = self.leading_grouping(&name)?;
        let args = self.arguments()?;
        self.finish_call(name, grouping, args)
    }

    pub(super) fn arguments(&mut self) -> Parsed<Vec<NodeId>> {
        let open = self.scanner.offset();
        self.scanner.expect(b'(', "`(`")?;
        let mut args = Vec::new();
        let mut may_end = true;
        while !(may_end && self.scanner.at(b')')) {
            args.push(self.nested(Self::expression)?);
            let gaps = self.scanner.bare_gaps();
            if !self.scanner.eat(b',') {
                break;
            }
            // A template loop leaves a comma behind its last item.
            may_end = !self.is_strict() || self.scanner.bare_gaps() > gaps;
        }
        self.scanner.close(b')', open, "an operator, `,` or `)`")?;
        Ok(args)
    }

    fn finish_call(
        &mut self,
        name: Word<'a>,
        mut grouping: Option<Grouping<'a>>,
        args: Vec<NodeId>,
    ) -> Parsed<NodeId> {
        let start = name.span.start;
        let known = name.literal().and_then(functions::aggregation).is_some();
        if grouping.is_none() && self.may_aggregate(&name) {
            grouping = self.grouping()?;
        }
        if grouping.is_none() && known {
            grouping = self.hidden_trailing_grouping();
        }
        if !known && grouping.is_none() {
            return self.push(
                start,
                Kind::Call {
                    function: name,
                    args,
                },
            );
        }
        if args.is_empty() {
            return invalid(name.span, "this aggregation has nothing to aggregate");
        }
        self.push(
            start,
            Kind::Aggregate {
                operator: name,
                grouping,
                args,
            },
        )
    }

    fn grouping(&mut self) -> Parsed<Option<Grouping<'a>>> {
        let without = self.scanner.keyword("without");
        if !without && !self.scanner.keyword("by") {
            return Ok(None);
        }
        Ok(Some(Grouping {
            without,
            labels: self.labels()?,
        }))
    }

    /// `by (a)`, `$clause` or `$keyword (a)` ahead of the arguments.
    fn leading_grouping(&mut self, name: &Word) -> Parsed<Option<Grouping<'a>>> {
        if let Some(word) = name.literal().filter(|word| names::is_reserved(word)) {
            return invalid(
                name.span,
                format!("expected an expression, found the keyword `{word}`"),
            );
        }
        let start = self.scanner.offset();
        while self.scanner.hole().is_some() {}
        let holes = self.scanner.since(start);
        if let Some(grouping) = self.grouping()? {
            while self.scanner.hole().is_some() {}
            return Ok(Some(grouping));
        }
        if holes.is_empty() && !name.templated {
            return Ok(None);
        }
        let listed = self
            .scanner
            .attempt(|scanner| label_list(scanner).ok().filter(|_| scanner.at(b'(')));
        let unseen = (!holes.is_empty()).then(|| unseen_labels(holes));
        Ok(listed.or(unseen).map(unknown_grouping))
    }

    /// `sum(x) $clause` or `sum(x) $keyword (a)`, but not `sum(x) $operator 5`.
    fn hidden_trailing_grouping(&mut self) -> Option<Grouping<'a>> {
        if !self.scanner.at_hole() {
            return None;
        }
        self.scanner.attempt(|scanner| {
            let hole = scanner
                .name(Alphabet::Metric)
                .filter(|word| scanner.is_only_holes(word))?;
            if scanner.at(b'(') {
                let labels = label_list(scanner).ok()?;
                if let [name] = labels.names.as_slice() {
                    self.ast.has_lone_name = true;
                    if self.lone_name == LoneName::Operand {
                        self.doubtful = Some(name.span);
                        return None;
                    }
                }
                return Some(unknown_grouping(labels));
            }
            (!starts_operand(scanner)).then(|| unknown_grouping(unseen_labels(hole.span)))
        })
    }
}

/// It may be `by` or `without`, so any label may be left.
fn unknown_grouping(labels: LabelList) -> Grouping {
    Grouping {
        without: false,
        labels: LabelList {
            open_ended: true,
            ..labels
        },
    }
}
