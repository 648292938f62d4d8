//! Where a chore puts together the engine's suggestions.

use crate::{
    NodeId,
    graph::{Change, Edge, Graph, Kind, Node, Origin, Relationship, Status},
    proposal::Proposal,
    source::Source,
};

pub(super) struct Workbench<'a> {
    pub graph: &'a Graph,
    pub fresh: &'a mut dyn FnMut() -> NodeId,
    /// What a suggestion that repeats one of the person's figures cites.
    pub opening: Option<Source>,
    pub proposal: Proposal,
    pub changes: Vec<Change>,
}

impl Workbench<'_> {
    /// Adds a node of the engine's own, unless it holds a number that the person's opening does not.
    pub fn suggest(&mut self, kind: Kind, label: &str, fill: impl FnOnce(&mut Node)) -> Option<NodeId> {
        let status = if kind == Kind::Unknown { Status::Unknown } else { Status::Provisional };
        let mut node = Node { origin: Origin::Engine, ..Node::new((self.fresh)(), kind, status, label) };
        fill(&mut node);
        let invents = |said: &str, text: &str| super::ground::invents_a_number(said, text);
        let said = self.opening.as_ref().map_or("", |source| &source.quote);
        if invents(said, &node.label) {
            return None;
        }
        if invents(said, &node.description) {
            node.description = "It could change the picture.".into();
        }
        node.check.take_if(|check| invents(said, check));
        if invents("", &node.label) || invents("", &node.description) {
            node.sources.extend(self.opening.clone());
        }
        node.question = (kind == Kind::Unknown).then(|| node.label.clone());
        let id = node.id.clone();
        self.proposal.added_nodes.push(node);
        Some(id)
    }

    pub fn link(&mut self, from: &NodeId, relationship: Relationship, to: &NodeId) {
        self.proposal.added_edges.push(Edge::new(from, relationship, to));
    }

    /// The labels of one kind, in the graph or suggested just now.
    pub fn labels(&self, kind: Kind) -> Vec<(&NodeId, &str)> {
        let added = self.proposal.added_nodes.iter().filter(|node| node.kind == kind);
        self.graph.of_kind(kind).chain(added).map(|node| (&node.id, node.label.as_str())).collect()
    }
}
