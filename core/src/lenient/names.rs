//! Names of a fixed set, as people type them.

use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, IntoDeserializer},
};

/// Reads "Depends on" or "DEPENDS_ON" as `depends_on`. A set with a catch-all needs this, or it would misread them.
pub fn loose<'de, D: Deserializer<'de>, T: DeserializeOwned>(from: D) -> Result<T, D::Error> {
    let narrow = |letter: char| match letter {
        '！'..='～' => char::from_u32(u32::from(letter) - u32::from('！') + u32::from('!')).unwrap_or(letter),
        _ => letter,
    };
    let mut spaced = String::new();
    for letter in String::deserialize(from)?.chars().map(narrow) {
        spaced.extend((letter.is_uppercase() && spaced.ends_with(char::is_lowercase)).then_some(' '));
        spaced.push(letter);
    }
    let words: Vec<_> =
        spaced.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    T::deserialize(words.join("_").to_lowercase().into_deserializer())
}
