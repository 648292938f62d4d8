//! What the page reads from and writes to the world outside it.

pub mod clipboard;
pub mod drafts;
pub mod files;
pub mod model;
pub mod persistence;
pub mod reader;
pub mod store;
