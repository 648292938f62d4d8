//! Work that has stopped: an answer that is saved but not filed, or a call that failed.

use confidence_core::turn::{Input, Reader};
use leptos::prelude::*;

use super::{Filing, resume_typing};
use crate::{
    app::App,
    connect::{Connection, ConnectionHelp},
    guided::{Begun, filing_form},
    widgets::{button, live, when},
};

pub(super) fn waiting() -> AnyView {
    let app = App::get();
    let unread = Memo::new(move |_| app.shown.read().investigation.unread().cloned().filter(|_| !app.read_only.get()));
    let begun = expect_context::<Filing>();
    Effect::new(move || {
        let present = app.present.read();
        if begun.read().as_ref().is_some_and(|begun| !present.investigation.unread().is_some_and(|it| begun.is_of(it)))
        {
            begun.set(None);
        }
    });
    let is_idle = move || app.activity.read().is_none() && !app.read_only.get();
    let has_failed = move || app.failure.read().is_some();
    let is_loading = move || app.reader.get() == Reader::Loading;
    let can_be_read = move || app.has_model.get() || is_loading();
    // Once the form is up it stays, with what was chosen in it, even if a model turns up meanwhile.
    let by_hand = Memo::new(move |before: Option<&Option<_>>| {
        let answer = unread.get()?;
        let is_wanted = (!can_be_read() && !has_failed()) || begun.read().as_ref().is_some_and(|it| it.is_of(&answer));
        (is_idle() && (is_wanted || before.is_some_and(|it| it.as_ref() == Some(&answer)))).then_some(answer)
    });
    let is_stopped = move || is_idle() && (has_failed() || (unread.read().is_some() && by_hand.read().is_none()));
    let stopped = move || {
        let connection = Connection::get();
        let retry = move || {
            app.send(Input::Retry);
            resume_typing();
        };
        let can_file = move || unread.read().is_some() && by_hand.read().is_none();
        let file = move || button("", "File it myself", move || begun.set(unread.get().map(Begun::of)));
        view! {
            <div class="stopped" class:failed=has_failed>
                <div role="alert">
                    <p>{live(move || app.failure.get())}</p>
                    <p hidden=move || unread.read().is_none()>"Your words are kept, but have not been read yet."</p>
                    <p hidden=move || !is_loading()>"The reader is still downloading, and will read them when it is here."</p>
                </div>
                <div class="row">
                    {button("primary", "Retry", retry)}
                    {button("", "Choose another model", move || connection.open_settings())}
                    {when(can_file, file)}
                </div>
                {when(has_failed, || view! { <ConnectionHelp /> }.into_any())}
            </div>
        }
        .into_any()
    };
    view! { {when(is_stopped, stopped)} {live(move || by_hand.get().map(|answer| untrack(|| filing_form(answer, begun))))} }
        .into_any()
}
