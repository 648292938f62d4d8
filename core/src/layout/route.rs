//! The lines between cards.
//!
//! A link within the forest crosses one gap. A cross-link near the middle, or from one side to the other, takes the
//! direct way. Any other runs along lanes to the outside of the tree and joins up there, where it can cross only others
//! of its sort.

use std::{collections::HashSet, fmt::Write};

use indexmap::IndexMap;

use super::{
    Rect,
    forest::Forest,
    place::{COLUMN_GAP, Placed},
};
use crate::graph::{Edge, Graph, Relationship};

/// Past this many columns, lanes would cost more than the cards do, and links go straight.
const DEEPEST_WITH_LANES: i32 = 24;

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    /// SVG path data.
    pub path: String,
    /// `link`, and any of: `cross`, `for`, `against`, `path` (from the current question to the decision) and `quiet`
    /// (one of a crowd, worth drawing only when one of its ends is in question).
    pub class: String,
    pub bounds: Rect,
}

/// An edge that is not part of the forest.
pub(super) struct CrossLink<'a> {
    edge: &'a Edge,
    ends: [usize; 2],
    is_quiet: bool,
    goes_round: bool,
}

type Point = (f64, f64);

pub(super) fn cross_links<'a>(graph: &'a Graph, forest: &Forest) -> Vec<CrossLink<'a>> {
    let has_lanes = forest.branches.iter().all(|branch| branch.column <= DEEPEST_WITH_LANES);
    let cross_link = |edge: &'a Edge| {
        let ends = [forest.place_of(&edge.from)?, forest.place_of(&edge.to)?];
        let [from, to] = ends.map(|end| &forest.branches[end]);
        let is_quiet = match edge.relationship {
            Relationship::Fits => true,
            Relationship::Supports | Relationship::DependsOn => from.column == 0 || to.column == 0,
            _ => false,
        };
        let is_near = from.column.abs_diff(to.column) == 1 && from.column.max(to.column) <= 2;
        let goes_round = has_lanes && !is_quiet && !is_near && (from.column < 0) == (to.column < 0);
        (from.edge != Some(edge) && to.edge != Some(edge)).then_some(CrossLink { edge, ends, is_quiet, goes_round })
    };
    graph.edges().filter(|edge| edge.relationship != Relationship::SaysNothing).filter_map(cross_link).collect()
}

/// For each branch, whether it needs a lane.
pub(super) fn lane_ends(forest: &Forest, cross_links: &[CrossLink]) -> Vec<bool> {
    let mut needs = vec![false; forest.branches.len()];
    cross_links.iter().filter(|link| link.goes_round).flat_map(|link| link.ends).for_each(|end| needs[end] = true);
    needs
}

pub(super) fn links(
    forest: &Forest,
    cross_links: &[CrossLink],
    placed: &Placed,
    path: &HashSet<usize>,
) -> IndexMap<Edge, Link> {
    let mut links = IndexMap::new();
    for CrossLink { edge, ends, is_quiet, goes_round } in cross_links {
        let [from, to] = ends.map(|end| (placed.rects[end], placed.lanes.get(&end).filter(|_| *goes_round)));
        let side = if forest.branches[ends[0]].column < 0 { -1.0 } else { 1.0 };
        let points = match (from.1, to.1) {
            (Some(&from_lane), Some(&to_lane)) => round(from.0, from_lane, to.0, to_lane, side),
            _ => across(from.0, to.0, bend).unwrap_or_else(|| arc(port(from.0, side), port(to.0, side), side)),
        };
        links.insert((*edge).clone(), Link::new(edge, &points, if *is_quiet { " cross quiet" } else { " cross" }));
    }
    // The path comes last, so that it lies over the trunks that it shares.
    let places = 0..forest.branches.len();
    for place in places.clone().filter(|place| !path.contains(place)).chain(places.filter(|place| path.contains(place)))
    {
        let branch = &forest.branches[place];
        let Some(parent) = branch.parent else { continue };
        let implied = || Edge::new(&branch.node.id, Relationship::RelatesTo, &forest.branches[parent].node.id);
        let edge = branch.edge.cloned().unwrap_or_else(implied);
        let (from, to) = (placed.rects[parent], placed.rects[place]);
        let points = across(from, to, elbow).unwrap_or_else(|| down(from, to));
        let link = Link::new(&edge, &points, if path.contains(&place) { " path" } else { "" });
        links.insert(edge, link);
    }
    links
}

