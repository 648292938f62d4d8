//! The situation graph, as a drawing and as an outline. Both show one [`Scene`](confidence_core::layout::Scene).

mod board;
mod camera;
mod cards;
mod drawing;
mod gestures;
mod keys;
mod legend;
mod outline;
mod toolbar;

use board::Board;
use leptos::prelude::*;

/// The id of the search box.
pub const FIND: &str = "find-in-graph";

/// Fills its parent.
#[component]
pub fn GraphPanel() -> impl IntoView {
    let board = Board::new();
    let is_empty = Memo::new(move |_| board.scene.read().cards.is_empty());
    let body = move || match (is_empty.get(), board.as_outline.get()) {
        (true, _) => view! { <p class="graph-empty soft">"What you say will take shape here."</p> }.into_any(),
        (false, true) => outline::outline(board),
        (false, false) => drawing::drawing(board),
    };
    view! {
        <section class="graph" aria-label="Situation graph">
            {move || (!is_empty.get()).then(|| toolbar::toolbar(board))}
            <div class="graph-body">{body}</div>
        </section>
    }
    .into_any()
}
