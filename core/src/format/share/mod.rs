//! The investigation as others may see it.

use crate::log::Investigation;

/// What goes into the file for sharing and what is left out, as lines for the person.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SharingSummary {
    pub goes: Vec<String>,
    pub left_out: Vec<String>,
}

pub fn sharing_summary(investigation: &Investigation) -> SharingSummary {
    let goes = vec![format!("{} things that you typed", investigation.contributions().count())];
    SharingSummary { goes, left_out: vec!["Steps that you undid".into()] }
}

pub fn for_sharing(investigation: &Investigation) -> Investigation {
    investigation.after_contributions(usize::MAX)
}

pub(super) fn without_reports(investigation: &Investigation) -> Investigation {
    for_sharing(investigation)
}
