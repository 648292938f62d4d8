use leptos::prelude::*;

#[component]
pub fn NodeDetails() -> impl IntoView {}
