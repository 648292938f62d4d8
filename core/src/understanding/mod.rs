//! The Current Understanding: an account of the evidence in which every sentence cites what it rests on.

mod figure;
mod group;
mod part;
mod plain;
mod projection;

pub use group::Group;
pub use projection::{Evidence, Projection};
use serde::Serialize;

pub use crate::log::{Prose, Sentence};
use crate::{
    NodeId,
    derive::Assessment,
    graph::{Graph, Kind, Node, Origin, Parked, Status},
    log::Investigation,
};

impl Sentence {
    /// The nodes to light up for this sentence.
    pub fn nodes(&self, graph: &Graph) -> Vec<NodeId> {
        let nodes_of = |id: &String| match graph.finding(&id.as_str().into()) {
            Some(finding) => finding.node_ids.clone(),
            None => vec![id.as_str().into()],
        };
        self.cites.iter().flat_map(nodes_of).collect()
    }

    /// The person's words behind this sentence.
    pub fn quotes<'a>(&self, graph: &'a Graph) -> Vec<&'a str> {
        let words_of = |id: &String| {
            let finding = graph.finding(&id.as_str().into()).map(|finding| finding.text.as_str());
            finding.or_else(|| graph.node(&id.as_str().into()).map(|node| node.label.as_str()))
        };
        self.cites.iter().filter_map(words_of).collect()
    }
}

/// The account, and the lists that stand beside it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Understanding {
    /// The adviser's sentences where their evidence is still the same, and the plain version of the rest.
    pub sentences: Vec<Sentence>,
    /// Says so, when the account covers only a selection of the evidence.
    pub selection: Option<String>,
    pub open: Vec<NodeId>,
    /// What the person went to find out.
    pub finding_out: Vec<NodeId>,
    pub suspected: Vec<NodeId>,
    /// Pairs, as (earlier, later).
    pub disputed: Vec<(NodeId, NodeId)>,
    pub ruled_out: Vec<NodeId>,
}

impl Understanding {
    pub fn of(investigation: &Investigation, assessment: &Assessment) -> Self {
        let graph = investigation.graph();
        let projection = Projection::of(graph);
        let ids = |nodes: &mut dyn Iterator<Item = &Node>| nodes.map(|node| node.id.clone()).collect();
        let is_errand = |node: &&Node| node.parked == Some(Parked::FindingOut);
        let with_status = |status| graph.nodes().filter(move |node| assessment.status(node) == status);
        Self {
            sentences: projection.account(investigation.nearest_prose(&projection.revision())),
            selection: projection.selection_note(),
            open: ids(&mut graph
                .unsettled()
                .filter(|node| !is_errand(node) && (node.asks.is_none() || node.is_open()))),
            finding_out: ids(&mut graph.unsettled().filter(is_errand)),
            suspected: ids(&mut with_status(Status::Provisional).filter(|it| match it.kind {
                Kind::Explanation => {
                    it.origin == Origin::Person
                        || (it.advice.is_some() && assessment.rivals.shortlist().any(|rival| rival.id == it.id))
                }
                kind => !matches!(kind, Kind::State | Kind::Unknown | Kind::Option),
            })),
            disputed: graph.conflicts().map(|(earlier, later)| (earlier.id.clone(), later.id.clone())).collect(),
            ruled_out: ids(&mut with_status(Status::RuledOut)),
        }
    }

    /// The account as one paragraph.
    pub fn text(&self) -> String {
        let sentences = self.sentences.iter().map(|sentence| sentence.text.as_str());
        sentences.chain(self.selection.as_deref()).collect::<Vec<_>>().join(" ")
    }
}
