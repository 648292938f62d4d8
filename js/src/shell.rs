//! Performs the engine's effects for a JavaScript caller, who has a reader at most, and saves when they like.

use confidence_core::{
    log::{Investigation, Timestamp},
    model::ModelError,
    script::Shell,
    task::{Need, Supply},
};
use wasm_bindgen::prelude::*;

use crate::convert::now;

#[wasm_bindgen]
extern "C" {
    /// What `loadReader` gives.
    #[wasm_bindgen(typescript_type = "Reader")]
    pub type Reader;
    #[wasm_bindgen(method, catch)]
    fn score(this: &Reader, queries: &str) -> Result<String, JsValue>;
}

#[derive(Default)]
pub struct Caller {
    pub reader: Option<Reader>,
}

impl Reader {
    pub fn works(&self) -> bool {
        self.score("[]").is_ok()
    }
}

impl Shell for Caller {
    fn now(&self) -> Timestamp {
        now()
    }

    fn supply(&mut self, need: &Need, _: &str) -> Supply {
        let Need::Scores(queries) = need else { return Supply::Reply(Err(ModelError::NoModel)) };
        let scores = self.reader.as_ref().zip(serde_json::to_string(queries).ok());
        let scores = scores.and_then(|(reader, queries)| serde_json::from_str(&reader.score(&queries).ok()?).ok());
        Supply::Scores(scores.unwrap_or_default())
    }

    fn save(&mut self, _: &Investigation) -> Result<(), String> {
        Ok(())
    }
}
