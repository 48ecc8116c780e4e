//! The only door to `serde_yaml`: a port of libyaml, as the parser in Prometheus is, but archived and without positions.

use serde::de::{DeserializeOwned, DeserializeSeed};
use serde::{Deserialize, Serialize};

pub use serde_yaml::{Error, Value};

pub fn read<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    serde_yaml::from_str(text)
}

pub fn read_with<'de, S: DeserializeSeed<'de>>(seed: S, text: &'de str) -> Result<S::Value, Error> {
    seed.deserialize(serde_yaml::Deserializer::from_str(text))
}

/// The documents of a stream, up to the first that is refused.
pub fn documents(text: &str) -> impl Iterator<Item = Value> {
    serde_yaml::Deserializer::from_str(text).map_while(|document| Value::deserialize(document).ok())
}

pub fn write(value: &impl Serialize) -> Result<String, Error> {
    serde_yaml::to_string(value)
}
