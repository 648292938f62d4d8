//! The evidence as it stood at an earlier point: by a manifest for a fixture, or by an export's own log.

use std::collections::HashSet;

use indexmap::IndexMap;
use serde::Deserialize;

use crate::{
    ContributionId, FindingId, format::ImportError, graph::Graph, log::Investigation, understanding::Projection,
};

/// Names the findings that a fixture had at each checkpoint. Their words are always the fixture's own.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Manifest {
    manifest_version: u32,
    contributions: Vec<Named<ContributionId>>,
    findings_by_id: IndexMap<FindingId, Named<FindingId>>,
    checkpoints: Vec<Checkpoint>,
}

#[derive(Clone, Debug, Deserialize)]
struct Named<Id> {
    id: Id,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Checkpoint {
    id: String,
    included_contributions: Vec<ContributionId>,
    included_findings: Vec<FindingId>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum CheckpointError {
    #[error("Checkpoint {wanted} is out of range: there are {count}, counted from 0.")]
    OutOfRange { wanted: usize, count: usize },
    #[error("A plain fixture has no history, so its checkpoints need a manifest.")]
    NoHistory,
    #[error(transparent)]
    Manifest(#[from] ImportError),
}

/// The projection after `count` contributions, with the graph of that time.
pub fn from_log(investigation: &Investigation, count: usize) -> Result<Projection, CheckpointError> {
    match investigation.contributions().count() {
        0 if !investigation.graph().is_empty() => Err(CheckpointError::NoHistory),
        last if count > last => Err(CheckpointError::OutOfRange { wanted: count, count: last + 1 }),
        _ => Ok(Projection::of(investigation.after_contributions(count).graph())),
    }
}

impl Manifest {
    /// The projection of the whole graph with only one checkpoint's findings, in the graph's order.
    pub fn projection(&self, graph: &Graph, index: usize) -> Result<Projection, CheckpointError> {
        self.check(graph)?;
        let count = self.checkpoints.len();
        let checkpoint = self.checkpoints.get(index).ok_or(CheckpointError::OutOfRange { wanted: index, count })?;
        let included: HashSet<_> = checkpoint.included_findings.iter().collect();
        Ok(Projection::with_findings(graph, graph.findings().filter(|finding| included.contains(&finding.id))))
    }

    /// A fault in any checkpoint fails them all, so that a study does not stop halfway.
    fn check(&self, graph: &Graph) -> Result<(), ImportError> {
        if self.manifest_version != 1 {
            let cause = format!("this release reads version 1, not version {}", self.manifest_version);
            return Err(ImportError::at("manifestVersion", cause));
        }
        if let Some((key, finding)) = self.findings_by_id.iter().find(|(key, finding)| **key != finding.id) {
            return Err(ImportError::at(format!("findingsById.{key}"), format!("its id is \"{}\"", finding.id)));
        }
        let contributions = distinct("contributions", self.contributions.iter().map(|it| it.id.as_str()), |_| true)?;
        distinct("checkpoints", self.checkpoints.iter().map(|it| it.id.as_str()), |_| true)?;
        let is_finding = |id: &str| {
            let id = FindingId::from(id);
            self.findings_by_id.contains_key(&id) && graph.finding(&id).is_some()
        };
        for (place, checkpoint) in self.checkpoints.iter().enumerate() {
            let included = checkpoint.included_contributions.iter().map(ContributionId::as_str);
            distinct(&format!("checkpoints[{place}].includedContributions"), included, |id| {
                contributions.contains(id)
            })?;
            let included = checkpoint.included_findings.iter().map(FindingId::as_str);
            distinct(&format!("checkpoints[{place}].includedFindings"), included, is_finding)?;
        }
        Ok(())
    }
}

/// The ids of a list, unless one is unknown or repeated.
fn distinct<'a>(
    list: &str,
    ids: impl Iterator<Item = &'a str>,
    is_known: impl Fn(&str) -> bool,
) -> Result<HashSet<&'a str>, ImportError> {
    let mut seen = HashSet::new();
    for (place, id) in ids.enumerate() {
        let fault = if is_known(id) { (!seen.insert(id)).then_some("is repeated") } else { Some("is unknown") };
        if let Some(fault) = fault {
            return Err(ImportError::at(format!("{list}[{place}]"), format!("the id \"{id}\" {fault}")));
        }
    }
    Ok(seen)
}
