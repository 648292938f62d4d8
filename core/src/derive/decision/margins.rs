//! How safe the leaning is: how far each figure must move to take it away, and which unknowns could.

use std::collections::HashMap;

use rust_decimal::Decimal;

use super::{Counted, Decision, OptionTotals};
use crate::{
    NodeId,
    graph::{Graph, Node, Parked, Relationship, Role},
    limits::LARGEST_FIGURE,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Flip {
    pub figure: NodeId,
    /// In the figure's own unit and period.
    pub at: Decimal,
    /// Whether the leaning goes when the figure is above `at`, rather than below.
    pub above: bool,
}

/// Whether the answer to an unknown could change which option is preferred.
#[derive(Clone, Debug, PartialEq)]
pub enum Materiality {
    None,
    Possible,
    /// It asks for a figure, which matters if it changes its option's total by more than this.
    Over(Decimal),
}

impl Decision {
    /// How much better each rival could get, and how much worse the leaning option, before the leaning goes.
    pub(super) fn find_margins(&self) -> HashMap<NodeId, [Decimal; 2]> {
        let Some(leaning) = self.leaning.as_ref().and_then(|id| self.option(id)) else { return HashMap::new() };
        let gaps = |rival: &OptionTotals| self.horizons().map(|it| rival.over(it).low - leaning.over(it).high);
        let rivals = self.standing().filter(|option| option.id != leaning.id);
        let mut margins: HashMap<_, _> = rivals.map(|rival| (rival.id.clone(), gaps(rival))).collect();
        let narrowest = margins.values().copied().reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1])]);
        margins.extend(narrowest.map(|margin| (leaning.id.clone(), margin)));
        margins
    }

    pub(super) fn find_flips(&self) -> Vec<Flip> {
        let figures = self.standing().flat_map(|option| option.figures.iter().map(move |figure| (option, figure)));
        let mut owners: HashMap<_, usize> = HashMap::new();
        let uses = figures.clone().flat_map(|(_, figure)| figure.factors.iter().chain([&figure.node]));
        uses.for_each(|id| *owners.entry(id).or_default() += 1);
        // A figure that several lines share moves them together.
        let own = figures.filter(|(_, figure)| owners[&figure.node] == 1);
        own.filter_map(|(option, figure)| self.flip(option, figure)).collect()
    }

    fn flip(&self, option: &OptionTotals, figure: &Counted) -> Option<Flip> {
        let in_its_terms = |sum: Decimal, months| sum.checked_div(figure.weight(months).abs());
        let margins = self.margins.get(&option.id)?.iter().zip(self.horizons());
        let room = margins.filter_map(|(&margin, months)| in_its_terms(margin, months)).min()?;
        let leads = self.leaning.as_ref() == Some(&option.id);
        let above = leads == (figure.role == Role::Cost);
        let at = if above { figure.stated.high.checked_add(room) } else { figure.stated.low.checked_sub(room) }?;
        // The option that is ahead may break a limit before a rival overtakes it.
        let headroom = option.headroom(figure.recurs()).filter(|_| leads && above && figure.is_firm);
        let at_limit = headroom.and_then(|headroom| figure.stated.low.checked_add(in_its_terms(headroom, 12)?));
        let at = at_limit.map_or(at, |at_limit| at_limit.min(at)).round_dp(8).normalize();
        let is_in_reach = if above { at <= LARGEST_FIGURE.into() } else { at > Decimal::ZERO };
        is_in_reach.then(|| Flip { figure: figure.node.clone(), at, above })
    }

    /// Nothing is gained by asking what cannot be known, so that is never material.
    pub fn materiality(&self, graph: &Graph, unknown: &Node) -> Materiality {
        if unknown.parked == Some(Parked::Unknowable) { Materiality::None } else { self.bearing(graph, unknown) }
    }

    /// What the answer could change, if it were known.
    pub(crate) fn bearing(&self, graph: &Graph, unknown: &Node) -> Materiality {
        let options = graph.targets(&unknown.id, Relationship::AppliesTo).filter_map(|option| self.option(&option.id));
        let options: Vec<_> = options.collect();
        match (&options[..], unknown.role, &self.leaning) {
            ([_, ..], ..) if options.iter().all(|option| option.is_out) => Materiality::None,
            ([option], Some(role @ (Role::Cost | Role::Gain)), Some(leaning)) => {
                // A further cost of an option that is behind, or gain of the one that is ahead, only widens the gap.
                let narrows = (option.id == *leaning) == (role == Role::Cost);
                let margins = self.margins.get(&option.id).into_iter().flatten().copied();
                let limits = [false, true].map(|recurring| option.headroom(recurring).filter(|_| role == Role::Cost));
                let least = margins.chain(limits.into_iter().flatten()).min();
                least.filter(|_| narrows).map_or(Materiality::None, Materiality::Over)
            }
            _ => Materiality::Possible,
        }
    }
}
