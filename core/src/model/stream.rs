//! Reads a streamed reply from either kind of server.

use std::time::Duration;

use serde_json::Value;

use super::{ModelError, Reply, lines::JsonLines};

const WAIT_FOR_NEXT_TOKEN: Duration = Duration::from_secs(2 * 60);

/// More than a full context could hold. Only a server that ignores the length it was given comes near.
const MAX_WRITTEN_BYTES: usize = 256 << 10;

const THINKING_OPENS: &str = "<think>";
const THINKING_CLOSES: &str = "</think>";

/// Push it the body's bytes as they come, then finish it, also when the connection breaks.
pub struct ReplyReader {
    lines: JsonLines,
    draft: Draft,
}

#[derive(Default)]
struct Draft {
    content: String,
    /// What the server sent apart from the content, as thinking.
    thought: String,
    /// Servers send a token to a line.
    tokens: usize,
    end: Option<String>,
}

impl ReplyReader {
    /// How long to wait for the first token, and so for the status, which Ollama sends with it. It is enough to load a
    /// model and read a full context at ten tokens a second, with time to spare.
    pub const FIRST_WAIT: Duration = Duration::from_secs(15 * 60);

    pub fn new(status: u16) -> Self {
        Self { lines: JsonLines::new(status), draft: Draft::default() }
    }

    /// After an error, drop the connection and the reader.
    pub fn push(&mut self, bytes: &[u8]) -> Result<(), ModelError> {
        self.lines.push(bytes, |value| self.draft.take(value))
    }

    /// The tokens that the model has written or thought. A keep-alive line is no sign of life from the model.
    pub fn written(&self) -> usize {
        self.draft.tokens
    }

    /// How long [`ReplyReader::written`] may stay the same before the call counts as stalled.
    pub fn patience(&self) -> Duration {
        if self.written() == 0 { Self::FIRST_WAIT } else { WAIT_FOR_NEXT_TOKEN }
    }

    pub fn finish(mut self) -> Result<Reply, ModelError> {
        if let Some(value) = self.lines.finish()? {
            self.draft.take(&value)?;
        }
        self.draft.finish()
    }
}

impl Draft {
    fn take(&mut self, value: &Value) -> Result<(), ModelError> {
        if self.end.is_some() {
            return Ok(());
        }
        let (message, end) = if value["choices"].is_array() {
            let choice = &value["choices"][0];
            let message = choice.get("delta").unwrap_or(&choice["message"]);
            (message, choice["finish_reason"].as_str().filter(|it| !it.is_empty()))
        } else {
            let done = value["done"].as_bool().ok_or(ModelError::NotAModelServer)?;
            (&value["message"], done.then(|| value["done_reason"].as_str().unwrap_or("stop")))
        };
        let thought = ["thinking", "reasoning_content", "reasoning"].iter().filter_map(|key| message[key].as_str());
        let thought: String = thought.collect();
        let content = message["content"].as_str().unwrap_or_default();
        self.tokens += usize::from(!thought.is_empty() || !content.is_empty());
        self.thought.push_str(&thought);
        self.content.push_str(content);
        if self.content.len() + self.thought.len() > MAX_WRITTEN_BYTES {
            return Err(ModelError::Length);
        }
        self.end = end.map(str::to_owned);
        Ok(())
    }

    fn has_thought(&self) -> bool {
        !self.thought.is_empty() || self.content.trim_start().starts_with(THINKING_OPENS)
    }

    fn answer(&self) -> &str {
        let content = self.content.trim_start();
        match content.split_once(THINKING_CLOSES) {
            // Where the template has opened the thinking, only its end is marked.
            Some((_, answer)) if !content.starts_with(['{', '`']) => answer.trim_start(),
            _ if content.starts_with(THINKING_OPENS) => "",
            _ => content,
        }
    }

    fn finish(self) -> Result<Reply, ModelError> {
        let end = self.end.as_deref().ok_or(ModelError::Cut)?;
        if !matches!(end, "stop" | "length") {
            return Err(ModelError::from_message(&format!("the reply ended with the reason {end}")));
        }
        Ok(Reply { text: self.json(end == "length")?.to_owned() })
    }

    /// Whether the JSON fits its schema is for the code that asked to find out.
    fn json(&self, hit_length: bool) -> Result<&str, ModelError> {
        let answer = unfenced(self.answer());
        // LM Studio holds a thinking model to the schema from its first token, and calls all of that thinking.
        let text = if answer.is_empty() { self.thought.trim() } else { answer };
        if serde_json::from_str::<Value>(text).is_ok() {
            Ok(text)
        } else if answer.is_empty() && self.has_thought() {
            Err(ModelError::OnlyThinking)
        } else if !answer.starts_with(['{', '[', '"']) {
            Err(ModelError::IgnoresSchema)
        } else if hit_length {
            Err(ModelError::Length)
        } else {
            Err(ModelError::BadReply)
        }
    }
}

/// What is inside a Markdown code block, in which a model that is not held to a schema often puts its JSON.
fn unfenced(text: &str) -> &str {
    let inside = text.strip_prefix("```").and_then(|rest| rest.trim_start_matches("json").split("```").next());
    inside.unwrap_or(text).trim()
}
