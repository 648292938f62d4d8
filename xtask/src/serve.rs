//! Serves the built site to this machine only.

use std::{
    fs::{self, File},
    net::Ipv4Addr,
    path::Path,
};

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, ResponseBox, Server};

use crate::asset::media_type;

pub fn run(folder: &Path, port: u16) -> Result<()> {
    let server =
        Server::http((Ipv4Addr::LOCALHOST, port)).map_err(|error| anyhow!("cannot listen on port {port}: {error}"))?;
    println!("Confidence Engine is at http://localhost:{port} (Ctrl+C stops it)");
    for request in server.incoming_requests() {
        let response = find(folder, request.url()).unwrap_or_else(|| Response::empty(404).boxed());
        // Each on its own thread, so that a stalled download holds up no other. A browser may hang up at any time.
        std::thread::spawn(|| request.respond(response).ok());
    }
    Ok(())
}

/// The address is compared with the folder's entries and never becomes a path, so it cannot lead outside.
fn find(folder: &Path, url: &str) -> Option<ResponseBox> {
    let name = match url.split('?').next()?.strip_prefix('/')? {
        "" => "index.html",
        name => name,
    };
    let entry = fs::read_dir(folder).ok()?.flatten().find(|entry| entry.file_name() == name)?;
    let response = Response::from_file(File::open(entry.path()).ok()?)
        .with_header(Header::from_bytes("Content-Type", media_type(name)).ok()?)
        .with_header(Header::from_bytes("Cache-Control", "no-cache").ok()?);
    Some(response.boxed())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_folders_own_files_are_served() {
        let found = |url| find("src".as_ref(), url).is_some();
        assert!(found("/main.rs") && found("/main.rs?version=2"));
        assert!(!found("/../Cargo.toml") && !found("/missing.rs"));
    }
}
