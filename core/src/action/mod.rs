//! What the person does with a control rather than with words for the model: steer, confirm, correct, decide.
//!
//! Each action is one step of the log, so each can be undone.

mod conclude;
mod conflict;
mod consequences;
mod correct;
mod link;
mod options;
mod pairing;
mod place;
mod restate;
mod retract;
mod reword;
mod search;
mod steer;
mod typed;
mod worded;

pub(crate) use consequences::{findings_of, refile};
pub use correct::can_merge;
pub use link::sensible_links;
pub(crate) use options::named as name_options;
pub(crate) use restate::revise;
pub(crate) use search::{explanations, opening, set_problem, suspects};
use serde::{Deserialize, Serialize};
pub(crate) use typed::{Gist, Piece, Sort, file_at_once, file_items, file_read, file_unread, needs_reading};

use crate::{
    ContributionId, NodeId,
    derive::{cause::Fit, decision::placing::Placing},
    filing::Meaning,
    graph::{Aim, Cell, Change, Edge, Graph, Inquiry, Node, Outcome, Parked, Polarity, Rate, Role, Topic},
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
    /// Brings back such a question.
    Revisit(Topic),
    /// Says yes or no to a question or, if words have settled it, which of the two they were.
    Answer {
        unknown: NodeId,
        polarity: Polarity,
    },
    /// Says whether the person seeks a cause or has a choice to make.
    SetAim(Aim),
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

    /// Adds words and says what they are, in one go. They pass through the validator.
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
    /// "None of these": rules out explanations, or clears options that were taken down wrongly.
    DropAll(Vec<NodeId>),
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

    /// Says which sentence of the opening is the problem, counted from 0.
    SetProblem(usize),
    /// Makes this explanation's trial the next question.
    Try(NodeId),
    /// Says whether a trial worked.
    Report {
        explanation: NodeId,
        result: Polarity,
    },
    /// Leaves a trial for later, or for good.
    PutOff {
        explanation: NodeId,
        why: Parked,
    },
    /// The person's word that this is the cause.
    ConfirmCause(NodeId),

    /// Accepts the alternatives that the opening lists, with their sums as costs or as gains.
    TakeOptions(Role),
    /// Adds the option of leaving things as they are.
    AddIdleOption,
    /// Says what some figures are, and whose.
    Place(Vec<Placing>),
    /// Types into a cell of the worksheet, in place of what it held.
    Fill {
        cell: Cell,
        text: String,
    },
    /// Says that these cells hold nothing.
    MarkEmpty(Vec<Cell>),
    /// Says that an option is best on what matters most, and worth its price; that money decides for it; or, with no
    /// option, that the person cannot say.
    #[serde(rename_all = "camelCase")]
    Trade {
        option: Option<NodeId>,
        is_best: bool,
    },
    /// Puts the person's reason on the record of their decision.
    GiveReason(String),
    /// The plainest kinds of [`Action::Place`].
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
    if let Some(worded) = worded::perform(investigation, action, at) {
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
        Action::Dismiss(topic) => Ok(steer::dismiss(topic)),
        Action::Revisit(topic) => Ok(steer::revisit(topic)),
        Action::SetAim(aim) => search::set_aim(investigation, *aim),
        Action::SetProblem(sentence) => search::set_problem(investigation, *sentence, true),
        Action::Try(explanation) => search::take_up(graph, live(explanation)?),
        Action::PutOff { explanation, why } => search::put_off(investigation, live(explanation)?, *why),
        Action::ConfirmCause(explanation) => search::confirm(graph, live(explanation)?),
        Action::DropAll(ids) => correct::drop_all(graph, &ids.iter().map(live).collect::<Result<Vec<_>, _>>()?),
        Action::TakeOptions(role) => options::take(investigation, *role),
        Action::AddIdleOption => options::add_idle(investigation),
        Action::Place(placings) => place::all(graph, placings),
        Action::MarkEmpty(cells) => place::mark_empty(graph, cells),
        Action::Trade { option, is_best } => conclude::trade(investigation, option.as_ref(), *is_best),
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
        Action::Assign { figure, role, option } => place::assign(graph, live(figure)?, *role, option.as_ref()),
        Action::SetAmount { figure, amount } => conclude::set_amount(graph, live(figure)?, amount),
        Action::CostsNothing(option) => conclude::costs_nothing(investigation, live(option)?),
        Action::SetHorizon(months) => Ok(conclude::set_horizon(graph, *months)),
        Action::SetRate(rate) => conclude::set_rate(rate),
        Action::End(outcome) => conclude::end(graph, outcome),
        Action::Resume(inquiry) => conclude::resume(graph, *inquiry),
        Action::Add { .. }
        | Action::Edit { .. }
        | Action::Split { .. }
        | Action::Answer { .. }
        | Action::Report { .. }
        | Action::Fill { .. }
        | Action::GiveReason(_) => Err(Refusal::NotPossible("That needs words of its own.")),
    }
}

fn live<'a>(graph: &'a Graph, id: &NodeId) -> Result<&'a Node, Refusal> {
    graph.node(id).filter(|node| node.is_live()).ok_or(Refusal::Gone)
}

fn require(holds: bool, otherwise: &'static str) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(Refusal::NotPossible(otherwise)) }
}
