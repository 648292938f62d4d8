//! The question that is left when no other is worth asking: is this enough?
//!
//! Running out of questions does not mean that it is, so the wording says what is still unknown.

use super::{
    decision::{Decision, Materiality},
    explanations::Rival,
    priority::Priorities,
    question::{Choice, Question, QuestionKind},
};
use crate::{
    NodeId,
    action::Action,
    graph::{Graph, Outcome, Topic},
    source::words::{listed, quoted, shorten},
};

pub(super) fn question(priorities: &Priorities) -> Option<Question> {
    let graph = priorities.graph;
    let (text, standing, choices) = match priorities.decision {
        Some(decision) => about_choice(graph, decision),
        None => about_cause(priorities),
    };
    let said_enough = graph.was_asked(&Topic::Sufficiency);
    let text = if said_enough { "Then it is yours to decide. Which of these shall I record?".into() } else { text };
    let reason = format!("{standing} {}", still_unknown(priorities));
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
    let open: Vec<_> = graph.unsettled().filter(|it| !priorities.rivals.is_spent(graph, &it.id) && bears(it)).collect();
    match &open[..] {
        [] if graph.conflicts().next().is_some() => "Two things that you said still conflict.".into(),
        [] if graph.confirmations().next().is_some() => "One of my readings is still unconfirmed.".into(),
        [] if priorities.decision.is_some_and(|it| it.obstacle.is_some()) => "That is still unsettled.".into(),
        [] => "No open question could change that.".into(),
        [only] => format!("One thing that could matter is still unknown: {}", quoted(&only.label)),
        [first, ..] => {
            format!("{} things that could matter are still unknown, among them {}", open.len(), quoted(&first.label))
        }
    }
}

fn about_choice(graph: &Graph, decision: &Decision) -> (String, String, Vec<Choice>) {
    let names = || decision.standing().map(|option| quoted(graph.label(&option.id)));
    let text = match names().count() {
        0 => "Is there another option, or a limit that could give?".into(),
        1 => format!(
            "Could anything else change your mind about {}, or is this enough to choose?",
            listed(names(), "and")
        ),
        _ => format!(
            "Could anything else change the choice between {}, or is this enough to choose?",
            listed(names(), "and")
        ),
    };
    let choose = decision.standing().map(|option| {
        let label = format!("Choose {}", quoted(&shorten(graph.label(&option.id), 60)));
        Choice::new(label, Action::End(Outcome::Chose(option.id.clone())))
    });
    let choices = choose.chain([Choice::new("End without deciding", Action::End(Outcome::NoDecision))]);
    (text, decision.verdict(graph), choices.collect())
}

fn about_cause(priorities: &Priorities) -> (String, String, Vec<Choice>) {
    let graph = priorities.graph;
    let (supported, untested): (Vec<_>, Vec<_>) =
        priorities.rivals.live().partition(|rival| !rival.supported_by.is_empty());
    let ids = |rivals: &[&Rival]| rivals.iter().map(|rival| rival.id.clone()).collect::<Vec<_>>();
    let (supported, untested) = (ids(&supported), ids(&untested));
    let names = |ids: &[NodeId]| listed(ids.iter().map(|id| quoted(graph.label(id))), "and");
    let standing = match (&supported[..], &untested[..]) {
        ([], []) if priorities.rivals.explanations.is_empty() => "I have no further question to suggest.".into(),
        ([], []) => "Every explanation so far is ruled out, so the cause is something else.".into(),
        ([], left) => format!("Nothing yet speaks for {}, and it may be something else.", names(left)),
        (fitting, _) => format!("What you found fits {}, though it may still be something else.", names(fitting)),
    };
    let found = supported.iter().map(|id| ("Cause found", id, Outcome::CauseFound(vec![id.clone()])));
    let guessed = if supported.is_empty() { &untested } else { &supported };
    let guesses = guessed.iter().map(|id| ("Best guess", id, Outcome::BestGuess(vec![id.clone()])));
    let mut choices: Vec<_> = found
        .chain(guesses)
        .map(|(kind, id, outcome)| {
            Choice::new(format!("{kind}: {}", shorten(graph.label(id), 60)), Action::End(outcome))
        })
        .collect();
    if supported.len() > 1 {
        choices.push(Choice::new("These act together", Action::End(Outcome::CauseFound(supported.clone()))));
    }
    choices.push(Choice::new("End here: not established", Action::End(Outcome::NotEstablished)));
    ("Have you noticed anything else that could bear on this, or is this enough for now?".into(), standing, choices)
}
