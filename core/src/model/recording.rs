//! A model's replies, kept so that a run can be repeated without the model.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{ModelError, Reply, Request, Scope};
use crate::fingerprint;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    pub model: String,
    /// Prompts depend on it, so it stays as it was when the recording was begun.
    #[serde(default, skip_serializing_if = "Scope::is_default")]
    pub scope: Scope,
    /// By the fingerprint of the request. Prompts are not kept, but replies may quote the person.
    pub replies: IndexMap<String, Reply>,
}

impl Recording {
    pub fn new(model: String, scope: Scope) -> Self {
        Self { model, scope, ..Self::default() }
    }

    pub fn record(&mut self, request: &Request, reply: Reply) {
        self.replies.insert(key(request), reply);
    }

    pub fn replay(&self, request: &Request) -> Result<Reply, ModelError> {
        let key = key(request);
        self.replies.get(&key).cloned().ok_or(ModelError::NotRecorded(key))
    }
}

fn key(request: &Request) -> String {
    fingerprint(&serde_json::to_vec(request).expect("a request has only string keys"))
}
