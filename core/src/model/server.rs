//! The request that each kind of server is sent.

use serde_json::{Value, json};

use super::{Address, CONTEXT_TOKENS, ModelError, Request};

const SEED: u32 = 7;
/// People stop to think or to look something up. Unloading meanwhile would lose the prompt that the server has cached.
const KEEP_ALIVE: &str = "1h";
/// For a model that thinks whatever it is told. It leaves room in the context for a long story.
const THINKING_TOKENS: u32 = 1500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Ollama,
    /// llama.cpp, LM Studio and others that copy OpenAI's API.
    OpenAi,
}

/// One model on one server.
#[derive(Clone, Debug, PartialEq)]
pub struct Server {
    pub kind: Kind,
    pub address: Address,
    pub model: String,
    /// Whether the server is asked to hold replies to their schema. If not, the model is shown it.
    enforces_schema: bool,
}

impl Server {
    pub fn new(kind: Kind, address: Address, model: String) -> Self {
        Self { kind, address, model, enforces_schema: true }
    }

    pub fn chat_url(&self) -> String {
        self.address.join(match self.kind {
            Kind::Ollama => "/api/chat",
            Kind::OpenAi => "/v1/chat/completions",
        })
    }

    /// The JSON to post to [`Server::chat_url`].
    pub fn body(&self, request: &Request) -> String {
        let mut messages = request.messages.clone();
        let schema = Some(&request.schema).filter(|_| self.enforces_schema);
        let max_tokens = request.max_tokens + if self.enforces_schema { 0 } else { THINKING_TOKENS };
        if let Some(last) = messages.last_mut().filter(|_| !self.enforces_schema) {
            last.content += &format!("\nReply with nothing but JSON that fits this schema: {}", request.schema);
        }
        let sampling = json!({ "temperature": 0, "seed": SEED });
        let mut body = match self.kind {
            Kind::Ollama => ollama_fields(sampling, schema, max_tokens),
            Kind::OpenAi => open_ai_fields(sampling, schema, max_tokens),
        };
        body["model"] = self.model.as_str().into();
        body["stream"] = true.into();
        body["messages"] = json!(messages);
        body.to_string()
    }

    /// Another way of asking, if `error` shows that this one cannot work. Keep it once it has brought a reply.
    pub fn adapted(&self, error: &ModelError) -> Option<Self> {
        let is_the_schema =
            self.enforces_schema && matches!(error, ModelError::IgnoresSchema | ModelError::OnlyThinking);
        is_the_schema.then(|| Self { enforces_schema: false, ..self.clone() })
    }
}

fn ollama_fields(mut options: Value, schema: Option<&Value>, max_tokens: u32) -> Value {
    // Left on, `truncate` and `shift` drop the start of a long prompt and say nothing.
    let mut body = json!({ "think": false, "truncate": false, "shift": false, "keep_alive": KEEP_ALIVE });
    options["num_predict"] = max_tokens.into();
    options["num_ctx"] = CONTEXT_TOKENS.into();
    body["options"] = options;
    if let Some(schema) = schema {
        body["format"] = schema.clone();
    }
    body
}

fn open_ai_fields(mut body: Value, schema: Option<&Value>, max_tokens: u32) -> Value {
    body["max_tokens"] = max_tokens.into();
    body["chat_template_kwargs"] = json!({ "enable_thinking": false });
    if let Some(schema) = schema {
        body["response_format"] =
            json!({ "type": "json_schema", "json_schema": { "name": "reply", "schema": schema } });
    }
    body
}