impl Link {
    /// `points` are a start, then three for each cubic curve.
    fn new(edge: &Edge, points: &[Point], classes: &str) -> Self {
        let mut path = String::new();
        for (number, (x, y)) in points.iter().enumerate() {
            let command = if number == 0 { 'M' } else { [' ', 'C', ' '][number % 3] };
            write!(path, "{command}{} {}", x.round() as i64, y.round() as i64).expect("a string takes any text");
        }
        let tone = match edge.relationship {
            Relationship::Favours | Relationship::Fits => " for",
            Relationship::Contradicts | Relationship::CountsAgainst | Relationship::RulesOut => " against",
            _ => "",
        };
        let bounds = points.iter().map(|&(x, y)| Rect { x, y, width: 0.0, height: 0.0 }).reduce(Rect::union);
        Self { path, class: format!("link{tone}{classes}"), bounds: bounds.unwrap_or_default() }
    }
}

/// The middle of a card's left (-1) or right (1) side.
fn port(card: Rect, side: f64) -> Point {
    (card.centre().0 + side * card.width / 2.0, card.centre().1)
}

/// The curves of one sweep from `from` to `to`.
fn bend(from: Point, to: Point) -> Vec<Point> {
    let halfway = f64::midpoint(from.0, to.0);
    vec![(halfway, from.1), (halfway, to.1), to]
}

/// Out, along and in, with round corners. The links of one parent then share a trunk, however many they are.
fn elbow(from: Point, to: Point) -> Vec<Point> {
    let halfway = f64::midpoint(from.0, to.0);
    let radius = (COLUMN_GAP / 2.0).min((to.1 - from.1).abs() / 2.0).copysign(to.1 - from.1);
    let (enter, leave) = ((halfway, from.1 + radius), (halfway, to.1 - radius));
    vec![(halfway, from.1), (halfway, from.1), enter, enter, leave, leave, (halfway, to.1), (halfway, to.1), to]
}

/// Joins the facing sides of two cards, unless one is above the other.
fn across(from: Rect, to: Rect, curves: fn(Point, Point) -> Vec<Point>) -> Option<Vec<Point>> {
    let side = (to.x - from.x).signum();
    let (start, end) = (port(from, side), port(to, -side));
    ((to.x - from.x).abs() > from.width).then(|| [vec![start], curves(start, end)].concat())
}

fn down(from: Rect, to: Rect) -> Vec<Point> {
    let (upper, lower) = if from.y < to.y { (from, to) } else { (to, from) };
    let (start, end) = ((upper.centre().0, upper.bottom()), (lower.centre().0, lower.y));
    let halfway = f64::midpoint(start.1, end.1);
    vec![start, (start.0, halfway), (end.0, halfway), end]
}

/// A longer arc bulges further, so one that lies within another does not cross it.
fn arc(from: Point, to: Point, side: f64) -> Vec<Point> {
    let bulge = side * (8.0 + 2.2 * (to.1 - from.1).abs().sqrt());
    vec![from, (from.0 + bulge, from.1), (to.0 + bulge, to.1), to]
}

fn round(from: Rect, from_lane: Point, to: Rect, to_lane: Point, side: f64) -> Vec<Point> {
    let way_out = |card: Rect, lane: Point| {
        let start = port(card, side);
        let entrance = (start.0 + side * COLUMN_GAP, lane.1);
        if start == lane { vec![start] } else { [vec![start], elbow(start, entrance), bend(entrance, lane)].concat() }
    };
    let mut points = way_out(from, from_lane);
    points.extend(&arc(from_lane, to_lane, side)[1..3]);
    points.extend(way_out(to, to_lane).into_iter().rev());
    points
}
