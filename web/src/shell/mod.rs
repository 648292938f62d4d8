//! The frame around every screen.

mod workspace;

use leptos::prelude::*;
use workspace::Workspace;

use crate::{app::App, import::ImportButton};

#[component]
pub fn Shell() -> impl IntoView {
    let app = App::get();
    view! {
        <header class="bar">
            <h1>"Confidence Engine"</h1>
            <ImportButton />
        </header>
        <main>
            <p role="alert">{app.notice}</p>
            <Workspace />
        </main>
    }
}
