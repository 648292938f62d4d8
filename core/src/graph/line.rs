//! How a figure enters the worksheet of a choice.

use serde::{Deserialize, Serialize};

use super::{Node, Role};
use crate::NodeId;

stored! {
    /// What a figure is. A cost or a gain recurs if its amount has a period.
    #[derive(Copy, Eq, Hash)]
    #[serde(rename_all = "camelCase")]
    pub enum LineKind {
        Cost,
        Gain,
        /// A cost over and above whatever the other options cost in the same row or, with the role of a gain, under it.
        Extra,
        /// Money back at the end, as from a sale.
        BackAtEnd,
        /// Paid at the start and returned at the end.
        Deposit,
        /// Paid only if something goes wrong.
        Loss,
        /// Borrowed, and repaid with interest.
        Loan,
        /// Already paid towards its option's price, so no longer to pay.
        PaidTowards,
        /// Part of a total that is counted.
        Included,
        /// Already spent, whatever is chosen.
        Spent,
        /// No part of the sums.
        Aside,
        /// How many there are of something that is priced each.
        Count,
        /// Of a loss, over the whole time.
        Chance,
        /// How long until the costs up front must be paid again.
        Lasts,
        /// A loan's yearly rate.
        Interest,
        /// How long a payment runs.
        Term,
        /// The time over which the options are compared.
        Horizon,
        /// A ceiling on all that an option costs.
        MostInAll,
        /// A ceiling on the costs up front or, if it has a period, on the recurring ones.
        Most,
        /// A floor under what comes in.
        Least,
    }

    #[derive(Default)]
    #[serde(rename_all = "camelCase", default)]
    pub struct Line {
        /// Absent until the figure has been placed.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub kind: Option<LineKind>,
        /// What the question that it answered suggests that it is. It counts for nothing.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub guess: Option<LineKind>,
        /// The thing that a price is for each of, or that a count counts: "page".
        #[serde(skip_serializing_if = "Option::is_none")]
        pub each: Option<String>,
        /// The months before a recurring figure begins.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub start_months: Option<u32>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub term_months: Option<u32>,
        /// The figure that this is a percentage, the term or the interest of, or that a loan goes towards.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub of: Option<NodeId>,
    }

    /// What is asked of every option, so that they are compared like for like.
    #[derive(Copy, Eq, Hash)]
    #[serde(rename_all = "camelCase")]
    pub enum Row {
        UpFront,
        Recurring,
        MoneyIn,
        Lasts,
        Loss,
    }

    #[derive(Eq, Hash)]
    pub struct Cell {
        pub option: NodeId,
        pub row: Row,
    }
}

impl LineKind {
    pub fn role(self) -> Role {
        match self {
            Self::Cost | Self::Extra | Self::Deposit | Self::Loss | Self::Loan => Role::Cost,
            Self::Gain | Self::BackAtEnd => Role::Gain,
            Self::PaidTowards | Self::Spent => Role::Sunk,
            Self::MostInAll | Self::Most | Self::Least => Role::Limit,
            _ => Role::Neither,
        }
    }

    /// Whether it means nothing until it has an option.
    pub fn needs_option(self) -> bool {
        matches!(self.role(), Role::Cost | Role::Gain) || matches!(self, Self::PaidTowards | Self::Lasts)
    }

    /// Whether a figure of this kind only scales others, so that there is one to a place.
    pub fn is_factor(self) -> bool {
        matches!(self, Self::Count | Self::Chance | Self::Lasts | Self::Interest | Self::Term | Self::Horizon)
    }
}

impl From<Role> for LineKind {
    fn from(role: Role) -> Self {
        match role {
            Role::Cost => Self::Cost,
            Role::Gain => Self::Gain,
            Role::Sunk => Self::Spent,
            Role::Limit => Self::Most,
            Role::Neither => Self::Aside,
        }
    }
}

impl Row {
    pub const ALL: [Self; 5] = [Self::UpFront, Self::Recurring, Self::MoneyIn, Self::Lasts, Self::Loss];

    /// The words that a person sees.
    pub fn name(self) -> &'static str {
        match self {
            Self::UpFront => "Up front",
            Self::Recurring => "Recurring costs",
            Self::MoneyIn => "Money in or back",
            Self::Lasts => "How long it lasts",
            Self::Loss => "Possible loss",
        }
    }
}

impl Cell {
    pub fn new(option: &NodeId, row: Row) -> Self {
        Self { option: option.clone(), row }
    }
}

impl Node {
    /// What this figure is, if anyone has said. One that has only a role, as in a fixture, is the plain kind for that.
    pub fn line_kind(&self) -> Option<LineKind> {
        let by_role = || self.role.filter(|role| *role != Role::Neither && self.amount.is_some()).map(LineKind::from);
        self.line.as_ref().and_then(|line| line.kind).or_else(by_role)
    }

    /// Whether this figure is how much less its option costs than the others.
    pub fn is_saving(&self) -> bool {
        self.line_kind() == Some(LineKind::Extra) && self.role == Some(Role::Gain)
    }

    /// See [`Line::each`].
    pub fn each(&self) -> Option<&str> {
        self.line.as_ref()?.each.as_deref()
    }

    /// See [`Line::of`].
    pub fn base(&self) -> Option<&NodeId> {
        self.line.as_ref()?.of.as_ref()
    }
}
