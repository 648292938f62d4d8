//! With no model, only the person can say which option a sum belongs to. This leads them to where that is done.

use confidence_core::{derive::decision::DecisionState, graph::Role, quantity::Unit};
use leptos::prelude::*;

use crate::{
    app::{App, Snapshot},
    shell::{Tab, TabChoice},
    widgets::{button, live},
};

pub(super) fn uncounted_sums() -> AnyView {
    let (app, tabs) = (App::get(), TabChoice::get());
    let words = Memo::new(move |_| reminder(&app.shown.read()));
    let draw = move |words: String| {
        let open = button("small", "Open the Decision tab", move || tabs.open(Tab::Decision));
        view! { <div class="check row"><p>{words}</p>{open}</div> }
    };
    live(move || words.get().map(draw))
}

fn reminder(shown: &Snapshot) -> Option<String> {
    shown.assessment.decision.as_ref().filter(|decision| decision.state != DecisionState::Decided)?;
    let loose = shown.graph().nodes().filter(|node| node.is_evidence() && node.role == Some(Role::Neither));
    let amounts = loose.filter_map(|node| node.amount.as_ref());
    let mut sums = amounts.filter(|amount| matches!(amount.unit, Some(Unit::Currency(_))));
    Some(match (sums.next()?, sums.count()) {
        (only, 0) => format!("{only} is not counted until you say which option it belongs to."),
        (_, more) => format!("{} sums are not counted until you say which options they belong to.", more + 1),
    })
}
