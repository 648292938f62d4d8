//! The turn machine: it takes an input, and returns effects for the page or the command line to perform.
//!
//! An answer is saved before anything else happens, so nothing that follows can lose it. At most one call is in
//! flight, and request ids are never reused, so a late reply is harmless.

mod engine;
mod job;
mod task;

pub use engine::Engine;
pub use task::{Line, Progress, Task};

use crate::{
    ContributionId,
    action::Action,
    filing::Item,
    model::{ModelError, Reply, Request},
    reading::calibration::Calibration,
    rules::Verdict,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// The opening, or an answer to the current question. With no model, it waits to be filed by hand.
    Say(String),
    /// Something that was not asked for.
    Volunteer(String),
    /// Puts these words in the place of an earlier answer, or of the opening.
    Revise {
        contribution: ContributionId,
        text: String,
    },
    /// Guided mode: says what the parts of the unread answer are.
    File(Vec<Item>),
    Act(Action),
    Undo,
    Redo,
    /// Reads the unread answer, or takes up any other work that is left.
    Retry,
    /// Stops the model. An unread answer stays.
    Cancel,
    /// Asks the model for further questions.
    Suggest,
    /// The person is about to type: loads the model and the fixed part of its prompt, if nothing else is running.
    Warm,
    /// Runs the calibration again.
    CheckModel,
    /// Chooses who reads. It calls no model by itself.
    UseReader(Reader),
    /// The text of a reply so far.
    Partial {
        id: RequestId,
        text: String,
    },
    Reply {
        id: RequestId,
        result: Result<Reply, ModelError>,
    },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Reader {
    /// Guided mode.
    #[default]
    Person,
    /// Nobody reads. Words are filed by their form, and the person is asked before they settle anything.
    Form,
    /// Each check is calibrated when it is first needed. `writes_prose` also allows other work that nobody waits for.
    Model { calibration: Option<Calibration>, writes_prose: bool },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// The investigation changed. Store it before performing the effects that follow.
    Save,
    Call {
        id: RequestId,
        request: Request,
    },
    /// The reply is no longer wanted.
    Abort(RequestId),
    /// Keep this for the model in use.
    Calibrated(Calibration),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RequestId(pub u64);

/// What the model is being used for just now.
#[derive(Clone, Debug, PartialEq)]
pub struct Activity {
    /// In words for the person: "Checking it against what you said before".
    pub label: String,
    /// Parts done and parts in all, where that is known.
    pub progress: Option<(usize, usize)>,
    /// Whether the person is waiting for it. Other work gives way to whatever they do next.
    pub blocking: bool,
}

/// Why the last piece of work stopped short.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Model(ModelError),
    #[error("I could not file that answer safely. It is saved: you can file it yourself.")]
    Rejected(Box<Verdict>),
}
