//! The controls above the graph, and those that float over the drawing.

use confidence_core::layout::Filter;
use leptos::prelude::*;
use web_sys::KeyboardEvent;

use super::{FIND, board::Board, camera::Camera, keys::ZOOM_STEP, legend};

pub fn toolbar(board: Board) -> AnyView {
    let choose = move |event| {
        let filter = Filter::ALL.into_iter().find(|filter| filter.name() == event_target_value(&event));
        board.chosen.update(|lens| lens.filter = filter.unwrap_or_default());
    };
    let is_folded = move || board.lens.read().fold;
    let fold = move || {
        board.wants_fold.set(Some(!untrack(is_folded)));
        board.chosen.update(|lens| lens.unfolded.clear());
    };
    let is_focused = move || board.lens.read().focus.is_some();
    let focus = move || {
        let id = untrack(|| board.active().filter(|_| !is_focused()));
        board.chosen.update(|lens| lens.focus = id);
    };
    let outline = move || board.as_outline.update(|shown| *shown = !*shown);
    view! {
        <div class="graph-tools">
            {search(board)}
            <select aria-label="Show" on:change=choose prop:value=move || board.chosen.read().filter.name()>
                {Filter::ALL.map(|filter| view! { <option>{filter.name()}</option> })}
            </select>
            {toggle("Fold settled", "Fold away what is settled", Signal::derive(is_folded), Box::new(fold))}
            {toggle("Nearby", "Show only what touches the chosen card", Signal::derive(is_focused), Box::new(focus))}
            {toggle("Outline", "Show the graph as a list", board.as_outline.into(), Box::new(outline))}
        </div>
    }
    .into_any()
}

fn toggle(words: &'static str, hint: &'static str, is_on: Signal<bool>, press: Box<dyn Fn()>) -> impl IntoView {
    view! {
        <button type="button" title=hint aria-pressed=move || is_on.get().to_string() on:click=move |_| press()>
            {words}
        </button>
    }
}

/// Typing puts the cursor on the first match, and Enter moves it to the next.
fn search(board: Board) -> impl IntoView {
    let place = move || board.found.read().get_index_of(board.cursor.read().as_ref()?);
    let go_to = move |place: usize| {
        let id = board.found.with_untracked(|found| found.get_index(place.checked_rem(found.len())?).cloned());
        board.cursor.set(id);
    };
    let typed = move |event| {
        board.query.set(event_target_value(&event));
        go_to(0);
    };
    let next = move |event: KeyboardEvent| {
        if event.key() == "Enter" {
            go_to(untrack(place).map_or(0, |place| place + 1));
        }
    };
    let count = move || match (board.found.with(|found| found.len()), place()) {
        _ if board.query.read().trim().is_empty() => String::new(),
        (0, _) => "No match".to_owned(),
        (count, Some(place)) => format!("{} of {count}", place + 1),
        (count, None) => format!("{count} found"),
    };
    view! {
        <div class="graph-search">
            <input
                id=FIND
                type="search"
                aria-keyshortcuts="Control+K Meta+K"
                aria-label="Find in the graph"
                placeholder="Find"
                prop:value=move || board.query.get()
                on:input=typed
                on:keydown=next
            />
            <span class="soft" aria-live="polite">{count}</span>
        </div>
    }
}

pub fn floating(board: Board, camera: Camera) -> AnyView {
    let pins = board.app.pins;
    let out_of_view = Memo::new(move |_| camera.out_of_view());
    view! {
        <div class="graph-foot">
            {legend::legend()}
            <button type="button" hidden=move || pins.read().is_empty() on:click=move |_| pins.write().clear()>
                "Unpin all"
            </button>
            <button type="button" class="graph-more" hidden=move || out_of_view.get() == 0 on:click=move |_| camera.fit()>
                {move || format!("{} out of view", out_of_view.get())}
            </button>
            <div class="graph-zoom">
                <button type="button" aria-label="Zoom out" on:click=move |_| camera.zoom(1.0 / ZOOM_STEP, None)>
                    "−"
                </button>
                <button type="button" aria-label="Zoom in" on:click=move |_| camera.zoom(ZOOM_STEP, None)>"+"</button>
                <button type="button" on:click=move |_| camera.fit()>"Fit"</button>
            </div>
        </div>
    }
    .into_any()
}
