//! "Check this model": has the adviser do one short job of each kind, with the real prompts, and says how that went.

use serde::Serialize;

use super::{causes, examine::examine, follow_up, narrate, questions};
use crate::{
    action::{self, Action},
    graph::{Aim, Change, Kind, Node, Status},
    log::Investigation,
    model::{ModelError, Profile, Scope},
    task::{Channel, Means, Need, Progress, Task},
    understanding::Projection,
};

/// The problem and its clue are told apart, as the reader would have them.
const TOLD: [&str; 2] = ["The seedlings wilt every afternoon.", "Last week I moved them to the kitchen windowsill."];
const SUSPECT: &str = "The windowsill gets too hot";
/// Two ideas show as much as five, and keep the whole check to about 250 tokens.
const IDEAS: usize = 2;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Checked {
    pub jobs: Vec<Tried>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Tried {
    pub job: &'static str,
    /// Whether the reply had the right form, and something in it that would be shown.
    pub worked: bool,
    pub millis: u64,
}

impl Checked {
    /// `profile` is the adviser's, as it stands after the check.
    pub fn summary(&self, profile: &Profile) -> String {
        let worked = self.jobs.iter().filter(|it| it.worked).count();
        let taken = seconds(self.jobs.iter().map(|it| it.millis).sum());
        format!("{worked} of {} short jobs worked, in {taken}. {}", self.jobs.len(), profile.describe())
    }
}

impl Tried {
    pub fn line(&self) -> String {
        let outcome = if self.worked { "worked" } else { "nothing usable" };
        format!("{}: {outcome}, {}", self.job, seconds(self.millis))
    }
}

fn seconds(millis: u64) -> String {
    format!("{}.{} s", millis / 1000, millis / 100 % 10)
}

/// It fails if the server does, or if the model can reply in no form at all.
pub fn check() -> Task<Checked> {
    Task::new(async move |channel| {
        channel.doing("Trying the model");
        let any = |changes: Vec<Change>| !changes.is_empty();
        let prose = narrate(Projection::of(sample().graph()), None);
        let jobs = [
            ("Thinking of causes", Task::new(async |it| causes::draft(&it, &sample(), None).await).map(any)),
            ("Wording a trial", Task::new(words_a_trial)),
            ("Following up", Task::new(async |it| follow_up::draft(&it, &sample()).await).map(any)),
            ("Drafting questions", Task::new(async |it| questions::draft(&it, &sample()).await).map(any)),
            ("Writing an account", prose.map(|prose| !prose.sentences.is_empty())),
        ];
        let mut checked = Checked { jobs: Vec::new() };
        for (job, task) in jobs {
            checked.jobs.push(attempt(&channel, job, task).await?);
        }
        Ok(checked)
    })
}

fn sample() -> Investigation {
    let mut investigation = Investigation::default();
    for text in TOLD {
        investigation.say(text, None, 0);
        action::file_unread(&mut investigation, true, 0).expect("a plain statement is filed by its form");
    }
    action::perform(&mut investigation, &Action::SetAim(Aim::Cause), 0).expect("a new investigation takes an aim");
    investigation
}

async fn words_a_trial(channel: Channel) -> Result<bool, ModelError> {
    let sample = sample();
    let suspect = Node::new(sample.node_ids.fresh('e')(), Kind::Explanation, Status::Provisional, SUSPECT);
    let changes = examine(&channel, sample.graph(), &suspect, true).await?;
    Ok(changes.iter().any(|change| matches!(change, Change::UpdateNode(node) if node.check.is_some())))
}

/// Passes a job's requests on, with no leave to think, which would make the check long.
async fn attempt(channel: &Channel, job: &'static str, mut task: Task<bool>) -> Result<Tried, ModelError> {
    task.shared().scope = Scope { ideas: IDEAS, ..Scope::default() };
    // With nobody to make judgements, the job's own request is its only one.
    let (mut progress, mut millis) = (task.start(Means::default()), 0);
    let result = loop {
        match progress {
            Progress::Needs(mut need) => {
                if let Need::Reply(request) = &mut need {
                    request.may_think = false;
                }
                let (supply, taken) = channel.ask(need).await;
                millis += taken;
                progress = task.resume(supply, taken);
            }
            Progress::Done(result) => break result,
        }
    };
    match result {
        Ok(worked) => Ok(Tried { job, worked, millis }),
        Err(error) if error.is_passing() => Ok(Tried { job, worked: false, millis }),
        Err(error) => Err(error),
    }
}
