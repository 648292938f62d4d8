//! What the marks in the drawing mean, and which keys work in it.

use confidence_core::{graph::Kind, layout::Icon};
use leptos::prelude::*;

pub const KEYS_ID: &str = "graph-keys";

const KINDS: [Kind; 8] = [
    Kind::State,
    Kind::Observation,
    Kind::Metric,
    Kind::Goal,
    Kind::Constraint,
    Kind::Unknown,
    Kind::Option,
    Kind::Explanation,
];
const LINE: &str = "M0 7h14";
const MARKS: [Icon; 5] = [
    Icon { name: "Not certain", class: "unsure", path: "M1 2h12v10H1z" },
    Icon { name: "Just changed", class: "fresh", path: "M3 7a4 4 0 1 0 8 0a4 4 0 1 0-8 0" },
    Icon { name: "Speaks for", class: "for", path: LINE },
    Icon { name: "Speaks against", class: "against", path: LINE },
    Icon { name: "Why it is asked", class: "path", path: LINE },
];

pub fn legend() -> impl IntoView {
    let icons = KINDS.map(Icon::of).into_iter().chain([Icon::DECISION]).chain(MARKS);
    view! {
        <details class="graph-legend">
            <summary>"Legend"</summary>
            <div class="card">
                <ul>{icons.map(|it| view! { <li>{icon(it)} {it.name}</li> }).collect_view()}</ul>
                <p id=KEYS_ID class="soft">
                    "Arrow keys go from card to card, Enter opens one and Space unfolds it. Drag a card, or hold \
                     Shift with an arrow, to place it; P pins or unpins it. Alt with an arrow pans, + and − zoom, \
                     and 0 fits."
                </p>
            </div>
        </details>
    }
}

pub fn icon(icon: Icon) -> impl IntoView {
    view! {
        <svg class=format!("graph-icon {}", icon.class) viewBox="0 0 14 14" aria-hidden="true">
            <path d=icon.path />
        </svg>
    }
}
