//! Setting up the comparison, and ending an inquiry. Only these actions close a decision.

use rust_decimal::Decimal;

use super::{
    Planned,
    consequences::{consequences, withdraw},
    require,
};
use crate::{
    NodeId,
    derive::{
        Assessment,
        decision::{Decision, duration, goals, is_usable_rate},
        grounds,
    },
    graph::{
        Asks, Cell, Change, Edge, Ending, Graph, Inquiry, Kind, LineKind, Node, Origin, Outcome, Parked, Polarity,
        Rate, Relationship, Role, Row, Status, Topic,
    },
    log::Investigation,
    quantity::Amount,
    refusal::Refusal,
    source::words::quoted,
};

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
    let empty = Row::ALL.map(|row| Change::MarkEmpty(Cell::new(&option.id, row)));
    Ok(Planned::new("No extra cost", Some(&option.id), [figure, link].into_iter().chain(empty)))
}

pub(super) fn set_rate(rate: &Rate) -> Result<Planned, Refusal> {
    require(is_usable_rate(rate.factor), "A rate must be above zero, and no more than a thousand million either way.")?;
    Ok(Planned::new("Set a rate", None, [Change::SetRate(rate.clone())]))
}

pub(super) fn set_horizon(graph: &Graph, months: Option<u32>) -> Planned {
    let summary =
        months.map_or("Cleared the horizon".into(), |months| format!("Set the horizon to {}", duration(months.into())));
    let told: Vec<_> = graph.of_kind(Kind::Metric).filter(|it| it.line_kind() == Some(LineKind::Horizon)).collect();
    let set = [Change::SetHorizon(months), Change::UnmarkAsked(Topic::Horizon)];
    Planned::new(summary, None, withdraw(graph, &told, Status::Superseded).into_iter().chain(set))
}

/// Records the person's answer to the trade as a settled question, with the price that it was given at.
pub(super) fn trade(investigation: &Investigation, option: Option<&NodeId>, is_best: bool) -> Result<Planned, Refusal> {
    let graph = investigation.graph();
    let decision = Decision::of(graph).filter(|_| graph.of_kind(Kind::Goal).next().is_some());
    let decision = decision.ok_or(Refusal::NotPossible("Say first what matters to you, apart from the money."))?;
    let chosen = option.map(|id| decision.standing().find(|it| it.id == *id).ok_or(Refusal::Gone)).transpose()?;
    let premium = if is_best { chosen.and_then(|it| decision.premium(it)) } else { decision.least_premium() };
    let label = match (
        chosen.filter(|_| is_best).map(|it| quoted(graph.label(&it.id))),
        premium.filter(|it| !it.high.is_zero()),
    ) {
        (Some(name), Some(premium)) => format!("Is {name} worth {}, given {}?", decision.extra(premium), goals(graph)),
        (Some(name), None) => format!("Is {name} best, given {}?", goals(graph)),
        (None, Some(_)) => format!("Is a dearer option worth it, given {}?", goals(graph)),
        (None, None) => format!("Which option is best, given {}?", goals(graph)),
    };
    let polarity = chosen.map(|_| if is_best { Polarity::Yes } else { Polarity::No });
    let status = if chosen.is_some() { Status::Resolved } else { Status::Parked };
    let (unit, id) = (decision.unit.clone(), investigation.node_ids.fresh('n')());
    let answer = Node {
        origin: Origin::Engine,
        asks: Some(Asks::Trade),
        value: polarity.map(|it| crate::source::words::capitalised(it.name())),
        polarity,
        parked: chosen.is_none().then_some(Parked::Unknowable),
        amount: premium.map(|it| Amount {
            low: it.low,
            high: it.high,
            unit,
            per: None,
            approximate: false,
            ambiguous: false,
        }),
        ..Node::new(NodeId::clone(&id), Kind::Unknown, status, label)
    };
    let earlier = graph.asking(Asks::Trade).map(|it| Change::update(it, |node| node.status = Status::Superseded));
    let links = [Edge::new(&decision.node, Relationship::DependsOn, &id)].into_iter();
    let links = links.chain(option.map(|option| Edge::new(&id, Relationship::AppliesTo, option))).map(Change::AddEdge);
    let summary = polarity.map_or("Only you can weigh it".into(), |it| format!("Answered {}", it.name()));
    Ok(Planned::new(summary, Some(&id), earlier.into_iter().chain([Change::add(answer)]).chain(links)))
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
    let (leaning, reasoning, derived) = match outcome.inquiry() {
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
            (decision.leaning.clone(), decision.reasoning(graph), decision.grounds(graph))
        }
        Inquiry::Cause => {
            let names_one = !outcome.nodes().is_empty() || *outcome == Outcome::NotEstablished;
            require(names_one && are_all(Kind::Explanation), "That is not one of the explanations.")?;
            (None, assessment.rivals.reasoning(graph), assessment.rivals.grounds(graph))
        }
    };
    changes.push(Change::End(Ending {
        outcome: outcome.clone(),
        leaning,
        reasoning,
        rested_on: graph.evidence().map(|node| node.id.clone()).collect(),
        still_unknown: graph.unsettled().filter(|it| it.asks.is_none()).map(|node| node.id.clone()).collect(),
        grounds: grounds::of(graph, &derived),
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
