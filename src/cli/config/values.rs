//! The configuration's values that may be written in more than one shape.

use std::fmt;

use serde::de::{
    self, Deserialize, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor,
};

use crate::cli::releases::Pin;

const FORMAT: u64 = 1;

/// A format version that this release reads.
#[derive(Default)]
pub struct Format;

impl<'de> Deserialize<'de> for Format {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let written = String::deserialize(deserializer)?;
        match written.parse::<u64>() {
            Ok(FORMAT) => Ok(Self),
            Ok(other) if other > FORMAT => Err(de::Error::custom(format!(
                "the file has format {other}, and this promshift reads format {FORMAT}; upgrade promshift"
            ))),
            _ => Err(de::Error::custom(format!(
                "`format` is the version of this file and must be {FORMAT}; the form of the report is `output-format`"
            ))),
        }
    }
}

/// One string, or a list of them.
#[derive(Default)]
pub struct List(pub Vec<String>);

impl<'de> Deserialize<'de> for List {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for List {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string or a list of strings")
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_str<E>(self, text: &str) -> Result<Self, E> {
        Ok(Self(vec![text.to_owned()]))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(item) = items.next_element()? {
            self.0.push(item);
        }
        Ok(self)
    }
}

/// `target` or `from`: versions by component, or what the flag takes, alone or in a list.
#[derive(Default)]
pub struct Pins {
    written: Vec<String>,
    /// The value is a bare number, whose spelling is lost by now: 1.30 has become 1.3.
    is_number: bool,
}

impl Pins {
    /// `text` is the whole file, in which this is the value of `key`.
    pub fn read(mut self, key: &'static str, text: &str) -> Result<Vec<Pin>, String> {
        if self.is_number {
            let spelling = crate::libyaml::read_with(Spelling(key), text);
            self.written
                .push(spelling.map_err(|error| error.to_string())?);
        }
        self.written
            .iter()
            .map(|pin| pin.parse().map_err(|cause| format!("{key}: {cause}")))
            .collect()
    }
}

impl<'de> Deserialize<'de> for Pins {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for Pins {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a version, or versions by component")
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_u64<E>(self, _: u64) -> Result<Self, E> {
        Ok(Self {
            is_number: true,
            ..self
        })
    }

    fn visit_f64<E>(self, _: f64) -> Result<Self, E> {
        Ok(Self {
            is_number: true,
            ..self
        })
    }

    fn visit_str<E>(self, text: &str) -> Result<Self, E> {
        Ok(Self {
            written: vec![text.to_owned()],
            ..self
        })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self, A::Error> {
        Ok(Self {
            written: List::default().visit_seq(items)?.0,
            ..self
        })
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some((component, version)) = entries.next_entry::<String, String>()? {
            self.written.push(format!("{component}={version}"));
        }
        Ok(self)
    }
}

/// Reads the value of one top-level key as it is spelled.
struct Spelling(&'static str);

impl<'de> DeserializeSeed<'de> for Spelling {
    type Value = String;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<String, D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for Spelling {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a mapping of settings")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<String, A::Error> {
        let mut spelling = String::new();
        while let Some(key) = entries.next_key::<String>()? {
            if key == self.0 {
                spelling = entries.next_value()?;
            } else {
                entries.next_value::<IgnoredAny>()?;
            }
        }
        Ok(spelling)
    }
}
