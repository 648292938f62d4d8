//! The machine itself. After every input it asks one thing: given the investigation as it stands, what work is next?

use std::collections::HashMap;

use super::{
    Activity, Effect, Failure, Input, Progress, Reader, RequestId, Task,
    job::{self, Job, Outcome, Work},
};
use crate::{
    ContributionId,
    action::{self, Action},
    apply::{Extras, apply},
    derive::{Assessment, question::Question},
    filing::{self, Item},
    graph::{Broken, Change, Topic},
    log::{Investigation, Report, Timestamp},
    model::{ModelError, Reply},
    reading::{self, calibration, follow_up},
    refusal::{Refusal, check_text},
    source::Asked,
    understanding::{Projection, Sentence},
};

/// One open investigation, and the work in hand on it.
#[derive(Default)]
pub struct Engine {
    investigation: Investigation,
    assessment: Assessment,
    reader: Reader,
    languages: HashMap<String, String>,
    job: Option<Job>,
    failure: Option<Failure>,
    streaming_prose: Vec<Sentence>,
    last_request: u64,
    /// Whether the person has had a question to look at since they last did something.
    question_is_shown: bool,
    /// Whether there may be work that is waiting for the job to end.
    is_held_up: bool,
    effects: Vec<Effect>,
}

impl Engine {
    /// Opens an investigation. No model is called until an input asks for it.
    pub fn new(investigation: Investigation) -> Self {
        let mut engine = Self::default();
        engine.open(investigation);
        engine
    }

    /// Switches to another investigation, or another tab's version of this one, and drops the work in hand.
    pub fn open(&mut self, investigation: Investigation) -> Vec<Effect> {
        self.stop();
        self.assessment = Assessment::of(investigation.graph());
        (self.investigation, self.failure, self.question_is_shown) = (investigation, None, true);
        std::mem::take(&mut self.effects)
    }

    pub fn investigation(&self) -> &Investigation {
        &self.investigation
    }

    pub fn rename(&mut self, name: Option<String>) {
        self.investigation.name = name;
    }

    pub fn assessment(&self) -> &Assessment {
        &self.assessment
    }

    pub fn activity(&self) -> Option<Activity> {
        let job = self.job.as_ref()?;
        let desk = job.task.desk();
        Some(Activity { label: desk.doing.to_owned(), progress: desk.progress, blocking: !self.question_is_shown })
    }

    pub fn failure(&self) -> Option<&Failure> {
        self.failure.as_ref()
    }

    /// The sentences of the prose being written that have passed the checks so far.
    pub fn streaming_prose(&self) -> &[Sentence] {
        &self.streaming_prose
    }

    pub fn update(&mut self, input: Input, now: Timestamp) -> Result<Vec<Effect>, Refusal> {
        if matches!(input, Input::Say(_) | Input::Volunteer(_) | Input::Revise { .. }) && self.investigation.is_full() {
            return Err(Broken::Full.into());
        }
        match input {
            Input::Say(text) => self.say(&text, self.assessment.question.as_ref().map(|it| it.asked()), now)?,
            Input::Volunteer(text) => self.say(&text, None, now)?,
            Input::Revise { contribution, text } => self.revise(contribution, &text, now)?,
            Input::File(items) => {
                self.file(items, now)?;
                self.person_acted(now);
            }
            Input::Act(action) => {
                action::perform(&mut self.investigation, &action, now)?;
                self.person_acted(now);
            }
            Input::Undo | Input::Redo => {
                let moved =
                    if input == Input::Undo { self.investigation.undo(now) } else { self.investigation.redo(now) };
                if moved {
                    // No work follows, since whatever it added would cut off Redo.
                    self.stop();
                    self.failure = None;
                    self.changed();
                }
            }
            Input::Retry if self.job.as_ref().is_none_or(|job| job.work == Work::Prepare) => {
                self.file_unaided(now);
                (self.failure, self.question_is_shown) = (None, false);
                self.take_up_work(now);
            }
            Input::Cancel => self.stop(),
            Input::Suggest => self.suggest(now)?,
            Input::Warm if self.may_warm() => {
                self.begin(Work::Prepare, reading::warm(self.needs_reading()).map(|()| Outcome::Prepared), now);
            }
            Input::CheckModel => {
                self.require_idle_model()?;
                self.begin(Work::Prepare, calibration::calibrate().map(|_| Outcome::Prepared), now);
            }
            Input::UseReader(reader) if reader != self.reader => {
                self.stop();
                self.reader = reader;
            }
            Input::Partial { id, text } => self.stream(id, &text),
            Input::Reply { id, result } => self.reply(id, result, now),
            Input::Retry | Input::Warm | Input::UseReader(_) => {}
        }
        Ok(std::mem::take(&mut self.effects))
    }

