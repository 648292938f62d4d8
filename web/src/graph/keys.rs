//! The keyboard. Arrows move a cursor, and Enter selects what it is on.

use confidence_core::{NodeId, layout::Scene};
use leptos::prelude::*;
use web_sys::KeyboardEvent;

use super::{board::Board, camera::Camera};

pub const ZOOM_STEP: f64 = 1.3;
const NUDGE: f64 = 20.0;
const PAN: f64 = 80.0;

pub fn in_drawing(board: Board, camera: Camera, event: &KeyboardEvent) {
    let Some(id) = target(board, event) else { return };
    let key = event.key();
    match (direction(&key), key.as_str()) {
        (Some((right, down)), _) if event.alt_key() => camera.pan((-right * PAN, -down * PAN)),
        (Some((right, down)), _) if event.shift_key() => {
            camera.hold();
            board.nudge(&id, (right * NUDGE, down * NUDGE));
        }
        (Some(way), _) => board.cursor.set(nearest(&board.scene.read_untracked(), &id, way).or(Some(id))),
        (_, "+" | "=") => camera.zoom(ZOOM_STEP, None),
        (_, "-") => camera.zoom(1.0 / ZOOM_STEP, None),
        (_, "0") => camera.fit(),
        (_, "p" | "P") => board.toggle_pin(&id),
        (_, " ") => {
            camera.hold();
            board.toggle_fold(&id);
        }
        _ => return in_either(board, id, event),
    }
    event.prevent_default();
}

pub fn in_outline(board: Board, event: &KeyboardEvent) {
    let Some(id) = target(board, event) else { return };
    let Some((place, card)) =
        board.scene.with_untracked(|scene| scene.cards.get_full(&id).map(|(place, _, card)| (place, card.clone())))
    else {
        return;
    };
    match event.key().as_str() {
        "ArrowDown" => go_to(board, place + 1),
        "ArrowUp" => go_to(board, place.saturating_sub(1)),
        "ArrowRight" if card.folded == 0 => go_to(board, place + 1),
        "ArrowLeft" if !untrack(|| board.is_unfolded(&id)) => board.cursor.set(card.parent.or(Some(id))),
        "ArrowRight" | "ArrowLeft" | " " => board.toggle_fold(&id),
        _ => return in_either(board, id, event),
    }
    event.prevent_default();
}

fn in_either(board: Board, id: NodeId, event: &KeyboardEvent) {
    match event.key().as_str() {
        "Enter" => board.app.selected.set(Some(id)),
        "Home" => go_to(board, 0),
        "End" => go_to(board, usize::MAX),
        _ => return,
    }
    event.prevent_default();
}

/// The card that a key acts on. The browser's own shortcuts act on none.
fn target(board: Board, event: &KeyboardEvent) -> Option<NodeId> {
    untrack(|| board.active()).filter(|_| !event.ctrl_key() && !event.meta_key())
}

fn go_to(board: Board, place: usize) {
    let id =
        board.scene.with_untracked(|scene| scene.cards.get_index(place).or(scene.cards.last()).map(|it| it.0.clone()));
    board.cursor.set(id);
}

fn direction(key: &str) -> Option<(f64, f64)> {
    match key {
        "ArrowLeft" => Some((-1.0, 0.0)),
        "ArrowRight" => Some((1.0, 0.0)),
        "ArrowUp" => Some((0.0, -1.0)),
        "ArrowDown" => Some((0.0, 1.0)),
        _ => None,
    }
}

/// The next card that way: in the same column when going up or down, and in the next column when going across.
fn nearest(scene: &Scene, from: &NodeId, (right, down): (f64, f64)) -> Option<NodeId> {
    let start = scene.cards.get(from)?.rect.centre();
    let ahead = scene.cards.iter().filter_map(|(id, card)| {
        let (across, along) = (card.rect.centre().0 - start.0, card.rect.centre().1 - start.1);
        let columns = (across.abs() / card.rect.width).round();
        (across * right + along * down > 0.0).then_some(((columns as u64, along.abs() as u64), id))
    });
    ahead.min_by_key(|(distance, _)| *distance).map(|(_, id)| id.clone())
}
