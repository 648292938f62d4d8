//! Adds up each option's figures. Everything is a net cost: a gain is a negative cost.

use std::collections::{HashMap, HashSet};

use rust_decimal::Decimal;

use super::units;
use crate::{
    NodeId,
    graph::{Graph, Kind, Node, Relationship, Role, Status},
    limits::LARGEST_FIGURE,
    quantity::{Amount, Period, Unit},
};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Interval {
    pub low: Decimal,
    pub high: Decimal,
}

impl Interval {
    pub fn middle(self) -> Decimal {
        (self.low + self.high) / Decimal::TWO
    }

    pub fn width(self) -> Decimal {
        self.high - self.low
    }

    fn times(self, factor: Decimal) -> Self {
        let (a, b) = (self.low * factor, self.high * factor);
        Self { low: a.min(b), high: a.max(b) }
    }

    fn plus(self, other: Self) -> Self {
        Self { low: self.low + other.low, high: self.high + other.high }
    }

    /// Twelfths and inverse rates do not end in decimal. Rounding keeps a true tie a tie, however it was stated.
    fn tidied(self) -> Self {
        Self { low: self.low.round_dp(8), high: self.high.round_dp(8) }
    }
}

/// A cost or gain that counts in the comparison.
#[derive(Clone, Debug, PartialEq)]
pub struct Counted {
    pub node: NodeId,
    pub role: Role,
    /// As the person stated it.
    pub stated: Interval,
    pub unit: Option<Unit>,
    pub per: Option<Period>,
    /// Units of the comparison for each stated unit.
    rate: Decimal,
    pub(super) is_firm: bool,
}

impl Counted {
    /// The net cost over `months` of one stated unit.
    pub fn weight(&self, months: u32) -> Decimal {
        let times = self.per.map_or(Decimal::ONE, |per| per.per_year() * Decimal::from(months) / Decimal::from(12));
        if self.role == Role::Gain { -self.rate * times } else { self.rate * times }
    }

    pub fn over(&self, months: u32) -> Interval {
        self.stated.times(self.weight(months))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct OptionTotals {
    pub id: NodeId,
    /// Dropped by the person, or ruled out by a limit.
    pub is_out: bool,
    pub ruled_out_by: Option<NodeId>,
    /// Empty means unknown, not free.
    pub figures: Vec<Counted>,
    pub reasons_for: Vec<NodeId>,
    pub reasons_against: Vec<NodeId>,
    one_off: Interval,
    yearly: Interval,
    /// How much more it could cost within the limits on spending: at the outset, and in a year.
    headroom: [Option<Decimal>; 2],
}

impl OptionTotals {
    /// The net cost over `months`.
    pub fn over(&self, months: u32) -> Interval {
        let so_far = |yearly: Decimal| yearly * Decimal::from(months) / Decimal::from(12);
        self.one_off.plus(Interval { low: so_far(self.yearly.low), high: so_far(self.yearly.high) }).tidied()
    }

    pub fn one_off(&self) -> Interval {
        self.one_off
    }

    pub fn yearly(&self) -> Interval {
        self.yearly
    }

    /// Whether any of its figures recurs, or any does not.
    pub fn has_figures(&self, recurring: bool) -> bool {
        self.figures.iter().any(|figure| figure.per.is_some() == recurring)
    }

    pub(super) fn headroom(&self, recurring: bool) -> Option<Decimal> {
        self.headroom[usize::from(recurring)]
    }
}

/// Why a figure cannot be added to the others yet.
#[derive(Clone, Debug, PartialEq)]
pub enum Uncountable {
    Ambiguous(NodeId),
    /// It is by the hour or the day, and how many of those there are in a year is not known.
    NoUsage(NodeId),
    NoRate {
        from: Unit,
        to: Unit,
    },
    /// Something else that the person said conflicts with it.
    Disputed(NodeId),
    TooLarge(NodeId),
}

pub(super) struct Totals {
    pub options: Vec<OptionTotals>,
    pub unit: Option<Unit>,
    pub uncountable: Option<Uncountable>,
}

/// `tried` replaces the stated value of some figures.
pub(super) fn totals(graph: &Graph, decision: &NodeId, tried: &HashMap<NodeId, Decimal>) -> Totals {
    let options: Vec<_> =
        graph.pointing_to(decision, Relationship::ContainedIn).filter(|it| it.kind == Kind::Option).collect();
    let standing = options.iter().filter(|option| option.status != Status::RuledOut);
    let amounts = standing.flat_map(|option| figures(graph, option)).map(|(_, amount, _)| amount);
    let unit = units::common_unit(amounts.filter(|it| !it.high.is_zero()).filter_map(|amount| amount.unit.as_ref()));
    let worth = unit.map(|unit| units::worth_in(unit, graph.rates())).unwrap_or_default();
    let counter = Counter { graph, tried, unit, worth, disputed: graph.disputed() };
    let (ceilings, no_rate) = counter.ceilings();
    let (options, faults): (Vec<_>, Vec<_>) = options.into_iter().map(|it| counter.option(it, &ceilings)).unzip();
    let uncountable = faults.into_iter().flatten().next().or(no_rate);
    Totals { options, unit: unit.cloned(), uncountable }
}

fn figures<'a>(graph: &'a Graph, option: &'a Node) -> impl Iterator<Item = (&'a Node, &'a Amount, Role)> {
    let stated = graph.pointing_to(&option.id, Relationship::AppliesTo).filter(|node| node.is_evidence());
    let figures = stated.filter_map(|node| Some((node, node.amount.as_ref()?, node.role?)));
    figures.filter(|(_, _, role)| matches!(role, Role::Cost | Role::Gain))
}

/// The tightest limit on spending, with its node: at the outset, and in a year.
type Ceilings = [Option<(Decimal, NodeId)>; 2];

struct Counter<'a> {
    graph: &'a Graph,
    tried: &'a HashMap<NodeId, Decimal>,
    unit: Option<&'a Unit>,
    worth: HashMap<&'a Unit, Decimal>,
    disputed: HashSet<&'a NodeId>,
}

