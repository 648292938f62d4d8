//! One cause: where it stands, how the clues bear on it, and its trial.

use std::sync::Arc;

use confidence_core::{
    NodeId,
    action::Action,
    derive::cause::{Fit, Rival, Standing, trial},
    graph::{Graph, Node, Origin, Parked, Polarity},
    source::words::{capitalised, quoted},
};
use leptos::prelude::*;

use crate::{
    app::{App, Snapshot},
    panels::{
        controls::{act, action_menu, may_change},
        frame::{first_few, kept_fold},
        text::{block, line, marked_label, mention, nothing, para, strong},
    },
    widgets::{button, short_list},
};

pub fn card(shown: &Arc<Snapshot>, rival: &Rival) -> AnyView {
    let graph = shown.graph();
    let Some(node) = graph.node(&rival.id) else { return nothing() };
    let name = view! { <h3 dir="auto">{marked_label(node)}</h3> }.into_any();
    let mut parts = vec![block("spread", vec![name, line("badge", capitalised(rival.standing.name()))])];
    parts.push(line("soft", provenance(graph, node, rival)));
    if !node.added.is_empty() {
        let accept = act("small", "That is what I meant", Action::Accept(node.id.clone()));
        parts.push(block("row", vec![line("soft", "The marked words were added by the model."), accept]));
    }
    let unexplained = rival.unexplained(graph);
    parts.extend([
        clues(rival, ("clues for", "For"), rival.supported_by.iter().filter_map(|id| graph.node(id))),
        clues(rival, ("clues against", "Against"), rival.weakened_by.iter().filter_map(|id| graph.node(id))),
        clues(rival, ("clues", "Leaves unexplained"), unexplained),
        weighing(
            shown,
            rival,
            if rival.standing != Standing::Suggested {
                "Correct how the clues bear on it"
            } else {
                "Say how the clues bear on it"
            },
        ),
    ]);
    parts.extend(
        rival.is_to_try.then(|| para("trial", vec![strong("To try: ".into()), trial::wording(node).into_any()])),
    );
    parts.push(block("row", controls(graph, node, rival)));
    view! { <div class="card cause" data-standing=rival.standing.name() role="group" aria-label=node.label.clone()>{parts}</div> }
        .into_any()
}

/// Whose idea it is or, once something has been done about it, what.
fn provenance(graph: &Graph, node: &Node, rival: &Rival) -> &'static str {
    let (result, parked) = trial::of(graph, node).map_or((None, None), |trial| (trial.polarity, trial.parked));
    match (rival.standing, result, parked) {
        (Standing::RuledOut, Some(Polarity::No), _) => "Its trial did not work.",
        (Standing::RuledOut, ..) => "You ruled it out.",
        (_, Some(Polarity::Yes), _) => "Its trial worked.",
        (Standing::Confirmed, ..) => "You confirmed it.",
        (.., Some(Parked::FindingOut)) => "You went to try it.",
        (.., Some(Parked::Skipped)) => "You could not try it.",
        (.., Some(Parked::Unknowable)) => "Its trial showed nothing either way.",
        _ if node.origin == Origin::Person => "Your own idea.",
        _ if node.advice.is_none() && !node.sources.is_empty() => "Something that you mentioned.",
        _ => "The model’s suggestion.",
    }
}

fn clues<'a>(rival: &Rival, (class, name): (&'static str, &str), clues: impl Iterator<Item = &'a Node>) -> AnyView {
    // The card has already said how its trial went.
    let clues = clues.filter(|clue| Some(&clue.id) != rival.trial.as_ref());
    let clues: Vec<_> = clues.map(|clue| para("", vec![mention(clue)])).collect();
    if clues.is_empty() {
        return nothing();
    }
    block(class, vec![strong(name.into()), block("", first_few(format!("{name} {}", rival.id), clues))])
}

/// Every clue, with a menu of how it bears on this cause.
fn weighing(shown: &Arc<Snapshot>, rival: &Rival, summary: &str) -> AnyView {
    let is_clue = |clue: &&Node| Some(&clue.id) != rival.trial.as_ref();
    let clues: Vec<_> = shown.graph().evidence().filter(is_clue).map(|clue| clue.id.clone()).collect();
    if clues.is_empty() || !may_change() {
        return nothing();
    }
    let (shown, rival) = (shown.clone(), rival.clone());
    kept_fold(format!("weighing {}", rival.id), summary.into(), move || {
        let (shown, rival, clues) = (shown.clone(), rival.clone(), clues.clone());
        short_list("bearings", Memo::new(move |_| clues.clone()), 30, move |clue| bearing(shown.graph(), &rival, clue))
    })
}

fn bearing(graph: &Graph, rival: &Rival, clue: &NodeId) -> AnyView {
    let Some(node) = graph.node(clue) else { return nothing() };
    let set = |fit| Action::SetFit { evidence: clue.clone(), explanation: rival.id.clone(), fit };
    let choices = Fit::ALL.map(|fit| (fit.name().to_owned(), set(fit)));
    let label = format!("{} and {}", quoted(&node.label), quoted(graph.label(&rival.id)));
    let current = Fit::ALL.iter().position(|&fit| fit == rival.fit(clue)).unwrap_or_default();
    let menu = action_menu(format!("fit-{clue}-{}", rival.id), (label, "unseen"), choices.into(), current);
    view! { <li class="spread" data-fit=rival.fit(clue).name()><p>{mention(node)}</p>{menu}</li> }.into_any()
}

fn controls(graph: &Graph, node: &Node, rival: &Rival) -> Vec<AnyView> {
    let (app, id) = (App::get(), || node.id.clone());
    let is_errand = trial::of(graph, node).is_some_and(|trial| trial.parked == Some(Parked::FindingOut));
    let mut controls = match rival.standing {
        Standing::RuledOut => vec![act("small", "Bring back", Action::Reopen(id()))],
        Standing::Confirmed => vec![act("small", "I am not sure after all", Action::Try(id()))],
        _ => vec![
            act("small", if is_errand { "Say how it went" } else { "Try this one" }, Action::Try(id())),
            act("small", "I know this is it", Action::ConfirmCause(id())),
            act("small", "Rule it out", Action::Drop(id())),
        ],
    };
    let id = id();
    controls.push(button("quiet small", "Details", move || app.selected.set(Some(id.clone()))));
    controls
}
