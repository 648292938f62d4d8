//! A small investigation in a link's fragment, which browsers never send to a server.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use miniz_oxide::{
    deflate::compress_to_vec_zlib,
    inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit},
};

use super::{ImportError, Shared, backup, import};
use crate::log::Investigation;

/// What a fragment that holds an investigation starts with, after the `#`.
pub const PREFIX: &str = "investigation=";
/// Characters in a fragment. Browsers take far more, but mail and chat programs cut long links.
pub const FRAGMENT_CHARACTERS: usize = 32_000;
/// Bytes that a fragment may inflate to.
const INFLATED_BYTES: usize = 1_000_000;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("This investigation is too large for a link. Share it as a file instead.")]
pub struct TooLargeForLink;

/// The fragment, without its `#`. It holds the file for sharing, less the inspector's reports.
pub fn encode(shared: &Shared) -> Result<String, TooLargeForLink> {
    let file = backup(&shared.without_reports());
    if file.len() > INFLATED_BYTES {
        return Err(TooLargeForLink);
    }
    // The zlib wrapper adds a checksum, so a damaged link is refused rather than misread.
    let fragment = PREFIX.to_owned() + &BASE64_URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(file.as_bytes(), 9));
    if fragment.len() <= FRAGMENT_CHARACTERS { Ok(fragment) } else { Err(TooLargeForLink) }
}

/// Whether a fragment, with or without its `#`, is meant for [`decode`].
pub fn holds_investigation(fragment: &str) -> bool {
    payload(fragment).is_some()
}

/// Opens a fragment, with or without its `#`.
pub fn decode(fragment: &str) -> Result<Investigation, ImportError> {
    let payload = payload(fragment).ok_or(ImportError::BadLink)?;
    if payload.len() > FRAGMENT_CHARACTERS {
        return Err(ImportError::LinkTooLarge);
    }
    let deflated = BASE64_URL_SAFE_NO_PAD.decode(payload).map_err(|_| ImportError::BadLink)?;
    let file = decompress_to_vec_zlib_with_limit(&deflated, INFLATED_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => ImportError::LinkTooLarge,
        _ => ImportError::BadLink,
    })?;
    import(str::from_utf8(&file).map_err(|_| ImportError::BadLink)?)
}

fn payload(fragment: &str) -> Option<&str> {
    fragment.trim().trim_start_matches('#').strip_prefix(PREFIX)
}
