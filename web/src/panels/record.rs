//! How an inquiry ended, and what that rested on.

use std::sync::Arc;

use confidence_core::{
    action::Action,
    graph::{Ending, Graph, Outcome},
    source::words::{listed, quoted},
};
use leptos::prelude::*;

use super::{
    controls::{act, action_entry},
    frame::fold,
    text::{block, heading, line, mention, nothing, titled_list},
};
use crate::app::Snapshot;

pub const UNDERCUT: &str = "Something that this rested on has changed since. It is worth another look.";

/// Says so, if the person chose one option while the figures leaned towards another.
pub fn overruled_leaning(graph: &Graph, ending: &Ending) -> Option<String> {
    let leaning = ending.leaning.as_ref()?;
    matches!(&ending.outcome, Outcome::Chose(option) if option != leaning)
        .then(|| format!("The figures leaned towards {}.", quoted(graph.label(leaning))))
}

/// Asks why the person chose as they did, until they have said.
pub fn reason_box(id: &str, ending: &Ending, draft: RwSignal<String>) -> AnyView {
    const NAME: &str = "Your reason";
    let is_given = ending.reasoning.first().is_some_and(|first| first.starts_with(NAME));
    if is_given || !matches!(ending.outcome, Outcome::Chose(_)) {
        return nothing();
    }
    action_entry(id, NAME, "Record it", draft, Action::GiveReason)
}

/// `prompt` is whatever is still to be asked about the ending.
pub fn record(shown: &Arc<Snapshot>, ending: &Ending, undercut: bool, prompt: AnyView) -> AnyView {
    let graph = shown.graph();
    let named = listed(ending.outcome.nodes().iter().map(|id| quoted(graph.label(id))), "and");
    let against = overruled_leaning(graph, ending);
    let unknown = ending.still_unknown.iter().filter_map(|id| graph.node(id)).filter(|it| it.is_shown());
    let reasoning = ending.reasoning.clone();
    block(
        "card record",
        vec![
            heading(format!("{}{}{named}", ending.outcome.name(), if named.is_empty() { "" } else { ": " })),
            if undercut { line("caution", UNDERCUT) } else { nothing() },
            against.map_or_else(nothing, |against| line("", against)),
            prompt,
            titled_list("Still unknown at the time", unknown.map(mention)),
            fold("What it rested on", move || block("", reasoning.iter().map(|it| line("remark", it)).collect())),
            act("small", "Reopen", Action::Resume(ending.outcome.inquiry())),
        ],
    )
}
