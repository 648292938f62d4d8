//! Asks for a clear yes before any text can leave the machine.

use leptos::prelude::*;

#[component]
pub fn Consent(warning: String, yes: String, on_answer: Callback<bool>) -> impl IntoView {
    view! {
        <div class="consent" role="group" aria-label="Your text would leave this computer">
            <p role="alert">{warning}</p>
            <div class="row">
                <button type="button" class="primary" on:click=move |_| on_answer.run(false)>
                    "No, keep it as it is"
                </button>
                <button type="button" on:click=move |_| on_answer.run(true)>{yes}</button>
            </div>
        </div>
    }
    .into_any()
}
