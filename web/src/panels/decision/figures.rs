//! What stands beside the worksheet's cells, and the buttons that move a figure.

use std::sync::Arc;

use confidence_core::{
    NodeId,
    action::Action,
    derive::decision::{
        placing, unplaced,
        worksheet::{meaning, understood},
    },
    graph::{Graph, Kind, LineKind, Node, Relationship, Role},
    source::words::{capitalised, listed, quoted},
};
use leptos::prelude::*;

use super::cell::{Drafts, Field, field};
use crate::{
    app::{App, Snapshot},
    panels::{
        controls::may_change,
        text::{block, heading, line, mention, nothing, para},
    },
    widgets::{DETAILS, choice_buttons, focus, node_link, short_list},
};

/// Opens the figure's details, where [`places`] is.
pub fn move_button(figure: &Node) -> AnyView {
    let Some(amount) = figure.amount.as_ref().filter(|_| may_change()) else { return nothing() };
    let (app, id) = (App::get(), figure.id.clone());
    let verb = if figure.line_kind().is_some() { "Move" } else { "Place" };
    let open = move |_| {
        app.selected.set(Some(id.clone()));
        focus(DETAILS);
    };
    view! { <button class="quiet small" aria-label=format!("{verb} {amount}") on:click=open>{verb}</button> }.into_any()
}

/// Asks whose a figure is or, once that is known, what.
pub fn places(shown: &Snapshot, figure: &Node, after: fn()) -> AnyView {
    let is_figure = figure.amount.is_some() && figure.is_evidence() && figure.kind != Kind::Unknown;
    let Some(decision) = shown.assessment.decision.as_ref().filter(|_| is_figure && may_change()) else {
        return nothing();
    };
    let question = placing::about(shown.graph(), decision, figure);
    let parts = vec![line("", question.text), choice_buttons("small", question.choices, after)];
    view! { <div class="places" role="group" aria-label="Where it belongs">{parts}</div> }.into_any()
}

/// A named part below the worksheet: a list, and perhaps a box that adds to it.
fn part(
    shown: &Arc<Snapshot>,
    name: &str,
    nodes: Vec<&Node>,
    draw: impl Fn(&Graph, &Node) -> AnyView + Send + 'static,
    adder: Option<AnyView>,
) -> AnyView {
    if nodes.is_empty() && (adder.is_none() || !may_change()) {
        return nothing();
    }
    let (shown, ids) = (shown.clone(), nodes.into_iter().map(|node| node.id.clone()).collect::<Vec<_>>());
    let item =
        move |id: &NodeId| view! { <li>{shown.graph().node(id).map(|it| draw(shown.graph(), it))}</li> }.into_any();
    let list = short_list("", Memo::new(move |_| ids.clone()), 6, item);
    block("term", vec![heading(name), block("contents", vec![list, adder.unwrap_or_else(nothing)])])
}

/// What holds for every option, and the figures that are in no cell. `adders` add a goal and a limit.
pub fn terms(shown: &Arc<Snapshot>, drafts: Drafts, [add_goal, add_limit]: [AnyView; 2]) -> AnyView {
    let graph = shown.graph();
    let of_kind = |is_wanted: fn(LineKind) -> bool| {
        graph.evidence().filter(move |it| it.kind != Kind::Unknown && it.line_kind().is_some_and(is_wanted))
    };
    let factors =
        of_kind(|kind| matches!(kind, LineKind::Count | LineKind::Chance | LineKind::Interest | LineKind::Term));
    let worded = graph.of_kind(Kind::Constraint).filter(|limit| limit.amount.is_none());
    let limits = of_kind(|kind| kind.role() == Role::Limit).chain(worded);
    let left_out =
        unplaced(graph).chain(of_kind(|kind| matches!(kind, LineKind::Aside | LineKind::Spent | LineKind::Included)));
    block(
        "terms",
        vec![
            part(shown, "Counts and rates", factors.collect(), move |graph, it| factor(graph, it, drafts), None),
            part(shown, "Not in the sums", left_out.collect(), as_understood, None),
            part(
                shown,
                "What matters most",
                graph.of_kind(Kind::Goal).collect(),
                |_, goal| mention(goal),
                Some(add_goal),
            ),
            part(shown, "Limits", limits.collect(), as_understood, Some(add_limit)),
        ],
    )
}

fn as_understood(graph: &Graph, node: &Node) -> AnyView {
    if node.amount.is_none() {
        return mention(node);
    }
    let words = para("cited", vec![node_link(vec![node.id.clone()], quoted(&node.label))]);
    block("", vec![block("spread", vec![line("", understood(graph, node)), move_button(node)]), words])
}

fn factor(graph: &Graph, figure: &Node, drafts: Drafts) -> AnyView {
    let Some((kind, amount)) = figure.line_kind().zip(figure.amount.as_ref()) else { return nothing() };
    let whose = listed(graph.targets(&figure.id, Relationship::AppliesTo).take(4).map(|it| quoted(&it.label)), "and");
    let lead = if whose.is_empty() { "" } else { ", for " };
    let label = format!("{}{lead}{whose}", capitalised(&meaning(graph, figure, kind, figure.base())));
    let (node, name) = (figure.id.clone(), block("spread", vec![line("", &label), move_button(figure)]));
    let value = Field { id: format!("factor-{node}"), label, value: amount.to_string(), hint: "" };
    block("", vec![name, field(value, drafts, Box::new(move |text| Action::Edit { node: node.clone(), text }))])
}
