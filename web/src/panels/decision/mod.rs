use leptos::prelude::*;

#[component]
pub fn DecisionView() -> impl IntoView {}
