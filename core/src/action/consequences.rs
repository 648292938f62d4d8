//! What follows from a correction: findings that no longer hold leave the evidence, and what rested on them is flagged.

use std::{collections::HashSet, sync::Arc};

use indexmap::IndexMap;

use crate::{
    NodeId,
    graph::{
        Change, Confirmation, Edge, Finding, Graph, Inquiry, Kind, LineKind, Node, Reading, Relationship, Status, Topic,
    },
    source::words::spelling,
};

/// Gives `nodes` a status that ends them.
pub(super) fn withdraw(graph: &Graph, nodes: &[&Node], status: Status) -> Vec<Change> {
    let mut changes = consequences(graph, nodes);
    // "No extra cost" is worded from its option, and goes with it.
    let figures = nodes.iter().flat_map(|node| graph.pointing_to(&node.id, Relationship::AppliesTo));
    let zeros = figures.filter(|it| it.sources.is_empty() && it.amount.as_ref().is_some_and(|sum| sum.high.is_zero()));
    let ended = nodes.iter().copied().chain(zeros);
    let is_horizon = |node: &&Node| node.is_live() && node.line_kind() == Some(LineKind::Horizon);
    changes.extend(nodes.iter().any(is_horizon).then_some(Change::SetHorizon(None)));
    changes.extend(ended.map(|node| Change::update(node, |node| (node.status, node.flagged) = (status, false))));
    changes
}

/// What follows when `changed` nodes no longer say what they did.
pub(super) fn consequences(graph: &Graph, changed: &[&Node]) -> Vec<Change> {
    let ids: HashSet<_> = changed.iter().map(|node| &node.id).collect();
    let stale = findings_of(graph, changed);
    let same_words = stale.iter().flat_map(|finding| &finding.node_ids);
    let decided_on_it = graph.ending(Inquiry::Choice).is_some_and(|it| it.rested_on.iter().any(|id| ids.contains(id)));
    let decision = graph.decision().filter(|_| decided_on_it).map(|decision| &decision.id);
    let dependants = changed.iter().flat_map(|node| resting_on(graph, node)).chain(same_words).chain(decision);
    let dependants = dependants.filter(|id| !ids.contains(id)).filter_map(|id| graph.node(id));
    let dependants: IndexMap<_, _> = dependants
        .filter(|it| it.is_live() && it.kind != Kind::State && it.asks.is_none())
        .map(|it| (&it.id, it))
        .collect();
    let is_about_it = |waiting: &&Confirmation| {
        let settles = matches!(waiting.reading, Reading::Settles(_));
        waiting.nodes().any(|id| ids.contains(id))
            || (settles && changed.iter().any(|node| node.sources.contains(&waiting.source)))
    };
    let readings = graph.all_confirmations().iter().filter(is_about_it).cloned().map(Change::RemoveConfirmation);
    let removals = stale.iter().map(|finding| Change::RemoveFinding(finding.id.clone()));
    removals.chain(readings).chain(dependants.into_values().map(flag)).collect()
}

pub(super) fn flag(node: &Node) -> Change {
    Change::update(node, |node| node.flagged = true)
}

/// The findings that stand for any of `nodes`.
pub(crate) fn findings_of<'a>(graph: &'a Graph, nodes: &[&Node]) -> Vec<&'a Finding> {
    let ids: HashSet<_> = nodes.iter().map(|node| &node.id).collect();
    // A fixture's findings name no nodes, so there the same words stand for the link.
    let texts = nodes.iter().flat_map(|node| node.value.iter().chain([&node.label]));
    let texts: HashSet<_> = texts.map(|text| spelling(text)).collect();
    let stands_for = |finding: &&Finding| match &finding.node_ids[..] {
        [] => texts.contains(&spelling(&finding.text)),
        cited_by => cited_by.iter().any(|id| ids.contains(id)),
    };
    graph.findings().filter(stands_for).collect()
}

/// Replaces a finding with an edited copy.
pub(crate) fn refile(finding: &Finding, edit: impl FnOnce(&mut Finding)) -> [Change; 2] {
    let mut edited = finding.clone();
    edit(&mut edited);
    [Change::RemoveFinding(finding.id.clone()), Change::AddFinding(Arc::new(edited))]
}

/// The nodes that a link makes rest on `node`. Nothing rests on a question until it has an answer, and an option does
/// not rest on its figures, since its totals are worked out afresh.
pub(super) fn resting_on<'a>(graph: &'a Graph, node: &'a Node) -> impl Iterator<Item = &'a NodeId> {
    graph.links(&node.id).filter(|_| !node.is_unsettled()).filter_map(move |edge| match edge.relationship {
        Relationship::ExpectsYes | Relationship::ExpectsNo | Relationship::DependsOn if edge.to == node.id => {
            node.is_evidence().then_some(&edge.from)
        }
        Relationship::AppliesTo if edge.to == node.id => Some(&edge.from),
        Relationship::Supports
        | Relationship::Favours
        | Relationship::CountsAgainst
        | Relationship::RulesOut
        | Relationship::Fits => (edge.from == node.id).then_some(&edge.to),
        _ => None,
    })
}

/// The links that were drawn from what `node` says, and that other words may not bear out.
fn drawn_from<'a>(graph: &'a Graph, node: &'a Node) -> impl Iterator<Item = &'a Edge> {
    graph.links(&node.id).filter(move |edge| match edge.relationship {
        Relationship::Contradicts => true,
        Relationship::Fits
        | Relationship::CountsAgainst
        | Relationship::SaysNothing
        | Relationship::Favours
        | Relationship::RulesOut => edge.from == node.id,
        _ => false,
    })
}

/// Clears an unknown's answer, and the links that were drawn from that answer.
pub(super) fn unsettle(graph: &Graph, unknown: &Node) -> Vec<Change> {
    let drawn = drawn_from(graph, unknown).filter(|_| !unknown.is_unsettled());
    let mut changes: Vec<_> = drawn.cloned().map(Change::RemoveEdge).collect();
    changes.push(Change::UnmarkAsked(Topic::Unknown(unknown.id.clone())));
    changes.push(Change::update(unknown, |node| {
        (node.status, node.value, node.polarity, node.parked, node.flagged) =
            (Status::Unknown, None, None, None, false);
    }));
    changes
}
