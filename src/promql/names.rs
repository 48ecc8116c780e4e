//! What a name may be made of, and which words are keywords.

/// Words that can never be a bare metric name.
const RESERVED: [&str; 8] = [
    "atan2",
    "bool",
    "group_left",
    "group_right",
    "ignoring",
    "inf",
    "nan",
    "on",
];

/// The characters that a name is made of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Alphabet {
    Metric,
    /// Without the colon.
    Label,
}

impl Alphabet {
    pub(super) fn has(self, c: char) -> bool {
        c.is_ascii_alphanumeric() || c == '_' || (c == ':' && self == Self::Metric)
    }

    /// How many bytes at the start of `text` are of this alphabet.
    pub(super) fn leading(self, text: &str) -> usize {
        let is_part = |byte: &u8| is_name_byte(*byte) && (*byte != b':' || self == Self::Metric);
        text.bytes().take_while(is_part).count()
    }

    fn spells(self, name: &str) -> bool {
        name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(|c| self.has(c))
    }
}

/// Keywords ignore letter case.
pub(super) fn is_one_of(word: &str, keywords: &[&str]) -> bool {
    keywords
        .iter()
        .any(|keyword| keyword.eq_ignore_ascii_case(word))
}

pub(super) fn is_reserved(word: &str) -> bool {
    is_one_of(word, &RESERVED)
}

/// Whether the name can stand without quotes as a selector.
pub fn is_plain_metric_name(name: &str) -> bool {
    Alphabet::Metric.spells(name) && !is_reserved(name)
}

/// Whether the name can stand without quotes both in a matcher and in a list of labels.
pub fn is_plain_label_name(name: &str) -> bool {
    Alphabet::Label.spells(name) && !is_one_of(name, &["inf", "nan", "without"])
}

/// Whether the byte can be part of a bare metric name.
pub fn is_name_byte(byte: u8) -> bool {
    // A table, as most bytes of most files come through here.
    const NAME_BYTES: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0_u8);
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_' || byte == b':';
            byte += 1;
        }
        table
    };
    NAME_BYTES[usize::from(byte)]
}
