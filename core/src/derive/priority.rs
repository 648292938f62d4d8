//! Which open unknown has the most to tell, and why.

use super::{
    cause::Rivals,
    decision::{Decision, Materiality},
};
use crate::{
    graph::{Graph, Node, Origin, Relationship, Topic},
    quantity::format_short,
    source::words::{as_sentence, listed, quoted},
};

/// The weights are ordered so that splitting explanations and flipping a leaning come before convenience.
const PER_BIT: f64 = 10.0;
const COULD_FLIP: f64 = 3.0;
const RAISED_BY_PERSON: f64 = 4.0;
/// The open questions come before any other, since their answers decide what else is worth asking.
const ASKS_FOR_CLUES: f64 = 20.0;
const TESTS_THEIR_GUESS: f64 = 0.5;
const PER_DEPENDANT: f64 = 0.25;
const MUST_FIND_OUT: f64 = -0.2;

pub(super) struct Priorities<'a> {
    pub graph: &'a Graph,
    pub decision: Option<&'a Decision>,
    pub rivals: &'a Rivals,
}

impl<'a> Priorities<'a> {
    /// Of equals the oldest wins, since questions are drafted most important first.
    pub fn best(&self) -> Option<&'a Node> {
        let graph = self.graph;
        let askable =
            graph.unsettled().filter(|node| node.is_open() && !graph.was_asked(&Topic::Unknown(node.id.clone())));
        // A trial waits until the questions are asked, and the trade until the sums are in.
        let askable = askable.filter(|node| node.asks.is_none() || node.asks_for_clues());
        let scored = askable.filter(|node| self.could_matter(node)).map(|node| (self.worth(node), node));
        scored.reduce(|best, next| if next.0 > best.0 + 1e-9 { next } else { best }).map(|(_, node)| node)
    }

    fn could_matter(&self, unknown: &Node) -> bool {
        !self.rivals.is_spent(self.graph, unknown) && self.materiality(unknown) != Materiality::None
    }

    fn materiality(&self, unknown: &Node) -> Materiality {
        self.decision.map_or(Materiality::Possible, |decision| decision.materiality(self.graph, unknown))
    }

    fn worth(&self, unknown: &Node) -> f64 {
        let is_theirs = |node: &Node| node.origin == Origin::Person;
        let tests_their_guess = self.tested(unknown).any(is_theirs);
        let dependants = self.graph.pointing_to(&unknown.id, Relationship::DependsOn).count().min(4);
        let terms = [
            (matches!(self.materiality(unknown), Materiality::Over(_)), COULD_FLIP),
            (is_theirs(unknown) && !unknown.sources.is_empty(), RAISED_BY_PERSON),
            (unknown.asks_for_clues(), ASKS_FOR_CLUES),
            (tests_their_guess, TESTS_THEIR_GUESS),
            (unknown.check.is_some(), MUST_FIND_OUT),
        ];
        let fixed: f64 = terms.into_iter().filter(|(applies, _)| *applies).map(|(_, weight)| weight).sum();
        fixed + PER_BIT * self.rivals.information(self.graph, &unknown.id) + PER_DEPENDANT * dependants as f64
    }

    /// The live explanations that expect some answer to `unknown`.
    fn tested(&self, unknown: &'a Node) -> impl Iterator<Item = &'a Node> {
        let graph = self.graph;
        self.rivals
            .tested_by(graph, &unknown.id)
            .filter(|(rival, _)| !rival.is_out())
            .filter_map(|(it, _)| graph.node(&it.id))
    }

    pub fn reason(&self, unknown: &'a Node) -> String {
        let tested = listed(self.tested(unknown).map(|explanation| quoted(&explanation.label)), "and");
        let why = match unknown.description.trim() {
            _ if !tested.is_empty() => format!("The answer could speak for or against {tested}."),
            "" if self.graph.is_decision(unknown) => "Costs, gains and worries on either side all help.".into(),
            "" if self.decision.is_some() => "The choice depends on it.".into(),
            "" => "It is still open, and the rest of the picture depends on it.".into(),
            why => as_sentence(why),
        };
        match (self.materiality(unknown), self.decision) {
            (Materiality::Over(margin), Some(decision)) => {
                // The answer may be a price for each of something, so the threshold is put on the total.
                let margin = format_short(margin, decision.unit.as_ref());
                format!("{why} This matters if it changes the option’s total by over {margin}.")
            }
            _ => why,
        }
    }
}
