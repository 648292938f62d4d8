//! SCRIPTED servers, spoken to as the page and the command line do. No model is behind them.

use std::time::Duration;

use confidence_core::model::{Address, Call, ModelError, Reply, ReplyReader, Request, Server, catalog::Catalog};
use serde_json::{Value, json};

/// Gives the lines of the response to a body.
pub type Script = fn(&Value) -> String;

pub fn line(content: &str) -> String {
    format!("{}\n", json!({ "message": { "content": content }, "done": false }))
}

pub fn end(reason: &str) -> String {
    format!("{}\n", json!({ "done": true, "done_reason": reason }))
}

pub fn event(delta: Value, reason: Option<&str>) -> String {
    format!("data: {}\r\n\r\n", json!({ "choices": [{ "delta": delta, "finish_reason": reason }] }))
}

/// A whole reply, with a character to a token.
pub fn written(text: impl ToString) -> String {
    text.to_string().chars().map(|it| line(&it.to_string())).collect::<String>() + &end("stop")
}

pub fn catalog(listing: Value) -> Catalog {
    Catalog::parse(&Address::default(), 200, listing.to_string().as_bytes()).unwrap()
}

pub struct Wire {
    pub server: Server,
    pub script: Script,
    pub tokens_a_second: u32,
    /// The body of every request.
    pub sent: Vec<Value>,
}

impl Wire {
    /// An Ollama with one model, of which `more` says what else the listing does.
    pub fn ollama(mut more: Value, script: Script) -> Self {
        more["name"] = "scripted".into();
        Self::listing(json!({ "models": [more] }), script)
    }

    pub fn listing(listing: Value, script: Script) -> Self {
        let catalog = catalog(listing);
        Self { server: catalog.server(&catalog.models[0]), script, tokens_a_second: 5, sent: Vec::new() }
    }

    pub fn call(&mut self, request: &Request) -> Result<Reply, ModelError> {
        let mut call = Call::new(&self.server, request);
        loop {
            let result = self.post(&mut call);
            if let Some(outcome) = call.end(result) {
                self.server.profile = call.profile();
                return outcome;
            }
        }
    }

    fn post(&mut self, call: &mut Call) -> Result<Reply, ModelError> {
        self.sent.push(serde_json::from_str(&call.body()).unwrap());
        let mut reader = ReplyReader::new(200);
        for line in (self.script)(self.sent.last().unwrap()).split_inclusive('\n') {
            reader.push(line.as_bytes())?;
            call.heard(reader.written(), Duration::from_secs(reader.written() as u64) / self.tokens_a_second);
        }
        reader.finish()
    }
}
