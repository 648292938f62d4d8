//! An edge: how one node bears on another.

use serde::{Deserialize, Serialize};

use crate::NodeId;

stored! {
    /// Read as "from *relationship* to".
    #[derive(Copy, Eq, Hash)]
    #[serde(rename_all = "snake_case")]
    pub enum Relationship {
        /// A fact to the situation, or to the unknown that it bears on.
        Supports,
        /// A later statement to an earlier one that cannot also be true.
        Contradicts,
        /// The situation or a decision to an unknown.
        DependsOn,
        /// An option to its decision.
        ContainedIn,
        /// A figure, or an unknown that asks for one, to its option.
        AppliesTo,
        /// A reason to the option that it speaks for.
        Favours,
        /// A reason to an option, or evidence to an explanation, that it speaks against.
        CountsAgainst,
        /// A limit to an option that breaks it.
        RulesOut,
        /// An explanation to the situation.
        Explains,
        /// Evidence to an explanation that it fits.
        Fits,
        /// Evidence to an explanation on which, by the person's account, it has no bearing.
        SaysNothing,
        /// An explanation to an unknown that must come out as yes if the explanation holds.
        ExpectsYes,
        /// An explanation to an unknown that must come out as no if the explanation holds.
        ExpectsNo,
        /// A later statement to the earlier one whose place it took.
        Replaces,
        /// Any other link.
        #[serde(other)]
        RelatesTo,
    }

    #[derive(Eq, Hash)]
    pub struct Edge {
        #[serde(rename = "fromNodeId")]
        pub from: NodeId,
        #[serde(rename = "toNodeId")]
        pub to: NodeId,
        #[serde(deserialize_with = "crate::lenient::names::loose")]
        pub relationship: Relationship,
    }
}

impl Edge {
    pub fn new(from: &NodeId, relationship: Relationship, to: &NodeId) -> Self {
        Self { from: from.clone(), to: to.clone(), relationship }
    }
}

impl Relationship {
    /// The words that a person sees between the two labels.
    pub fn name(self) -> &'static str {
        match self {
            Self::Supports => "bears on",
            Self::Contradicts => "conflicts with",
            Self::DependsOn => "depends on",
            Self::ContainedIn => "is an option for",
            Self::AppliesTo => "belongs to",
            Self::Favours => "speaks for",
            Self::CountsAgainst => "speaks against",
            Self::RulesOut => "rules out",
            Self::Explains => "may explain",
            Self::Fits => "fits",
            Self::SaysNothing => "says nothing about",
            Self::ExpectsYes => "expects a yes to",
            Self::ExpectsNo => "expects a no to",
            Self::Replaces => "replaces",
            Self::RelatesTo => "relates to",
        }
    }
}
