//! A position among the tokens, and matching of phrases there.
//!
//! A list of phrases is one string, `"per cent|percent|%"`: bars part the phrases and spaces part their tokens.
//! That is far smaller in the wasm file than a slice of strings.

use super::tokens::{Kind, Token};

/// Invariant: any position is valid. Off either end there is only empty text, so looking around never fails.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    tokens: &'a [Token<'a>],
    pub at: isize,
}

impl<'a> Cursor<'a> {
    pub fn new(tokens: &'a [Token<'a>]) -> Self {
        Self { tokens, at: 0 }
    }

    pub fn token(self) -> Option<&'a Token<'a>> {
        self.tokens.get(usize::try_from(self.at).ok()?)
    }

    pub fn step(self, by: isize) -> Self {
        Self { at: self.at + by, ..self }
    }

    pub fn next(self) -> Self {
        self.step(1)
    }

    pub fn back(self) -> Self {
        self.step(-1)
    }

    pub fn text(self) -> &'a str {
        self.token().map_or("", |token| &token.text)
    }

    pub fn typed(self) -> &'a str {
        self.token().map_or("", |token| token.typed)
    }

    pub fn is_word(self) -> bool {
        self.token().is_some_and(|token| token.kind == Kind::Word)
    }

    pub fn is_digits(self) -> bool {
        self.token().is_some_and(|token| token.kind == Kind::Digits)
    }

    /// Whether this token touches the one before.
    pub fn is_glued(self) -> bool {
        self.token().is_some_and(|token| token.blanks == 0)
    }

    /// Whether this is one of the symbols in `list`, touching the tokens on both sides.
    pub fn joins(self, list: &str) -> bool {
        self.is_glued() && self.next().is_glued() && self.is(list)
    }

    pub fn has_capital(self) -> bool {
        self.typed().chars().any(char::is_uppercase)
    }

    pub fn starts_line(self) -> bool {
        self.at == 0 || self.back().text() == "\n"
    }

    pub fn is(self, list: &str) -> bool {
        self.eat(list).is_some()
    }

    /// The position after the longest phrase of `list` that starts here.
    pub fn eat(self, list: &str) -> Option<Self> {
        let first = self.token()?.text.as_str();
        let follow = |phrase: &str| phrase.split(' ').try_fold(self, |at, word| (at.text() == word).then(|| at.next()));
        list.split('|').filter(|phrase| phrase.starts_with(first)).filter_map(follow).max_by_key(|end| end.at)
    }

    /// Steps over a phrase of `list`, if one is here.
    pub fn skip(self, list: &str) -> Self {
        self.eat(list).unwrap_or(self)
    }

    /// The start of the longest phrase of `list` that ends just before here.
    pub fn behind(self, list: &str) -> Option<Self> {
        let follow =
            |phrase: &str| phrase.rsplit(' ').try_fold(self, |at, word| (at.back().text() == word).then(|| at.back()));
        list.split('|').filter_map(follow).min_by_key(|start| start.at)
    }

    pub fn follows(self, list: &str) -> bool {
        self.behind(list).is_some()
    }

    /// The entry of `table` with the longest phrase that starts here, and the position after it.
    pub fn look_up<T: Copy>(self, table: &[(T, &str)]) -> Option<(T, Self)> {
        table.iter().filter_map(|&(value, list)| Some((value, self.eat(list)?))).max_by_key(|(_, end)| end.at)
    }

    /// Whether a phrase of `list` starts within the `reach` tokens before here.
    pub fn recently(self, reach: isize, list: &str) -> bool {
        (1..=reach).any(|distance| self.step(-distance).is(list))
    }

    /// Whether a phrase of `list` starts within `reach` tokens, on either side.
    pub fn near(self, reach: isize, list: &str) -> bool {
        self.step(reach + 1).recently(2 * reach + 1, list)
    }
}
