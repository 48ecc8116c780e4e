//! The YAML reader for mapping files, and the lines that it does not give by itself.

use std::fmt;

use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess,
    Visitor,
};

use super::MappingError;
use crate::libyaml;

/// The parser takes quadratic time in the depth of brackets.
const MAX_BRACKET_DEPTH: usize = 128;

pub fn read<T: DeserializeOwned>(origin: &str, text: &str) -> Result<T, MappingError> {
    if let Some(line) = line_nested_too_deeply(text) {
        let cause = format!("brackets are nested more than {MAX_BRACKET_DEPTH} deep");
        return Err(MappingError::new(origin, Some(line), cause));
    }
    libyaml::read(text).map_err(|error| {
        let place = error.location();
        let mut cause = error.to_string();
        if let Some(place) = &place {
            let repeated = format!(" at line {} column {}", place.line(), place.column());
            cause = cause.replacen(&repeated, "", 1);
        }
        if cause.contains("more than one document") {
            cause = "a mapping file holds one YAML document".to_owned();
        }
        MappingError::new(origin, place.map(|place| place.line()), cause)
    })
}

fn line_nested_too_deeply(text: &str) -> Option<usize> {
    let mut depth = 0_usize;
    let too_deep = |line: &str| {
        line.bytes().any(|byte| {
            match byte {
                b'[' | b'{' => depth += 1,
                b']' | b'}' => depth = depth.saturating_sub(1),
                _ => {}
            }
            depth > MAX_BRACKET_DEPTH
        })
    };
    text.lines().position(too_deep).map(|index| index + 1)
}

/// A top-level key, or one item of the list under it.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub key: &'static str,
    pub item: Option<usize>,
}

/// The line of `word` inside `place`, or else of `place` itself.
///
/// The parser tells positions only in errors, so the text is read again by a reader that fails there.
pub fn line_of(text: &str, place: Place, word: &str) -> Option<usize> {
    let fail_at = |(word, only_keys)| {
        let seek = Seek {
            key: Some(place.key),
            item: place.item,
            word,
            only_keys,
            is_key: false,
        };
        let error = libyaml::read_with(seek, text).err()?;
        Some(error.location()?.line())
    };
    // Keys first: in a chain, a name is the value of one pair before it is the key of its own.
    [(Some(word), true), (Some(word), false), (None, false)]
        .into_iter()
        .find_map(fail_at)
}

/// The steps that are left on the way to a node.
#[derive(Clone, Copy)]
struct Seek<'a> {
    key: Option<&'a str>,
    item: Option<usize>,
    word: Option<&'a str>,
    only_keys: bool,
    is_key: bool,
}

impl Seek<'_> {
    fn fail_if_arrived<E: de::Error>(self, scalar: Option<&str>) -> Result<(), E> {
        let inside = self.key.is_none() && self.item.is_none();
        if inside && (self.word.is_none() || self.word == scalar) {
            return Err(E::custom("found"));
        }
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Seek<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! visit_other_scalars {
    ($($method:ident($($value:ty)?))*) => {$(
        fn $method<E: de::Error>(self $(, _: $value)?) -> Result<(), E> {
            self.fail_if_arrived(None)
        }
    )*};
}

impl<'de> Visitor<'de> for Seek<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any node")
    }

    visit_other_scalars!(visit_bool(bool) visit_i64(i64) visit_u64(u64) visit_f64(f64) visit_unit());

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.fail_if_arrived(Some(text).filter(|_| self.is_key || !self.only_keys))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        self.fail_if_arrived(None)?;
        let Some(index) = self.item else {
            while items.next_element_seed(self)?.is_some() {}
            return Ok(());
        };
        for _ in 0..index {
            items.next_element::<IgnoredAny>()?;
        }
        items.next_element_seed(Self { item: None, ..self })?;
        while items.next_element::<IgnoredAny>()?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        self.fail_if_arrived(None)?;
        let Some(wanted) = self.key else {
            let key = Self {
                is_key: true,
                ..self
            };
            while map.next_entry_seed(key, self)?.is_some() {}
            return Ok(());
        };
        while let Some(key) = map.next_key::<String>()? {
            if key == wanted {
                map.next_value_seed(Self { key: None, ..self })?;
            } else {
                map.next_value::<IgnoredAny>()?;
            }
        }
        Ok(())
    }
}
