//! What the engine asks of a model, what comes back, and how both travel to each kind of server.
//!
//! The page and the command line only move bytes: a [`Call`] writes the body, and a [`ReplyReader`] reads the answer.

mod address;
mod call;
pub mod catalog;
mod error;
pub mod help;
mod lines;
mod profile;
pub(crate) mod prompt;
pub mod pull;
pub mod recording;
mod server;
mod stream;

pub use address::{Address, BadAddress};
pub use call::Call;
pub use error::ModelError;
pub use profile::{Profile, Scope};
use serde::{Deserialize, Serialize};
pub use server::{Kind, Server};
pub use stream::ReplyReader;

/// The least context window that an adviser has.
pub const CONTEXT_TOKENS: usize = 4096;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub messages: Vec<Message>,
    /// The reply is JSON that fits this, and is complete within `max_tokens`.
    pub schema: serde_json::Value,
    pub max_tokens: u32,
    /// Whether the job is one of having ideas, where thinking first is worth the wait.
    #[serde(skip)]
    pub may_think: bool,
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

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reply {
    /// What the model wrote, without any thinking.
    pub text: String,
}
