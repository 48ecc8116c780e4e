//! The ways to write a string, and how each takes new text.

use super::Unwritable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quoting {
    /// Every character stands for itself.
    Verbatim,
    /// A YAML scalar without quotes, which may be inside `[]` or `{}`.
    Plain {
        in_flow: bool,
    },
    YamlSingle,
    YamlDouble,
    /// A `|` scalar, a Jsonnet text block or a heredoc.
    Literal {
        indent: usize,
    },
    /// A `>` scalar.
    Folded {
        indent: usize,
    },
    /// Backslash escapes between these quotes: JSON, Go, Jsonnet, Terraform.
    Backslashed(char),
    /// This character is written twice: the quote of a verbatim Jsonnet string, `%` in a format string.
    Doubled(char),
    /// A raw Go string.
    Backticks,
    /// Terraform's `$${` and `%%{`.
    Interpolated,
    /// The text of a template outside its tags.
    Template,
}

impl Quoting {
    /// How one line of text is written.
    pub(super) fn escape(self, text: &str) -> Result<String, Unwritable> {
        if text.contains(|character: char| character.is_control() && character != '\t') {
            return Err(Unwritable::Character);
        }
        Ok(match self {
            Self::Backticks if text.contains('`') => return Err(Unwritable::Character),
            Self::Template if text.contains("{{") => return Err(Unwritable::Character),
            Self::Verbatim
            | Self::Plain { .. }
            | Self::Literal { .. }
            | Self::Folded { .. }
            | Self::Backticks
            | Self::Template => text.to_owned(),
            Self::YamlSingle => text.replace('\'', "''"),
            Self::Doubled(mark) => text.replace(mark, &format!("{mark}{mark}")),
            Self::YamlDouble => backslash(text, '"'),
            Self::Backslashed(quote) => backslash(text, quote),
            Self::Interpolated => text.replace("${", "$${").replace("%{", "%%{"),
        })
    }

    /// The bytes that a scalar in this style has on each side of its content.
    pub(in crate::document) fn quote_length(self) -> usize {
        usize::from(matches!(
            self,
            Self::YamlSingle | Self::YamlDouble | Self::Backslashed(_)
        ))
    }
}

fn backslash(text: &str, quote: char) -> String {
    text.replace('\\', "\\\\")
        .replace(quote, &format!("\\{quote}"))
        .replace('\t', "\\t")
}
