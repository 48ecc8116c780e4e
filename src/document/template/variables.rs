//! Placeholders that are not template tags: `$x`, `[[x]]`, `<<.X>>`, `%(x)s`.

use crate::document::{Quoting, Text, after, before, leading_word};
use crate::span::{Hole, HoleKind, Span};

/// A family of placeholders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variables {
    /// `$NAME` of envsubst and `$(NAME)` of Kustomize.
    Environment,
    /// `$name` and `[[name]]`.
    Grafana,
    /// `<<.Series>>` of prometheus-adapter.
    Angled,
    /// `%s` and `%(name)s`.
    Format,
}

impl Variables {
    fn first_bytes(self) -> (u8, u8) {
        match self {
            Self::Environment => (b'$', b'$'),
            Self::Grafana => (b'$', b'['),
            Self::Angled => (b'<', b'<'),
            Self::Format => (b'%', b'%'),
        }
    }

    /// The length and kind of the placeholder that `text` starts with.
    fn recognise(self, text: &str) -> Option<(usize, HoleKind)> {
        let length = match self {
            Self::Environment => dollar(text)
                .filter(|&length| is_upper_case(before(text, length)))
                .or_else(|| enclosed(text, "$(", ")")),
            Self::Grafana => dollar(text).or_else(|| enclosed(text, "[[", "]]")),
            Self::Angled => {
                let inside = text.strip_prefix("<<")?;
                let length = inside.find(['<', '>'])?;
                after(inside, length)
                    .starts_with(">>")
                    .then_some(length + 4)
            }
            Self::Format => return format_directive(text),
        };
        Some((length?, HoleKind::Value))
    }
}

impl Text<'_> {
    /// Makes a hole of each placeholder of this family.
    pub fn with_variables(self, variables: Variables) -> Self {
        let (first, second) = variables.first_bytes();
        let mut holes = Vec::new();
        for part in self.between_holes(self.span()) {
            let source = before(self.as_str(), part.end);
            let mut position = part.start;
            while let Some(skipped) =
                memchr::memchr2(first, second, after(source, position).as_bytes())
            {
                let start = position + skipped;
                let rest = after(source, start);
                position = start + if rest.starts_with("%%") { 2 } else { 1 };
                if let Some((length, kind)) = variables.recognise(rest) {
                    position = start + length;
                    holes.push(Hole {
                        span: Span::new(start, position),
                        kind,
                    });
                }
            }
        }
        self.with_holes(holes)
    }

    /// Reads the text as the format string of a `printf`.
    pub fn as_format(&self) -> Self {
        self.clone()
            .with_variables(Variables::Format)
            .decode(self.span(), Quoting::Doubled('%'))
    }
}

fn is_name(word: &str) -> bool {
    word.bytes()
        .next()
        .is_some_and(|first| !first.is_ascii_digit())
}

fn is_upper_case(text: &str) -> bool {
    !text.bytes().any(|byte| byte.is_ascii_lowercase())
}

fn dollar(text: &str) -> Option<usize> {
    let name = leading_word(text.strip_prefix('$')?);
    is_name(name).then_some(name.len() + 1)
}

/// A name, perhaps with a `:format`, between delimiters.
fn enclosed(text: &str, opener: &str, closer: &str) -> Option<usize> {
    let inside = text.strip_prefix(opener)?;
    let name = leading_word(inside);
    let mut rest = after(inside, name.len());
    if let Some(format) = rest.strip_prefix(':') {
        rest = after(format, leading_word(format).len());
    }
    Some(text.len() - rest.strip_prefix(closer).filter(|_| is_name(name))?.len())
}

fn format_directive(text: &str) -> Option<(usize, HoleKind)> {
    let rest = text.strip_prefix('%')?;
    let (rest, kind) = match rest.strip_prefix('(') {
        Some(key) => (
            after(key, key.find(['(', ')'])?).strip_prefix(')')?,
            HoleKind::Value,
        ),
        None => (rest, HoleKind::Positional),
    };
    let conversion = rest.trim_start_matches(|flag: char| {
        flag.is_ascii_digit() || matches!(flag, '.' | '-' | '+' | '#')
    });
    let rest = conversion.strip_prefix(['s', 'd', 'i', 'f', 'g', 'e', 'v', 'q', 'u', 'x'])?;
    Some((text.len() - rest.len(), kind))
}
