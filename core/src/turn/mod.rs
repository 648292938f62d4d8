//! The turn machine: it takes an input, and returns effects for the page or the command line to perform.
//!
//! An answer is saved before anything else happens, so nothing that follows can lose it. At most one request is in
//! flight, and request ids are never reused, so a late reply is harmless.

mod chores;
mod engine;
mod work;

pub use engine::Engine;

use crate::{
    ContributionId,
    action::Action,
    filing::Item,
    model::{ModelError, Scope},
    rules::Violation,
    task::{Need, Supply},
};

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// The opening, or an answer to the current question.
    Say(String),
    /// Something that was not asked for.
    Volunteer(String),
    /// Puts these words in the place of an earlier answer, or of the opening.
    Revise {
        contribution: ContributionId,
        text: String,
    },
    /// Takes back the reading of the last answer, which then waits to be filed by hand.
    Unread,
    /// Says what the parts of the unread answer are.
    File(Vec<Item>),
    Act(Action),
    Undo,
    Redo,
    /// Reads the unread answer, or takes up any other work that is left.
    Retry,
    /// Stops the work in hand. An unread answer stays.
    Cancel,
    /// Asks the adviser for further questions.
    Suggest,
    UseReader(Reader),
    /// Says whether there is an adviser. It calls none by itself.
    UseAdviser(bool),
    /// Says how much the adviser is to be shown and asked.
    UseScope(Scope),
    Supply {
        id: RequestId,
        supply: Supply,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reader {
    #[default]
    Absent,
    /// Only an answer that cannot be filed unread waits for it.
    Loading,
    Ready,
}

/// How the person meets the engine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Manner {
    /// They watch a question while the adviser works ahead and writes prose. What nobody can read, they file.
    #[default]
    Watching,
    /// They see nothing until all work is done, so only what the next question needs is. What nobody can read is filed
    /// by its form, and they are asked before it settles anything.
    Waiting,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// The investigation changed. Store it before performing the effects that follow.
    Save,
    /// Answer with [`Input::Supply`].
    Ask { id: RequestId, need: Need },
    /// The answer is no longer wanted.
    Abort(RequestId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RequestId(pub u64);

/// What is being worked on just now.
#[derive(Clone, Debug, PartialEq)]
pub struct Activity {
    /// In words for the person: "Thinking of causes".
    pub label: String,
    /// Whether the person is waiting for it. Other work gives way to whatever they do next.
    pub blocking: bool,
    /// Whether it is with the adviser. The reader takes a moment at most.
    pub is_slow: bool,
}

/// Why the last piece of work stopped short.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Model(ModelError),
    #[error("I could not file that answer safely. It is saved: you can file it yourself.")]
    Rejected(Vec<Violation>),
}
