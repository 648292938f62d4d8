//! Rival explanations against the evidence: what each has for and against it, and what would tell them apart.
//!
//! There is no score and no winner. Evidence for one explanation rules out no other, since causes can act together,
//! and "something else" is always possible.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::{
    NodeId,
    graph::{Graph, Inquiry, Kind, Node, Polarity, Relationship, Status},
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
    /// Where each explanation is in `explanations`.
    places: HashMap<NodeId, usize>,
    /// The sum of [`Rival::weight`] over all of them.
    weight: f64,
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

/// Two explanations side by side. It names no winner.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Contrast {
    /// The questions that either expects an answer to. Those that tell the two apart come first.
    pub tests: Vec<Test>,
    /// Evidence that bears differently on the two, and how on each.
    pub differing: Vec<(NodeId, [Fit; 2])>,
    /// Evidence that fits both, or conflicts with both.
    pub shared: Vec<(NodeId, Fit)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Test {
    pub unknown: NodeId,
    /// The answer that each of the two expects, if it expects any.
    pub expects: [Option<Polarity>; 2],
}

impl Test {
    /// Whether some answer would count against one and not the other.
    pub fn tells_apart(&self) -> bool {
        self.expects[0] != self.expects[1]
    }
}

impl Rival {
    /// Its share when questions are chosen, and never shown. An expectation that came true was twice as likely on
    /// this explanation as on one that expected nothing.
    fn weight(&self) -> f64 {
        if self.is_out { 0.0 } else { f64::from(1_u32 << self.supported_by.len().min(20)) }
    }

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
        let places = nodes.iter().enumerate().map(|(place, node)| (node.id.clone(), place)).collect();
        let mut table = Self { explanations: nodes.iter().map(blank).collect(), places, ..Self::default() };
        if !nodes.is_empty() {
            let disputed = graph.disputed();
            for evidence in graph.evidence() {
                table.add_row(graph, evidence, evidence.is_firm() && !disputed.contains(&evidence.id));
            }
        }
        table.weight = table.explanations.iter().map(Rival::weight).sum();
        let is_in_doubt =
            |cause| table.rival(cause).is_none_or(|it| it.is_out) || graph.node(cause).is_some_and(|it| it.flagged);
        table.undercut = graph
            .ending(Inquiry::Cause)
            .is_some_and(|ending| ending.is_shaken(graph) || ending.outcome.nodes().iter().any(is_in_doubt));
        table
    }

    /// Only evidence that is `sound` supports or rules out.
    fn add_row(&mut self, graph: &Graph, evidence: &Node, sound: bool) {
        let bearings = self.bearings(graph, evidence);
        let mut cells = vec![Fit::SaysNothing; self.explanations.len()];
        bearings.iter().for_each(|(&place, &fit)| cells[place] = fit);
        let is_uniform = bearings.len() == cells.len() && cells.len() > 1 && cells.iter().all(|&it| it == cells[0]);
        let separates = !bearings.is_empty() && !is_uniform;
        for (&place, fit) in bearings.iter().filter(|_| sound) {
            let rival = &mut self.explanations[place];
            if *fit == Fit::Conflicts {
                rival.ruled_out_by.push(evidence.id.clone());
                rival.is_out = true;
            } else if separates {
                rival.supported_by.push(evidence.id.clone());
            }
        }
        self.evidence.push(EvidenceRow { id: evidence.id.clone(), cells, separates });
    }

    /// The explanations that `evidence` fits or conflicts with. A stated link decides. Failing that, the answer to a
    /// test is held against what the explanation expected.
    fn bearings(&self, graph: &Graph, evidence: &Node) -> HashMap<usize, Fit> {
        let tested = self.tested_by(graph, &evidence.id).filter_map(|(rival, expected)| {
            Some((self.places[&rival.id], if evidence.polarity? == expected { Fit::Fits } else { Fit::Conflicts }))
        });
        // Where links disagree, the one that rules nothing out has the last word.
        let stated = Fit::ALL.into_iter().rev().flat_map(|fit| {
            graph.targets(&evidence.id, fit.relationship()).filter_map(move |it| Some((*self.places.get(&it.id)?, fit)))
        });
        let mut bearings: HashMap<_, _> = tested.chain(stated).collect();
        bearings.retain(|_, fit| *fit != Fit::SaysNothing);
        bearings
    }

    pub fn rival(&self, id: &NodeId) -> Option<&Rival> {
        self.explanations.get(*self.places.get(id)?)
    }

    pub fn live(&self) -> impl Iterator<Item = &Rival> + Clone {
        self.explanations.iter().filter(|rival| !rival.is_out)
    }

    pub fn is_ruled_out(&self, id: &NodeId) -> bool {
        self.rival(id).is_some_and(|rival| rival.is_out)
    }

    /// The explanations, live or not, that expect some answer to `unknown`.
    pub fn tested_by<'a>(
        &'a self,
        graph: &'a Graph,
        unknown: &'a NodeId,
    ) -> impl Iterator<Item = (&'a Rival, Polarity)> {
        let expecting = graph.links(unknown).filter(move |edge| edge.to == *unknown);
        let expecting =
            expecting.filter_map(|edge| Some((*self.places.get(&edge.from)?, expected(edge.relationship)?)));
        let mut expecting: Vec<_> = expecting.collect();
        expecting.sort_by_key(|(place, _)| *place);
        expecting.dedup_by_key(|(place, _)| *place);
        expecting.into_iter().map(|(place, answer)| (&self.explanations[place], answer))
    }

    /// Whether `unknown` is a test that no longer matters: all that it tests is ruled out, or the search has ended.
    pub fn is_spent(&self, graph: &Graph, unknown: &NodeId) -> bool {
        let mut tested = self.tested_by(graph, unknown).peekable();
        tested.peek().is_some() && (graph.ending(Inquiry::Cause).is_some() || tested.all(|(rival, _)| rival.is_out))
    }

    /// The bits that an answer to `unknown` is expected to give about which live explanation holds.
    pub fn information(&self, graph: &Graph, unknown: &NodeId) -> f64 {
        // "Something else" expects nothing, and keeps a test of the last explanation worth making.
        const SOMETHING_ELSE: f64 = 0.25;
        let expecting = |wanted| -> f64 {
            self.tested_by(graph, unknown).filter(|(_, answer)| *answer == wanted).map(|(it, _)| it.weight()).sum()
        };
        let (yes, no) = (expecting(Polarity::Yes), expecting(Polarity::No));
        let all = self.weight + SOMETHING_ELSE;
        let silent = all - yes - no;
        let chance = (yes + silent / 2.0) / all;
        -(chance * chance.log2() + (1.0 - chance) * (1.0 - chance).log2()) - silent / all
    }

    /// Sets two explanations side by side, from what the graph already holds.
    pub fn contrast(&self, graph: &Graph, pair: [&NodeId; 2]) -> Option<Contrast> {
        let places = [*self.places.get(pair[0])?, *self.places.get(pair[1])?];
        let test = |unknown: &Node| {
            let expects =
                |id: &NodeId| self.tested_by(graph, &unknown.id).find(|(it, _)| it.id == *id).map(|(_, answer)| answer);
            Test { unknown: unknown.id.clone(), expects: pair.map(expects) }
        };
        let tests = graph.of_kind(Kind::Unknown).map(test).filter(|test| test.expects != [None; 2]);
        let mut contrast = Contrast { tests: tests.collect(), ..Contrast::default() };
        contrast.tests.sort_by_key(|test| !test.tells_apart());
        for row in &self.evidence {
            match places.map(|place| row.cells[place]) {
                [a, b] if a != b => contrast.differing.push((row.id.clone(), [a, b])),
                [Fit::SaysNothing, _] => {}
                [both, _] => contrast.shared.push((row.id.clone(), both)),
            }
        }
        Some(contrast)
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

fn expected(link: Relationship) -> Option<Polarity> {
    match link {
        Relationship::ExpectsYes => Some(Polarity::Yes),
        Relationship::ExpectsNo => Some(Polarity::No),
        _ => None,
    }
}
