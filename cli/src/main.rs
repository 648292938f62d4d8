//! The `confidence` binary: the same core as the page, driven from a terminal.

mod args;
mod commands;
mod error;
mod files;
mod model;
mod print;
mod reader;
mod session;
mod text;

use std::process::ExitCode;

fn main() -> ExitCode {
    match commands::run(args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            print::note(&error.to_string());
            error.exit_code()
        }
    }
}
