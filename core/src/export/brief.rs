//! The outline of the brief, for a reader who was not there. It holds plain text only: each renderer escapes all of it.

use std::collections::HashSet;

use super::{cause, choice, corrected::corrected};
use crate::{
    derive::Assessment,
    graph::{Ending, Graph, Parked},
    log::Investigation,
    source::words::{listed, quoted},
    understanding::{Group, Projection},
};

pub(super) struct Brief {
    pub title: String,
    pub sections: Vec<Section>,
    pub footer: String,
}

pub(super) struct Section {
    pub heading: &'static str,
    pub blocks: Vec<Block>,
}

pub(super) enum Block {
    /// The one line to read, if only one is read.
    Verdict(String),
    Paragraph(String),
    List(Vec<Item>),
    /// The first row holds the headings.
    Table(Vec<Vec<String>>),
}

pub(super) struct Item {
    pub text: String,
    /// Its standing, in a word or two.
    pub tag: Option<&'static str>,
    pub details: Vec<String>,
}

impl Item {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), tag: None, details: Vec::new() }
    }
}

/// What a choice, or a search for a cause, puts in the brief.
#[derive(Default)]
pub(super) struct Case {
    pub verdict: Option<String>,
    pub reasons: Vec<String>,
    /// Whether something that its ending rested on has changed since.
    pub is_undercut: bool,
    pub would_change: Vec<String>,
    pub next: Vec<String>,
    /// The worksheet or the shortlist.
    pub workings: Vec<Block>,
}

pub(super) fn outline(investigation: &Investigation, assessment: &Assessment) -> Brief {
    let graph = investigation.graph();
    let (choice, cause) = (choice::case(graph, assessment), cause::case(graph, assessment));
    let mut next = [choice.next.clone(), cause.next.clone()].concat();
    let asked = assessment.question.as_ref().filter(|it| it.is_real() && next.is_empty() && graph.endings().is_empty());
    next.extend(asked.map(|it| format!("Answer the next question. {}", it.text)));
    let has_table = choice.workings.iter().any(|it| matches!(it, Block::Table(_)));
    let sections = [
        ("Where it stands", [&choice, &cause].into_iter().flat_map(conclusion).collect()),
        ("What would change it", lines([choice.would_change, cause.would_change].concat())),
        ("Still unknown", unknown(graph, assessment)),
        ("Next step", next.into_iter().map(Block::Paragraph).collect()),
        ("The worksheet", choice.workings),
        ("The suspects", cause.workings),
        ("What was corrected", list(corrected(investigation))),
        ("The account", account(investigation, has_table)),
    ];
    let sections = sections.into_iter().filter(|(_, blocks)| !blocks.is_empty());
    Brief {
        title: investigation.title(),
        sections: sections.map(|(heading, blocks)| Section { heading, blocks }).collect(),
        footer: "Made with Confidence Engine from one person’s account, which it has not checked. “I” and “you” are \
            both that person."
            .into(),
    }
}

pub(super) fn list(items: impl IntoIterator<Item = Item>) -> Vec<Block> {
    let items: Vec<_> = items.into_iter().collect();
    if items.is_empty() { Vec::new() } else { vec![Block::List(items)] }
}

/// A list, unless there is only one.
fn lines(mut lines: Vec<String>) -> Vec<Block> {
    if lines.len() == 1 { vec![Block::Paragraph(lines.remove(0))] } else { list(lines.into_iter().map(Item::new)) }
}

pub(super) fn verdict(graph: &Graph, ending: &Ending) -> String {
    match ending.outcome.nodes() {
        [] => format!("{}.", ending.outcome.name()),
        ids => format!("{}: {}.", ending.outcome.name(), listed(ids.iter().map(|id| quoted(graph.label(id))), "and")),
    }
}

fn conclusion(case: &Case) -> Vec<Block> {
    let warning = "Something that this rested on has changed since, so it needs another look.";
    let warning = case.is_undercut.then(|| Block::Paragraph(warning.into()));
    case.verdict.clone().map(Block::Verdict).into_iter().chain(lines(case.reasons.clone())).chain(warning).collect()
}

/// The opening, and then the rest, less what the worksheet has just shown.
fn account(investigation: &Investigation, has_worksheet: bool) -> Vec<Block> {
    let projection = Projection::of(investigation.graph());
    let (prose, mut groups) = (investigation.nearest_prose(&projection.revision()), projection.groups());
    groups.retain(|it| !(has_worksheet && it.is_in_worksheet()));
    let told = |groups: &[Group]| groups.iter().map(|it| it.as_in(prose).text).collect::<Vec<_>>().join(" ");
    let paragraphs = groups.chunk_by(|a, b| a.sets_the_scene() == b.sets_the_scene()).map(told);
    let unread = investigation.graph().is_empty().then(|| investigation.description().to_owned());
    let paragraphs = paragraphs.chain(unread).chain(projection.selection_note());
    paragraphs.filter(|it| !it.is_empty()).map(Block::Paragraph).collect()
}

fn unknown(graph: &Graph, assessment: &Assessment) -> Vec<Block> {
    let conflicts = graph.conflicts().map(|(earlier, later)| Item {
        tag: Some("disputed"),
        ..Item::new(format!("{} conflicts with {}.", quoted(&later.statement()), quoted(&earlier.statement())))
    });
    // The method's own questions are steps, not gaps in what is known.
    let questions = graph.unsettled().filter(|it| it.asks.is_none() && !assessment.rivals.is_spent(graph, it));
    let questions = questions.map(|unknown| {
        let tag = unknown.parked.map(|why| match why {
            Parked::Skipped => "skipped",
            Parked::Unknowable => "can’t be known",
            Parked::FindingOut => "being found out",
        });
        let details = unknown.check.iter().map(|check| format!("To find out: {check}")).collect();
        Item { text: unknown.label.clone(), tag, details }
    });
    // What has a finding is in the account, with its hedge.
    let told: HashSet<_> = graph.findings().flat_map(|it| &it.node_ids).collect();
    let suspected = graph.evidence().filter(|node| !node.is_firm() && !told.contains(&node.id));
    let suspected = suspected.map(|node| Item { tag: Some("not certain"), ..Item::new(&node.label) });
    list(conflicts.chain(questions).chain(suspected))
}
