//! Rival explanations against the evidence. There is no score and no winner.

mod contrast;
mod table;

use std::sync::Arc;

use confidence_core::{
    NodeId,
    action::Action,
    derive::explanations::Rival,
    graph::{Inquiry, Origin, Outcome, Status},
    source::words::shorten,
};
use leptos::prelude::*;

use super::{
    controls::{act, action_entry, may_change},
    frame::{first_few, panel},
    record::record,
    text::{block, heading, line, marked_label, nothing, remark, title},
};
use crate::{
    app::{App, Snapshot},
    guided::Sort,
    widgets::button,
};

#[component]
pub fn RivalsView() -> impl IntoView {
    let (new_explanation, pair, shows_all) = (RwSignal::default(), RwSignal::new([0, 1]), RwSignal::new(false));
    panel(
        "explanations",
        "Explanations",
        move || shows_all.track(),
        move |shown| {
            let rivals = &shown.assessment.rivals;
            let ending = shown.graph().ending(Inquiry::Cause);
            let mut cards: Vec<_> = rivals.explanations.iter().map(|rival| card(shown, rival)).collect();
            let other = "Always possible. Causes can also act together.";
            cards.push(block("card option out", vec![heading("Something else"), line("soft", other)]));
            vec![
                title("What could explain it?"),
                ending.map_or_else(nothing, |ending| record(shown, ending, rivals.undercut)),
                block("options", cards),
                action_entry("new-explanation", "Another explanation", "Add", new_explanation, |text| {
                    Sort::Explanation.add(text)
                }),
                table::table(shown, shows_all),
                contrast::contrast(shown, pair),
                if ending.is_none() && may_change() { endings(shown) } else { nothing() },
            ]
        },
    )
}

fn card(shown: &Snapshot, rival: &Rival) -> AnyView {
    let Some(node) = shown.graph().node(&rival.id) else { return nothing() };
    let (app, id) = (App::get(), node.id.clone());
    let whose = if node.origin == Origin::Person { "Yours" } else { "A suggestion" };
    let (standing, grounds) = match (&rival.ruled_out_by[..], &rival.supported_by[..]) {
        _ if node.status == Status::RuledOut => ("dropped", &[][..]),
        ([], []) => ("not yet tested", &[][..]),
        ([], support) => ("still standing", support),
        (against, _) => ("ruled out", against),
    };
    let mut parts =
        vec![view! { <h3>{marked_label(node)}</h3> }.into_any(), line("badge", format!("{whose} · {standing}"))];
    if !node.added.is_empty() {
        parts.push(line("soft", "The marked words were added by the model."));
        parts.push(act("small", "That is what I meant", Action::Accept(id.clone())));
    }
    let verb = if rival.is_out { "Conflicts with" } else { "Fits" };
    parts.extend(first_few(id.to_string(), grounds.iter().map(|item| remark(shown, verb, item)).collect()));
    parts.extend(
        (rival.hangs_on().is_some() && !grounds.is_empty()).then(|| line("soft", "That hangs on this one item.")),
    );
    parts.push(button("quiet small", "Details", move || app.selected.set(Some(id.clone()))));
    let class = if rival.is_out { "card option out" } else { "card option" };
    view! { <div class=class role="group" aria-label=node.label.clone()>{parts}</div> }.into_any()
}

/// "Cause found" is offered only for what some evidence singles out.
fn endings(shown: &Arc<Snapshot>) -> AnyView {
    let live = shown.assessment.rivals.live();
    let supported: Vec<_> = live.clone().filter(|it| !it.supported_by.is_empty()).map(|it| it.id.clone()).collect();
    let end = |kind: &str, id: &NodeId, outcome: fn(Vec<NodeId>) -> Outcome| {
        act(
            "small",
            format!("{kind}: {}", shorten(shown.graph().label(id), 60)),
            Action::End(outcome(vec![id.clone()])),
        )
    };
    let mut buttons: Vec<_> = supported.iter().map(|id| end("Cause found", id, Outcome::CauseFound)).collect();
    if supported.len() > 1 {
        buttons.push(act("small", "Those act together", Action::End(Outcome::CauseFound(supported.clone()))));
    }
    buttons.extend(live.map(|rival| end("Best guess", &rival.id, Outcome::BestGuess)));
    buttons.push(act("quiet small", "End here: not established", Action::End(Outcome::NotEstablished)));
    block("", vec![heading("Your conclusion"), block("row", buttons)])
}
