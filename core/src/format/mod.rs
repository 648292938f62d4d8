//! The files that hold an investigation: the backup, the file for sharing, the plain fixture and the link.

mod error;
mod fixture;
mod fixture_node;
pub mod json;
pub mod link;
mod share;

use std::sync::Arc;

pub use error::ImportError;
use serde::{Deserialize, Serialize, de::IgnoredAny};
pub(crate) use share::GAP;
pub use share::{OldWordings, Shared, SharingSummary};

use crate::{
    lenient::shape::Shape,
    limits,
    log::{Entry, Investigation, json_bytes},
};

/// What the `format` field of every file says.
pub const NAME: &str = "confidence-engine-investigation";
/// The version that this release writes, and the newest that it reads.
pub const VERSION: u32 = 2;

stored! {
    /// An investigation of Confidence Engine: a log of what was said and changed, whose fold is the situation graph.
    #[cfg_attr(feature = "schema", schemars(title = "Confidence Engine investigation"))]
    #[serde(rename_all = "camelCase")]
    struct File {
        #[cfg_attr(feature = "schema", schemars(extend("const" = NAME)))]
        format: String,
        #[cfg_attr(feature = "schema", schemars(extend("const" = VERSION)))]
        format_version: u32,
        /// A name that the person gave it.
        #[serde(default)]
        name: Option<String>,
        log: Vec<Arc<Entry>>,
    }
}

/// Enough of a file to tell what it is, whatever a later version does with the rest.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Header {
    format: Option<Shape<IgnoredAny>>,
    format_version: Option<Shape<IgnoredAny>>,
    situation_graph: Option<IgnoredAny>,
}

/// Reads a backup, a file for sharing or a plain fixture. It needs no model.
pub fn import(text: &str) -> Result<Investigation, ImportError> {
    let document = json::Document::check(text)?;
    let header: Header = document.read()?;
    if matches!(header.format, Some(Shape::Plain(format)) if format == NAME) {
        let stated = match header.format_version.unwrap_or(Shape::Plain(serde_json::Value::Null)) {
            Shape::Plain(stated) => stated,
            Shape::Nested(_) => return Err(ImportError::at("formatVersion", format!("expected the number {VERSION}"))),
        };
        match stated.as_u64() {
            Some(version) if version > u64::from(VERSION) => Err(ImportError::Newer(version)),
            Some(version) if version > 0 => open(document.read()?),
            _ => Err(ImportError::at("formatVersion", format!("expected the number {VERSION}, found {stated}"))),
        }
    } else if header.situation_graph.is_some() {
        fixture::import(&document)
    } else {
        Err(ImportError::NotAnInvestigation)
    }
}

fn open(file: File) -> Result<Investigation, ImportError> {
    // A file can leave out what has a default, and so be smaller than its own backup.
    if json_bytes(&file) >= limits::FILE_BYTES {
        return Err(ImportError::TooLargeToSave);
    }
    let replayed = Investigation::from_log(file.log);
    let mut investigation = replayed.map_err(|bad| ImportError::at(format!("log[{}]", bad.entry), bad.fault))?;
    investigation.name = file.name;
    Ok(investigation)
}

/// Everything, including what was undone or taken back.
pub fn backup(investigation: &Investigation) -> String {
    let (format, name) = (NAME.to_owned(), investigation.name.clone());
    let file = File { format, format_version: VERSION, name, log: investigation.log().to_vec() };
    serde_json::to_string(&file).expect("every key of the format is text") + "\n"
}

/// The file for sharing: the same format as a backup, without what was undone, taken back or edited out.
pub fn share(investigation: &Investigation) -> String {
    backup(Shared::of(investigation, OldWordings::LeftOut).investigation())
}

/// The JSON Schema of a backup or a file for sharing.
#[cfg(feature = "schema")]
pub fn schema() -> String {
    format!("{:#}\n", schemars::schema_for!(File).as_value())
}
