//! The one way in for JSON from outside: investigations, proposals, manifests and scripts.

use std::{borrow::Cow, cell::Cell, collections::HashSet, fmt};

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
pub struct Document<'a>(Cow<'a, str>);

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
        walked.map_err(|error| explain(text, &error, fault.take()))?;
        if text.trim_start().starts_with('{') {
            Ok(Self(without_zero_fractions(text)))
        } else {
            Err(ImportError::NotAnObject)
        }
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<T, ImportError> {
        serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(&self.0)).map_err(|error| {
            let is_top = error.path().iter().next().is_none();
            let place = if is_top { "its top level".to_owned() } else { abridged(&error.path().to_string()) };
            ImportError::at(place, error.inner())
        })
    }
}

/// To JSON Schema `1.0` is an integer, and to serde it is not. Spaces take the fraction's place, so columns stay true.
fn without_zero_fractions(json: &str) -> Cow<'_, str> {
    let mut plain = Cow::Borrowed(json);
    let (mut in_string, mut is_escaped) = (false, false);
    for (place, byte) in json.bytes().enumerate() {
        if byte == b'.' && !in_string {
            let rest = json[place + 1..].trim_start_matches('0');
            if !rest.starts_with(|next: char| next.is_ascii_alphanumeric()) {
                let fraction = place..json.len() - rest.len();
                plain.to_mut().replace_range(fraction.clone(), &" ".repeat(fraction.len()));
            }
        }
        in_string ^= byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
    }
    plain
}

enum Fault {
    TooDeep,
    RepeatedKey(String),
}

fn explain(text: &str, error: &serde_json::Error, fault: Option<Fault>) -> ImportError {
    let (line, column) = (error.line(), error.column());
    match fault {
        Some(Fault::TooDeep) => ImportError::TooDeep { line, column },
        Some(Fault::RepeatedKey(key)) => ImportError::RepeatedKey { key: abridged(&key), line, column },
        None if error.is_eof() => ImportError::CutOff { line, column },
        None if !text.trim_start().starts_with(['{', '[']) => {
            let start: String = text.trim_start().chars().take_while(|&letter| letter != '\n').take(20).collect();
            ImportError::NotJson(format!("it starts with “{}” and not with “{{”", start.trim_end()))
        }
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

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_zero_fractions_of_numbers_are_dropped() {
        let json = r#"{"a\\": 1.00, "v\"1.0": [2.0,2.05,1.0e3]}"#;
        assert_eq!(super::without_zero_fractions(json), r#"{"a\\": 1   , "v\"1.0": [2  ,2.05,1.0e3]}"#);
    }
}
