//! The charts, and trying other values on them. Nothing here is stored.

use std::sync::Arc;

use confidence_core::{
    derive::decision::{Decision, Sensitivity, WhatIf},
    quantity::{self, Period, Unit},
    source::words::quoted,
};
use leptos::prelude::*;
use rust_decimal::Decimal;

use super::charts::{cumulative, flip_bar};
use crate::{
    app::Snapshot,
    panels::{
        controls::entry,
        text::{block, heading, line, nothing},
    },
    widgets::{button, focus, short_list},
};

pub fn charts(shown: &Arc<Snapshot>, decision: &Decision) -> AnyView {
    if decision.cumulative().is_none() {
        return nothing();
    }
    let what_if = RwSignal::new(WhatIf::default());
    let (stated, rows) = (shown.clone(), decision.sensitivity());
    let supposed = Memo::new(move |_| Decision::supposing(stated.graph(), &what_if.read()));
    let (for_chart, for_verdict, for_rows) = (shown.clone(), shown.clone(), shown.clone());
    let chart = move || supposed.get().map(|decision| cumulative(for_chart.graph(), &decision));
    let verdict = move || {
        let (decision, graph) = (supposed.get().filter(|_| !what_if.read().values.is_empty())?, for_verdict.graph());
        let said = format!("{} {}", decision.verdict(graph), decision.payback_sentence(graph).unwrap_or_default());
        let reset = button("small", "Back to my figures", move || {
            what_if.set(WhatIf::default());
            focus("decision");
        });
        Some(block(
            "caution",
            vec![line("soft", "With the values you are trying. Nothing is saved."), line("", said), reset],
        ))
    };
    let has_leaning = decision.leaning.is_some();
    block(
        "charts",
        vec![
            chart.into_any(),
            view! { <div role="status">{verdict}</div> }.into_any(),
            heading("What would change it"),
            short_list("flips", Memo::new(move |_| rows.clone()), 6, move |it| {
                row(&for_rows, it, has_leaning, what_if)
            }),
        ],
    )
}

fn row(shown: &Snapshot, row: &Sensitivity, has_leaning: bool, what_if: RwSignal<WhatIf>) -> AnyView {
    let (graph, figure) = (shown.graph(), row.figure.clone());
    let stated =
        graph.node(&figure.node).and_then(|node| node.amount.as_ref()).map(ToString::to_string).unwrap_or_default();
    let name = format!("{stated}, {} of {}", figure.role.name(), quoted(graph.label(&row.option)));
    let turn = match &row.flip {
        Some(flip) => {
            let by = row.percent.map(|it| format!(", {}% {}", it.abs(), if flip.above { "more" } else { "less" }));
            let side = if flip.above { "over" } else { "under" };
            format!("The leaning goes if this is {side} {}{}.", figure.at(flip.at), by.unwrap_or_default())
        }
        None if has_leaning => "No change in this figure alone takes the leaning away.".into(),
        None => "There is no leaning to lose. Try a value to see whether one appears.".into(),
    };
    let id = figure.node.clone();
    let tried = Memo::new(move |_| what_if.read().values.get(&id).copied());
    let field = entry(
        format!("try-{}", figure.node),
        format!("Instead of {stated}"),
        "Try",
        RwSignal::default(),
        move |text| {
            let value = typed_value(&text, figure.unit.as_ref(), figure.per)?;
            what_if.write().values.insert(figure.node.clone(), value);
            Ok(())
        },
    );
    view! { <li>{line("total", name)}{flip_bar(row, tried)}{line("soft", turn)}{field}</li> }.into_any()
}

/// The one value in `text`, which may name the unit and period expected but no others.
pub fn typed_value(text: &str, unit: Option<&Unit>, per: Option<Period>) -> Result<Decimal, &'static str> {
    const ONE_NUMBER: &str = "Write one number, such as 1200, 0.85 or 2.5k.";
    match &quantity::parse(text)[..] {
        // In prose, "2000" is a year. Here it can only be a value.
        [] => text.trim().parse().map_err(|_| ONE_NUMBER),
        [found] => match &found.amount {
            it if it.ambiguous => Err("That can be read in two ways. Write it in full, as 1200 or as 1.2000."),
            it if it.low != it.high => Err(ONE_NUMBER),
            it if it.unit.is_some() && it.unit.as_ref() != unit => {
                Err("That is in another unit. Write it in full, in the unit shown.")
            }
            it if it.per.is_some() && it.per != per => Err("That is for another period. Write it for the one shown."),
            it => Ok(it.low),
        },
        _ => Err(ONE_NUMBER),
    }
}
