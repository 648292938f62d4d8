//! Work that is begun but is not yet in the log: words in a box, a half-done form, what the model has in hand.
//!
//! It all goes into one [`Draft`] for each investigation, and comes back whenever that is opened.

use leptos::prelude::*;
use serde::{Serialize, de::DeserializeOwned};

use super::Session;
use crate::io::drafts::{Draft, Fields, WORDS};

/// A signal that outlasts a reload. `name` tells it from the others of the open investigation.
///
/// Nothing is stored while it has its default value.
pub fn unsent<T>(name: impl Into<String>) -> RwSignal<T>
where
    T: Default + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static,
{
    let (session, name) = (Session::get(), name.into());
    let stored = session.unsent.read_value().get(&name).and_then(|json| serde_json::from_str(json).ok());
    let signal = RwSignal::new(stored.unwrap_or_default());
    let json = move || {
        let value = signal.read();
        if *value == T::default() { String::new() } else { serde_json::to_string(&*value).unwrap_or_default() }
    };
    session.keep_in_step(name, Box::new(json));
    signal
}

impl Session {
    /// Puts words in the text box, and keeps them for a reload.
    pub fn write_draft(self, text: String) {
        self.keep(WORDS, &text);
        self.draft.set(text);
    }

    /// Takes up the unsent work of the investigation `id`, and returns the words for its text box.
    pub(super) fn restore_unsent(self, id: Option<&str>) -> String {
        self.unsent.set_value(Draft::of(id).restore());
        self.unsent.read_value().get(WORDS).cloned().unwrap_or_default()
    }

    /// Stores the unsent work under `id`, which the open investigation has just been saved as.
    pub(super) fn move_unsent(self, id: &str) {
        Draft::of(self.id.get_untracked().as_deref()).write(&Fields::new());
        Draft::of(Some(id)).write(&self.unsent.read_value());
    }

    /// An empty `value` removes the field.
    pub(super) fn keep(self, name: &str, value: &str) {
        let mut fields = self.unsent.write_value();
        let old = if value.is_empty() { fields.remove(name) } else { fields.insert(name.into(), value.into()) };
        if old.unwrap_or_default() != value {
            Draft::of(self.id.get_untracked().as_deref()).write(&fields);
        }
    }

    /// Stores at once, since the change that ends a piece of work often takes its control off the page too.
    fn keep_in_step(self, name: String, value: Box<dyn Fn() -> String + Send + Sync>) {
        let visit = self.visit.get_untracked();
        ImmediateEffect::new_scoped(move || {
            // A screen lives on for a moment after its investigation is left.
            if self.visit.get_untracked() == visit {
                self.keep(&name, &value());
            }
        });
    }
}
