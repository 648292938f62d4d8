//! The worksheet of a choice, what its figures say, and the person's own decision.

mod cell;
mod charts;
mod figures;
mod sheet;
mod trying;

use confidence_core::{
    action::Action,
    derive::decision::{Decision, DecisionState, Obstacle, OptionTotals, Uncountable, duration},
    graph::{Inquiry, Outcome, Rate},
    quantity::{Unit, format_value},
    source::words::quoted,
};
pub use figures::places;
use leptos::prelude::*;
use rust_decimal::Decimal;

use super::{
    controls::{act, action_entry, action_menu, entry, may_change},
    frame::{fold, panel},
    record::{reason_box, record},
    text::{block, heading, line, nothing, title},
};
use crate::{
    app::{App, Snapshot},
    guided::Sort,
    session::unsent,
    widgets::button,
};

/// Options drawn at first, and added at each request for more.
const PAGE: usize = 12;

#[component]
pub fn DecisionView() -> impl IntoView {
    let [option, goal, limit, reason] =
        ["new-option", "new-goal", "new-limit", "worksheet-reason"].map(unsent::<String>);
    let (drafts, added_rows, most) = (unsent("cells"), RwSignal::new(Vec::new()), RwSignal::new(PAGE));
    panel(
        "decision",
        "Decision",
        move || _ = (added_rows.track(), most.track()),
        move |shown| {
            let Some(decision) = &shown.assessment.decision else { return Vec::new() };
            let graph = shown.graph();
            let ending = graph.ending(Inquiry::Choice);
            let is_drawn = |(place, option): &(usize, &OptionTotals)| {
                *place < most.get()
                    || [&decision.leaning, &decision.cheapest].iter().any(|it| it.as_ref() == Some(&option.id))
            };
            let options: Vec<_> = decision.options.iter().enumerate().filter(is_drawn).map(|(_, it)| it).collect();
            let more = match decision.options.len() - options.len() {
                0 => nothing(),
                rest => button("small", format!("Show more options ({rest} left)"), move || *most.write() += PAGE),
            };
            let adder =
                |id, label, draft, sort: Sort| action_entry(id, label, "Add", draft, move |text| sort.add(text));
            let adders = [
                adder("new-goal", "Besides money", goal, Sort::Goal),
                adder("new-limit", "A hard limit", limit, Sort::Limit),
            ];
            vec![
                title(graph.label(&decision.node)),
                ending.map_or_else(nothing, |it| {
                    record(shown, it, decision.undercut, reason_box("worksheet-reason", it, reason))
                }),
                verdict(shown, decision),
                sheet::sheets(shown, decision, &options, added_rows, drafts),
                more,
                adder("new-option", "Another option", option, Sort::Option),
                figures::terms(shown, drafts, adders),
                if ending.is_none() && may_change() { choice(shown, decision, &options) } else { nothing() },
                trying::charts(shown, decision),
            ]
        },
    )
}

fn verdict(shown: &Snapshot, decision: &Decision) -> AnyView {
    let graph = shown.graph();
    let mut parts = vec![line("verdict", decision.verdict(graph))];
    parts.extend(decision.payback_sentence(graph).map(|payback| line("", payback)));
    parts.extend((decision.depends_on_time() || decision.horizon_months.is_some()).then(|| horizon(decision)));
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

fn choice(shown: &Snapshot, decision: &Decision, options: &[&OptionTotals]) -> AnyView {
    let standing = match decision.state {
        DecisionState::Ready => "No open question could change the choice. It is yours to make.",
        _ => "Some things are still open. You can decide now all the same, and the record will say what was unknown.",
    };
    let choose = options.iter().filter(|option| !option.is_out).map(|option| {
        let label = format!("Choose {}", quoted(shown.graph().label(&option.id)));
        act("choice", label, Action::End(Outcome::Chose(option.id.clone())))
    });
    let buttons = choose.chain([act("quiet", "End without deciding", Action::End(Outcome::NoDecision))]);
    block("", vec![heading("Your choice"), line("soft", standing), block("row", buttons.collect())])
}
