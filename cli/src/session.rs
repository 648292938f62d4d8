//! The command line as the engine's shell: its clock, its reader, its model and the file given with `-o`.

use std::{
    path::Path,
    time::{SystemTime, UNIX_EPOCH},
};

use confidence_core::{
    format,
    log::{Investigation, Timestamp},
    model::{Address, ModelError, Profile, Reply, Request, Scope, recording::Recording},
    script::{self, Shell, Stopped},
    task::{Means, Need, Supply, Task},
    turn::{Engine, Input, Manner, Reader},
};

use crate::{
    args::ModelArgs,
    error::{Error, Result},
    files::Output,
    model::{Client, ConnectError},
    print,
    reader::LazyReader,
};

#[derive(Default)]
pub struct Session {
    output: Option<Output>,
    reader: LazyReader,
    model: ModelArgs,
    /// No server is contacted until a call is made, by when the answer has been saved.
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
        let output = output.map(|path| Output::new(path, &taken)).transpose()?;
        Ok(Self { output, model: model.clone(), ..Self::default() })
    }

    /// An engine with the reader and, if it `is_advised` and `--no-model` is not given, the model.
    pub fn engine(&mut self, investigation: Investigation, manner: Manner, is_advised: bool) -> Result<Engine> {
        let mut engine = Engine::new(investigation, manner);
        engine.update(Input::UseReader(Reader::Ready), self.now())?;
        engine.update(Input::UseAdviser(is_advised && self.has_adviser()?), self.now())?;
        Ok(engine)
    }

    /// Refuses a bad address or recording at once.
    fn has_adviser(&mut self) -> Result<bool> {
        if self.model.no_model {
            return Ok(false);
        }
        self.model.url.as_deref().unwrap_or_default().parse::<Address>().map_err(ConnectError::from)?;
        if self.model.options.record.is_some() || self.model.options.replay.is_some() {
            self.client();
        }
        match self.client.take_if(|client| client.as_ref().is_err_and(ConnectError::is_bad_argument)) {
            Some(Err(error)) => Err(error.into()),
            _ => Ok(true),
        }
    }

    fn client(&mut self) -> Option<&mut Client> {
        let ModelArgs { url, model, options, .. } = &self.model;
        self.client.get_or_insert_with(|| Client::connect(url.as_deref(), model.as_deref(), options)).as_mut().ok()
    }

    /// Runs one piece of work by itself. Gives its result and how many calls to the model that took.
    pub fn perform<T: 'static>(model: &ModelArgs, task: Task<T>, needs: Means) -> Result<(T, u32)> {
        Self::new(None, &[], model)?.run(task, needs)
    }

    pub fn run<T: 'static>(&mut self, task: Task<T>, needs: Means) -> Result<(T, u32)> {
        let adviser = self.has_adviser()?;
        if needs.adviser && !adviser {
            return Err(Error::usage("That needs a model, so it cannot be done with --no-model."));
        }
        if needs.reader && !adviser && !self.reader.is_available() {
            return Err(Error::Model("That needs the reader or a model.".into()));
        }
        let done = script::finish(task, Means { reader: true, adviser }, self);
        self.finish()?;
        done.map_err(|error| Error::Model(self.cause(&error)))
    }

    pub fn profile(&mut self) -> Profile {
        self.client().and_then(|client| client.profile()).unwrap_or_default()
    }

    fn cause(&self, error: &ModelError) -> String {
        if let Some(Err(unconnected)) = &self.client { unconnected.to_string() } else { error.to_string() }
    }

    fn call(&mut self, request: &Request, doing: &str) -> std::result::Result<Reply, ModelError> {
        self.client().ok_or(ModelError::Unreachable)?;
        if doing != self.doing {
            print::note(&format!("{doing}…"));
            self.doing = doing.into();
        }
        let reply = self.client().ok_or(ModelError::Unreachable)?.call(request)?;
        self.used.record(request, reply.clone());
        Ok(reply)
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
        let Stopped::Model(error) = stopped else { return Error::usage(stopped) };
        let cause = self.cause(&error);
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

    fn supply(&mut self, need: &Need, doing: &str) -> Supply {
        match need {
            Need::Reply(request) => Supply::Reply(self.call(request, doing)),
            Need::Scores(queries) => Supply::Scores(self.reader.score(queries)),
        }
    }

    fn scope(&mut self) -> Scope {
        self.client().map(|client| client.scope()).unwrap_or_default()
    }

    fn save(&mut self, investigation: &Investigation) -> std::result::Result<(), String> {
        self.write(investigation).map_err(|error| error.to_string())
    }
}
