//! A field that may hold a plain value or a nested one.
//!
//! Read as a `serde_json::Value`, or through serde's `flatten` or `untagged`, nested JSON is first copied into a tree
//! that can be fifty times the size of the file. Nothing that comes from a file is read those ways.

use std::{fmt, marker::PhantomData};

use serde::de::{
    Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor,
    value::{MapAccessDeserializer, SeqAccessDeserializer},
};
use serde_json::Value;

pub(crate) enum Shape<Nested> {
    /// Null, a boolean, a number or text.
    Plain(Value),
    /// A list or an object.
    Nested(Nested),
}

impl<'de, Nested: Deserialize<'de>> Deserialize<'de> for Shape<Nested> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Any(PhantomData))
    }
}

struct Any<Nested>(PhantomData<Nested>);

macro_rules! plain {
    ($($visit:ident($scalar:ty)),*) => {$(
        fn $visit<E: Error>(self, value: $scalar) -> Result<Self::Value, E> {
            Ok(Shape::Plain(value.into()))
        }
    )*};
}

impl<'de, Nested: Deserialize<'de>> Visitor<'de> for Any<Nested> {
    type Value = Shape<Nested>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("JSON")
    }

    plain!(visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn visit_unit<E: Error>(self) -> Result<Self::Value, E> {
        Ok(Shape::Plain(Value::Null))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
        Nested::deserialize(SeqAccessDeserializer::new(items)).map(Shape::Nested)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Self::Value, A::Error> {
        Nested::deserialize(MapAccessDeserializer::new(fields)).map(Shape::Nested)
    }
}
