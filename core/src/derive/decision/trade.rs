//! What is not money. Code says what a dearer option costs the person, and only they say whether it is worth that.

use rust_decimal::Decimal;

use super::{Decision, Interval, OptionTotals};
use crate::{
    NodeId,
    graph::{Asks, Graph, Kind, Polarity, Relationship},
    source::words::{listed, quoted},
};

/// How the things that matter to the person stand against the sums.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Trade {
    /// They have named nothing but money.
    #[default]
    None,
    ToAsk,
    /// They say that this option does best on them, and is worth whatever more it costs.
    Prefers(NodeId),
    /// They say that no dearer option is worth it.
    CostDecides,
    /// They cannot say, so only their values can settle it.
    Undecided,
}

/// What the person said matters most, in quotation marks.
pub fn goals(graph: &Graph) -> String {
    listed(graph.of_kind(Kind::Goal).take(3).map(|goal| quoted(&goal.label)), "and")
}

impl Decision {
    /// How much more an option costs than the cheapest, over the longest time in view.
    pub fn premium(&self, option: &OptionTotals) -> Option<Interval> {
        let (cheapest, months) = (self.option(self.cheapest.as_ref()?)?, self.horizons()[1]);
        Some(if cheapest.id == option.id {
            Interval::default()
        } else {
            option.over(months).minus(cheapest.over(months))
        })
    }

    /// The least that the person could spend on top of the cheapest option to have another.
    pub fn least_premium(&self) -> Option<Interval> {
        let dearer = self.standing().filter(|option| Some(&option.id) != self.cheapest.as_ref());
        dearer.filter_map(|option| self.premium(option)).min_by_key(|premium| premium.high)
    }

    /// An answer holds until a goal is added, or the price of the trade moves against it.
    pub(super) fn find_trade(&self, graph: &Graph) -> Trade {
        let latest =
            graph.nodes().rfind(|node| node.is_live() && (node.kind == Kind::Goal || node.asks == Some(Asks::Trade)));
        let Some(answer) = latest.filter(|_| graph.of_kind(Kind::Goal).next().is_some()) else { return Trade::None };
        let option = graph.targets(&answer.id, Relationship::AppliesTo).next().and_then(|it| self.option(&it.id));
        let then = answer.amount.as_ref().map_or(Decimal::ZERO, |amount| amount.high);
        match (answer.polarity, option.filter(|option| !option.is_out)) {
            _ if answer.parked.is_some() => Trade::Undecided,
            (Some(Polarity::Yes), Some(option)) if self.premium(option).is_none_or(|now| now.high <= then) => {
                Trade::Prefers(option.id.clone())
            }
            (Some(Polarity::No), Some(option))
                if self.cheapest.as_ref() == Some(&option.id)
                    && self.least_premium().is_none_or(|now| now.high >= then) =>
            {
                Trade::CostDecides
            }
            _ => Trade::ToAsk,
        }
    }
}
