//! What the person typed, and the question that it answered.

use serde::{Deserialize, Serialize};

use crate::{
    ContributionId, NodeId,
    graph::Topic,
    source::{Source, Span, trimmed},
};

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
}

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
