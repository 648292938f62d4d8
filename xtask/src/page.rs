//! The parts of the page, from which both the site and the single file are put together.

use std::{fs, path::PathBuf};

use anyhow::Result;

use crate::{
    asset::{Asset, read_text},
    reader::Reader,
    wasm::{self, Profile},
};

pub struct Page {
    pub wasm: Asset,
    /// The code that the first screen does without. A debug build has it all in `wasm`.
    pub rest: Option<Asset>,
    pub reader: Option<Reader>,
    pub icon: Asset,
    pub style: String,
    /// Each demo's name and saved investigation.
    pub demos: Vec<(String, Asset)>,
    /// The wasm-bindgen glue, then the page's own scripts.
    code: String,
}

impl Page {
    pub fn build(profile: Profile) -> Result<Self> {
        let module = wasm::build(&wasm::PAGE, profile)?;
        Ok(Self {
            wasm: Asset::new("page.wasm", module.wasm),
            rest: module.rest.map(|rest| Asset::new("rest.wasm", rest)),
            reader: Reader::build()?,
            icon: Asset::read("icon.svg", "web/site/icon.svg".as_ref())?,
            style: style()?,
            demos: demos()?,
            code: module.glue + &read_text("web/site/reader.js")? + &read_text("web/site/boot.js")?,
        })
    }

    /// The page's one script. It starts with `FILES`, which tells `boot.js` where everything else is.
    pub fn script(&self, url: impl Fn(&Asset) -> String, worker: Option<&str>) -> String {
        let demos: Vec<_> = self.demos.iter().map(|(name, file)| format!("[{name:?}, {:?}]", url(file))).collect();
        let (wasm, demos) = (url(&self.wasm), demos.join(", "));
        let or_null = |name: Option<&str>| name.map_or("null".to_owned(), |name| format!("{name:?}"));
        let (rest, worker) = (or_null(self.rest.as_ref().map(&url).as_deref()), or_null(worker));
        let reader = self.reader.as_ref().map_or("null".to_owned(), |it| {
            format!("{{ script: {:?}, wasm: {:?}, weights: {:?} }}", url(&it.script), url(&it.wasm), url(&it.weights))
        });
        let files =
            format!("wasm: {wasm:?}, rest: {rest}, reader: {reader}, demos: new Map([{demos}]), worker: {worker}");
        format!("const FILES = {{ {files} }};\n{}", self.code)
    }
}

/// Every sheet in one, with `base.css` first since the others build on it, and the font that the layout counts on.
fn style() -> Result<String> {
    let mut sheets = files_ending("web/style", ".css")?;
    sheets.sort_by_key(|(name, _)| name != "base");
    let font = PathBuf::from("core/src/layout/font.css");
    sheets.into_iter().map(|(_, path)| path).chain([font]).map(read_text).collect()
}

fn demos() -> Result<Vec<(String, Asset)>> {
    let saved = files_ending("fixtures/demos", ".saved.json")?.into_iter();
    saved.map(|(name, path)| Ok((name.clone(), Asset::read(format!("demo-{name}.json"), &path)?))).collect()
}

/// The files in `folder` whose names end in `suffix`, each with the rest of its name, in order.
fn files_ending(folder: &str, suffix: &str) -> Result<Vec<(String, PathBuf)>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if let Some(name) = entry.file_name().to_string_lossy().strip_suffix(suffix) {
            files.push((name.to_owned(), entry.path()));
        }
    }
    files.sort();
    Ok(files)
}
