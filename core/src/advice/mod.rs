//! The adviser's ideas: what the cause might be, what to ask, and what to try. Reading says what the person said; this
//! says what it might mean, so nothing here is ever more than a suggestion.
//!
//! Each job is keyed by a fingerprint of what it is shown. It is redone when that changes, and resumed after a reload.

mod causes;
mod changes;
mod check;
mod compare;
mod examine;
mod follow_up;
mod narrate;
pub(crate) mod questions;
mod story;

pub use check::{Checked, Tried, check};
pub use compare::{Comparison, compare};
pub use narrate::{model_input, narrate};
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
    task::Channel,
};

/// The job that is due. With someone `watching` a question, work is done ahead. Otherwise they would be waiting for it,
/// so it is done only when the question needs it.
pub(crate) fn next(graph: &Graph, assessment: &Assessment, watching: bool) -> Option<Chore> {
    search(graph, assessment, watching).or_else(|| questions::due(graph, assessment))
}

fn search(graph: &Graph, assessment: &Assessment, watching: bool) -> Option<Chore> {
    let (question, rivals) = (assessment.question.as_ref(), &assessment.rivals);
    let awaits_result = question.is_some_and(|it| {
        matches!(it.topic, Topic::Found(_)) || (matches!(it.topic, Topic::Trial(_)) && it.kind == QuestionKind::Confirm)
    });
    let is_over = graph.ending(Inquiry::Cause).is_some() || rivals.confirmed().next().is_some();
    (graph.seeks_cause() && !is_over && !awaits_result && (watching || question.is_some_and(needs_ideas)))
        .then_some(())?;
    let due = |job: Job, inputs| {
        let is_wanted = watching || question.is_some_and(|it| is_awaited(graph, &job, it));
        Some(Chore::Advise { job, inputs }).filter(|chore| is_wanted && !graph.is_done(chore))
    };
    let story = Story::fingerprint(graph);
    let ideas = rivals.to_try().map(|rival| &rival.id).filter(|id| graph.node(id).is_some_and(causes::is_idea));
    let ideas: Vec<_> = ideas.collect();
    let picked = if let Some(Topic::Trial(id)) = graph.held() { Some(id) } else { None };
    let examine =
        |id: &NodeId| due(Job::Examine(id.clone()), fingerprint(format!("{story}{}", graph.label(id)).as_bytes()));
    let has_run_out = ideas.is_empty() && picked.is_none() && open::are_asked(graph) && follow_up::may_ask(graph);
    due(Job::Causes, story.clone())
        .or_else(|| picked.into_iter().chain(ideas.into_iter().take(SHORTLIST)).find_map(examine))
        .or_else(|| has_run_out.then(|| due(Job::FollowUp, story.clone()))?)
}

/// More questions, because the person asked for them.
pub(crate) fn on_request(graph: &Graph) -> Chore {
    if graph.aim() == Some(Aim::Cause) && graph.ending(Inquiry::Cause).is_none() {
        return Chore::Advise { job: Job::FollowUp, inputs: Story::fingerprint(graph) };
    }
    (0..).map(Chore::Draft).find(|chore| !graph.is_done(chore)).unwrap_or(Chore::Draft(u32::MAX))
}

/// Whether a question is one that the adviser's ideas could replace or reword.
pub(crate) fn needs_ideas(question: &Question) -> bool {
    matches!(question.topic, Topic::Problem | Topic::Pick | Topic::Trial(_) | Topic::Sufficiency)
}

/// Whether the `question` that would come next is not worth asking until this job is done.
pub(crate) fn is_awaited(graph: &Graph, job: &Job, question: &Question) -> bool {
    match job {
        Job::Survey => needs_ideas(question),
        Job::Causes | Job::FollowUp => {
            needs_ideas(question) && graph.held().is_none() && graph.aim() != Some(Aim::Choice)
        }
        Job::Examine(id) => question.topic == Topic::Trial(id.clone()),
    }
}

/// Does a job. `on_show` is the question that the person has before them, which must stay as it is.
pub(crate) async fn perform(
    channel: &Channel,
    investigation: &Investigation,
    job: &Job,
    on_show: Option<&Topic>,
) -> Result<Vec<Change>, ModelError> {
    let graph = investigation.graph();
    let on_trial = if let Some(Topic::Trial(id)) = on_show.or(graph.held()) { Some(id) } else { None };
    match job {
        Job::Survey => crate::reading::opening::read(channel, investigation, on_show).await,
        Job::Causes => causes::draft(channel, investigation, on_trial).await,
        Job::FollowUp => follow_up::draft(channel, investigation).await,
        Job::Examine(id) => match graph.node(id).filter(|node| node.kind == Kind::Explanation) {
            Some(suspect) => {
                examine::examine(channel, graph, suspect, on_show != Some(&Topic::Trial(id.clone()))).await
            }
            None => Ok(Vec::new()),
        },
    }
}
