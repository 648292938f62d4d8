//! What follows from the graph. None of it is stored, so a correction changes all of it at once.

pub mod cause;
pub mod decision;
pub(crate) mod grounds;
mod priority;
pub mod question;
mod sufficiency;

use cause::{Rivals, Standing};
use decision::{Decision, WhatIf};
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
        match self.rivals.rival(&node.id).map(|rival| rival.standing) {
            Some(Standing::RuledOut) => Status::RuledOut,
            Some(Standing::Confirmed) => Status::Supported,
            _ if option.is_some_and(|option| option.is_out) => Status::RuledOut,
            _ => node.status,
        }
    }
}
