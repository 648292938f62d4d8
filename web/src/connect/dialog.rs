//! The header's button, which names the adviser, and the settings that it opens.

use leptos::{html, prelude::*};

use super::{
    Connection,
    check::Check,
    choice::Choice,
    download::{Download, Downloads},
    help::Steps,
    server::ServerAddress,
};

#[component]
pub fn ConnectionStatus() -> impl IntoView {
    let connection = Connection::get();
    // Made here, so that a download goes on while the dialog is closed.
    let download = Download::new(connection);
    let dialog = NodeRef::<html::Dialog>::new();
    Effect::new(move || match (dialog.get(), connection.settings_open.get()) {
        (Some(dialog), true) if !dialog.open() => drop(dialog.show_modal()),
        (Some(dialog), false) => dialog.close(),
        _ => {}
    });
    let status = Memo::new(move |_| status(connection));
    view! {
        <button
            type="button"
            class="connection-status quiet"
            aria-haspopup="dialog"
            data-state=move || status.read().0
            on:click=move |_| connection.open_settings()
        >
            <span class="unseen">"Model settings: "</span>
            <span class="name">{move || download.summary().unwrap_or_else(|| status.get().1)}</span>
        </button>
        <dialog
            class="connection-settings"
            aria-label="Model settings"
            node_ref=dialog
            on:close=move |_| connection.settings_open.set(false)
        >
            {move || connection.settings_open.get().then(|| view! { <Contents download /> })}
        </dialog>
    }
    .into_any()
}

/// A state for the style sheet, and its words.
fn status(connection: Connection) -> (&'static str, String) {
    let Some(active) = connection.active.get() else {
        let is_looking = !connection.settings.read().guided && connection.problem().is_none();
        return if is_looking {
            ("looking", "Looking for a model".into())
        } else {
            ("alone", "Built-in reader".into())
        };
    };
    let name = active.model.label();
    match connection.problem() {
        Some(_) => ("trouble", format!("{name} (needs attention)")),
        None if active.model.cloud => ("remote", format!("{name} (cloud)")),
        None if !active.server.address.is_local() => ("remote", format!("{name} on {}", active.server.address.host())),
        None => ("ready", name.to_owned()),
    }
}

#[component]
fn Contents(download: Download) -> impl IntoView {
    let connection = Connection::get();
    let trouble = Memo::new(move |_| connection.trouble.get().or(connection.unfit.get()));
    let help = move || {
        let trouble = trouble.get()?;
        Some(view! { <div class="trouble"><strong>{trouble.headline()}</strong> <Steps trouble /></div> })
    };
    view! {
        <div class="title">
            <h2>"Model settings"</h2>
            <button type="button" on:click=move |_| connection.settings_open.set(false)>"Close"</button>
        </div>
        <div aria-live="polite">{help}</div>
        <Choice />
        <Check />
        <Downloads download />
        <ServerAddress />
    }
    .into_any()
}
