//! JSON that is written as it is produced.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::text::is_control;

/// Writes one JSON document and a line end.
pub fn write(value: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(
        &mut *out,
        Layout::default(),
    ))?;
    writeln!(out)
}

/// An array whose items are made one at a time.
pub struct Stream<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Stream<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// Compact JSON in which each object of an array starts a line.
#[derive(Default)]
struct Layout {
    at_item: bool,
}

impl serde_json::ser::Formatter for Layout {
    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.at_item = true;
        if first { Ok(()) } else { out.write_all(b",") }
    }

    fn end_array_value<W: Write + ?Sized>(&mut self, _out: &mut W) -> io::Result<()> {
        self.at_item = false;
        Ok(())
    }

    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(if std::mem::take(&mut self.at_item) {
            b"\n{"
        } else {
            b"{"
        })
    }

    /// JSON lets C1 and bidirectional controls stand as they are; a terminal would obey them.
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if text.is_ascii() && !text.contains('\x7f') {
            return out.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|character| {
            if is_control(character) {
                write!(out, "\\u{:04x}", u32::from(character))
            } else {
                out.write_all(character.encode_utf8(&mut [0; 4]).as_bytes())
            }
        })
    }
}
