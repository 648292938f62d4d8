//! The adviser's account, as the log keeps it.

use serde::{Deserialize, Serialize};

stored! {
    /// What the model wrote about one revision of the evidence, after the checks.
    pub struct Prose {
        /// A fingerprint of the evidence that it describes.
        pub revision: String,
        pub sentences: Vec<Sentence>,
    }

    pub struct Sentence {
        pub text: String,
        /// The ids of the findings, or else nodes, that it rests on. Never empty.
        pub cites: Vec<String>,
        /// Worded by code from the person's own words, not by the model.
        pub plain: bool,
        /// A fingerprint of the evidence that it tells. It is kept for as long as that stays the same.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub basis: Option<String>,
    }
}
