//! A mapping file as it is written. `schemas/mapping.schema.json` describes the same shape.

use std::collections::HashSet;
use std::fmt;
use std::marker::PhantomData;

use serde::Deserialize;
use serde::de::{self, Deserializer, MapAccess, Visitor};

use super::Version;

/// The only format so far.
pub const FORMAT: u32 = 1;

/// Read before the rest, whose keys a newer format may have changed.
#[derive(Deserialize)]
#[serde(expecting = "a mapping file, which starts with `format: 1`")]
pub struct Header {
    pub format: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct File {
    #[serde(rename = "format")]
    _format: u32,
    pub component: Option<String>,
    pub newest: Option<Release>,
    pub version_metric: Option<VersionMetricEntry>,
    #[serde(default)]
    pub first_event: Vec<String>,
    #[serde(default)]
    pub disable: Vec<String>,
    #[serde(default)]
    pub changes: Vec<Entry>,
    #[serde(default)]
    pub language: Vec<LanguageEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "`metric` and `label`")]
pub struct VersionMetricEntry {
    pub metric: String,
    pub label: String,
    #[serde(default)]
    pub matchers: Pairs,
}

#[derive(Default, Deserialize)]
#[serde(
    default,
    deny_unknown_fields,
    expecting = "a change, such as `rename: {old: new}`"
)]
pub struct Entry {
    pub rename: Pairs,
    pub replace: Pairs,
    pub reuse: Pairs,
    pub remove: Vec<String>,
    pub metrics: Vec<String>,
    pub each: Vec<String>,
    pub opt_in: Option<String>,
    pub rename_labels: Pairs,
    pub remove_labels: Vec<String>,
    pub label_values: Pairs<ValuesEntry>,
    #[serde(rename = "type")]
    pub old_type: Option<MetricType>,
    pub new_type: Option<MetricType>,
    pub matchers: Pairs,
    pub added_labels: Vec<String>,
    pub split_labels: Vec<String>,
    pub scale: Option<f64>,
    pub since: Option<Release>,
    pub deprecated_in: Option<Release>,
    pub gone_in: Option<Release>,
    pub doubt: Option<String>,
    pub advice: Option<String>,
    pub source: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MetricType {
    Counter,
    Gauge,
    Histogram,
    Summary,
}

#[derive(Default, Deserialize)]
#[serde(
    default,
    deny_unknown_fields,
    expecting = "one of `renamed`, `gone`, `pattern` and `affects`"
)]
pub struct ValuesEntry {
    pub renamed: Pairs,
    pub gone: Vec<String>,
    pub pattern: Option<String>,
    pub affects: Option<Affects>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Affects {
    ZeroSeries,
    AnyUse,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a change to PromQL")]
pub struct LanguageEntry {
    pub float_label: Option<String>,
    #[serde(default)]
    pub rename_function: Pairs,
    pub flag: Option<String>,
    #[serde(default)]
    pub open_ranges: bool,
    pub since: Release,
    pub advice: Option<String>,
    pub source: Option<String>,
}

/// A version read from the scalar's text, so that `1.30` is never the number 1.3.
#[derive(Clone, Copy)]
pub struct Release(pub Version);

impl<'de> Deserialize<'de> for Release {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Text;
        impl Visitor<'_> for Text {
            type Value = Release;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a version")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Release, E> {
                text.parse().map(Release).map_err(E::custom)
            }
        }
        deserializer.deserialize_str(Text)
    }
}

/// A map that keeps its order and refuses a repeated key.
pub struct Pairs<V = String>(pub Vec<(String, V)>);

impl<V> Default for Pairs<V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, V: Deserialize<'de>> Deserialize<'de> for Pairs<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Map<V>(PhantomData<V>);
        impl<'de, V: Deserialize<'de>> Visitor<'de> for Map<V> {
            type Value = Pairs<V>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("`name: value` pairs")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Pairs<V>, A::Error> {
                let mut seen = HashSet::new();
                let mut pairs = Vec::new();
                while let Some(key) = map.next_key_seed(NewKey(&mut seen))? {
                    pairs.push((key, map.next_value()?));
                }
                Ok(Pairs(pairs))
            }
        }
        deserializer.deserialize_map(Map(PhantomData))
    }
}

/// Fails while the key is being read, so that the error carries the key's own line.
struct NewKey<'a>(&'a mut HashSet<String>);

impl<'de> de::DeserializeSeed<'de> for NewKey<'_> {
    type Value = String;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<String, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for NewKey<'_> {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name")
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<String, E> {
        if !self.0.insert(key.to_owned()) {
            return Err(E::custom(format!("duplicate key `{key}`")));
        }
        Ok(key.to_owned())
    }
}
