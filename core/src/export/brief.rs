//! The outline of the brief, for a reader who was not there. It holds plain text only: each renderer escapes all of it.

use super::corrected::corrected;
use crate::{
    NodeId,
    derive::{
        Assessment,
        cause::{Standing, trial},
        decision::{DecisionState, worksheet},
    },
    graph::{Ending, Graph, Inquiry, Kind, Node, Parked, Relationship, Status},
    log::Investigation,
    source::words::{listed, quoted},
    understanding::Understanding,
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
    /// The person's own paragraphs.
    Quote(Vec<String>),
    List(Vec<Item>),
}

pub(super) struct Item {
    pub text: String,
    /// Its standing, in a word or two.
    pub tag: Option<&'static str>,
    pub details: Vec<String>,
}

impl Item {
    fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), tag: None, details: Vec::new() }
    }
}

pub(super) fn outline(investigation: &Investigation, assessment: &Assessment) -> Brief {
    let graph = investigation.graph();
    let understanding = Understanding::of(investigation, assessment);
    let sections = [
        ("Where it stands", outcome(graph, assessment)),
        ("The situation", situation(investigation)),
        ("Current Understanding", account(&understanding)),
        ("The options", list(graph.of_kind(Kind::Option).map(|node| option(graph, assessment, node)))),
        ("Possible explanations", explanations(graph, assessment)),
        ("Still open", open(graph)),
        ("What was corrected", list(corrected(investigation))),
    ];
    let sections = sections.into_iter().filter(|(_, blocks)| !blocks.is_empty());
    Brief {
        title: investigation.title(),
        sections: sections.map(|(heading, blocks)| Section { heading, blocks }).collect(),
        footer:
            "Made with Confidence Engine from one person’s account, which it has not checked. “You” is that person."
                .into(),
    }
}

fn list(items: impl IntoIterator<Item = Item>) -> Vec<Block> {
    let items: Vec<_> = items.into_iter().collect();
    if items.is_empty() { Vec::new() } else { vec![Block::List(items)] }
}

fn situation(investigation: &Investigation) -> Vec<Block> {
    let graph = investigation.graph();
    let paragraphs: Vec<_> =
        investigation.description().lines().filter(|line| !line.trim().is_empty()).map(String::from).collect();
    let aims = graph.nodes().filter(|node| node.is_live() && matches!(node.kind, Kind::Goal | Kind::Constraint));
    let aims = list(aims.map(|node| Item::new(format!("{}: {}", node.kind.name(), node.label))));
    (!paragraphs.is_empty()).then_some(Block::Quote(paragraphs)).into_iter().chain(aims).collect()
}

fn outcome(graph: &Graph, assessment: &Assessment) -> Vec<Block> {
    let mut blocks = Vec::new();
    if let Some(decision) = &assessment.decision {
        blocks.push(Block::Paragraph(format!("The choice: {}", graph.label(&decision.node))));
        if let Some(ending) = graph.ending(Inquiry::Choice) {
            blocks.extend(ended(graph, ending, decision.undercut));
        } else {
            let leaning = decision.leaning.as_ref().map(|id| format!(" It leans to {}.", quoted(graph.label(id))));
            let state = match decision.state {
                DecisionState::Open => "Not decided yet.",
                DecisionState::Ready => "Not decided yet, and no open question would change the choice.",
                DecisionState::Decided => "Decided.",
            };
            blocks.push(Block::Verdict(state.to_owned() + &leaning.unwrap_or_default()));
            blocks.extend(list(decision.reasoning(graph).into_iter().map(Item::new)));
        }
    }
    if let Some(ending) = graph.ending(Inquiry::Cause) {
        blocks.extend(ended(graph, ending, assessment.rivals.undercut));
    } else if graph.seeks_cause() {
        blocks.push(Block::Verdict("No cause has been settled on yet.".into()));
    }
    blocks
}

/// The record of an ending: what the person had before them at the time, not what is derived now.
fn ended(graph: &Graph, ending: &Ending, undercut: bool) -> Vec<Block> {
    let labels = |ids: &[NodeId]| listed(ids.iter().map(|id| quoted(graph.label(id))), "and");
    let chosen = ending.outcome.nodes();
    let verdict = match chosen {
        [] => format!("{}.", ending.outcome.name()),
        _ => format!("{}: {}.", ending.outcome.name(), labels(chosen)),
    };
    let against = ending.leaning.as_ref().filter(|leaning| !chosen.is_empty() && !chosen.contains(leaning));
    let notes = [
        against
            .map(|leaning| format!("This went against the figures, which leaned to {}.", quoted(graph.label(leaning)))),
        (!ending.still_unknown.is_empty()).then(|| format!("Unknown at the time: {}", labels(&ending.still_unknown))),
        undercut.then(|| "Something that this rested on has changed since, so it needs another look.".to_owned()),
    ];
    let reasons = list(ending.reasoning.iter().map(Item::new));
    [Block::Verdict(verdict)]
        .into_iter()
        .chain(reasons)
        .chain(notes.into_iter().flatten().map(Block::Paragraph))
        .collect()
}

