//! A contribution cut up for reading: into parts that fit the reader, clauses, and phrases.

use unicode_segmentation::UnicodeSegmentation;

use super::judgement::{Judgement, Kind};
use crate::{
    graph::{Graph, Node, Topic},
    log::Contribution,
    source::{Span, clauses, trimmed, words::shorten},
    task::Query,
};

/// With its question, a part of this many bytes fits the reader.
const PART_BYTES: usize = 480;
/// The most characters of a question or a statement that the reader is shown.
pub(super) const QUOTED: usize = 200;

pub(super) struct Message<'a> {
    pub said: &'a Contribution,
    /// The unknown that it answers, other than a decision.
    pub asked: Option<&'a Node>,
    question: Option<String>,
    pub parts: Vec<Part>,
}

/// Some consecutive clauses.
pub(super) struct Part {
    pub span: Span,
    pub clauses: Vec<Span>,
}

pub(super) fn parts(text: &str) -> Vec<Part> {
    let mut parts: Vec<Part> = Vec::new();
    for clause in clauses(text) {
        match parts.last_mut().filter(|part| clause.end - part.span.start <= PART_BYTES) {
            Some(part) => {
                part.span.end = clause.end;
                part.clauses.push(clause);
            }
            None => parts.push(Part { span: clause.clone(), clauses: vec![clause] }),
        }
    }
    parts
}

/// A judgement of some `words` of a text, which is shown the whole `part` that they are in.
pub(super) fn within(kind: Kind, context: &[&str], text: &str, part: &Span, words: &Span) -> Query {
    Query { span: words.start - part.start..words.end - part.start, ..kind.query(context, &text[part.clone()]) }
}

impl<'a> Message<'a> {
    pub fn of(graph: &'a Graph, said: &'a Contribution) -> Self {
        let asked = said.answering.as_ref().and_then(|asked| match &asked.topic {
            Topic::Unknown(id) => graph.node(id).filter(|node| !graph.is_decision(node)),
            _ => None,
        });
        // As it was put, a question of the method has advice around it.
        let label = asked.filter(|node| node.asks.is_some()).map(|node| &node.label);
        let question = label.or(said.answering.as_ref().map(|it| &it.text)).map(|it| shorten(it, 2 * QUOTED));
        Self { said, asked, question, parts: parts(&said.text) }
    }

    pub fn topic(&self) -> Option<&Topic> {
        self.said.answering.as_ref().map(|asked| &asked.topic)
    }

    /// The opening is filed by its form at once, and read afterwards.
    pub fn is_opening(&self, graph: &Graph) -> bool {
        graph.situation().and_then(|it| it.sources.first()).is_some_and(|it| it.contribution_id == self.said.id)
    }

    pub fn text(&self, span: &Span) -> &str {
        &self.said.text[span.clone()]
    }

    /// A clause cut at its commas and before a "but". People who type fast seldom use full stops.
    pub fn phrases(&self, clause: &Span) -> Vec<Span> {
        let text = self.text(clause);
        let cuts = text.match_indices(' ').map(|(at, _)| at);
        let cuts: Vec<_> = cuts.filter(|&at| text[..at].ends_with(',') || text[at..].starts_with(" but ")).collect();
        let spans = [0].into_iter().chain(cuts.clone()).zip(cuts.into_iter().chain([text.len()]));
        let spans = spans.map(|(start, end)| trimmed(&self.said.text, clause.start + start..clause.start + end));
        spans.filter(|span| self.text(span).contains(char::is_alphanumeric)).collect()
    }

    pub fn words(&self, span: &Span) -> Vec<Span> {
        let bounds = self.text(span).split_word_bound_indices().filter(|(_, word)| !word.trim().is_empty());
        bounds.map(|(at, word)| span.start + at..span.start + at + word.len()).collect()
    }

    pub fn query(&self, graph: &Graph, Judgement { kind, words, about }: &Judgement) -> Query {
        let question: Vec<_> = self.question.as_deref().into_iter().collect();
        let about = about.as_ref().and_then(|id| graph.node(id));
        let about = about.map(|node| shorten(&node.statement(), QUOTED)).unwrap_or_default();
        // Only a question about the situation says what a short reply is about.
        let subject = &question[..question.len().min(usize::from(self.asked.is_some()))];
        match kind {
            Kind::Other => kind.query(&[&[about.as_str()], subject].concat(), self.text(words)),
            Kind::Conflict => kind.query(&[subject, &[self.text(words)]].concat(), &about),
            Kind::Reply => kind.query(&[self.text(words)], &question.concat()),
            Kind::Role | Kind::Name => {
                let part = &self.parts[self.parts.partition_point(|part| part.span.end <= words.start)];
                within(*kind, &question, &self.said.text, &part.span, words)
            }
            _ => kind.query(&question, self.text(words)),
        }
    }
}
