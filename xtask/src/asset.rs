//! A file of the site, and the ways to refer to it.

use std::{fs, io, path::Path};

use anyhow::{Context, Result};
use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{Compression, read::GzEncoder};
use sha2::{Digest, Sha256};

#[derive(Clone)]
pub struct Asset {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Asset {
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into() }
    }

    pub fn read(name: impl Into<String>, path: &Path) -> Result<Self> {
        Ok(Self::new(name, fs::read(path).with_context(|| format!("cannot read {}", path.display()))?))
    }

    /// The same file under a name that changes with its content, so that no cache can serve a stale one.
    pub fn hashed(&self) -> Self {
        let (stem, extension) = self.name.rsplit_once('.').unwrap_or((&self.name, ""));
        Self::new(format!("{stem}-{}.{extension}", fingerprint(&self.bytes)), self.bytes.clone())
    }

    pub fn data_url(&self) -> String {
        format!("data:{};base64,{}", media_type(&self.name), STANDARD.encode(&self.bytes))
    }

    pub fn gzipped_size(&self) -> Result<u64> {
        Ok(io::copy(&mut GzEncoder::new(&self.bytes[..], Compression::default()), &mut io::sink())?)
    }
}

pub fn read_text(path: impl AsRef<Path>) -> Result<String> {
    fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.as_ref().display()))
}

pub fn fingerprint(bytes: &[u8]) -> String {
    Sha256::digest(bytes)[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

pub fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html;charset=utf-8",
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        Some("json") => "application/json",
        Some("svg") => "image/svg+xml",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    }
}

/// Replaces `folder` with one that holds only `assets`.
pub fn write_all<'a>(folder: &Path, assets: impl IntoIterator<Item = &'a Asset>) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    fs::create_dir_all(folder)?;
    assets.into_iter().try_for_each(|asset| Ok(fs::write(folder.join(&asset.name), &asset.bytes)?))
}
