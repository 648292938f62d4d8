//! "Check this model": has the adviser do real jobs, and says how that went.

use confidence_core::{
    advice::{Checked, Tried},
    model::ModelError,
    task::{Means, Need, Progress, Supply},
};
use futures::channel::oneshot;
use leptos::prelude::*;

use super::{Connection, slot::Slot};
use crate::{app::now, rest};

async fn check(connection: Connection) -> Result<Checked, ModelError> {
    let (arrived, arrival) = oneshot::channel();
    connection.app.arrival.then(rest::Need::Task, move || _ = arrived.send(()));
    _ = arrival.await;
    let mut task = (rest::get().check_model)();
    let mut progress = task.start(Means { reader: false, adviser: true });
    loop {
        let sent = now();
        let supply = match progress {
            Progress::Needs(Need::Reply(request)) => Supply::Reply(connection.ask(&request).await),
            Progress::Needs(Need::Scores(_)) => Supply::Scores(Vec::new()),
            Progress::Done(result) => return result,
        };
        progress = task.resume(supply, now().saturating_sub(sent));
    }
}

#[component]
pub fn Check() -> impl IntoView {
    let (connection, checking) = (Connection::get(), Slot::default());
    let (is_busy, outcome) = (RwSignal::new(false), RwSignal::new(None::<Result<Checked, ModelError>>));
    let clear = move || {
        checking.stop();
        outcome.set(None);
        is_busy.set(false);
    };
    on_cleanup(move || checking.stop());
    // A result is of one model.
    let adviser = Memo::new(move |_| connection.active.read().as_ref().map(super::Active::identity));
    Effect::watch(move || adviser.track(), move |(), _, _| clear(), false);
    let press = move |_| {
        let was_busy = is_busy.get();
        clear();
        if !was_busy {
            is_busy.set(true);
            checking.run(async move {
                outcome.set(Some(check(connection).await));
                is_busy.set(false);
                connection.send_scope();
            });
        }
    };
    let summary = move || match outcome.get() {
        Some(Ok(checked)) => connection.active.get().map(|it| checked.summary(&it.server.profile)),
        Some(Err(error)) => Some(error.to_string()),
        None => connection.silence().filter(|_| is_busy.get()).map(String::from),
    };
    let jobs = move || {
        let item = |job: &Tried| view! { <li>{job.line()}</li> };
        let Checked { jobs } = outcome.get()?.ok()?;
        Some(view! { <ul class="soft">{jobs.iter().map(item).collect_view()}</ul> })
    };
    view! {
        <div class="check" hidden=move || adviser.read().is_none()>
            <p class="soft" role="status">{summary}</p>
            {jobs}
            <progress aria-label="Progress of the check" hidden=move || !is_busy.get() />
            <button type="button" on:click=press>
                {move || if is_busy.get() { "Stop the model" } else { "Check this model" }}
            </button>
        </div>
    }
    .into_any()
}
