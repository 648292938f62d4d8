//! The sorts of thing that a person can say some words are.

use confidence_core::{NodeId, action::Action, filing::Meaning, graph::Polarity};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Sort {
    Settles(Option<Polarity>),
    Fact,
    Guess,
    Conflict,
    Question,
    Option,
    Explanation,
    Goal,
    Limit,
    SetAside,
}

impl Sort {
    pub const ALL: [Self; 12] = [
        Self::Settles(None),
        Self::Settles(Some(Polarity::Yes)),
        Self::Settles(Some(Polarity::No)),
        Self::Fact,
        Self::Guess,
        Self::Conflict,
        Self::Question,
        Self::Option,
        Self::Explanation,
        Self::Goal,
        Self::Limit,
        Self::SetAside,
    ];
    /// Those that need nothing but their own words.
    pub const ADDED: [Self; 7] =
        [Self::Fact, Self::Guess, Self::Question, Self::Option, Self::Explanation, Self::Goal, Self::Limit];

    pub fn name(self) -> &'static str {
        match self {
            Self::Settles(None) => "Settles a question",
            Self::Settles(Some(Polarity::Yes)) => "Settles a question: yes",
            Self::Settles(Some(Polarity::No)) => "Settles a question: no",
            Self::Fact => "A fact",
            Self::Guess => "A guess",
            Self::Conflict => "Conflicts with an earlier fact",
            Self::Question => "A new question",
            Self::Option => "An option",
            Self::Explanation => "An explanation",
            Self::Goal => "A goal",
            Self::Limit => "A limit",
            Self::SetAside => "Set aside",
        }
    }

    /// The question that draws out words of this sort.
    pub fn prompt(self) -> &'static str {
        match self {
            Self::Guess => "What do you suspect?",
            Self::Question => "What do you need to find out?",
            Self::Option => "What is one thing you could do?",
            Self::Explanation => "What might be causing it?",
            Self::Goal => "What matters most to you?",
            Self::Limit => "What can’t you go beyond?",
            _ => "What do you know for sure?",
        }
    }

    /// Whether the node gets a wording of its own, beside the words that it cites.
    pub fn is_worded(self) -> bool {
        matches!(self, Self::Question | Self::Option | Self::Explanation)
    }

    /// Adds words as this sort, which must be one of [`Sort::ADDED`].
    pub fn add(self, text: String) -> Action {
        let meaning = self.meaning(text.trim(), None).expect("a sort that can be added needs no target");
        Action::Add { text, meaning }
    }

    /// What to file. `target` is the question or earlier fact that the words bear on.
    pub fn meaning(self, wording: &str, target: Option<NodeId>) -> Option<Meaning> {
        let label = || wording.trim_end_matches(['.', ',', ';']).to_owned();
        Some(match self {
            Self::Settles(polarity) => Meaning::Settles { unknown: target?, polarity, sure: true },
            Self::Fact | Self::Guess => Meaning::Fact { hedged: self == Self::Guess, about: target },
            Self::Conflict => Meaning::Conflicts { earlier: target?, sure: true },
            Self::Question => Meaning::Doubt { question: label(), why: String::new() },
            Self::Option => Meaning::Option { label: label(), added: Vec::new() },
            Self::Explanation => Meaning::Explanation { label: label(), added: Vec::new() },
            Self::Goal => Meaning::Goal,
            Self::Limit => Meaning::Limit,
            Self::SetAside => return None,
        })
    }
}
