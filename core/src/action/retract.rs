//! Taking back a node, or all that came from one answer.

use std::{collections::HashSet, sync::Arc};

use super::{
    Planned,
    consequences::{consequences, unsettle, withdraw},
    place, require,
    reword::is_answered,
};
use crate::{
    ContributionId, NodeId,
    graph::{Change, Graph, Kind, LineKind, Node, Relationship, Status, Topic},
    log::{Batch, Investigation},
    refusal::Refusal,
};

/// Whether the rest of the graph hangs from this node.
fn is_frame(graph: &Graph, node: &Node) -> bool {
    node.kind == Kind::State || graph.is_decision(node)
}

pub(super) fn node(graph: &Graph, id: &NodeId) -> Result<Planned, Refusal> {
    let node = graph.node(id).filter(|node| node.status != Status::Retracted).ok_or(Refusal::Gone)?;
    require(!is_frame(graph, node), "The situation and the decision can be reworded, but not taken back.")?;
    require_not_chosen(graph, &[node])?;
    Ok(Planned::new("Took something back", None, take_back(graph, &[node])))
}

/// A figure or a suspect whose place one of them had taken comes back.
fn take_back(graph: &Graph, nodes: &[&Node]) -> Vec<Change> {
    let edges = nodes
        .iter()
        .filter(|node| node.is_live())
        .flat_map(|node| graph.links(&node.id).filter(|edge| edge.from == node.id));
    let replaced =
        edges.filter(|edge| edge.relationship == Relationship::Replaces).filter_map(|edge| graph.node(&edge.to));
    let restored = replaced
        .filter(|old| old.status == Status::Superseded && nodes.iter().all(|it| it.id != old.id))
        .flat_map(|old| {
            let status = match old.kind {
                Kind::Explanation => Some(Status::Provisional),
                _ => old.amount.as_ref().map(|_| Status::Known),
            };
            let horizon = old
                .amount
                .as_ref()
                .filter(|_| old.line_kind() == Some(LineKind::Horizon))
                .and_then(|it| place::horizon(it).ok());
            status.map(|status| Change::update(old, |node| node.status = status)).into_iter().chain(horizon)
        });
    withdraw(graph, nodes, Status::Retracted).into_iter().chain(restored).collect()
}

/// A record that named nothing would mean nothing.
pub(super) fn require_not_chosen(graph: &Graph, nodes: &[&Node]) -> Result<(), Refusal> {
    let is_chosen = |node: &&Node| graph.endings().iter().any(|ending| ending.outcome.nodes().contains(&node.id));
    require(!nodes.iter().any(is_chosen), "Your conclusion names that. Reopen the inquiry first.")
}

/// Nodes that the answer brought are retracted. Those that it only settled or added to lose its words.
pub(super) fn answer(investigation: &Investigation, id: &ContributionId) -> Result<Planned, Refusal> {
    let graph = investigation.graph();
    let reading = investigation.reading_of(id).filter(|_| !graph.is_retracted(id)).ok_or(Refusal::Gone)?;
    let topic = investigation.contribution(id).and_then(|said| said.answering.as_ref()).map(|asked| &asked.topic);
    let corrected = if let Some(Topic::Correction(node)) = topic { graph.node(node) } else { None };
    let sets_statement = reading.changes.iter().any(|it| matches!(it, Change::SetStatement(_)));
    require(
        !sets_statement && !corrected.is_some_and(|node| is_frame(graph, node)),
        "The opening can be reworded, but not taken back.",
    )?;
    let brought =
        reading.changes.iter().filter_map(|it| if let Change::AddNode(node) = it { Some(&node.id) } else { None });
    let brought: HashSet<_> = brought.collect();
    // A correction is the whole of its node's wording, so the node goes with it.
    let is_reworded = |node: &Node| corrected.is_some_and(|it| it.id == node.id) && node.value.is_none();
    let was_cited_first = |node: &Node| node.sources.first().is_some_and(|source| source.contribution_id == *id);
    let goes = |node: &&Node| {
        let is_its_wording =
            was_cited_first(node) && (node.kind != Kind::Unknown || node.sources[0].quote == node.label);
        (brought.contains(&node.id) || is_reworded(node) || is_its_wording) && !is_frame(graph, node)
    };
    let citing = graph.nodes().filter(|node| node.sources.iter().any(|source| source.contribution_id == *id));
    let (going, staying): (Vec<_>, Vec<_>) = citing.partition(goes);
    require_not_chosen(graph, &going)?;

    let is_its_answer = |node: &Node| {
        let said_last = node.sources.last().is_some_and(|source| source.contribution_id == *id);
        is_answered(node) && !graph.is_decision(node) && said_last
    };
    let unsettled: Vec<_> = staying.iter().copied().filter(|node| is_its_answer(node)).collect();
    let mut changes = [consequences(graph, &unsettled), take_back(graph, &going)].concat();
    let flagged = changes.iter().filter_map(Change::written).filter(|node| node.flagged);
    let flagged: HashSet<_> = flagged.map(|node| node.id.clone()).collect();
    for node in staying {
        let mut cleared = Node { flagged: node.flagged || flagged.contains(&node.id), ..node.clone() };
        cleared.sources.retain(|source| source.contribution_id != *id);
        changes.extend(if is_its_answer(node) {
            unsettle(graph, &cleared)
        } else {
            vec![Change::UpdateNode(Arc::new(cleared))]
        });
    }
    // A question that was split comes back when its parts go.
    let split = corrected.filter(|node| node.status == Status::Superseded && !brought.is_empty());
    changes.extend(split.into_iter().flat_map(|unknown| unsettle(graph, unknown)));
    changes.extend(topic.cloned().map(Change::UnmarkAsked));
    changes.extend(loose_ends(graph, Some(reading), id));
    changes.push(Change::RetractContribution(id.clone()));
    Ok(Planned::new("Took an answer back", None, changes))
}

/// Takes away what an answer left beside nodes: its readings, its findings, and a horizon, rate or empty cell that it set.
pub(super) fn loose_ends(graph: &Graph, reading: Option<&Batch>, id: &ContributionId) -> Vec<Change> {
    let waiting = graph.all_confirmations().iter().filter(|waiting| waiting.source.contribution_id == *id);
    let findings = graph.findings().filter(|finding| finding.contribution_id == *id);
    let undone = reading.iter().flat_map(|it| &it.changes).filter_map(|change| match change {
        Change::SetHorizon(months) if *months == graph.horizon_months() => Some(Change::SetHorizon(None)),
        Change::SetRate(rate) if graph.rates().contains(rate) => Some(Change::RemoveRate(rate.clone())),
        Change::MarkEmpty(cell) => Some(Change::UnmarkEmpty(cell.clone())),
        Change::MarkAsked(topic @ Topic::Blank(_)) => Some(Change::UnmarkAsked(topic.clone())),
        _ => None,
    });
    let mut changes: Vec<_> = waiting.cloned().map(Change::RemoveConfirmation).collect();
    changes.extend(findings.map(|finding| Change::RemoveFinding(finding.id.clone())));
    changes.extend(undone);
    changes
}
