//! Why a call to the model failed, in words for the person.

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The most of a server's own message that is shown.
const QUOTED_CHARS: usize = 300;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "camelCase")]
pub enum ModelError {
    #[error("The model server could not be reached. Check that it is running.")]
    Unreachable,
    #[error(
        "Something answered at that address, but it is not Ollama or an OpenAI-compatible server. Check the address."
    )]
    NotAModelServer,
    #[error("The model server refused the request. It may need a key, or may not allow this page.")]
    Forbidden,
    #[error("The server has no local model that can chat. Download one, or choose another server.")]
    NoModel,
    #[error("That model is not installed. Download it, or choose another model.")]
    ModelMissing,
    #[error("That model cannot hold a conversation. Choose a chat model.")]
    CannotChat,
    #[error("The model server is busy. Wait a moment, then try again.")]
    Busy,
    /// The server's own words.
    #[error("The model server reported an error: “{0}”. Try again, or choose another model.")]
    Server(String),
    #[error("The model server stopped in the middle of its reply. Check that it is still running, then try again.")]
    Cut,
    #[error("The model server has gone quiet for too long. Try again, or choose a smaller model.")]
    Stalled,
    #[error("The model ran on past the length allowed for its reply. Try again, or choose another model.")]
    Length,
    #[error("The model spent its whole reply on thinking. Choose a model whose thinking can be turned off.")]
    OnlyThinking,
    #[error("The model ignores the format that it is asked to reply in. Choose another model, or update the server.")]
    IgnoresSchema,
    /// The reply was complete, but not of the shape that was asked for.
    #[error("The model's reply could not be understood. Try again, or choose another model.")]
    BadReply,
    /// A prompt would not fit in the model's context. None of it was read.
    #[error("That is more than the model can read at once. Shorten it, or choose a model with a longer context.")]
    TooLong,
    #[error("The recording has no reply to this request ({0}): a prompt or an input has changed. Record it again.")]
    NotRecorded(String),
}

impl ModelError {
    /// Reads the body of a response whose status is not 200.
    pub fn from_response(status: u16, body: &[u8]) -> Self {
        let body: Value = serde_json::from_slice(body).unwrap_or_default();
        match (status, message_in(&body)) {
            (401 | 403, _) => Self::Forbidden,
            (429 | 503, _) => Self::Busy,
            // A proxy in front of a server that is down.
            (502 | 504, None) => Self::Unreachable,
            (404, Some(message)) if message.contains("model") => Self::ModelMissing,
            (400 | 405.., Some(message)) => Self::from_message(message),
            (500.., None) => Self::Server(format!("status {status}")),
            _ => Self::NotAModelServer,
        }
    }

    /// Whether only this one reply is at fault, so that the model may well manage the next job.
    pub fn is_passing(&self) -> bool {
        matches!(self, Self::Length | Self::BadReply)
    }

    /// Servers give these causes no status of their own, so their fixed wording is all that there is to go by.
    pub(super) fn from_message(message: &str) -> Self {
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| message.contains(phrase));
        if says(&["exceeds the context length", "exceed_context_size", "context size", "maximum context length"]) {
            Self::TooLong
        } else if says(&["does not support chat"]) {
            Self::CannotChat
        } else if says(&["structured output is unavailable"]) {
            Self::IgnoresSchema
        } else {
            Self::Server(message.trim().trim_end_matches('.').chars().take(QUOTED_CHARS).collect())
        }
    }
}

/// Ollama writes `{"error": TEXT}`, and the others `{"error": {"message": TEXT}}` or `{"message": TEXT}`.
pub(super) fn message_in(body: &Value) -> Option<&str> {
    body["error"].as_str().or(body["error"]["message"].as_str()).or(body["message"].as_str())
}
