//! The machine itself. After every input it asks one thing: given the investigation as it stands, what work is next?

use std::collections::HashMap;

use super::{Effect, Failure, Input, Manner, Reader, work::InHand};
use crate::{
    ContributionId,
    action::{self, Action},
    advice,
    derive::{Assessment, question::Question},
    graph::{Broken, Topic},
    history,
    log::{Asked, Investigation, Timestamp},
    model::Scope,
    refusal::{Refusal, check_text},
};

/// One open investigation, and the work in hand on it.
#[derive(Default)]
pub struct Engine {
    pub(super) investigation: Investigation,
    pub(super) assessment: Assessment,
    pub(super) manner: Manner,
    pub(super) reader: Reader,
    pub(super) has_adviser: bool,
    pub(super) scope: Scope,
    pub(super) languages: HashMap<String, String>,
    pub(super) in_hand: Option<InHand>,
    pub(super) failure: Option<Failure>,
    pub(super) last_request: u64,
    /// Whether the person has had a question to look at since they last did something.
    pub(super) question_is_shown: bool,
    /// Whether they have set work going, and not stopped it. If so, it goes on when the reader comes or goes.
    is_under_way: bool,
    pub(super) effects: Vec<Effect>,
}

impl Engine {
    /// Opens an investigation. No work is done until an input asks for it.
    pub fn new(investigation: Investigation, manner: Manner) -> Self {
        let mut engine = Self { manner, ..Self::default() };
        engine.open(investigation);
        engine
    }

    /// Switches to another investigation, or another tab's version of this one, and drops the work in hand.
    pub fn open(&mut self, investigation: Investigation) -> Vec<Effect> {
        self.rest();
        self.assessment = Assessment::of(investigation.graph());
        (self.investigation, self.failure) = (investigation, None);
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

    pub fn failure(&self) -> Option<&Failure> {
        self.failure.as_ref()
    }

    pub fn update(&mut self, input: Input, now: Timestamp) -> Result<Vec<Effect>, Refusal> {
        if matches!(input, Input::Say(_) | Input::Volunteer(_) | Input::Revise { .. }) && self.investigation.is_full() {
            return Err(Broken::Full.into());
        }
        match input {
            Input::Say(text) => self.say(&text, self.assessment.question.as_ref().map(|it| it.asked()), now)?,
            Input::Volunteer(text) => self.say(&text, None, now)?,
            Input::Revise { contribution, text } => self.revise(contribution, &text, now)?,
            Input::Unread => self.unread(now)?,
            Input::File(items) => {
                action::file_items(&mut self.investigation, items, now)?;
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
                    self.rest();
                    self.failure = None;
                    self.changed();
                }
            }
            Input::Retry if self.in_hand.is_none() => {
                if action::file_at_once(&mut self.investigation, self.assessment.question.as_ref(), now) {
                    self.changed();
                }
                self.set_going(now);
            }
            Input::Cancel => self.rest(),
            Input::Suggest => self.suggest(now)?,
            Input::UseReader(reader) if reader != self.reader => {
                self.reader = reader;
                // The reader's work comes first, and must not wait behind an adviser that is slow or hung.
                if self.is_under_way {
                    self.take_up_work(now);
                }
            }
            Input::UseAdviser(has_one) => {
                self.has_adviser = has_one;
                // One piece of work must not be shared between two models.
                if self.activity().is_some_and(|it| it.is_slow) {
                    self.stop();
                }
            }
            Input::UseScope(scope) => self.use_scope(scope, now),
            Input::Supply { id, supply } => self.supply(id, supply, now),
            Input::Retry | Input::UseReader(_) => {}
        }
        Ok(std::mem::take(&mut self.effects))
    }

    fn say(&mut self, text: &str, answering: Option<Asked>, now: Timestamp) -> Result<(), Refusal> {
        check_text(text)?;
        if self.investigation.unread().is_some() {
            return Err(Refusal::Unread);
        }
        self.investigation.say(text, answering, now);
        self.said(now);
        Ok(())
    }

    fn said(&mut self, now: Timestamp) {
        action::file_at_once(&mut self.investigation, self.assessment.question.as_ref(), now);
        self.person_acted(now);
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
        self.said(now);
        Ok(())
    }

    /// The words are said again, so that the log keeps the reading that was taken back.
    fn unread(&mut self, now: Timestamp) -> Result<(), Refusal> {
        let said = history::last_step(&self.investigation).and_then(|step| step.was_read().cloned());
        let said = said.ok_or(Refusal::NotPossible("Only the last answer can be filed again."))?;
        self.investigation.undo(now);
        self.investigation.say(&said.text, said.answering, now);
        self.rest();
        self.changed();
        Ok(())
    }

    fn suggest(&mut self, now: Timestamp) -> Result<(), Refusal> {
        if !self.has_adviser {
            return Err(Refusal::NotPossible("That needs a model. Choose one in the settings."));
        }
        if self.investigation.unread().is_some() {
            return Err(Refusal::Unread);
        }
        if self.investigation.graph().is_empty() {
            return Err(Refusal::Empty);
        }
        self.failure = None;
        self.question_is_shown = self.assessment.question.as_ref().is_some_and(Question::is_real);
        self.begin_chore(advice::on_request(self.investigation.graph()), now);
        Ok(())
    }

    /// Whatever was being worked on gives way to what the person just did.
    fn person_acted(&mut self, now: Timestamp) {
        self.stop();
        self.changed();
        self.set_going(now);
    }

    fn set_going(&mut self, now: Timestamp) {
        (self.failure, self.question_is_shown, self.is_under_way) = (None, false, true);
        self.take_up_work(now);
    }

    fn rest(&mut self) {
        self.stop();
        self.is_under_way = false;
    }

    pub(super) fn changed(&mut self) {
        self.assessment = Assessment::of(self.investigation.graph());
        if !self.effects.contains(&Effect::Save) {
            self.effects.push(Effect::Save);
        }
    }
}
