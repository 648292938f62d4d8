//! The static site. Every address in it is relative, so it works from any host and path.

use anyhow::{Result, ensure};

use crate::{
    asset::{Asset, fingerprint, read_text},
    html::{self, Slots},
    page::Page,
};

/// The most that a first visit may download before it shows the page, gzipped. It guards against growth.
const FIRST_SCREEN_LIMIT: u64 = 400_000;
/// Few hosts compress such files, so this is their own size.
const READER_LIMIT: usize = 40_000_000;
const INDEX: &str = "index.html";
const WORKER: &str = "service-worker.js";

pub struct Site {
    first_screen: Vec<Asset>,
    /// The rest of the code, the demos and the service worker, which are fetched once the page is showing.
    later: Vec<Asset>,
    /// The two large files of the reader, which keeps them for offline use itself.
    reader: Vec<Asset>,
}

impl Site {
    pub fn new(page: &Page) -> Result<Self> {
        let (wasm, icon) = (page.wasm.hashed(), page.icon.hashed());
        let style = Asset::new("page.css", page.style.as_str()).hashed();
        let script = Asset::new("page.js", page.script(|file| file.hashed().name, Some(WORKER))).hashed();
        let tags = [
            format!(r#"<link rel="stylesheet" href="{}">"#, style.name),
            format!(r#"<link rel="preload" href="{}" as="fetch" crossorigin>"#, wasm.name),
            format!(r#"<script defer src="{}"></script>"#, script.name),
        ];
        let index = html::render(&Slots {
            script_source: "'self'",
            style_source: "'self'",
            file_source: "'self'",
            icon_url: &icon.name,
            assets: &tags.join("\n    "),
        })?;

        // The index names the script, which names every other file, so it stands for the whole site.
        let version = fingerprint(index.as_bytes());
        let first_screen = vec![wasm, script, style, icon, Asset::new(INDEX, index)];
        let mut later: Vec<_> =
            page.rest.iter().chain(page.demos.iter().map(|(_, file)| file)).map(Asset::hashed).collect();
        later.extend(page.reader.iter().map(|reader| reader.script.hashed()));
        later.push(worker(&version, first_screen.iter().chain(&later))?);
        let reader = page.reader.iter().flat_map(|reader| [reader.wasm.hashed(), reader.weights.hashed()]).collect();
        Ok(Self { first_screen, later, reader })
    }

    /// Prints what a first visit downloads, and fails if the first screen needs too much.
    pub fn check_size(&self) -> Result<()> {
        let total = print_sizes(&self.first_screen, "first screen")?;
        print_sizes(&self.later, "fetched later")?;
        ensure!(total <= FIRST_SCREEN_LIMIT, "the first screen is over {} KB gzipped", FIRST_SCREEN_LIMIT / 1000);
        let reader: usize = self.reader.iter().map(|file| file.bytes.len()).sum();
        println!("{:>7.1} MB  the reader, as it is", reader as f64 / 1e6);
        ensure!(reader <= READER_LIMIT, "the reader is over {} MB", READER_LIMIT / 1_000_000);
        Ok(())
    }

    pub fn files(&self) -> impl Iterator<Item = &Asset> {
        self.first_screen.iter().chain(&self.later).chain(&self.reader)
    }
}

/// Returns the sum.
fn print_sizes(files: &[Asset], what: &str) -> Result<u64> {
    let mut total = 0;
    for file in files {
        let size = file.gzipped_size()?;
        println!("{:>7.1} KB    {}", size as f64 / 1000.0, file.name);
        total += size;
    }
    println!("{:>7.1} KB  {what}, gzipped", total as f64 / 1000.0);
    Ok(total)
}

fn worker<'a>(version: &str, files: impl Iterator<Item = &'a Asset>) -> Result<Asset> {
    let names: Vec<_> = files.map(|file| &file.name).filter(|name| *name != INDEX).collect();
    let code = read_text("web/site/worker/service-worker.js")?;
    Ok(Asset::new(WORKER, format!("const SITE = {{ version: {version:?}, files: {names:?} }};\n{code}")))
}
