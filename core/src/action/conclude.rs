//! Setting up the comparison, and ending an inquiry. Only these actions close a decision.

use rust_decimal::Decimal;

use super::{Planned, consequences::consequences, require};
use crate::{
    NodeId,
    derive::{
        Assessment,
        decision::{Decision, duration, is_usable_rate},
    },
    graph::{Change, Edge, Ending, Graph, Inquiry, Kind, Node, Outcome, Rate, Relationship, Role, Status, Topic},
    log::Investigation,
    quantity::Amount,
    refusal::Refusal,
    source::words::quoted,
};

pub(super) fn assign(graph: &Graph, figure: &Node, role: Role, option: Option<&NodeId>) -> Result<Planned, Refusal> {
    require(figure.amount.is_some(), "Only a figure can be counted.")?;
    require(
        option.is_none_or(|id| graph.of_kind(Kind::Option).any(|it| it.id == *id)),
        "A figure can belong only to an option.",
    )?;
    // A limit holds for every option.
    let option = option.filter(|_| role != Role::Limit);
    let link = |option| Edge::new(&figure.id, Relationship::AppliesTo, option);
    let mut changes: Vec<_> =
        graph.targets(&figure.id, Relationship::AppliesTo).map(|old| Change::RemoveEdge(link(&old.id))).collect();
    let situation = || graph.situation().map(|situation| Edge::new(&figure.id, Relationship::Supports, &situation.id));
    changes.extend(option.map(link).or_else(situation).map(Change::AddEdge));
    changes.push(Change::update(figure, |node| (node.role, node.flagged) = (Some(role), false)));
    Ok(Planned::new(format!("Marked as {}", role.name()), Some(&figure.id), changes))
}

pub(super) fn set_amount(graph: &Graph, figure: &Node, amount: &Amount) -> Result<Planned, Refusal> {
    let was = figure.amount.as_ref().ok_or(Refusal::NotPossible("Only a figure has an amount."))?;
    let mut changes = if was.ambiguous {
        vec![Change::UnmarkAsked(Topic::Figure(figure.id.clone()))]
    } else {
        consequences(graph, &[figure])
    };
    changes.push(Change::update(figure, |node| {
        node.amount = Some(amount.clone());
        // The old wording holds the old number, and would pass for evidence.
        if !was.ambiguous {
            let option = graph.targets(&figure.id, Relationship::AppliesTo).next();
            let whose = option.map(|option| format!(" for {}", quoted(&option.label))).unwrap_or_default();
            node.label = format!("The figure{whose} is {amount}");
        }
    }));
    Ok(Planned::new("Said which figure was meant in", Some(&figure.id), changes))
}

pub(super) fn costs_nothing(investigation: &Investigation, option: &Node) -> Result<Planned, Refusal> {
    let decision = Decision::of(investigation.graph());
    let totals = decision.as_ref().and_then(|decision| decision.option(&option.id));
    require(totals.is_some(), "Only an option has costs.")?;
    require(totals.is_some_and(|it| it.figures.is_empty()), "That option already has figures. Correct those instead.")?;
    let unit = decision.and_then(|decision| decision.unit);
    let amount =
        Amount { low: Decimal::ZERO, high: Decimal::ZERO, unit, per: None, approximate: false, ambiguous: false };
    let label = format!("No extra cost: {}", option.label);
    let figure = Node::new(investigation.node_ids.fresh('n')(), Kind::Metric, Status::Known, label);
    let link = Change::AddEdge(Edge::new(&figure.id, Relationship::AppliesTo, &option.id));
    let figure = Change::add(Node { amount: Some(amount), role: Some(Role::Cost), ..figure });
    Ok(Planned::new("No extra cost", Some(&option.id), [figure, link]))
}

pub(super) fn set_rate(rate: &Rate) -> Result<Planned, Refusal> {
    require(is_usable_rate(rate.factor), "A rate must be above zero, and no more than a thousand million either way.")?;
    Ok(Planned::new("Set a rate", None, [Change::SetRate(rate.clone())]))
}

pub(super) fn set_horizon(months: Option<u32>) -> Planned {
    let summary =
        months.map_or("Cleared the horizon".into(), |months| format!("Set the horizon to {}", duration(months.into())));
    Planned::new(summary, None, [Change::SetHorizon(months), Change::UnmarkAsked(Topic::Horizon)])
}

pub(super) fn end(graph: &Graph, outcome: &Outcome) -> Result<Planned, Refusal> {
    let assessment = Assessment::of(graph);
    let are_all = |kind| outcome.nodes().iter().all(|id| graph.of_kind(kind).any(|node| node.id == *id));
    require(graph.ending(outcome.inquiry()).is_none(), "That has already been decided. Reopen it first.")?;
    let named = || outcome.nodes().iter().filter_map(|id| graph.node(id));
    require(
        named().all(|node| assessment.status(node) != Status::RuledOut),
        "That is ruled out or dropped. Bring it back, or correct what rules it out, first.",
    )?;
    // Concluding is itself a second look.
    let looked_at = named().filter(|node| node.flagged).map(|node| Change::update(node, |node| node.flagged = false));
    let mut changes: Vec<_> = looked_at.chain([Change::Focus(None)]).collect();
    let (leaning, reasoning) = match outcome.inquiry() {
        Inquiry::Choice => {
            let (decision, node) = assessment
                .decision
                .zip(graph.decision())
                .ok_or(Refusal::NotPossible("There are no options to choose between."))?;
            require(outcome.nodes().iter().all(|id| decision.option(id).is_some()), "That is not one of the options.")?;
            changes.push(Change::update(node, |node| {
                node.value = outcome.nodes().first().map(|option| graph.label(option).to_owned());
                (node.status, node.flagged) =
                    (if node.value.is_some() { Status::Resolved } else { Status::Parked }, false);
            }));
            (decision.leaning.clone(), decision.reasoning(graph))
        }
        Inquiry::Cause => {
            let names_one = !outcome.nodes().is_empty() || *outcome == Outcome::NotEstablished;
            require(names_one && are_all(Kind::Explanation), "That is not one of the explanations.")?;
            (None, assessment.rivals.reasoning(graph))
        }
    };
    changes.push(Change::End(Ending {
        outcome: outcome.clone(),
        leaning,
        reasoning,
        rested_on: graph.evidence().map(|node| node.id.clone()).collect(),
        still_unknown: graph.unsettled().map(|node| node.id.clone()).collect(),
    }));
    Ok(Planned::new(outcome.name(), outcome.nodes().first(), changes))
}

pub(super) fn resume(graph: &Graph, inquiry: Inquiry) -> Result<Planned, Refusal> {
    let decision = graph.decision().filter(|node| inquiry == Inquiry::Choice && !node.is_open());
    require(graph.ending(inquiry).is_some() || decision.is_some(), "That is still open.")?;
    let reopened = decision
        .map(|it| Change::update(it, |node| (node.status, node.value, node.flagged) = (Status::Unknown, None, false)));
    let changes = reopened.into_iter().chain([Change::Reopen(inquiry), Change::UnmarkAsked(Topic::Sufficiency)]);
    Ok(Planned::new("Reopened the inquiry", None, changes))
}
