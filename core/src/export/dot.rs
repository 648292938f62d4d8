//! The graph in Graphviz's DOT language.

use std::collections::HashMap;

use super::one_line;
use crate::{
    derive::Assessment,
    graph::{Graph, Kind, Status},
};

/// Characters in a line of a label. Graphviz does not wrap.
const WIDTH: usize = 32;

pub(super) fn render(graph: &Graph, assessment: &Assessment) -> String {
    // Nodes are named by their place, since an imported id can be any text.
    let places: HashMap<_, _> = graph.nodes().zip(1..).map(|(node, place)| (&node.id, place)).collect();
    let mut dot = String::from("digraph situation {\n  rankdir=LR;\n");
    dot += "  node [fontname=\"Helvetica\", fontsize=11];\n  edge [fontname=\"Helvetica\", fontsize=9];\n";
    for node in graph.nodes() {
        let status = assessment.status(node);
        let heading = format!("{}, {}", node.kind.name(), status.name());
        let lines: Vec<_> = [heading].into_iter().chain(wrapped(&node.statement())).map(|it| escaped(&it)).collect();
        let (place, label, shape, style) = (places[&node.id], lines.join("\\n"), shape(node.kind), style(status));
        dot += &format!("  n{place} [label=\"{label}\", shape={shape}, style={style}];\n");
    }
    for edge in graph.edges() {
        dot +=
            &format!("  n{} -> n{} [label=\"{}\"];\n", places[&edge.from], places[&edge.to], edge.relationship.name());
    }
    dot + "}\n"
}

fn shape(kind: Kind) -> &'static str {
    match kind {
        Kind::State | Kind::Goal => "tab",
        Kind::Observation | Kind::Metric | Kind::Constraint => "box",
        Kind::Unknown => "ellipse",
        Kind::Option | Kind::Explanation => "note",
    }
}

fn style(status: Status) -> &'static str {
    match status {
        Status::Known | Status::Supported | Status::Resolved => "solid",
        Status::Provisional | Status::Unknown | Status::Parked => "dashed",
        Status::RuledOut | Status::Superseded | Status::Retracted | Status::Withdrawn => "dotted",
    }
}

fn wrapped(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in one_line(text).split(' ') {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < WIDTH => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// In a label, Graphviz expands backslash sequences such as `\N`, and HTML entities.
fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}
