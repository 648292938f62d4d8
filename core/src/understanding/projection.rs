//! The evidence, and nothing else: all that the model sees when it writes the Current Understanding.
//!
//! Edges, unknowns, provisional nodes and earlier prose stay out, so they cannot leak into the account. Words that mean
//! nothing alone, such as "£600", are told with what the person gave them as.

use std::collections::HashSet;

use serde::Serialize;

use super::{
    Group,
    part::{self, Part},
};
use crate::{
    graph::{Finding, Graph, Kind, Status},
    source::words::shorten,
};

/// Bytes of evidence that one account covers. With the prompt and the reply, they fit in the model's context.
const BUDGET: usize = 2400;
/// More items than this make a list, not an account.
const MOST_ITEMS: usize = 24;
const LONGEST_ITEM: usize = 600;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Projection {
    /// Framing only: it is not evidence.
    pub central_statement: String,
    /// Known nodes that no finding covers, then the findings, each oldest first.
    pub evidence: Vec<Evidence>,
    /// How many items did not fit.
    pub left_out: usize,
    /// The words of the account, each with its subject.
    #[serde(skip)]
    pub(super) parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Evidence {
    /// A finding's id, or else a node's.
    pub id: String,
    pub is_finding: bool,
    pub text: String,
    /// The settled question that the words answer.
    pub answers: Option<String>,
    pub hedged: bool,
}

impl Projection {
    pub fn of(graph: &Graph) -> Self {
        Self::with_findings(graph, graph.findings())
    }

    /// The projection of `graph` with only some findings, as at a checkpoint.
    pub fn with_findings<'a>(graph: &Graph, findings: impl Iterator<Item = &'a Finding> + Clone) -> Self {
        let covered: HashSet<_> = graph.findings().flat_map(|finding| &finding.node_ids).collect();
        let said: HashSet<_> = findings.clone().map(|finding| finding.text.as_str()).collect();
        let nodes = graph.nodes().filter(|node| matches!(node.status, Status::Known | Status::Supported));
        let nodes = nodes
            .filter(|node| node.kind != Kind::Unknown && !covered.contains(&node.id) && !said.contains(&*node.label));
        let nodes = nodes.map(|node| Evidence {
            id: node.id.to_string(),
            is_finding: false,
            text: if node.kind == Kind::Option {
                format!("One option is “{}”.", node.label)
            } else {
                node.label.clone()
            },
            answers: None,
            hedged: false,
        });
        let item = |finding: &Finding| Evidence {
            id: finding.id.to_string(),
            is_finding: true,
            text: shorten(&finding.text, LONGEST_ITEM),
            answers: finding.answers.clone(),
            hedged: finding.hedged,
        };
        // The problem is told even where the selection has left it out.
        let problem: Vec<_> = findings.clone().filter(|it| part::is_of_the_problem(graph, it)).map(item).collect();
        let all: Vec<_> = nodes.chain(findings.map(item)).collect();
        let total = all.len();
        let evidence = select(&all);
        let told = problem.iter().chain(evidence.iter().filter(|it| !problem.contains(it)));
        let mut parts: Vec<_> = told.flat_map(|it| part::of(graph, it)).chain(part::framing(graph)).collect();
        let left_out = all.iter().filter(|item| evidence.iter().all(|it| it.id != item.id));
        parts.extend(part::gaps(graph, &parts, left_out));
        Self { central_statement: shorten(graph.statement(), 240), left_out: total - evidence.len(), evidence, parts }
    }

    pub fn finding_ids(&self) -> impl Iterator<Item = &str> {
        self.evidence.iter().filter(|item| item.is_finding).map(|item| item.id.as_str())
    }

    pub fn selection_note(&self) -> Option<String> {
        let (kept, total) = (self.evidence.len(), self.evidence.len() + self.left_out);
        (self.left_out > 0)
            .then(|| format!("This is a selection: {kept} of {total} findings, favouring figures and what is recent."))
    }

    /// A fingerprint. Prose is current only while the evidence has the revision that it was written for.
    pub fn revision(&self) -> String {
        let bases: Vec<_> = self.groups().iter().map(Group::basis).collect();
        crate::fingerprint(&serde_json::to_vec(&(self, bases)).unwrap_or_default())
    }
}

/// Keeps what fits. Recent items come first, and a figure counts as much as being half the history newer.
fn select(all: &[Evidence]) -> Vec<Evidence> {
    let size = |item: &Evidence| item.text.len().min(LONGEST_ITEM) + item.answers.as_ref().map_or(0, String::len);
    let worth = |place: usize| place + if all[place].text.contains(char::is_numeric) { all.len() / 2 } else { 0 };
    let mut ranked: Vec<_> = (0..all.len()).collect();
    ranked.sort_by_cached_key(|&place| std::cmp::Reverse((worth(place), place)));
    let mut room = BUDGET;
    let fits = |&place: &usize| room.checked_sub(size(&all[place])).map(|left| room = left).is_some();
    let kept: HashSet<_> = ranked.into_iter().filter(fits).take(MOST_ITEMS).collect();
    let kept = all.iter().enumerate().filter(|(place, _)| kept.contains(place));
    kept.map(|(_, item)| Evidence { text: shorten(&item.text, LONGEST_ITEM), ..item.clone() }).collect()
}
