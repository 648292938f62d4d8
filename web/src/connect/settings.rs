//! What the person chose, kept in localStorage. Only the settings dialog changes a choice.

use confidence_core::model::Address;
use leptos::prelude::window;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

const SETTINGS: &str = "confidence.model";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Settings {
    /// Use the built-in reader alone, and do not look for a model.
    pub guided: bool,
    /// Invariant: another host gets here only after the person's yes.
    pub address: Address,
    /// With none, a local model is picked.
    pub model: Option<String>,
    /// Whether the person agreed to `model` as a cloud model.
    pub cloud_agreed: bool,
}

impl Settings {
    pub fn load() -> Self {
        read(SETTINGS).unwrap_or_default()
    }

    pub fn store(&self) {
        write(SETTINGS, self);
    }
}

fn read<T: DeserializeOwned>(key: &str) -> Option<T> {
    serde_json::from_str(&window().local_storage().ok()??.get_item(key).ok()??).ok()
}

/// Where storage is off or full, the value still holds until the page is closed.
fn write(key: &str, value: &impl Serialize) {
    if let (Ok(Some(storage)), Ok(json)) = (window().local_storage(), serde_json::to_string(value)) {
        drop(storage.set_item(key, &json));
    }
}
