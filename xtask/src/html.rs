//! Fills in `index.html`.

use anyhow::{Result, ensure};

use crate::asset::read_text;

/// What differs between the site and the single file.
pub struct Slots<'a> {
    /// The Content-Security-Policy sources for scripts, styles and fetched files.
    pub script_source: &'a str,
    pub style_source: &'a str,
    pub file_source: &'a str,
    pub icon_url: &'a str,
    /// The tags that load the page.
    pub assets: &'a str,
}

pub fn render(slots: &Slots) -> Result<String> {
    let values = [
        ("{script-source}", slots.script_source),
        ("{style-source}", slots.style_source),
        ("{file-source}", slots.file_source),
        ("{icon}", slots.icon_url),
        // Last, so that inlined code is never searched for slots.
        ("<!-- {assets} -->", slots.assets),
    ];
    values.into_iter().try_fold(read_text("index.html")?, |html, (slot, value)| {
        ensure!(html.contains(slot), "index.html has no {slot}");
        Ok(html.replace(slot, value))
    })
}
