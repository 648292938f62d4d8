//! Adds up each option's figures. Everything is a net cost: a gain is a negative cost.

use std::collections::HashMap;

use rust_decimal::Decimal;

use crate::{
    NodeId,
    graph::{Graph, Node, Relationship, Role, Status},
    quantity::{Amount, Period, Unit},
};

/// Figures are held to this size, far above any real one, so that no sum can overflow.
const LARGEST: i64 = 1_000_000_000_000_000;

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
}

impl OptionTotals {
    /// The net cost over `months`.
    pub fn over(&self, months: u32) -> Interval {
        let total = self.figures.iter().map(|figure| figure.over(months)).fold(Interval::default(), Interval::plus);
        // Twelfths do not end in decimal. Rounding keeps a true tie a tie, whatever period each figure was stated in.
        Interval { low: total.low.round_dp(8), high: total.high.round_dp(8) }
    }

    pub fn one_off(&self) -> Interval {
        self.over(0)
    }

    pub fn yearly(&self) -> Interval {
        let recurring = self.figures.iter().filter(|figure| figure.per.is_some());
        recurring.map(|figure| figure.over(12)).fold(Interval::default(), Interval::plus)
    }

    /// What must be paid whatever is gained: at the outset, or over a year.
    fn outlay(&self, recurring: bool) -> Decimal {
        let costs = self.figures.iter().filter(|it| it.role == Role::Cost && it.per.is_some() == recurring);
        costs.map(|cost| cost.over(12).low).sum()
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
}

pub(super) struct Totals {
    pub options: Vec<OptionTotals>,
    pub unit: Option<Unit>,
    pub uncountable: Option<Uncountable>,
}

/// `tried` replaces the stated value of some figures.
pub(super) fn totals(graph: &Graph, decision: &NodeId, tried: &HashMap<NodeId, Decimal>) -> Totals {
    let options: Vec<_> = graph
        .pointing_to(decision, Relationship::ContainedIn)
        .filter(|it| it.kind == crate::graph::Kind::Option)
        .collect();
    let standing = options.iter().filter(|option| option.status != Status::RuledOut);
    let units = standing.flat_map(|option| figures(graph, option)).filter_map(|(_, amount, _)| amount.unit.clone());
    // The least unit, not the first, so that the order of the options changes nothing.
    let counter = Counter { graph, tried, unit: units.min() };
    let mut uncountable = None;
    let options = options.into_iter().map(|option| {
        let counted = figures(graph, option).map(|(node, amount, role)| counter.count(node, amount, role));
        let (counted, faults): (Vec<_>, Vec<_>) = counted.partition(Result::is_ok);
        let reasons = |relationship| graph.pointing_to(&option.id, relationship).map(|it| it.id.clone()).collect();
        let mut totals = OptionTotals {
            id: option.id.clone(),
            is_out: false,
            ruled_out_by: None,
            figures: counted.into_iter().flatten().collect(),
            reasons_for: reasons(Relationship::Favours),
            reasons_against: reasons(Relationship::CountsAgainst),
        };
        let stated_limit = graph.pointing_to(&option.id, Relationship::RulesOut).next().map(|it| it.id.clone());
        totals.ruled_out_by = stated_limit.or_else(|| counter.broken_budget(&totals));
        totals.is_out = totals.ruled_out_by.is_some() || option.status == Status::RuledOut;
        if !totals.is_out {
            uncountable = uncountable.take().or(faults.into_iter().find_map(Result::err));
        }
        totals
    });
    Totals { options: options.collect(), unit: counter.unit.clone(), uncountable }
}

fn figures<'a>(graph: &'a Graph, option: &'a Node) -> impl Iterator<Item = (&'a Node, &'a Amount, Role)> {
    let stated = graph.pointing_to(&option.id, Relationship::AppliesTo).filter(|node| node.is_evidence());
    let figures = stated.filter_map(|node| Some((node, node.amount.as_ref()?, node.role?)));
    figures.filter(|(_, _, role)| matches!(role, Role::Cost | Role::Gain))
}

struct Counter<'a> {
    graph: &'a Graph,
    tried: &'a HashMap<NodeId, Decimal>,
    unit: Option<Unit>,
}

impl Counter<'_> {
    fn count(&self, node: &Node, amount: &Amount, role: Role) -> Result<Counted, Uncountable> {
        if amount.ambiguous {
            return Err(Uncountable::Ambiguous(node.id.clone()));
        }
        if amount.per.is_some_and(|per| per.per_year() > Period::Week.per_year()) {
            return Err(Uncountable::NoUsage(node.id.clone()));
        }
        // The role gives the direction, so "a loss of -£340" is a cost of £340.
        let size = |value: Decimal| self.tried.get(&node.id).unwrap_or(&value).abs().min(LARGEST.into());
        let stated = Interval { low: size(amount.low), high: size(amount.high) }.times(Decimal::ONE);
        let (unit, rate) = (amount.unit.clone(), self.rate(amount.unit.as_ref())?);
        Ok(Counted { node: node.id.clone(), role, stated, unit, per: amount.per, rate })
    }

    /// A sum with no currency, such as "40 grand", is taken to be in that of the others.
    fn rate(&self, unit: Option<&Unit>) -> Result<Decimal, Uncountable> {
        let Some((from, to)) = unit.zip(self.unit.as_ref()).filter(|(from, to)| from != to) else {
            return Ok(Decimal::ONE);
        };
        let given = self.graph.rates().iter().find_map(|rate| match (&rate.from, &rate.to) {
            pair if pair == (from, to) => Some(rate.factor),
            pair if pair == (to, from) => Decimal::ONE.checked_div(rate.factor),
            _ => None,
        });
        let sane = given.filter(|rate| (Decimal::new(1, 6)..=Decimal::from(1_000_000)).contains(rate));
        sane.ok_or_else(|| Uncountable::NoRate { from: from.clone(), to: to.clone() })
    }

    /// A firm limit on spending that the option exceeds even at the low end of its costs.
    fn broken_budget(&self, option: &OptionTotals) -> Option<NodeId> {
        let mut limits = self.graph.nodes().filter(|node| node.role == Some(Role::Limit) && node.is_firm());
        let broken = limits.find(|limit| {
            let ceiling = limit.amount.as_ref().and_then(|amount| self.count(limit, amount, Role::Cost).ok());
            ceiling.is_some_and(|ceiling| option.outlay(ceiling.per.is_some()) > ceiling.over(12).high)
        });
        broken.map(|limit| limit.id.clone())
    }
}
