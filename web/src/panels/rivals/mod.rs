use leptos::prelude::*;

#[component]
pub fn RivalsView() -> impl IntoView {}
