//! Whether what an ending rested on has changed since, by whatever route.

use std::collections::HashSet;

use serde::Serialize;

use crate::{
    NodeId, fingerprint,
    graph::{Ending, Graph, Node},
};

/// A fingerprint of how one node stands.
pub(super) fn mark(id: &NodeId, facts: &impl Serialize) -> (NodeId, String) {
    (id.clone(), fingerprint(&serde_json::to_vec(facts).unwrap_or_default()))
}

/// All that an ending made now would rest on: the evidence, and what is `derived` of each option or explanation.
pub(crate) fn of(graph: &Graph, derived: &[(NodeId, String)]) -> Vec<(NodeId, String)> {
    let stated = |node: &Node| mark(&node.id, &(&node.label, &node.value, node.polarity, &node.amount));
    graph.evidence().map(stated).chain(derived.iter().cloned()).collect()
}

pub(super) fn have_moved(graph: &Graph, ending: &Ending, derived: &[(NodeId, String)]) -> bool {
    let now: HashSet<_> = of(graph, derived).into_iter().collect();
    ending.is_shaken(graph) || ending.grounds.iter().any(|ground| !now.contains(ground))
}
