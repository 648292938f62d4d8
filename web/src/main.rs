//! The page. It performs the effects that the core asks for, and draws.

mod app;

use leptos::prelude::*;

fn main() {
    mount_to_body(|| {
        app::App::provide();
        view! { <h1>"Confidence Engine"</h1> }
    });
}
