//! The person's own words, and pointers into them.

pub mod alternatives;
mod clauses;
pub mod closeness;
pub mod words;

use std::ops::Range;

pub use clauses::{clauses, is_question, sentences, stated_part, statements};
use serde::{Deserialize, Serialize};

use crate::ContributionId;

stored! {
    /// A verbatim part of a contribution.
    #[derive(Default)]
    #[serde(rename_all = "camelCase")]
    pub struct Source {
        #[serde(default)]
        pub contribution_id: ContributionId,
        pub quote: String,
        /// The byte at which `quote` starts in the contribution.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub start: Option<usize>,
    }
}

impl Source {
    /// Where the quote stands in its contribution, if that is known.
    pub(crate) fn span(&self) -> Option<Span> {
        self.start.map(|start| start..start + self.quote.len())
    }
}

/// What is said, once, to a person who describes danger to life or health.
pub const DANGER_NOTICE: &str = "If anyone’s life or health is in danger, get real help first: call your local emergency \
    number (such as 112, 999 or 911), a doctor or a crisis line. This can wait until they are safe.";

/// Bytes of a contribution's text.
pub type Span = Range<usize>;

/// `span` without the space at its ends.
pub fn trimmed(text: &str, span: Span) -> Span {
    let part = &text[span.clone()];
    let start = span.start + (part.len() - part.trim_start().len());
    start..start + part.trim().len()
}
