//! `run`: plays a script, live or from a recording.

use std::path::{Path, PathBuf};

use confidence_core::{
    format::json::Document,
    model::recording::Recording,
    script::{RecordedRun, Script, ScriptError},
    turn::Manner,
    view::State,
};
use serde::{Deserialize, de::IgnoredAny};

use crate::{
    args::ModelArgs,
    error::{Error, Result},
    files::{self, Output},
    print::{self, Printer},
    session::Session,
    text,
};

/// A script, with its fixture read.
struct Loaded {
    script: Script,
    fixture: Option<String>,
    /// Where the fixture was found, unless it came inside a recorded run.
    fixture_path: Option<PathBuf>,
    is_recorded: bool,
}

pub fn run(path: &Path, output: Option<&Path>, mut model: ModelArgs, printer: Printer) -> Result<()> {
    let Loaded { script, fixture, fixture_path, is_recorded } = load(path)?;
    let opening = script.prepare(fixture.as_deref()).map_err(|error| Error::file(path, error))?;
    if is_recorded && model.options.record.is_none() {
        model.options.replay.get_or_insert_with(|| path.to_owned());
    }
    let inputs: Vec<_> = [path].into_iter().chain(fixture_path.as_deref()).collect();
    let mut session = Session::new(output, &inputs, &model)?;
    let mut engine = session.engine(opening, if script.prose { Manner::Watching } else { Manner::Waiting }, true)?;
    session.write(engine.investigation())?;

    let mut states = Vec::new();
    let played = script.play(&mut engine, &mut session, |investigation, turn| {
        let state = State::of(investigation, turn);
        print::note(&summary(states.len() + 1, &state));
        states.push(state);
    });
    let used = session.finish();
    played.map_err(|error| match error {
        ScriptError::Step { place, cause } => {
            session.explain(cause, engine.investigation()).and(&format!("The script stopped at {place}."))
        }
        other => Error::file(path, other),
    })?;
    if let Some(record) = model.options.record.as_deref() {
        // The client has just written every reply that the file ever held. Only this run's are wanted.
        let recording = Recording { replies: used?.replies, ..files::read_json(record)? };
        let run = serde_json::to_string(&RecordedRun { script, fixture, recording }).map_err(Error::usage)?;
        Output::new(record, &inputs)?.write(&(run + "\n"))?;
    }
    printer.show(&states[..], transcript)
}

fn load(path: &Path) -> Result<Loaded> {
    #[derive(Deserialize)]
    struct Probe {
        script: Option<IgnoredAny>,
    }

    let text = files::read_text(path)?;
    let bad = |error| Error::file(path, error);
    let document = Document::check(&text).map_err(bad)?;
    if document.read::<Probe>().map_err(bad)?.script.is_some() {
        let RecordedRun { script, fixture, .. } = document.read().map_err(bad)?;
        return Ok(Loaded { script, fixture, fixture_path: None, is_recorded: true });
    }
    let script: Script = document.read().map_err(bad)?;
    let fixture_path = script.fixture.as_ref().map(|name| {
        let beside = path.parent().map(|folder| folder.join(name));
        beside.filter(|beside| beside.exists()).unwrap_or_else(|| name.into())
    });
    let fixture = fixture_path.as_deref().map(files::read_text).transpose()?;
    Ok(Loaded { script, fixture, fixture_path, is_recorded: false })
}

fn summary(number: usize, state: &State) -> String {
    let Some(turn) = &state.turn else { return format!("Turn {number}: undone") };
    let objections = turn.violations.iter().filter(|violation| !violation.mended).count();
    let verdict = if turn.accepted { "accepted" } else { "rejected" };
    format!("Turn {number}: {verdict}; calls: {}; objections: {objections}", turn.calls)
}

/// Each turn in short, and the last in full.
fn transcript(states: &[State]) -> String {
    let turn = |(state, number)| {
        let body = if number == states.len() { text::state(state) } else { text::progress(state) };
        format!("── Turn {number} ──\n\n{body}")
    };
    states.iter().zip(1..).map(turn).collect()
}
