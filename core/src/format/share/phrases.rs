//! Finds words that were copied with no span to follow, whatever became of their case, spacing and punctuation.

use std::collections::{HashMap, HashSet};

use unicode_segmentation::UnicodeSegmentation;

use super::cuts::Cut;
use crate::source::{Span, words::words};

/// A longer phrase is kept in pieces, which bounds the work at each word of a text.
const MOST_WORDS: usize = 48;
/// The start of a phrase counts as the phrase when an ellipsis follows this many words.
const SHORTENED_WORDS: usize = 3;

/// A tree of words. State 0 is its root.
#[derive(Default)]
pub(super) struct Phrases {
    next: HashMap<usize, HashMap<String, usize>>,
    states: usize,
    ends: HashSet<usize>,
}

impl Phrases {
    pub fn add(&mut self, phrase: &str) {
        for piece in words(phrase).collect::<Vec<_>>().chunks(MOST_WORDS) {
            let end = piece.iter().fold(0, |state, word| {
                *self.next.entry(state).or_default().entry(word.clone()).or_insert_with(|| {
                    self.states += 1;
                    self.states
                })
            });
            self.ends.insert(end);
        }
    }

    /// Forgets every phrase that occurs in `text`.
    pub fn allow_within(&mut self, text: &str) {
        let words = placed_words(text);
        for start in 0..words.len() {
            for state in self.walk(&words[start..]).collect::<Vec<_>>() {
                self.ends.remove(&state);
            }
        }
    }

    /// Forgets the phrase that is the whole of `text`.
    pub fn allow(&mut self, text: &str) {
        let words = placed_words(text);
        let state = words.len().checked_sub(1).and_then(|last| self.walk(&words).nth(last));
        self.ends.remove(&state.unwrap_or_default());
    }

    /// `text` with a gap for each phrase in it.
    pub fn blank(&self, text: &str) -> String {
        let words = if self.ends.is_empty() { Vec::new() } else { placed_words(text) };
        let mut parts: Vec<Span> = Vec::new();
        for start in 0..words.len() {
            let matched = self.walk(&words[start..]).zip(&words[start..]).zip(1..);
            let matched = matched.filter(|((state, (_, word)), count)| {
                self.ends.contains(state) || (*count >= SHORTENED_WORDS && text[word.end..].starts_with('…'))
            });
            let Some(((_, (_, last)), _)) = matched.last() else { continue };
            match parts.last_mut() {
                Some(part) if part.end > words[start].1.start => part.end = part.end.max(last.end),
                _ => parts.push(words[start].1.start..last.end),
            }
        }
        Cut::new(text, parts).text
    }

    /// The state after each word, for as long as the words follow some phrase.
    fn walk(&self, words: &[(String, Span)]) -> impl Iterator<Item = usize> {
        words.iter().scan(0, |state, (word, _)| {
            *state = *self.next.get(state)?.get(word)?;
            Some(*state)
        })
    }
}

fn placed_words(text: &str) -> Vec<(String, Span)> {
    text.unicode_word_indices().map(|(start, word)| (words(word).collect(), start..start + word.len())).collect()
}

/// Where the words of `wording` stand together in `quote`, with the signs that cling to them, such as "£" and "%".
pub(super) fn locate(wording: &str, quote: &str) -> Option<Span> {
    let (wanted, held) = (words(wording).collect::<Vec<_>>(), placed_words(quote));
    // With a space around every word, a search of the text is a search for whole words.
    let spaced = |words: &mut dyn Iterator<Item = &String>| words.fold(" ".to_owned(), |all, word| all + word + " ");
    let all = spaced(&mut held.iter().map(|(word, _)| word));
    let first = all[..all.find(&spaced(&mut wanted.iter()))?].matches(' ').count();
    let (start, end) = (held.get(first)?.1.start, held.get(first + wanted.len().checked_sub(1)?)?.1.end);
    let clings = |letter: char| !letter.is_whitespace() && !letter.is_alphanumeric();
    Some(quote[..start].trim_end_matches(clings).len()..quote.len() - quote[end..].trim_start_matches(clings).len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phrase_is_found_recased_and_shortened_but_not_in_part() {
        let mut phrases = Phrases::default();
        phrases.add("the night shift  drinks on duty.");
        assert_eq!(phrases.blank("Is “The night shift drinks on duty” so?"), "Is “[taken back]” so?");
        assert_eq!(phrases.blank("“The night shift drinks…”"), "“[taken back]…”");
        assert_eq!(phrases.blank("The night shift is short."), "The night shift is short.");
        phrases.allow_within("I still say the night shift drinks on duty");
        assert_eq!(phrases.blank("The night shift drinks on duty"), "The night shift drinks on duty");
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
