//! The shortlist of causes, in the order worth trying. There is no score, and only the person confirms one.

mod card;
mod contrast;

use std::sync::Arc;

use card::card;
use confidence_core::{
    action::Action,
    derive::cause::{Rival, Standing, trial::SAFETY},
    graph::{Inquiry, Outcome},
    source::words::shorten,
};
use leptos::prelude::*;

use super::{
    controls::{act, action_entry, may_change},
    frame::{kept_fold, panel},
    record::record,
    text::{block, heading, line, nothing, title},
};
use crate::{app::Snapshot, guided::Sort, session::unsent, widgets::short_list};

#[component]
pub fn RivalsView() -> impl IntoView {
    let (new_cause, pair) = (unsent("new-cause"), RwSignal::new([0, 1]));
    panel(
        "explanations",
        "Explanations",
        || (),
        move |shown| {
            let rivals = &shown.assessment.rivals;
            let ending = shown.graph().ending(Inquiry::Cause);
            let others = rivals.live().skip(rivals.shortlist().count());
            vec![
                title("What could be causing it?"),
                ending.map_or_else(nothing, |ending| record(shown, ending, rivals.undercut, nothing())),
                shortlist(shown),
                action_entry("new-cause", "Another cause", "Add", new_cause, |text| Sort::Explanation.add(text)),
                if ending.is_none() && may_change() { endings(shown) } else { nothing() },
                block(
                    "folds",
                    vec![
                        folded(shown, "Other suspects", others),
                        folded(shown, "Ruled out", rivals.explanations.iter().filter(|rival| rival.is_out())),
                        contrast::contrast(shown, pair),
                    ],
                ),
            ]
        },
    )
}

fn shortlist(shown: &Arc<Snapshot>) -> AnyView {
    let rivals = &shown.assessment.rivals;
    if rivals.explanations.is_empty() {
        return line("soft", "No suspects yet. They gather here as you answer, and you can add your own.");
    } else if rivals.live().next().is_none() {
        return line("soft", "Every suspect so far is ruled out, so the cause is something else.");
    }
    let unproven = rivals.shortlist().filter(|rival| rival.standing != Standing::Confirmed);
    let unproven: Vec<_> = unproven.map(|rival| rival.id.clone()).collect();
    let is_open = rivals.confirmed().next().is_none();
    let mut parts = Vec::new();
    parts.extend(
        is_open.then(|| line("soft", "Each is only a suspect until you try it. It may also be something else.")),
    );
    parts.extend(rivals.shortlist().map(|rival| card(shown, rival)));
    parts.extend(is_open.then(|| block("row", vec![act("small", "None of these", Action::DropAll(unproven))])));
    parts.extend(rivals.to_try().next().map(|_| line("soft", SAFETY)));
    block("shortlist", parts)
}

fn folded<'a>(shown: &Arc<Snapshot>, name: &str, rivals: impl Iterator<Item = &'a Rival>) -> AnyView {
    let (shown, rivals) = (shown.clone(), rivals.cloned().collect::<Vec<_>>());
    if rivals.is_empty() {
        return nothing();
    }
    kept_fold(name.into(), format!("{name} ({})", rivals.len()), move || {
        let (shown, rivals) = (shown.clone(), rivals.clone());
        short_list("", Memo::new(move |_| rivals.clone()), 10, move |it| {
            view! { <li>{card(&shown, it)}</li> }.into_any()
        })
    })
}

/// "Cause found" is offered only for what the person has confirmed.
fn endings(shown: &Snapshot) -> AnyView {
    let confirmed: Vec<_> = shown.assessment.rivals.confirmed().map(|rival| rival.id.clone()).collect();
    let found = confirmed.iter().map(|id| {
        let label = format!("Cause found: {}", shorten(shown.graph().label(id), 60));
        act("choice", label, Action::End(Outcome::CauseFound(vec![id.clone()])))
    });
    let mut buttons: Vec<_> = found.collect();
    if confirmed.len() > 1 {
        buttons.push(act("choice", "These act together", Action::End(Outcome::CauseFound(confirmed))));
    }
    buttons.push(act("", "End here: not established", Action::End(Outcome::NotEstablished)));
    block("", vec![heading("Your conclusion"), block("row", buttons)])
}
