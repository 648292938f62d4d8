//! A node: one thing that is known, suspected or unknown.

use serde::{Deserialize, Serialize};

use super::Line;
use crate::{NodeId, lenient, quantity::Amount, source::Source};

stored! {
    #[derive(Copy, Eq, Hash)]
    #[serde(rename_all = "snake_case")]
    pub enum Kind {
        /// The situation as a whole.
        State,
        Observation,
        Metric,
        /// A question. One that options are `contained_in` is a decision.
        Unknown,
        Option,
        Explanation,
        /// A hard limit or deadline.
        Constraint,
        Goal,
    }

    #[derive(Copy, Eq, Hash, Default)]
    #[serde(rename_all = "snake_case")]
    pub enum Status {
        Known,
        Supported,
        #[default]
        Provisional,
        Unknown,
        Resolved,
        RuledOut,
        /// Replaced by something said later. Kept, but no longer evidence.
        Superseded,
        Parked,
        /// Taken back by the person. Left out of every view and of the file for sharing.
        Retracted,
        /// A suggestion that the engine no longer makes. Left out of every view.
        Withdrawn,
    }

    /// Who raised a node. A doubt that the person voiced is theirs, whoever worded it.
    #[derive(Copy, Eq, Default)]
    #[serde(rename_all = "snake_case")]
    pub enum Origin {
        #[default]
        Person,
        Engine,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum Confidence {
        /// Suggested by the engine.
        Low,
        /// Hedged, or hearsay.
        Medium,
        /// Stated or confirmed.
        High,
    }

    /// How a yes-or-no question came out.
    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum Polarity {
        Yes,
        No,
    }

    /// Why the person put a question aside.
    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum Parked {
        Skipped,
        Unknowable,
        FindingOut,
    }

    /// What a figure means for the option that it `applies_to`.
    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum Role {
        Cost,
        Gain,
        /// Already spent, so the same whatever is chosen.
        Sunk,
        /// The most that any option may cost.
        Limit,
        Neither,
    }

    /// Which of the method's own questions an unknown is.
    #[derive(Copy, Eq, Hash)]
    #[serde(rename_all = "camelCase")]
    pub enum Asks {
        Change,
        Contrast,
        Detail,
        Difference,
        Tried,
        Oddity,
        /// An open question that the adviser worded.
        FollowUp,
        /// Whether trying the explanation that `expects_yes` of it cured the problem.
        Trial,
        /// Whether the option that it `applies_to` is worth its `amount` more than the cheapest.
        Trade,
    }

    /// What the adviser thinks of an explanation. The person's own links override it.
    #[derive(Default)]
    #[serde(rename_all = "camelCase", default)]
    pub struct Advice {
        /// Its place among the adviser's ideas, from 0 for the likeliest.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub rank: Option<u32>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        pub fits: Vec<NodeId>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        pub against: Vec<NodeId>,
    }

    #[serde(rename_all = "camelCase")]
    pub struct Node {
        pub id: NodeId,
        pub kind: Kind,
        #[serde(default)]
        pub status: Status,
        pub label: String,
        /// For an unknown, why it matters.
        #[serde(default, deserialize_with = "lenient::or_default", skip_serializing_if = "String::is_empty")]
        pub description: String,
        #[serde(default, deserialize_with = "lenient::or_default")]
        pub origin: Origin,
        /// What a resolved unknown turned out to be.
        #[serde(default, deserialize_with = "lenient::text", skip_serializing_if = "Option::is_none")]
        pub value: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub polarity: Option<Polarity>,
        #[serde(default, deserialize_with = "lenient::or_default", skip_serializing_if = "Vec::is_empty")]
        pub sources: Vec<Source>,
        /// How to ask about an unknown, where its label is not the question.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub question: Option<String>,
        /// A cheap way to find out about an unknown, or to try an explanation.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub check: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub parked: Option<Parked>,
        /// The figure that a metric states.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub amount: Option<Amount>,
        /// What the figure means; on an unknown, what the figure that it asks for would mean.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub role: Option<Role>,
        /// Parts of the label that the model added to the person's words.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub added: Vec<String>,
        /// Something that this rested on has changed, and the person has not looked at it since.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub flagged: bool,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub asks: Option<Asks>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub line: Option<Line>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub advice: Option<Advice>,
    }
}

impl Node {
    /// A node raised by the person, with nothing but a label.
    pub fn new(id: NodeId, kind: Kind, status: Status, label: impl Into<String>) -> Self {
        Self {
            id,
            kind,
            status,
            label: label.into(),
            description: String::new(),
            origin: Origin::Person,
            value: None,
            polarity: None,
            sources: Vec::new(),
            question: None,
            check: None,
            parked: None,
            amount: None,
            role: None,
            added: Vec::new(),
            flagged: false,
            asks: None,
            line: None,
            advice: None,
        }
    }

    /// Neither taken back nor withdrawn.
    pub fn is_shown(&self) -> bool {
        !matches!(self.status, Status::Retracted | Status::Withdrawn)
    }

    /// Still part of the picture: shown, and not replaced.
    pub fn is_live(&self) -> bool {
        self.is_shown() && self.status != Status::Superseded
    }

    /// An open question of the search for a cause. Each clause of its answer is a clue, with a node of its own.
    pub fn asks_for_clues(&self) -> bool {
        self.asks.is_some_and(|asks| !matches!(asks, Asks::Trial | Asks::Trade))
    }

    /// An unknown that may be asked.
    pub fn is_open(&self) -> bool {
        self.kind == Kind::Unknown && matches!(self.status, Status::Unknown | Status::Provisional)
    }

    /// An unknown with no answer yet, parked or not.
    pub fn is_unsettled(&self) -> bool {
        self.is_open() || (self.kind == Kind::Unknown && self.status == Status::Parked)
    }

    /// Stated without a hedge, or confirmed.
    pub fn is_firm(&self) -> bool {
        matches!(self.status, Status::Known | Status::Supported | Status::Resolved)
    }

    /// Something that the person holds to be so: a fact, a figure, a limit or an answer.
    pub fn is_evidence(&self) -> bool {
        match self.kind {
            Kind::Observation | Kind::Metric | Kind::Constraint => self.is_live(),
            Kind::Unknown => self.is_firm() && self.value.is_some() && !self.asks_for_clues(),
            Kind::State | Kind::Option | Kind::Explanation | Kind::Goal => false,
        }
    }

    pub fn confidence(&self) -> Confidence {
        match (self.origin, self.status) {
            _ if self.is_firm() => Confidence::High,
            (Origin::Engine, _) => Confidence::Low,
            (Origin::Person, Status::Provisional) => Confidence::Medium,
            (Origin::Person, _) => Confidence::High,
        }
    }

    /// The label, with the answer if there is one.
    pub fn statement(&self) -> String {
        match &self.value {
            Some(value) if self.kind == Kind::Unknown => format!("{} {value}", self.label),
            _ => self.label.clone(),
        }
    }
}

impl Kind {
    /// The word that a person sees.
    pub fn name(self) -> &'static str {
        match self {
            Self::State => "Situation",
            Self::Observation => "Fact",
            Self::Metric => "Figure",
            Self::Unknown => "Question",
            Self::Option => "Option",
            Self::Explanation => "Explanation",
            Self::Constraint => "Limit",
            Self::Goal => "Goal",
        }
    }
}

impl Polarity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Yes => "yes",
            Self::No => "no",
        }
    }
}

impl Status {
    /// The word that a person sees.
    pub fn name(self) -> &'static str {
        match self {
            Self::Known => "known",
            Self::Supported => "supported",
            Self::Provisional => "not certain",
            Self::Unknown => "open",
            Self::Resolved => "settled",
            Self::RuledOut => "ruled out",
            Self::Superseded => "replaced",
            Self::Parked => "put aside",
            Self::Retracted => "taken back",
            Self::Withdrawn => "withdrawn",
        }
    }
}

impl Role {
    /// The words that a person sees.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cost => "a cost",
            Self::Gain => "a gain",
            Self::Sunk => "already spent",
            Self::Limit => "a limit",
            Self::Neither => "not counted",
        }
    }
}
