//! Decides what each stretch of a message is, and what it names.

use super::{
    judgement::{Kind, Label, Table},
    message::{Message, Part},
};
use crate::{
    action::{Piece, Sort},
    source::{
        Span,
        words::{content, is_a_shrug},
    },
};

/// Words are left out of the evidence only if they are this sure to tell nothing.
const EMPTY: f32 = 0.9;
/// A hedge lowers what the person said, and a guess adds a suspect, so each must be more than an even chance.
const LIKELY: f32 = 0.6;

const WONDERING: [(Label, Sort); 2] = [(Label::Doubt, Sort::Doubt), (Label::Cause, Sort::Cause)];
const STATING: [(Label, Sort); 7] = [
    (Label::Problem, Sort::Problem),
    (Label::Change, Sort::Change),
    (Label::Tried, Sort::Tried),
    (Label::Option, Sort::Option),
    (Label::Limit, Sort::Limit),
    (Label::Goal, Sort::Goal),
    (Label::Fact, Sort::Fact),
];

#[derive(Clone, Copy, PartialEq)]
enum Mood {
    Empty,
    Wondering,
    Stating,
}

/// Each clause of a part, split only where some of it tells nothing or only wonders.
pub(super) fn of(message: &Message, table: &Table, part: &Part) -> Vec<Piece> {
    let role = |phrase: &Span| table.odds(Kind::Role, phrase);
    let wonder = |phrase: &Span| role(phrase).of(&WONDERING.map(|(label, _)| label));
    let phrases: Vec<_> = part.clauses.iter().map(|clause| message.phrases(clause)).collect();
    // Whether there is a doubt is judged best of the whole. The phrases then say where it is.
    let doubt = table.odds(Kind::Doubt, &part.span);
    let most = phrases.iter().flatten().map(wonder).fold(0.0, f32::max);
    let least = if doubt.of(&[Label::Voiced]) >= LIKELY { LIKELY.min(most).max(f32::MIN_POSITIVE) } else { LIKELY };
    let is_bare_shrug = |phrase: &Span| part.clauses.contains(phrase) && is_a_shrug(message.text(phrase));
    let mood = |phrase: &Span| match () {
        () if wonder(phrase) >= least => Mood::Wondering,
        () if role(phrase).of(&[Label::Empty]) >= EMPTY || is_bare_shrug(phrase) => Mood::Empty,
        () => Mood::Stating,
    };
    let piece = |run: &[Span]| {
        let likeliest = |sorts: &[(Label, Sort)]| {
            let weight = |label| run.iter().map(|it| role(it).of(&[label]) * it.len() as f32).sum::<f32>();
            sorts.iter().max_by(|a, b| weight(a.0).total_cmp(&weight(b.0))).map_or(Sort::Fact, |(_, sort)| *sort)
        };
        // Words that were not read may be a guess, so they are not taken as known.
        let may_hedge = |phrase: &Span| role(phrase).is_absent() || role(phrase).of(&[Label::Hedged]) >= LIKELY;
        let sort = match mood(&run[0]) {
            Mood::Empty => Sort::Empty,
            Mood::Wondering => likeliest(&WONDERING),
            Mood::Stating if run.iter().any(may_hedge) => Sort::Hedged,
            Mood::Stating => likeliest(&STATING),
        };
        let end = run[run.len() - 1].end;
        let span = run[0].start..end - usize::from(message.said.text[..end].ends_with(','));
        Piece { names: names(message, table, &span), span, sort }
    };
    phrases.iter().flat_map(|clause| clause.chunk_by(|a, b| mood(a) == mood(b))).map(piece).collect()
}

fn names(message: &Message, table: &Table, span: &Span) -> Vec<Span> {
    let words = message.words(span).into_iter().map(|word| (table.odds(Kind::Name, &word), word));
    let mut names: Vec<Span> = Vec::new();
    let mut is_open = false;
    for (odds, word) in words {
        let (begins, inside) = (odds.of(&[Label::Begins]), odds.of(&[Label::Inside]));
        let was_open = std::mem::replace(&mut is_open, begins + inside >= 0.5);
        match names.last_mut().filter(|_| was_open && inside >= begins) {
            Some(name) if is_open => name.end = word.end,
            _ => names.extend(is_open.then_some(word)),
        }
    }
    // A stray "the" names nothing.
    let is_a_name = |text: &str| text.contains(' ') || !content(text).is_empty();
    names.retain(|name| message.text(name).contains(char::is_alphabetic) && is_a_name(message.text(name)));
    names
}
