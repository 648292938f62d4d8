//! The validator. Each rule is pure, sits in a file of its own, and does not depend on the others or their order.

mod duplicates;
mod identity;
mod intents;
mod mend;
mod new_unknowns;
mod references;
mod resolution;
mod strength;
#[cfg(test)]
mod testing;

use std::collections::HashMap;

pub use crate::proposal::{Rule, Violation};
use crate::{
    NodeId,
    graph::{Graph, Node},
    log::{Contribution, Investigation},
    proposal::{Proposal, SupportCategory},
};

impl Rule {
    fn broken(self, node: Option<&NodeId>, message: impl Into<String>) -> Violation {
        Violation { rule: self, message: message.into(), node_id: node.cloned(), mended: false }
    }
}

/// A proposal with its defaults filled in, and all that the validator has to say about it.
#[derive(Clone, Debug)]
pub struct Verdict {
    pub proposal: Proposal,
    pub violations: Vec<Violation>,
}

impl Verdict {
    pub fn accepted(&self) -> bool {
        self.violations.iter().all(|violation| violation.mended)
    }
}

/// Checks a proposal against every rule. Without an `answer`, it may hold only the engine's suggestions.
pub fn validate(investigation: &Investigation, answer: Option<&Contribution>, proposal: Proposal) -> Verdict {
    let (proposal, mut violations) = mend::mend(investigation, answer, proposal);
    let cx = Context {
        investigation,
        graph: investigation.graph(),
        answer,
        added: proposal.added_nodes.iter().map(|node| (&node.id, node)).collect(),
        proposal: &proposal,
    };
    let rules = [
        intents::check,
        references::check,
        new_unknowns::check,
        duplicates::check,
        resolution::check,
        strength::check,
        identity::check,
    ];
    violations.extend(rules.iter().flat_map(|rule| rule(&cx)));
    Verdict { proposal, violations }
}

/// What every rule may look at.
struct Context<'a> {
    investigation: &'a Investigation,
    graph: &'a Graph,
    answer: Option<&'a Contribution>,
    proposal: &'a Proposal,
    added: HashMap<&'a NodeId, &'a Node>,
}

impl Context<'_> {
    /// A node that is in the graph or that the proposal adds.
    fn node(&self, id: &NodeId) -> Option<&Node> {
        self.graph.node(id).or_else(|| self.added.get(id).copied())
    }

    fn answer_is(&self, category: SupportCategory) -> bool {
        self.proposal.answer_meaning.support_category == Some(category)
    }
}

impl From<crate::graph::Broken> for Violation {
    fn from(broken: crate::graph::Broken) -> Self {
        Rule::References.broken(None, crate::source::words::as_sentence(&broken.to_string()))
    }
}
