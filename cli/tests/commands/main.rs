//! The binary, run as a script would run it.

mod files;
mod folder;
mod reader;
mod study;
mod turns;
mod unaided;
