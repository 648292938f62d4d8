//! Turns a response that arrives in arbitrary pieces into JSON values, one for each line.

use serde_json::Value;

use super::{ModelError, error::message_in};

/// Far above any real line, which holds a few tokens and their alternatives.
const MAX_LINE_BYTES: usize = 1 << 20;

/// Reads both newline-delimited JSON and server-sent events. Only whole lines are decoded, so a character may be split
/// across pieces.
pub(super) struct JsonLines {
    status: u16,
    pending: Vec<u8>,
    seen_value: bool,
}

impl JsonLines {
    pub fn new(status: u16) -> Self {
        Self { status, pending: Vec::new(), seen_value: false }
    }

    pub fn push(
        &mut self,
        bytes: &[u8],
        mut take: impl FnMut(&Value) -> Result<(), ModelError>,
    ) -> Result<(), ModelError> {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            if self.pending.len() + piece.len() > MAX_LINE_BYTES {
                return Err(self.garbled());
            }
            self.pending.extend_from_slice(piece);
            // The body of a failure is one document, which may run over several lines.
            if self.status == 200 && piece.ends_with(b"\n") {
                self.line()?.as_ref().map_or(Ok(()), &mut take)?;
            }
        }
        Ok(())
    }

    /// The last line, which needs no newline.
    pub fn finish(&mut self) -> Result<Option<Value>, ModelError> {
        if self.status != 200 {
            return Err(ModelError::from_response(self.status, &self.pending));
        }
        let begun = self.seen_value
            || self.pending.starts_with(b"{")
            || self.pending.starts_with(b"data:")
            || b"data:".starts_with(&self.pending);
        self.line().or_else(|error| match error {
            // Half a line: whoever reads the values finds that the last one never came.
            ModelError::BadReply | ModelError::NotAModelServer if begun => Ok(None),
            error => Err(error),
        })
    }

    fn line(&mut self) -> Result<Option<Value>, ModelError> {
        let line = std::mem::take(&mut self.pending);
        let Some(payload) = payload(&line) else { return Ok(None) };
        let value: Value = serde_json::from_slice(payload).map_err(|_| self.garbled())?;
        self.seen_value = true;
        message_in(&value).map(ModelError::from_message).map_or(Ok(Some(value)), Err)
    }

    fn garbled(&self) -> ModelError {
        if self.seen_value { ModelError::BadReply } else { ModelError::NotAModelServer }
    }
}

/// The JSON on a line, without the framing of an event stream. Older llama.cpp sends errors in a field of their own.
fn payload(line: &[u8]) -> Option<&[u8]> {
    let data = line.strip_prefix(b"data:").or(line.strip_prefix(b"error:")).unwrap_or(line).trim_ascii();
    let is_framing = [":", "event:", "id:", "retry:"].iter().any(|field| line.starts_with(field.as_bytes()));
    (!is_framing && !data.is_empty() && data != b"[DONE]").then_some(data)
}
