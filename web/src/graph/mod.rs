//! The situation graph, as a drawing and as an outline.

use leptos::prelude::*;

/// Fills its parent.
#[component]
pub fn GraphPanel() -> impl IntoView {
    view! { <section class="graph" aria-label="Situation graph"></section> }.into_any()
}
