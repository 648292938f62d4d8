//! The server's address. Another host gets no request at all before the person's yes.

use confidence_core::model::{Address, Kind};
use leptos::{prelude::*, task::spawn_local};

use super::{Connection, consent::Consent, settings::Settings};
use crate::io;

#[component]
pub fn ServerAddress() -> impl IntoView {
    let connection = Connection::get();
    let current = move || connection.settings.read_untracked().address.clone();
    let typed = RwSignal::new(current().to_string());
    let refusal = RwSignal::new(None::<String>);
    let pending = RwSignal::new(None::<Address>);
    let connect = move |address: Address| {
        typed.set(address.to_string());
        let kept = Some(connection.settings.get_untracked()).filter(|settings| settings.address == address);
        connection.change(Settings { guided: false, address, ..kept.unwrap_or_default() });
    };
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        let parsed = typed.read().parse::<Address>();
        refusal.set(parsed.as_ref().err().map(ToString::to_string));
        pending.set(None);
        match parsed {
            Ok(address) if address.is_local() || address == current() => connect(address),
            Ok(address) => pending.set(Some(address)),
            Err(_) => {}
        }
    };
    let consent = move |address: Address| {
        let host = address.host().to_owned();
        let manner = if address.is_secure() { "" } else { ", unencrypted" };
        let warning = format!("{host} is not this computer. Everything that you write would be sent there{manner}.");
        let on_answer = Callback::new(move |yes| {
            if yes {
                connect(address.clone())
            } else {
                typed.set(current().to_string())
            }
            pending.set(None);
        });
        view! { <Consent warning yes=format!("Yes, send my text to {host}") on_answer /> }
    };
    view! {
        <form on:submit=submit>
            <label for="server-address">"Server address"</label>
            <div class="address">
                <input id="server-address" inputmode="url" autocapitalize="off" spellcheck="false" bind:value=typed />
                <button>"Connect"</button>
            </div>
            {move || refusal.get().map(|refusal| view! { <p class="problem" role="alert">{refusal}</p> })}
            {move || pending.get().map(consent)}
            <Found />
        </form>
    }
    .into_any()
}

/// Says what is at the address.
#[component]
fn Found() -> impl IntoView {
    let connection = Connection::get();
    let server = Memo::new(move |_| {
        let is_up = connection.trouble.get().is_none_or(|trouble| !trouble.is_with_server());
        connection.catalog.get().filter(|_| is_up).map(|catalog| (catalog.kind, catalog.address))
    });
    let version = RwSignal::new(String::new());
    Effect::new(move || {
        if let Some((Kind::Ollama, address)) = server.get() {
            spawn_local(async move {
                version.set(io::model::version(&address).await.map(|it| format!(" {it}")).unwrap_or_default());
            });
        }
    });
    let words = move || match server.get() {
        Some((Kind::Ollama, _)) => format!("Connected to Ollama{}.", version.get()),
        Some((Kind::OpenAi, _)) => "Connected to an OpenAI-compatible server.".to_owned(),
        None => "Ollama, or an OpenAI-compatible server such as llama.cpp or LM Studio.".to_owned(),
    };
    view! { <p class="soft">{words}</p> }
}
