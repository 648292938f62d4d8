//! Any two explanations side by side: what each expects, and what would tell them apart.

use std::sync::Arc;

use confidence_core::{NodeId, action::Action, derive::cause::Test, graph::Polarity, source::words::shorten};
use leptos::prelude::*;

use crate::{
    app::Snapshot,
    panels::{
        controls::{act, menu},
        frame::kept_fold,
        text::{block, line, mention, nothing, titled_list},
    },
};

pub fn contrast(shown: &Arc<Snapshot>, pair: RwSignal<[usize; 2]>) -> AnyView {
    if shown.assessment.rivals.explanations.len() < 2 {
        return nothing();
    }
    let shown = shown.clone();
    kept_fold("contrast".into(), "Compare two".into(), move || picked(&shown, pair))
}

fn picked(shown: &Arc<Snapshot>, pair: RwSignal<[usize; 2]>) -> AnyView {
    let ids: Vec<_> = shown.assessment.rivals.explanations.iter().map(|rival| rival.id.clone()).collect();
    let last = ids.len() - 1;
    let menus = [(0, "First"), (1, "Second")].map(|(side, label): (usize, &str)| {
        let names = ids.iter().map(|id| shorten(shown.graph().label(id), 50)).collect();
        let current = pair.get_untracked()[side].min(last);
        menu(format!("contrast-{side}"), (label.into(), ""), names, current, true, move |place| {
            pair.write()[side] = place
        })
    });
    let shown = shown.clone();
    let result = move || compared(&shown, pair.get().map(|place| &ids[place.min(last)]));
    block("contrast", vec![block("row", menus.into()), result.into_any()])
}

fn compared(shown: &Snapshot, pair: [&NodeId; 2]) -> AnyView {
    let graph = shown.graph();
    let Some(contrast) = shown.assessment.rivals.contrast(graph, pair).filter(|_| pair[0] != pair[1]) else {
        return line("soft", "Pick two different explanations.");
    };
    let item = |id: &NodeId, words: String| {
        let Some(node) = graph.node(id) else { return nothing() };
        let ask =
            if node.is_unsettled() { act("small", "Ask me this one", Action::Ask(id.clone())) } else { nothing() };
        block("spread", vec![block("", vec![mention(node), line("soft", words)]), ask])
    };
    let test = |test: &Test| {
        let [first, second] = test.expects.map(|answer| match answer {
            Some(Polarity::Yes) => "a yes",
            Some(Polarity::No) => "a no",
            None => "nothing",
        });
        item(&test.unknown, format!("The first expects {first}, the second {second}."))
    };
    let open = contrast.tests.iter().filter(|test| graph.node(&test.unknown).is_some_and(|node| node.is_unsettled()));
    let (apart, alike): (Vec<_>, Vec<_>) = open.partition(|test| test.tells_apart());
    let differing =
        contrast.differing.iter().map(|(id, [a, b])| item(id, format!("First: {}. Second: {}.", a.name(), b.name())));
    let shared = contrast.shared.iter().map(|(id, fit)| item(id, format!("Both: {}.", fit.name())));
    block(
        "",
        vec![
            if apart.is_empty() { line("soft", "No open question would tell these two apart.") } else { nothing() },
            titled_list("Would tell them apart", apart.into_iter().map(test)),
            titled_list("Already tells them apart", differing),
            titled_list("The same for both", alike.into_iter().map(test).chain(shared)),
        ],
    )
}