    fn say(&mut self, text: &str, answering: Option<Asked>, now: Timestamp) -> Result<(), Refusal> {
        check_text(text)?;
        if self.investigation.unread().is_some() {
            return Err(Refusal::Unread);
        }
        self.investigation.say(text, answering, now);
        self.file_unaided(now);
        self.person_acted(now);
        Ok(())
    }

    /// Files the unread answer at once, if it needs no reading.
    fn file_unaided(&mut self, now: Timestamp) {
        let mut is_filed = action::file_unread(&mut self.investigation, self.assessment.question.as_ref(), now);
        if let Some(said) = self.investigation.unread().filter(|_| self.reader == Reader::Form) {
            let items = filing::by_form(self.investigation.graph(), said);
            is_filed = self.file(items, now).is_ok();
        }
        if is_filed {
            self.changed();
        }
    }

    /// Whether an answer to the question on show would have to be read.
    fn needs_reading(&self) -> bool {
        let question =
            self.assessment.question.as_ref().filter(|it| it.is_real() || self.investigation.graph().aim().is_none());
        question.is_some_and(|it| action::needs_reading(self.investigation.graph(), Some(&it.topic)))
    }

    fn revise(&mut self, contribution: ContributionId, text: &str, now: Timestamp) -> Result<(), Refusal> {
        check_text(text)?;
        if action::revise(&mut self.investigation, &contribution, text, now)? {
            self.person_acted(now);
            return Ok(());
        }
        let answering = self.investigation.contribution(&contribution).ok_or(Refusal::Gone)?.answering.clone();
        action::perform(&mut self.investigation, &Action::RetractAnswer(contribution), now)?;
        let graph = self.investigation.graph();
        let still_stands = |asked: &Asked| match &asked.topic {
            Topic::Unknown(id) => graph.node(id).is_some_and(|node| node.is_unsettled()),
            topic => !matches!(topic, Topic::Correction(_)),
        };
        self.investigation.say_instead(text, answering.filter(still_stands), now);
        self.file_unaided(now);
        self.person_acted(now);
        Ok(())
    }

    fn file(&mut self, items: Vec<Item>, now: Timestamp) -> Result<(), Refusal> {
        let answer =
            self.investigation.unread().ok_or(Refusal::NotPossible("There is no answer waiting to be filed."))?;
        let items = filing::with_figures(self.investigation.graph(), answer, items);
        let proposal = filing::propose(&self.investigation, answer, &items);
        let verdict = apply(&mut self.investigation, proposal, Extras::default(), now);
        if verdict.accepted() { Ok(()) } else { Err(Refusal::Rejected(verdict.violations)) }
    }

    fn suggest(&mut self, now: Timestamp) -> Result<(), Refusal> {
        self.require_idle_model()?;
        if self.investigation.graph().is_empty() {
            return Err(Refusal::Empty);
        }
        self.question_is_shown = self.assessment.question.as_ref().is_some_and(Question::is_real);
        self.begin_chore(follow_up::further_questions(self.investigation.graph()), now);
        Ok(())
    }

