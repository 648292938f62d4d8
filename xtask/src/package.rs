//! What `./dev package` makes: the site's archive, the single file and the npm package.

use std::path::Path;

use anyhow::{Result, ensure};
use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{Compression, write::GzEncoder};
use sha2::{Digest, Sha256};

use crate::{
    asset::{self, Asset, read_text},
    html::{self, Slots},
    page::Page,
    site::Site,
    wasm::{self, Profile},
};

/// The date that npm gives every file in a package. A fixed one makes the same files give the same archive.
const FILE_DATE: u64 = 499_162_500;

pub fn write(folder: &Path, page: &Page, site: &Site, profile: Profile) -> Result<()> {
    let licence = Asset::read("LICENSE", "LICENSE".as_ref())?;
    let npm = npm_files(page, profile)?;
    let packages = [
        Asset::new("confidence-engine-site.tar.gz", archive("confidence-engine", site.files().chain([&licence]))?),
        Asset::new("confidence-engine.html", single_file(page)?),
        Asset::new("confidence-engine-npm.tgz", archive("package", npm.iter().chain([&licence]))?),
    ];
    asset::write_all(folder, &packages)?;
    // Unpacked as well, for the benchmarks.
    asset::write_all(&folder.join("npm"), npm.iter().chain([&licence]))?;
    for package in &packages {
        println!("Wrote {} ({} KB)", folder.join(&package.name).display(), package.bytes.len() / 1000);
    }
    Ok(())
}

fn single_file(page: &Page) -> Result<String> {
    // As a module it waits for the body, which is where the page mounts.
    let (script, script_source) = inline("script", r#" type="module""#, &page.script(Asset::data_url, None))?;
    let (style, style_source) = inline("style", "", &page.style)?;
    html::render(&Slots {
        script_source: &script_source,
        style_source: &style_source,
        file_source: "data:",
        icon_url: &page.icon.data_url(),
        assets: &(style + &script),
    })
}

/// An element that holds `code`, and the Content-Security-Policy source that allows that code and no other.
fn inline(tag: &str, attributes: &str, code: &str) -> Result<(String, String)> {
    // A browser hashes the text after it has normalised its line ends.
    let code = code.replace("\r\n", "\n");
    ensure!(!code.contains(&format!("</{tag}")) && !code.contains("<!--"), "this {tag} cannot be inlined in HTML");
    Ok((format!("<{tag}{attributes}>{code}</{tag}>"), format!("'sha256-{}'", STANDARD.encode(Sha256::digest(&code)))))
}

fn npm_files(page: &Page, profile: Profile) -> Result<Vec<Asset>> {
    let module = wasm::build(&wasm::API, profile)?;
    let source = Path::new("js/package");
    let manifest = read_text(source.join("package.json"))?.replace("{version}", env!("CARGO_PKG_VERSION"));
    let mut files = vec![
        Asset::new("package.json", manifest),
        Asset::new("core.wasm", module.wasm),
        Asset::new("core.js", module.glue),
        Asset::new("core.d.ts", module.types),
        Asset::read("README.md", "docs/javascript.md".as_ref())?,
    ];
    // The same code as the worker's, with the other kind of glue.
    let reader = wasm::build(&wasm::API_READER, Profile::Reader)?;
    files.extend([Asset::new("reader-glue.js", reader.glue), Asset::new("reader-code.wasm", reader.wasm)]);
    files.extend(page.reader.as_ref().map(|it| it.weights.clone()));
    for name in ["browser.js", "node.js", "index.d.ts", "types.d.ts"] {
        files.push(Asset::read(name, &source.join(name))?);
    }
    Ok(files)
}

/// A gzipped tar file with everything in one folder.
fn archive<'a>(folder: &str, files: impl Iterator<Item = &'a Asset>) -> Result<Vec<u8>> {
    let mut tar = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::fast()));
    for file in files {
        let mut header = tar::Header::new_ustar();
        header.set_size(file.bytes.len() as u64);
        header.set_mode(0o644);
        header.set_uid(0);
        header.set_gid(0);
        header.set_mtime(FILE_DATE);
        tar.append_data(&mut header, format!("{folder}/{}", file.name), &file.bytes[..])?;
    }
    Ok(tar.into_inner()?.finish()?)
}
