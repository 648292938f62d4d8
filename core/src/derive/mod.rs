//! What follows from the graph. None of it is stored, so a correction changes all of it at once.

pub mod decision;
pub mod explanations;
mod priority;
pub mod question;
mod sufficiency;

use decision::{Decision, WhatIf};
use explanations::Rivals;
use question::Question;

use crate::graph::{Graph, Node, Status};

/// The comparison of the options, the standing of the explanations, and the question that they lead to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Assessment {
    pub decision: Option<Decision>,
    pub rivals: Rivals,
    pub question: Option<Question>,
}

impl Assessment {
    pub fn of(graph: &Graph) -> Self {
        let rivals = Rivals::of(graph);
        let decision = Decision::beside(graph, &WhatIf::default(), &rivals);
        let question = question::next(graph, decision.as_ref(), &rivals);
        Self { decision, rivals, question }
    }

    /// The status to show. Being ruled out is derived, so that correcting the reason brings the node back.
    pub fn status(&self, node: &Node) -> Status {
        let option = self.decision.as_ref().and_then(|decision| decision.option(&node.id));
        let is_out = option.is_some_and(|option| option.is_out) || self.rivals.is_ruled_out(&node.id);
        if is_out { Status::RuledOut } else { node.status }
    }
}
