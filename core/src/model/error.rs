//! Why a call to the model failed, in words for the person.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "camelCase")]
pub enum ModelError {
    #[error("The model server could not be reached. Check that it is running.")]
    Unreachable,
    /// The reply was complete, but not of the shape that was asked for.
    #[error("The model's reply could not be understood. Try again, or choose another model.")]
    BadReply,
    /// A prompt would not fit in the model's context. Nothing was sent.
    #[error("That is more than the model can read at once.")]
    TooLong,
}
