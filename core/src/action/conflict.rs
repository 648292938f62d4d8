//! Settling a conflict between two things that the person said. Both stay on the record.

use super::{
    ConflictVerdict, Planned,
    consequences::{consequences, findings_of, refile, unsettle, withdraw},
    require,
    reword::sole_amount,
};
use crate::{
    graph::{Change, Edge, Graph, Kind, Node, Relationship, Status},
    log::Investigation,
    refusal::Refusal,
};

pub(super) fn settle(
    investigation: &Investigation,
    earlier: &Node,
    later: &Node,
    verdict: ConflictVerdict,
) -> Result<Planned, Refusal> {
    let graph = investigation.graph();
    let conflict =
        [(earlier, later), (later, earlier)].map(|(a, b)| Edge::new(&a.id, Relationship::Contradicts, &b.id));
    let stands = [earlier, later].iter().all(|node| graph.disputed().contains(&node.id));
    require(stands && conflict.iter().any(|edge| graph.has_edge(edge)), "Those two are not in conflict.")?;
    let mut changes = Vec::from(conflict.map(Change::RemoveEdge));
    let (kept, replaced) = if verdict == ConflictVerdict::LaterWrong { (earlier, later) } else { (later, earlier) };
    if verdict != ConflictVerdict::BothTrue {
        let is_answer = replaced.kind == Kind::Unknown;
        let ended =
            if is_answer { consequences(graph, &[replaced]) } else { withdraw(graph, &[replaced], Status::Superseded) };
        // The person has just looked at the one that they kept.
        changes.extend(ended.into_iter().filter(|it| !matches!(it, Change::UpdateNode(node) if node.id == kept.id)));
        changes.extend(if is_answer {
            replace_answer(investigation, replaced, kept)
        } else {
            succeed(graph, replaced, kept)
        });
    }
    Ok(Planned::new(verdict.name(), Some(&earlier.id), changes))
}

/// A sum that replaces a figure is counted as that figure was, unless it already has a place of its own.
fn succeed(graph: &Graph, replaced: &Node, kept: &Node) -> Vec<Change> {
    let mut changes = vec![Change::AddEdge(Edge::new(&kept.id, Relationship::Replaces, &replaced.id))];
    let is_free = kept.kind != Kind::Unknown && graph.targets(&kept.id, Relationship::AppliesTo).next().is_none();
    let amount = replaced.amount.as_ref().and_then(|was| kept.amount.clone().or_else(|| sole_amount(&kept.label, was)));
    if is_free && amount.is_some() {
        changes.push(Change::update(kept, |node| (node.amount, node.role) = (amount, replaced.role.or(kept.role))));
        let options = graph.targets(&replaced.id, Relationship::AppliesTo).filter(|option| option.id != kept.id);
        changes.extend(options.map(|option| Change::AddEdge(Edge::new(&kept.id, Relationship::AppliesTo, &option.id))));
    }
    changes
}

/// The question outlives its answer, which is kept as a replaced fact. A firm statement becomes the new answer; after
/// anything else the question is open again.
fn replace_answer(investigation: &Investigation, question: &Node, kept: &Node) -> Vec<Change> {
    let graph = investigation.graph();
    let old =
        Node::new(investigation.node_ids.fresh('n')(), Kind::Observation, Status::Superseded, question.statement());
    let record = Change::AddEdge(Edge::new(&kept.id, Relationship::Replaces, &old.id));
    let mut changes =
        vec![Change::add(Node { sources: question.sources.last().cloned().into_iter().collect(), ..old }), record];
    changes.extend(unsettle(graph, question));
    if kept.is_firm() && kept.kind != Kind::Unknown {
        changes.push(Change::update(question, |node| {
            // Whether the new words are a yes or a no has not been read, so nothing may be ruled out on them.
            (node.value, node.polarity, node.flagged) = (Some(kept.label.clone()), None, false);
            node.sources.extend(kept.sources.iter().cloned());
        }));
        changes.push(Change::AddEdge(Edge::new(&kept.id, Relationship::Supports, &question.id)));
        let findings = findings_of(graph, &[kept]).into_iter().filter(|finding| !finding.node_ids.is_empty());
        changes.extend(findings.flat_map(|finding| refile(finding, |it| it.node_ids.push(question.id.clone()))));
    }
    changes
}