    /// Prose gives way to a calibration that the coming answer would otherwise wait for.
    fn may_warm(&self) -> bool {
        let Reader::Model { calibration, .. } = &self.reader else { return false };
        let is_ready = calibration.as_ref().is_some_and(calibration::Calibration::is_ready_for_answers);
        self.job.as_ref().is_none_or(|job| matches!(job.work, Work::Narrate(_)) && !is_ready && self.needs_reading())
    }

    fn require_idle_model(&mut self) -> Result<(), Refusal> {
        if !matches!(self.reader, Reader::Model { .. }) {
            return Err(Refusal::NotPossible("That needs a model. Choose one in the settings."));
        }
        if self.job.as_ref().is_some_and(|job| job.work == Work::Read) {
            return Err(Refusal::Unread);
        }
        self.failure = None;
        Ok(())
    }

    /// Whatever the model was doing gives way to what the person just did.
    fn person_acted(&mut self, now: Timestamp) {
        // Preparing is let be: a calibration cut short would only start again.
        if self.job.as_ref().is_some_and(|job| job.work != Work::Prepare) {
            self.stop();
        }
        self.failure = None;
        self.changed();
        self.question_is_shown = false;
        self.take_up_work(now);
    }

    fn changed(&mut self) {
        self.assessment = Assessment::of(self.investigation.graph());
        if !self.effects.contains(&Effect::Save) {
            self.effects.push(Effect::Save);
        }
    }

    fn stop(&mut self) {
        self.effects.extend(self.job.take().map(|job| Effect::Abort(job.call.0)));
        self.streaming_prose.clear();
        self.question_is_shown = true;
    }

    /// Reads the unread answer, then does the chores, then writes the prose.
    fn take_up_work(&mut self, now: Timestamp) {
        let Reader::Model { writes_prose, .. } = self.reader else { return self.stop() };
        let unread = self.investigation.unread().cloned();
        if unread.is_none() && self.investigation.is_full() {
            return self.stop();
        }
        // A chore would cut off Redo, so after an Undo none runs until the person does something new.
        let chore = (unread.is_none() && !self.investigation.can_redo())
            .then(|| follow_up::next(&self.investigation, &self.assessment, writes_prose))
            .flatten();
        let awaits_question = chore.as_ref().is_some_and(|chore| {
            follow_up::is_awaited(self.investigation.graph(), chore, self.assessment.question.as_ref())
        });
        self.question_is_shown = unread.is_none() && (self.question_is_shown || !awaits_question);
        self.is_held_up = self.job.is_some();
        if self.is_held_up {
            return;
        }
        if let Some(said) = unread {
            let task = reading::read(self.investigation.clone(), said, writes_prose);
            self.begin(Work::Read, task.map(Outcome::Read), now);
        } else if let Some(chore) = chore {
            self.begin_chore(chore, now);
        } else if writes_prose {
            let projection = Projection::of(self.investigation.graph());
            if !projection.evidence.is_empty() && self.investigation.prose(&projection.revision()).is_none() {
                self.begin(Work::Narrate(projection.clone()), reading::narrate(projection).map(Outcome::Narrated), now);
            }
        }
    }

    /// The question that the person may be answering. Where no work is done at leisure, they see none until all is done.
    fn on_show(&self) -> Option<Topic> {
        let is_watched = self.question_is_shown && matches!(self.reader, Reader::Model { writes_prose: true, .. });
        self.assessment.question.as_ref().filter(|it| is_watched && it.is_real()).map(|it| it.topic.clone())
    }

    fn begin_chore(&mut self, chore: crate::graph::Chore, now: Timestamp) {
        let task =
            follow_up::perform(self.investigation.clone(), chore.clone(), self.on_show()).map(Outcome::Suggested);
        self.begin(Work::Chore(chore), task, now);
    }