impl Counter<'_> {
    /// An option's totals and, if it is still in the running, the first of its figures that cannot be counted.
    fn option(&self, option: &Node, ceilings: &Ceilings) -> (OptionTotals, Option<Uncountable>) {
        let counted = figures(self.graph, option).map(|(node, amount, role)| self.count(node, amount, role));
        let (counted, faults): (Vec<_>, Vec<_>) = counted.partition(Result::is_ok);
        let figures: Vec<_> = counted.into_iter().flatten().collect();
        let paid = |recurring| figures.iter().filter(move |figure| figure.per.is_some() == recurring);
        let [one_off, yearly] = [false, true]
            .map(|recurring| paid(recurring).map(|it| it.over(12)).fold(Interval::default(), Interval::plus).tidied());
        // A limit is broken only by what must be paid whatever is gained: firm costs, at the low end.
        let headroom = [false, true].map(|recurring| {
            let (ceiling, _) = ceilings[usize::from(recurring)].as_ref()?;
            let costs = paid(recurring).filter(|figure| figure.role == Role::Cost && figure.is_firm);
            Some((ceiling - costs.map(|cost| cost.over(12).low).sum::<Decimal>()).round_dp(8))
        });
        let broken = headroom.iter().zip(ceilings).find(|(room, _)| room.is_some_and(|room| room < Decimal::ZERO));
        let broken = broken.and_then(|(_, ceiling)| Some(ceiling.clone()?.1));
        let reasons = |relationship| {
            self.graph.pointing_to(&option.id, relationship).filter(|it| !it.is_unsettled()).map(|it| it.id.clone())
        };
        let ruled_out_by = reasons(Relationship::RulesOut).next().or(broken);
        let is_out = ruled_out_by.is_some() || option.status == Status::RuledOut;
        let totals = OptionTotals {
            id: option.id.clone(),
            is_out,
            ruled_out_by,
            reasons_for: reasons(Relationship::Favours).collect(),
            reasons_against: reasons(Relationship::CountsAgainst).collect(),
            figures,
            one_off,
            yearly,
            headroom,
        };
        (totals, faults.into_iter().find_map(Result::err).filter(|_| !is_out))
    }

    /// The firm limits on spending, and the rate that one in another currency still needs.
    fn ceilings(&self) -> (Ceilings, Option<Uncountable>) {
        let (mut ceilings, mut no_rate) = (Ceilings::default(), None);
        for limit in self.graph.nodes().filter(|node| node.role == Some(Role::Limit) && node.is_firm()) {
            let comparable = |it: &&Amount| crate::filing::could_be_money(it) || it.unit.as_ref() == self.unit;
            match limit.amount.as_ref().filter(comparable).map(|amount| self.count(limit, amount, Role::Cost)) {
                Some(Ok(counted)) => {
                    let tightest = &mut ceilings[usize::from(counted.per.is_some())];
                    *tightest = tightest.take().into_iter().chain([(counted.over(12).high, counted.node)]).min();
                }
                Some(Err(fault @ Uncountable::NoRate { to: Unit::Currency(_), .. })) => no_rate = Some(fault),
                _ => {}
            }
        }
        (ceilings, no_rate)
    }

    fn count(&self, node: &Node, amount: &Amount, role: Role) -> Result<Counted, Uncountable> {
        let id = node.id.clone();
        if amount.ambiguous {
            return Err(Uncountable::Ambiguous(id));
        } else if self.disputed.contains(&id) {
            return Err(Uncountable::Disputed(id));
        } else if amount.per.is_some_and(|per| per.per_year() > Period::Week.per_year()) {
            return Err(Uncountable::NoUsage(id));
        }
        let (low, high) = self.tried.get(&id).map_or((amount.low, amount.high), |&value| (value, value));
        // The role gives the direction, so "a loss of -£340" is a cost of £340. A range across zero keeps its signs.
        let sign = if low.max(high) <= Decimal::ZERO { Decimal::NEGATIVE_ONE } else { Decimal::ONE };
        let stated = Interval { low, high }.times(sign);
        let size = low.abs().max(high.abs());
        // Nothing is nothing in any currency.
        let unit = amount.unit.as_ref().filter(|_| !(amount.low.is_zero() && amount.high.is_zero()));
        let rate = self.rate(unit)?;
        if size.saturating_mul(rate.max(Decimal::ONE)) > LARGEST_FIGURE.into() {
            return Err(Uncountable::TooLarge(id));
        }
        let unit = unit.or(self.unit).cloned();
        Ok(Counted { node: id, role, stated, unit, per: amount.per, rate, is_firm: node.is_firm() })
    }

    /// A sum with no currency, such as "40 grand", is taken to be in that of the others.
    fn rate(&self, unit: Option<&Unit>) -> Result<Decimal, Uncountable> {
        let Some((from, to)) = unit.zip(self.unit) else { return Ok(Decimal::ONE) };
        self.worth.get(from).copied().ok_or_else(|| Uncountable::NoRate { from: from.clone(), to: to.clone() })
    }
}
