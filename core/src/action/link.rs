//! Links that the person adds, removes or corrects.

use super::{
    Planned,
    consequences::{flag, resting_on},
    require,
};
use crate::{
    derive::cause::Fit,
    graph::{Change, Edge, Graph, Inquiry, Kind, Node, Relationship},
    refusal::Refusal,
};

/// Links of which two nodes can have only one.
const ALTERNATIVES: [&[Relationship]; 2] = [
    &[Relationship::Fits, Relationship::Favours, Relationship::CountsAgainst, Relationship::SaysNothing],
    &[Relationship::ExpectsYes, Relationship::ExpectsNo],
];

/// The links that make sense from one node to another, for a page to offer.
pub fn sensible_links(graph: &Graph, from: &Node, to: &Node) -> &'static [Relationship] {
    use Relationship::*;
    let states = |node: &Node| graph.is_evidence(node);
    let asks = |node: &Node| node.kind == Kind::Unknown && !graph.is_decision(node);
    match (from.kind, to.kind) {
        _ if from.id == to.id || !from.is_live() || !to.is_live() => &[],
        (_, Kind::Option) if states(from) || from.kind == Kind::Goal => &[Favours, CountsAgainst, RulesOut],
        (_, Kind::Option) if asks(from) => &[AppliesTo],
        (_, Kind::Explanation) if states(from) => &[Fits, CountsAgainst],
        (Kind::Explanation, _) if asks(to) => &[ExpectsYes, ExpectsNo],
        _ if states(from) && states(to) => &[Supports, Contradicts],
        _ if states(from) && asks(to) => &[Supports],
        (Kind::State | Kind::Unknown | Kind::Option, _) if asks(to) => &[DependsOn],
        _ => &[RelatesTo],
    }
}

/// The edges that cannot stand beside `edge`, whether or not the graph has them.
pub(super) fn alternatives(edge: &Edge) -> impl Iterator<Item = Edge> {
    let family = ALTERNATIVES.into_iter().filter(|family| family.contains(&edge.relationship)).flatten();
    family.filter(|other| **other != edge.relationship).map(|other| Edge::new(&edge.from, *other, &edge.to))
}

pub(super) fn add(graph: &Graph, from: &Node, relationship: Relationship, to: &Node) -> Result<Planned, Refusal> {
    let is_another_decision = from.kind == Kind::Option && graph.decision().is_some_and(|it| it.id != to.id);
    require(
        relationship != Relationship::ContainedIn || !is_another_decision,
        "The options already belong to another decision.",
    )?;
    let edge = Edge::new(&from.id, relationship, &to.id);
    require(!graph.has_edge(&edge), "That link is already there.")?;
    Ok(Planned::new("Added a link from", Some(&from.id), replace(graph, edge)))
}

pub(super) fn remove(graph: &Graph, edge: &Edge) -> Result<Planned, Refusal> {
    require(graph.has_edge(edge), "There is no such link.")?;
    let (from, to) = graph.node(&edge.from).zip(graph.node(&edge.to)).ok_or(Refusal::Gone)?;
    require(
        edge.relationship != Relationship::ContainedIn || from.kind != Kind::Option,
        "An option stays with its decision. Drop the option instead.",
    )?;
    let rested = to.is_live() && to.kind != Kind::State && resting_on(graph, from).any(|id| *id == to.id);
    let changes = rested.then(|| flag(to)).into_iter().chain([Change::RemoveEdge(edge.clone())]);
    Ok(Planned::new("Removed a link from", Some(&from.id), changes))
}

pub(super) fn set_fit(graph: &Graph, evidence: &Node, explanation: &Node, fit: Fit) -> Result<Planned, Refusal> {
    require(
        evidence.is_evidence() && explanation.kind == Kind::Explanation,
        "Only evidence can be held against an explanation.",
    )?;
    let changes = replace(graph, Edge::new(&evidence.id, fit.relationship(), &explanation.id));
    Ok(Planned::new("Corrected the evidence on", Some(&explanation.id), changes))
}

/// Adds `edge` in place of its alternatives. If that tells against what the person concluded, it is flagged.
fn replace(graph: &Graph, edge: Edge) -> Vec<Change> {
    let mut changes: Vec<_> = alternatives(&edge).filter(|old| graph.has_edge(old)).map(Change::RemoveEdge).collect();
    let concluded = |inquiry| graph.ending(inquiry).is_some_and(|it| it.outcome.nodes().contains(&edge.to));
    let shaken = match edge.relationship {
        Relationship::CountsAgainst if concluded(Inquiry::Choice) => graph.decision(),
        Relationship::SaysNothing if concluded(Inquiry::Cause) => graph.node(&edge.to),
        _ => None,
    };
    changes.extend(shaken.map(flag));
    changes.push(Change::AddEdge(edge));
    changes
}
