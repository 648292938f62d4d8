//! What a graph holds beside nodes and edges.

use std::collections::HashSet;

use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use super::{Cell, Graph, LineKind, Node, Polarity, Row};
use crate::{ContributionId, FindingId, NodeId, quantity::Unit, source::Source};

stored! {
    /// One claim from a contribution, in the person's words.
    #[serde(rename_all = "camelCase")]
    pub struct Finding {
        pub id: FindingId,
        pub text: String,
        #[serde(default)]
        pub contribution_id: ContributionId,
        /// The byte at which `text` starts in the contribution.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub start: Option<usize>,
        /// The question that the words answer, without which "Yes, it does" means nothing.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub answers: Option<String>,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub hedged: bool,
        /// The nodes that cite it.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub node_ids: Vec<NodeId>,
    }

    /// What a question is about.
    #[derive(Eq, Hash)]
    #[serde(rename_all = "camelCase")]
    pub enum Topic {
        Unknown(NodeId),
        Conflict { earlier: NodeId, later: NodeId },
        /// The first reading that waits for the person's yes or no about this node.
        Confirm(NodeId),
        /// A figure that is ambiguous, or too wide or too incomplete to decide on.
        Figure(NodeId),
        Horizon,
        Rate { from: Unit, to: Unit },
        Sufficiency,
        /// Not a question: the person is rewording this node.
        Correction(NodeId),
        /// Whether the person seeks a cause or has a choice to make.
        Aim,
        /// Which sentence of the opening is the problem.
        Problem,
        /// Which of the suspects to try first.
        Pick,
        /// The trial of this explanation.
        Trial(NodeId),
        /// What the person found, when the trial of this explanation worked.
        Found(NodeId),
        Options,
        /// Whether the options were taken down rightly.
        OptionsRead,
        Priority,
        Limits,
        /// Whether this limit rules an option out.
        Limit(NodeId),
        Cell(Cell),
        /// What a cell holds, when its answer gave it no figure.
        Blank(Cell),
        /// Whether this figure, and those told with it, are what they seem.
        Guess(NodeId),
        /// Whose a figure is, and what.
        Place(NodeId),
        /// Something that a figure must be multiplied by.
        Factor { figure: NodeId, kind: LineKind },
        /// Whether anything is missing from the sums.
        Missing,
        /// Not a question: once it is marked, this row is asked of every option.
        Row(Row),
        /// Whether what matters most is worth a dearer option.
        Trade,
    }

    /// A reading that the model was unsure of.
    #[serde(rename_all = "camelCase")]
    pub struct Confirmation {
        /// The node that a yes would change.
        pub node_id: NodeId,
        pub reading: Reading,
        pub source: Source,
    }

    #[serde(rename_all = "camelCase")]
    pub enum Reading {
        /// The words settle the unknown.
        Settles(Option<Polarity>),
        /// The statement is contradicted by this later one.
        ContradictedBy(NodeId),
        /// The option is ruled out by this limit.
        RuledOutBy(NodeId),
    }

    /// One unit of `from` is worth `factor` units of `to`.
    pub struct Rate {
        pub from: Unit,
        pub to: Unit,
        pub factor: Decimal,
    }

    /// Work that follows a turn. The graph remembers which is done, so that none runs twice.
    #[derive(Eq, Hash)]
    #[serde(rename_all = "camelCase")]
    pub enum Chore {
        /// Look in this contribution for danger to life or health.
        Screen(ContributionId),
        /// Suggest explanations. Only version 1 wrote this.
        Explain,
        /// Draft a question that tests this explanation. Only version 1 wrote this.
        Test(NodeId),
        /// Judge whose this figure is, what this question prices, or whether this explanation is safe to try.
        Weigh(NodeId),
        /// Draft further questions, for the given time.
        Draft(u32),
        /// Done for as long as what the job is shown has this fingerprint.
        Advise { job: Job, inputs: String },
    }

    /// Work that is done again when what it is shown changes.
    #[derive(Eq, Hash)]
    #[serde(rename_all = "camelCase")]
    pub enum Job {
        /// Say what the opening is after, which sentence is the problem, and what is only a guess or a doubt.
        Survey,
        /// Draft explanations from the clues.
        Causes,
        /// Word one more open question.
        FollowUp,
        /// Weigh this explanation against the clues, and word its trial.
        Examine(NodeId),
    }

    /// What the person came for.
    #[derive(Copy, Eq)]
    #[serde(rename_all = "camelCase")]
    pub enum Aim {
        /// They have described the situation, and are yet to say.
        Untold,
        Cause,
        Choice,
    }

    /// The two things that an investigation can be after. It may be after both.
    #[derive(Copy, Eq, Hash)]
    #[serde(rename_all = "camelCase")]
    pub enum Inquiry {
        Choice,
        Cause,
    }

    #[serde(rename_all = "camelCase")]
    pub enum Outcome {
        Chose(NodeId),
        NoDecision,
        CauseFound(Vec<NodeId>),
        BestGuess(Vec<NodeId>),
        NotEstablished,
    }

    /// How the person ended an inquiry, and what that rested on at the time.
    #[serde(rename_all = "camelCase")]
    pub struct Ending {
        pub outcome: Outcome,
        pub leaning: Option<NodeId>,
        /// The comparison as it stood, in sentences.
        pub reasoning: Vec<String>,
        pub rested_on: Vec<NodeId>,
        pub still_unknown: Vec<NodeId>,
        /// A fingerprint of how each statement, option or explanation that it rested on stood. Absent in version 1.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub grounds: Vec<(NodeId, String)>,
    }
}

