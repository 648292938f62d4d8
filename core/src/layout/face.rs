//! What a card shows. Its icon tells the kind, and its border and last line tell the status, so neither needs colour.

use super::{CARD_WIDTH, text::wrap};
use crate::{
    derive::{Assessment, decision::DecisionState},
    graph::{Graph, Inquiry, Kind, Node, Polarity, Status},
    source::words::{capitalised, shorten},
};

const FONT_SIZE: f64 = 13.0;
const NOTE_FONT_SIZE: f64 = 12.0;
const LINE_HEIGHT: f64 = 16.0;
const PADDING: f64 = 7.0;
/// Bold type is up to this much wider.
const BOLD: f64 = 1.09;

#[derive(Clone, Debug, PartialEq)]
pub struct Face {
    pub icon: Icon,
    /// `node`, the kind, the status, and `current` on the node that the next question is about.
    pub class: String,
    pub lines: Vec<Line>,
    /// The kind, status and label, for a tooltip or a screen reader.
    pub title: String,
    /// The answer, the figure or the standing, in full.
    pub note: Option<String>,
    pub status: Status,
    pub height: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub text: String,
    /// The baseline, from the top of the card.
    pub y: f64,
    /// `label` or `note`.
    pub class: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Icon {
    /// The word for the kind of node.
    pub name: &'static str,
    pub class: &'static str,
    /// SVG path data to stroke, in a square of 14.
    pub path: &'static str,
}

impl Icon {
    pub const DECISION: Self = Self { name: "Decision", class: "kind-decision", path: "M7 1l6 6-6 6-6-6z" };
    /// Where it goes on a card.
    pub const TRANSFORM: &str = "translate(7 8)";

    pub fn of(kind: Kind) -> Self {
        let (class, path) = match kind {
            Kind::State => {
                ("kind-situation", "M1.5 7a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0M6 7a1 1 0 1 0 2 0a1 1 0 1 0-2 0")
            }
            Kind::Observation => ("kind-fact", "M2 3.5h10M2 7h10M2 10.5h6"),
            Kind::Metric => ("kind-figure", "M3 12V8M7 12V2M11 12V5.5"),
            Kind::Unknown => ("kind-question", "M4 4.5a3 3 0 1 1 4.4 2.7C7.5 7.7 7 8.2 7 9.3M7 12.2v.1"),
            Kind::Option => ("kind-option", "M1.5 7H12M8 3l4 4-4 4"),
            Kind::Explanation => {
                ("kind-explanation", "M5 10C5 8.5 3 7.8 3 5.2a4 4 0 0 1 8 0C11 7.8 9 8.5 9 10zM5.5 12.8h3")
            }
            Kind::Constraint => ("kind-limit", "M4.7 1.5h4.6l3.2 3.2v4.6l-3.2 3.2H4.7L1.5 9.3V4.7zM4.5 7h5"),
            Kind::Goal => ("kind-goal", "M3 13V2h8.5l-2 3 2 3H3"),
        };
        Self { name: kind.name(), class, path }
    }
}

impl Face {
    /// Where the lines start, from the left of the card.
    pub const TEXT_X: f64 = 26.0;

    pub(super) fn of(graph: &Graph, assessment: &Assessment, node: &Node) -> Self {
        let is_decision = assessment.decision.as_ref().is_some_and(|decision| decision.node == node.id);
        let icon = if is_decision { Icon::DECISION } else { Icon::of(node.kind) };
        let is_current = assessment.question.as_ref().is_some_and(|question| question.node_id == node.id);
        let status = match assessment.status(node) {
            // The situation is framing, neither certain nor uncertain.
            _ if node.kind == Kind::State => Status::Known,
            Status::Provisional if node.is_open() => Status::Unknown,
            status => status,
        };
        let note = standing(graph, assessment, node).or_else(|| detail(node, status)).map(|note| shorten(&note, 400));

        let room = CARD_WIDTH - Self::TEXT_X - PADDING;
        let label = if is_decision || node.kind == Kind::State {
            wrap(&node.label, room / FONT_SIZE / BOLD, 6)
        } else {
            wrap(&node.label, room / FONT_SIZE, if note.is_some() { 3 } else { 4 })
        };
        let noted = wrap(note.as_deref().unwrap_or(""), room / NOTE_FONT_SIZE / BOLD, 2);
        let texts = label.into_iter().map(|text| (text, "label")).chain(noted.into_iter().map(|text| (text, "note")));
        let baselines = (1..).map(|row| PADDING + f64::from(row) * LINE_HEIGHT - 3.5);
        let lines: Vec<_> = texts.zip(baselines).map(|((text, class), y)| Line { text, y, class }).collect();

        let current = if is_current { " current" } else { "" };
        Self {
            class: format!("node {} {}{current}", icon.class, status.name().replace(' ', "-")),
            title: format!("{}, {}: {}", icon.name, status.name(), shorten(&node.label, 400)),
            height: 2.0 * PADDING + lines.len().max(1) as f64 * LINE_HEIGHT,
            icon,
            lines,
            note,
            status,
        }
    }

    /// Whether the next question is about this node.
    pub fn is_current(&self) -> bool {
        self.class.ends_with(" current")
    }
}

/// Where the inquiry stands on a decision, an option or an explanation.
fn standing(graph: &Graph, assessment: &Assessment, node: &Node) -> Option<String> {
    let mut endings = [Inquiry::Choice, Inquiry::Cause].into_iter().filter_map(|inquiry| graph.ending(inquiry));
    if let Some(ending) = endings.find(|ending| ending.outcome.nodes().contains(&node.id)) {
        return Some(ending.outcome.name().into());
    }
    let decision = assessment.decision.as_ref()?;
    let words = match decision.state {
        DecisionState::Ready if decision.node == node.id => "Ready to decide",
        DecisionState::Decided if decision.node == node.id => graph.ending(Inquiry::Choice)?.outcome.name(),
        _ if decision.leaning.as_ref() == Some(&node.id) => "Leaning this way",
        _ => return None,
    };
    Some(words.into())
}

fn detail(node: &Node, status: Status) -> Option<String> {
    match (status, node.polarity, &node.value, &node.amount) {
        (Status::RuledOut | Status::Superseded | Status::Parked, ..) => Some(capitalised(status.name())),
        _ if node.flagged => Some("Worth another look".into()),
        (Status::Resolved, Some(Polarity::Yes), ..) => Some("Settled: yes".into()),
        (Status::Resolved, Some(Polarity::No), ..) => Some("Settled: no".into()),
        (Status::Resolved, None, Some(value), _) => Some(format!("Settled: {value}")),
        (Status::Resolved, ..) => Some("Settled".into()),
        (.., Some(amount)) => Some(amount.to_string()),
        _ => None,
    }
}
