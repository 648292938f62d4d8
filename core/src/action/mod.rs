//! What the person does with a control rather than with words for the model: steer, confirm, correct, decide.
//!
//! Each action is one step of the log, so each can be undone.

mod conclude;
mod conflict;
mod consequences;
mod correct;
mod link;
mod retract;
mod reword;
mod steer;

pub use correct::can_merge;
pub use link::sensible_links;
use serde::{Deserialize, Serialize};

use crate::{
    ContributionId, NodeId,
    derive::explanations::Fit,
    filing::Meaning,
    graph::{Change, Edge, Graph, Inquiry, Node, Outcome, Parked, Rate, Role, Topic},
    log::{Batch, Cause, Investigation, Timestamp},
    quantity::Amount,
    refusal::Refusal,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Action {
    /// Puts a question aside.
    Park {
        unknown: NodeId,
        why: Parked,
    },
    /// Moves on from a question that is not about an unknown.
    Dismiss(Topic),
    /// Makes this unknown the next question, reopening it if need be.
    Ask(NodeId),
    /// Answers the first reading that waits about this node.
    Confirm {
        node: NodeId,
        yes: bool,
    },
    SettleConflict {
        earlier: NodeId,
        later: NodeId,
        verdict: ConflictVerdict,
    },
    /// Stands by a node: clears its flag, owns the words that the model added, and makes a hedged fact firm.
    Accept(NodeId),

    /// Guided mode: adds words and says what they are, in one go. They pass through the validator.
    Add {
        text: String,
        meaning: Meaning,
    },
    /// Rewords a node or, for a settled question, its answer.
    Edit {
        node: NodeId,
        text: String,
    },
    /// Replaces an unknown with narrower ones.
    Split {
        unknown: NodeId,
        questions: Vec<String>,
    },
    /// Folds one unknown or explanation into another.
    Merge {
        keep: NodeId,
        drop: NodeId,
    },
    /// Unsettles an unknown, or brings back a dropped option or explanation.
    Reopen(NodeId),
    /// Takes an option or explanation out of the running. It stays in view.
    Drop(NodeId),
    /// Takes a node back altogether.
    Retract(NodeId),
    /// Takes back all that came from one contribution.
    RetractAnswer(ContributionId),
    Link(Edge),
    Unlink(Edge),
    /// Corrects a cell of the table of evidence against explanations.
    SetFit {
        evidence: NodeId,
        explanation: NodeId,
        fit: Fit,
    },

    /// Says what a figure is, and whose.
    Assign {
        figure: NodeId,
        role: Role,
        option: Option<NodeId>,
    },
    SetAmount {
        figure: NodeId,
        amount: Amount,
    },
    /// Says that an option with no figures really has no cost of its own.
    CostsNothing(NodeId),
    SetHorizon(Option<u32>),
    SetRate(Rate),
    End(Outcome),
    Resume(Inquiry),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ConflictVerdict {
    EarlierWrong,
    Changed,
    LaterWrong,
    BothTrue,
}

impl ConflictVerdict {
    pub const ALL: [Self; 4] = [Self::EarlierWrong, Self::Changed, Self::LaterWrong, Self::BothTrue];

    pub fn name(self) -> &'static str {
        match self {
            Self::EarlierWrong => "The earlier one was wrong",
            Self::Changed => "It has changed",
            Self::LaterWrong => "The earlier one is right",
            Self::BothTrue => "Both are true",
        }
    }
}

/// Carries out an action, or refuses and leaves the investigation as it was.
pub fn perform(investigation: &mut Investigation, action: &Action, at: Timestamp) -> Result<(), Refusal> {
    if investigation.unread().is_some() {
        return Err(Refusal::Unread);
    }
    if let Some(worded) = reword::perform(investigation, action, at) {
        *investigation = worded?;
        return Ok(());
    }
    let Planned { summary, node, changes } = plan(investigation, action)?;
    Ok(investigation.commit(Batch { cause: Cause::Acted { summary, node }, changes, report: None }, at)?)
}

/// An action worked out but not yet done.
pub(crate) struct Planned {
    summary: String,
    node: Option<NodeId>,
    pub changes: Vec<Change>,
}

impl Planned {
    fn new(summary: impl Into<String>, node: Option<&NodeId>, changes: impl IntoIterator<Item = Change>) -> Self {
        Self { summary: summary.into(), node: node.cloned(), changes: changes.into_iter().collect() }
    }
}

/// The changes of an action that brings no words of its own.
pub(crate) fn plan(investigation: &Investigation, action: &Action) -> Result<Planned, Refusal> {
    let graph = investigation.graph();
    let live = |id| live(graph, id);
    match action {
        Action::Park { unknown, why } => steer::park(graph, live(unknown)?, *why),
        Action::Dismiss(topic) => {
            Ok(Planned::new("Skipped a question", None, [Change::MarkAsked(topic.clone()), Change::Focus(None)]))
        }
        Action::Ask(unknown) => steer::ask(graph, live(unknown)?),
        Action::Confirm { node, yes } => steer::confirm(investigation, live(node)?, *yes),
        Action::SettleConflict { earlier, later, verdict } => {
            conflict::settle(investigation, live(earlier)?, live(later)?, *verdict)
        }
        Action::Accept(node) => Ok(correct::accept(investigation, live(node)?)),
        Action::Merge { keep, drop } => correct::merge(graph, live(keep)?, live(drop)?),
        Action::Reopen(node) => correct::reopen(graph, live(node)?),
        Action::Drop(node) => correct::drop(live(node)?),
        Action::Retract(node) => retract::node(graph, node),
        Action::RetractAnswer(contribution) => retract::answer(investigation, contribution),
        Action::Link(edge) => link::add(graph, live(&edge.from)?, edge.relationship, live(&edge.to)?),
        Action::Unlink(edge) => link::remove(graph, edge),
        Action::SetFit { evidence, explanation, fit } => {
            link::set_fit(graph, live(evidence)?, live(explanation)?, *fit)
        }
        Action::Assign { figure, role, option } => conclude::assign(graph, live(figure)?, *role, option.as_ref()),
        Action::SetAmount { figure, amount } => conclude::set_amount(graph, live(figure)?, amount),
        Action::CostsNothing(option) => conclude::costs_nothing(investigation, live(option)?),
        Action::SetHorizon(months) => Ok(conclude::set_horizon(*months)),
        Action::SetRate(rate) => conclude::set_rate(rate),
        Action::End(outcome) => conclude::end(graph, outcome),
        Action::Resume(inquiry) => conclude::resume(graph, *inquiry),
        Action::Add { .. } | Action::Edit { .. } | Action::Split { .. } => {
            Err(Refusal::NotPossible("That needs words of its own."))
        }
    }
}

fn live<'a>(graph: &'a Graph, id: &NodeId) -> Result<&'a Node, Refusal> {
    graph.node(id).filter(|node| node.is_live()).ok_or(Refusal::Gone)
}

fn require(holds: bool, otherwise: &'static str) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(Refusal::NotPossible(otherwise)) }
}
