//! A text's lines and what is indented under each, in any of the languages that we read.

use crate::span::Span;

pub struct Outline {
    /// Blank lines and lines of comment are left out.
    lines: Vec<Line>,
}

#[derive(Clone, Copy)]
pub struct Line {
    pub span: Span,
    /// The line with everything under it.
    pub block: Span,
}

struct Open {
    index: usize,
    depth: (usize, bool),
}

impl Outline {
    /// `comments` are sorted.
    pub fn new(text: &str, comments: &[Span]) -> Self {
        let mut lines: Vec<Line> = Vec::new();
        let mut open: Vec<Open> = Vec::new();
        let mut start = 0;
        for line in text.split_inclusive(['\n', '\r']) {
            let span = Span::new(start, start + line.len());
            start = span.end;
            let content = line.trim_start();
            let indent = line.len() - content.len();
            if content.is_empty()
                || is_comment(text, Span::new(span.start + indent, span.end), comments)
            {
                continue;
            }
            // A template's control lines are indented at will, so they end no block.
            if !content.starts_with("{{") && !content.starts_with("{%") {
                // YAML lets the items of a list stand level with their key.
                let is_item = content
                    .strip_prefix('-')
                    .is_some_and(|rest| rest.starts_with(char::is_whitespace));
                let depth = (indent, is_item);
                while let Some(ended) = open.pop_if(|outer| outer.depth >= depth) {
                    close(&mut lines, &ended, span.start);
                }
                open.push(Open {
                    index: lines.len(),
                    depth,
                });
            }
            lines.push(Line { span, block: span });
        }
        open.iter()
            .for_each(|ended| close(&mut lines, ended, text.len()));
        Self { lines }
    }

    /// The line that a comment shares, or else the next one.
    pub fn line_for(&self, comment: Span) -> Option<Line> {
        let index = self
            .lines
            .partition_point(|line| line.span.end <= comment.start);
        self.lines.get(index).copied()
    }
}

fn close(lines: &mut [Line], ended: &Open, end: usize) {
    if let Some(line) = lines.get_mut(ended.index) {
        line.block.end = end;
    }
}

fn is_comment(text: &str, content: Span, comments: &[Span]) -> bool {
    let next = comments.get(comments.partition_point(|comment| comment.end <= content.start));
    next.is_some_and(|comment| {
        comment.start <= content.start
            && Span::new(comment.end, content.end)
                .of(text)
                .trim()
                .is_empty()
    })
}
