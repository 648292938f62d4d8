//! Mouse, pen and touch: click, drag a card, pan, pinch and wheel.

use confidence_core::NodeId;
use leptos::{html::Div, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, MouseEvent, PointerEvent, WheelEvent};

use super::{board::Board, camera::Camera};

type Point = (f64, f64);

/// A press that moves less than this many pixels is a click.
const SLACK: f64 = 4.0;

#[derive(Clone, Copy)]
pub struct Gestures {
    board: Board,
    camera: Camera,
    frame: NodeRef<Div>,
    hand: StoredValue<Hand>,
}

#[derive(Default)]
struct Hand {
    /// The pointers that are down, and where each last was.
    pointers: Vec<(i32, Point)>,
    /// The card that a drag would move, and its corner.
    card: Option<(NodeId, Point)>,
    has_moved: bool,
}

impl Gestures {
    pub fn new(board: Board, camera: Camera, frame: NodeRef<Div>) -> Self {
        Self { board, camera, frame, hand: StoredValue::default() }
    }

    pub fn press(self, event: &PointerEvent) {
        if event.button() != 0 {
            return;
        }
        let mut hand = self.hand.write_value();
        if event.is_primary() {
            // Cards cover most of a small screen, so a finger pans unless it is on the selected one.
            let may_drag = |id: &NodeId| event.pointer_type() != "touch" || untrack(|| self.board.is_selected(id));
            let scene = self.board.scene.read_untracked();
            let card = node_under(event).filter(may_drag).and_then(|id| Some((scene.cards.get(&id)?.rect, id)));
            *hand = Hand { card: card.map(|(rect, id)| (id, (rect.x, rect.y))), ..Hand::default() };
        }
        hand.pointers.push((event.pointer_id(), self.point(event)));
    }

    pub fn slide(self, event: &PointerEvent) {
        let mut hand = self.hand.write_value();
        let Some(place) = hand.pointers.iter().position(|(id, _)| *id == event.pointer_id()) else { return };
        let (from, to) = (hand.pointers[place].1, self.point(event));
        if event.buttons() == 0 || (!hand.has_moved && distance(from, to) < SLACK) {
            return;
        }
        // Capturing only now leaves a plain click to the card under it.
        if let Some(frame) = self.frame.get_untracked() {
            frame.set_pointer_capture(event.pointer_id()).ok();
        }
        (hand.has_moved, hand.pointers[place].1) = (true, to);
        let step = (to.0 - from.0, to.1 - from.1);
        let other = hand.pointers.iter().find(|(id, _)| *id != event.pointer_id()).map(|(_, point)| *point);
        match (other, &mut hand.card) {
            (Some(other), _) => {
                self.camera.pan((step.0 / 2.0, step.1 / 2.0));
                let between = (f64::midpoint(to.0, other.0), f64::midpoint(to.1, other.1));
                self.camera.zoom(distance(to, other).max(1.0) / distance(from, other).max(1.0), Some(between));
            }
            (None, Some((id, corner))) => {
                let scale = self.camera.pose.get_untracked().scale;
                *corner = (corner.0 + step.0 / scale, corner.1 + step.1 / scale);
                self.camera.hold();
                self.board.dragged.set(Some((id.clone(), *corner)));
            }
            (None, None) => self.camera.pan(step),
        }
    }

    pub fn release(self, event: &PointerEvent) {
        self.hand.write_value().pointers.retain(|(id, _)| *id != event.pointer_id());
        if let Some((id, corner)) = self.board.dragged.get_untracked() {
            self.board.app.pins.write().insert(id, corner);
            self.board.dragged.set(None);
        }
    }

    pub fn click(self, event: &MouseEvent) {
        if std::mem::take(&mut self.hand.write_value().has_moved) {
            return;
        }
        match node_under(event) {
            Some(id) if closest(event, ".fold").is_some() => {
                self.camera.hold();
                self.board.toggle_fold(&id);
            }
            Some(id) if closest(event, ".unpin").is_some() => self.board.toggle_pin(&id),
            id => self.board.app.selected.set(id),
        }
    }

    pub fn wheel(self, event: &WheelEvent) {
        event.prevent_default();
        let pixels = if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { 24.0 };
        // A pinch on a trackpad arrives as a wheel with Control held, in much smaller steps.
        let rate = if event.ctrl_key() { 0.01 } else { 0.002 };
        self.camera.pan((-event.delta_x() * pixels, 0.0));
        self.camera.zoom((-event.delta_y() * pixels * rate).clamp(-0.4, 0.4).exp(), Some(self.point(event)));
    }

    /// Where the pointer is in the frame.
    fn point(self, event: &MouseEvent) -> Point {
        let frame = self.frame.get_untracked().map(|frame| frame.get_bounding_client_rect());
        let (left, top) = frame.map(|frame| (frame.left(), frame.top())).unwrap_or_default();
        (f64::from(event.client_x()) - left, f64::from(event.client_y()) - top)
    }
}

fn distance(from: Point, to: Point) -> f64 {
    (to.0 - from.0).hypot(to.1 - from.1)
}

fn closest(event: &Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()?
}

fn node_under(event: &Event) -> Option<NodeId> {
    Some(closest(event, "[data-node]")?.get_attribute("data-node")?.as_str().into())
}
