//! Says, once, that the browser has not promised to keep the work.

use leptos::prelude::*;

use super::resume_typing;
use crate::{
    app::App,
    export::download_backup,
    io::persistence,
    session::Session,
    widgets::{button, when},
};

const MAY_BE_CLEARED: &str = "Your work is saved in this browser, which has not promised to keep it. Some clear a \
    site’s data when space runs short, and Safari does after a week away. A backup keeps it safe.";

pub(super) fn note() -> AnyView {
    let (app, session) = (App::get(), Session::get());
    let close = move || {
        session.may_be_cleared.set(false);
        resume_typing();
    };
    let back_up = move || {
        download_backup(&app.present.get_untracked().investigation);
        close();
    };
    let note = move || {
        persistence::mark_told();
        let buttons = vec![button("small", "Download a backup", back_up), button("quiet small", "Got it", close)];
        view! { <div class="aside"><p>{MAY_BE_CLEARED}</p><div class="row">{buttons}</div></div> }.into_any()
    };
    // Work that is not saved at all has a banner of its own.
    let applies = move || session.may_be_cleared.get() && session.unsaved.read().is_empty();
    view! { <div class="safekeeping" aria-live="polite">{when(applies, note)}</div> }.into_any()
}
