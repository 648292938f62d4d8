//! The binary, run as a script would run it.

mod files;
mod folder;
mod study;
mod turns;
