//! The parts of each contribution that are not shared, and the way from old spans to new ones.
//!
//! Several nodes can quote the same words. The narrowest quote decides, and between equals the struck one. So an
//! answer loses the figure that was taken out of it, while a figure that stands outlives the sentence around it.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
};

use unicode_segmentation::UnicodeSegmentation;

use super::{GAP, struck::Struck};
use crate::{
    ContributionId, NodeId,
    graph::{Kind, Node, Origin},
    log::Investigation,
    quantity,
    source::{
        Source, Span,
        words::{spelling, words},
    },
};

pub(super) struct Cuts<'a> {
    original: &'a Investigation,
    pub cuts: HashMap<&'a ContributionId, Cut>,
    /// The nodes that stand, and keep a part of some struck wording.
    pub holders: HashSet<&'a NodeId>,
}

/// What a node makes of a span. Of two claims on as many bytes, the later kind wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    /// What is struck was picked out of these words, and is claimed by itself.
    AroundStruck,
    /// A name that stands was picked out of them.
    AroundStanding,
    /// A struck name put them another way.
    Reworded,
    Stands,
    Struck,
}

impl Claim {
    fn cuts(self) -> bool {
        !matches!(self, Self::AroundStanding | Self::Stands)
    }
}

impl<'a> Cuts<'a> {
    pub fn of(struck: &Struck<'a>) -> Self {
        let (original, graph) = (struck.original, struck.graph);
        let mut all = Self { original, cuts: HashMap::new(), holders: HashSet::new() };
        // Each claim has the width by which it is ranked. Sums and names have none, so they outrank every quote.
        let mut claims: HashMap<_, Vec<(usize, Claim, Span, &Node)>> = HashMap::new();
        for (node, source) in struck.wordings.iter().flat_map(|(node, all)| all.iter().map(move |it| (*node, *it))) {
            let Some(quote) = all.span(source) else { continue };
            let deleted = struck.present(node).and_then(|now| deleted_words(source, now));
            let (own, is_one_of_several) = match deleted {
                Some(words) => {
                    (words.into_iter().map(|it| quote.start + it.start..quote.start + it.end).collect(), true)
                }
                None => all.own_parts(node, source),
            };
            let claim = match is_one_of_several {
                true if !own.is_empty() => Claim::AroundStruck,
                true => Claim::Reworded,
                false => Claim::Struck,
            };
            let own = own.into_iter().map(|span| (0, Claim::Struck, span, node));
            claims.entry(&source.contribution_id).or_default().extend(own.chain([(quote.len(), claim, quote, node)]));
        }
        // The situation, the decision and a suggestion only repeat what the person said.
        let is_theirs = |it: &&Node| (it.origin == Origin::Person || it.value.is_some()) && it.kind != Kind::State;
        for node in graph.nodes().filter(is_theirs).filter(|it| it.is_live() && !graph.is_decision(it)) {
            for source in struck.own_quotes(node) {
                let Some((claims, quote)) = claims.get_mut(&source.contribution_id).zip(all.span(source)) else {
                    continue;
                };
                claims.extend(all.own_parts(node, source).0.into_iter().map(|span| (0, Claim::Stands, span, node)));
                let claim = if is_a_name(node, source) { Claim::AroundStanding } else { Claim::Stands };
                claims.push((quote.len(), claim, quote, node));
            }
        }
        for said in original.contributions() {
            if graph.is_retracted(&said.id) {
                all.cuts.insert(&said.id, Cut::new(&said.text, std::iter::once(0..said.text.len())));
            } else if let Some(mut claims) = claims.remove(&said.id) {
                claims.sort_by_key(|(width, claim, ..)| (Reverse(*width), *claim));
                let mut marks = vec![Claim::Stands; said.text.len()];
                for (_, claim, span, node) in claims {
                    if claim == Claim::Stands && marks[span.clone()].contains(&Claim::Struck) {
                        all.holders.insert(&node.id);
                    }
                    marks[span].fill(claim);
                }
                let is_cut: Vec<_> = marks.iter().map(|claim| claim.cuts()).collect();
                all.cuts.insert(&said.id, Cut::marked(&said.text, &is_cut));
            }
        }
        all
    }

    /// Where a figure's sum or an option's name is in a quote, and whether the quote may be about others too.
    fn own_parts(&self, node: &Node, source: &Source) -> (Vec<Span>, bool) {
        let Some((own, quote)) = node.amount.as_ref().zip(self.span(source)) else {
            let is_a_name = is_a_name(node, source);
            return (self.span_of(&node.label, source).into_iter().filter(|_| is_a_name).collect(), is_a_name);
        };
        let sums = quantity::parse(&source.quote)
            .into_iter()
            .filter(|it| it.amount.unit == own.unit || it.amount.low == own.low);
        let (same, others): (Vec<_>, Vec<_>) =
            sums.partition(|it| (it.amount.low, it.amount.high) == (own.low, own.high));
        (same.iter().map(|it| quote.start + it.range.start..quote.start + it.range.end).collect(), !others.is_empty())
    }

    /// Where a quote is in its contribution, if the log holds that.
    pub fn span(&self, source: &Source) -> Option<Span> {
        let text = &self.original.contribution(&source.contribution_id)?.text;
        let stated = source.start.filter(|&start| text.get(start..).is_some_and(|it| it.starts_with(&source.quote)));
        stated.or_else(|| text.find(&source.quote)).map(|start| start..start + source.quote.len())
    }

    /// Where some wording is in a contribution, if it was lifted from this quote.
    pub fn span_of(&self, wording: &str, source: &Source) -> Option<Span> {
        let (quote, within) = (self.span(source)?, locate(wording, &source.quote)?);
        Some(quote.start + within.start..quote.start + within.end)
    }
}

