//! The drawing: a list box whose options are cards, in a view that pans and zooms.

use confidence_core::layout::Rect;
use leptos::{html::Div, prelude::*};
use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::ResizeObserver;

use super::{
    board::{Board, element_id},
    camera::Camera,
    cards,
    gestures::Gestures,
    keys, legend, toolbar,
};

/// With more cards than this, only those near the view are in the document.
const MOST_UNCULLED: usize = 80;
/// The part that is drawn moves in steps of this size, so that most pans change nothing in it.
const TILE: f64 = 400.0;
/// Below this scale words are specks, and are not drawn.
const FAR: f64 = 0.25;

pub fn drawing(board: Board) -> AnyView {
    let camera = Camera::new(board);
    let frame = NodeRef::<Div>::new();
    let gestures = Gestures::new(board, camera, frame);
    measure(frame, camera.size);

    let active = Memo::new(move |_| board.active());
    let window = Memo::new(move |_| (board.scene.read().cards.len() > MOST_UNCULLED).then(|| tiled(camera.seen())));
    let is_near = move |rect: Rect| window.get().is_none_or(|window| window.overlaps(rect));
    let edges = move || {
        let scene = board.scene.read();
        scene.links.iter().filter(|(_, link)| is_near(link.bounds)).map(|(edge, _)| edge.clone()).collect::<Vec<_>>()
    };
    let ids = move || {
        let (scene, active) = (board.scene.read(), active.get());
        let drawn = scene.cards.iter().filter(|(id, card)| is_near(card.rect) || active.as_ref() == Some(id));
        drawn.map(|(id, _)| id.clone()).collect::<Vec<_>>()
    };
    let class = Memo::new(move |_| {
        let pose = camera.pose.get();
        let classes = [
            ("scene", true),
            (" glides", pose.glides),
            (" far", pose.scale < FAR),
            (" dragging", board.dragged.read().is_some()),
            (" searching", !board.query.read().trim().is_empty()),
        ];
        classes.into_iter().filter_map(|(class, applies)| applies.then_some(class)).collect::<String>()
    });
    let transform = move || camera.pose.with(|it| format!("translate({}px,{}px) scale({})", it.x, it.y, it.scale));

    view! {
        <div
            class="graph-frame"
            node_ref=frame
            role="listbox"
            tabindex="0"
            aria-label="Drawing"
            aria-describedby=legend::KEYS_ID
            aria-activedescendant=move || active.read().as_ref().map(element_id)
            on:keydown=move |event| keys::in_drawing(board, camera, &event)
            on:pointerdown=move |event| gestures.press(&event)
            on:pointermove=move |event| gestures.slide(&event)
            on:pointerup=move |event| gestures.release(&event)
            on:pointercancel=move |event| gestures.release(&event)
            on:click=move |event| gestures.click(&event)
            on:wheel=move |event| gestures.wheel(&event)
        >
            <svg class=move || class.get() role="none">
                <g class="world" style:transform=transform>
                    <g aria-hidden="true">
                        <For each=edges key=Clone::clone children=move |edge| cards::link(board, edge) />
                    </g>
                    <For each=ids key=Clone::clone children=move |id| cards::card(board, active, id) />
                </g>
            </svg>
        </div>
        {toolbar::floating(board, camera)}
    }
    .into_any()
}

fn tiled(seen: Rect) -> Rect {
    let (x, y) = ((seen.x / TILE).floor() * TILE, (seen.y / TILE).floor() * TILE);
    let cover = |length: f64| (length / TILE + 1.0).ceil() * TILE;
    Rect { x, y, width: cover(seen.width), height: cover(seen.height) }.grown(TILE / 2.0)
}

/// Keeps `size` at that of the frame, for as long as the drawing lives.
fn measure(frame: NodeRef<Div>, size: RwSignal<(f64, f64)>) {
    let on_resize = Closure::<dyn Fn()>::new(move || {
        if let Some(frame) = frame.try_get_untracked().flatten() {
            size.set((frame.client_width().into(), frame.client_height().into()));
        }
    });
    let observer = ResizeObserver::new(on_resize.as_ref().unchecked_ref()).expect("the callback is a function");
    let kept = StoredValue::new_local((observer, on_resize));
    frame.on_load(move |frame| kept.read_value().0.observe(&frame));
    on_cleanup(move || kept.read_value().0.disconnect());
}
