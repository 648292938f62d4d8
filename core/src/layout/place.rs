//! Where each card goes. The `graphlay` crate lays out the tree on each side of the middle column.

use std::collections::HashMap;

use graphlay::{Direction, GraphBuilder, Size, TreeOptions, tree};

use super::{CARD_WIDTH, Face, Pins, Rect, forest::Forest};

pub(super) const COLUMN_GAP: f64 = 28.0;
const ROW_GAP: f64 = 10.0;
/// Room above and below a card in the middle column, for the link from the situation to the decision.
const MIDDLE_MARGIN: f64 = 12.0;

pub(super) struct Placed {
    pub rects: Vec<Rect>,
    /// For each branch that asked for one, the far end of a clear lane from it to the outside of its tree.
    pub lanes: HashMap<usize, (f64, f64)>,
}

pub(super) fn place(forest: &Forest, faces: &[Face], lane_ends: &[bool], pins: &Pins) -> Placed {
    let mut placed = Placed { rects: vec![Rect::default(); faces.len()], lanes: HashMap::new() };
    if !faces.is_empty() {
        [-1, 1].into_iter().for_each(|side| place_side(forest, faces, lane_ends, side, &mut placed));
    }
    if !pins.is_empty() {
        pin(forest, pins, &mut placed);
    }
    placed
}

fn column_x(column: i32) -> f64 {
    f64::from(column) * (CARD_WIDTH + COLUMN_GAP)
}

/// Lays out one side, with the middle of the first card at height zero.
fn place_side(forest: &Forest, faces: &[Face], lane_ends: &[bool], side: i32, placed: &mut Placed) {
    let is_own = |place: usize| (forest.branches[place].column < 0) == (side < 0);
    let members: Vec<_> = (0..faces.len()).filter(|&place| place == 0 || is_own(place)).collect();
    let depth = |place: usize| forest.branches[place].column.abs();
    let outermost = members.iter().map(|&place| depth(place)).max().unwrap_or(0);

    let mut builder = GraphBuilder::new();
    let mut boxes = vec![graphlay::NodeId(0); faces.len()];
    for &place in &members {
        let margin = if depth(place) == 0 { 2.0 * MIDDLE_MARGIN } else { 0.0 };
        boxes[place] = builder.add_box(Size::new(CARD_WIDTH, faces[place].height + margin));
        if let Some(parent) = forest.branches[place].parent.filter(|_| depth(place) > 0) {
            builder.connect(boxes[parent], boxes[place]);
        }
    }
    // A lane is a chain of flat boxes, for which the library keeps room as for any other child.
    let mut lanes = Vec::new();
    for &place in members.iter().filter(|&&place| lane_ends[place] && is_own(place)) {
        let end = (depth(place)..outermost).fold(boxes[place], |inner, _| {
            let outer = builder.add_box(Size::new(CARD_WIDTH, 1.0));
            builder.connect(inner, outer);
            outer
        });
        lanes.push((place, end));
    }

    let options = TreeOptions {
        direction: Direction::LeftRight,
        sibling_gap: ROW_GAP,
        subtree_gap: ROW_GAP + 4.0,
        ..TreeOptions::default()
    };
    let layout = tree::layout(&builder.build(), &options).expect("a forest of boxes of finite size");
    let middle = |id: graphlay::NodeId| (layout.nodes[id.index()].center.y - layout.nodes[0].center.y).round();
    for &place in &members {
        let (x, height) = (column_x(forest.branches[place].column), faces[place].height);
        placed.rects[place] = Rect { x, y: middle(boxes[place]) - height / 2.0, width: CARD_WIDTH, height };
    }
    let outside = column_x(side * outermost) + if side > 0 { CARD_WIDTH } else { 0.0 };
    placed.lanes.extend(lanes.into_iter().map(|(place, end)| (place, (outside, middle(end)))));
}

/// Moves the pinned cards to their pins, and pushes down whatever they would cover. Each keeps its slot in the tree,
/// so that pinning a card does not close up the others.
fn pin(forest: &Forest, pins: &Pins, placed: &mut Placed) {
    let pin_of = |place: usize| pins.get(&forest.branches[place].node.id).filter(|(x, y)| (x + y).is_finite());
    let (pinned, mut free): (Vec<_>, Vec<_>) = (0..placed.rects.len()).partition(|&place| pin_of(place).is_some());
    let mut taken: Vec<Rect> = Vec::new();
    for (place, &(x, y)) in pinned.into_iter().filter_map(|place| Some((place, pin_of(place)?))) {
        let rect = clear_of(&taken, Rect { x: x.round(), y: y.round(), ..placed.rects[place] });
        taken.insert(taken.partition_point(|other| other.y < rect.y), rect);
        placed.move_to(place, rect);
    }
    let mut floors = HashMap::new();
    free.sort_by_key(|&place| placed.rects[place].y as i64);
    for place in free {
        let floor = floors.entry(forest.branches[place].column).or_insert(f64::MIN);
        let rect = clear_of(&taken, Rect { y: placed.rects[place].y.max(*floor), ..placed.rects[place] });
        *floor = rect.bottom() + ROW_GAP / 2.0;
        placed.move_to(place, rect);
    }
}

/// Lowers `rect` until it is clear of `taken`, which runs from top to bottom.
fn clear_of(taken: &[Rect], rect: Rect) -> Rect {
    let step_past = |rect: Rect, other: &Rect| {
        if rect.overlaps(other.grown(ROW_GAP / 4.0)) { Rect { y: other.bottom() + ROW_GAP, ..rect } } else { rect }
    };
    taken.iter().fold(rect, step_past)
}

impl Placed {
    /// A card that leaves its slot leaves its lane too.
    fn move_to(&mut self, place: usize, rect: Rect) {
        if std::mem::replace(&mut self.rects[place], rect) != rect {
            self.lanes.remove(&place);
        }
    }
}
