//! Documents for other people and other programs.
//!
//! Each is made from a [`Shared`] investigation, so none can hold what was undone, taken back or edited out.

mod brief;
mod cause;
mod choice;
mod corrected;
mod dot;
mod evidence;
mod html;
mod markdown;
pub mod svg;
mod worksheet;

use crate::{
    derive::Assessment,
    format::{self, OldWordings, Shared},
    log::Investigation,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// The file for sharing.
    Json,
    Markdown,
    Html,
    Svg,
    Dot,
    /// The evidence.
    Csv,
    /// The worksheet of a choice, as CSV.
    Worksheet,
}

impl Format {
    pub const ALL: [Self; 7] =
        [Self::Json, Self::Markdown, Self::Html, Self::Svg, Self::Dot, Self::Csv, Self::Worksheet];

    /// What a file's name ends in, after a dot.
    pub fn file_ending(self) -> &'static str {
        if self == Self::Worksheet { "worksheet.csv" } else { self.extension() }
    }

    /// The format's name on the command line.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Markdown => "md",
            Self::Html => "html",
            Self::Svg => "svg",
            Self::Dot => "dot",
            Self::Csv => "csv",
            Self::Worksheet => "worksheet",
        }
    }

    pub fn from_extension(extension: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.extension() == extension)
    }

    pub fn media_type(self) -> &'static str {
        match self {
            Self::Json => "application/json",
            Self::Markdown => "text/markdown",
            Self::Html => "text/html",
            Self::Svg => "image/svg+xml",
            Self::Dot => "text/vnd.graphviz",
            Self::Csv | Self::Worksheet => "text/csv",
        }
    }
}

/// The document with old wordings left out.
pub fn render(investigation: &Investigation, format: Format) -> String {
    document(&Shared::of(investigation, OldWordings::LeftOut), format)
}

pub fn document(shared: &Shared, format: Format) -> String {
    let shared = shared.investigation();
    let assessment = Assessment::of(shared.graph());
    match format {
        Format::Json => format::backup(shared),
        Format::Markdown => markdown::render(&brief::outline(shared, &assessment)),
        Format::Html => html::render(&brief::outline(shared, &assessment)),
        Format::Svg => svg::render(shared.graph(), &assessment),
        Format::Dot => dot::render(shared.graph(), &assessment),
        Format::Csv => evidence::render(shared, &assessment),
        Format::Worksheet => worksheet::render(shared.graph(), &assessment),
    }
}

/// `text` with each run of space and control characters as one space, so that it cannot start a line of its own.
fn one_line(text: &str) -> String {
    let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
