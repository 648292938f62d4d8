//! Copying text.

use leptos::{prelude::*, task::spawn_local};
use wasm_bindgen_futures::JsFuture;

/// Only a secure page has a clipboard.
pub fn is_available() -> bool {
    window().is_secure_context()
}

/// Sets `copied` once the browser has taken the text.
pub fn copy(text: &str, copied: RwSignal<bool>) {
    if is_available() {
        let writing = JsFuture::from(window().navigator().clipboard().write_text(text));
        spawn_local(async move { copied.set(writing.await.is_ok()) });
    }
}
