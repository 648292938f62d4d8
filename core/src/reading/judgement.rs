//! The closed judgements that can be made of words, and the table of their results. `reader/kinds.json` has the same.

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{
    NodeId,
    source::Span,
    task::{Chances, Query},
};

/// What is judged, with the context that it is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Kind {
    // Of a person's words, after the question if there was one.
    Answer,
    Doubt,
    Danger,
    Language,
    Aim,
    Enough,
    /// How a conflict is to be mended.
    Mending,
    Role,
    /// Whether a word is part of the name of an option or of a guessed cause.
    Name,
    /// What words do to another question: after that one, and the one that was asked.
    Other,
    /// Of an earlier statement: after the question, and its answer.
    Conflict,
    /// Of a sum's own words, after the question that it answers.
    Sum,
    /// Of the claim that a sum is for an option: after the question, and its answer.
    Owner,
    /// Of a question, after an option.
    AsksFor,
    // Of a retelling and of each of its words, after their source.
    Retelling,
    Word,
    /// Of one claim, after another.
    Claims,
    /// Of a cause, after a clue.
    Bearing,
    /// Of the claim that a trial involves some risky subject, after the trial.
    Trade,
    /// The same as `Answer`, the other way round: of the question, after the words.
    Reply,
}

/// The labels of every kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[rustfmt::skip]
pub(crate) enum Label {
    Yes, No, Value, Guess, Unknown, Elsewhere, Untouched, Doubts,
    None, Voiced, Safe, Danger, English, Foreign, Cause, Choice, Other,
    Enough, More, Mistake, Changed, Earlier, Both, Unsaid,
    Fact, Hedged, Empty, Doubt, Problem, Change, Tried, Option, Limit, Goal, Outside, Begins, Inside,
    Agrees, Conflicts, Another, Its,
    Cost, Gain, Extra, Saving, BackAtEnd, Deposit, Loss, Loan, PaidTowards, Included, Spent, Aside, MostInAll, Most, Least,
    Supported, Added, Same, Opposite, Degree, Different, For, Against, Neither,
}

pub(super) fn name_of(it: impl Serialize) -> String {
    json!(it).as_str().unwrap_or_default().into()
}

pub(super) fn named<T: for<'a> Deserialize<'a>>(name: &str) -> Option<T> {
    T::deserialize(json!(name)).ok()
}

impl Kind {
    pub fn query(self, context: &[&str], words: &str) -> Query {
        let context = context.iter().map(|it| it.to_string()).collect();
        Query { kind: name_of(self), context, words: words.into(), span: 0..0 }
    }
}

/// How likely each label is. A judgement that was not made has none, so it is neither a yes nor a no.
#[derive(Clone, Debug, Default)]
pub(crate) struct Odds {
    pub(super) chances: Vec<(Label, f32)>,
    /// The adviser only picks a label, and is often wrong, so nothing is closed on its word.
    pub(super) is_advisers: bool,
}

impl Odds {
    pub(super) fn read(chances: Chances) -> Self {
        let known = chances.into_iter().filter_map(|(label, chance)| Some((named(&label)?, chance)));
        Self { chances: known.collect(), is_advisers: false }
    }

    pub fn is_absent(&self) -> bool {
        self.chances.is_empty()
    }

    /// The chance that it is one of these.
    pub fn of(&self, labels: &[Label]) -> f32 {
        self.chances.iter().filter(|(label, _)| labels.contains(label)).map(|(_, chance)| chance).sum()
    }

    /// The geometric mean with a second judgement of the same thing, if that was made.
    pub fn along_with(mut self, second: &Self) -> Self {
        if !second.is_absent() {
            self.chances.iter_mut().for_each(|(label, chance)| *chance = (*chance * second.of(&[*label])).sqrt());
            let total = self.chances.iter().map(|(_, chance)| chance).sum::<f32>().max(f32::MIN_POSITIVE);
            self.chances.iter_mut().for_each(|(_, chance)| *chance /= total);
        }
        self
    }

    /// The likeliest label, if it is at least this likely.
    pub fn best(&self, least: f32) -> Option<Label> {
        self.chances.iter().max_by(|a, b| a.1.total_cmp(&b.1)).filter(|best| best.1 >= least).map(|best| best.0)
    }
}

/// One judgement of some words of a contribution.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Judgement {
    pub kind: Kind,
    pub words: Span,
    /// The other question, or the earlier statement.
    pub about: Option<NodeId>,
}

impl Judgement {
    pub fn of(kind: Kind, words: &Span) -> Self {
        Self { kind, words: words.clone(), about: None }
    }

    pub fn against(kind: Kind, words: &Span, node: &NodeId) -> Self {
        Self { about: Some(node.clone()), ..Self::of(kind, words) }
    }
}

#[derive(Default)]
pub(super) struct Table(indexmap::IndexMap<Judgement, Odds>);

impl Table {
    pub fn extend(&mut self, made: impl Iterator<Item = (Judgement, Odds)>) {
        self.0.extend(made.filter(|(_, odds)| !odds.is_absent()));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn odds(&self, kind: Kind, words: &Span) -> Odds {
        self.get(&Judgement::of(kind, words))
    }

    pub fn get(&self, judgement: &Judgement) -> Odds {
        self.0.get(judgement).cloned().unwrap_or_default()
    }

    /// Each node that these words were held against in this way.
    pub fn against<'a>(&'a self, kind: Kind, words: &'a Span) -> impl Iterator<Item = (&'a NodeId, &'a Odds)> {
        let made = self.0.iter().filter(move |(it, _)| it.kind == kind && it.words == *words);
        made.filter_map(|(it, odds)| Some((it.about.as_ref()?, odds)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_and_label_of_the_reader_is_known_here() {
        let kinds: serde_json::Map<_, _> = serde_json::from_str(include_str!("../../../reader/kinds.json")).unwrap();
        for (kind, spec) in kinds {
            assert!(named::<Kind>(&kind).is_some(), "{kind}");
            for label in spec["labels"].as_array().unwrap() {
                assert!(named::<Label>(label.as_str().unwrap()).is_some(), "{label}");
            }
        }
    }
}
