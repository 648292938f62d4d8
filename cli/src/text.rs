//! Results as plain text, for a person at a terminal.

use confidence_core::{
    NodeId,
    derive::{
        cause::{SHORTLIST, Standing},
        decision::DecisionState,
        question::Question,
    },
    graph::{Ending, Kind, Node},
    quantity::Quantity,
    source::{DANGER_NOTICE, words::listed},
    view::{DecisionView, ExplanationView, State, TurnView},
};

/// A heading and its indented lines, or nothing if there are no lines.
pub fn section(heading: &str, lines: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let one_line = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    let lines = lines.into_iter().map(|line| one_line(line.as_ref())).filter(|line| !line.is_empty());
    let body: String = lines.map(|line| format!("  {line}\n")).collect();
    if body.is_empty() { body } else { format!("{heading}\n{body}\n") }
}

pub fn state(state: &State) -> String {
    let graph = &state.situation_graph;
    let nodes = graph.nodes.iter().map(|view| &view.node).filter(|node| node.kind != Kind::State);
    [
        section("Get help first", state.danger.then_some(DANGER_NOTICE)),
        section("Situation", [&graph.central_statement]),
        section("Current Understanding", [&state.current_understanding]),
        section("In the graph", nodes.map(node)),
        section(
            "Shortlist",
            state.explanations.iter().filter(|it| it.standing != Standing::RuledOut).take(SHORTLIST).map(explanation),
        ),
        section("Decision", state.decision.iter().flat_map(|it| decision(state, it))),
        section("Conclusion", state.conclusion.iter().flat_map(|it| ending(state, it))),
        progress(state),
    ]
    .concat()
}

/// What the turn did and what comes next.
pub fn progress(state: &State) -> String {
    let next = match (&state.unread_answer, &state.selected_question) {
        (Some(unread), _) => section("Saved, but not yet read", [unread]),
        (None, Some(asked)) => question(asked),
        (None, None) => "There is no further question.\n\n".to_owned(),
    };
    state.turn.as_ref().map(turn).unwrap_or_default() + &next
}

fn node(node: &Node) -> String {
    format!("[{}] {}, {}: {}", node.id, node.kind.name(), node.status.name(), node.statement())
}

fn explanation(it: &ExplanationView) -> String {
    let trial = it.trial.as_ref().map(|trial| format!(" To try: {trial}")).unwrap_or_default();
    format!("[{}] {} ({}).{trial}", it.node_id, it.label, it.standing.name())
}

fn label(state: &State, id: &NodeId) -> String {
    let found = state.situation_graph.nodes.iter().find(|view| view.node.id == *id);
    found.map_or_else(|| id.to_string(), |view| view.node.label.clone())
}

fn decision(state: &State, decision: &DecisionView) -> Vec<String> {
    if let Some(record) = &decision.record {
        let undercut = decision.undercut.then(|| "Something that this rested on has changed since.".to_owned());
        return ending(state, record).into_iter().chain(undercut).collect();
    }
    let standing = match decision.state {
        DecisionState::Open => "Open.",
        DecisionState::Ready => "Ready: no open question would change the choice.",
        DecisionState::Decided => "Decided.",
    };
    [standing.to_owned()].into_iter().chain(decision.reasoning.iter().cloned()).collect()
}

fn ending(state: &State, ending: &Ending) -> Vec<String> {
    let chosen = listed(ending.outcome.nodes().iter().map(|id| label(state, id)), "and");
    let verdict = [ending.outcome.name(), &chosen].join(if chosen.is_empty() { "" } else { ": " });
    [verdict].into_iter().chain(ending.reasoning.iter().cloned()).collect()
}

fn turn(turn: &TurnView) -> String {
    let calls = match turn.calls {
        0 => String::new(),
        1 => " (1 model call)".to_owned(),
        calls => format!(" ({calls} model calls)"),
    };
    let violations = turn.violations.iter().map(|violation| violation.message.clone());
    if !turn.accepted {
        return section(&format!("Rejected, so nothing changed{calls}"), violations);
    }
    let mut receipt: Vec<_> = turn.receipt.iter().map(|line| format!("{}: {}", line.verb, line.text)).collect();
    receipt.extend(receipt.is_empty().then(|| "Nothing in the graph.".to_owned()));
    let receipt = receipt.iter().map(|line| line.trim_end_matches([':', ' ']));
    section(&format!("What changed{calls}"), receipt) + &section("The validator noted", violations)
}

fn question(question: &Question) -> String {
    let check = question.check.as_ref().map(|check| format!("To find out: {check}"));
    let lines = [question.text.clone(), format!("Why: {}", question.reason)];
    let choices = question
        .choices
        .iter()
        .chain(&question.ways_out)
        .map(|choice| format!("{}: {}", choice.label, serde_json::to_string(&choice.action).unwrap_or_default()));
    section("Next question", lines.into_iter().chain(check)) + &section("Or, with `act --action`", choices)
}

pub fn quantities(found: &[Quantity]) -> String {
    let line = |quantity: &Quantity| {
        let doubt = if quantity.amount.ambiguous { " (needs checking)" } else { "" };
        format!("“{}” is {}{doubt}", quantity.span, quantity.amount)
    };
    if found.is_empty() { "No quantities.".to_owned() } else { section("Quantities", found.iter().map(line)) }
}
