//! Ids exist, new ids are new, `previousStatus` is true, and edges have both ends.

use std::collections::HashSet;

use super::{Context, Rule, Violation};
use crate::{NodeId, graph::Confirmation, limits};

pub(super) fn check(cx: &Context) -> Vec<Violation> {
    let proposal = cx.proposal;
    let mut found = Vec::new();
    let mut fault = |id: &NodeId, message: String| found.push(Rule::References.broken(Some(id), message));

    let mut seen = HashSet::new();
    for node in &proposal.added_nodes {
        if node.id.as_str().is_empty() || node.label.trim().is_empty() {
            fault(&node.id, "A new node needs an id and a label.".into());
        } else if cx.investigation.node_ids.contains(node.id.as_str()) || !seen.insert(&node.id) {
            fault(&node.id, format!("The id \"{}\" is already in use.", node.id));
        }
    }
    let mut seen = HashSet::new();
    for update in &proposal.updated_nodes {
        let id = &update.node_id;
        match cx.graph.node(id) {
            None => fault(id, format!("There is no node \"{id}\" to update.")),
            Some(node) if update.previous_status.is_some_and(|claimed| claimed != node.status) => {
                fault(id, format!("previousStatus is wrong for \"{id}\", which is {}.", node.status.name()));
            }
            Some(_) if !seen.insert(id) => fault(id, format!("The node \"{id}\" is updated twice.")),
            Some(_) => {}
        }
    }
    for id in proposal.resolved_unknown_node_ids.iter().filter(|id| cx.graph.node(id).is_none()) {
        fault(id, format!("There is no node \"{id}\" to resolve."));
    }
    let confirmed = proposal.to_confirm.iter().flat_map(Confirmation::nodes);
    for end in proposal.added_edges.iter().flat_map(|edge| [&edge.from, &edge.to]).chain(confirmed) {
        if cx.node(end).is_none_or(|node| !node.is_shown()) {
            fault(end, format!("A link leads to \"{end}\", but there is no such node."));
        }
    }
    for edge in proposal.added_edges.iter().filter(|edge| edge.from == edge.to) {
        fault(&edge.from, format!("An edge leads from \"{}\" to itself.", edge.from));
    }
    if cx.graph.size() + proposal.added_nodes.len() > limits::NODES {
        found.push(Rule::References.broken(None, format!("An investigation holds at most {} nodes.", limits::NODES)));
    }
    found
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::rules::{Rule::References, testing::*};

    #[test]
    fn a_new_id_must_be_new() {
        rejects(References, "already in use", "Rye", with(adding_fact("Rye"), "/addedNodes/0/id", json!("k")));
    }

    #[test]
    fn an_update_names_a_real_node_and_its_real_status() {
        let yes = || resolving("confirmed", "may_resolve", "Yes");
        rejects(References, "no node", "Yes", with(yes(), "/updatedNodes/0/nodeId", json!("ghost")));
        rejects(References, "previousStatus", "Yes", with(yes(), "/updatedNodes/0/previousStatus", json!("known")));
        rejects(References, "to resolve", "Yes", with(yes(), "/resolvedUnknownNodeIds", json!(["ghost"])));
        accepts("Yes", yes());
    }

    #[test]
    fn an_edge_has_two_different_real_ends() {
        let linked_to = |end| with(adding_fact("Rye"), "/addedEdges/0/toNodeId", json!(end));
        rejects(References, "no such node", "Rye", linked_to("ghost"));
        rejects(References, "to itself", "Rye", linked_to("new"));
        accepts("Rye", linked_to("u"));
    }
}
