//! Where unsent work is stored.
//!
//! Web storage is written at once, so a closing tab cannot cut it short. Each tab keeps its own draft in session
//! storage, and the latest from any tab is in local storage, for when that tab is gone.

use std::collections::BTreeMap;

use leptos::prelude::window;
use web_sys::Storage;

/// The pieces of unsent work, by name.
pub type Fields = BTreeMap<String, String>;

/// The field for the words in the text box.
pub const WORDS: &str = "words";

/// The draft of an investigation or, given none, of the first screen.
pub struct Draft(String);

impl Draft {
    pub fn of(investigation: Option<&str>) -> Self {
        Self(format!("confidence-engine.draft.{}", investigation.unwrap_or("new")))
    }

    /// This tab's draft. If it has none, it takes over the latest.
    pub fn restore(&self) -> Fields {
        let Some(held) = self.held_in(own()).or_else(|| self.held_in(shared())) else { return Fields::new() };
        // Version 0.1 stored the words alone.
        let fields = serde_json::from_str(&held).unwrap_or_else(|_| Fields::from([(WORDS.into(), held)]));
        self.write(&fields);
        fields
    }

    /// Storage that is full or switched off is reported when the answer is saved, not at each key.
    pub fn write(&self, fields: &Fields) {
        let json = serde_json::to_string(fields).expect("every key is text");
        let another_tab_typed_last = self.held_in(own()) != self.held_in(shared());
        let shared = shared().filter(|_| !fields.is_empty() || !another_tab_typed_last);
        for storage in [own(), shared].into_iter().flatten() {
            if fields.is_empty() { storage.remove_item(&self.0) } else { storage.set_item(&self.0, &json) }.ok();
        }
    }

    pub fn forget(&self) {
        for storage in [own(), shared()].into_iter().flatten() {
            storage.remove_item(&self.0).ok();
        }
    }

    fn held_in(&self, storage: Option<Storage>) -> Option<String> {
        storage?.get_item(&self.0).ok()?
    }
}

fn own() -> Option<Storage> {
    window().session_storage().ok()?
}

fn shared() -> Option<Storage> {
    window().local_storage().ok()?
}
