//! The one way in for JSON from outside: investigations, proposals, manifests and scripts.

use std::{cell::Cell, collections::HashSet, fmt};

use serde::de::{DeserializeOwned, DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::{ImportError, error::abridged};
use crate::limits;

/// Levels of objects and lists in a file. The product's own files have about a dozen.
pub const NESTING: usize = 64;

/// Reads one JSON object as a `T`.
pub fn read<T: DeserializeOwned>(text: &str) -> Result<T, ImportError> {
    Document::check(text)?.read()
}

/// A JSON object that is within the limits and has no key twice, which parsers would settle in different ways.
pub struct Document<'a>(&'a str);

impl<'a> Document<'a> {
    pub fn check(text: &'a str) -> Result<Self, ImportError> {
        if text.len() > limits::FILE_BYTES {
            return Err(ImportError::TooLarge);
        }
        // Pasted text can still carry its file's byte order mark.
        let text = text.trim_start_matches('\u{feff}');
        if text.trim().is_empty() {
            return Err(ImportError::Empty);
        }
        let fault = Cell::new(None);
        let mut parser = serde_json::Deserializer::from_str(text);
        let walked = Walk { depth: 0, fault: &fault }.deserialize(&mut parser).and_then(|()| parser.end());
        walked.map_err(|error| explain(&error, fault.take()))?;
        if text.trim_start().starts_with('{') { Ok(Self(text)) } else { Err(ImportError::NotAnObject) }
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<T, ImportError> {
        serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(self.0)).map_err(|error| {
            let is_top = error.path().iter().next().is_none();
            let place = if is_top { "its top level".to_owned() } else { abridged(&error.path().to_string()) };
            ImportError::at(place, error.inner())
        })
    }
}

enum Fault {
    TooDeep,
    RepeatedKey(String),
}

fn explain(error: &serde_json::Error, fault: Option<Fault>) -> ImportError {
    let (line, column) = (error.line(), error.column());
    match fault {
        Some(Fault::TooDeep) => ImportError::TooDeep { line, column },
        Some(Fault::RepeatedKey(key)) => ImportError::RepeatedKey { key: abridged(&key), line, column },
        None if error.is_eof() => ImportError::CutOff { line, column },
        None => ImportError::NotJson(error.to_string()),
    }
}

/// Visits every value and keeps none.
#[derive(Clone, Copy)]
struct Walk<'a> {
    depth: usize,
    fault: &'a Cell<Option<Fault>>,
}

impl Walk<'_> {
    fn inside<E: Error>(self) -> Result<Self, E> {
        if self.depth < NESTING { Ok(Self { depth: self.depth + 1, ..self }) } else { Err(self.stop(Fault::TooDeep)) }
    }

    /// The parser adds the place to the error.
    fn stop<E: Error>(self, fault: Fault) -> E {
        self.fault.set(Some(fault));
        E::custom("refused")
    }
}

impl<'de> DeserializeSeed<'de> for Walk<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_any(self)
    }
}

macro_rules! accept {
    ($($visit:ident($($scalar:ty)?)),*) => {$(
        fn $visit<E: Error>(self $(, _: $scalar)?) -> Result<(), E> {
            Ok(())
        }
    )*};
}

impl<'de> Visitor<'de> for Walk<'_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("JSON")
    }

    accept!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let inside = self.inside()?;
        while items.next_element_seed(inside)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        let inside = self.inside()?;
        let mut keys = HashSet::new();
        while let Some(key) = fields.next_key::<String>()? {
            if let Some(repeated) = keys.replace(key) {
                return Err(self.stop(Fault::RepeatedKey(repeated)));
            }
            fields.next_value_seed(inside)?;
        }
        Ok(())
    }
}
