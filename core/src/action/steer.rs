//! Steering the questions, and answering those that take one click.

use super::{Planned, consequences::withdraw, correct, require};
use crate::{
    apply::changes_for,
    graph::{Change, Edge, Graph, Kind, Node, Parked, Polarity, Reading, Relationship, Status, Topic},
    log::Investigation,
    proposal::{NodeUpdate, Proposal},
    refusal::Refusal,
    source::Source,
};

pub(super) fn park(graph: &Graph, unknown: &Node, why: Parked) -> Result<Planned, Refusal> {
    require(graph.is_unsettled(unknown), "Only an open question can be put aside.")?;
    let summary = match why {
        Parked::Unknowable if unknown.asks_for_clues() => "Nothing to say on",
        Parked::Skipped => "Skipped",
        Parked::Unknowable => "Can’t be known",
        Parked::FindingOut => "To find out",
    };
    let parked = Change::update(unknown, |node| (node.status, node.parked) = (Status::Parked, Some(why)));
    Ok(Planned::new(summary, Some(&unknown.id), [parked]))
}

pub(super) fn dismiss(topic: &Topic) -> Planned {
    let summary = match topic {
        Topic::OptionsRead => "Confirmed the options",
        Topic::Priority => "Only the money matters",
        Topic::Limits => "No hard limit",
        Topic::Limit(_) => "It rules no option out",
        Topic::Missing => "Nothing is missing from the sums",
        Topic::Row(_) => "Added a row to the worksheet",
        _ => "Skipped a question",
    };
    Planned::new(summary, None, with_its_sequel(topic).map(Change::MarkAsked).chain([Change::Focus(None)]))
}

pub(super) fn revisit(topic: &Topic) -> Planned {
    Planned::new(
        "Went back to a question",
        None,
        with_its_sequel(topic).map(Change::UnmarkAsked).chain([Change::Focus(None), Change::Hold(topic.clone())]),
    )
}

/// A cell's question is skipped, or brought back, along with the one that checks that it is blank.
fn with_its_sequel(topic: &Topic) -> impl Iterator<Item = Topic> {
    let sequel = if let Topic::Cell(cell) = topic { Some(Topic::Blank(cell.clone())) } else { None };
    [topic.clone()].into_iter().chain(sequel)
}

pub(super) fn ask(graph: &Graph, unknown: &Node) -> Result<Planned, Refusal> {
    require(unknown.kind == Kind::Unknown, "Only a question can be asked.")?;
    let mut changes = if unknown.is_open() { Vec::new() } else { correct::reopen(graph, unknown)?.changes };
    changes.extend([Change::UnmarkAsked(Topic::Unknown(unknown.id.clone())), Change::Focus(Some(unknown.id.clone()))]);
    Ok(Planned::new("Brought up", Some(&unknown.id), changes))
}

pub(super) fn confirm(investigation: &Investigation, node: &Node, yes: bool) -> Result<Planned, Refusal> {
    let graph = investigation.graph();
    let waiting = graph.confirmations().find(|waiting| waiting.node_id == node.id).ok_or(Refusal::Gone)?;
    let link = |from, relationship| vec![Change::AddEdge(Edge::new(from, relationship, &node.id))];
    let (summary, mut changes) = match (&waiting.reading, yes) {
        (Reading::Settles(polarity), true) => {
            // Until now the words were held as a hedged fact. The answer takes its place.
            let held = graph.pointing_to(&node.id, Relationship::Supports);
            let held = held.filter(|fact| fact.kind == Kind::Observation && fact.sources.contains(&waiting.source));
            let mut changes = withdraw(graph, &held.collect::<Vec<_>>(), Status::Superseded);
            // The words still stand, so nothing that rested on them is in doubt.
            changes.retain(|change| !matches!(change, Change::UpdateNode(flagged) if flagged.is_live()));
            changes.extend(answer(investigation, node, &waiting.source, *polarity));
            ("Confirmed as settled", changes)
        }
        (Reading::Settles(_), false) => ("Still open", Vec::new()),
        (Reading::ContradictedBy(later), true) => ("Confirmed a conflict with", link(later, Relationship::Contradicts)),
        (Reading::ContradictedBy(_), false) => ("No conflict with", Vec::new()),
        (Reading::RuledOutBy(limit), true) => ("Ruled out", link(limit, Relationship::RulesOut)),
        (Reading::RuledOutBy(_), false) => ("Kept", Vec::new()),
    };
    changes.push(Change::RemoveConfirmation(waiting.clone()));
    Ok(Planned::new(summary, Some(&node.id), changes))
}

/// Settles `unknown` with words that the person has already given.
fn answer(investigation: &Investigation, unknown: &Node, source: &Source, polarity: Option<Polarity>) -> Vec<Change> {
    let update = NodeUpdate {
        new_value: Some(source.quote.clone()),
        polarity,
        sources: vec![source.clone()],
        ..NodeUpdate::of(unknown, Status::Resolved)
    };
    changes_for(investigation, &Proposal { updated_nodes: vec![update], ..Proposal::default() })
}
