//! Why a file or a link could not be opened, in words that name the cause and the place.

use super::{VERSION, json::NESTING};
use crate::limits;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ImportError {
    #[error("The file is empty.")]
    Empty,
    #[error("The file is larger than the limit of {} MB.", limits::FILE_BYTES / 1_000_000)]
    TooLarge,
    #[error("The file could not be saved again: written out in full it is over {} MB.", limits::FILE_BYTES / 1_000_000)]
    TooLargeToSave,
    #[error("The file is not UTF-8 text: line {line} is cut off or in another encoding. Save it again as UTF-8.")]
    NotText { line: usize },
    #[error("The file is cut off: it ends at line {line}, column {column}, before its JSON is complete.")]
    CutOff { line: usize, column: usize },
    /// Holds what is wrong, and where.
    #[error("The file is not valid JSON: {0}.")]
    NotJson(String),
    #[error("The file is nested more than {NESTING} levels deep, at line {line}, column {column}.")]
    TooDeep { line: usize, column: usize },
    #[error("The file has the key \"{key}\" twice in one object, at line {line}, column {column}. Keep one of them.")]
    RepeatedKey { key: String, line: usize, column: usize },
    #[error("The file holds JSON of another kind: its top level is not an object in braces.")]
    NotAnObject,
    #[error(
        "The file is JSON, but not an investigation: its top level has neither \"format\": \"{}\" nor \
         \"situationGraph\".",
        super::NAME
    )]
    NotAnInvestigation,
    #[error(
        "The file is in format version {0}, from a newer Confidence Engine. This one reads up to version {VERSION}: \
         update it to open the file."
    )]
    Newer(u64),
    /// `place` is a path into the JSON, such as `situationGraph.edges[2]`.
    #[error("The file has a fault at {place}: {cause}.")]
    Invalid { place: String, cause: String },
    #[error("The link is incomplete or damaged. Ask for the whole link, or for the file.")]
    BadLink,
    #[error("The link holds more than a link may. Ask for the file instead.")]
    LinkTooLarge,
}

impl ImportError {
    /// For text in which a decoder had to put replacement characters.
    pub fn undecodable(text: &str) -> Self {
        let sound = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        Self::NotText { line: sound.matches('\n').count() + 1 }
    }

    pub(crate) fn at(place: impl Into<String>, cause: impl ToString) -> Self {
        Self::Invalid { place: place.into(), cause: abridged(&cause.to_string()) }
    }
}

/// A message quotes the file, and one value of a file can be megabytes long. Both ends of a message matter.
pub(super) fn abridged(message: &str) -> String {
    const END: usize = 200;
    if message.len() <= 3 * END {
        return message.to_owned();
    }
    let (head, tail) = (message.floor_char_boundary(END), message.ceil_char_boundary(message.len() - END));
    format!("{}…{}", &message[..head], &message[tail..])
}
