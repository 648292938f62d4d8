//! The stretch of a message that is read at one time, and the ways of narrowing it.

use super::shortlist::share_a_word;
use crate::{
    filing::{BARE, Item},
    source::{
        Contribution, Span, clauses, trimmed,
        words::{is_yes_or_no, words},
    },
};

/// A long message is read in parts of about this many bytes, so that each fits the model's context with room to spare.
pub(super) const PART_BYTES: usize = 700;

/// Whether some words are as few as "No, not yet". Such an answer need not name its subject, and says nothing else.
pub(super) fn is_bare(text: &str) -> bool {
    words(text).count() <= BARE
}

/// Some consecutive clauses of a contribution.
#[derive(Clone)]
pub(super) struct Part<'a> {
    pub said: &'a Contribution,
    pub clauses: Vec<Span>,
}

impl Part<'_> {
    pub fn span(&self) -> Span {
        self.clauses.first().zip(self.clauses.last()).map_or(0..0, |(first, last)| first.start..last.end)
    }

    pub fn of(&self, span: &Span) -> &str {
        &self.said.text[span.clone()]
    }

    pub fn text(&self) -> String {
        self.clauses.iter().map(|clause| self.of(clause)).collect::<Vec<_>>().join(" ")
    }

    pub fn without(&self, taken: impl Fn(&Span) -> bool) -> Self {
        Self { said: self.said, clauses: self.clauses.iter().filter(|clause| !taken(clause)).cloned().collect() }
    }

    /// The clauses that begin before a byte, and the others.
    pub fn split_at(&self, at: usize) -> (Self, Self) {
        (self.without(|clause| clause.start >= at), self.without(|clause| clause.start < at))
    }

    /// All but the first clause, which is nearly always the answer to the question. Side matters come after it.
    pub fn asides(&self) -> Self {
        self.without(|clause| clause.start == self.span().start)
    }

    /// Where side matters may be: in the asides, unless the part does not open with the answer to the `question`.
    pub fn side(&self, question: &str) -> Self {
        let (asides, opening) = (self.asides(), self.clauses.first().map_or("", |clause| self.of(clause)));
        let comes_to_it_later = !is_bare(opening)
            && !words(opening).take(1).any(|word| is_yes_or_no(&word) || word.starts_with(char::is_numeric))
            && !share_a_word(opening, question)
            && share_a_word(&asides.text(), question);
        if asides.clauses.is_empty() || !self.opens_the_message() || comes_to_it_later { self.clone() } else { asides }
    }

    pub fn opens_the_message(&self) -> bool {
        !self.of(&(0..self.span().start)).contains(char::is_alphanumeric)
    }

    /// Whether it is one clause without a comma, which leaves little room for a side matter.
    pub fn is_lone_clause(&self) -> bool {
        self.finer().clauses.len() == 1
    }

    /// The same words, cut at commas too if they are one clause. People who type fast seldom use full stops.
    pub fn finer(&self) -> Self {
        let [only] = &self.clauses[..] else { return self.clone() };
        let cuts: Vec<_> = self.of(only).match_indices(", ").map(|(at, _)| only.start + at + 1).take(3).collect();
        let starts = [only.start].into_iter().chain(cuts.iter().copied());
        let pieces = starts.zip(cuts.iter().copied().chain([only.end]));
        let pieces = pieces.map(|(start, end)| trimmed(&self.said.text, start..end));
        Self { said: self.said, clauses: pieces.filter(|it| self.of(it).contains(char::is_alphanumeric)).collect() }
    }

    /// The clauses that no item has a share of.
    pub fn unfiled(&self, items: &[Item]) -> Self {
        self.without(|clause| items.iter().any(|item| item.span.contains(&clause.start)))
    }

    /// The clauses, with those that stand next to each other joined.
    pub fn runs(&self) -> Vec<Span> {
        let touch = |a: &Span, b: &Span| !self.of(&(a.end..b.start)).contains(char::is_alphanumeric);
        self.clauses.chunk_by(touch).map(|run| run[0].start..run[run.len() - 1].end).collect()
    }
}

pub(super) fn parts(said: &Contribution) -> Vec<Part<'_>> {
    let mut parts: Vec<Part> = Vec::new();
    for clause in clauses(&said.text) {
        match parts.last_mut().filter(|part| clause.end - part.span().start <= PART_BYTES && part.clauses.len() < 8) {
            Some(part) => part.clauses.push(clause),
            None => parts.push(Part { said, clauses: vec![clause] }),
        }
    }
    parts
}
