//! Standing by a node, merging two, and taking one out of the running or back into it.

use std::sync::Arc;

use super::{
    Planned,
    consequences::{consequences, findings_of, refile, unsettle},
    link::alternatives,
    require,
};
use crate::{
    NodeId,
    derive::cause::trial,
    graph::{Change, Edge, Finding, Graph, Inquiry, Kind, Node, Origin, Relationship, Status, Topic},
    log::Investigation,
    refusal::Refusal,
    source::Source,
};

/// On a flagged node this only clears the flag: a second look at a guess does not make it certain.
pub(super) fn accept(investigation: &Investigation, node: &Node) -> Planned {
    let graph = investigation.graph();
    let mut accepted = Node { flagged: false, ..node.clone() };
    if !node.flagged {
        (accepted.origin, accepted.added) = (Origin::Person, Vec::new());
        if node.is_evidence() && !node.is_firm() {
            accepted.status = Status::Known;
        }
    }
    let findings = findings_of(graph, &[node]);
    let firmed = findings.iter().filter(|finding| finding.hedged && accepted.status != node.status);
    let mut changes: Vec<_> = firmed.flat_map(|finding| refile(finding, |it| it.hedged = false)).collect();
    // Its finding went when another node that cited the same words was corrected.
    let lost_its_finding = node.flagged && findings.is_empty() && graph.is_evidence(node);
    changes.extend(node.sources.last().filter(|_| lost_its_finding).map(|it| finding(investigation, &accepted, it)));
    changes.push(Change::UpdateNode(Arc::new(accepted)));
    Planned::new("Confirmed", Some(&node.id), changes)
}

/// Makes `source` the finding that stands for `node`.
pub(super) fn finding(investigation: &Investigation, node: &Node, source: &Source) -> Change {
    Change::AddFinding(Arc::new(Finding {
        id: investigation.finding_ids.fresh('f')(),
        answers: (node.kind == Kind::Unknown).then(|| node.label.clone()),
        hedged: !node.is_firm(),
        node_ids: vec![node.id.clone()],
        ..Finding::quoting(source)
    }))
}

/// Whether `drop` can be folded into `keep`: two questions, of which `drop` has no answer, or two explanations.
pub fn can_merge(graph: &Graph, keep: &Node, drop: &Node) -> bool {
    let is_mergeable =
        |node: &Node| node.kind == Kind::Explanation || (node.kind == Kind::Unknown && !graph.is_decision(node));
    let both = [keep, drop].into_iter().all(|node| node.is_live() && is_mergeable(node));
    both && keep.id != drop.id && keep.kind == drop.kind && !drop.is_evidence()
}

pub(super) fn merge(graph: &Graph, keep: &Node, drop: &Node) -> Result<Planned, Refusal> {
    require(
        drop.kind != Kind::Unknown || !drop.is_evidence(),
        "A settled question cannot be merged away. Merge the other into it.",
    )?;
    require(can_merge(graph, keep, drop), "Only two questions, or two explanations, can be merged.")?;
    let moved = |end: &NodeId| if *end == drop.id { keep.id.clone() } else { end.clone() };
    let edges = graph.links(&drop.id).map(|edge| Edge::new(&moved(&edge.from), edge.relationship, &moved(&edge.to)));
    // Where the two disagree, the one that is kept has its way.
    let edges = edges.filter(|edge| edge.from != edge.to && !alternatives(edge).any(|other| graph.has_edge(&other)));
    let mut changes: Vec<_> = edges.map(Change::AddEdge).collect();
    changes.extend([
        Change::update(keep, |node| {
            // The words that worded a node stay first, and those that settled it last.
            let place = if keep.is_evidence() { keep.sources.len().saturating_sub(1) } else { keep.sources.len() };
            node.sources.splice(place..place, drop.sources.iter().filter(|it| !keep.sources.contains(it)).cloned());
            node.origin = if drop.origin == Origin::Person { Origin::Person } else { node.origin };
        }),
        Change::update(drop, |node| (node.status, node.flagged) = (Status::Superseded, false)),
        Change::AddEdge(Edge::new(&keep.id, Relationship::Replaces, &drop.id)),
    ]);
    Ok(Planned::new("Merged another into", Some(&keep.id), changes))
}

pub(super) fn reopen(graph: &Graph, node: &Node) -> Result<Planned, Refusal> {
    let changes = match node.kind {
        Kind::Unknown if graph.is_decision(node) => return super::conclude::resume(graph, Inquiry::Choice),
        Kind::Unknown if node.is_unsettled() => unsettle(graph, node),
        Kind::Unknown => [consequences(graph, &[node]), unsettle(graph, node)].concat(),
        Kind::Explanation if node.status != Status::RuledOut && trial::of(graph, node).is_some() => {
            return super::search::take_up(graph, node);
        }
        Kind::Option | Kind::Explanation => {
            require(
                node.status == Status::RuledOut,
                "You have not dropped that. If something rules it out, correct that or remove the link.",
            )?;
            let status = if node.kind == Kind::Option { Status::Known } else { Status::Provisional };
            vec![Change::update(node, |node| node.status = status)]
        }
        _ => return Err(Refusal::NotPossible("Only a question, an option or an explanation can be reopened.")),
    };
    Ok(Planned::new("Reopened", Some(&node.id), changes))
}

pub(super) fn drop(node: &Node) -> Result<Planned, Refusal> {
    require(matches!(node.kind, Kind::Option | Kind::Explanation), "Only an option or an explanation can be dropped.")?;
    Ok(Planned::new("Dropped", Some(&node.id), [Change::update(node, |node| node.status = Status::RuledOut)]))
}

pub(super) fn drop_all(graph: &Graph, nodes: &[&Node]) -> Result<Planned, Refusal> {
    if nodes.iter().all(|node| node.kind == Kind::Explanation) {
        let dropped = nodes.iter().map(|node| Change::update(node, |node| node.status = Status::RuledOut));
        return Ok(Planned::new("None of those", None, dropped));
    }
    require(
        nodes.iter().all(|node| node.kind == Kind::Option),
        "Only options, or explanations, can be dropped together.",
    )?;
    require(graph.ending(Inquiry::Choice).is_none(), "Your decision names those. Reopen it first.")?;
    let is_last = graph.of_kind(Kind::Option).all(|option| nodes.iter().any(|node| node.id == option.id));
    let cleared = nodes.iter().copied().chain(graph.decision().filter(|_| is_last));
    let cleared = cleared.map(|node| Change::update(node, |node| node.status = Status::Withdrawn));
    Ok(Planned::new("Cleared the options", None, cleared.chain([Change::UnmarkAsked(Topic::Options)])))
}
