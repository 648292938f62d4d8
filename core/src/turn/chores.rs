//! The work that follows a turn: first the reader's, which is quick, and then the adviser's.
//!
//! What is left to do is read off the graph, so work that gave way to a new answer is simply picked up later.

use crate::{
    action, advice,
    derive::{Assessment, question::Question},
    graph::{Aim, Change, Chore, Graph, Inquiry, Job, Kind, Node, Topic},
    log::Investigation,
    reading::{figures, opening, risk},
    source::words::is_yes_or_no,
    task::{Means, Task},
};

/// Only this many of the latest answers, and of the open questions, are caught up with, so that opening a large
/// investigation starts no long job.
const RECENT: usize = 4;

/// The chore that matters most now. With someone `watching` a question, the adviser works ahead.
pub(super) fn next(
    investigation: &Investigation,
    assessment: &Assessment,
    means: Means,
    watching: bool,
) -> Option<Chore> {
    let (graph, question) = (investigation.graph(), assessment.question.as_ref());
    let is_over = graph.ending(if graph.decision().is_some() { Inquiry::Choice } else { Inquiry::Cause }).is_some();
    if graph.is_empty() || is_over || !(means.reader || means.adviser) {
        return None;
    }
    let is_due = |chore: &Chore| means.reader || watching || is_awaited(graph, chore, question);
    let survey = opening::survey(graph).filter(|it| (means.reader || graph.aim() == Some(Aim::Cause)) && is_due(it));
    let weighing = to_weigh(graph, assessment).into_iter().filter(|_| means.reader);
    let recent = investigation.contributions().rev().take(RECENT).filter(|_| means.reader || watching);
    let unscreened = action::opening(investigation).ok().filter(|_| graph.aim().is_some()).into_iter().chain(recent);
    let unscreened = unscreened.filter(|said| !is_yes_or_no(said.text.trim()) && !graph.describes_danger());
    let mut reading = survey
        .into_iter()
        .chain(weighing.map(|node| Chore::Weigh(node.id.clone())))
        .chain(unscreened.map(|said| Chore::Screen(said.id.clone())));
    reading
        .find(|chore| !graph.is_done(chore))
        .or_else(|| means.adviser.then(|| advice::next(graph, assessment, watching))?)
}

/// The figures to place, the suspect whose trial is next, and the questions that may ask for a price.
fn to_weigh<'a>(graph: &'a Graph, assessment: &'a Assessment) -> Vec<&'a Node> {
    let topic = assessment.question.as_ref().map(|it| &it.topic);
    // The options must be settled first. A fixture's are.
    let can_place = matches!(topic, Some(Topic::Place(_) | Topic::Guess(_))) || graph.aim().is_none();
    let figure = figures::unread(graph).next().filter(|_| can_place && graph.decision().is_some());
    let suspect =
        if let Some(Topic::Trial(id)) = topic { graph.node(id).filter(|it| it.check.is_none()) } else { None };
    let leans = assessment.decision.as_ref().is_some_and(|it| it.leaning.is_some());
    let unpriced = graph.unsettled().filter(|it| leans && it.asks.is_none() && it.role.is_none()).take(RECENT);
    figure.into_iter().chain(suspect).chain(unpriced).collect()
}

/// Whether the `question` that would come next should wait for a chore.
pub(super) fn is_awaited(graph: &Graph, chore: &Chore, question: Option<&Question>) -> bool {
    let has_question = question.is_some_and(Question::is_real);
    match chore {
        Chore::Advise { job: Job::Survey, .. } if graph.aim() != Some(Aim::Cause) => {
            question.is_some_and(|it| matches!(it.topic, Topic::Aim | Topic::Options))
        }
        Chore::Advise { job, .. } => question.is_some_and(|question| advice::is_awaited(graph, job, question)),
        Chore::Explain | Chore::Test(_) | Chore::Draft(_) => !has_question,
        Chore::Weigh(_) => true,
        // The question after it may depend on ideas that are yet to come.
        Chore::Screen(_) => !question.is_some_and(|it| it.is_real() && !advice::needs_ideas(it)),
    }
}

/// `on_show` is the question that the person has before them, which must stay as it is.
pub(super) fn perform(investigation: Investigation, chore: Chore, on_show: Option<Topic>) -> Task<Vec<Change>> {
    Task::new(async move |channel| {
        let (graph, on_show) = (investigation.graph(), on_show.as_ref());
        match &chore {
            Chore::Screen(id) => match investigation.contribution(id) {
                Some(said) => risk::screen(&channel, graph, said).await,
                None => Ok(Vec::new()),
            },
            Chore::Advise { job, .. } => advice::perform(&channel, &investigation, job, on_show).await,
            Chore::Draft(_) => advice::questions::draft(&channel, &investigation).await,
            Chore::Weigh(id) => match graph.node(id) {
                Some(suspect) if suspect.kind == Kind::Explanation => {
                    let caution = risk::caution(&channel, graph, &suspect.label, None).await?;
                    Ok(Vec::from_iter(caution.map(|it| Change::update(suspect, |node| node.check = Some(it)))))
                }
                Some(_) if matches!(on_show, Some(Topic::Place(_) | Topic::Guess(_))) => Ok(Vec::new()),
                Some(figure) if figure.kind != Kind::Unknown => figures::read(&channel, &investigation, figure).await,
                Some(unknown) => figures::price(&channel, graph, unknown).await,
                None => Ok(Vec::new()),
            },
            Chore::Explain | Chore::Test(_) => Ok(Vec::new()),
        }
    })
}
