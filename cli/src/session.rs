//! The command line as the engine's shell: its clock, its model and the file given with `-o`.

use std::{
    path::Path,
    time::{SystemTime, UNIX_EPOCH},
};

use confidence_core::{
    format,
    log::{Investigation, Timestamp},
    model::{ModelError, Reply, Request, recording::Recording},
    reading::calibration::Calibration,
    script::{self, Shell, Stopped},
    turn::{Activity, Engine, Input, Reader, Task},
};

use crate::{
    args::ModelArgs,
    error::{Error, Result},
    files::Output,
    model::{Client, ConnectError},
    print,
};

#[derive(Default)]
pub struct Session {
    output: Option<Output>,
    /// A failure to connect waits here until a call is made, by when the answer has been saved.
    client: Option<std::result::Result<Client, ConnectError>>,
    /// The replies that this command used.
    used: Recording,
    /// The last progress that was printed.
    doing: String,
}

impl Session {
    pub fn new(output: Option<&Path>, inputs: &[&Path], model: &ModelArgs) -> Result<Self> {
        let recordings = [&model.options.record, &model.options.replay].into_iter().flatten();
        let taken: Vec<_> = inputs.iter().copied().chain(recordings.map(|path| path.as_path())).collect();
        if let Some(record) = &model.options.record {
            Output::new(record, inputs)?;
        }
        Ok(Self { output: output.map(|path| Output::new(path, &taken)).transpose()?, ..Self::default() })
    }

    /// An engine that reads with the model or, with `--no-model`, by form alone.
    pub fn connect(&mut self, investigation: Investigation, model: &ModelArgs, writes_prose: bool) -> Result<Engine> {
        let mut engine = Engine::new(investigation);
        if model.no_model {
            engine.update(Input::UseReader(Reader::Form), self.now())?;
            return Ok(engine);
        }
        let client = match Client::connect(model.url.as_deref(), model.model.as_deref(), &model.options) {
            Err(error) if error.is_bad_argument() => return Err(error.into()),
            client => client,
        };
        let calibration = client.as_ref().ok().and_then(Client::calibration);
        self.client = Some(client);
        engine.update(Input::UseReader(Reader::Model { calibration, writes_prose }), self.now())?;
        Ok(engine)
    }

    /// Runs one piece of the model's work by itself. Gives its result and how many calls that took.
    pub fn perform<T: 'static>(model: &ModelArgs, task: Task<T>) -> Result<(T, usize)> {
        if model.no_model {
            return Err(Error::usage("That needs a model, so it cannot be done with --no-model."));
        }
        let mut session = Self::new(None, &[], model)?;
        let client = Client::connect(model.url.as_deref(), model.model.as_deref(), &model.options)?;
        let calibration = client.calibration();
        session.client = Some(Ok(client));
        let done = script::finish(task, calibration, &mut session);
        session.finish()?;
        done.map_err(|error| Error::Model(error.to_string()))
    }

    pub fn write(&self, investigation: &Investigation) -> Result<()> {
        self.output.as_ref().map_or(Ok(()), |output| output.write(&format::backup(investigation)))
    }

    /// Writes the recording, if one is being made, and gives the replies that were used.
    pub fn finish(&mut self) -> Result<Recording> {
        if let Some(Ok(client)) = &self.client {
            client.finish()?;
        }
        Ok(std::mem::take(&mut self.used))
    }

    /// Says why the engine stopped, and what became of the answer.
    pub fn explain(&self, stopped: Stopped, investigation: &Investigation) -> Error {
        let cause = match (stopped, &self.client) {
            (Stopped::Model(_), Some(Err(unconnected))) => unconnected.to_string(),
            (Stopped::Model(error), _) => error.to_string(),
            (other, _) => return Error::usage(other),
        };
        let Some(path) = self.output.as_ref().map(|output| output.path().display()) else { return Error::Model(cause) };
        let state = if investigation.unread().is_some() { "saved, unread," } else { "filed and saved" };
        Error::Model(format!("{cause} The answer is {state} in {path}. Go on with `confidence read` on that file."))
    }
}

impl Shell for Session {
    fn now(&self) -> Timestamp {
        let elapsed = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        elapsed.as_millis().try_into().unwrap_or(Timestamp::MAX)
    }

    fn call(&mut self, request: &Request, activity: Option<Activity>) -> std::result::Result<Reply, ModelError> {
        let Some(Ok(client)) = &mut self.client else { return Err(ModelError::Unreachable) };
        if let Some(activity) = activity.filter(|activity| activity.label != self.doing) {
            print::note(&format!("{}…", activity.label));
            self.doing = activity.label;
        }
        client.call(request).inspect(|reply| self.used.record(request, reply.clone()))
    }

    fn save(&mut self, investigation: &Investigation) -> std::result::Result<(), String> {
        self.write(investigation).map_err(|error| error.to_string())
    }

    fn keep(&mut self, calibration: &Calibration) {
        if let Some(Ok(client)) = &mut self.client {
            client.keep(calibration);
        }
    }
}
