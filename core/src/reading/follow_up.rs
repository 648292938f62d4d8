//! The work that follows a turn: looking for danger, the adviser's jobs, drafting questions, weighing evidence.
//!
//! What is left to do is read off the graph, so work that gave way to a new answer is simply picked up later.

use std::sync::Arc;

use super::{checks::DANGER, figures, judge::Judge, part::parts, second_look, suggest, weigh, workbench::Workbench};
use crate::{
    advice,
    derive::{Assessment, question::Question},
    graph::{Aim, Change, Chore, Graph, Inquiry, Kind, Node, Topic},
    log::Investigation,
    proposal::Proposal,
    source::words::is_yes_or_no,
    turn::Task,
};

/// Further questions are drafted unasked at most this many times.
const ROUNDS: u32 = 3;
/// An answer whose screening gave way to the next one is caught up with, if it is among this many of the latest.
const RECENT_ANSWERS: usize = 3;

/// What a chore came up with.
#[derive(Default)]
pub(crate) struct Suggestions {
    pub proposal: Proposal,
    pub changes: Vec<Change>,
}

/// The chore that matters most now. `at_leisure` allows those that only enrich the picture.
pub(crate) fn next(investigation: &Investigation, assessment: &Assessment, at_leisure: bool) -> Option<Chore> {
    let graph = investigation.graph();
    let has_question = assessment.question.as_ref().is_some_and(Question::is_real);
    let is_over = graph.ending(if graph.decision().is_some() { Inquiry::Choice } else { Inquiry::Cause }).is_some();
    if graph.is_empty() || is_over {
        return None;
    }
    let to_do = |chore: &Chore| !graph.is_done(chore);
    let seeks_cause = graph.seeks_cause() && graph.ending(Inquiry::Cause).is_none();
    let limits = graph
        .of_kind(Kind::Constraint)
        .filter(|limit| limit.amount.is_none() && graph.decision().is_some() && graph.aim().is_none());
    let answers = graph.nodes().rev().filter(|node| seeks_cause && weigh::aside(node).is_some()).take(weigh::RECENT);
    let unscreened = investigation.contributions().rev().take(RECENT_ANSWERS);
    let unscreened = unscreened.filter(|said| at_leisure && !is_yes_or_no(said.text.trim()));
    let opening = crate::action::opening(investigation).ok().filter(|_| graph.aim().is_some());
    if let Some(screening) = opening.map(|said| Chore::Screen(said.id.clone())).filter(to_do) {
        return Some(screening);
    }
    let needs_price =
        |node: &&Node| node.role.is_none() && assessment.decision.as_ref().is_some_and(|it| it.leaning.is_some());
    // One figure alone gives no leaning, so nobody is kept waiting for it while there is something else to ask.
    let could_lean = graph.of_kind(Kind::Metric).filter(|figure| figure.amount.is_some()).nth(1).is_some();
    let placing = figures::unplaced(graph)
        .next()
        .filter(|_| graph.decision().is_some() && (could_lean || at_leisure || !has_question));
    if let Some(figure) = placing {
        return Some(Chore::Weigh(figure.id.clone()));
    }
    let screening = unscreened.map(|said| Chore::Screen(said.id.clone())).find(to_do);
    let asking = advice::next(graph, assessment, at_leisure).or_else(|| draft(graph, assessment).filter(to_do));
    let weighing = limits
        .chain(answers)
        .chain(graph.unsettled().filter(|it| it.asks.is_none()).filter(needs_price).take(weigh::RECENT));
    let is_wanted_now = |chore: &Chore| is_awaited(graph, chore, assessment.question.as_ref());
    let urgent = if has_question && !asking.as_ref().is_some_and(is_wanted_now) {
        screening.or(asking)
    } else {
        asking.or(screening)
    };
    urgent.or_else(|| weighing.map(|node| Chore::Weigh(node.id.clone())).find(to_do))
}

