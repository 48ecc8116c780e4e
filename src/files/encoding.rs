//! Bytes to text, and back in the same encoding.

const UTF8_MARK: &[u8] = b"\xEF\xBB\xBF";

/// The decoded text of a file, without its byte order mark.
#[derive(Debug)]
pub struct Content {
    pub text: String,
    /// Set if the text does not stand for the bytes exactly. It is then never written back.
    pub flaw: Option<Flaw>,
    encoding: Encoding,
    marked: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flaw {
    pub kind: FlawKind,
    /// Where the first bad byte stands in the text.
    pub offset: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlawKind {
    Binary,
    InvalidUtf8,
    InvalidUtf16,
}

impl FlawKind {
    pub const fn cause(self) -> &'static str {
        match self {
            Self::Binary => "the file holds binary data",
            Self::InvalidUtf8 => "the file is not valid UTF-8",
            Self::InvalidUtf16 => "the file is not valid UTF-16",
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum Encoding {
    Utf8,
    Utf16Little,
    Utf16Big,
}

impl Content {
    pub fn decode(mut bytes: Vec<u8>) -> Result<Self, String> {
        let (encoding, mark) = match bytes.as_slice() {
            [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => {
                return Err("it is encoded as UTF-32; save it as UTF-8".to_owned());
            }
            [0xFF, 0xFE, ..] => (Encoding::Utf16Little, 2),
            [0xFE, 0xFF, ..] => (Encoding::Utf16Big, 2),
            [b'\t'..=b'~', 0, b'\t'..=b'~', 0, ..] => (Encoding::Utf16Little, 0),
            [0, b'\t'..=b'~', 0, b'\t'..=b'~', ..] => (Encoding::Utf16Big, 0),
            all if all.starts_with(UTF8_MARK) => (Encoding::Utf8, UTF8_MARK.len()),
            _ => (Encoding::Utf8, 0),
        };
        bytes.drain(..mark);
        let (text, invalid) = match encoding {
            Encoding::Utf8 => from_utf8(bytes),
            Encoding::Utf16Little => from_utf16(&bytes, u16::from_le_bytes),
            Encoding::Utf16Big => from_utf16(&bytes, u16::from_be_bytes),
        };
        let binary = memchr::memchr(0, text.as_bytes()).map(|offset| Flaw {
            kind: FlawKind::Binary,
            offset,
        });
        Ok(Self {
            text,
            flaw: binary.or(invalid),
            encoding,
            marked: mark > 0,
        })
    }

    /// `text` as this file would hold it.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let mark = if self.marked { "\u{FEFF}" } else { "" };
        let units = mark.encode_utf16().chain(text.encode_utf16());
        match self.encoding {
            Encoding::Utf8 => [mark.as_bytes(), text.as_bytes()].concat(),
            Encoding::Utf16Little => units.flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Big => units.flat_map(u16::to_be_bytes).collect(),
        }
    }
}

fn from_utf8(bytes: Vec<u8>) -> (String, Option<Flaw>) {
    match String::from_utf8(bytes) {
        Ok(text) => (text, None),
        Err(error) => {
            let flaw = Flaw {
                kind: FlawKind::InvalidUtf8,
                offset: error.utf8_error().valid_up_to(),
            };
            (
                String::from_utf8_lossy(error.as_bytes()).into_owned(),
                Some(flaw),
            )
        }
    }
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (String, Option<Flaw>) {
    let (pairs, odd_byte) = bytes.as_chunks();
    let letters = char::decode_utf16(pairs.iter().copied().map(unit)).map(Result::ok);
    let mut text = String::with_capacity(pairs.len());
    let mut flaw = None;
    for letter in letters.chain(odd_byte.iter().map(|_| None)) {
        if letter.is_none() {
            flaw.get_or_insert(Flaw {
                kind: FlawKind::InvalidUtf16,
                offset: text.len(),
            });
        }
        text.push(letter.unwrap_or(char::REPLACEMENT_CHARACTER));
    }
    (text, flaw)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn content_without_a_flaw_encodes_to_its_bytes(
            mark in prop::sample::select(vec![&b""[..], UTF8_MARK, b"\xFF\xFE", b"\xFE\xFF"]),
            body in prop::collection::vec(prop::sample::select(b"\0a\n\xC3\xA9\xD8\xDC\xFF\xFE".to_vec()), 0..9),
        ) {
            let bytes = [mark, &body].concat();
            if let Ok(content @ Content { flaw: None, .. }) = Content::decode(bytes.clone()) {
                prop_assert_eq!(content.encode(&content.text), bytes);
            }
        }
    }

    #[test]
    fn a_cut_utf16_file_has_a_flaw_at_its_end() {
        let content = Content::decode(b"\xFF\xFEa\0b".to_vec()).unwrap();
        assert_eq!(
            content.flaw,
            Some(Flaw {
                kind: FlawKind::InvalidUtf16,
                offset: 1
            })
        );
    }
}
