//! The protocol between the engine and a model server.
//!
//! `captured/` holds real responses of Ollama 0.24.0 and llama.cpp b9222, running SmolLM2-135M. The rest is scripted.

mod addresses;
mod catalogs;
mod help;
mod jobs;
mod replies;
mod requests;
mod wire;
