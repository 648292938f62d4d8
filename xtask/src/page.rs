//! The parts of the page, from which both the site and the single file are put together.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::Result;

use crate::{
    asset::{Asset, read_text},
    wasm::{self, Profile},
};

pub struct Page {
    pub wasm: Asset,
    pub icon: Asset,
    pub style: String,
    /// Each demo's name and recording.
    pub demos: Vec<(String, Asset)>,
    /// The wasm-bindgen glue, then the bootstrap script.
    code: String,
}

impl Page {
    pub fn build(profile: Profile) -> Result<Self> {
        let module = wasm::build(&wasm::PAGE, profile)?;
        Ok(Self {
            wasm: Asset::new("page.wasm", module.wasm),
            icon: Asset::read("icon.svg", "web/site/icon.svg".as_ref())?,
            style: style()?,
            demos: demos()?,
            code: module.glue + &read_text("web/site/boot.js")?,
        })
    }

    /// The page's one script. It starts with `FILES`, which tells `boot.js` where everything else is.
    pub fn script(&self, url: impl Fn(&Asset) -> String, worker: Option<&str>) -> String {
        let demos: Vec<_> = self.demos.iter().map(|(name, file)| format!("[{name:?}, {:?}]", url(file))).collect();
        let (wasm, demos) = (url(&self.wasm), demos.join(", "));
        let worker = worker.map_or("null".to_owned(), |name| format!("{name:?}"));
        format!("const FILES = {{ wasm: {wasm:?}, demos: new Map([{demos}]), worker: {worker} }};\n{}", self.code)
    }
}

/// Every sheet in one, with `base.css` first since the others build on it.
fn style() -> Result<String> {
    let mut sheets = files_ending("web/style", ".css")?;
    sheets.sort_by_key(|(name, _)| name != "base");
    sheets.iter().map(|(_, path)| read_text(path)).collect()
}

fn demos() -> Result<Vec<(String, Asset)>> {
    let recordings = files_ending("fixtures/demos", ".recording.json")?.into_iter();
    recordings.map(|(name, path)| Ok((name.clone(), Asset::read(format!("demo-{name}.json"), &path)?))).collect()
}

/// The files in `folder` whose names end in `suffix`, each with the rest of its name, in order.
fn files_ending(folder: &str, suffix: &str) -> Result<Vec<(String, PathBuf)>> {
    let mut files = Vec::new();
    if Path::new(folder).exists() {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            if let Some(name) = entry.file_name().to_string_lossy().strip_suffix(suffix) {
                files.push((name.to_owned(), entry.path()));
            }
        }
    }
    files.sort();
    Ok(files)
}
