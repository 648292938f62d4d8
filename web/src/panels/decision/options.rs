//! One option's figures and reasons, and the control that says what a figure is.

use confidence_core::{
    action::Action,
    derive::decision::{Decision, OptionTotals},
    graph::{Graph, Kind, Node, Relationship, Role, Status},
    source::words::{capitalised, quoted, shorten},
};
use leptos::prelude::*;

use crate::{
    app::Snapshot,
    panels::{
        controls::{act, action_menu},
        frame::first_few,
        text::{block, line, mention, nothing, remark, titled_list},
    },
    widgets::node_link,
};

pub fn card(shown: &Snapshot, decision: &Decision, option: &OptionTotals) -> AnyView {
    let (graph, id) = (shown.graph(), &option.id);
    let is_dropped = graph.node(id).is_some_and(|node| node.status == Status::RuledOut);
    let leads = decision.leaning.as_ref() == Some(id);
    let mut head = vec![view! { <h3>{node_link(vec![id.clone()], graph.label(id).into())}</h3> }.into_any()];
    head.extend(leads.then(|| line("badge", "Ahead")));
    head.extend(is_dropped.then(|| line("badge", "Dropped")));
    let mut parts = vec![block("spread", head)];
    parts.extend(option.ruled_out_by.iter().map(|limit| remark(shown, "Ruled out by", limit)));
    parts.extend(decision.sums(option).iter().map(|sum| line("total", capitalised(sum))));
    if let (Some(months), true) = (decision.horizon_months, option.has_figures(true)) {
        parts.push(line("soft", format!("In all it {} {}.", decision.net(option.over(months)), decision.horizon())));
    }
    let figures: Vec<_> = graph.pointing_to(id, Relationship::AppliesTo).filter(|it| is_assigned(graph, it)).collect();
    if figures.is_empty() && !option.is_out {
        parts.push(line("soft", "No figures: unknown, not free."));
        parts.push(act("small", "It costs nothing extra", Action::CostsNothing(id.clone())));
    }
    parts.extend(first_few(format!("figures {id}"), figures.into_iter().map(|node| figure(shown, node)).collect()));
    for (side, reasons) in [("For", &option.reasons_for), ("Against", &option.reasons_against)] {
        parts.extend(first_few(format!("{side} {id}"), reasons.iter().map(|it| remark(shown, side, it)).collect()));
    }
    parts.push(if is_dropped {
        act("quiet small", "Bring back", Action::Reopen(id.clone()))
    } else {
        act("quiet small", "Drop", Action::Drop(id.clone()))
    });
    let class = if leads {
        "card option ahead"
    } else if option.is_out {
        "card option out"
    } else {
        "card option"
    };
    view! { <div class=class role="group" aria-label=graph.label(id).to_owned()>{parts}</div> }.into_any()
}

/// Whether this is a cost or gain of some option.
fn is_assigned(graph: &Graph, node: &Node) -> bool {
    let has_option = graph.targets(&node.id, Relationship::AppliesTo).any(|it| it.kind == Kind::Option);
    node.amount.is_some() && matches!(node.role, Some(Role::Cost | Role::Gain)) && has_option
}

pub fn unassigned(shown: &Snapshot) -> AnyView {
    let graph = shown.graph();
    let figures = graph.nodes().filter(|node| node.is_evidence() && node.amount.is_some());
    let loose = figures.filter(|node| !is_assigned(graph, node) && node.kind != Kind::Constraint);
    titled_list("Figures that are not in the sums", loose.map(|node| figure(shown, node)))
}

fn figure(shown: &Snapshot, node: &Node) -> AnyView {
    block("figure", vec![block("soft", vec![mention(node)]), assignment(shown, node, "decision")])
}

/// One menu for a figure's role and option together, so that a correction is a single step.
pub fn assignment(shown: &Snapshot, node: &Node, place: &str) -> AnyView {
    let graph = shown.graph();
    let Some(amount) = &node.amount else { return nothing() };
    let of_options = graph.of_kind(Kind::Option).flat_map(|it| [(Role::Cost, Some(it)), (Role::Gain, Some(it))]);
    let places: Vec<_> =
        [(Role::Neither, None), (Role::Sunk, None), (Role::Limit, None)].into_iter().chain(of_options).collect();
    let owner = graph.targets(&node.id, Relationship::AppliesTo).next().map(|option| &option.id);
    let is_current = |&(role, option): &(Role, Option<&Node>)| {
        node.role == Some(role) && option.is_none_or(|it| Some(&it.id) == owner)
    };
    let current = places.iter().position(is_current).unwrap_or_default();
    let choices = places.into_iter().map(|(role, option)| {
        let whose = option.map(|it| format!(" of {}", quoted(&shorten(&it.label, 40)))).unwrap_or_default();
        let action = Action::Assign { figure: node.id.clone(), role, option: option.map(|it| it.id.clone()) };
        (format!("{}{whose}", role.name()), action)
    });
    action_menu(format!("{place}-figure-{}", node.id), (format!("{amount} is"), ""), choices.collect(), current)
}
