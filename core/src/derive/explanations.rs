//! Rival explanations against the evidence: what each has for and against it, and what would tell them apart.
//!
//! There is no score and no winner. Evidence for one explanation rules out no other, since causes can act together,
//! and "something else" is always possible.

use serde::{Deserialize, Serialize};

use crate::{
    NodeId,
    graph::{Edge, Graph, Inquiry, Kind, Node, Polarity, Relationship, Status},
    source::words::{listed, quoted},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Fit {
    Fits,
    Conflicts,
    SaysNothing,
}

impl Fit {
    pub const ALL: [Self; 3] = [Self::Fits, Self::Conflicts, Self::SaysNothing];

    pub fn relationship(self) -> Relationship {
        match self {
            Self::Fits => Relationship::Fits,
            Self::Conflicts => Relationship::CountsAgainst,
            Self::SaysNothing => Relationship::SaysNothing,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Fits => "fits",
            Self::Conflicts => "conflicts",
            Self::SaysNothing => "says nothing",
        }
    }
}

/// The table of evidence against explanations.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rivals {
    pub explanations: Vec<Rival>,
    pub evidence: Vec<EvidenceRow>,
    /// Something that the recorded conclusion rested on has changed since.
    pub undercut: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rival {
    pub id: NodeId,
    /// Evidence that fits it and not every other.
    pub supported_by: Vec<NodeId>,
    /// Firm evidence that conflicts with it. A guess rules nothing out.
    pub ruled_out_by: Vec<NodeId>,
    pub is_out: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct EvidenceRow {
    pub id: NodeId,
    /// One for each of [`Rivals::explanations`].
    pub cells: Vec<Fit>,
    /// Whether it bears differently on different explanations.
    pub separates: bool,
}

impl Rival {
    /// The one item without which this explanation would not stand where it does.
    pub fn hangs_on(&self) -> Option<&NodeId> {
        let grounds = if self.is_out { &self.ruled_out_by } else { &self.supported_by };
        grounds.first().filter(|_| grounds.len() == 1)
    }
}

impl Rivals {
    pub fn of(graph: &Graph) -> Self {
        let nodes: Vec<_> = graph.of_kind(Kind::Explanation).collect();
        let blank = |node: &&Node| Rival {
            id: node.id.clone(),
            supported_by: Vec::new(),
            ruled_out_by: Vec::new(),
            is_out: node.status == Status::RuledOut,
        };
        let mut table = Self { explanations: nodes.iter().map(blank).collect(), ..Self::default() };
        for evidence in graph.nodes().filter(|node| !nodes.is_empty() && node.is_evidence() && !graph.is_decision(node))
        {
            let cells: Vec<_> = nodes.iter().map(|explanation| fit(graph, evidence, &explanation.id)).collect();
            let separates = cells.iter().any(|&cell| cell != if nodes.len() > 1 { cells[0] } else { Fit::SaysNothing });
            for (rival, cell) in table.explanations.iter_mut().zip(&cells).filter(|_| evidence.is_firm()) {
                match cell {
                    Fit::Fits if separates => rival.supported_by.push(evidence.id.clone()),
                    Fit::Conflicts => {
                        rival.ruled_out_by.push(evidence.id.clone());
                        rival.is_out = true;
                    }
                    _ => {}
                }
            }
            table.evidence.push(EvidenceRow { id: evidence.id.clone(), cells, separates });
        }
        table.undercut = graph.ending(Inquiry::Cause).is_some_and(|ending| {
            ending.is_shaken(graph) || ending.outcome.nodes().iter().any(|cause| table.live().all(|it| it.id != *cause))
        });
        table
    }

    pub fn live(&self) -> impl Iterator<Item = &Rival> + Clone {
        self.explanations.iter().filter(|rival| !rival.is_out)
    }

    pub fn is_ruled_out(&self, id: &NodeId) -> bool {
        self.explanations.iter().any(|rival| rival.is_out && rival.id == *id)
    }

    /// The explanations, live or not, that expect some answer to `unknown`.
    pub fn tested_by<'a>(
        &'a self,
        graph: &'a Graph,
        unknown: &'a NodeId,
    ) -> impl Iterator<Item = (&'a Rival, Polarity)> {
        self.explanations.iter().filter_map(move |rival| Some((rival, expectation(graph, &rival.id, unknown)?)))
    }

    /// The bits that an answer to `unknown` is expected to give about which live explanation holds.
    pub fn information(&self, graph: &Graph, unknown: &NodeId) -> f64 {
        // "Something else" expects nothing, and keeps a test of the last explanation worth making.
        const SOMETHING_ELSE: f64 = 0.25;
        let expecting =
            |wanted| self.tested_by(graph, unknown).filter(|(it, answer)| !it.is_out && *answer == wanted).count();
        let (yes, no) = (expecting(Polarity::Yes) as f64, expecting(Polarity::No) as f64);
        let all = self.live().count() as f64 + SOMETHING_ELSE;
        let silent = all - yes - no;
        let chance = (yes + silent / 2.0) / all;
        -(chance * chance.log2() + (1.0 - chance) * (1.0 - chance).log2()) - silent / all
    }

    /// Where each explanation stands, in sentences.
    pub fn reasoning(&self, graph: &Graph) -> Vec<String> {
        let said = |ids: &[NodeId]| {
            listed(ids.iter().filter_map(|id| graph.node(id)).map(|it| quoted(&it.statement())), "and")
        };
        let line = |rival: &Rival| {
            let name = quoted(graph.label(&rival.id));
            match (said(&rival.ruled_out_by), said(&rival.supported_by)) {
                (against, _) if !against.is_empty() => format!("{name} is ruled out by {against}."),
                _ if rival.is_out => format!("{name} was dropped."),
                (_, support) if !support.is_empty() => format!("{name} fits {support}."),
                _ => format!("{name} is neither supported nor ruled out."),
            }
        };
        self.explanations.iter().map(line).collect()
    }
}

fn expectation(graph: &Graph, explanation: &NodeId, unknown: &NodeId) -> Option<Polarity> {
    let expected = [(Relationship::ExpectsYes, Polarity::Yes), (Relationship::ExpectsNo, Polarity::No)];
    let found = expected.into_iter().find(|(link, _)| graph.has_edge(&Edge::new(explanation, *link, unknown)));
    found.map(|(_, answer)| answer)
}

/// A stated link decides. Failing that, the answer to a test is held against what the explanation expected.
fn fit(graph: &Graph, evidence: &Node, explanation: &NodeId) -> Fit {
    let stated =
        Fit::ALL.into_iter().find(|fit| graph.has_edge(&Edge::new(&evidence.id, fit.relationship(), explanation)));
    stated.unwrap_or_else(|| match evidence.polarity.zip(expectation(graph, explanation, &evidence.id)) {
        Some((answer, expected)) if answer == expected => Fit::Fits,
        Some(_) => Fit::Conflicts,
        None => Fit::SaysNothing,
    })
}
