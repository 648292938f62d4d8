//! How the person ended an inquiry, and what that rested on.

use confidence_core::{
    NodeId,
    action::Action,
    graph::{Ending, Inquiry},
    source::words::listed,
};
use leptos::prelude::*;

use super::resume_typing;
use crate::{
    app::App,
    panels::{UNDERCUT, overruled_leaning, reason_box},
    session::unsent,
    widgets::{button, live, node_list, when},
};

pub(super) fn endings() -> AnyView {
    let (app, reason) = (App::get(), unsent("reason"));
    let of = move |inquiry| {
        let ending = Memo::new(move |_| app.shown.read().graph().ending(inquiry).cloned());
        live(move || ending.get().map(|ending| untrack(|| record(ending, reason))))
    };
    (of(Inquiry::Cause), of(Inquiry::Choice)).into_any()
}

fn record(ending: Ending, reason: RwSignal<String>) -> AnyView {
    let (app, inquiry) = (App::get(), ending.outcome.inquiry());
    let shown = app.shown.get();
    let chosen = listed(ending.outcome.nodes().iter().map(|id| shown.graph().label(id).to_owned()), "and");
    let against = overruled_leaning(shown.graph(), &ending).map(|words| view! { <p>{words}</p> });
    let is_undercut = move || {
        let shown = app.shown.read();
        match inquiry {
            Inquiry::Choice => shown.assessment.decision.as_ref().is_some_and(|decision| decision.undercut),
            Inquiry::Cause => shown.assessment.rivals.undercut,
        }
    };
    let resume = move || {
        app.act(Action::Resume(inquiry));
        resume_typing();
    };
    let recorded = ending.clone();
    view! {
        <div class="ending" class:undercut=is_undercut>
            <h2 class="eyebrow">{ending.outcome.name()}</h2>
            <p class="wording" dir="auto">{chosen}</p>
            <p class="flag" role="status">
                {live(move || is_undercut().then_some(UNDERCUT))}
            </p>
            {against}
            {when(move || !app.read_only.get(), move || reason_box("reason", &recorded, reason))}
            <p class="reason">{ending.reasoning.join(" ")}</p>
            {part("What it rested on", ending.rested_on)}
            {part("Still unknown at the time", ending.still_unknown)}
            {when(move || !app.read_only.get(), move || button("", "Reopen", resume))}
        </div>
    }
    .into_any()
}

fn part(title: &str, nodes: Vec<NodeId>) -> Option<AnyView> {
    let title = (!nodes.is_empty()).then(|| format!("{title} ({})", nodes.len()))?;
    Some(view! { <details><summary>{title}</summary> {node_list(move || nodes.clone())}</details> }.into_any())
}
