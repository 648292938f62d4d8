//! Where the person is, as the address bar holds it, so that reloading and going back both work.

use confidence_core::format::link;
use leptos::prelude::window;
use wasm_bindgen::JsValue;

#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    Home,
    Saved(String),
    Demo(String),
    /// A fragment that holds a whole investigation.
    Link(String),
}

impl Place {
    pub fn current() -> Self {
        Self::of(&window().location().hash().unwrap_or_default())
    }

    /// The place that an address's fragment names.
    pub fn of(hash: &str) -> Self {
        let fragment = hash.trim_start_matches('#');
        match fragment.split_once('=') {
            Some(("open", id)) => Self::Saved(id.into()),
            Some(("demo", name)) => Self::Demo(name.into()),
            _ if link::holds_investigation(fragment) => Self::Link(fragment.into()),
            _ => Self::Home,
        }
    }

    pub fn href(&self) -> String {
        match self {
            Self::Home => "#".into(),
            Self::Saved(id) => format!("#open={id}"),
            Self::Demo(name) => format!("#demo={name}"),
            Self::Link(fragment) => format!("#{fragment}"),
        }
    }

    /// Records that the page has come here by itself.
    pub(super) fn arrive(&self) {
        if Self::current() != *self {
            window().history().and_then(|it| it.push_state_with_url(&JsValue::NULL, "", Some(&self.href()))).ok();
        }
    }

    /// Takes the place of an address that Back must not lead to, since it would fail, or bring back a deleted copy.
    pub(super) fn replace_current(&self) {
        window().history().and_then(|it| it.replace_state_with_url(&JsValue::NULL, "", Some(&self.href()))).ok();
    }
}
