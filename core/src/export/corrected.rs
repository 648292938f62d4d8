//! The part of the brief that tells what was corrected.

use std::collections::HashMap;

use super::brief::Item;
use crate::{
    format::GAP,
    graph::{Change, Relationship},
    log::Investigation,
};

/// Statements that were reworded, or whose place a later one took, where the earlier words are shared.
pub(super) fn corrected(investigation: &Investigation) -> Vec<Item> {
    let graph = investigation.graph();
    let changes = investigation.entries().filter_map(|entry| entry.batch()).flat_map(|batch| &batch.changes);
    let mut first = HashMap::new();
    for node in changes.filter_map(Change::written).filter(|node| node.is_evidence()) {
        if !node.statement().contains(GAP) {
            first.entry(&node.id).or_insert(node);
        }
    }
    let items = graph.nodes().filter(|node| !graph.is_decision(node)).filter_map(|node| {
        let was = first.get(&node.id)?.statement();
        let now = if node.is_live() { node } else { graph.pointing_to(&node.id, Relationship::Replaces).next()? };
        let details = vec![format!("Earlier: {was}")];
        (now.is_evidence() && now.statement() != was).then(|| Item { text: now.statement(), tag: None, details })
    });
    items.collect()
}
