//! What a control can ask for. A question carries these as its buttons, and [`crate::action`] carries them out.

use serde::{Deserialize, Serialize};

use crate::{
    ContributionId, NodeId,
    filing::Meaning,
    graph::{Aim, Cell, Edge, Inquiry, LineKind, Outcome, Parked, Polarity, Rate, Role, Topic},
    quantity::{Amount, Period},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Action {
    /// Puts a question aside.
    Park {
        unknown: NodeId,
        why: Parked,
    },
    /// Moves on from a question that is not about an unknown.
    Dismiss(Topic),
    /// Brings back such a question.
    Revisit(Topic),
    /// Says yes or no to a question or, if words have settled it, which of the two they were.
    Answer {
        unknown: NodeId,
        polarity: Polarity,
    },
    /// Says whether the person seeks a cause or has a choice to make.
    SetAim(Aim),
    /// Makes this unknown the next question, reopening it if need be.
    Ask(NodeId),
    /// Answers the first reading that waits about this node.
    Confirm {
        node: NodeId,
        yes: bool,
    },
    SettleConflict {
        earlier: NodeId,
        later: NodeId,
        verdict: ConflictVerdict,
    },
    /// Stands by a node: clears its flag, owns the words that the model added, and makes a hedged fact firm.
    Accept(NodeId),

    /// Adds words and says what they are, in one go. They pass through the validator.
    Add {
        text: String,
        meaning: Meaning,
    },
    /// Rewords a node or, for a settled question, its answer.
    Edit {
        node: NodeId,
        text: String,
    },
    /// Replaces an unknown with narrower ones.
    Split {
        unknown: NodeId,
        questions: Vec<String>,
    },
    /// Folds one unknown or explanation into another.
    Merge {
        keep: NodeId,
        drop: NodeId,
    },
    /// Unsettles an unknown, or brings back a dropped option or explanation.
    Reopen(NodeId),
    /// Takes an option or explanation out of the running. It stays in view.
    Drop(NodeId),
    /// "None of these": rules out explanations, or clears options that were taken down wrongly.
    DropAll(Vec<NodeId>),
    /// Takes a node back altogether.
    Retract(NodeId),
    /// Takes back all that came from one contribution.
    RetractAnswer(ContributionId),
    Link(Edge),
    Unlink(Edge),
    /// Corrects a cell of the table of evidence against explanations.
    SetFit {
        evidence: NodeId,
        explanation: NodeId,
        fit: Fit,
    },

    /// Says which sentence of the opening is the problem, counted from 0.
    SetProblem(usize),
    /// Makes this explanation's trial the next question.
    Try(NodeId),
    /// Says whether a trial worked.
    Report {
        explanation: NodeId,
        result: Polarity,
    },
    /// Leaves a trial without a verdict: for later, for good, or because it showed nothing either way.
    PutOff {
        explanation: NodeId,
        why: Parked,
    },
    /// The person's word that this is the cause.
    ConfirmCause(NodeId),

    /// Accepts the alternatives that the opening lists, with their sums as costs or as gains.
    TakeOptions(Role),
    /// Adds the option of leaving things as they are.
    AddIdleOption,
    /// Says what some figures are, and whose.
    Place(Vec<Placing>),
    /// Types into a cell of the worksheet, in place of what it held.
    Fill {
        cell: Cell,
        text: String,
    },
    /// Says that these cells hold nothing.
    MarkEmpty(Vec<Cell>),
    /// Says that an option is best on what matters most, and worth its price; that money decides for it; or, with no
    /// option, that the person cannot say.
    #[serde(rename_all = "camelCase")]
    Trade {
        option: Option<NodeId>,
        is_best: bool,
    },
    /// Puts the person's reason on the record of their decision.
    GiveReason(String),
    /// The plainest kinds of [`Action::Place`].
    Assign {
        figure: NodeId,
        role: Role,
        option: Option<NodeId>,
    },
    SetAmount {
        figure: NodeId,
        amount: Amount,
    },
    /// Says that an option with no figures really has no cost of its own.
    CostsNothing(NodeId),
    SetHorizon(Option<u32>),
    SetRate(Rate),
    End(Outcome),
    Resume(Inquiry),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ConflictVerdict {
    EarlierWrong,
    Changed,
    LaterWrong,
    BothTrue,
}

impl ConflictVerdict {
    pub const ALL: [Self; 4] = [Self::EarlierWrong, Self::Changed, Self::LaterWrong, Self::BothTrue];

    pub fn name(self) -> &'static str {
        match self {
            Self::EarlierWrong => "The earlier one was wrong",
            Self::Changed => "It has changed",
            Self::LaterWrong => "The earlier one is right",
            Self::BothTrue => "Both are true",
        }
    }
}

/// Says what a figure is, and whose.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Placing {
    pub figure: NodeId,
    /// Without a kind, the figure is left unplaced and is asked about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<LineKind>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<NodeId>,
    /// See [`crate::graph::Line::of`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub of: Option<NodeId>,
    /// An earlier figure that this one corrects.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replaces: Option<NodeId>,
    /// How often it is paid, where the words did not say.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub per: Option<Period>,
    /// The months before it begins, where the words did not say.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start_months: Option<u32>,
    /// What it counts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub each: Option<String>,
    /// It is a further sum, even if an equal one is counted already.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub besides: bool,
    /// A difference from what the others cost is that much less, and not more.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub less: bool,
}

/// How a clue bears on an explanation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Fit {
    Fits,
    Conflicts,
    SaysNothing,
}
