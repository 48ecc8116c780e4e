//! A fix while it is being put together.

use std::sync::Arc;

use crate::document::{Piece, Splice, Text};
use crate::finding::{Edit, Fix, FixKind, Intent, Remedy, Subject};
use crate::span::Span;

/// A draft, or why there can be no fix, as a lower-case clause.
pub type Attempt = Result<Draft, String>;

/// Spans are in the query's text unless a field says otherwise.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    pub kind: FixKind,
    /// Insertions at one offset keep the order in which they were added.
    pub splices: Vec<Splice>,
    /// Edits outside the query, in the file's text.
    pub outside: Vec<Edit>,
    /// What the fix depends on beyond the text that it replaces.
    pub claims: Vec<Span>,
    /// The first reason why the fix is not safe.
    pub doubt: Option<String>,
}

impl Draft {
    pub fn new(kind: FixKind) -> Self {
        Self {
            kind,
            ..Self::default()
        }
    }

    pub fn replace(&mut self, span: Span, text: impl Into<String>) {
        self.splices.push(Splice {
            span,
            pieces: vec![Piece::New(text.into())],
        });
    }

    pub fn insert(&mut self, offset: usize, text: impl Into<String>) {
        self.replace(Span::at(offset), text);
    }

    pub fn insert_pieces(&mut self, offset: usize, pieces: Vec<Piece>) {
        self.splices.push(Splice {
            span: Span::at(offset),
            pieces,
        });
    }

    pub fn delete(&mut self, span: Span) {
        if !span.is_empty() {
            self.splices.push(Splice {
                span,
                pieces: Vec::new(),
            });
        }
    }

    pub fn doubt(&mut self, reason: impl Into<Option<String>>) {
        if self.doubt.is_none() {
            self.doubt = reason.into();
        }
    }

    /// Takes in another draft, so that the two apply together.
    pub fn add(&mut self, other: Self) {
        self.splices.extend(other.splices);
        self.outside.extend(other.outside);
        self.claims.extend(other.claims);
        self.doubt(other.doubt);
    }

    /// The text of `span` with the draft's splices applied, as a copy to put elsewhere.
    pub fn into_copy(self, span: Span) -> Vec<Piece> {
        let mut pieces = Vec::new();
        let mut done = span.start;
        for splice in merged(self.splices) {
            pieces.push(Piece::Copy(Span::new(done, splice.span.start)));
            pieces.extend(splice.pieces);
            done = splice.span.end;
        }
        pieces.push(Piece::Copy(Span::new(done, span.end)));
        pieces.retain(|piece| !matches!(piece, Piece::Copy(span) if span.is_empty()));
        pieces
    }

    /// Maps the draft to the file through the quoting of `text`.
    pub fn finish(self, text: &Text, subject: Subject) -> Remedy {
        let splices = merged(self.splices);
        if splices
            .windows(2)
            .any(|pair| pair[0].span.end > pair[1].span.start)
        {
            return Remedy::None(Some("the edits that it needs overlap".into()));
        }
        if splices.iter().any(|it| text.repeat_closes_tag(it.copies())) {
            let cause = "it would repeat the start of a template tag that is not closed";
            return Remedy::None(Some(cause.into()));
        }
        let mut edits = match text.file_edits(&splices) {
            Ok(edits) => edits,
            Err(unwritable) => return Remedy::None(Some(unwritable.to_string())),
        };
        let touched = edits
            .iter()
            .map(|edit| edit.span)
            .filter(|span| !span.is_empty());
        let claims = touched
            .chain(self.claims.iter().map(|span| text.file_span(*span)))
            .collect();
        edits.extend(self.outside);
        edits.sort();
        edits.dedup();
        let decoded = splices
            .iter()
            .map(|splice| decode(splice, text.as_str()))
            .collect();
        let intent = Some(Intent {
            subject,
            edits: decoded,
        });
        let fix = Arc::new(Fix {
            kind: self.kind,
            edits,
            claims,
            intent,
        });
        match self.doubt {
            Some(reason) => Remedy::Unsafe(fix, reason),
            None => Remedy::Safe(fix),
        }
    }
}

/// Sorted, with splices that touch joined into one.
fn merged(mut splices: Vec<Splice>) -> Vec<Splice> {
    splices.sort_by_key(|splice| splice.span);
    splices.dedup_by(|next, last| !next.span.is_empty() && next == last);
    splices.dedup_by(|next, last| {
        let touches = last.span.end == next.span.start;
        if touches {
            last.span.end = next.span.end;
            last.pieces.append(&mut next.pieces);
        }
        touches
    });
    splices
}

fn decode(splice: &Splice, source: &str) -> Edit {
    let parts = splice.pieces.iter().map(|piece| match piece {
        Piece::New(text) => text.as_str(),
        Piece::Copy(span) => span.of(source),
    });
    Edit {
        span: splice.span,
        text: parts.collect(),
    }
}
