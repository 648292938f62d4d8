//! Why the engine did not do what it was asked. After a refusal, the investigation is as it was.

use crate::{graph::Broken, limits, proposal::Violation};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("There is nothing to send: write something first.")]
    Empty,
    #[error("That is {} KB of text, and the limit is {} KB. Send it in parts.", .0.div_ceil(1000), limits::ANSWER_BYTES / 1000)]
    TooLong(usize),
    #[error("Your last answer is saved but not yet filed. Retry it, file it yourself, or undo it first.")]
    Unread,
    #[error("That item is not in the investigation, or is no longer.")]
    Gone,
    #[error("{0}")]
    NotPossible(&'static str),
    #[error("{}", .0.iter().filter(|it| !it.mended).map(|it| it.message.as_str()).collect::<Vec<_>>().join(" "))]
    Rejected(Vec<Violation>),
    #[error("That cannot be done: {0}.")]
    Broken(#[from] Broken),
}

/// Checks that `text` can be a contribution.
pub fn check_text(text: &str) -> Result<(), Refusal> {
    match text.len() {
        bytes if bytes > limits::ANSWER_BYTES => Err(Refusal::TooLong(bytes)),
        _ if text.trim().is_empty() => Err(Refusal::Empty),
        _ => Ok(()),
    }
}
