//! Gets the reader's file on this machine: from the cache or, once, by fetching the base model and merging.

use std::{
    env, fs,
    io::{self, Read, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use sha2::{Digest, Sha256};
use ureq::tls::{RootCerts, TlsConfig};

use crate::{
    Damaged,
    merge::{DIFFERENCE, merge},
};

const BASE: &str = "cross-encoder/nli-deberta-v3-xsmall";
const REVISION: &str = "a150876415327c80daeff35ca6f68f5ed8cf5c24";
const MODEL: File = File {
    name: "model.safetensors",
    bytes: 283_353_172,
    sha256: "4e4fc4977f8d29d2a164255c8f69b9d6c158deeb309bb5e70445b94666ccd9e9",
};
const TOKENIZER: File = File {
    name: "tokenizer.json",
    bytes: 8_656_624,
    sha256: "5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964",
};

struct File {
    name: &'static str,
    bytes: u64,
    sha256: &'static str,
}

#[derive(Debug, thiserror::Error)]
pub enum Unavailable {
    #[error("There is no cache folder to keep the reader in. Set CONFIDENCE_CACHE to one.")]
    NoCache,
    #[error("{}: {cause}", path.display())]
    Disk { path: PathBuf, cause: io::Error },
    #[error(
        "The reader's base, {BASE}, could not be fetched: {0}. Set CONFIDENCE_READER_BASE to a folder that holds it."
    )]
    Fetch(#[from] ureq::Error),
    #[error("{0} is not the one of {BASE} at revision {REVISION}.")]
    Mismatch(String),
    #[error(transparent)]
    Damaged(#[from] Damaged),
}

/// The folder that `CONFIDENCE_CACHE` names, or else the system's usual one.
fn cache() -> Result<PathBuf, Unavailable> {
    let usual = || Some(dirs::cache_dir()?.join("confidence-engine"));
    folder_in("CONFIDENCE_CACHE").or_else(usual).ok_or(Unavailable::NoCache)
}

fn folder_in(variable: &str) -> Option<PathBuf> {
    env::var_os(variable).filter(|it| !it.is_empty()).map(PathBuf::from)
}

/// The reader's file. `progress` is told of any slow step, in words for the person.
pub fn file(progress: &mut dyn FnMut(&str)) -> Result<Vec<u8>, Unavailable> {
    let name = format!("reader-{}-{:.16x}.safetensors", env!("CARGO_PKG_VERSION"), Sha256::digest(DIFFERENCE));
    let path = cache()?.join(name);
    if let Ok(merged) = fs::read(&path) {
        return Ok(merged);
    }
    let base = base(progress)?;
    progress("Putting the reader together, once");
    let merged = merge(&MODEL.read_in(&base)?, &TOKENIZER.read_in(&base)?)?;
    keep(&path, &merged)?;
    Ok(merged)
}

/// The folder of the base model: the one that `CONFIDENCE_READER_BASE` names, or else a copy from its publisher.
pub fn base(progress: &mut dyn FnMut(&str)) -> Result<PathBuf, Unavailable> {
    if let Some(named) = folder_in("CONFIDENCE_READER_BASE") {
        return Ok(named);
    }
    let folder = cache()?.join(REVISION);
    for file in [TOKENIZER, MODEL].iter().filter(|file| !folder.join(file.name).exists()) {
        keep(&folder.join(file.name), &file.fetch(progress)?)?;
    }
    Ok(folder)
}

/// Another run may be reading the file, so it appears whole or not at all.
fn keep(path: &Path, bytes: &[u8]) -> Result<(), Unavailable> {
    let write = || {
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder)?;
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(bytes)?;
        Ok(draft.persist(path).map(drop)?)
    };
    write().map_err(|cause| Unavailable::Disk { path: path.into(), cause })
}

impl File {
    fn read_in(&self, folder: &Path) -> Result<Vec<u8>, Unavailable> {
        let path = folder.join(self.name);
        let bytes = fs::read(&path).map_err(|cause| Unavailable::Disk { path: path.clone(), cause })?;
        self.checked(bytes, path.display().to_string())
    }

    fn fetch(&self, progress: &mut dyn FnMut(&str)) -> Result<Vec<u8>, Unavailable> {
        let url = format!("https://huggingface.co/{BASE}/resolve/{REVISION}/{}", self.name);
        let request = ureq::get(&url)
            .config()
            .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
            .timeout_connect(Some(Duration::from_secs(20)))
            .timeout_recv_response(Some(Duration::from_secs(300)));
        let mut body = request.build().call()?.into_body().into_reader().take(self.bytes);
        let mut bytes = Vec::new();
        while body.by_ref().take(30_000_000).read_to_end(&mut bytes).map_err(ureq::Error::from)? > 0 {
            let (got, all) = (bytes.len() / 1_000_000, self.bytes / 1_000_000);
            progress(&format!("Fetching the reader's {} from Hugging Face, once: {got} of {all} MB", self.name));
        }
        self.checked(bytes, url)
    }

    fn checked(&self, bytes: Vec<u8>, source: String) -> Result<Vec<u8>, Unavailable> {
        if format!("{:x}", Sha256::digest(&bytes)) == self.sha256 {
            Ok(bytes)
        } else {
            Err(Unavailable::Mismatch(source))
        }
    }
}
