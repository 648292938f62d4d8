//! The reader: a small cross-encoder that scores closed judgements of a person's words.
//!
//! It is cross-encoder/nli-deberta-v3-xsmall (Apache-2.0), with a difference trained on `data/`. `kinds.json` lists what
//! it can judge. It knows nothing of investigations: the core lists the judgements, and decides what they mean.

#[cfg(feature = "install")]
pub mod install;
#[cfg(feature = "network")]
mod kernels;
#[cfg(feature = "install")]
mod merge;
#[cfg(feature = "network")]
mod network;
#[cfg(feature = "network")]
mod reader;
#[cfg(feature = "network")]
mod weights;

use std::{collections::BTreeMap, ops::Range};

#[cfg(feature = "network")]
pub use reader::Reader;
use serde::{Deserialize, Serialize};
#[cfg(feature = "network")]
pub use weights::Damaged;

/// One kind of judgement of some words. Queries with the same view, context and words share a pass of the network.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Query {
    pub kind: String,
    #[serde(default)]
    pub context: Vec<String>,
    pub words: String,
    /// For a kind that is judged of words, the bytes to judge.
    #[serde(default)]
    pub span: Range<usize>,
}

/// The probability of each label. It is empty where no judgement was made, as of words too far into a long text.
pub type Chances = BTreeMap<String, f32>;
