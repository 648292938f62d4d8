//! "Check this model": has the adviser do real jobs, and says how that went.

use confidence_core::{
    advice,
    task::{Means, Need, Progress, Supply},
};
use leptos::prelude::*;

use super::{Connection, slot::Slot};
use crate::app::now;

async fn check(connection: Connection) -> String {
    let mut task = advice::check();
    let mut progress = task.start(Means { reader: false, adviser: true });
    loop {
        let sent = now();
        let supply = match progress {
            Progress::Needs(Need::Reply(request)) => Supply::Reply(connection.ask(&request).await),
            Progress::Needs(Need::Scores(_)) => Supply::Scores(Vec::new()),
            Progress::Done(result) => return result.unwrap_or_else(|error| error.to_string()),
        };
        progress = task.resume(supply, now().saturating_sub(sent));
    }
}

#[component]
pub fn Check() -> impl IntoView {
    let (connection, checking) = (Connection::get(), Slot::default());
    let (is_busy, outcome) = (RwSignal::new(false), RwSignal::new(String::new()));
    on_cleanup(move || checking.stop());
    let press = move |_| {
        checking.stop();
        outcome.set(String::new());
        is_busy.set(!is_busy.get());
        if is_busy.get() {
            checking.run(async move {
                outcome.set(check(connection).await);
                is_busy.set(false);
            });
        }
    };
    view! {
        <div class="check" hidden=move || connection.active.read().is_none()>
            <p class="soft" role="status">{outcome}</p>
            <progress aria-label="Progress of the check" hidden=move || !is_busy.get() />
            <button type="button" on:click=press>
                {move || if is_busy.get() { "Stop the model" } else { "Check this model" }}
            </button>
        </div>
    }
    .into_any()
}
