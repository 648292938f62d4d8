//! The question that is left when no other is worth asking: is this enough?
//!
//! Running out of questions does not mean that it is, so the wording says what is still unknown.

use super::{
    cause,
    decision::{self, Materiality},
    priority::Priorities,
    question::{Question, QuestionKind},
};
use crate::{
    graph::{Aim, Inquiry, Node, Topic},
    source::words::quoted,
};

pub(super) fn question(priorities: &Priorities) -> Option<Question> {
    let graph = priorities.graph;
    let is_searching = graph.aim() == Some(Aim::Cause) && graph.ending(Inquiry::Cause).is_none();
    let (text, standing, choices) = match priorities.decision.filter(|_| !is_searching) {
        Some(decision) => decision::questions::ending(graph, decision),
        None => cause::questions::ending(graph, priorities.rivals),
    };
    let said_enough = graph.was_asked(&Topic::Sufficiency);
    let text = if said_enough { "Then it is yours to decide. Which of these shall I record?".into() } else { text };
    let reason = format!("{standing} {}", still_unknown(priorities)).trim_end().to_owned();
    Some(
        Question::new(QuestionKind::Sufficiency, &graph.anchor()?.id, Topic::Sufficiency, text, reason)
            .offering(choices),
    )
}

fn still_unknown(priorities: &Priorities) -> String {
    let graph = priorities.graph;
    // What cannot be known is not worth asking, but it could still change the outcome.
    let bears =
        |unknown| priorities.decision.is_none_or(|decision| decision.bearing(graph, unknown) != Materiality::None);
    let is_passed = |unknown: &Node| unknown.asks.is_some() && unknown.parked.is_some();
    let open = graph.unsettled().filter(|it| !priorities.rivals.is_spent(graph, it) && !is_passed(it) && bears(it));
    let open: Vec<_> = open.collect();
    match &open[..] {
        [] if graph.conflicts().next().is_some() => "Two things that you said still conflict.".into(),
        [] if graph.confirmations().next().is_some() => "One of my readings is still unconfirmed.".into(),
        [] if priorities.decision.is_some_and(|it| it.obstacle.is_some()) => "That is still unsettled.".into(),
        [] if priorities.decision.is_none() => String::new(),
        [] => "No open question could change that.".into(),
        [only] => format!("One thing that could matter is still unknown: {}", quoted(&only.label)),
        [first, ..] => {
            format!("{} things that could matter are still unknown, among them {}", open.len(), quoted(&first.label))
        }
    }
}