/// Whether the label picks one thing out of the quote, as "Tom" does out of "Tom or Ann?".
pub(super) fn is_a_name(node: &Node, source: &Source) -> bool {
    matches!(node.kind, Kind::Option | Kind::Explanation) && spelling(&node.label) != spelling(&source.quote)
}

/// The words of a quote that an edit did not keep, if it kept most. Those it was made to be rid of.
fn deleted_words(source: &Source, now: &Node) -> Option<Vec<Span>> {
    let kept: HashSet<_> = words(&now.statement()).collect();
    let (kept, deleted): (Vec<_>, Vec<_>) = placed_words(&source.quote).partition(|(word, _)| kept.contains(word));
    (1..kept.len()).contains(&deleted.len()).then(|| deleted.into_iter().map(|(_, span)| span).collect())
}

pub(super) fn placed_words(text: &str) -> impl Iterator<Item = (String, Span)> {
    text.unicode_word_indices().map(|(start, word)| (words(word).collect(), start..start + word.len()))
}

/// Where the words of `wording` stand together in `quote`, with the signs that cling to them, such as "£" and "%".
fn locate(wording: &str, quote: &str) -> Option<Span> {
    let (wanted, held) = (words(wording).collect::<Vec<_>>(), placed_words(quote).collect::<Vec<_>>());
    // With a space around every word, a search of the text is a search for whole words.
    let spaced = |words: &mut dyn Iterator<Item = &String>| words.fold(" ".to_owned(), |all, word| all + word + " ");
    let all = spaced(&mut held.iter().map(|(word, _)| word));
    let first = all[..all.find(&spaced(&mut wanted.iter()))?].matches(' ').count();
    let (start, end) = (held.get(first)?.1.start, held.get(first + wanted.len().checked_sub(1)?)?.1.end);
    let clings = |letter: char| !letter.is_whitespace() && !letter.is_alphanumeric();
    Some(quote[..start].trim_end_matches(clings).len()..quote.len() - quote[end..].trim_start_matches(clings).len())
}

/// A text with parts cut out.
pub(super) struct Cut {
    pub text: String,
    /// Each part that was cut and the gap that stands for it, in order.
    gaps: Vec<(Span, Span)>,
}

impl Cut {
    fn new(original: &str, parts: impl IntoIterator<Item = Span>) -> Self {
        let (mut text, mut gaps, mut done) = (String::new(), Vec::new(), 0);
        for part in parts {
            text += &original[done..part.start];
            done = part.end;
            gaps.push((part, text.len()..text.len() + GAP.len()));
            text += GAP;
        }
        Self { text: text + &original[done..], gaps }
    }

    /// Cuts the runs of marked bytes, less the space and punctuation around each, which keep the sentences apart.
    pub fn marked(text: &str, marked: &[bool]) -> Self {
        let is_filler = |letter: char| letter.is_whitespace() || ".,;:!?".contains(letter);
        let (mut parts, mut end): (Vec<Span>, _) = (Vec::new(), 0);
        for run in marked.chunk_by(|a, b| a == b) {
            end += run.len();
            let words = text[end - run.len()..end].trim_start_matches(is_filler);
            let part = end - words.len()..end - words.len() + words.trim_end_matches(is_filler).len();
            match parts.last_mut() {
                _ if !run[0] || part.is_empty() => {}
                Some(last) if text[last.end..part.start].trim().is_empty() => last.end = part.end,
                _ => parts.push(part),
            }
        }
        Self::new(text, parts)
    }

    /// The parts of the original that were cut.
    pub fn parts(&self) -> impl Iterator<Item = &Span> {
        self.gaps.iter().map(|(part, _)| part)
    }

    pub fn touches(&self, span: &Span) -> bool {
        let next = self.gaps.partition_point(|(part, _)| part.end <= span.start);
        self.gaps.get(next).is_some_and(|(part, _)| part.start < span.end)
    }

    /// Where a span of the original now is. An end that was cut moves out to take in the whole gap.
    pub fn moved(&self, span: &Span) -> Span {
        self.place(span.start, |gap| gap.start)..self.place(span.end, |gap| gap.end)
    }

    fn place(&self, byte: usize, if_cut: fn(&Span) -> usize) -> usize {
        match self.gaps[..self.gaps.partition_point(|(part, _)| part.start < byte)].last() {
            None => byte,
            Some((part, gap)) if byte < part.end => if_cut(gap),
            Some((part, gap)) => gap.end + (byte - part.end),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spans_before_across_inside_and_after_a_cut_still_quote_the_text() {
        let cut = Cut::new("één twee drie", std::iter::once(6..10));
        let quote = |span| &cut.text[cut.moved(&span)];
        assert_eq!(quote(0..6), "één ");
        assert_eq!(quote(0..8), "één [taken back]");
        assert_eq!(quote(7..9), "[taken back]");
        assert_eq!(quote(10..15), " drie");
        assert!(cut.touches(&(9..12)) && !cut.touches(&(0..6)) && !cut.touches(&(10..15)));
    }

    #[test]
    fn wording_is_located_by_whole_words_with_its_signs() {
        let quote = "Rented, and rent is £900 (up 5%) now";
        assert_eq!(locate("Rent is 900", quote).map(|span| &quote[span]), Some("rent is £900"));
        assert_eq!(locate("900 up 5", quote).map(|span| &quote[span]), Some("£900 (up 5%)"));
        assert_eq!(locate("rent now", quote), None);
        assert_eq!(locate("?", quote), None);
    }
}
