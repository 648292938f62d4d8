//! The investigation as others may see it: the same graph and history, without what was undone or taken back.
//!
//! Undone steps are simply left out. What was taken back is harder, since its words were copied: into quotes,
//! findings, later questions, recorded reasoning and prose. [`taken`] finds what must go, and [`rewrite`] goes through
//! every entry. Words that a standing item shows as its own stay, since the person can see them and left them there.

mod cuts;
mod phrases;
mod rewrite;
mod summary;
mod taken;

pub use summary::{SharingSummary, sharing_summary};
use taken::Taken;

use crate::{
    log::{Entry, Event, Investigation, Report},
    understanding::Projection,
};

/// What stands where words were.
const GAP: &str = "[taken back]";

/// The investigation that the file for sharing and every other export are made from.
pub fn for_sharing(investigation: &Investigation) -> Investigation {
    shared(investigation, true)
}

/// The inspector's reports are most of a file's size.
pub(super) fn without_reports(investigation: &Investigation) -> Investigation {
    shared(investigation, false)
}

fn shared(investigation: &Investigation, with_reports: bool) -> Investigation {
    let taken = Taken::of(investigation);
    let entries = investigation.entries().enumerate().filter_map(|(place, entry)| {
        let mut entry = Entry::clone(entry);
        // A report quotes whatever the model was shown, so none can be vouched for once something is taken back.
        if !with_reports || !taken.is_empty() {
            strip_report(&mut entry);
        }
        if taken.is_empty() { Some(entry) } else { rewrite::entry(&taken, place, entry) }
    });
    let mut shared = Investigation::from_log(entries).expect("only words and the names of nodes were changed");
    shared.name = investigation.name.as_deref().map(|name| taken.phrases.blank(name));

    // Prose for exactly this evidence was written from nothing else, so it is safe whenever it was written.
    let revision = Projection::of(shared.graph()).revision();
    if let (None, Some(prose)) = (shared.prose(&revision), investigation.prose(&revision)) {
        shared.narrate(prose.clone(), shared.log().last().map_or(0, |entry| entry.at));
    }
    shared
}

/// Keeps only what a receipt needs.
fn strip_report(entry: &mut Entry) {
    if let Event::Changed(batch) = &mut entry.event
        && let Some(report) = &mut batch.report
    {
        **report = Report { calls: report.calls, shortlisted: report.shortlisted, ..Report::default() };
    }
}
