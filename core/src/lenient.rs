//! Readers for fields that other programs write in more than one way.

use serde::{Deserialize, Deserializer, de::Error};
use serde_json::Value;

/// Takes `null` as absent.
pub fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(from: D) -> Result<T, D::Error> {
    Ok(Option::deserialize(from)?.unwrap_or_default())
}

/// Takes a bare number or boolean as its text.
pub fn text<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    match Value::deserialize(from)? {
        Value::Null => Ok(None),
        Value::String(text) => Ok(Some(text)),
        plain @ (Value::Number(_) | Value::Bool(_)) => Ok(Some(plain.to_string())),
        Value::Array(_) | Value::Object(_) => Err(D::Error::custom("expected text")),
    }
}
