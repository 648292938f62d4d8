//! Works out what was taken back, and which words go with it.

use std::collections::{HashMap, HashSet};

use super::{
    cuts::{Cut, marked_parts},
    phrases::{Phrases, locate},
};
use crate::{
    ContributionId, FindingId, NodeId,
    graph::{Change, Finding, Kind, Node, Status},
    log::Investigation,
    source::{
        Source, Span, clauses,
        words::{spelling, words},
    },
};

/// One word shorter than this, such as "No", would be found everywhere and tells nothing.
const TELLING_LETTERS: usize = 5;

pub(super) struct Taken<'a> {
    pub investigation: &'a Investigation,
    /// The retracted nodes, each with a new id, since a fixture's ids can be words too.
    pub nodes: HashMap<&'a NodeId, NodeId>,
    /// Those, and the nodes that ever cited a retracted contribution.
    pub tainted: HashSet<&'a NodeId>,
    pub findings: HashSet<&'a FindingId>,
    pub cuts: HashMap<&'a ContributionId, Cut>,
    pub phrases: Phrases,
    /// An option, an explanation or a figure is tainted, so any sentence of a comparison may tell of it.
    pub was_compared: bool,
    /// The place, among the entries that count, of the last retraction. Nothing later was written with it in view.
    pub until: Option<usize>,
}

impl<'a> Taken<'a> {
    pub fn of(investigation: &'a Investigation) -> Self {
        let changes = investigation.entries().enumerate().filter_map(|(place, entry)| Some((place, entry.batch()?)));
        let changes = changes.flat_map(|(place, batch)| batch.changes.iter().map(move |change| (place, change)));
        let changes: Vec<_> = changes.collect();
        let mut taken = Self {
            investigation,
            nodes: HashMap::new(),
            tainted: HashSet::new(),
            findings: HashSet::new(),
            cuts: HashMap::new(),
            phrases: Phrases::default(),
            was_compared: false,
            until: changes.iter().rfind(|(_, change)| retracts(change)).map(|(place, _)| *place),
        };
        if !taken.is_empty() {
            let versions: Vec<_> = changes.iter().filter_map(|(_, change)| change.written()).collect();
            taken.find_nodes(&versions);
            let gone: Vec<_> = versions.iter().copied().filter(|node| taken.nodes.contains_key(&node.id)).collect();
            taken.find_findings(&gone, changes.iter().map(|(_, change)| *change));
            taken.find_cuts(&gone);
            taken.find_phrases(&gone, &versions);
        }
        taken
    }

    pub fn is_empty(&self) -> bool {
        self.until.is_none()
    }

    /// Where a quote is in its contribution, if the log holds that.
    pub fn span(&self, source: &Source) -> Option<Span> {
        let text = &self.investigation.contribution(&source.contribution_id)?.text;
        let stated = source.start.filter(|&start| text.get(start..).is_some_and(|it| it.starts_with(&source.quote)));
        stated.or_else(|| text.find(&source.quote)).map(|start| start..start + source.quote.len())
    }

    /// Where some wording is in a contribution, if it is a verbatim part of this quote.
    pub fn span_of(&self, wording: &str, source: &Source) -> Option<Span> {
        let (quote, within) = (self.span(source)?, locate(wording, &source.quote)?);
        Some(quote.start + within.start..quote.start + within.end)
    }

    /// Whether the answer that this version of a node holds came from a retracted contribution.
    pub fn has_retracted_value(&self, node: &Node) -> bool {
        node.value.is_some() && node.sources.last().is_some_and(|source| self.is_retracted(source))
    }

    /// The nodes that can vouch for their words. The situation's node only repeats the opening, and cannot be retracted.
    pub fn standing(&self) -> impl Iterator<Item = &'a Node> + use<'a> {
        self.investigation.graph().nodes().filter(|node| node.kind != Kind::State)
    }

    fn is_retracted(&self, source: &Source) -> bool {
        self.investigation.graph().is_retracted(&source.contribution_id)
    }

