//! The scene as a tree of sentences, with nothing shortened to fit a card.

use confidence_core::{
    NodeId,
    graph::{Edge, Graph, Node, Relationship},
    layout::Card,
    source::words::quoted,
};
use leptos::prelude::*;
use web_sys::ScrollLogicalPosition;

use super::{
    board::{Board, element_id},
    keys, legend,
};
use crate::widgets::scroll_to;

/// Rows stop moving right at this level, so that a deep one keeps room for its words.
const DEEPEST_INDENT: usize = 6;

pub fn outline(board: Board) -> AnyView {
    let active = Memo::new(move |_| board.active());
    Effect::new(move || {
        if let Some(id) = active.get() {
            request_animation_frame(move || show_row(&id));
        }
    });
    let ids = move || board.scene.read().cards.keys().cloned().collect::<Vec<_>>();
    view! {
        <div
            class="graph-outline"
            role="tree"
            tabindex="0"
            aria-label="Outline"
            aria-activedescendant=move || active.read().as_ref().map(element_id)
            on:keydown=move |event| keys::in_outline(board, &event)
        >
            <For each=ids key=Clone::clone children=move |id| row(board, active, id) />
        </div>
    }
    .into_any()
}

fn show_row(id: &NodeId) {
    if let Some(row) = document().get_element_by_id(&element_id(id)) {
        scroll_to(&row, ScrollLogicalPosition::Nearest);
    }
}

fn row(board: Board, active: Memo<Option<NodeId>>, id: NodeId) -> impl IntoView {
    let (element, card) = (element_id(&id), board.card(id.clone()));
    let id = StoredValue::new(id);
    let marks = Memo::new(move |_| board.marks(&id.read_value(), active));
    let level = move || card.read().as_ref().map_or(0, |card| card.level);
    let is_folded = move || card.read().as_ref().is_some_and(|card| card.folded > 0);
    let can_fold = move || is_folded() || board.is_unfolded(&id.read_value());
    let words = Memo::new(move |_| {
        let (shown, id) = (board.app.shown.read(), id.read_value());
        let parent = card.read().as_ref().and_then(|card| card.parent.clone());
        (
            shown.graph().node(&id).map(Node::statement).unwrap_or_default(),
            relations(shown.graph(), &id, parent.as_ref()),
        )
    });
    let toggle = move |event: web_sys::MouseEvent| {
        event.stop_propagation();
        board.toggle_fold(&id.get_value());
    };
    let fold = move || match card.read().as_ref().map_or(0, |card| card.folded) {
        0 => "Fold".to_owned(),
        count => format!("{count} more"),
    };
    view! {
        <div
            id=element
            role="treeitem"
            aria-selected=move || marks.read().contains("selected").to_string()
            aria-expanded=move || can_fold().then(|| (!is_folded()).to_string())
            class=move || format!("{}{}", card.read().as_ref().map_or("", |card| &card.face.class), marks.read())
            style:margin-left=move || format!("{}px", 18 * level().min(DEEPEST_INDENT))
            on:click=move |_| board.app.selected.set(Some(id.get_value()))
        >
            {move || card.get().map(|card| content(card, words.get(), marks.read().contains("changed")))}
            <span class="outline-fold" hidden=move || !can_fold() on:click=toggle>{fold}</span>
        </div>
    }
    .attr("aria-level", move || level() + 1)
}

fn content(Card { face, .. }: Card, (label, relations): (String, Vec<String>), is_changed: bool) -> impl IntoView {
    let standing = [
        Some(format!("{}, {}", face.icon.name, face.status.name())),
        face.is_current().then(|| "being asked".to_owned()),
        is_changed.then(|| "just changed".to_owned()),
    ];
    let note = face.note.filter(|note| !note.to_lowercase().starts_with(face.status.name()));
    let details = standing.into_iter().flatten().chain(note).chain(relations).collect::<Vec<_>>().join(" · ");
    view! {
        {legend::icon(face.icon)}
        <div>
            <div class="label" dir="auto">{label}</div>
            <div class="soft">{details}</div>
        </div>
    }
}

/// What the node says of others, apart from what its place under `parent` already tells.
fn relations(graph: &Graph, id: &NodeId, parent: Option<&NodeId>) -> Vec<String> {
    use Relationship::{AppliesTo, ContainedIn, DependsOn, Explains, SaysNothing, Supports};
    let is_told = |edge: &Edge| match edge.relationship {
        SaysNothing | DependsOn => true,
        Supports | ContainedIn | AppliesTo | Explains => parent == Some(&edge.to),
        _ => false,
    };
    let edges = graph.links(id).filter(|edge| edge.from == *id && !is_told(edge));
    edges.map(|edge| format!("{} {}", edge.relationship.name(), quoted(graph.label(&edge.to)))).collect()
}
