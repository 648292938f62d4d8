//! Scripts: a person's side of an investigation, played through the real engine by `confidence run`.

mod drive;
mod step;

pub use drive::{Shell, Stopped, drive, finish};
use serde::{Deserialize, Serialize};
pub use step::{Move, Pick, Step};

use crate::{
    format::{self, ImportError},
    lenient,
    log::Investigation,
    model::recording::Recording,
    refusal::check_text,
    turn::{Engine, Input},
    view::TurnView,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Script {
    #[serde(default, deserialize_with = "lenient::or_default")]
    pub title: String,
    #[serde(default, deserialize_with = "lenient::or_default")]
    pub about: String,
    /// The opening. A script has this or `fixture`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<String>,
    /// The path of a file to start from, which the shell resolves.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fixture: Option<String>,
    #[serde(default, deserialize_with = "lenient::or_default")]
    pub answers: Vec<Step>,
    /// Whether the model also writes the Current Understanding after each turn.
    #[serde(default, deserialize_with = "lenient::or_default")]
    pub prose: bool,
}

/// All that is needed to play a script again with no model and no other file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RecordedRun {
    pub script: Script,
    /// The text of the script's fixture.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fixture: Option<String>,
    /// Its fields stand beside the others, so a recorded run also serves wherever a recording does.
    #[serde(flatten)]
    pub recording: Recording,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ScriptError {
    #[error("A script needs either \"start\" or \"fixture\", and not both.")]
    Opening,
    #[error("The script's fixture cannot be opened. {0}")]
    Fixture(#[from] ImportError),
    /// `place` is `start`, or a path such as `answers[2]`.
    #[error("The script stops at {place}. {cause}")]
    Step { place: String, cause: Stopped },
}

impl Script {
    /// Checks all that needs no model, and gives the investigation to play on. `fixture` is that file's text.
    pub fn prepare(&self, fixture: Option<&str>) -> Result<Investigation, ScriptError> {
        for (place, step) in self.answers.iter().enumerate() {
            step.check().map_err(|refusal| stop(&format!("answers[{place}]"), refusal))?;
        }
        match (&self.start, fixture) {
            (Some(start), None) => {
                check_text(start).map(|()| Investigation::default()).map_err(|refusal| stop("start", refusal))
            }
            (None, Some(fixture)) => Ok(format::import(fixture)?),
            _ => Err(ScriptError::Opening),
        }
    }

    /// Plays the opening and each answer, and shows `each` the engine after every one.
    pub fn play(
        &self,
        engine: &mut Engine,
        shell: &mut impl Shell,
        mut each: impl FnMut(&Investigation, Option<TurnView>),
    ) -> Result<(), ScriptError> {
        let opening = self.start.clone().map(Step::Say);
        let answers = self.answers.iter().enumerate().map(|(place, step)| (format!("answers[{place}]"), step));
        for (place, step) in opening.iter().map(|step| ("start".to_owned(), step)).chain(answers) {
            let turn = play_step(step, engine, shell).map_err(|cause| stop(&place, cause))?;
            each(engine.investigation(), turn);
        }
        Ok(())
    }
}

fn stop(place: &str, cause: impl Into<Stopped>) -> ScriptError {
    ScriptError::Step { place: place.to_owned(), cause: cause.into() }
}

fn play_step(step: &Step, engine: &mut Engine, shell: &mut impl Shell) -> Result<Option<TurnView>, Stopped> {
    let turn = drive(engine, step.input(engine)?, shell)?;
    if engine.investigation().unread().is_some() {
        // Nobody is there to file a rejected answer by hand, and it would block the rest.
        drive(engine, Input::Undo, shell)?;
    }
    Ok(turn)
}
