//! The adviser's ideas: what the cause might be, what to ask, and what to try. Reading says what the person said; this
//! says what it might mean, so nothing here is ever more than a suggestion.
//!
//! Each job is keyed by a fingerprint of what it is shown. It is redone when that changes, and resumed after a reload.

mod causes;
mod examine;
mod follow_up;
mod options;
mod risk;
mod story;
mod survey;

use story::Story;

use crate::{
    NodeId,
    derive::{
        Assessment,
        cause::{SHORTLIST, open},
        question::{Question, QuestionKind},
    },
    fingerprint,
    graph::{Aim, Change, Chore, Graph, Inquiry, Job, Kind, Topic},
    log::Investigation,
    model::ModelError,
    reading::Judge,
};

/// The job that is due. With someone `watching` a question, work is done ahead. Otherwise they would be waiting for it,
/// so it is done only when the question needs it.
pub(crate) fn next(graph: &Graph, assessment: &Assessment, watching: bool) -> Option<Chore> {
    let opening = || fingerprint(graph.statement().as_bytes());
    let due = |job: Job, inputs| {
        let is_wanted = watching || assessment.question.as_ref().is_some_and(|it| is_awaited(graph, &job, it));
        Some(Chore::Advise { job, inputs }).filter(|chore| is_wanted && !graph.is_done(chore))
    };
    let needs_options = graph.aim() == Some(Aim::Choice) && graph.decision().is_none() && !watching;
    graph
        .aim()
        .filter(|aim| *aim != Aim::Untold)
        .and_then(|_| due(Job::Survey, opening()))
        .or_else(|| needs_options.then(|| due(Job::Options, opening()))?)
        .or_else(|| {
            let rivals = &assessment.rivals;
            let awaits_result = assessment.question.as_ref().is_some_and(|it| {
                matches!(it.topic, Topic::Found(_))
                    || (matches!(it.topic, Topic::Trial(_)) && it.kind == QuestionKind::Confirm)
            });
            let is_over = graph.ending(Inquiry::Cause).is_some() || rivals.confirmed().next().is_some();
            (graph.seeks_cause() && !is_over && !awaits_result).then_some(())?;
            let story = Story::of(graph).fingerprint();
            let ideas: Vec<_> = rivals
                .to_try()
                .map(|rival| &rival.id)
                .filter(|id| graph.node(id).is_some_and(causes::is_idea))
                .collect();
            let picked = if let Some(Topic::Trial(id)) = graph.held() { Some(id) } else { None };
            let examine = |id: &NodeId| {
                due(Job::Examine(id.clone()), fingerprint(format!("{story}{}", graph.label(id)).as_bytes()))
            };
            let has_run_out =
                ideas.is_empty() && picked.is_none() && open::are_asked(graph) && follow_up::may_ask(graph);
            due(Job::Causes, story.clone())
                .or_else(|| picked.into_iter().chain(ideas.into_iter().take(SHORTLIST)).find_map(examine))
                .or_else(|| has_run_out.then(|| due(Job::FollowUp, story.clone()))?)
        })
}

/// Another open question, because the person asked for one.
pub(crate) fn on_request(graph: &Graph) -> Option<Chore> {
    let is_searching = graph.aim() == Some(Aim::Cause) && graph.ending(Inquiry::Cause).is_none();
    is_searching.then(|| Chore::Advise { job: Job::FollowUp, inputs: Story::of(graph).fingerprint() })
}

/// Whether the `question` that would come next is not worth asking until this job is done.
pub(crate) fn is_awaited(graph: &Graph, job: &Job, question: &Question) -> bool {
    let needs_ideas = matches!(question.topic, Topic::Problem | Topic::Pick | Topic::Trial(_) | Topic::Sufficiency);
    match job {
        Job::Survey => needs_ideas,
        Job::Causes | Job::FollowUp => needs_ideas && graph.held().is_none() && graph.aim() != Some(Aim::Choice),
        Job::Examine(id) => question.topic == Topic::Trial(id.clone()),
        Job::Options => question.topic == Topic::Options,
    }
}

/// Does a job. `on_show` is the question that the person has before them, which must stay as it is.
pub(crate) async fn perform(
    judge: &Judge,
    investigation: &Investigation,
    job: &Job,
    on_show: Option<&Topic>,
) -> Result<Vec<Change>, ModelError> {
    let graph = investigation.graph();
    let on_trial = if let Some(Topic::Trial(id)) = on_show.or(graph.held()) { Some(id) } else { None };
    match job {
        Job::Survey => survey::take(judge, investigation).await,
        Job::Options => options::list(judge, investigation).await,
        Job::Causes => causes::draft(judge, investigation, on_trial).await,
        Job::FollowUp => follow_up::draft(judge, investigation).await,
        Job::Examine(id) => match graph.node(id).filter(|node| node.kind == Kind::Explanation) {
            Some(suspect) => examine::examine(judge, graph, suspect, on_show != Some(&Topic::Trial(id.clone()))).await,
            None => Ok(Vec::new()),
        },
    }
}
