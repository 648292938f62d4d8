//! Whether the browser will keep this site's data. Unless it promises to, it may clear it unasked.

use leptos::prelude::window;
use wasm_bindgen_futures::JsFuture;

const TOLD: &str = "confidence-engine.told-of-clearing";

/// Asks for the promise. A browser that has no way to give it has not given it.
pub async fn is_promised() -> bool {
    let Ok(asked) = window().navigator().storage().persist() else { return false };
    JsFuture::from(asked).await.is_ok_and(|answer| answer.is_truthy())
}

/// Whether the person has been told that there is no promise.
pub fn was_told() -> bool {
    window().local_storage().ok().flatten().and_then(|storage| storage.get_item(TOLD).ok()?).is_some()
}

pub fn mark_told() {
    if let Ok(Some(storage)) = window().local_storage() {
        storage.set_item(TOLD, "true").ok();
    }
}
