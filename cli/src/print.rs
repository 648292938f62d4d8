//! Standard output and standard error. Text from a file or a model never gets to control the terminal.

use std::io::{self, ErrorKind, Write};

use serde::Serialize;

use crate::error::{Error, Result};

/// How the result is printed.
#[derive(Clone, Copy)]
pub struct Printer {
    pub json: bool,
}

impl Printer {
    pub fn show<T: Serialize + ?Sized>(self, result: &T, as_text: impl FnOnce(&T) -> String) -> Result<()> {
        if self.json {
            verbatim(&(serde_json::to_string_pretty(result).map_err(Error::usage)? + "\n"))
        } else {
            verbatim(&(harmless(as_text(result).trim_end()) + "\n"))
        }
    }
}

/// Prints a document. A reader that stops early, such as `head`, is no failure.
pub fn verbatim(document: &str) -> Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(document.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Error::usage(format!("Cannot print: {error}."))),
        _ => Ok(()),
    }
}

/// Progress and errors.
pub fn note(message: &str) {
    // With standard error closed there is nobody to tell.
    let _ = writeln!(io::stderr(), "{}", harmless(message));
}

fn harmless(text: &str) -> String {
    let overrides_direction = |letter| matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(|letter: char| (letter.is_control() && letter != '\n') || overrides_direction(letter), " ")
}