    fn begin(&mut self, work: Work, mut task: Task<Outcome>, now: Timestamp) {
        self.effects.extend(self.job.take().map(|job| Effect::Abort(job.call.0)));
        self.streaming_prose.clear();
        if let Reader::Model { calibration: Some(calibration), .. } = &self.reader {
            task.desk().calibration = calibration.clone();
        }
        task.desk().languages.clone_from(&self.languages);
        let progress = task.start();
        self.advance(work, task, progress, now);
    }

    fn stream(&mut self, id: RequestId, text: &str) {
        if let Some(Job { work: Work::Narrate(projection), .. }) = self.job.as_ref().filter(|job| job.call.0 == id) {
            self.streaming_prose = reading::sentences_so_far(projection, text);
        }
    }

    fn reply(&mut self, id: RequestId, result: Result<Reply, ModelError>, now: Timestamp) {
        let Some(Job { work, mut task, call: (_, sent) }) = self.job.take_if(|job| job.call.0 == id) else { return };
        let progress = task.resume(result, now.saturating_sub(sent));
        if let Reader::Model { calibration: kept, .. } = &mut self.reader {
            let latest = &task.desk().calibration;
            if !latest.is_empty() && kept.as_ref() != Some(latest) {
                self.effects.push(Effect::Calibrated(kept.insert(latest.clone()).clone()));
            }
        }
        self.advance(work, task, progress, now);
    }

    fn advance(&mut self, work: Work, task: Task<Outcome>, progress: Progress<Outcome>, now: Timestamp) {
        let is_awaited = !self.question_is_shown || self.is_held_up;
        let result = match progress {
            Progress::Needs(request) => {
                self.last_request += 1;
                let id = RequestId(self.last_request);
                self.job = Some(Job { work, task, call: (id, now) });
                return self.effects.push(Effect::Call { id, request });
            }
            Progress::Done(result) => result,
        };
        self.streaming_prose.clear();
        self.languages = std::mem::take(&mut task.desk().languages);
        let judgements = std::mem::take(&mut task.desk().record);
        let report = Report { calls: judgements.len() as u32, judgements, ..Report::default() };
        self.failure = match (result, work) {
            (Ok(Outcome::Prepared), _) if !is_awaited => return,
            (Ok(outcome), work) => self.finish(outcome, work, report, now).err(),
            // A model that cannot write one suggestion may still read well, so the chore is passed over.
            (Err(ModelError::Length | ModelError::BadReply), work @ Work::Chore(_)) => {
                self.finish(Outcome::Suggested(Default::default()), work, report, now).err()
            }
            // The plain version is already on show.
            (Err(ModelError::Length | ModelError::BadReply), Work::Narrate(_)) => return,
            (Err(error), _) => Some(Failure::Model(error)),
        };
        if self.failure.is_some() { self.stop() } else { self.take_up_work(now) }
    }

    fn finish(&mut self, outcome: Outcome, work: Work, report: Report, now: Timestamp) -> Result<(), Failure> {
        let on_show = self.on_show();
        match (outcome, work) {
            (Outcome::Read(read), _) => {
                job::file(&mut self.investigation, &read, report, now).map_err(Failure::Rejected)?
            }
            (Outcome::Suggested(suggestions), Work::Chore(chore)) => {
                // The question must not change under a person who may be answering it.
                let held = on_show.clone().map(|topic| match topic {
                    Topic::Unknown(id) => Change::Focus(Some(id)),
                    topic => Change::Hold(topic),
                });
                let marks = held.into_iter().chain([Change::Done(chore)]).collect();
                job::suggest(&mut self.investigation, suggestions, marks, report, now);
            }
            (Outcome::Narrated(prose), _) => self.investigation.narrate(prose, now),
            (Outcome::Prepared | Outcome::Suggested(_), _) => return Ok(()),
        }
        self.changed();
        // If it has gone all the same, the next is not shown before it is ready, as a trial is not until it is worded.
        self.question_is_shown &= on_show.is_none() || on_show == self.on_show();
        Ok(())
    }
}
