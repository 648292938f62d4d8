//! Which judgements of a message are worth their cost. Those of the message alone share one pass of the reader for each
//! part; each other question and each earlier statement takes a pass of its own.

use super::{
    gist,
    judgement::{Judgement, Kind, Table},
    message::{Message, Part},
};
use crate::{
    action::needs_reading,
    graph::{Graph, Node, Topic},
    source::{closeness::closest, words::content},
};

/// Of a longer message, this many parts are read from the start, and this many from the end.
const PARTS: (usize, usize) = (5, 2);
/// The most open questions, and earlier statements, that a message is held against.
const QUESTIONS: usize = 4;
const STATEMENTS: usize = 6;
/// Answers to the method's own questions hardly ever conflict, so they get fewer, and only those with a word in common.
const STATEMENTS_FOR_A_CLUE: usize = 2;
/// A part with more clauses than this is cited whole.
const SEARCHED_CLAUSES: usize = 5;

fn parts<'a>(message: &'a Message) -> impl Iterator<Item = &'a Part> {
    let is_read = |place: usize| place < PARTS.0 || place + PARTS.1 >= message.parts.len();
    message.parts.iter().enumerate().filter(move |(place, _)| is_read(*place)).map(|(_, part)| part)
}

pub(super) fn first(graph: &Graph, message: &Message, _: &Table) -> Vec<Judgement> {
    let kinds: &[_] = match message.topic() {
        _ if message.is_opening(graph) => &[Kind::Aim],
        Some(Topic::Sufficiency) => &[Kind::Enough],
        Some(Topic::Conflict { .. }) => &[Kind::Mending],
        Some(Topic::Confirm(_)) => &[Kind::Answer],
        _ if message.asked.is_some_and(Node::asks_for_clues) => &[Kind::Doubt],
        _ if message.asked.is_some() => &[Kind::Answer, Kind::Reply, Kind::Doubt],
        _ => &[],
    };
    let mut listed = Vec::new();
    for part in parts(message) {
        let phrases = part.clauses.iter().flat_map(|clause| message.phrases(clause));
        listed.extend([Kind::Danger].iter().chain(kinds).map(|kind| Judgement::of(*kind, &part.span)));
        listed.extend(phrases.map(|phrase| Judgement::of(Kind::Role, &phrase)));
        listed.extend(message.words(&part.span).iter().map(|word| Judgement::of(Kind::Name, word)));
    }
    let (questions, statements, most) = candidates(graph, message);
    let read: Vec<_> = parts(message).collect();
    let whole = read.iter().map(|part| message.text(&part.span)).chain(message.asked.map(|it| it.label.as_str()));
    let whole = whole.collect::<Vec<_>>().join(" ");
    for (kind, nodes, most) in [(Kind::Other, questions, QUESTIONS), (Kind::Conflict, statements, most)] {
        for node in closest(&whole, &nodes, Node::statement, most) {
            let part = closest(&node.statement(), &read, |part| message.text(&part.span).into(), 1);
            listed.extend(part.iter().map(|part| Judgement::against(kind, &part.span, &node.id)));
        }
    }
    listed
}

/// The questions that a message might answer, the statements that it might go against, and how many of those to try.
fn candidates<'a>(graph: &'a Graph, message: &Message) -> (Vec<&'a Node>, Vec<&'a Node>, usize) {
    let is_another = |node: &&Node| message.asked.is_none_or(|asked| asked.id != node.id);
    let statements = graph.evidence().filter(|node| node.is_firm()).filter(is_another);
    let questions = graph.unsettled().filter(|node| node.asks.is_none()).filter(is_another);
    match message.topic() {
        _ if message.is_opening(graph) => Default::default(),
        // The reply is about those very statements.
        Some(Topic::Conflict { .. } | Topic::Confirm(_)) => Default::default(),
        topic if needs_reading(graph, topic) => (questions.collect(), statements.collect(), STATEMENTS),
        Some(Topic::Unknown(_)) => {
            let said = content(&message.said.text);
            let near = statements.filter(|node| !content(&node.label).is_disjoint(&said));
            (Vec::new(), near.collect(), STATEMENTS_FOR_A_CLUE)
        }
        _ => Default::default(),
    }
}

/// Whether a message that is held against the graph was held against less than all of it, or not read to its end.
pub(super) fn is_partial(graph: &Graph, message: &Message) -> bool {
    let (questions, statements, _) = candidates(graph, message);
    let has_more = questions.len() > QUESTIONS || statements.len() > STATEMENTS;
    parts(message).count() < message.parts.len() || (has_more && needs_reading(graph, message.topic()))
}

/// Where a part bears on another question or statement, the same judgement of each of its clauses.
pub(super) fn second(_: &Graph, message: &Message, table: &Table) -> Vec<Judgement> {
    let mut listed = Vec::new();
    for part in parts(message).filter(|part| (2..=SEARCHED_CLAUSES).contains(&part.clauses.len())) {
        for kind in [Kind::Other, Kind::Conflict] {
            for (node, _) in table.against(kind, &part.span).filter(|(_, odds)| gist::bears(odds)) {
                listed.extend(part.clauses.iter().map(|clause| Judgement::against(kind, clause, node)));
            }
        }
    }
    listed
}
