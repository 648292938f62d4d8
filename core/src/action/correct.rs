//! Corrections. Each takes the findings that no longer hold out of the evidence, and flags what rested on them.

use std::{collections::HashSet, sync::Arc};

use indexmap::IndexMap;

use super::{Planned, require};
use crate::{
    ContributionId, NodeId,
    derive::explanations::Fit,
    graph::{Change, Edge, Finding, Graph, Inquiry, Kind, Node, Origin, Relationship, Status, Topic},
    log::Investigation,
    refusal::Refusal,
    source::words::spelling,
};

/// Gives `nodes` a status that ends them.
pub(crate) fn withdraw(graph: &Graph, nodes: &[&Node], status: Status) -> Vec<Change> {
    let mut changes = consequences(graph, nodes);
    changes.extend(nodes.iter().map(|node| Change::update(node, |node| (node.status, node.flagged) = (status, false))));
    changes
}

/// What follows when `changed` nodes no longer say what they did.
pub(super) fn consequences(graph: &Graph, changed: &[&Node]) -> Vec<Change> {
    let ids: HashSet<_> = changed.iter().map(|node| &node.id).collect();
    // A fixture's findings name no nodes, so there the same words stand for the link.
    let labels: HashSet<_> = changed.iter().map(|node| spelling(&node.label)).collect();
    let is_stale = |finding: &&Finding| match &finding.node_ids[..] {
        [] => labels.contains(&spelling(&finding.text)),
        cited_by => cited_by.iter().any(|id| ids.contains(id)),
    };
    let stale: Vec<_> = graph.findings().filter(is_stale).collect();
    let same_words = stale.iter().flat_map(|finding| &finding.node_ids);
    let dependants = changed.iter().flat_map(|node| resting_on(graph, &node.id)).chain(same_words);
    let dependants = dependants.filter(|id| !ids.contains(id)).filter_map(|id| graph.node(id));
    let dependants: IndexMap<_, _> =
        dependants.filter(|it| it.is_live() && it.kind != Kind::State).map(|it| (&it.id, it)).collect();
    let removals = stale.iter().map(|finding| Change::RemoveFinding(finding.id.clone()));
    removals.chain(dependants.into_values().map(|node| Change::update(node, |node| node.flagged = true))).collect()
}

fn resting_on<'a>(graph: &'a Graph, id: &'a NodeId) -> impl Iterator<Item = &'a NodeId> {
    let linked = graph.links(id).filter_map(move |edge| match edge.relationship {
        Relationship::ExpectsYes | Relationship::ExpectsNo | Relationship::DependsOn if edge.to == *id => {
            graph.node(id).filter(|node| node.is_evidence()).map(|_| &edge.from)
        }
        Relationship::AppliesTo if edge.to == *id => Some(&edge.from),
        Relationship::Supports
        | Relationship::AppliesTo
        | Relationship::Favours
        | Relationship::CountsAgainst
        | Relationship::RulesOut
        | Relationship::Fits => (edge.from == *id).then_some(&edge.to),
        _ => None,
    });
    let decided_on_it = graph.ending(Inquiry::Choice).is_some_and(|ending| ending.rested_on.contains(id));
    linked.chain(graph.decision().filter(|_| decided_on_it).map(|decision| &decision.id))
}

pub(super) fn accept(graph: &Graph, node: &Node) -> Planned {
    let firms = node.is_evidence() && !node.is_firm() && !node.flagged;
    let mut changes = vec![Change::update(node, |node| {
        if firms {
            node.status = Status::Known;
        }
        if !node.flagged {
            (node.origin, node.added) = (Origin::Person, Vec::new());
        }
        node.flagged = false;
    })];
    for finding in graph.findings().filter(|finding| firms && finding.node_ids.contains(&node.id)) {
        let firm = Finding { hedged: false, ..finding.clone() };
        changes.extend([Change::RemoveFinding(finding.id.clone()), Change::AddFinding(Arc::new(firm))]);
    }
    Planned::new("Confirmed", Some(&node.id), changes)
}

pub(super) fn merge(graph: &Graph, keep: &Node, drop: &Node) -> Result<Planned, Refusal> {
    let can_merge =
        |node: &Node| node.kind == Kind::Explanation || (node.kind == Kind::Unknown && !graph.is_decision(node));
    let alike = keep.id != drop.id && keep.kind == drop.kind && can_merge(keep) && can_merge(drop);
    require(alike, "Only two questions, or two explanations, can be merged.")?;
    require(!drop.is_evidence(), "A settled question cannot be merged away. Merge the other into it.")?;
    let moved = |end: &NodeId| if *end == drop.id { keep.id.clone() } else { end.clone() };
    let edges = graph.links(&drop.id).map(|edge| Edge::new(&moved(&edge.from), edge.relationship, &moved(&edge.to)));
    let mut changes: Vec<_> = edges.filter(|edge| edge.from != edge.to).map(Change::AddEdge).collect();
    changes.extend([
        Change::update(keep, |node| {
            node.sources.extend(drop.sources.iter().cloned());
            node.origin = if drop.origin == Origin::Person { Origin::Person } else { node.origin };
        }),
        Change::update(drop, |node| node.status = Status::Superseded),
        Change::AddEdge(Edge::new(&keep.id, Relationship::Replaces, &drop.id)),
    ]);
    Ok(Planned::new("Merged another into", Some(&keep.id), changes))
}

pub(super) fn reopen(graph: &Graph, node: &Node) -> Result<Planned, Refusal> {
    let changes = match node.kind {
        Kind::Unknown if graph.is_decision(node) => return super::conclude::resume(graph, Inquiry::Choice),
        Kind::Unknown => [consequences(graph, &[node]), unsettle(graph, node.clone())].concat(),
        Kind::Option => vec![Change::update(node, |node| node.status = Status::Known)],
        Kind::Explanation => vec![Change::update(node, |node| node.status = Status::Provisional)],
        _ => return Err(Refusal::NotPossible("Only a question, an option or an explanation can be reopened.")),
    };
    Ok(Planned::new("Reopened", Some(&node.id), changes))
}