impl Confirmation {
    /// The node that a yes would change, and the statement or limit that it is held against.
    pub fn nodes(&self) -> impl Iterator<Item = &NodeId> {
        let other = match &self.reading {
            Reading::ContradictedBy(other) | Reading::RuledOutBy(other) => Some(other),
            Reading::Settles(_) => None,
        };
        std::iter::once(&self.node_id).chain(other)
    }
}

impl Finding {
    /// A finding of exactly these words, as yet with no id.
    pub fn quoting(source: &Source) -> Self {
        Self {
            id: FindingId::default(),
            text: source.quote.clone(),
            contribution_id: source.contribution_id.clone(),
            start: source.start,
            answers: None,
            hedged: false,
            node_ids: Vec::new(),
        }
    }
}

impl Outcome {
    /// The words that a person sees, before the labels of [`Outcome::nodes`].
    pub fn name(&self) -> &'static str {
        match self {
            Self::Chose(_) => "Decided",
            Self::NoDecision => "Ended without deciding",
            Self::CauseFound(_) => "Cause found",
            Self::BestGuess(_) => "Best remaining guess",
            Self::NotEstablished => "Cause not established",
        }
    }

    pub fn inquiry(&self) -> Inquiry {
        match self {
            Self::Chose(_) | Self::NoDecision => Inquiry::Choice,
            Self::CauseFound(_) | Self::BestGuess(_) | Self::NotEstablished => Inquiry::Cause,
        }
    }

    /// The option or explanations that the person settled on.
    pub fn nodes(&self) -> &[NodeId] {
        match self {
            Self::Chose(option) => std::slice::from_ref(option),
            Self::CauseFound(causes) | Self::BestGuess(causes) => causes,
            Self::NoDecision | Self::NotEstablished => &[],
        }
    }
}

impl Ending {
    /// Whether something that it rested on has since been withdrawn, reopened or disputed.
    pub fn is_shaken(&self, graph: &Graph) -> bool {
        let rested_on: HashSet<_> = self.rested_on.iter().collect();
        rested_on.iter().any(|id| !graph.node(id).is_some_and(Node::is_evidence))
            || graph
                .conflicts()
                .any(|(earlier, later)| rested_on.contains(&earlier.id) && !rested_on.contains(&later.id))
    }
}
