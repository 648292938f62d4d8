//! The reader's files, for the site and the npm package.

use anyhow::Result;
use confidence_reader::install;

use crate::{
    asset::{Asset, read_text},
    wasm::{self, Profile},
};

pub struct Reader {
    /// The worker's script.
    pub script: Asset,
    pub wasm: Asset,
    pub weights: Asset,
}

fn progress(words: &str) {
    eprintln!("{words}");
}

/// Prints the folder of the base model, for training.
pub fn print_base() -> Result<()> {
    println!("{}", install::base(&mut progress)?.display());
    Ok(())
}

impl Reader {
    /// Nothing if the base model cannot be had. The page then says so, and works without it.
    pub fn build() -> Result<Option<Self>> {
        let Ok(weights) =
            install::file(&mut progress).inspect_err(|why| eprintln!("{why} Building without the reader."))
        else {
            return Ok(None);
        };
        let module = wasm::build(&wasm::WORKER, Profile::Reader)?;
        Ok(Some(Self {
            script: Asset::new("reader-worker.js", module.glue + &read_text("web/site/reader/worker.js")?),
            wasm: Asset::new("reader-code.wasm", module.wasm),
            weights: Asset::new("reader-weights.safetensors", weights),
        }))
    }
}
