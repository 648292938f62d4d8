//! What the log holds. These types are the file format, so a change to one needs a migration.

use serde::{Deserialize, Serialize};

use super::{Contribution, Prose};
use crate::{
    ContributionId, NodeId,
    graph::Change,
    proposal::{Proposal, Violation},
};

/// Milliseconds since 1970, from the shell's clock.
pub type Timestamp = u64;

stored! {
    pub struct Entry {
        pub at: Timestamp,
        /// Entries with one step number are undone and redone together: an answer, its reading, and what follows.
        pub step: u32,
        pub event: Event,
    }

    #[serde(rename_all = "camelCase")]
    pub enum Event {
        Said(Contribution),
        Changed(Batch),
        Narrated(Prose),
        /// The entry's step no longer counts.
        Undone,
        /// The entry's step counts again.
        Redone,
    }

    /// Changes that were made together.
    pub struct Batch {
        pub cause: Cause,
        pub changes: Vec<Change>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub report: Option<Box<Report>>,
    }

    #[serde(rename_all = "camelCase")]
    pub enum Cause {
        /// A plain fixture was opened.
        Imported,
        /// The contribution was read by the model, or filed by the person.
        Read(ContributionId),
        /// The engine added suggestions after a turn.
        Suggested,
        /// The person used a control. `summary` holds none of their text.
        Acted { summary: String, node: Option<NodeId> },
    }

    /// How a batch came about, for the inspector. Folding ignores it.
    #[derive(Default)]
    #[serde(rename_all = "camelCase", default)]
    pub struct Report {
        pub judgements: Vec<Judged>,
        pub proposal: Proposal,
        /// What the validator objected to or mended, on the way to the proposal that was applied.
        pub violations: Vec<Violation>,
        pub calls: u32,
        /// Whether some nodes were left out of the comparison, to keep the turn short.
        pub shortlisted: bool,
    }

    /// One model call.
    pub struct Judged {
        pub question: String,
        /// The likeliest label, or the text that the model wrote.
        pub answer: String,
        /// Each label with its probability, if the server gave any.
        pub probabilities: Vec<(String, f64)>,
        pub millis: u64,
    }
}
