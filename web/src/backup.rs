//! The page's full backup: the core's file, with one more field for where cards are pinned. Other readers ignore it.

use confidence_core::{
    format::{self, ImportError},
    layout::Pins,
    limits,
    log::Investigation,
};
use serde::Deserialize;

/// No card can be dragged this far, and a drawing this wide cannot be shown.
const FARTHEST: f64 = 1e7;

pub type Imported = (Investigation, Pins);

#[derive(Deserialize)]
struct Placing {
    pins: Pins,
}

/// Adds `pins` to `file`, which is a JSON object, without reading it all again. They are left out if the file would
/// then be too large to open.
pub fn with_pins(file: String, pins: &Pins) -> String {
    let Some(fields) = file.trim_end().strip_suffix('}').filter(|_| !pins.is_empty()) else { return file };
    let whole = format!("{fields},\"pins\":{}}}\n", serde_json::to_string(pins).expect("an id is text"));
    if whole.len() <= limits::FILE_BYTES { whole } else { file }
}

/// Reads any file that can be imported. Pins that make no sense are no reason to refuse it.
pub fn import(text: &str) -> Result<Imported, ImportError> {
    let investigation = format::import(text)?;
    let mut pins = format::json::read(text).map(|Placing { pins }| pins).unwrap_or_default();
    pins.retain(|id, (x, y)| investigation.graph().node(id).is_some() && x.abs().max(y.abs()) <= FARTHEST);
    Ok((investigation, pins))
}
