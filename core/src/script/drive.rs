//! Runs the turn machine to a standstill, for shells that can wait for each reply.

use std::collections::VecDeque;

use crate::{
    history,
    log::{Investigation, Timestamp},
    model::{ModelError, Scope},
    refusal::Refusal,
    task::{Means, Need, Progress, Supply, Task},
    turn::{Effect, Engine, Failure, Input},
    view::TurnView,
};

/// Performs the engine's effects.
pub trait Shell {
    fn now(&self) -> Timestamp;
    /// `doing` says what for, in words for the person.
    fn supply(&mut self, need: &Need, doing: &str) -> Supply;
    /// The adviser's. It is asked for only before a call, so that no server need be looked up until then.
    fn scope(&mut self) -> Scope {
        Scope::default()
    }
    /// The error says why not, in words for the person.
    fn save(&mut self, investigation: &Investigation) -> Result<(), String>;
}

/// Why the engine stopped short.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Stopped {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Model(ModelError),
    #[error("{0}")]
    Unsaved(String),
    /// A step of a script does not fit the investigation as it stands.
    #[error("{0}")]
    Misfit(String),
}

/// Sends one input and performs effects until none is left. A rejected reading is a turn, not an error.
pub fn drive(engine: &mut Engine, input: Input, shell: &mut impl Shell) -> Result<Option<TurnView>, Stopped> {
    let is_turn = !matches!(input, Input::Undo | Input::Redo);
    let mut effects = VecDeque::from(engine.update(input, shell.now())?);
    let mut calls = 0;
    while let Some(effect) = effects.pop_front() {
        match effect {
            Effect::Save => shell.save(engine.investigation()).map_err(Stopped::Unsaved)?,
            Effect::Ask { id, need } => {
                if matches!(need, Need::Reply(_)) {
                    let instead = engine.update(Input::UseScope(shell.scope()), shell.now())?;
                    if !instead.is_empty() {
                        effects.extend(instead);
                        continue;
                    }
                    calls += 1;
                }
                let supply = shell.supply(&need, &engine.activity().map(|it| it.label).unwrap_or_default());
                effects.extend(engine.update(Input::Supply { id, supply }, shell.now())?);
            }
            Effect::Abort(_) => {}
        }
    }
    match engine.failure().filter(|_| is_turn) {
        Some(Failure::Model(error)) => Err(Stopped::Model(error.clone())),
        Some(Failure::Rejected(violations)) => Ok(Some(TurnView::rejected(violations.clone(), calls))),
        None => Ok(is_turn.then(|| accepted(engine.investigation()))),
    }
}

/// Runs one task to its end, outside any investigation. Gives its result and how many calls that took.
pub fn finish<T: 'static>(mut task: Task<T>, means: Means, shell: &mut impl Shell) -> Result<(T, u32), ModelError> {
    let mut progress = task.start(means);
    loop {
        match progress {
            Progress::Needs(need) => {
                let (sent, doing) = (shell.now(), task.shared().doing);
                let supply = shell.supply(&need, doing);
                progress = task.resume(supply, shell.now().saturating_sub(sent));
            }
            Progress::Done(result) => return result.map(|done| (done, task.shared().calls)),
        }
    }
}

/// The latest step as a turn. One made with a control has no proposal, but it has a receipt.
fn accepted(investigation: &Investigation) -> TurnView {
    TurnView::latest(investigation).unwrap_or_else(|| TurnView {
        accepted: true,
        intents: Vec::new(),
        violations: Vec::new(),
        to_confirm: Vec::new(),
        calls: 0,
        receipt: history::last_step(investigation).map(|step| step.receipt(investigation.graph())).unwrap_or_default(),
    })
}
