//! Where each explanation stands against the clues, and the order in which they are worth trying.
//!
//! Clues only make an explanation fit or weaken it. Ruling one out or confirming it takes a trial or the person's
//! word, so nothing that a model says can do either.

mod contrast;
pub mod open;
pub(super) mod questions;
pub mod trial;

use std::collections::HashMap;

pub use contrast::{Contrast, Test};
use serde::Serialize;

use super::grounds;
pub use crate::control::Fit;
use crate::{
    NodeId,
    graph::{Asks, Graph, Inquiry, Kind, Node, Origin, Outcome, Polarity, Relationship, Status},
    source::words::{listed, quoted},
};

/// How many explanations the person is shown.
pub const SHORTLIST: usize = 3;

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
            Self::Fits => "speaks for",
            Self::Conflicts => "speaks against",
            Self::SaysNothing => "says nothing",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    Suggested,
    Fits,
    Weakened,
    RuledOut,
    Confirmed,
}

impl Standing {
    /// The words that a person sees.
    pub fn name(self) -> &'static str {
        match self {
            Self::Suggested => "suggested",
            Self::Fits => "fits",
            Self::Weakened => "weakened",
            Self::RuledOut => "ruled out",
            Self::Confirmed => "confirmed",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rivals {
    /// Best first: confirmed, then in the order worth trying, then ruled out.
    pub explanations: Vec<Rival>,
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
    pub standing: Standing,
    /// The clues that speak for it, oldest first.
    pub supported_by: Vec<NodeId>,
    pub weakened_by: Vec<NodeId>,
    /// The unknown that records its trial, once the person has taken that up.
    pub trial: Option<NodeId>,
    /// Whether its trial is still to be put to the person.
    pub is_to_try: bool,
}

impl Rival {
    pub fn is_out(&self) -> bool {
        self.standing == Standing::RuledOut
    }

    pub fn fit(&self, clue: &NodeId) -> Fit {
        if self.supported_by.contains(clue) {
            Fit::Fits
        } else if self.weakened_by.contains(clue) {
            Fit::Conflicts
        } else {
            Fit::SaysNothing
        }
    }

    /// The changes, contrasts and oddities that it does not account for, once it has been weighed and until it is settled.
    pub fn unexplained<'a>(&'a self, graph: &'a Graph) -> impl Iterator<Item = &'a Node> {
        let calls_for_one = |clue: &&Node| open::question_of(graph, clue).is_some_and(|asks| asks != Asks::Tried);
        let own = graph.node(&self.id).map_or(&[][..], |node| &node.sources);
        let is_its_source = move |clue: &Node| own.iter().any(|source| clue.label.contains(&source.quote));
        let is_weighed = matches!(self.standing, Standing::Fits | Standing::Weakened);
        graph
            .evidence()
            .take_while(move |_| is_weighed)
            .filter(calls_for_one)
            .filter(move |clue| self.fit(&clue.id) == Fit::SaysNothing && !is_its_source(clue))
    }

    /// Its share when questions are chosen, and never shown. An expectation that came true was twice as likely on
    /// this explanation as on one that expected nothing, and one that did not was far less so.
    fn weight(&self) -> f64 {
        let [fitting, failing] = [&self.supported_by, &self.weakened_by].map(|clues| clues.len().min(20) as i32);
        if self.is_out() { 0.0 } else { 2_f64.powi(fitting - 6 * failing) }
    }

    fn of(graph: &Graph, node: &Node, order: &HashMap<&NodeId, usize>) -> Self {
        let mut clues: Vec<_> = bearings(graph, node).into_iter().filter(|(id, _)| order.contains_key(id)).collect();
        clues.sort_by_key(|(id, _)| order[id]);
        let with = |fit| clues.iter().filter(move |(_, bearing)| bearing.fit == fit);
        let trial = trial::of(graph, node);
        let has_failed = trial.is_some_and(|it| it.polarity == Some(Polarity::No));
        let is_concluded = graph
            .ending(Inquiry::Cause)
            .is_some_and(|it| matches!(&it.outcome, Outcome::CauseFound(causes) if causes.contains(&node.id)));
        // The adviser finds something against nearly anything, so its doubts count only when they prevail.
        let is_weakened = with(Fit::Conflicts).any(|(_, bearing)| bearing.is_theirs)
            || with(Fit::Conflicts).count() > with(Fit::Fits).count();
        let standing = match node.status {
            _ if has_failed => Standing::RuledOut,
            Status::RuledOut => Standing::RuledOut,
            _ if is_concluded || trial::confirms(graph, node) => Standing::Confirmed,
            _ if is_weakened => Standing::Weakened,
            _ if with(Fit::Fits).next().is_some() => Standing::Fits,
            _ => Standing::Suggested,
        };
        let ids = |fit| with(fit).map(|(id, _)| (*id).clone()).collect();
        Self {
            id: node.id.clone(),
            supported_by: ids(Fit::Fits),
            weakened_by: ids(Fit::Conflicts),
            is_to_try: trial.is_none_or(Node::is_open) && !matches!(standing, Standing::RuledOut | Standing::Confirmed),
            trial: trial.map(|it| it.id.clone()),
            standing,
        }
    }

    /// The adviser's shortlist comes before the person's own guesses, and those before its other ideas.
    fn place(&self, graph: &Graph) -> (u8, u32) {
        let group = match self.standing {
            Standing::Confirmed => 0,
            Standing::Suggested | Standing::Fits => 1,
            Standing::Weakened => 2,
            Standing::RuledOut => 3,
        };
        let node = graph.node(&self.id);
        let rank = node.and_then(|node| node.advice.as_ref()?.rank).map(|rank| rank.saturating_mul(2));
        let own = node.filter(|node| node.origin == Origin::Person).map(|_| 2 * SHORTLIST as u32 - 1);
        (group, rank.into_iter().chain(own).min().unwrap_or(u32::MAX))
    }
}

struct Bearing {
    fit: Fit,
    /// Whether it comes from the person's own link or answer.
    is_theirs: bool,
}

/// How each node bears on an explanation. The person's link has the last word, then their answer to a question of
/// which it expects something, then the adviser.
fn bearings<'a>(graph: &'a Graph, explanation: &'a Node) -> HashMap<&'a NodeId, Bearing> {
    let advised = explanation.advice.iter().flat_map(|advice| {
        let against = advice.against.iter().map(|id| (id, Fit::Conflicts));
        against.chain(advice.fits.iter().map(|id| (id, Fit::Fits)))
    });
    let answered = graph.links(&explanation.id).filter(|edge| edge.from == explanation.id).filter_map(|edge| {
        let agrees = graph.node(&edge.to)?.polarity? == expected(edge.relationship)?;
        Some((&edge.to, if agrees { Fit::Fits } else { Fit::Conflicts }))
    });
    let linked = Fit::ALL
        .into_iter()
        .rev()
        .flat_map(|fit| graph.pointing_to(&explanation.id, fit.relationship()).map(move |clue| (&clue.id, fit)));
    let theirs = answered.chain(linked).map(|(id, fit)| (id, Bearing { fit, is_theirs: true }));
    advised.map(|(id, fit)| (id, Bearing { fit, is_theirs: false })).chain(theirs).collect()
}

impl Rivals {
    pub fn of(graph: &Graph) -> Self {
        let nodes: Vec<_> = graph.of_kind(Kind::Explanation).collect();
        let disputed = graph.disputed();
        let evidence = graph.evidence().take_while(|_| !nodes.is_empty()).filter(|clue| !disputed.contains(&clue.id));
        let order = evidence.enumerate().map(|(place, clue)| (&clue.id, place)).collect();
        let mut explanations: Vec<_> = nodes.iter().map(|node| Rival::of(graph, node, &order)).collect();
        explanations.sort_by_cached_key(|rival| rival.place(graph));
        let mut rivals = Self {
            places: explanations.iter().enumerate().map(|(place, rival)| (rival.id.clone(), place)).collect(),
            weight: explanations.iter().map(Rival::weight).sum(),
            explanations,
            undercut: false,
        };
        rivals.undercut = graph.ending(Inquiry::Cause).is_some_and(|ending| {
            let is_out = |cause| rivals.rival(cause).is_none_or(Rival::is_out);
            ending.outcome.nodes().iter().any(is_out) || grounds::have_moved(graph, ending, &rivals.grounds(graph))
        });
        rivals
    }

    /// What a conclusion rests on besides the evidence: each explanation, whether it is out, and what bears on it.
    pub(crate) fn grounds(&self, graph: &Graph) -> Vec<(NodeId, String)> {
        let ground = |rival: &Rival| {
            let facts = (graph.label(&rival.id), rival.is_out(), &rival.supported_by, &rival.weakened_by);
            grounds::mark(&rival.id, &facts)
        };
        self.explanations.iter().map(ground).collect()
    }

    pub fn rival(&self, id: &NodeId) -> Option<&Rival> {
        self.explanations.get(*self.places.get(id)?)
    }

    pub fn live(&self) -> impl Iterator<Item = &Rival> + Clone {
        self.explanations.iter().filter(|rival| !rival.is_out())
    }

    pub fn shortlist(&self) -> impl Iterator<Item = &Rival> + Clone {
        self.live().take(SHORTLIST)
    }

    pub fn confirmed(&self) -> impl Iterator<Item = &Rival> + Clone {
        self.explanations.iter().take_while(|rival| rival.standing == Standing::Confirmed)
    }

    /// Those whose trial is still to come, the most worth trying first.
    pub fn to_try(&self) -> impl Iterator<Item = &Rival> + Clone {
        self.explanations.iter().filter(|rival| rival.is_to_try)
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

    /// Whether `unknown` belongs to the search and no longer matters: all that it tests is out, or the search is over.
    pub fn is_spent(&self, graph: &Graph, unknown: &Node) -> bool {
        let is_over = graph.ending(Inquiry::Cause).is_some() || self.confirmed().next().is_some();
        let mut tested = self.tested_by(graph, &unknown.id).peekable();
        match tested.peek() {
            Some(_) => is_over || tested.all(|(rival, _)| rival.is_out()),
            None => is_over && unknown.asks_for_clues(),
        }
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

    /// Where the shortlist stands, and what was ruled out, in sentences.
    pub fn reasoning(&self, graph: &Graph) -> Vec<String> {
        let line = |rival: &Rival| {
            let name = quoted(graph.label(&rival.id));
            let said = |ids: &[NodeId]| {
                listed(ids.iter().filter_map(|id| graph.node(id)).map(|it| quoted(&it.statement())), "and")
            };
            let was_tried = rival.trial.iter().filter_map(|id| graph.node(id)).any(|it| it.polarity.is_some());
            match rival.standing {
                Standing::Confirmed if was_tried => format!("A trial confirmed {name}."),
                Standing::Confirmed => format!("You confirmed {name}."),
                Standing::RuledOut if was_tried => format!("A trial ruled out {name}."),
                Standing::RuledOut => format!("You ruled out {name}."),
                Standing::Weakened => format!("{name} is weakened by {}.", said(&rival.weakened_by)),
                Standing::Fits => format!("{name} fits {}, and is not confirmed.", said(&rival.supported_by)),
                Standing::Suggested => format!("{name} is only a suggestion."),
            }
        };
        let is_open = self.confirmed().next().is_none();
        let shortlist = self.shortlist().filter(|_| is_open);
        self.confirmed().chain(shortlist).chain(self.explanations.iter().filter(|it| it.is_out())).map(line).collect()
    }
}

fn expected(link: Relationship) -> Option<Polarity> {
    match link {
        Relationship::ExpectsYes => Some(Polarity::Yes),
        Relationship::ExpectsNo => Some(Polarity::No),
        _ => None,
    }
}
