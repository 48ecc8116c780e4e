//! Finds the holes that template engines and variable substitution leave in a text.

mod branches;
mod evidence;
mod printed;
mod skeleton;
mod tags;
mod variables;

pub(super) use branches::branch_choices;
pub(super) use evidence::shows_template;
pub(super) use skeleton::skeleton;
pub(super) use tags::directive_kind;
pub use tags::{action_end, string_end};
pub use variables::Variables;

use super::text::{Quoting, Rewriter, Text, decode_into};
use crate::span::{Hole, HoleKind, Span};
use tags::{Tag, TagKind};

impl<'a> Text<'a> {
    /// Reads the text as a template: tags become holes, and escaped text such as ``{{`{{`}}`` becomes what it prints.
    /// The file spans of the template's comments are added to `comments`.
    pub fn as_template(&self, comments: &mut Vec<Span>) -> Self {
        let parts = self.between_holes(self.span());
        let tags: Vec<Tag> = parts
            .flat_map(|part| tags::scan(self.as_str(), part))
            .collect();
        if tags.is_empty() {
            return self.clone();
        }
        let mut rewriter = Rewriter::new(self.as_str(), self.span());
        let mut literals = Vec::new();
        let mut holes = Vec::new();
        for Tag { span, kind } in tags {
            match kind {
                TagKind::Hole(kind) => holes.push(Hole { span, kind }),
                TagKind::Comment => {
                    comments.push(self.file_span(span));
                    holes.push(Hole {
                        span,
                        kind: HoleKind::Silent,
                    });
                }
                TagKind::Literal(content, quoting) => {
                    rewriter.replace(Span::new(span.start, content.start), "");
                    decode_into(
                        &mut rewriter,
                        self.as_str(),
                        std::iter::once(content),
                        quoting,
                    );
                    rewriter.replace(Span::new(content.end, span.end), "");
                    literals.push((content, quoting));
                }
            }
        }
        let template = self.derive(self.span(), rewriter, Quoting::Template, literals);
        for hole in &mut holes {
            hole.span = template.carried(hole.span);
        }
        template.with_holes(holes)
    }

    /// Whether these parts open a tag that nothing closes until they stand twice in a row.
    pub fn repeat_closes_tag(&self, parts: impl Iterator<Item = Span>) -> bool {
        let once: String = parts
            .map(|part| self.slice(part).masked('x').into_owned())
            .collect();
        let tags_in = |text: &str| tags::scan(text, Span::new(0, text.len())).len();
        tags_in(&format!("{once} {once}")) > 2 * tags_in(&once)
    }

    /// Makes the space that a `{{-` or `-}}` removes part of its hole, where that joins a name to the hole.
    pub fn with_trimmed_space(mut self) -> Self {
        let source = self.as_str();
        let mut widened = Vec::new();
        let mut floor = 0;
        for (index, hole) in self.holes().iter().enumerate() {
            let ceiling = self
                .holes()
                .get(index + 1)
                .map_or(source.len(), |next| next.span.start);
            let span = joined_span(source, *hole, Span::new(floor, ceiling));
            floor = span.end;
            widened.push(Hole {
                span,
                kind: hole.kind,
            });
        }
        if widened != self.holes() {
            *self.holes_mut() = widened;
        }
        self
    }
}

/// `room` is the hole with the text on both sides of it.
fn joined_span(source: &str, hole: Hole, room: Span) -> Span {
    let tag = hole.span.of(source);
    let (mut left, mut right) = (
        Span::new(room.start, hole.span.start).of(source),
        Span::new(hole.span.end, room.end).of(source),
    );
    if tag.starts_with("{{-") || tag.starts_with("{%-") {
        left = left.trim_end();
    }
    if tag.ends_with("-}}") || tag.ends_with("-%}") {
        right = right.trim_start();
    }
    let name_before = left.bytes().next_back().is_some_and(super::is_word_byte);
    let name_after = right.bytes().next().is_some_and(super::is_word_byte);
    let prints = hole.kind.yields_text() && !skeleton::prints_lines(tag);
    let start = if name_before && (prints || name_after) {
        room.start + left.len()
    } else {
        hole.span.start
    };
    let end = if name_after && (prints || name_before) {
        room.end - right.len()
    } else {
        hole.span.end
    };
    Span::new(start, end)
}
