//! Undo and Redo. An answer that is undone goes back to the text box, so that it can be mended.

use confidence_core::{history::last_step, turn::Input};
use leptos::prelude::*;

use crate::{app::App, session::Session};

#[component]
pub fn UndoRedo() -> impl IntoView {
    let (app, session) = (App::get(), Session::get());
    let last_words = move || {
        let step = last_step(&app.present.read_untracked().investigation)?;
        let said = step.said()?;
        (!said.is_correction()).then(|| said.text.clone())
    };
    let undo = move |_| {
        let words = last_words();
        if let (true, Some(words)) = (app.send(Input::Undo), words) {
            let draft = session.draft.get_untracked();
            session.write_draft(if draft.is_empty() { words } else { format!("{words}\n{draft}") });
        }
    };
    let redo = move |_| {
        if let (true, Some(words)) = (app.send(Input::Redo), last_words()) {
            let draft = session.draft.get_untracked();
            let rest = if draft == words { Some("") } else { draft.strip_prefix(&format!("{words}\n")) };
            session.write_draft(rest.unwrap_or(&draft).into());
        }
    };
    let cannot_undo = move || app.read_only.get() || !app.present.read().investigation.can_undo();
    let cannot_redo = move || app.read_only.get() || !app.present.read().investigation.can_redo();
    view! {
        <button class="quiet" disabled=cannot_undo on:click=undo>"Undo"</button>
        <button class="quiet" disabled=cannot_redo on:click=redo>"Redo"</button>
    }
    .into_any()
}
