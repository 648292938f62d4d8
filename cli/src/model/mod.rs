//! Performs the core's model calls from the command line: on a server, or from a recording.

mod http;

use std::{
    fs, io,
    path::{Path, PathBuf},
    time::Duration,
};

use confidence_core::model::{
    Address, BadAddress, Call, ModelError, Profile, Reply, Request, Scope, Server,
    catalog::{Catalog, Installed},
    recording::Recording,
};

use self::http::Http;
use crate::print::note;

/// The flags that every command with a model has, besides `--url` and `--model`.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Options {
    /// Allow a cloud model, which sends your text off this machine.
    #[arg(long)]
    pub allow_cloud: bool,
    /// Give up when the model is silent for this long [default: 900 before its first token, then 120].
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..))]
    pub timeout: Option<u32>,
    /// Keep the model's replies in this file, adding to those already there.
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Take the replies from this recording, and call no model.
    #[arg(long, value_name = "FILE", conflicts_with = "record")]
    pub replay: Option<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
pub enum ConnectError {
    #[error(transparent)]
    Address(#[from] BadAddress),
    #[error("The recording {} cannot be used: {cause}", path.display())]
    Recording { path: PathBuf, cause: String },
    #[error("{error} (Server: {address})")]
    Server { address: Address, error: ModelError },
    #[error("{error} Installed: {installed}.")]
    Choice { error: ModelError, installed: String },
    #[error("{0} is a cloud model, so your text would leave this machine. Pass --allow-cloud to use it.")]
    Cloud(String),
}

impl ConnectError {
    /// Whether the fault lies in the arguments (exit 2) rather than with the model (exit 3).
    pub fn is_bad_argument(&self) -> bool {
        matches!(self, Self::Address(_) | Self::Recording { .. })
    }
}

pub struct Client {
    /// Absent in a replay.
    live: Option<Live>,
    recording: Recording,
    record_to: Option<PathBuf>,
}

struct Live {
    http: Http,
    server: Server,
}

impl Client {
    /// Looks the model up, without loading it. With no URL it tries Ollama's own; with no model it picks a local one.
    pub fn connect(url: Option<&str>, model: Option<&str>, options: &Options) -> Result<Self, ConnectError> {
        if let Some(path) = &options.replay {
            return Ok(Self { live: None, recording: read_recording(path)?, record_to: None });
        }
        let address: Address = url.unwrap_or_default().parse()?;
        let http = Http::new(&address, options.timeout.map(|seconds| Duration::from_secs(seconds.into())));
        let catalog = http.catalog(&address).map_err(|error| ConnectError::Server { address, error })?;
        let model = choose(&catalog, model, options.allow_cloud)?;
        let live = Live { http, server: catalog.server(model) };
        let fresh = Recording::new(model.label().to_owned(), live.server.profile.scope());
        let recording = match &options.record {
            Some(path) => recording_to_extend(path, fresh)?,
            None => fresh,
        };
        Ok(Self { live: Some(live), recording, record_to: options.record.clone() })
    }

    /// What has been learnt of the model. Nothing is, in a replay.
    pub fn profile(&self) -> Option<Profile> {
        self.live.as_ref().map(|live| live.server.profile)
    }

    pub fn scope(&self) -> Scope {
        self.profile().filter(|_| self.record_to.is_none()).map_or(self.recording.scope, |profile| profile.scope())
    }

    pub fn call(&mut self, request: &Request) -> Result<Reply, ModelError> {
        let Some(live) = &mut self.live else { return self.recording.replay(request) };
        if self.record_to.is_none() {
            return live.call(request);
        }
        // A recording holds one reply for each request, so the run that makes it must see only one too.
        let reply = self.recording.replay(request).or_else(|_| live.call(request))?;
        self.recording.record(request, reply.clone());
        Ok(reply)
    }

    /// Writes the recording, if one is being made. Call it after a failure too.
    pub fn finish(&self) -> Result<(), ConnectError> {
        let Some(path) = &self.record_to else { return Ok(()) };
        write_json(path, &self.recording).map_err(|error| unusable(path, error))
    }
}

impl Live {
    fn call(&mut self, request: &Request) -> Result<Reply, ModelError> {
        let mut call = Call::new(&self.server, request);
        loop {
            let result = self.http.chat(&mut call);
            if let Some(outcome) = call.end(result) {
                self.server.profile = call.profile();
                return outcome;
            }
        }
    }
}

/// In bytes. A container may be allowed less than the machine has.
fn memory() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    Some(system.cgroup_limits().map_or(system.total_memory(), |it| it.total_memory)).filter(|&bytes| bytes > 0)
}

fn choose<'a>(catalog: &'a Catalog, name: Option<&str>, allow_cloud: bool) -> Result<&'a Installed, ConnectError> {
    let found = match name.filter(|name| !name.trim().is_empty()) {
        Some(name) => catalog.find(name).ok_or(ModelError::ModelMissing),
        None => catalog
            .pick(memory())
            .ok_or(ModelError::NoModel)
            .inspect(|model| note(&format!("Using {}.", model.label()))),
    };
    let model = found.map_err(|error| {
        let names: Vec<_> = catalog.models.iter().filter(|it| !it.is_copy).map(Installed::label).collect();
        ConnectError::Choice { error, installed: if names.is_empty() { "none".into() } else { names.join(", ") } }
    })?;
    if model.cloud && !allow_cloud {
        return Err(ConnectError::Cloud(model.name.clone()));
    }
    Ok(model)
}

fn read_recording(path: &Path) -> Result<Recording, ConnectError> {
    let bytes = fs::read(path).map_err(|error| unusable(path, error))?;
    serde_json::from_slice(&bytes).map_err(|error| unusable(path, error))
}

/// Several commands can make one recording, and a file that is something else is never written over.
fn recording_to_extend(path: &Path, fresh: Recording) -> Result<Recording, ConnectError> {
    if !path.exists() {
        return Ok(fresh);
    }
    let recording = read_recording(path)?;
    if recording.model != fresh.model {
        return Err(unusable(path, format!("it was made with another model, {}", recording.model)));
    }
    Ok(recording)
}

fn unusable(path: &Path, cause: impl ToString) -> ConnectError {
    ConnectError::Recording { path: path.to_owned(), cause: cause.to_string() }
}

/// Another run may be reading the file, so it is replaced whole.
fn write_json(path: &Path, value: &impl serde::Serialize) -> io::Result<()> {
    let draft = path.with_added_extension(format!("{}.tmp", std::process::id()));
    fs::write(&draft, serde_json::to_vec(value)?)?;
    fs::rename(draft, path)
}