/// The model's prose reads as a paragraph. The plain version is a list of what was said, and reads best as one.
fn account(understanding: &Understanding) -> Vec<Block> {
    if understanding.sentences.iter().any(|sentence| !sentence.plain) {
        return vec![Block::Paragraph(understanding.text())];
    }
    let sentences = list(understanding.sentences.iter().map(|sentence| Item::new(&sentence.text)));
    sentences.into_iter().chain(understanding.selection.clone().map(Block::Paragraph)).collect()
}

fn option(graph: &Graph, assessment: &Assessment, option: &Node) -> Item {
    let figures = graph.pointing_to(&option.id, Relationship::AppliesTo).filter_map(|figure| {
        let meaning = worksheet::meaning(graph, figure, figure.line_kind()?, figure.base());
        Some(format!("{}, {meaning}: {}", worksheet::figure_text(figure), quoted(&figure.label)))
    });
    let reasons = [
        ("For", Relationship::Favours),
        ("Against", Relationship::CountsAgainst),
        ("Ruled out by", Relationship::RulesOut),
    ];
    let reasons = reasons.into_iter().flat_map(|(lead, relationship)| {
        graph.pointing_to(&option.id, relationship).map(move |reason| format!("{lead}: {}", reason.statement()))
    });
    let is_chosen = graph.ending(Inquiry::Choice).is_some_and(|ending| ending.outcome.nodes().contains(&option.id));
    let tag = (assessment.status(option) == Status::RuledOut).then_some("ruled out").or(is_chosen.then_some("chosen"));
    Item { text: option.label.clone(), tag, details: figures.chain(reasons).collect() }
}

fn explanations(graph: &Graph, assessment: &Assessment) -> Vec<Block> {
    let rivals = &assessment.rivals;
    // Once the cause is confirmed, the untried suspects are of no use to the reader.
    let is_found = rivals.confirmed().next().is_some();
    let standing = rivals.shortlist().filter(|it| !is_found || it.standing == Standing::Confirmed);
    let items = standing.chain(rivals.explanations.iter().filter(|it| it.is_out())).filter_map(|rival| {
        let node = graph.node(&rival.id)?;
        let grounds = [("For", &rival.supported_by), ("Against", &rival.weakened_by)].into_iter();
        let grounds = grounds.flat_map(|(lead, ids)| {
            ids.iter().filter_map(|id| graph.node(id)).map(move |it| format!("{lead}: {}", it.statement()))
        });
        let added = listed(node.added.iter().map(|words| quoted(words)), "and");
        let added = (!added.is_empty()).then(|| format!("Goes beyond what was said: {added}"));
        let trial = rival.is_to_try.then(|| format!("To try: {}", trial::wording(node)));
        Some(Item {
            text: node.label.clone(),
            tag: Some(rival.standing.name()),
            details: grounds.chain(added).chain(trial).collect(),
        })
    });
    list(items)
}

fn open(graph: &Graph) -> Vec<Block> {
    let conflicts = graph.conflicts().map(|(earlier, later)| Item {
        tag: Some("disputed"),
        ..Item::new(format!("{} conflicts with {}.", quoted(&later.statement()), quoted(&earlier.statement())))
    });
    let questions = graph.unsettled().filter(|it| !it.asks_for_clues()).map(|unknown| {
        let tag = unknown.parked.map(|why| match why {
            Parked::Skipped => "skipped",
            Parked::Unknowable => "can’t be known",
            Parked::FindingOut => "being found out",
        });
        let why = Some(unknown.description.clone()).filter(|why| !why.is_empty());
        let check = unknown.check.as_ref().map(|check| format!("To find out: {check}"));
        Item { text: unknown.label.clone(), tag, details: why.into_iter().chain(check).collect() }
    });
    let suspected = graph.nodes().filter(|node| node.is_evidence() && !node.is_firm());
    let suspected = suspected.map(|node| Item { tag: Some("not certain"), ..Item::new(&node.label) });
    list(conflicts.chain(questions).chain(suspected))
}
