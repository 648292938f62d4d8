//! Which part of the scene is in view, and how large.

use confidence_core::{
    NodeId,
    layout::{Card, Filter, Rect},
};
use leptos::prelude::*;

use super::board::{Board, Opening};

const SMALLEST: f64 = 0.02;
const LARGEST: f64 = 2.5;
/// Left to itself, the view shows a part of the graph rather than make the words smaller than this.
const READABLE: f64 = 0.7;
/// The scale of a view that shows only a part.
const PARTIAL: f64 = 0.85;
const LARGEST_FIT: f64 = 1.15;
const MARGIN: f64 = 16.0;
/// Room for the controls that float over the foot of the drawing.
const FOOT: f64 = 36.0;

/// A point of the scene is drawn at `point * scale + (x, y)`.
#[derive(Clone, Copy, PartialEq)]
pub struct Pose {
    pub x: f64,
    pub y: f64,
    pub scale: f64,
    /// Whether to ease into it. Under the hand, the view must not lag.
    pub glides: bool,
}

#[derive(Clone, Copy)]
pub struct Camera {
    board: Board,
    pub pose: RwSignal<Pose>,
    pub size: RwSignal<(f64, f64)>,
    /// Until the person moves the view, it keeps the graph framed.
    follows: StoredValue<bool>,
}

/// What the camera answers to.
#[derive(Clone, Default, PartialEq)]
struct Watched {
    /// The investigation, filter, focus and folding. When one of them changes, the view starts afresh.
    subject: (Opening, Filter, Option<NodeId>, bool),
    size: (f64, f64),
    bounds: Rect,
    asked: Option<NodeId>,
    cursor: Option<NodeId>,
}

impl Camera {
    pub fn new(board: Board) -> Self {
        let camera = Self {
            board,
            pose: RwSignal::new(Pose { x: 0.0, y: 0.0, scale: 1.0, glides: false }),
            size: RwSignal::default(),
            follows: StoredValue::new(true),
        };
        let bounds = Memo::new(move |_| board.scene.read().bounds);
        let watched = Memo::new(move |_| Watched {
            subject: board.lens.with(|lens| (board.opening.get(), lens.filter, lens.focus.clone(), lens.fold)),
            size: camera.size.get(),
            bounds: bounds.get(),
            asked: board.asked.get(),
            cursor: board.cursor.get(),
        });
        Effect::new(move |before: Option<Watched>| {
            let now = watched.get();
            untrack(|| camera.keep_up(&before.unwrap_or_default(), &now));
            now
        });
        camera
    }

    fn keep_up(self, before: &Watched, now: &Watched) {
        let (is_new_subject, is_resized) = (before.subject != now.subject, before.size != now.size);
        let (is_new_question, is_new_cursor) = (before.asked != now.asked, before.cursor != now.cursor);
        if is_new_subject {
            self.follows.set_value(true);
        }
        if now.size.0 < 1.0 || now.size.1 < 1.0 {
            return;
        }
        let is_selecting = self.board.app.selected.read().is_some() && !is_new_question;
        let wanted = now.cursor.as_ref().filter(|_| is_selecting || is_new_cursor).or(now.asked.as_ref());
        if self.follows.get_value() && (is_new_subject || is_resized || !is_new_cursor) {
            self.frame(wanted, !is_resized);
        } else if is_new_question || is_new_cursor || (is_resized && is_selecting) {
            self.bring_into_view(wanted);
        }
    }

    /// The width and height in which the scene may be framed.
    fn room(self) -> (f64, f64) {
        let (width, height) = self.size.get_untracked();
        ((width - 2.0 * MARGIN).max(1.0), (height - 2.0 * MARGIN - FOOT).max(1.0))
    }

    fn fitting_scale(self) -> f64 {
        let (bounds, (width, height)) = (self.board.scene.read_untracked().bounds, self.room());
        (width / bounds.width).min(height / bounds.height).clamp(SMALLEST, LARGEST_FIT)
    }

    fn rect_of(self, id: Option<&NodeId>) -> Option<Rect> {
        Some(self.board.scene.read_untracked().cards.get(id?)?.rect)
    }

    /// Shows as much as can be read, with `wanted` among it.
    fn frame(self, wanted: Option<&NodeId>, glides: bool) {
        let fitting = self.fitting_scale();
        let first = self.board.scene.read_untracked().cards.first().map(|(_, card)| card.rect);
        let centre = self.rect_of(wanted).or(first).unwrap_or_default().centre();
        self.centre_on(centre, if fitting < READABLE { PARTIAL } else { fitting }, glides);
    }

    /// Comes as near to having `point` in the middle as it can without showing more blank than it must.
    fn centre_on(self, point: (f64, f64), scale: f64, glides: bool) {
        let (bounds, room) = (self.board.scene.read_untracked().bounds, self.room());
        let offset = |point: f64, start: f64, length: f64, room: f64| {
            let (middle, slack) = (start + length / 2.0, (length - room / scale).max(0.0) / 2.0);
            MARGIN + room / 2.0 - point.min(middle + slack).max(middle - slack) * scale
        };
        let (x, y) =
            (offset(point.0, bounds.x, bounds.width, room.0), offset(point.1, bounds.y, bounds.height, room.1));
        self.pose.set(Pose { x, y, scale, glides });
    }

    fn bring_into_view(self, id: Option<&NodeId>) {
        let (Some(card), pose) = (self.rect_of(id), self.pose.get_untracked()) else { return };
        if !holds(untrack(|| self.seen()), card) {
            self.centre_on(card.centre(), pose.scale.max(READABLE), true);
        }
    }

    /// The part of the scene that is in view.
    pub fn seen(self) -> Rect {
        let (Pose { x, y, scale, .. }, (width, height)) = (self.pose.get(), self.size.get());
        Rect { x: -x / scale, y: -y / scale, width: width / scale, height: height / scale }
    }

    /// How many cards are wholly or partly out of view. None are until the frame has been measured.
    pub fn out_of_view(self) -> usize {
        let seen = self.seen();
        let is_out = |card: &&Card| seen.width > 0.0 && !holds(seen, card.rect);
        self.board.scene.read().cards.values().filter(is_out).count()
    }

    /// Shows everything, however small.
    pub fn fit(self) {
        let scale = self.fitting_scale();
        self.follows.set_value(scale >= READABLE);
        self.centre_on((0.0, 0.0), scale, true);
    }

    /// Leaves the view where it is from now on.
    pub fn hold(self) {
        self.follows.set_value(false);
    }

    pub fn pan(self, (right, down): (f64, f64)) {
        self.hold();
        self.pose.update(|pose| *pose = Pose { x: pose.x + right, y: pose.y + down, glides: false, ..*pose });
    }

    /// Zooms about a point of the panel or, given none, about its middle.
    pub fn zoom(self, factor: f64, about: Option<(f64, f64)>) {
        self.hold();
        let (width, height) = self.size.get_untracked();
        let (x, y) = about.unwrap_or((width / 2.0, height / 2.0));
        self.pose.update(|pose| {
            let scale = (pose.scale * factor).clamp(SMALLEST, LARGEST);
            let factor = scale / pose.scale;
            *pose = Pose { x: x - (x - pose.x) * factor, y: y - (y - pose.y) * factor, scale, glides: about.is_none() };
        });
    }
}

fn holds(outer: Rect, inner: Rect) -> bool {
    inner.x >= outer.x && inner.y >= outer.y && inner.right() <= outer.right() && inner.bottom() <= outer.bottom()
}
