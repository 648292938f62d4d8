//! The reader's JavaScript bindings. It is a module of its own, built for speed, so that the page need not wait for it.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Network(confidence_reader::Reader);

#[wasm_bindgen]
impl Network {
    #[wasm_bindgen(constructor)]
    pub fn new(weights: &[u8]) -> Result<Self, JsError> {
        Ok(Self(confidence_reader::Reader::load(weights)?))
    }

    /// Takes a list of queries and gives their scores, both as JSON text.
    pub fn score(&self, queries: &str) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.0.score(&serde_json::from_str::<Vec<_>>(queries)?))?)
    }
}
