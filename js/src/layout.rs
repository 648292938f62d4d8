//! The geometry of the graph's picture, without the words and styles that the page adds.

use confidence_core::{
    NodeId,
    graph::Edge,
    layout::{self, Scene},
};
use serde::Serialize;

#[derive(Serialize)]
pub struct Layout<'a> {
    bounds: Rect,
    cards: Vec<Card<'a>>,
    links: Vec<Link<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Card<'a> {
    node_id: &'a NodeId,
    #[serde(flatten)]
    rect: Rect,
}

#[derive(Serialize)]
struct Link<'a> {
    #[serde(flatten)]
    edge: &'a Edge,
    path: &'a str,
}

#[derive(Serialize)]
struct Rect {
    x: f64,
    y: f64,
    width: f64,
    height: f64,
}

impl<'a> Layout<'a> {
    pub fn of(scene: &'a Scene) -> Self {
        let rect = |layout::Rect { x, y, width, height }| Rect { x, y, width, height };
        Self {
            bounds: rect(scene.bounds),
            cards: scene.cards.iter().map(|(node_id, card)| Card { node_id, rect: rect(card.rect) }).collect(),
            links: scene.links.iter().map(|(edge, link)| Link { edge, path: &link.path }).collect(),
        }
    }
}
