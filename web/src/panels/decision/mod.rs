//! The options side by side, what the figures say, and the person's own choice.

mod charts;
mod options;
mod trying;

use std::sync::Arc;

use confidence_core::{
    action::Action,
    derive::decision::{Decision, DecisionState, Obstacle, Uncountable, duration},
    graph::{Inquiry, Kind, Outcome, Rate},
    quantity::{Unit, format_value},
    source::words::quoted,
};
use leptos::prelude::*;
pub use options::assignment;
use rust_decimal::Decimal;

use super::{
    controls::{act, action_entry, action_menu, entry, may_change},
    frame::{fold, panel},
    record::record,
    text::{block, heading, line, mention, nothing, title, titled_list},
};
use crate::{
    app::{App, Snapshot},
    guided::Sort,
};

#[component]
pub fn DecisionView() -> impl IntoView {
    let new_option = RwSignal::default();
    panel(
        "decision",
        "Decision",
        || (),
        move |shown| {
            let Some(decision) = &shown.assessment.decision else { return Vec::new() };
            let graph = shown.graph();
            let ending = graph.ending(Inquiry::Choice);
            vec![
                title(graph.label(&decision.node)),
                ending.map_or_else(nothing, |ending| record(shown, ending, decision.undercut)),
                verdict(shown, decision),
                block("options", decision.options.iter().map(|it| options::card(shown, decision, it)).collect()),
                options::unassigned(shown),
                titled_list("Goals", graph.of_kind(Kind::Goal).map(mention)),
                titled_list("Limits", graph.of_kind(Kind::Constraint).map(mention)),
                action_entry("new-option", "Another option", "Add", new_option, |text| Sort::Option.add(text)),
                trying::charts(shown, decision),
                if ending.is_none() && may_change() { choice(shown, decision) } else { nothing() },
            ]
        },
    )
}

fn verdict(shown: &Snapshot, decision: &Decision) -> AnyView {
    let graph = shown.graph();
    let mut parts = vec![line("verdict", decision.verdict(graph))];
    parts.extend(decision.payback_sentence(graph).map(|payback| line("", payback)));
    parts.extend(decision.standing().any(|option| option.has_figures(true)).then(|| horizon(decision)));
    if let Some(Obstacle::Uncountable(Uncountable::NoRate { from, to })) = &decision.obstacle {
        parts.push(rate(from, to, None));
    }
    parts.extend(graph.rates().iter().cloned().map(|given| {
        let summary = format!("Rate used: {} is {}", one(&given.from), format_value(given.factor, Some(&given.to)));
        if may_change() {
            fold(summary, move || rate(&given.from, &given.to, Some(given.factor)))
        } else {
            line("soft", summary)
        }
    }));
    block("summary", parts)
}

fn horizon(decision: &Decision) -> AnyView {
    let mut spans = vec![None, Some(6), Some(12), Some(24), Some(36), Some(60), Some(120), Some(240)];
    let current = spans.binary_search(&decision.horizon_months).unwrap_or_else(|place| {
        spans.insert(place, decision.horizon_months);
        place
    });
    let name = |months: Option<u32>| months.map_or("Anything from 1 to 10 years".into(), |it| duration(it.into()));
    let choices = spans.into_iter().map(|months| (name(months), Action::SetHorizon(months))).collect();
    action_menu("horizon".into(), ("Judge over".into(), ""), choices, current)
}

fn one(unit: &Unit) -> String {
    format_value(Decimal::ONE, Some(unit))
}

fn rate(from: &Unit, to: &Unit, given: Option<Decimal>) -> AnyView {
    if !may_change() {
        return nothing();
    }
    let (app, from, to) = (App::get(), from.clone(), to.clone());
    let draft = RwSignal::new(given.map(|factor| format_value(factor, None)).unwrap_or_default());
    entry(
        format!("rate-{from}-{to}"),
        format!("{} is how much in {to}?", one(&from)),
        "Use this rate",
        draft,
        move |text| {
            let factor = trying::typed_value(&text, Some(&to), None)?;
            app.act(Action::SetRate(Rate { from: from.clone(), to: to.clone(), factor }));
            Ok(())
        },
    )
}

fn choice(shown: &Arc<Snapshot>, decision: &Decision) -> AnyView {
    let standing = match decision.state {
        DecisionState::Ready => "No open question could change the choice. It is yours to make.",
        _ => "Some things are still open. You can decide now all the same, and the record will say what was unknown.",
    };
    let choose = decision.standing().map(|option| {
        let label = format!("Choose {}", quoted(shown.graph().label(&option.id)));
        act("", label, Action::End(Outcome::Chose(option.id.clone())))
    });
    let buttons = choose.chain([act("quiet", "End without deciding", Action::End(Outcome::NoDecision))]);
    block("", vec![heading("Your choice"), line("soft", standing), block("row", buttons.collect())])
}
