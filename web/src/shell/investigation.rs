//! What the frame holds while an investigation is open.

use leptos::prelude::*;

use super::{NAME, workspace::Workspace};
use crate::{
    app::App,
    conversation::{UndoRedo, resume_typing},
    demo::demo_bar,
    session::{Session, resume_model_work},
    timeline::{TOGGLE, timeline_bar},
    widgets::{live, when},
};

pub fn history_buttons(timeline: RwSignal<bool>) -> AnyView {
    let app = App::get();
    let toggle = move |_| {
        app.look_at(None);
        timeline.update(|is_open| *is_open = !*is_open);
    };
    view! {
        <UndoRedo />
        <button id=TOGGLE class="quiet" aria-expanded=move || timeline.get().to_string() on:click=toggle>"Timeline"</button>
    }
    .into_any()
}

pub fn screen(title: Memo<String>, timeline: RwSignal<bool>) -> AnyView {
    let heading = move || Some(title.get()).filter(|title| !title.is_empty()).unwrap_or(NAME.into());
    resume_typing();
    resume_model_work();
    view! {
        <h1 class="unseen">{live(heading)}</h1>
        {Session::get().demo.get().map(demo_bar)}
        {when(move || timeline.get(), move || timeline_bar(timeline))}
        <Workspace />
    }
    .into_any()
}
