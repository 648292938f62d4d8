//! The open questions with which every search for a cause begins. They follow Kepner and Tregoe's method, and need no
//! model, so the first is on screen at once.

use crate::{
    graph::{Asks, Graph, Node, Relationship},
    source::words::quoted,
};

pub struct OpenQuestion {
    pub asks: Asks,
    pub label: &'static str,
    /// Follows the label, when the question is put.
    prompt: &'static str,
    /// In place of the label, where the opening has partly answered it.
    again: Option<&'static str>,
    pub why: &'static str,
}

pub const QUESTIONS: [OpenQuestion; 6] = [
    OpenQuestion {
        asks: Asks::Change,
        label: "What changed around the time it started?",
        prompt: "Anything new, moved, repaired, bought or done differently counts, even if it seems unrelated.",
        again: Some("What else changed around the time it started?"),
        why: "A new problem usually begins with a change.",
    },
    OpenQuestion {
        asks: Asks::Contrast,
        label: "When or where does it happen, and when or where does it not?",
        prompt: "",
        again: None,
        why: "The cause has to explain both.",
    },
    OpenQuestion {
        asks: Asks::Detail,
        label: "What exactly do you see, hear, smell or measure, and exactly where?",
        prompt: "Look closely, if it is safe to.",
        again: None,
        why: "Different causes leave different marks.",
    },
    OpenQuestion {
        asks: Asks::Difference,
        label: "What is different where or when it happens?",
        prompt: "Think of what is nearby, touches it, feeds it or is in use just then.",
        again: None,
        why: "Whatever is there only when it goes wrong is a suspect.",
    },
    OpenQuestion {
        asks: Asks::Tried,
        label: "What have you already checked or tried, and what happened?",
        prompt: "",
        again: Some("What else have you checked or tried, and what happened?"),
        why: "Then I will not send you to try it again.",
    },
    OpenQuestion {
        asks: Asks::Oddity,
        label: "What else have you noticed that is odd, however small?",
        prompt: "",
        again: None,
        why: "A second symptom often points to the cause of the first.",
    },
];

/// The open question that a clue answers, if it answers one.
pub fn question_to<'a>(graph: &'a Graph, clue: &'a Node) -> Option<&'a Node> {
    graph.targets(&clue.id, Relationship::Supports).find(|it| it.asks_for_clues())
}

/// What that question asks.
pub fn question_of(graph: &Graph, clue: &Node) -> Option<Asks> {
    question_to(graph, clue)?.asks
}

/// Whether every open question has had its turn.
pub fn are_asked(graph: &Graph) -> bool {
    !graph.unsettled().any(|node| node.is_open() && node.asks_for_clues())
}

/// How to put `unknown`, if it is one of these and the person has not reworded it.
pub(super) fn wording(graph: &Graph, unknown: &Node) -> Option<String> {
    let question = QUESTIONS.iter().find(|it| unknown.asks == Some(it.asks) && unknown.label == it.label)?;
    let said = graph.pointing_to(&unknown.id, Relationship::Supports).next();
    let text = match said.zip(question.again) {
        Some((said, again)) => format!("You said {}. {again} {}", quoted(&said.label), question.prompt),
        None => format!("{} {}", question.label, question.prompt),
    };
    Some(text.trim_end().to_owned())
}
