//! The graph as a picture: a [`Scene`] of cards and links, which the page and the SVG export both draw.
//!
//! Each node hangs from the one that it bears on most directly (`forest`). A [`Lens`] picks the nodes to show, and
//! the `graphlay` crate places them as tidy trees (`place`): what is known to the left of the situation, and what is
//! asked or weighed to its right. Siblings keep their order, so a new node only makes room for itself.

mod face;
mod forest;
mod lens;
mod place;
mod route;
mod text;

use std::collections::{HashMap, HashSet};

pub use face::{Face, Icon, Line};
use forest::Forest;
use indexmap::IndexMap;
pub use lens::{Filter, Lens};
pub use route::Link;

use crate::{
    NodeId,
    derive::Assessment,
    graph::{Edge, Graph},
};

/// Every card is this wide, in pixels. Four columns then fit a panel of 650 at a size that can be read.
pub const CARD_WIDTH: f64 = 160.0;

/// The top left corners of the cards that the person has placed.
pub type Pins = HashMap<NodeId, (f64, f64)>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    /// In reading order: each card is followed by those that hang from it.
    pub cards: IndexMap<NodeId, Card>,
    pub links: IndexMap<Edge, Link>,
    pub bounds: Rect,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    pub rect: Rect,
    pub face: Face,
    pub parent: Option<NodeId>,
    /// How many cards lie between this one and the top of the outline.
    pub level: usize,
    /// How many nodes are folded away under it.
    pub folded: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Scene {
    pub fn of(graph: &Graph, assessment: &Assessment, lens: &Lens, pins: &Pins) -> Self {
        let asked = assessment.question.as_ref().map(|question| &question.node_id);
        let forest = lens.apply(graph, assessment, Forest::grow(graph, |node| lens.admits(node)));
        let faces: Vec<_> = forest.branches.iter().map(|branch| Face::of(graph, assessment, branch.node)).collect();
        let crossings = route::cross_links(graph, &forest);
        let placed = place::place(&forest, &faces, &route::lane_ends(&forest, &crossings), pins);
        let links = route::links(&forest, &crossings, &placed, &path_from(&forest, asked));
        let extents = placed.rects.iter().copied().chain(links.values().map(|link| link.bounds));
        let bounds = extents.reduce(Rect::union).unwrap_or_default();
        let cards = forest.branches.iter().zip(faces).zip(placed.rects).map(|((branch, face), rect)| {
            let parent = branch.parent.map(|parent| forest.branches[parent].node.id.clone());
            (branch.node.id.clone(), Card { rect, face, parent, level: branch.level, folded: branch.folded })
        });
        Self { cards: cards.collect(), links, bounds }
    }
}

/// The branches whose links lead from the current question to the decision or, if there is none, to the situation.
fn path_from(forest: &Forest, asked: Option<&NodeId>) -> HashSet<usize> {
    let ancestry = |start: Option<usize>| -> HashSet<_> {
        std::iter::successors(start, |&place| forest.branches[place].parent).collect()
    };
    let Some(question) = asked.and_then(|id| forest.place_of(id)) else { return HashSet::new() };
    let decision = forest.branches.iter().position(|branch| branch.is_decision);
    &ancestry(Some(question)) ^ &ancestry(decision)
}

impl Rect {
    pub fn right(self) -> f64 {
        self.x + self.width
    }

    pub fn bottom(self) -> f64 {
        self.y + self.height
    }

    pub fn centre(self) -> (f64, f64) {
        (self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    pub fn grown(self, by: f64) -> Self {
        Self { x: self.x - by, y: self.y - by, width: self.width + 2.0 * by, height: self.height + 2.0 * by }
    }

    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self { x, y, width: self.right().max(other.right()) - x, height: self.bottom().max(other.bottom()) - y }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.x < other.right() && other.x < self.right() && self.y < other.bottom() && other.y < self.bottom()
    }
}
