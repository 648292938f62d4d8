//! Settling a conflict between two things that the person said. Both stay on the record.

use super::{
    ConflictVerdict, Planned,
    consequences::{consequences, findings_of, refile, unsettle},
    place, require,
    restate::sole_figure,
    reword::Wording,
};
use crate::{
    graph::{Change, Edge, Graph, Kind, Node, Relationship, Status, Topic},
    log::Investigation,
    refusal::Refusal,
    source::Source,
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
        let ended = if replaced.kind == Kind::Unknown {
            [consequences(graph, &[replaced]), replace_answer(investigation, replaced, kept)].concat()
        } else {
            place::succeed(graph, &[replaced], &kept.id)
        };
        // The person has just looked at the one that they kept.
        changes.extend(ended.into_iter().filter(|it| !matches!(it, Change::UpdateNode(node) if node.id == kept.id)));
        changes.extend(inherit(graph, replaced, kept));
    }
    Ok(Planned::new(verdict.name(), Some(&earlier.id), changes))
}

/// A sum that replaces a figure is counted as that figure was, unless it already has a place of its own.
fn inherit(graph: &Graph, replaced: &Node, kept: &Node) -> Vec<Change> {
    let is_free = kept.kind != Kind::Unknown && kept.line_kind().is_none();
    let was = replaced.amount.as_ref().filter(|_| is_free);
    let Some(figure) = was.and_then(|was| sole_figure(&kept.label, was)) else { return Vec::new() };
    let (amount, line) = Wording::of_figure(Source::default(), &figure, replaced, true).figure.unzip();
    let options = graph.targets(&replaced.id, Relationship::AppliesTo).filter(|option| option.id != kept.id);
    let links = options.map(|option| Change::AddEdge(Edge::new(&kept.id, Relationship::AppliesTo, &option.id)));
    links
        .chain([Change::update(kept, |node| (node.amount, node.line, node.role) = (amount, line, replaced.role))])
        .collect()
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
            // Whether the new words are a yes or a no has not been read, so that is asked if anything hangs on it.
            (node.value, node.polarity, node.flagged) = (Some(kept.label.clone()), None, false);
            node.sources.extend(kept.sources.iter().cloned());
        }));
        changes.push(Change::UnmarkAsked(Topic::Confirm(question.id.clone())));
        changes.push(Change::AddEdge(Edge::new(&kept.id, Relationship::Supports, &question.id)));
        let findings = findings_of(graph, &[kept]).into_iter().filter(|finding| !finding.node_ids.is_empty());
        changes.extend(findings.flat_map(|finding| refile(finding, |it| it.node_ids.push(question.id.clone()))));
    }
    changes
}
