//! Taking up the model's work again, where a reload or a closed tab cut it short.

use confidence_core::turn::{Input, Reader};
use leptos::prelude::*;

use super::unsent;
use crate::app::{App, set_if_changed};

/// Only work that was under way in this browser is resumed, so a file or a link starts none.
pub fn resume_model_work() {
    let app = App::get();
    let is_unfinished = unsent::<bool>("model-work");
    let mut was_cut_short = is_unfinished.get_untracked();
    Effect::new(move || {
        if was_cut_short && app.reader.get() != Reader::Loading && !app.read_only.get() {
            was_cut_short = false;
            app.send(Input::Retry);
        }
        if !was_cut_short {
            set_if_changed(is_unfinished, app.activity.read().is_some() || app.failure.read().is_some());
        }
    });
}
