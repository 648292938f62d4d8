//! The investigation as others may see it: the same graph, conversation and ending, less what the person struck
//! out by taking it back or editing it.
//!
//! It is a new log, written from what still stands. [`struck`] says which wordings do not, [`cuts`] which parts of
//! each contribution go with them, and [`copy`] writes the entries. The person's words come only from those cut
//! contributions. Text that the model or code wrote has no span to follow, and has to get past [`words`].

mod copy;
mod cuts;
mod struck;
mod summary;
mod words;

use struck::Struck;
pub use summary::SharingSummary;

use crate::{
    log::{Entry, Event, Investigation, Report},
    source::words::words,
};

/// What stands where words were.
pub(crate) const GAP: &str = "[taken back]";

/// Whether the wording that an item had before it was edited is shared too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OldWordings {
    #[default]
    LeftOut,
    Included,
}

/// What the file for sharing, the link, every export and their names are made from.
#[derive(Clone, Debug)]
pub struct Shared {
    investigation: Investigation,
    summary: SharingSummary,
}

impl Shared {
    pub fn of(original: &Investigation, old_wordings: OldWordings) -> Self {
        let struck = Struck::of(original, old_wordings);
        let cuts = cuts::Cuts::of(&struck);
        let investigation = if struck.is_empty() {
            replayed(original.entries().map(|entry| Entry::clone(entry)), original.name.clone())
        } else {
            copy::investigation(&struck, &cuts)
        };
        Self { summary: SharingSummary::of(&struck, &cuts, investigation.graph()), investigation }
    }

    pub fn investigation(&self) -> &Investigation {
        &self.investigation
    }

    pub fn summary(&self) -> &SharingSummary {
        &self.summary
    }

    /// A name for a file that holds it, without the ending.
    pub fn file_stem(&self) -> String {
        let stem = words(&self.investigation.title().replace(GAP, "")).take(6).collect::<Vec<_>>().join("-");
        if stem.is_empty() { "investigation".into() } else { stem }
    }

    /// The inspector's reports are most of a file's size.
    pub(super) fn without_reports(&self) -> Investigation {
        let entries = self.investigation.entries().map(|entry| {
            let mut entry = Entry::clone(entry);
            if let Event::Changed(batch) = &mut entry.event {
                batch.report = batch.report.as_deref().map(receipt_of);
            }
            entry
        });
        replayed(entries, self.investigation.name.clone())
    }
}

fn replayed(entries: impl IntoIterator<Item = Entry>, name: Option<String>) -> Investigation {
    let mut replayed = Investigation::from_log(entries).expect("every node, and every step, keeps its place");
    replayed.name = name;
    replayed
}

/// What a receipt needs of a report. The rest quotes whatever the model was shown.
fn receipt_of(report: &Report) -> Box<Report> {
    Box::new(Report { calls: report.calls, shortlisted: report.shortlisted, ..Report::default() })
}
