//! Compares the options: which way the figures lean, how soon that pays back, and what would change it.

mod chart;
mod margins;
mod reasoning;
mod totals;
mod units;

use std::collections::HashMap;

pub use chart::{Axis, Cumulative, Sensitivity};
pub use margins::{Flip, Materiality};
pub use reasoning::duration;
use rust_decimal::Decimal;
use serde::Serialize;
pub use totals::{Counted, Interval, OptionTotals, Uncountable};
pub use units::is_usable_rate;

use super::explanations::Rivals;
use crate::{
    NodeId,
    graph::{Ending, Graph, Inquiry, Node, Topic},
    quantity::Unit,
};

/// With no horizon given, a leaning must hold from one year to ten. Totals are linear in time, so the ends suffice.
const ANY_HORIZON: [u32; 2] = [12, 120];

#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    pub node: NodeId,
    pub state: DecisionState,
    pub options: Vec<OptionTotals>,
    /// The unit of every total.
    pub unit: Option<Unit>,
    pub horizon_months: Option<u32>,
    pub leaning: Option<NodeId>,
    /// Why options that all have figures give no leaning.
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
        let totals = totals::totals(graph, &node.id, &what_if.values);
        let mut decision = Self {
            node: node.id.clone(),
            state: DecisionState::Open,
            places: totals.options.iter().enumerate().map(|(place, option)| (option.id.clone(), place)).collect(),
            margins: HashMap::new(),
            options: totals.options,
            unit: totals.unit,
            horizon_months: what_if
                .horizon_months
                .or(graph.horizon_months())
                .map(|it| it.clamp(1, crate::limits::HORIZON_MONTHS)),
            leaning: None,
            obstacle: totals.uncountable.map(Obstacle::Uncountable),
            payback: None,
            flips: Vec::new(),
            undercut: false,
        };
        decision.compare();
        decision.state = decision.state_in(graph, node, rivals);
        decision.undercut = graph.ending(Inquiry::Choice).is_some_and(|ending| decision.undercuts(graph, node, ending));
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

    fn compare(&mut self) {
        let standing: Vec<_> = self.standing().collect();
        if let ([only], true) = (&standing[..], self.options.len() > 1) {
            (self.leaning, self.obstacle) = (Some(only.id.clone()), None);
            return;
        }
        if standing.len() < 2 || self.obstacle.is_some() || standing.iter().any(|option| option.figures.is_empty()) {
            return;
        }
        let [soon, late] = self.horizons().map(|months| cheapest(&standing, |option| option.over(months)));
        let leaning = soon.filter(|_| soon == late).cloned();
        let obstacle = if leaning.is_none() { self.obstacle_among(&standing) } else { None };
        (self.payback, self.leaning, self.obstacle) = (payback(&standing), leaning, obstacle);
        self.margins = self.find_margins();
        self.flips = self.find_flips();
    }

    fn obstacle_among(&self, standing: &[&OptionTotals]) -> Option<Obstacle> {
        let middle = |total: Interval| Interval { low: total.middle(), high: total.middle() };
        let [soon, late] = self.horizons().map(|months| cheapest(standing, |option| middle(option.over(months))));
        if soon != late {
            return Some(Obstacle::Horizon);
        }
        // A range cannot matter in an option that loses on any reading.
        let months = self.horizons().into_iter().rfind(|&months| cheapest(standing, |it| it.over(months)).is_none())?;
        let best_worst_case = standing.iter().map(|option| option.over(months).high).min()?;
        let contenders = standing.iter().filter(|option| option.over(months).low <= best_worst_case);
        let ranges = contenders.flat_map(|option| &option.figures).filter(|figure| !figure.stated.width().is_zero());
        let widest = ranges.max_by_key(|figure| (figure.over(months).width(), &figure.node))?;
        Some(Obstacle::Overlap(widest.node.clone()))
    }

    /// What must be asked to get past the obstacle.
    pub fn obstacle_topic(&self) -> Option<Topic> {
        Some(match self.obstacle.clone()? {
            Obstacle::Horizon => Topic::Horizon,
            Obstacle::Uncountable(Uncountable::NoRate { from, to }) => Topic::Rate { from, to },
            // The conflict is a question of its own.
            Obstacle::Uncountable(Uncountable::Disputed(_)) => return None,
            Obstacle::Uncountable(
                Uncountable::Ambiguous(figure) | Uncountable::NoUsage(figure) | Uncountable::TooLarge(figure),
            )
            | Obstacle::Overlap(figure) => Topic::Figure(figure),
        })
    }

    fn state_in(&self, graph: &Graph, node: &Node, rivals: &Rivals) -> DecisionState {
        let in_doubt = graph.conflicts().next().is_some() || graph.confirmations().next().is_some();
        let is_being_asked = graph.focus().is_some_and(|focus| focus.id == node.id);
        let is_material = |unknown: &Node| {
            !rivals.is_spent(graph, &unknown.id) && self.materiality(graph, unknown) != Materiality::None
        };
        if graph.ending(Inquiry::Choice).is_some() || node.is_firm() {
            DecisionState::Decided
        } else if in_doubt || is_being_asked || self.obstacle.is_some() || graph.unsettled().any(is_material) {
            DecisionState::Open
        } else {
            DecisionState::Ready
        }
    }

    fn undercuts(&self, graph: &Graph, node: &Node, ending: &Ending) -> bool {
        let chosen = ending.outcome.nodes().first();
        let turned_away = match self.leaning.as_ref() {
            Some(_) => self.leaning != ending.leaning && self.leaning.as_ref() != chosen,
            // Losing a leaning that the person went against takes nothing from their choice.
            None => chosen.is_some() && ending.leaning.as_ref() == chosen,
        };
        let is_later = |id: &NodeId| graph.node(id).is_some_and(Node::is_evidence) && !ending.rested_on.contains(id);
        let is_hit = |option: &OptionTotals| option.is_out || option.reasons_against.iter().any(is_later);
        let is_hit = chosen.is_some_and(|chosen| self.option(chosen).is_none_or(is_hit));
        node.flagged || turned_away || is_hit || ending.is_shaken(graph)
    }
}

/// The option whose worst case beats every other's best case.
fn cheapest<'a>(options: &[&'a OptionTotals], total: impl Fn(&OptionTotals) -> Interval) -> Option<&'a NodeId> {
    let best = options.iter().min_by_key(|option| total(option).high)?;
    let worst_case = total(best).high;
    options.iter().all(|other| other.id == best.id || total(other).low > worst_case).then_some(&best.id)
}

fn payback(options: &[&OptionTotals]) -> Option<Payback> {
    let costs = |option: &OptionTotals| (option.one_off().middle(), option.yearly().middle());
    let to_run = options.iter().min_by_key(|option| (costs(option).1, costs(option).0))?;
    let to_start = options.iter().min_by_key(|option| costs(option))?;
    let (extra, saving) = (costs(to_run).0 - costs(to_start).0, costs(to_start).1 - costs(to_run).1);
    let months = (extra * Decimal::from(12)).checked_div(saving)?.round_dp(1).normalize();
    Some(Payback { option: to_run.id.clone(), against: to_start.id.clone(), months })
}
