//! Taking up work again, where a reload or a closed tab cut it short.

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
        let (reader, has_model) = (app.reader.get(), app.has_model.get());
        if was_cut_short && reader != Reader::Loading && !app.read_only.get() {
            // The reader's part is done as soon as it can be, and the adviser's once there is one.
            was_cut_short = !has_model;
            // An unread answer shows that it is waiting, and the person may prefer filing it to waiting for a model.
            let is_unread = app.present.read_untracked().investigation.unread().is_some();
            if reader == Reader::Ready || (has_model && !is_unread) {
                app.send(Input::Retry);
            }
        }
        if !was_cut_short {
            set_if_changed(is_unfinished, app.activity.read().is_some() || app.failure.read().is_some());
        }
    });
}