    fn find_nodes(&mut self, versions: &[&'a Node]) {
        let mut fresh = self.investigation.node_ids.fresh('x');
        for node in versions {
            let is_gone = self.investigation.graph().node(&node.id).is_some_and(|now| now.status == Status::Retracted);
            if is_gone {
                self.nodes.entry(&node.id).or_insert_with(&mut fresh);
            }
            if is_gone || node.sources.iter().any(|source| self.is_retracted(source)) {
                self.tainted.insert(&node.id);
                self.was_compared |= is_named(node) || node.amount.is_some();
            }
        }
    }

    fn find_findings(&mut self, gone: &[&Node], changes: impl Iterator<Item = &'a Change>) {
        let graph = self.investigation.graph();
        let labels: HashSet<_> = gone.iter().map(|node| spelling(&node.label)).collect();
        let goes = |finding: &Finding| match &finding.node_ids[..] {
            _ if graph.finding(&finding.id).is_some() => false,
            _ if graph.is_retracted(&finding.contribution_id) => true,
            [] => labels.contains(&spelling(&finding.text)),
            cited_by => cited_by.iter().any(|id| self.nodes.contains_key(id)),
        };
        let added = changes.filter_map(|change| if let Change::AddFinding(it) = change { Some(&**it) } else { None });
        self.findings = added.filter(|finding| goes(finding)).map(|finding| &finding.id).collect();
    }

    /// Cuts what retracted nodes quoted, less what standing nodes show.
    fn find_cuts(&mut self, gone: &[&'a Node]) {
        let mut shared = Marks::default();
        for source in self.standing().flat_map(|node| &node.sources) {
            shared.set(self, source, self.span(source), true);
        }
        let mut hidden = Marks::default();
        for (node, source) in gone.iter().flat_map(|node| node.sources.iter().map(move |source| (node, source))) {
            // Of "repair or replace", which two options quote, only the one's own words go.
            let is_shared = self.span(source).is_some_and(|span| shared.any(source, span));
            let own = wordings(node).filter(|_| is_shared).find_map(|wording| self.span_of(wording, source));
            hidden.set(self, source, own.or_else(|| self.span(source)), true);
        }
        for node in self.standing() {
            for (wording, source) in wordings(node).flat_map(|it| node.sources.iter().map(move |source| (it, source))) {
                hidden.set(self, source, self.span_of(wording, source), false);
            }
        }
        for said in self.investigation.contributions() {
            let parts = if self.investigation.graph().is_retracted(&said.id) {
                std::iter::once(0..said.text.len()).collect()
            } else {
                hidden.0.get(&said.id).map(|marked| marked_parts(&said.text, marked)).unwrap_or_default()
            };
            self.cuts.extend((!parts.is_empty()).then(|| (&said.id, Cut::new(&said.text, parts))));
        }
    }

    fn find_phrases(&mut self, gone: &[&Node], versions: &[&Node]) {
        let mut texts: Vec<&str> = Vec::new();
        for node in gone {
            let loose = node.sources.iter().filter(|source| self.span(source).is_none());
            texts.extend(wordings(node).chain(node.question.as_deref()).chain(loose.map(|it| it.quote.as_str())));
        }
        texts.extend(versions.iter().filter(|it| self.has_retracted_value(it)).filter_map(|it| it.value.as_deref()));
        for said in self.investigation.contributions() {
            for part in self.cuts.get(&said.id).into_iter().flat_map(Cut::parts).map(|it| &said.text[it.clone()]) {
                texts.extend(clauses(part).into_iter().map(|clause| &part[clause]));
            }
        }
        let is_telling =
            |text: &&str| words(text).nth(1).is_some() || spelling(text).chars().count() >= TELLING_LETTERS;
        let names = gone.iter().filter(|node| is_named(node)).map(|node| node.label.as_str());
        texts.into_iter().filter(is_telling).chain(names).for_each(|text| self.phrases.add(text));

        for node in self.standing() {
            self.phrases.allow(&node.label);
            let is_own = |wording: &&str| node.sources.iter().any(|source| locate(wording, &source.quote).is_some());
            wordings(node).filter(is_own).for_each(|wording| self.phrases.allow_within(wording));
        }
    }
}

/// A mark for each byte of some contributions.
#[derive(Default)]
struct Marks<'a>(HashMap<&'a ContributionId, Vec<bool>>);

impl<'a> Marks<'a> {
    fn set(&mut self, taken: &Taken, source: &'a Source, span: Option<Span>, mark: bool) {
        if let Some((span, said)) = span.zip(taken.investigation.contribution(&source.contribution_id)) {
            self.0.entry(&source.contribution_id).or_insert_with(|| vec![false; said.text.len()])[span].fill(mark);
        }
    }

    fn any(&self, source: &Source, span: Span) -> bool {
        self.0.get(&source.contribution_id).is_some_and(|marks| marks[span].contains(&true))
    }
}

fn retracts(change: &Change) -> bool {
    matches!(change, Change::RetractContribution(_))
        || change.written().is_some_and(|it| it.status == Status::Retracted)
}

/// Comparisons call these by their labels, however short.
fn is_named(node: &Node) -> bool {
    matches!(node.kind, Kind::Option | Kind::Explanation)
}

/// What a node shows.
fn wordings(node: &Node) -> impl Iterator<Item = &str> {
    node.value.as_deref().into_iter().chain([node.label.as_str()])
}
