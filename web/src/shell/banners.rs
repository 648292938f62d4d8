//! What must be seen whichever tab is open.

use confidence_core::source::DANGER_NOTICE;
use leptos::prelude::*;

use crate::{
    app::App,
    export::download_backup,
    session::Session,
    widgets::{button, live, when},
};

pub(super) fn banners() -> AnyView {
    let (app, session) = (App::get(), Session::get());
    let heeded_in = RwSignal::new(None);
    let is_in_danger =
        move || app.shown.read().graph().describes_danger() && heeded_in.get() != Some(session.visit.get());
    let danger = move || {
        let heed = button("small", "I understand", move || heeded_in.set(Some(session.visit.get_untracked())));
        banner("bad", DANGER_NOTICE.into(), heed)
    };
    let is_unsaved = move || session.id.read().as_ref().is_some_and(|id| session.unsaved.read().contains(id));
    let unsaved = move || {
        let back_up =
            button("small", "Download a backup", move || download_backup(&app.present.get_untracked().investigation));
        let again = button("quiet small", "Try saving again", move || leptos::task::spawn_local(session.save()));
        let text =
            "Not saved: this browser’s storage is full or switched off. Your work lasts only until this tab closes.";
        banner("bad", text.into(), vec![back_up, again].into_any())
    };
    let not_loaded = move || {
        let text = "The rest of the page could not be loaded. Check your connection and try again, or reload. \
            Nothing that you typed is lost.";
        banner("bad", text.into(), button("small", "Try again", move || app.arrival.fetch()))
    };
    let loading = || view! { <p class="banner note">"Loading the rest of the page…"</p> }.into_any();
    let dismissable = |message: RwSignal<Option<String>>| {
        live(move || {
            message.get().map(|text| banner("note", text, button("quiet small", "Dismiss", move || message.set(None))))
        })
    };
    view! {
        {when(is_in_danger, danger)}
        {when(is_unsaved, unsaved)}
        {dismissable(session.news)}
        <div class="toast">
            <div aria-live="polite">{when(move || app.arrival.is_awaited(), loading)}</div>
            {when(move || app.arrival.has_failed(), not_loaded)}
            {dismissable(app.notice)}
        </div>
    }
    .into_any()
}

fn banner(tone: &str, text: String, buttons: AnyView) -> AnyView {
    view! { <div class=format!("banner {tone}")><p role="alert">{text}</p> {buttons}</div> }.into_any()
}
