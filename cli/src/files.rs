//! Reading inputs, and writing outputs so that no file is ever half written and no input is ever changed.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use confidence_core::{
    format::{self, ImportError},
    limits,
    log::Investigation,
};
use serde::de::DeserializeOwned;
use tempfile::NamedTempFile;

use crate::error::{Error, Result};

/// UTF-8, or UTF-16 if the file starts with that byte order mark.
pub fn read_text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes));
    if read.map_err(|error| Error::file(path, format!("The file cannot be read: {error}.")))? > limits::FILE_BYTES {
        return Err(Error::file(path, ImportError::TooLarge));
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (text, _, true) => Err(Error::file(path, ImportError::undecodable(&text))),
    }
}

pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    format::json::read(&read_text(path)?).map_err(|error| Error::file(path, error))
}

pub fn read_investigation(path: &Path) -> Result<Investigation> {
    format::import(&read_text(path)?).map_err(|error| Error::file(path, error))
}

/// A place that can be written to, and that is none of the command's inputs.
pub struct Output(PathBuf);

impl Output {
    /// Finds out now, before any work is done, whether the result could be kept.
    pub fn new(path: &Path, inputs: &[&Path]) -> Result<Self> {
        if inputs.iter().any(|input| is_same_file(input, path)) {
            return Err(Error::file(path, "This command already uses that file, so it cannot write there."));
        }
        if path.exists() && !path.is_file() {
            return Err(Error::file(path, "That is a folder or a device. Name a file to write."));
        }
        // Following a symbolic link keeps the link.
        let output = Self(path.canonicalize().unwrap_or_else(|_| path.to_owned()));
        output.draft().map_err(|error| output.unwritable(&error))?;
        Ok(output)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Replaces the file whole, or leaves it as it was.
    pub fn write(&self, text: &str) -> Result<()> {
        let written = self.draft().and_then(|mut draft| {
            draft.write_all(text.as_bytes())?;
            draft.as_file().sync_all()?;
            draft.persist(&self.0).map_err(|failed| failed.error)
        });
        written.map(drop).map_err(|error| self.unwritable(&error))
    }

    fn draft(&self) -> io::Result<NamedTempFile> {
        NamedTempFile::new_in(self.0.parent().unwrap_or(Path::new(".")))
    }

    fn unwritable(&self, error: &io::Error) -> Error {
        Error::file(&self.0, format!("The file cannot be written: {}.", error.kind()))
    }
}

/// Sees through links, and compares the names of files that do not exist yet.
fn is_same_file(one: &Path, other: &Path) -> bool {
    let same_name = || std::path::absolute(one).ok() == std::path::absolute(other).ok();
    // Opening a pipe to compare it would block, and it cannot be the file to write anyway.
    if one.is_file() && other.is_file() { same_file::is_same_file(one, other).unwrap_or(true) } else { same_name() }
}
