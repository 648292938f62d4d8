//! The machine itself.

use super::{Activity, Effect, Failure, Input, Reader};
use crate::{
    action,
    apply::{Extras, apply},
    derive::Assessment,
    filing,
    log::{Investigation, Timestamp},
    refusal::{Refusal, check_text},
    understanding::Sentence,
};

/// One open investigation, and the work in hand on it.
#[derive(Default)]
pub struct Engine {
    investigation: Investigation,
    assessment: Assessment,
    reader: Reader,
    failure: Option<Failure>,
}

impl Engine {
    /// Opens an investigation. No model is called until an input asks for it.
    pub fn new(investigation: Investigation) -> Self {
        Self { assessment: Assessment::of(investigation.graph()), investigation, ..Self::default() }
    }

    /// Switches to another investigation, or another tab's version of this one, and drops the work in hand.
    pub fn open(&mut self, investigation: Investigation) -> Vec<Effect> {
        *self = Self { reader: self.reader.clone(), ..Self::new(investigation) };
        Vec::new()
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
        None
    }

    pub fn failure(&self) -> Option<&Failure> {
        self.failure.as_ref()
    }

    /// The sentences of the prose being written that have passed the checks so far.
    pub fn streaming_prose(&self) -> &[Sentence] {
        &[]
    }

    pub fn update(&mut self, input: Input, now: Timestamp) -> Result<Vec<Effect>, Refusal> {
        match input {
            Input::Say(text) | Input::Volunteer(text) => {
                check_text(&text)?;
                if self.investigation.unread().is_some() {
                    return Err(Refusal::Unread);
                }
                self.investigation.say(&text, self.assessment.question.as_ref().map(|it| it.asked()), now);
            }
            Input::File(items) => {
                let answer = self.investigation.unread().ok_or(Refusal::Gone)?;
                let items = filing::with_figures(self.investigation.graph(), answer, items);
                let proposal = filing::propose(&self.investigation, answer, &items);
                let verdict = apply(&mut self.investigation, proposal, Extras::default(), now);
                if !verdict.accepted() {
                    return Err(Refusal::Rejected(verdict.violations));
                }
            }
            Input::Act(action) => action::perform(&mut self.investigation, &action, now)?,
            Input::Undo => drop(self.investigation.undo(now)),
            Input::Redo => drop(self.investigation.redo(now)),
            Input::UseReader(reader) => {
                self.reader = reader;
                return Ok(Vec::new());
            }
            _ => return Ok(Vec::new()),
        }
        self.assessment = Assessment::of(self.investigation.graph());
        Ok(vec![Effect::Save])
    }
}
