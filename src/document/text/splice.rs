//! Turns changes to decoded text into edits of the file, one layer of quoting at a time.

use super::{Origin, Quoting, Text, plain};
use crate::finding::Edit;
use crate::span::{HoleKind, Span};

/// What takes the place of a span of decoded text.
#[derive(Clone, Debug, PartialEq)]
pub struct Splice {
    pub span: Span,
    pub pieces: Vec<Piece>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    /// One line of text, to be escaped.
    New(String),
    /// A span of the same text, just as the file has it.
    Copy(Span),
}

/// Why a change cannot be written into the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unwritable {
    #[error("it would repeat or drop a positional placeholder")]
    Positional,
    #[error("it would repeat or drop part of a template block")]
    PartOfBlock,
    #[error("the query's quoting cannot hold the new text")]
    Character,
    #[error("the query must be put in quotes first")]
    NeedsQuotes,
}

impl Text<'_> {
    /// The edits of the file that make these changes, which are sorted and disjoint.
    pub fn file_edits(&self, splices: &[Splice]) -> Result<Vec<Edit>, Unwritable> {
        for splice in splices {
            splice
                .copies()
                .chain([splice.span])
                .try_for_each(|span| self.check_is_whole(span))?;
        }
        let mut splices = splices.to_vec();
        for origin in self.origins() {
            splices = splices
                .iter()
                .map(|splice| origin.lift(splice))
                .collect::<Result<_, _>>()?;
            if let Quoting::Plain { in_flow } = origin.quoting {
                splices = plain::quote_if_needed(&origin.parent, origin.span, in_flow, splices)?;
            }
        }
        let written = |piece: &Piece| match piece {
            Piece::New(text) => text.clone(),
            Piece::Copy(span) => span.of(self.0.file).to_owned(),
        };
        let edit = |splice: &Splice| Edit {
            span: splice.span,
            text: splice.pieces.iter().map(written).collect(),
        };
        Ok(splices.iter().map(edit).collect())
    }

    /// Whether the span can be repeated or dropped without changing what the template does elsewhere.
    fn check_is_whole(&self, span: Span) -> Result<(), Unwritable> {
        let mut depth = 0_usize;
        for hole in self.holes_in(span) {
            match hole.kind {
                _ if !span.contains(hole.span) => return Err(Unwritable::PartOfBlock),
                HoleKind::Positional => return Err(Unwritable::Positional),
                HoleKind::Else | HoleKind::Close if depth == 0 => {
                    return Err(Unwritable::PartOfBlock);
                }
                HoleKind::Open => depth += 1,
                HoleKind::Close => depth -= 1,
                HoleKind::Value | HoleKind::Else | HoleKind::Silent => {}
            }
        }
        if depth == 0 {
            Ok(())
        } else {
            Err(Unwritable::PartOfBlock)
        }
    }
}

impl Splice {
    pub fn copies(&self) -> impl Iterator<Item = Span> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Copy(span) => Some(*span),
            Piece::New(_) => None,
        })
    }
}

impl Origin<'_> {
    /// The same change, as the parent has it.
    fn lift(&self, splice: &Splice) -> Result<Splice, Unwritable> {
        let earliest = self.map.source_span(splice.span);
        if !splice.span.is_empty() {
            return self.lift_to(earliest, splice);
        }
        // At the edge of a template's string literal, text can go outside it too, but belongs inside.
        let mut places = [earliest, Span::at(self.map.latest(splice.span.start))];
        places.sort_by_key(|place| self.literal_at(place.start).is_none());
        let [best, other] = places;
        self.lift_to(best, splice)
            .or_else(|cause| self.lift_to(other, splice).or(Err(cause)))
    }

    fn lift_to(&self, span: Span, splice: &Splice) -> Result<Splice, Unwritable> {
        let quoting = self.quoting_at(span.start);
        let keeps_quoting = |span: Span| {
            let same =
                self.quoting_at(span.start) == quoting && self.quoting_at(span.end) == quoting;
            if same {
                Ok(span)
            } else {
                Err(Unwritable::PartOfBlock)
            }
        };
        let lift = |piece: &Piece| match piece {
            Piece::New(text) => quoting.escape(text).map(Piece::New),
            Piece::Copy(copied) if copied.is_empty() => Ok(Piece::New(String::new())),
            Piece::Copy(copied) => keeps_quoting(self.map.source_span(*copied)).map(Piece::Copy),
        };
        Ok(Splice {
            span: keeps_quoting(span)?,
            pieces: splice.pieces.iter().map(lift).collect::<Result<_, _>>()?,
        })
    }

    fn quoting_at(&self, offset: usize) -> Quoting {
        self.literal_at(offset).unwrap_or(self.quoting)
    }

    fn literal_at(&self, offset: usize) -> Option<Quoting> {
        let next = self.literals.partition_point(|(span, _)| span.end < offset);
        let &(span, quoting) = self.literals.get(next)?;
        (span.start <= offset).then_some(quoting)
    }
}
