//! Confidence Engine: code holds the method, the reader reads, the adviser has ideas, and the person confirms.
//!
//! A person's words are a [`log::Contribution`]. The reader ([`reading`]) or the person says what each part is, which
//! is a [`filing`]. Code builds a [`proposal`] from that, the [`rules`] check it, and [`apply`] appends it to the
//! [`log`], whose fold is the [`graph`]. The next question and the comparisons are [`derive`]d. The [`turn`] machine
//! ties these together.
//!
//! Invariants: this crate has no IO, clock or randomness, and its imports run one way (`tests/layers.rs`).

/// Gives the types that a file holds their common derives.
macro_rules! stored {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        $item
    )*};
}

pub mod action;
pub mod advice;
mod adviser;
pub mod apply;
pub mod checkpoint;
mod control;
pub mod derive;
pub mod export;
pub mod figures;
pub mod filing;
pub mod format;
pub mod graph;
pub mod history;
mod ids;
pub mod layout;
mod lenient;
pub mod limits;
pub mod log;
pub mod model;
pub mod proposal;
pub mod proposed;
pub mod quantity;
pub mod reading;
pub mod refusal;
pub mod rules;
pub mod script;
pub mod source;
pub mod task;
pub mod turn;
pub mod understanding;
pub mod view;

pub use ids::{ContributionId, FindingId, NodeId};

/// A short name for some bytes that is the same on every platform and in every release (FNV-1a). It is no secret.
pub fn fingerprint(bytes: &[u8]) -> String {
    let hash = bytes
        .iter()
        .fold(0xcbf2_9ce4_8422_2325_u64, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    format!("{hash:016x}")
}
