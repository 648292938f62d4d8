//! The request that each kind of server is sent.

use serde_json::{Value, json};

use super::{Address, CONTEXT_TOKENS, Expect, ModelError, Request};

const SEED: u32 = 7;
/// The most that Ollama allows.
const ALTERNATIVES: u32 = 20;
/// People stop to think or to look something up. Unloading meanwhile would lose the prompt that the server has cached.
const KEEP_ALIVE: &str = "1h";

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
    asks_logprobs: bool,
}

impl Server {
    pub fn new(kind: Kind, address: Address, model: String) -> Self {
        Self { kind, address, model, asks_logprobs: true }
    }

    pub fn chat_url(&self) -> String {
        self.address.join(match self.kind {
            Kind::Ollama => "/api/chat",
            Kind::OpenAi => "/v1/chat/completions",
        })
    }

    /// The JSON to post to [`Server::chat_url`].
    pub fn body(&self, request: &Request) -> String {
        let mut body = match self.kind {
            Kind::Ollama => ollama_fields(&request.expect),
            Kind::OpenAi => open_ai_fields(&request.expect),
        };
        body["model"] = self.model.as_str().into();
        body["stream"] = true.into();
        body["messages"] = json!(request.messages);
        if request.expect == Expect::Token && self.asks_logprobs {
            body["logprobs"] = true.into();
            body["top_logprobs"] = ALTERNATIVES.into();
        }
        body.to_string()
    }

    /// Stops asking for log probabilities if the server rejected them. Returns whether to send the request again.
    pub fn adapt(&mut self, error: &ModelError) -> bool {
        let rejected = matches!(error, ModelError::Server(message) if message.to_lowercase().contains("logprob"));
        rejected && std::mem::take(&mut self.asks_logprobs)
    }
}

fn ollama_fields(expect: &Expect) -> Value {
    // Left on, `truncate` and `shift` drop the start of a long prompt and say nothing.
    let mut body = json!({ "think": false, "truncate": false, "shift": false, "keep_alive": KEEP_ALIVE });
    let mut options = sampling(expect, "num_predict");
    options["num_ctx"] = CONTEXT_TOKENS.into();
    body["options"] = options;
    if let Expect::Json { schema, .. } = expect {
        body["format"] = schema.clone();
    }
    body
}

fn open_ai_fields(expect: &Expect) -> Value {
    let mut body = sampling(expect, "max_tokens");
    body["chat_template_kwargs"] = json!({ "enable_thinking": false });
    if let Expect::Json { schema, .. } = expect {
        body["response_format"] =
            json!({ "type": "json_schema", "json_schema": { "name": "reply", "schema": schema } });
    }
    body
}

fn sampling(expect: &Expect, length_field: &str) -> Value {
    let mut fields = json!({ "temperature": 0, "seed": SEED });
    match expect {
        Expect::Json { max_tokens, .. } => fields[length_field] = (*max_tokens).into(),
        Expect::Token => {
            fields[length_field] = 1.into();
            // The possible answers are in the prompt, so a penalty on repeats would count against them.
            fields["repeat_penalty"] = 1.into();
            fields["presence_penalty"] = 0.into();
            fields["frequency_penalty"] = 0.into();
        }
    }
    fields
}
