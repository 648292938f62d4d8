//! Trials: what the person is asked to try, and the unknown that records how it went.

use crate::{
    graph::{Asks, Graph, Node, Polarity, Relationship},
    source::words::{as_sentence, quoted},
};

/// Goes with every trial, since neither code nor a small model can be sure what one involves.
pub const SAFETY: &str = "Do only what is safe and can be undone. Leave gas to a registered gas engineer, mains wiring to \
    an electrician, heights to a roofer, brakes, steering and machinery to a mechanic, and health or medicines to a \
    doctor or vet. In an emergency, call your emergency number.";

/// The test that suits most suspects.
pub const DO_WITHOUT: &str = "If it can safely be undone, swapped or done without, see whether the problem then stops.";

/// The unknown that records the trial of an explanation.
pub fn of<'a>(graph: &'a Graph, explanation: &'a Node) -> Option<&'a Node> {
    graph.targets(&explanation.id, Relationship::ExpectsYes).find(|it| it.asks == Some(Asks::Trial))
}

/// The explanation that a trial is of.
pub fn suspect<'a>(graph: &'a Graph, trial: &'a Node) -> Option<&'a Node> {
    graph.pointing_to(&trial.id, Relationship::ExpectsYes).next().filter(|_| trial.asks == Some(Asks::Trial))
}

/// The suspect that was put to a trial, even if what the person found has since taken its place.
pub fn first_suspect<'a>(graph: &'a Graph, trial: &Node) -> Option<&'a Node> {
    graph.node(&graph.links(&trial.id).find(|edge| edge.relationship == Relationship::ExpectsYes)?.from)
}

pub fn has_worked(graph: &Graph, explanation: &Node) -> bool {
    of(graph, explanation).is_some_and(|trial| trial.polarity == Some(Polarity::Yes))
}

/// A trial may work for another reason than the suspect named, so the person must also have stood by the explanation.
pub(super) fn confirms(graph: &Graph, explanation: &Node) -> bool {
    explanation.is_firm() && of(graph, explanation).is_none_or(|trial| trial.polarity == Some(Polarity::Yes))
}

/// What to do to try an explanation: the adviser's wording if there is one, or else code's.
pub fn wording(explanation: &Node) -> String {
    explanation.check.as_deref().map_or_else(|| format!("Look it over closely. {DO_WITHOUT}"), as_sentence)
}

/// The trial as a question.
pub fn question(explanation: &Node) -> String {
    format!("Next to test: {}. {} Did that show it to be the cause?", quoted(&explanation.label), wording(explanation))
}
