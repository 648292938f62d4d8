//! Compares the options: which is cheapest, which the person's own priorities lean to, and what would change that.

mod bounds;
mod cells;
mod chart;
mod gaps;
mod interval;
mod kinds;
mod lines;
mod margins;
pub mod placing;
pub(super) mod questions;
mod reasoning;
mod timing;
mod totals;
mod trade;
mod units;
pub mod worksheet;

use std::collections::HashMap;

pub use chart::{Axis, Cumulative, Sensitivity};
pub use gaps::in_cell;
pub use interval::Interval;
pub use lines::{Counted, Uncountable, counted_in, months_in};
pub use margins::{Flip, Materiality};
pub use reasoning::duration;
use rust_decimal::Decimal;
use serde::Serialize;
pub use totals::{OptionTotals, unplaced};
pub use trade::{Trade, goals};
pub use units::is_usable_rate;

use super::{cause::Rivals, grounds};
use crate::{
    NodeId,
    graph::{Ending, Graph, Inquiry, Node, Topic},
    quantity::Unit,
};

/// With no horizon given, a leaning must hold from one year to ten.
const ANY_HORIZON: [u32; 2] = [12, 120];

#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    pub node: NodeId,
    pub state: DecisionState,
    pub options: Vec<OptionTotals>,
    /// The unit of every total.
    pub unit: Option<Unit>,
    pub horizon_months: Option<u32>,
    /// The option that costs least, once they are compared like for like.
    pub cheapest: Option<NodeId>,
    /// The cheapest, unless something else that matters to the person tells otherwise or is still to be weighed.
    pub leaning: Option<NodeId>,
    pub trade: Trade,
    /// Why the sums do not yet say which is cheapest.
    pub obstacle: Option<Obstacle>,
    pub payback: Option<Payback>,
    /// For each figure that could take the leaning away, the value at which it would.
    pub flips: Vec<Flip>,
    /// Something that the recorded decision rested on has changed since.
    pub undercut: bool,
    /// Where each option is in `options`.
    places: HashMap<NodeId, usize>,
    /// For each option, at each of the horizons: how far its total could move before the leaning goes.
    margins: HashMap<NodeId, [Decimal; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum DecisionState {
    Open,
    /// No open unknown could change the choice. It is still the person's to make.
    Ready,
    Decided,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Obstacle {
    Uncountable(Uncountable),
    /// This has not been asked, or was asked of one option and not answered for another.
    Gap(Topic),
    /// One option is cheaper soon and another in the long run.
    Horizon,
    /// The ranges overlap, and this figure accounts for most of that.
    Overlap(NodeId),
}

/// When the option that is dearer at first has made up the difference, on the middle of each range.
#[derive(Clone, Debug, PartialEq)]
pub struct Payback {
    pub option: NodeId,
    pub against: NodeId,
    pub months: Decimal,
}

/// Other values to try. They change nothing that is stored.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WhatIf {
    pub values: HashMap<NodeId, Decimal>,
    pub horizon_months: Option<u32>,
}

impl Decision {
    pub fn of(graph: &Graph) -> Option<Self> {
        Self::supposing(graph, &WhatIf::default())
    }

    pub fn supposing(graph: &Graph, what_if: &WhatIf) -> Option<Self> {
        Self::beside(graph, what_if, &Rivals::of(graph))
    }

    pub(super) fn beside(graph: &Graph, what_if: &WhatIf, rivals: &Rivals) -> Option<Self> {
        let node = graph.decision()?;
        let horizon_months =
            what_if.horizon_months.or(graph.horizon_months()).map(|it| it.clamp(1, crate::limits::HORIZON_MONTHS));
        let totals = totals::totals(graph, &node.id, &what_if.values, horizon_months);
        let mut decision = Self {
            node: node.id.clone(),
            state: DecisionState::Open,
            places: totals.options.iter().enumerate().map(|(place, option)| (option.id.clone(), place)).collect(),
            margins: HashMap::new(),
            options: totals.options,
            unit: totals.unit,
            horizon_months,
            cheapest: None,
            leaning: None,
            trade: Trade::None,
            obstacle: totals.uncountable.map(Obstacle::Uncountable),
            payback: None,
            flips: Vec::new(),
            undercut: false,
        };
        decision.compare(graph);
        decision.state = decision.state_in(graph, node, rivals);
        decision.undercut = graph.ending(Inquiry::Choice).is_some_and(|ending| decision.undercuts(graph, ending));
        Some(decision)
    }

    pub fn option(&self, id: &NodeId) -> Option<&OptionTotals> {
        self.options.get(*self.places.get(id)?)
    }

    /// The options that are still in the running.
    pub fn standing(&self) -> impl Iterator<Item = &OptionTotals> + Clone {
        self.options.iter().filter(|option| !option.is_out)
    }

    /// The ends of the time over which a leaning must hold.
    pub fn horizons(&self) -> [u32; 2] {
        self.horizon_months.map_or(ANY_HORIZON, |months| [months; 2])
    }

    /// The months at which a leaning must hold: the horizon, or else the end of each year.
    fn checkpoints(&self) -> impl DoubleEndedIterator<Item = u32> + use<> {
        let [first, last] = self.horizons();
        (0..=(last - first) / 12).map(move |year| first + 12 * year)
    }

    fn compare(&mut self, graph: &Graph) {
        self.obstacle = self.obstacle.take().or_else(|| self.find_gap(graph).map(Obstacle::Gap));
        if self.obstacle.is_some() || self.options.len() < 2 {
            return;
        }
        let standing: Vec<_> = self.standing().collect();
        if let [only] = standing[..] {
            let only = Some(only.id.clone());
            (self.cheapest, self.leaning) = (only.clone(), only);
            return;
        }
        if !standing.is_empty() && standing.iter().all(|option| option.is_priced) {
            let best = self.throughout(&standing).cloned();
            let obstacle = if best.is_none() { self.obstacle_among(&standing) } else { None };
            (self.payback, self.cheapest, self.obstacle) = (payback(&standing), best, obstacle);
        }
        if self.obstacle.is_none() && self.standing().next().is_some() {
            self.trade = self.find_trade(graph);
        }
        self.leaning = match &self.trade {
            Trade::None | Trade::CostDecides => self.cheapest.clone(),
            Trade::Prefers(option) => Some(option.clone()),
            Trade::ToAsk | Trade::Undecided => None,
        };
        if self.leaning == self.cheapest {
            self.margins = self.find_margins();
            self.flips = self.find_flips();
        }
    }

    /// The option that is cheapest at every checkpoint.
    fn throughout<'a>(&self, options: &[&'a OptionTotals]) -> Option<&'a NodeId> {
        let mut winners = self.checkpoints().map(|months| cheapest(options, |option| option.over(months)));
        let first = winners.next()??;
        winners.all(|winner| winner == Some(first)).then_some(first)
    }

    fn obstacle_among(&self, standing: &[&OptionTotals]) -> Option<Obstacle> {
        let middle = |months| cheapest(standing, |option| Interval::exactly(option.over(months).middle()));
        if self.checkpoints().any(|months| middle(months) != middle(self.months())) {
            return Some(Obstacle::Horizon);
        }
        // A range cannot matter in an option that loses on any reading.
        let months = self.checkpoints().rfind(|&months| cheapest(standing, |it| it.over(months)).is_none())?;
        let best_worst_case = standing.iter().map(|option| option.over(months).high).min()?;
        let contenders = standing.iter().filter(|option| option.over(months).low <= best_worst_case);
        let ranges = contenders.flat_map(|option| &option.figures).filter(|it| !it.over(months).width().is_zero());
        let widest = ranges.max_by_key(|figure| (figure.over(months).width(), &figure.node))?;
        // An exact price is only as sure as its count.
        let vague = widest.factors.first().filter(|_| widest.stated.width().is_zero());
        Some(Obstacle::Overlap(vague.unwrap_or(&widest.node).clone()))
    }

    /// What must be asked to get past the obstacle.
    pub fn obstacle_topic(&self) -> Option<Topic> {
        Some(match self.obstacle.clone()? {
            Obstacle::Horizon => Topic::Horizon,
            Obstacle::Gap(topic) => topic,
            Obstacle::Uncountable(Uncountable::Unplaced(figure)) => Topic::Place(figure),
            Obstacle::Uncountable(Uncountable::NoFactor(figure, kind)) => Topic::Factor { figure, kind },
            Obstacle::Uncountable(Uncountable::NoRate { from, to }) => Topic::Rate { from, to },
            // The conflict is a question of its own.
            Obstacle::Uncountable(Uncountable::Disputed(_)) => return None,
            Obstacle::Uncountable(Uncountable::Ambiguous(figure) | Uncountable::TooLarge(figure))
            | Obstacle::Overlap(figure) => Topic::Figure(figure),
        })
    }

    fn state_in(&self, graph: &Graph, node: &Node, rivals: &Rivals) -> DecisionState {
        let in_doubt = graph.conflicts().next().is_some() || graph.confirmations().next().is_some();
        let is_being_asked = graph.focus().is_some_and(|focus| focus.id == node.id);
        let is_material =
            |unknown: &Node| !rivals.is_spent(graph, unknown) && self.materiality(graph, unknown) != Materiality::None;
        if graph.ending(Inquiry::Choice).is_some() || node.is_firm() {
            DecisionState::Decided
        } else if in_doubt
            || is_being_asked
            || self.obstacle.is_some()
            || self.trade == Trade::ToAsk
            || graph.unsettled().any(is_material)
        {
            DecisionState::Open
        } else {
            DecisionState::Ready
        }
    }

    /// What a decision rests on besides the evidence: which options stand, and how each of their figures counts.
    pub(crate) fn grounds(&self, graph: &Graph) -> Vec<(NodeId, String)> {
        let options = self.options.iter().map(|it| grounds::mark(&it.id, &(graph.label(&it.id), it.is_out)));
        let lines = self.options.iter().flat_map(|option| option.figures.iter().map(move |line| (option, line)));
        let lines = lines.map(|(option, line)| {
            let total = Interval::total([line.over(self.months())].into_iter());
            grounds::mark(&line.node, &(&option.id, total.low.normalize(), total.high.normalize()))
        });
        options.chain(lines).collect()
    }

    fn undercuts(&self, graph: &Graph, ending: &Ending) -> bool {
        let chosen = ending.outcome.nodes().first();
        let turned_away = match self.leaning.as_ref() {
            Some(_) => self.leaning != ending.leaning && self.leaning.as_ref() != chosen,
            // Losing a leaning that the person went against takes nothing from their choice. Nor does one that an
            // earlier version gave without comparing like for like.
            None => chosen.is_some() && ending.leaning.as_ref() == chosen && !ending.grounds.is_empty(),
        };
        let is_later = |id: &NodeId| graph.node(id).is_some_and(Node::is_evidence) && !ending.rested_on.contains(id);
        let is_hit = |option: &OptionTotals| option.is_out || option.reasons_against.iter().any(is_later);
        let is_hit = chosen.is_some_and(|chosen| self.option(chosen).is_none_or(is_hit));
        let is_flagged = graph.node(&self.node).is_some_and(|node| node.flagged);
        is_flagged || turned_away || is_hit || grounds::have_moved(graph, ending, &self.grounds(graph))
    }
}

/// The option whose worst case beats every other's best case.
fn cheapest<'a>(options: &[&'a OptionTotals], total: impl Fn(&OptionTotals) -> Interval) -> Option<&'a NodeId> {
    let best = options.iter().min_by_key(|option| total(option).high)?;
    let worst_case = total(best).high;
    options.iter().all(|other| other.id == best.id || total(other).low > worst_case).then_some(&best.id)
}

fn payback(options: &[&OptionTotals]) -> Option<Payback> {
    options.iter().all(|option| option.is_straight()).then_some(())?;
    let costs = |option: &OptionTotals| (option.one_off().middle(), option.yearly().middle());
    let to_run = options.iter().min_by_key(|option| (costs(option).1, costs(option).0))?;
    let to_start = options.iter().min_by_key(|option| costs(option))?;
    let (extra, saving) = (costs(to_run).0 - costs(to_start).0, costs(to_start).1 - costs(to_run).1);
    let months = (extra * Decimal::from(12)).checked_div(saving)?.round_dp(1).normalize();
    Some(Payback { option: to_run.id.clone(), against: to_start.id.clone(), months })
}