/// Clears an unknown's answer, and the links that were drawn from that answer.
fn unsettle(graph: &Graph, unknown: Node) -> Vec<Change> {
    let is_drawn = |edge: &&Edge| match edge.relationship {
        Relationship::Contradicts => true,
        Relationship::Fits
        | Relationship::CountsAgainst
        | Relationship::SaysNothing
        | Relationship::Favours
        | Relationship::RulesOut => edge.from == unknown.id,
        _ => false,
    };
    let mut changes: Vec<_> = graph.links(&unknown.id).filter(is_drawn).cloned().map(Change::RemoveEdge).collect();
    changes.push(Change::UnmarkAsked(Topic::Unknown(unknown.id.clone())));
    changes.push(Change::update(&unknown, |node| {
        (node.status, node.value, node.polarity, node.parked, node.flagged) =
            (Status::Unknown, None, None, None, false);
    }));
    changes
}

pub(super) fn drop(node: &Node) -> Result<Planned, Refusal> {
    require(matches!(node.kind, Kind::Option | Kind::Explanation), "Only an option or an explanation can be dropped.")?;
    Ok(Planned::new("Dropped", Some(&node.id), [Change::update(node, |node| node.status = Status::RuledOut)]))
}

pub(super) fn retract(graph: &Graph, node: &Node) -> Result<Planned, Refusal> {
    require(
        node.kind != Kind::State && !graph.is_decision(node),
        "The situation and the decision can be reworded, but not taken back.",
    )?;
    Ok(Planned::new("Took something back", None, withdraw(graph, &[node], Status::Retracted)))
}

/// Nodes that the answer brought are retracted. Those that it only settled or added to lose its words.
pub(super) fn retract_answer(investigation: &Investigation, id: &ContributionId) -> Result<Planned, Refusal> {
    let graph = investigation.graph();
    let reading = investigation.reading_of(id).filter(|_| !graph.is_retracted(id)).ok_or(Refusal::Gone)?;
    require(
        !reading.changes.iter().any(|it| matches!(it, Change::SetStatement(_))),
        "The opening can be reworded, but not taken back.",
    )?;
    let brought =
        reading.changes.iter().filter_map(|it| if let Change::AddNode(node) = it { Some(&node.id) } else { None });
    let brought: HashSet<_> = brought.collect();
    let citing = graph.nodes().filter(|node| node.sources.iter().any(|source| source.contribution_id == *id));
    // A correction is the whole of its node's wording, so the node goes with it.
    let corrected = investigation.contribution(id).and_then(|said| said.answering.as_ref()).map(|asked| &asked.topic);
    let goes = |node: &&Node| {
        let is_reworded = corrected == Some(&Topic::Correction(node.id.clone())) && node.value.is_none();
        (brought.contains(&node.id) || is_reworded) && node.kind != Kind::State && !graph.is_decision(node)
    };
    let (going, staying): (Vec<_>, Vec<_>) = citing.partition(goes);
    let is_its_answer = |node: &Node| {
        let mut quotes = node.sources.iter().rev().take(1);
        node.is_evidence() && quotes.any(|source| source.contribution_id == *id)
    };
    let unsettled = staying.iter().copied().filter(|node| is_its_answer(node));
    let mut changes = consequences(graph, &going.iter().copied().chain(unsettled).collect::<Vec<_>>());
    changes.extend(going.iter().map(|node| Change::update(node, |node| node.status = Status::Retracted)));
    for node in staying {
        let mut cleared = node.clone();
        cleared.sources.retain(|source| source.contribution_id != *id);
        if node.kind == Kind::Unknown && (is_its_answer(node) || node.is_open()) {
            changes.extend(unsettle(graph, cleared));
        } else {
            changes.push(Change::UpdateNode(Arc::new(cleared)));
        }
    }
    let waiting = graph.confirmations().filter(|waiting| waiting.source.contribution_id == *id);
    changes.extend(waiting.cloned().map(Change::RemoveConfirmation));
    let findings = graph.findings().filter(|finding| finding.contribution_id == *id);
    changes.extend(findings.map(|finding| Change::RemoveFinding(finding.id.clone())));
    changes.push(Change::RetractContribution(id.clone()));
    Ok(Planned::new("Took an answer back", None, changes))
}

pub(super) fn unlink(graph: &Graph, edge: &Edge) -> Result<Planned, Refusal> {
    require(graph.has_edge(edge), "There is no such link.")?;
    require(
        edge.relationship != Relationship::ContainedIn,
        "An option stays with its decision. Drop the option instead.",
    )?;
    let rested = graph
        .node(&edge.to)
        .filter(|node| node.kind != Kind::State && resting_on(graph, &edge.from).any(|id| *id == node.id));
    let flag = rested.map(|node| Change::update(node, |node| node.flagged = true));
    Ok(Planned::new(
        "Removed a link from",
        Some(&edge.from),
        flag.into_iter().chain([Change::RemoveEdge(edge.clone())]),
    ))
}

pub(super) fn set_fit(evidence: &Node, explanation: &Node, fit: Fit) -> Planned {
    let edge = |fit: Fit| Edge::new(&evidence.id, fit.relationship(), &explanation.id);
    let changes = Fit::ALL.map(|old| Change::RemoveEdge(edge(old))).into_iter().chain([Change::AddEdge(edge(fit))]);
    Planned::new("Corrected the evidence on", Some(&explanation.id), changes)
}
