//! The check on text that the model or code wrote, and that may repeat whatever was in view at the time.
//!
//! A word, a pair of words or a number is secret if it was struck, and nothing that is shared had it first. Numbers
//! are compared by value, and words also by their stems.

use std::collections::{HashMap, HashSet};

use rust_decimal::Decimal;

use super::cuts::{Cut, placed_words};
use crate::{
    quantity,
    source::{
        Span,
        words::{is_grammar, stems},
    },
};

#[derive(Clone, PartialEq, Eq, Hash)]
enum Term {
    Word(String),
    Stem(String),
    Pair(String, String),
    Number(Decimal),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Author {
    Model,
    /// Code's own words tell nothing. What it quotes and its sums may.
    Code,
}

#[derive(Default)]
pub(super) struct Words {
    public: HashSet<Term>,
    /// Each secret, with the number of texts in view that have it.
    secret: HashMap<Term, usize>,
    /// A struck figure is being counted, so any new number may have been worked out from it.
    pub hides_sums: bool,
}

impl Words {
    pub fn allow(&mut self, text: &str) {
        self.public.extend(terms(text).into_iter().map(|(term, _)| term));
    }

    pub fn hide(&mut self, text: &str) {
        self.hide_all(terms(text).into_iter().map(|(term, _)| term));
    }

    /// The model's words for something are not the person's secrets, so these are hidden only where they come together.
    pub fn hide_name(&mut self, name: &str) {
        let terms = terms(name).into_iter().map(|(term, _)| term);
        let (pairs, alone): (Vec<_>, Vec<_>) = terms.partition(|term| matches!(term, Term::Pair(..)));
        self.hide_all(if pairs.is_empty() { alone } else { pairs });
    }

    fn hide_all(&mut self, terms: impl IntoIterator<Item = Term>) {
        for term in terms.into_iter().filter(|term| !self.public.contains(term)) {
            *self.secret.entry(term).or_default() += 1;
        }
    }

    /// A hidden text has gone out of view. Whoever uses its words from now on did not get them there.
    pub fn put_away(&mut self, text: &str) {
        for (term, _) in terms(text) {
            self.secret.entry(term).and_modify(|in_view| *in_view = in_view.saturating_sub(1));
        }
    }

    /// `text` with a gap for each secret in view. Those stay in view for good, since this text has them.
    pub fn blank(&mut self, text: &str, author: Author) -> String {
        let quoted = text.find('“').unwrap_or(text.len())..text.rfind('”').unwrap_or(0);
        let (mut marked, mut passed) = (vec![false; text.len()], Vec::new());
        for (term, span) in terms(text) {
            let is_number = matches!(term, Term::Number(_));
            let is_new_sum = is_number && self.hides_sums && !self.public.contains(&term);
            if !is_new_sum && self.secret.get(&term).is_none_or(|in_view| *in_view == 0) {
                passed.push((term, span));
            } else if is_number || author == Author::Model || quoted.contains(&span.start) {
                *self.secret.entry(term).or_default() += 1;
                marked[span].fill(true);
            }
        }
        self.public.extend(passed.into_iter().filter(|(_, span)| !marked[span.start]).map(|(term, _)| term));
        Cut::marked(text, &marked).text
    }

    pub fn is_safe(&mut self, text: &str, author: Author) -> bool {
        self.blank(text, author) == text
    }

    /// For text that could have been written at any time.
    pub fn was_always_safe(&self, text: &str) -> bool {
        terms(text).iter().all(|(term, _)| !self.secret.contains_key(term))
    }
}

fn terms(text: &str) -> Vec<(Term, Span)> {
    let is_slight = |word: &str| word.len() < 3 && word.bytes().all(|letter| letter.is_ascii_lowercase());
    let words: Vec<_> =
        placed_words(text).filter(|(word, span)| !is_grammar(word) && !is_slight(&text[span.clone()])).collect();
    let pair = |two: &[(String, Span)]| (Term::Pair(two[0].0.clone(), two[1].0.clone()), two[0].1.start..two[1].1.end);
    let mut terms: Vec<_> = words.windows(2).map(pair).collect();
    let number = |value: Decimal, span: &Span| (Term::Number(value.abs().normalize()), span.clone());
    for (word, span) in words {
        let word = word.strip_suffix("'s").unwrap_or(&word);
        if word.contains(char::is_numeric) {
            // The digits of "GB4471" tell by themselves. Those of "A4" do not.
            let tells = |value: &Decimal| word.starts_with(char::is_numeric) || *value >= Decimal::ONE_THOUSAND;
            terms.extend(quantity::numbers(word).into_iter().filter(tells).map(|value| number(value, &span)));
        } else {
            terms.extend(stems(word).map(|stem| (Term::Stem(stem), span.clone())));
        }
        terms.push((Term::Word(word.to_owned()), span));
    }
    for sum in quantity::parse(text) {
        terms.extend([sum.amount.low, sum.amount.high].map(|value| number(value, &sum.range)));
    }
    terms
}
