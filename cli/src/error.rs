//! The two ways in which a command fails, each with its exit code.

use std::{fmt::Display, path::Path, process::ExitCode};

use confidence_core::refusal::Refusal;

use crate::model::ConnectError;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Bad arguments or a bad file.
    #[error("{0}")]
    Usage(String),
    /// The model could not be used.
    #[error("{0}")]
    Model(String),
}

impl Error {
    pub fn usage(cause: impl Display) -> Self {
        Self::Usage(cause.to_string())
    }

    pub fn file(path: &Path, cause: impl Display) -> Self {
        Self::Usage(format!("{}: {cause}", path.display()))
    }

    /// Adds a sentence to the message.
    pub fn and(mut self, more: &str) -> Self {
        let (Self::Usage(message) | Self::Model(message)) = &mut self;
        message.extend([" ", more]);
        self
    }

    pub fn exit_code(&self) -> ExitCode {
        ExitCode::from(match self {
            Self::Usage(_) => 2,
            Self::Model(_) => 3,
        })
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::usage(refusal)
    }
}

impl From<ConnectError> for Error {
    fn from(error: ConnectError) -> Self {
        if error.is_bad_argument() { Self::usage(error) } else { Self::Model(error.to_string()) }
    }
}
