//! Follows Ollama as it downloads a model.

use indexmap::IndexMap;
use serde_json::{Value, json};

use super::{ModelError, lines::JsonLines};

pub const PATH: &str = "/api/pull";

/// A model has a handful of layers; a stream that names more is not Ollama's.
const MAX_LAYERS: usize = 4096;

/// The JSON that names a model to `/api/pull` and `/api/show`.
pub fn body(model: &str) -> String {
    json!({ "model": model }).to_string()
}

/// Push it the body's bytes as they come, then finish it.
pub struct PullReader {
    lines: JsonLines,
    download: Download,
}

#[derive(Default)]
struct Download {
    /// Bytes done and bytes in all, for each layer.
    layers: IndexMap<String, (u64, u64)>,
    succeeded: bool,
}

impl PullReader {
    pub fn new(status: u16) -> Self {
        Self { lines: JsonLines::new(status), download: Download::default() }
    }

    pub fn push(&mut self, bytes: &[u8]) -> Result<(), ModelError> {
        self.lines.push(bytes, |value| self.download.take(value))
    }

    /// Bytes done and bytes in all, over the layers named so far.
    pub fn progress(&self) -> (u64, u64) {
        let add = |sum: (u64, u64), layer: &(u64, u64)| (sum.0.saturating_add(layer.0), sum.1.saturating_add(layer.1));
        self.download.layers.values().fold((0, 0), add)
    }

    pub fn finish(mut self) -> Result<(), ModelError> {
        if let Some(value) = self.lines.finish()? {
            self.download.take(&value)?;
        }
        if self.download.succeeded { Ok(()) } else { Err(ModelError::Cut) }
    }
}

impl Download {
    fn take(&mut self, line: &Value) -> Result<(), ModelError> {
        self.succeeded = line["status"] == "success";
        if let (Some(digest), Some(total)) = (line["digest"].as_str(), line["total"].as_u64()) {
            let done = line["completed"].as_u64().unwrap_or(0).min(total);
            self.layers.insert(crate::fingerprint(digest.as_bytes()), (done, total));
        }
        if self.layers.len() > MAX_LAYERS { Err(ModelError::NotAModelServer) } else { Ok(()) }
    }
}

/// Why a download failed, in words for the person.
pub fn explain(error: &ModelError) -> String {
    let cause = match error {
        ModelError::Server(message) => format!("Ollama reported: “{message}”."),
        ModelError::Cut | ModelError::Stalled => "Ollama stopped answering.".to_owned(),
        other => other.to_string(),
    };
    format!("The download did not finish. {cause} Check your internet connection and disk space, then try again.")
}
