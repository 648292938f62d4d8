//! One card or link of the drawing. Each watches its own part of the scene, so a turn redraws only what it changed.

use confidence_core::{
    NodeId,
    graph::Edge,
    layout::{CARD_WIDTH, Face, Icon, Line},
};
use leptos::prelude::*;

use super::board::{Board, element_id};

pub fn link(board: Board, edge: Edge) -> impl IntoView {
    let words = edge.relationship.name();
    let drawn = Memo::new(move |_| {
        let is_in_question = |id| board.is_selected(id) || board.app.lit.read().contains(id);
        let near = if is_in_question(&edge.from) || is_in_question(&edge.to) { " near" } else { "" };
        let scene = board.scene.read();
        scene.links.get(&edge).map(|link| (format!("{}{near}", link.class), link.path.clone())).unwrap_or_default()
    });
    view! {
        <path class=move || drawn.read().0.clone() d=move || drawn.read().1.clone()>
            {leptos::svg::title().child(words)}
        </path>
    }
}

pub fn card(board: Board, active: Memo<Option<NodeId>>, id: NodeId) -> impl IntoView {
    let (element, node) = (element_id(&id), id.to_string());
    let card = board.card(id.clone());
    let id = StoredValue::new(id);
    let face = Memo::new(move |_| card.read().as_ref().map(|card| card.face.clone()));
    let marks = Memo::new(move |_| board.marks(&id.read_value(), active));
    let folded = Memo::new(move |_| {
        let count = card.read().as_ref().map_or(0, |card| card.folded);
        (count > 0 || board.is_unfolded(&id.read_value())).then_some(count)
    });
    let class = move || format!("{}{}", face.read().as_ref().map_or("", |face| &face.class), marks.read());
    let corner = move || card.read().as_ref().map(|card| format!("translate({}px,{}px)", card.rect.x, card.rect.y));
    let name = move || face.read().as_ref().map(|face| spoken(face, &marks.read(), folded.get().unwrap_or(0)));
    view! {
        <g
            id=element
            data-node=node
            role="option"
            aria-selected=move || marks.read().contains("selected").to_string()
            class=class
            style:transform=move || corner().unwrap_or_default()
        >
            {leptos::svg::title().child(name)}
            {move || face.get().map(|face| front(face, folded.get(), marks.read().contains("pinned")))}
        </g>
    }
}

/// All that the drawing tells of a card, in full: its tooltip, and its name for someone who cannot see it.
fn spoken(face: &Face, marks: &str, folded: usize) -> String {
    let parts = [
        face.is_current().then(|| "Being asked".to_owned()),
        Some(face.title.clone()),
        face.note.clone(),
        marks.contains("changed").then(|| "Just changed".to_owned()),
        marks.contains("pinned").then(|| "Pinned".to_owned()),
        (folded > 0).then(|| format!("{folded} folded away")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" – ")
}

fn front(face: Face, folded: Option<usize>, is_pinned: bool) -> impl IntoView {
    let (height, is_current) = (face.height, face.is_current());
    let line = |line: Line| view! { <text class=line.class x=Face::TEXT_X y=line.y>{line.text}</text> };
    let fold = |count| if count == 0 { "Fold".to_owned() } else { format!("+{count}") };
    view! {
        <rect class="halo" x="-3.5" y="-3.5" width=CARD_WIDTH + 7.0 height=height + 7.0 rx="11" />
        <rect class="box" width=CARD_WIDTH height=height rx="8" />
        <path class="icon" transform=Icon::TRANSFORM d=face.icon.path />
        {face.lines.into_iter().map(line).collect_view()}
        <circle class="dot" cx="1" cy="1" r="4.5" />
        {is_current.then(|| tag("asking", "Asking".into(), (CARD_WIDTH - 56.0, -8.0), 46.0))}
        {is_pinned.then(|| tag("unpin", "Unpin".into(), (12.0, -8.0), 42.0))}
        {folded.map(|count| tag("fold", fold(count), (CARD_WIDTH - 6.0, height / 2.0 - 7.5), 32.0))}
    }
}

/// A small label on the border of a card. `Gestures::click` knows by the class which can be pressed.
fn tag(class: &'static str, words: String, (x, y): (f64, f64), width: f64) -> impl IntoView {
    view! {
        <g class=format!("node-tag {class}") transform=format!("translate({x} {y})")>
            <rect width=width height="15" rx="7.5" />
            <text x=width / 2.0 y="11">{words}</text>
        </g>
    }
}
