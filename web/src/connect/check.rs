//! "Check this model": runs the calibration, and says how well and how fast the model reads.

use confidence_core::turn::{Activity, Input};
use leptos::prelude::*;

use super::Connection;

const UNCHECKED: &str = "Not checked yet. The model reads some worked examples once, before your first answer, \
    so that the page learns when to trust it and when to ask you.";

#[component]
pub fn Check() -> impl IntoView {
    let connection = Connection::get();
    let app = connection.app;
    let started = RwSignal::new(false);
    let activity = Memo::new(move |_| app.activity.get().filter(|it| it.blocking || started.get()));
    let is_busy = Memo::new(move |_| activity.read().is_some());
    let outcome = move || {
        let failure = app.failure.get().filter(|_| started.get());
        let summary = || connection.calibration.read().as_ref().map(|it| it.summary());
        activity.get().map(|it| it.label).or(failure).or_else(summary).unwrap_or_else(|| UNCHECKED.into())
    };
    let part = move |of: fn((usize, usize)) -> usize| activity.get().and_then(|it: Activity| it.progress).map(of);
    let press = move |_| {
        started.set(!is_busy.get());
        app.send(if is_busy.get() { Input::Cancel } else { Input::CheckModel });
    };
    view! {
        <div class="check" hidden=move || connection.active.read().is_none()>
            <p class="soft" role="status">{outcome}</p>
            <progress
                aria-label="Progress of the check"
                hidden=move || !is_busy.get()
                max=move || part(|it| it.1)
                value=move || part(|it| it.0)
            />
            <button type="button" on:click=press>
                {move || if is_busy.get() { "Stop the model" } else { "Check this model" }}
            </button>
        </div>
    }
    .into_any()
}
