//! The work that follows a turn: suggesting explanations, testing them, drafting questions, weighing evidence.
//!
//! What is left to do is read off the graph, so work that gave way to a new answer is simply picked up later.

use std::sync::Arc;

use super::{checks::DANGER, figures, judge::Judge, second_look, suggest, weigh, workbench::Workbench};
use crate::{
    derive::{Assessment, question::Question},
    graph::{Change, Chore, Graph, Inquiry, Kind, Node, Origin, Topic},
    log::Investigation,
    proposal::Proposal,
    source::words::shorten,
    turn::Task,
};

/// Further questions are drafted unasked at most this many times.
const ROUNDS: u32 = 3;
/// A choice gets a second round if the first leaves fewer than this.
const FEW_QUESTIONS: usize = 3;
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
    let untested = assessment.rivals.live().filter(|_| seeks_cause).map(|rival| Chore::Test(rival.id.clone()));
    let limits = graph.of_kind(Kind::Constraint).filter(|limit| limit.amount.is_none() && graph.decision().is_some());
    let answers = graph.nodes().rev().filter(|node| seeks_cause && weigh::aside(node).is_some()).take(weigh::RECENT);
    let unscreened = investigation.contributions().rev().take(RECENT_ANSWERS);
    let unscreened = unscreened.filter(|said| at_leisure && said.text.trim() != graph.statement());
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
    let asking =
        untested.chain(seeks_cause.then_some(Chore::Explain)).chain(draft(investigation, assessment)).find(to_do);
    let weighing = limits.chain(answers).chain(graph.unsettled().filter(needs_price).take(weigh::RECENT));
    let urgent = if has_question { screening.or(asking) } else { asking.or(screening) };
    urgent.or_else(|| weighing.map(|node| Chore::Weigh(node.id.clone())).find(to_do))
}

/// A choice gets its questions after its opening, and then comes sufficiency. A why gets more as they run out.
fn draft(investigation: &Investigation, assessment: &Assessment) -> Option<Chore> {
    let graph = investigation.graph();
    let has_run_out = assessment.question.as_ref().is_some_and(|question| !question.is_real());
    let began_with_words = investigation.log().first().is_some_and(|entry| entry.contribution().is_some());
    let has_a_lead = assessment.rivals.live().any(|rival| !rival.supported_by.is_empty());
    let drafted = graph.of_kind(Kind::Unknown).filter(|unknown| unknown.origin == Origin::Engine).count();
    match (graph.decision(), further_questions(graph)) {
        (Some(_), chore @ Chore::Draft(0)) => began_with_words.then_some(chore),
        (Some(_), chore @ Chore::Draft(1)) => Some(chore).filter(|_| began_with_words && drafted < FEW_QUESTIONS),
        (None, chore @ Chore::Draft(..ROUNDS))
            if has_run_out && !has_a_lead && !graph.was_asked(&Topic::Sufficiency) =>
        {
            Some(chore)
        }
        _ => None,
    }
}

/// The next round of questions.
pub(crate) fn further_questions(graph: &Graph) -> Chore {
    (0..).map(Chore::Draft).find(|chore| !graph.is_done(chore)).unwrap_or(Chore::Draft(u32::MAX))
}

/// Whether the `question` that would come next should wait for a chore.
pub(crate) fn is_awaited(graph: &Graph, chore: &Chore, question: Option<&Question>) -> bool {
    let has_question = question.is_some_and(Question::is_real);
    // A reading to confirm would push any other kind of question aside, perhaps as the person answers it.
    let would_stay =
        question.is_none_or(|it| matches!(it.topic, Topic::Unknown(_) | Topic::Conflict { .. } | Topic::Confirm(_)));
    match chore {
        Chore::Explain | Chore::Test(_) | Chore::Draft(_) => !has_question,
        Chore::Weigh(id) => !has_question && graph.node(id).is_some_and(|node| node.kind == Kind::Metric),
        Chore::Screen(_) => !would_stay,
    }
}

pub(crate) fn perform(investigation: Investigation, chore: Chore) -> Task<Suggestions> {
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
                    let words = shorten(&said.text, 1500);
                    if !graph.describes_danger() && judge.holds(&DANGER, &[&words]).await? {
                        // Nothing may delay this.
                        bench.changes.push(Change::NoteDanger);
                    } else {
                        second_look::take(&judge, &investigation, &mut bench, said).await?;
                    }
                }
            }
            Chore::Explain => suggest::explanations(&judge, &mut bench).await?,
            Chore::Test(explanation) => suggest::test(&judge, &mut bench, explanation).await?,
            Chore::Draft(_) => suggest::further(&judge, &mut bench).await?,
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
