//! The reader, which runs in a worker: see `site/reader.js`.

use confidence_core::task::{Chances, Query};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = window, js_name = loadReader)]
    async fn load_reader() -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_namespace = window, js_name = askReader)]
    async fn ask_reader(queries: &str) -> Result<JsValue, JsValue>;
}

/// Whether it could be had.
pub async fn load() -> bool {
    load_reader().await.is_ok()
}

/// Nothing if the worker has failed.
pub async fn score(queries: &[Query]) -> Option<Vec<Chances>> {
    let scores = ask_reader(&serde_json::to_string(queries).ok()?).await.ok()?;
    serde_json::from_str(&scores.as_string()?).ok()
}
