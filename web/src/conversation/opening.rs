//! The box in which an investigation begins.

use confidence_core::turn::{Input, Reader};
use leptos::prelude::*;

use super::{TEXT_BOX, composer::typing, resume_typing};
use crate::{
    app::App,
    rest::Need,
    session::Session,
    widgets::{button, focus, when},
};

const EXAMPLE: &str = "Our boiler has broken down twice this winter. We can repair it for £600 or replace it with a \
    new one for £3,000. Which should we do?";

#[component]
pub fn Opening() -> impl IntoView {
    let (app, session) = (App::get(), Session::get());
    let start = move || {
        app.arrival.then(Need::Screen, move || {
            if app.send(Input::Say(session.draft.get_untracked())) {
                session.draft.set(String::new());
            }
            resume_typing();
        });
    };
    let try_example = move || {
        session.write_draft(EXAMPLE.into());
        focus(TEXT_BOX);
    };
    view! {
        <div class="opening" data-reader=move || (app.reader.get() == Reader::Ready).then_some("ready")>
            <label for=TEXT_BOX>"Describe your situation"</label>
            <textarea
                id=TEXT_BOX
                rows="5"
                dir="auto"
                placeholder="What is going on, what do you know, and what are you unsure about? Plain words are fine."
                prop:value=session.draft
                on:input=typing()
                on:keydown=move |event| {
                    if event.key() == "Enter" && (event.ctrl_key() || event.meta_key()) {
                        start();
                    }
                }
            />
            <div class="row">
                {button("primary large", "Start", start)}
                {when(move || session.draft.read().is_empty(), move || button("quiet", "Try an example", try_example))}
            </div>
        </div>
    }
    .into_any()
}
