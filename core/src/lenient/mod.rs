//! Readers for fields that other programs write in more than one way.

pub mod names;
pub mod shape;

use serde::{
    Deserialize, Deserializer,
    de::{Error, IgnoredAny},
};
use serde_json::Value;

use self::shape::Shape;

/// Takes `null` as absent.
pub fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(from: D) -> Result<T, D::Error> {
    Ok(Option::deserialize(from)?.unwrap_or_default())
}

/// Takes a bare number or boolean as its text.
pub fn text<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    match Shape::deserialize(from)? {
        Shape::Plain(Value::Null) => Ok(None),
        Shape::Plain(Value::String(text)) => Ok(Some(text)),
        Shape::Plain(plain) => Ok(Some(plain.to_string())),
        Shape::Nested(IgnoredAny) => Err(D::Error::custom("expected text")),
    }
}
