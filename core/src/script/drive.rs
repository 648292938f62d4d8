//! Runs the turn machine to a standstill, for shells that can wait for each reply.

use std::collections::VecDeque;

use crate::{
    history,
    log::{Investigation, Timestamp},
    model::{ModelError, Reply, Request},
    reading::calibration::Calibration,
    refusal::Refusal,
    turn::{Activity, Effect, Engine, Failure, Input, Progress, Task},
    view::TurnView,
};

/// Performs the engine's effects.
pub trait Shell {
    fn now(&self) -> Timestamp;
    fn call(&mut self, request: &Request, activity: Option<Activity>) -> Result<Reply, ModelError>;
    /// The error says why not, in words for the person.
    fn save(&mut self, investigation: &Investigation) -> Result<(), String>;
    fn keep(&mut self, calibration: &Calibration);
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
    let is_turn = !matches!(input, Input::Undo | Input::Redo | Input::UseReader(_));
    let mut effects = VecDeque::from(engine.update(input, shell.now())?);
    let mut calls = 0;
    while let Some(effect) = effects.pop_front() {
        match effect {
            Effect::Save => shell.save(engine.investigation()).map_err(Stopped::Unsaved)?,
            Effect::Call { id, request } => {
                calls += 1;
                let result = shell.call(&request, engine.activity());
                effects.extend(engine.update(Input::Reply { id, result }, shell.now())?);
            }
            Effect::Abort(_) => {}
            Effect::Calibrated(calibration) => shell.keep(&calibration),
        }
    }
    match engine.failure().filter(|_| is_turn) {
        Some(Failure::Model(error)) => Err(Stopped::Model(error.clone())),
        Some(Failure::Rejected(verdict)) => Ok(Some(TurnView::rejected(verdict, calls))),
        None => Ok(is_turn.then(|| accepted(engine.investigation()))),
    }
}

/// Runs one task to its end, outside any investigation. Gives its result and how many calls that took.
pub fn finish<T: 'static>(
    mut task: Task<T>,
    kept: Option<Calibration>,
    shell: &mut impl Shell,
) -> Result<(T, usize), ModelError> {
    let mut kept = kept.unwrap_or_default();
    task.desk().calibration = kept.clone();
    let mut progress = task.start();
    loop {
        if !task.desk().calibration.is_empty() && task.desk().calibration != kept {
            kept = task.desk().calibration.clone();
            shell.keep(&kept);
        }
        match progress {
            Progress::Needs(request) => {
                let (sent, label) = (shell.now(), task.desk().doing.to_owned());
                let reply = shell.call(&request, Some(Activity { label, progress: None, blocking: true }));
                progress = task.resume(reply, shell.now().saturating_sub(sent));
            }
            Progress::Done(result) => return result.map(|done| (done, task.desk().record.len())),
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
