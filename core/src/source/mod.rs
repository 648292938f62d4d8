//! The person's own words, and pointers into them.

pub mod alternatives;
mod clauses;
pub mod closeness;
pub mod words;

use std::ops::Range;

pub use clauses::{clauses, is_question, sentences, stated_part, statements};
use serde::{Deserialize, Serialize};

use crate::{ContributionId, NodeId, graph::Topic};

stored! {
    /// Something that the person typed, kept verbatim.
    #[serde(rename_all = "camelCase")]
    pub struct Contribution {
        pub id: ContributionId,
        pub text: String,
        /// The question on show at the time, unless this was the opening or was added unasked.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub answering: Option<Asked>,
    }

    /// A question as the person saw it.
    pub struct Asked {
        pub topic: Topic,
        pub text: String,
    }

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

/// What is said, once, to a person who describes danger to life or health.
pub const DANGER_NOTICE: &str = "If anyone’s life or health is in danger, get real help first: call your local emergency \
    number (such as 112, 999 or 911), a doctor or a crisis line. This can wait until they are safe.";

/// Bytes of a contribution's text.
pub type Span = Range<usize>;

impl Contribution {
    /// Whether the words reword a node, and so were not typed in the conversation.
    pub fn is_correction(&self) -> bool {
        self.answering.as_ref().is_some_and(|asked| matches!(asked.topic, Topic::Correction(_)))
    }

    /// Whether it is the reply to this unknown.
    pub fn answers(&self, unknown: &NodeId) -> bool {
        self.answering.as_ref().is_some_and(|asked| matches!(&asked.topic, Topic::Unknown(id) if id == unknown))
    }

    /// Quotes `span`. A span that is not on character boundaries gives an empty quote, which the validator rejects.
    pub fn cite(&self, span: &Span) -> Source {
        let quote = self.text.get(span.clone()).unwrap_or_default().to_owned();
        Source { contribution_id: self.id.clone(), quote, start: Some(span.start) }
    }

    /// All of the text but the space around it.
    pub fn whole(&self) -> Span {
        trimmed(&self.text, 0..self.text.len())
    }
}

/// `span` without the space at its ends.
pub fn trimmed(text: &str, span: Span) -> Span {
    let part = &text[span.clone()];
    let start = span.start + (part.len() - part.trim_start().len());
    start..start + part.trim().len()
}
