//! One calm line on why there is no model, with the steps folded away.

use confidence_core::model::help::{Step, Trouble};
use leptos::prelude::*;

use super::Connection;
use crate::io::{self, clipboard};

const OPTIONAL: &str = "Ollama is optional: a model of your own adds ideas, such as causes and things to try. ";

/// Empty when all is well.
#[component]
pub fn ConnectionHelp() -> impl IntoView {
    let connection = Connection::get();
    let problem = Memo::new(move |_| connection.problem());
    let help = move |trouble: Trouble| {
        let has_none = move || connection.active.read().is_none();
        view! {
            <details class="connection-help">
                <summary>
                    {move || has_none().then_some(OPTIONAL)} {trouble.headline()} " "
                    <span class="more">"How to connect"</span>
                </summary>
                <Steps trouble />
                <button type="button" on:click=move |_| connection.open_settings()>
                    "Open model settings"
                </button>
            </details>
        }
    };
    (move || problem.get().map(help)).into_any()
}

#[component]
pub fn Steps(trouble: Trouble) -> impl IntoView {
    let settings = Connection::get().settings;
    let address = Memo::new(move |_| settings.read().address.clone());
    let step = |Step { text, exact }| view! { <li>{text} {exact.map(|text| view! { <Exact text /> })}</li> };
    let steps = move || trouble.steps(&io::model::visitor(), &address.read()).into_iter().map(step).collect_view();
    view! { <ol class="connection-steps">{steps}</ol> }.into_any()
}

/// Something to be pasted as it stands.
#[component]
fn Exact(text: String) -> impl IntoView {
    let copied = RwSignal::new(false);
    let exact = text.clone();
    let button = clipboard::is_available().then(|| {
        view! {
            <button type="button" class="quiet" on:click=move |_| clipboard::copy(&exact, copied)>
                {move || if copied.get() { "Copied" } else { "Copy" }}
            </button>
        }
    });
    view! { <div class="exact"><code>{text}</code> {button}</div> }
}
