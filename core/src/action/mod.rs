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
pub(crate) use typed::{Gist, Piece, Sort, file_at_once, file_items, file_read, file_unread, needs_reading};

pub use crate::control::{Action, ConflictVerdict};
use crate::{
    NodeId,
    graph::{Change, Graph, Node},
    log::{Batch, Cause, Investigation, Timestamp},
    refusal::Refusal,
};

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
