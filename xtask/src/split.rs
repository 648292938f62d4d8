//! Cuts the page's WebAssembly in two, at the line that `web/src/rest/mod.rs` draws.

use std::{fs, path::Path};

use anyhow::{Result, anyhow, bail, ensure};
use wasm_encoder::RawSection;
use wasm_split_cli_support::{Options, transform};
use wasmparser::{Parser, Payload};

/// Writes the first screen's part of `whole` to `first`, and the other part to `rest`.
pub fn cut(whole: &Path, first: &Path, rest: &Path) -> Result<()> {
    let (wasm, folder) = (fs::read(whole)?, first.with_extension("parts"));
    let mut options = Options::new(&wasm);
    (options.output_dir, options.main_out_path) = (&folder, first);
    let parts = transform(options).map_err(|error| anyhow!("cannot split {}: {error:?}", whole.display()))?;
    let [part] = &parts.split_modules[..] else { bail!("expected one part, not {:?}", parts.split_modules) };
    Ok(fs::write(rest, without_names(&fs::read(part)?)?)?)
}

/// Points the glue at the loader in `boot.js`. The splitter's own cannot be inlined, and knows no hashed names.
pub fn link(glue: &str) -> Result<String> {
    let import = format!("require({:?})", Options::new(&[]).link_name);
    ensure!(glue.contains(&import), "the glue has no {import}");
    Ok(glue.replace(&import, "splitImports()"))
}

/// Drops the custom sections. wasm-bindgen does that for the first part, but never sees this one.
fn without_names(wasm: &[u8]) -> Result<Vec<u8>> {
    let mut module = wasm_encoder::Module::new();
    for payload in Parser::new(0).parse_all(wasm) {
        let payload = payload?;
        if let Some((id, range)) = payload.as_section().filter(|_| !matches!(payload, Payload::CustomSection(_))) {
            module.section(&RawSection { id, data: &wasm[range.start as usize..range.end as usize] });
        }
    }
    Ok(module.finish())
}
