//! Opening a file.

use confidence_core::format;
use leptos::{prelude::*, task::spawn_local};

use crate::app::App;

#[component]
pub fn ImportButton() -> impl IntoView {
    let app = App::get();
    let pick = move |event| {
        let Some(file) = event_target::<web_sys::HtmlInputElement>(&event).files().and_then(|it| it.get(0)) else {
            return;
        };
        spawn_local(async move {
            let text = wasm_bindgen_futures::JsFuture::from(file.text()).await.ok().and_then(|text| text.as_string());
            match format::import(&text.unwrap_or_default()) {
                Ok(investigation) => app.open(investigation),
                Err(error) => app.notice.set(Some(error.to_string())),
            }
        });
    };
    view! { <label class="button picker">"Import" <input type="file" on:change=pick /></label> }
}