/// Where the method has nothing to ask, the model drafts questions: once for a choice that money does not come into,
/// and as they run out for a fixture that is neither a choice nor a why.
fn draft(graph: &Graph, assessment: &Assessment) -> Option<Chore> {
    let has_run_out = assessment.question.as_ref().is_some_and(|question| !question.is_real());
    let rounds = match &assessment.decision {
        Some(decision) if graph.aim() == Some(Aim::Choice) => {
            u32::from(decision.leaning.is_none() && decision.options.iter().all(|option| option.figures.is_empty()))
        }
        None if graph.aim().is_none() && !graph.seeks_cause() => ROUNDS,
        _ => 0,
    };
    let chore = (0..rounds).map(Chore::Draft).find(|chore| !graph.is_done(chore));
    chore.filter(|_| has_run_out && !graph.was_asked(&Topic::Sufficiency))
}

/// The next round of questions.
pub(crate) fn further_questions(graph: &Graph) -> Chore {
    let round = || (0..).map(Chore::Draft).find(|chore| !graph.is_done(chore));
    advice::on_request(graph).or_else(round).unwrap_or(Chore::Draft(u32::MAX))
}

/// Whether the `question` that would come next should wait for a chore.
pub(crate) fn is_awaited(graph: &Graph, chore: &Chore, question: Option<&Question>) -> bool {
    let has_question = question.is_some_and(Question::is_real);
    match chore {
        Chore::Explain | Chore::Test(_) | Chore::Draft(_) => !has_question,
        Chore::Advise { job, .. } => question.is_some_and(|question| advice::is_awaited(graph, job, question)),
        Chore::Weigh(id) => {
            let asks_for_it = question.is_some_and(|it| matches!(it.topic, Topic::Place(_) | Topic::Guess(_)));
            (!has_question || asks_for_it) && graph.node(id).is_some_and(|node| node.kind == Kind::Metric)
        }
        // A reading to confirm would push it aside, perhaps as the person answers it.
        Chore::Screen(_) => question.is_some() && !has_question,
    }
}

/// `on_show` is the question that the person has before them.
pub(crate) fn perform(investigation: Investigation, chore: Chore, on_show: Option<Topic>) -> Task<Suggestions> {
    Task::new(async move |line| {
        let (judge, graph) = (Judge::new(line), Arc::clone(investigation.graph()));
        let mut fresh = investigation.node_ids.fresh('n');
        let opening = investigation
            .contributions()
            .next()
            .filter(|said| !graph.is_retracted(&said.id) && said.answering.is_none());
        let opening = opening.map(|said| said.cite(&said.whole())).filter(|source| source.quote == graph.statement());
        let mut bench =
            Workbench { graph: &graph, fresh: &mut fresh, opening, proposal: Proposal::default(), changes: Vec::new() };
        match &chore {
            Chore::Screen(id) => {
                if let Some(said) = investigation.contribution(id) {
                    judge.doing("Looking it over");
                    let mut is_in_danger = graph.describes_danger();
                    for part in parts(said) {
                        judge.begin_part(None);
                        is_in_danger = is_in_danger || judge.holds(&DANGER, &[&part.text()]).await?;
                    }
                    let was_read =
                        investigation.reading_of(id).and_then(|it| it.report.as_ref()).is_some_and(|it| it.calls > 0);
                    if is_in_danger && !graph.describes_danger() {
                        // Nothing may delay this.
                        bench.changes.push(Change::NoteDanger);
                    } else if was_read {
                        second_look::take(&judge, &investigation, &mut bench, said).await?;
                    }
                }
            }
            Chore::Advise { job, .. } => {
                bench.changes = advice::perform(&judge, &investigation, job, on_show.as_ref()).await?
            }
            Chore::Explain | Chore::Test(_) => {}
            Chore::Draft(_) => suggest::questions(&judge, &mut bench).await?,
            Chore::Weigh(id) => match graph.node(id) {
                Some(limit) if limit.kind == Kind::Constraint && graph.decision().is_some() => {
                    weigh::rule_out(&judge, &mut bench, limit).await?
                }
                Some(figure)
                    if figures::unplaced(&graph).any(|it| it.id == figure.id) && graph.decision().is_some() =>
                {
                    figures::place(&judge, &investigation, &mut bench, figure).await?
                }
                Some(unknown) if unknown.is_unsettled() => weigh::price(&judge, &mut bench, unknown).await?,
                Some(answer) => weigh::cause_in_passing(&judge, &mut bench, answer).await?,
                None => {}
            },
        }
        Ok(Suggestions { proposal: bench.proposal, changes: bench.changes })
    })
}
