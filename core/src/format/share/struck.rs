//! What is struck, because the person no longer stands by it: the nodes that they took back, and the wordings that they edited out.

use std::collections::{HashMap, HashSet};

use super::OldWordings;
use crate::{
    NodeId,
    graph::{Change, Graph, Node, Origin, Status},
    log::{Cause, Investigation},
    source::{
        Source,
        words::{spelling, words},
    },
};

pub(super) struct Struck<'a> {
    pub original: &'a Investigation,
    pub graph: &'a Graph,
    /// The versions of nodes that were taken back or edited, each with the quotes that go with it.
    pub wordings: Vec<(&'a Node, Vec<&'a Source>)>,
    pub retracted: HashSet<&'a NodeId>,
    pub edited: HashSet<&'a NodeId>,
    /// New ids for the nodes whose own could tell of what was struck, since a fixture's ids can be words.
    pub renamed: HashMap<&'a NodeId, NodeId>,
    first: HashMap<&'a NodeId, &'a Node>,
    has_retracted_answer: bool,
}

impl<'a> Struck<'a> {
    pub fn of(original: &'a Investigation, old_wordings: OldWordings) -> Self {
        let graph = original.graph();
        let mut all = Self {
            original,
            graph,
            wordings: Vec::new(),
            retracted: HashSet::new(),
            edited: HashSet::new(),
            renamed: HashMap::new(),
            first: HashMap::new(),
            has_retracted_answer: false,
        };
        let (mut latest, mut fresh) = (HashMap::new(), original.node_ids.fresh('x'));
        for batch in original.entries().filter_map(|entry| entry.batch()) {
            all.has_retracted_answer |= batch.changes.iter().any(|it| matches!(it, Change::RetractContribution(_)));
            let is_edit = matches!(&batch.cause, Cause::Read(id) if original.contribution(id).is_some_and(|it| it.is_correction()));
            for node in batch.changes.iter().filter_map(Change::written) {
                all.first.entry(&node.id).or_insert(node);
                // The version before this one, and the one that first had its label.
                let (old, worded) = latest.get(&node.id).copied().unwrap_or((node, node));
                latest.insert(&node.id, (node, if old.label == node.label { worded } else { node }));
                let is_reworded = (is_edit && old.label != node.label) || has_another_sum(old, node);
                let has_another_answer = is_edit && old.value.is_some() && old.value != node.value;
                if graph.node(&node.id).is_some_and(|now| now.status == Status::Retracted) {
                    all.wordings.push((node, all.own_quotes(node).collect()));
                    all.retracted.insert(&node.id);
                    all.renamed.entry(&node.id).or_insert_with(&mut fresh);
                } else if old_wordings == OldWordings::LeftOut && (is_reworded || has_another_answer) {
                    // Of a question and its answer, only the one that was edited goes.
                    let is_apart = old.value.is_some() && worded.value.is_none();
                    let goes = |source: &&Source| !is_apart || worded.sources.contains(source) == is_reworded;
                    all.wordings.push((old, all.own_quotes(old).filter(goes).collect()));
                    all.edited.insert(&node.id);
                    if is_named_after(old) && is_reworded {
                        all.renamed.entry(&node.id).or_insert_with(&mut fresh);
                    }
                }
            }
        }
        all
    }

    pub fn is_empty(&self) -> bool {
        self.wordings.is_empty() && !self.has_retracted_answer
    }

    /// The node as it is now, unless it is no longer shown.
    pub fn present(&self, version: &Node) -> Option<&'a Node> {
        self.graph.node(&version.id).filter(|now| now.is_shown())
    }

    /// Whether a field of an earlier version may be shared. After a correction, only what it still says may.
    pub fn stands<T: PartialEq + ?Sized>(&self, version: &Node, field: fn(&Node) -> &T) -> bool {
        let is_corrected = self.edited.contains(&version.id)
            || version.sources.iter().any(|source| self.graph.is_retracted(&source.contribution_id));
        self.present(version).is_some_and(|now| !is_corrected || field(version) == field(now))
    }

    /// The quotes that a node tells of. A suggestion or a decision can start out citing what merely prompted it.
    pub fn own_quotes(&self, version: &'a Node) -> impl Iterator<Item = &'a Source> + use<'a> {
        let first = self.first[&version.id];
        let is_quoted = || first.sources.iter().any(|source| spelling(&source.quote) == spelling(&first.label));
        let was_prompted = (first.origin == Origin::Engine || self.graph.is_decision(first)) && !is_quoted();
        version.sources.iter().filter(move |source| !was_prompted || !first.sources.contains(source))
    }
}

/// Saying which of two readings was meant takes nothing back.
fn has_another_sum(old: &Node, new: &Node) -> bool {
    let sums = old.amount.as_ref().zip(new.amount.as_ref());
    sums.is_some_and(|(old, new)| !old.ambiguous && (old.low, old.high) != (new.low, new.high))
}

fn is_named_after(node: &Node) -> bool {
    let id = node.id.as_str().to_lowercase();
    words(&node.label).any(|word| word.len() > 2 && word.contains(char::is_alphabetic) && id.contains(&word))
}
