//! A new unknown traces to the answer, says why it matters, and is linked to the graph.
//!
//! One that has no question gets it from code, in `mend`.

use std::collections::{HashMap, HashSet};

use super::{Context, Rule, Violation};
use crate::{
    NodeId,
    graph::{Kind, Origin},
};

pub(super) fn check(cx: &Context) -> Vec<Violation> {
    let linked = linked(cx);
    let mut found = Vec::new();
    for node in cx.proposal.added_nodes.iter().filter(|node| node.kind == Kind::Unknown) {
        let traces = node.sources.iter().any(|source| Some(&source.contribution_id) == cx.answer.map(|it| &it.id));
        let faults = [
            (node.origin == Origin::Person && !traces, "does not trace to the answer"),
            (node.description.trim().is_empty(), "does not say why it matters"),
            (!linked.contains(&node.id), "is not linked to the graph"),
            (!node.is_open(), "does not start open"),
        ];
        let faults = faults.into_iter().filter(|(applies, _)| *applies);
        found.extend(faults.map(|(_, fault)| {
            Rule::NewUnknowns.broken(Some(&node.id), format!("The new unknown \"{}\" {fault}.", node.label))
        }));
    }
    found
}

/// The nodes that new edges join, however indirectly, to one that was there before or to the situation.
fn linked<'a>(cx: &Context<'a>) -> HashSet<&'a NodeId> {
    let mut neighbours: HashMap<_, Vec<_>> = HashMap::new();
    for edge in &cx.proposal.added_edges {
        neighbours.entry(&edge.from).or_default().push(&edge.to);
        neighbours.entry(&edge.to).or_default().push(&edge.from);
    }
    let is_root =
        |id: &&NodeId| cx.graph.node(id).is_some() || cx.node(id).is_some_and(|node| node.kind == Kind::State);
    let mut frontier: Vec<_> = neighbours.keys().copied().filter(is_root).collect();
    let mut reached = HashSet::new();
    while let Some(id) = frontier.pop() {
        if reached.insert(id) {
            frontier.extend(&neighbours[id]);
        }
    }
    reached
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::rules::{Rule::NewUnknowns, testing::*};

    const ANSWER: &str = "I wonder if the mill floods.";

    fn flooding() -> serde_json::Value {
        adding_unknown("Does the mill flood?")
    }

    #[test]
    fn a_complete_unknown_is_accepted_without_remark() {
        assert_eq!(verdict(ANSWER, flooding()).violations, []);
    }

    #[test]
    fn each_missing_part_is_rejected() {
        rejects(NewUnknowns, "why it matters", ANSWER, with(flooding(), "/addedNodes/0/description", json!(" ")));
        rejects(NewUnknowns, "not linked", ANSWER, with(flooding(), "/addedEdges", json!([])));
        rejects(NewUnknowns, "start open", ANSWER, with(flooding(), "/addedNodes/0/status", json!("resolved")));
        let elsewhere = json!([{"contributionId": "c9", "quote": "the roof leaks"}]);
        rejects(NewUnknowns, "trace", ANSWER, with(flooding(), "/addedNodes/0/sources", elsewhere));
    }

    #[test]
    fn a_missing_question_is_mended_and_reported() {
        let verdict = verdict(ANSWER, with(flooding(), "/selectedQuestion", json!(null)));
        assert!(verdict.accepted());
        assert_eq!(verdict.violations.iter().map(|it| it.rule).collect::<Vec<_>>(), [NewUnknowns]);
    }
}
