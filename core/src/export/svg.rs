//! The graph as a picture that stands alone: no script, and nothing to fetch.

use super::one_line;
use crate::{
    derive::Assessment,
    graph::Graph,
    layout::{Card, Face, Icon, Lens, Pins, Rect, Scene},
};

const STYLE: &str = concat!(include_str!("../layout/font.css"), include_str!("svg.css"));
const MARGIN: f64 = 20.0;

pub fn render(graph: &Graph, assessment: &Assessment) -> String {
    let scene = Scene::of(graph, assessment, &Lens::default(), &Pins::new());
    let Rect { x, y, width, height } = scene.bounds.grown(MARGIN);
    let [x, y, width, height] = [x, y, width, height].map(f64::round);
    let links: String =
        scene.links.values().map(|link| format!("<path class=\"{}\" d=\"{}\"/>\n", link.class, link.path)).collect();
    let cards: String = scene.cards.values().map(card).collect();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"scene\" role=\"img\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"{x} {y} {width} {height}\">\n<title>Situation graph</title>\n<style>\n{STYLE}</style>\n\
         <rect class=\"paper\" x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\"/>\n{links}{cards}</svg>\n"
    )
}

fn card(Card { rect, face, .. }: &Card) -> String {
    let [x, y, width, height] = [rect.x, rect.y, rect.width, rect.height].map(|pixels| pixels as i64);
    let lines = face.lines.iter().map(|line| {
        format!("<text class=\"{}\" x=\"{}\" y=\"{}\">{}</text>", line.class, Face::TEXT_X, line.y, escape(&line.text))
    });
    format!(
        "<g class=\"{}\" transform=\"translate({x} {y})\"><title>{}</title>\
         <rect class=\"box\" width=\"{width}\" height=\"{height}\" rx=\"8\"/>\
         <path class=\"icon\" transform=\"{}\" d=\"{}\"/>{}</g>\n",
        face.class,
        escape(&face.title),
        Icon::TRANSFORM,
        face.icon.path,
        lines.collect::<String>(),
    )
}

/// XML has no way to write control characters or the two noncharacters, so they are left out.
fn escape(text: &str) -> String {
    html_escape::encode_text(&one_line(text).replace(['\u{fffe}', '\u{ffff}'], "")).into_owned()
}
