//! The request that each kind of server is sent.

use serde_json::{Value, json};

use super::{Address, Profile, Request, profile::SchemaUse};

const SEED: u32 = 7;
/// People stop to think or to look something up. Unloading meanwhile would lose the prompt that the server has cached.
const KEEP_ALIVE: &str = "1h";
/// The budget for thinking. It leaves room in the least context for a long story.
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
    pub profile: Profile,
}

impl Server {
    pub fn chat_url(&self) -> String {
        self.address.join(match self.kind {
            Kind::Ollama => "/api/chat",
            Kind::OpenAi => "/v1/chat/completions",
        })
    }

    pub(super) fn lets_think(&self, request: &Request) -> bool {
        request.may_think && self.profile.may_think()
    }

    pub(super) fn body(&self, request: &Request) -> String {
        let schema = match self.profile.way.schema {
            SchemaUse::Enforced | SchemaUse::Sorted => Some(request.schema.clone()),
            SchemaUse::Listed => Some(listed(&request.schema)),
            SchemaUse::Shown => None,
        };
        let mut messages = request.messages.clone();
        if let Some(last) = messages.last_mut().filter(|_| schema.is_none()) {
            last.content += &format!("\nReply with nothing but JSON that fits this schema: {}", request.schema);
        }
        let think = self.lets_think(request);
        // Some models think whatever they are told, unless a schema holds them.
        let max_tokens = request.max_tokens + if think || schema.is_none() { THINKING_TOKENS } else { 0 };
        let sampling = json!({ "temperature": 0, "seed": SEED });
        let mut body = match self.kind {
            Kind::Ollama => ollama_fields(sampling, schema, max_tokens, think, self.profile.scope().context),
            Kind::OpenAi => open_ai_fields(sampling, schema, max_tokens, think),
        };
        body["model"] = self.model.as_str().into();
        body["stream"] = true.into();
        body["messages"] = json!(messages);
        body.to_string()
    }
}

/// The same object with each field as an item of `allOf`. Sorting keys leaves a list's order alone, and llama.cpp's
/// grammar follows it.
fn listed(schema: &Value) -> Value {
    let Some(fields) = schema["properties"].as_object().filter(|it| it.len() > 1) else { return schema.clone() };
    let part = |(name, field): (&String, &Value)| json!({ "properties": { name: field }, "required": [name] });
    json!({ "type": "object", "allOf": fields.iter().map(part).collect::<Vec<_>>() })
}

fn ollama_fields(mut options: Value, schema: Option<Value>, max_tokens: u32, think: bool, context: usize) -> Value {
    // Left on, `truncate` and `shift` drop the start of a long prompt and say nothing.
    let mut body = json!({ "think": think, "truncate": false, "shift": false, "keep_alive": KEEP_ALIVE });
    options["num_predict"] = max_tokens.into();
    options["num_ctx"] = context.into();
    body["options"] = options;
    if let Some(schema) = schema {
        body["format"] = schema;
    }
    body
}

fn open_ai_fields(mut body: Value, schema: Option<Value>, max_tokens: u32, think: bool) -> Value {
    body["max_tokens"] = max_tokens.into();
    body["chat_template_kwargs"] = json!({ "enable_thinking": think });
    if let Some(schema) = schema {
        body["response_format"] =
            json!({ "type": "json_schema", "json_schema": { "name": "reply", "schema": schema } });
    }
    body
}
