//! The commands that take an investigation one step on, and give its State.

use std::path::Path;

use confidence_core::{
    action::Action,
    graph::{Kind, Outcome},
    log::Investigation,
    proposal::Proposal,
    proposed,
    refusal::check_text,
    script::{Shell, drive},
    source::words::listed,
    turn::{Engine, Input, Manner},
    view::{State, TurnView},
};

use crate::{
    args::{Files, ModelArgs},
    error::{Error, Result},
    files::{read_investigation, read_json},
    session::Session,
};

pub fn start(text: &str, output: Option<&Path>, model: &ModelArgs) -> Result<State> {
    converse(Session::new(output, &[], model)?, Investigation::default(), Some(text), false)
}

/// Without `text`, only takes up what is left.
pub fn answer(files: &Files, text: Option<&str>, unasked: bool, model: &ModelArgs) -> Result<State> {
    let (session, investigation) = open(files, model)?;
    converse(session, investigation, text, unasked)
}

fn open(files: &Files, model: &ModelArgs) -> Result<(Session, Investigation)> {
    let investigation = read_investigation(&files.file)?;
    Ok((Session::new(files.output.as_deref(), &[&files.file], model)?, investigation))
}

fn converse(mut session: Session, investigation: Investigation, text: Option<&str>, unasked: bool) -> Result<State> {
    text.map(check_text).transpose()?;
    let mut engine = session.engine(investigation, Manner::Waiting, true)?;
    let turn = say(&mut session, &mut engine, text, unasked);
    let recorded = session.finish();
    let turn = turn?;
    recorded?;
    Ok(State::of(engine.investigation(), turn))
}

/// An answer that waits is read first. Giving the same words again is a retry, not a second answer.
fn say(session: &mut Session, engine: &mut Engine, text: Option<&str>, unasked: bool) -> Result<Option<TurnView>> {
    let waiting = engine.investigation().unread().map(|unread| unread.text.trim());
    let new = text.filter(|text| Some(text.trim()) != waiting);
    if new.is_none() || waiting.is_some() {
        session.write(engine.investigation())?;
        let turn = send(session, engine, Input::Retry);
        if new.is_none() {
            return turn;
        }
        let not_taken = "That is the earlier answer; the new one was not taken, so give it again afterwards.";
        if turn.map_err(|error| error.and(not_taken))?.is_some_and(|turn| !turn.accepted) {
            return Err(Error::Model(
                "The saved answer could not be filed. Undo it, or file it by hand in the page.".into(),
            )
            .and(not_taken));
        }
    }
    let text = new.unwrap_or_default().to_owned();
    send(session, engine, if unasked { Input::Volunteer(text) } else { Input::Say(text) })
}

fn send(session: &mut Session, engine: &mut Engine, input: Input) -> Result<Option<TurnView>> {
    drive(engine, input, session).map_err(|stopped| session.explain(stopped, engine.investigation()))
}

pub fn apply(files: &Files, text: &str, proposal_file: &Path, model: &ModelArgs) -> Result<State> {
    let before = read_investigation(&files.file)?;
    let proposal: Proposal = read_json(proposal_file)?;
    let session = Session::new(files.output.as_deref(), &[&files.file, proposal_file], model)?;
    let (after, turn) = proposed::turn(&before, text, proposal, session.now())?;
    session.write(&after)?;
    Ok(State::of(&after, Some(turn)))
}

pub fn decide(files: &Files, option: &str, model: &ModelArgs) -> Result<State> {
    let (session, investigation) = open(files, model)?;
    let options: Vec<_> = investigation.graph().of_kind(Kind::Option).map(|node| node.id.to_string()).collect();
    if !options.is_empty() && !options.iter().any(|id| id == option) {
        return Err(Error::usage(format!("There is no option \"{option}\". Choose {}.", listed(options, "or"))));
    }
    act(session, investigation, Some(Input::Act(Action::End(Outcome::Chose(option.into())))))
}

/// A step that needs no model, or none at all.
pub fn by_hand(files: &Files, input: Option<Input>, model: &ModelArgs) -> Result<State> {
    let (session, investigation) = open(files, model)?;
    act(session, investigation, input)
}

fn act(mut session: Session, investigation: Investigation, input: Option<Input>) -> Result<State> {
    let mut engine = session.engine(investigation, Manner::Waiting, false)?;
    let turn = match input {
        Some(Input::Undo) if !engine.investigation().can_undo() => Err(Error::usage("There is nothing to undo.")),
        Some(Input::Redo) if !engine.investigation().can_redo() => Err(Error::usage("There is nothing to redo.")),
        Some(input) => send(&mut session, &mut engine, input),
        None => session.write(engine.investigation()).map(|()| None),
    };
    Ok(State::of(engine.investigation(), turn?))
}
