//! What the engine asks of a model, what comes back, and how both travel to each kind of server.
//!
//! The page and the command line only move bytes: a [`Server`] writes the body, and a [`ReplyReader`] reads the answer.

mod address;
pub mod catalog;
mod error;
pub mod help;
mod lines;
pub mod pull;
pub mod recording;
mod run_up;
mod server;
mod stream;

pub use address::{Address, BadAddress};
pub use error::ModelError;
use serde::{Deserialize, Serialize};
pub use server::{Kind, Server};
pub use stream::ReplyReader;

/// The context window that every call asks for. It never varies, since a change makes Ollama reload the model.
pub const CONTEXT_TOKENS: usize = 4096;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub messages: Vec<Message>,
    pub expect: Expect,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Message {
    pub role: Speaker,
    pub content: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Speaker {
    System,
    User,
    Assistant,
}

/// The shape of the reply.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Expect {
    /// One token, with the log probabilities of its likeliest alternatives if the server can give them.
    Token,
    /// JSON that fits the schema, and is complete within `max_tokens`.
    Json { schema: serde_json::Value, max_tokens: u32 },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reply {
    /// What the model wrote, without any thinking.
    pub text: String,
    /// Candidates for the first token, with their log probabilities. Empty if the server gave none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub alternatives: Vec<(String, f64)>,
}
