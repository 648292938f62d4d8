//! Turns one figure into a line of the worksheet: its sum, what that is multiplied by, and when it is paid.
//! Everything is a net cost: a gain is a negative cost.

use std::collections::{HashMap, HashSet};

use rust_decimal::{Decimal, prelude::ToPrimitive};

use super::{Interval, timing::Timing};
use crate::{
    NodeId,
    graph::{Graph, LineKind, Node, Relationship, Role, Row},
    limits::{HORIZON_MONTHS, LARGEST_FIGURE},
    quantity::{Amount, Period, Unit},
};

/// A figure that counts in the comparison.
#[derive(Clone, Debug, PartialEq)]
pub struct Counted {
    pub node: NodeId,
    pub kind: LineKind,
    /// Whether it adds to the cost or takes from it.
    pub role: Role,
    pub row: Row,
    /// As the person stated it.
    pub stated: Interval,
    pub unit: Option<Unit>,
    pub per: Option<Period>,
    /// The other figures that went into it: a count, a chance, a lifetime, or what it is a percentage of.
    pub factors: Vec<NodeId>,
    /// Units of the comparison for each stated unit, with the count or chance.
    pub(super) scale: Interval,
    pub(super) timing: Timing,
    pub(super) is_firm: bool,
}

impl Counted {
    fn sign(&self) -> Decimal {
        if self.role == Role::Gain { Decimal::NEGATIVE_ONE } else { Decimal::ONE }
    }

    /// The net cost over `months` of one stated unit.
    pub fn weight(&self, months: u32) -> Decimal {
        self.sign() * self.scale.middle() * self.timing.net(months)
    }

    pub fn over(&self, months: u32) -> Interval {
        self.repeated(self.timing.net(months))
    }

    pub(super) fn repeated(&self, times: Decimal) -> Interval {
        self.stated.by(self.scale).times(self.sign() * times)
    }

    /// What it costs a year at first.
    fn yearly(&self) -> Decimal {
        self.repeated(self.timing.yearly_in(0)).middle()
    }

    /// Whether it is the paying back of a loan or a deposit, whose own line already counts that.
    fn repays(&self, sum: &Self) -> bool {
        match (sum.kind, self.kind) {
            // People round the rate, so the repayment that they quote is only close to the one that is worked out.
            (LineKind::Loan, LineKind::Cost) => {
                self.recurs() && (self.yearly() - sum.yearly()).abs() <= sum.yearly() * Decimal::new(3, 2)
            }
            (LineKind::Deposit, LineKind::BackAtEnd) => {
                self.timing == Timing::AtEnd && self.stated.by(self.scale) == sum.stated.by(sum.scale)
            }
            _ => false,
        }
    }

    pub fn recurs(&self) -> bool {
        self.timing.recurs()
    }

    /// Whether it is a price that might have to be paid again, as a deposit or a part payment would not.
    pub(super) fn can_wear_out(&self) -> bool {
        let is_a_price = matches!(self.kind, LineKind::Cost | LineKind::Extra);
        is_a_price && self.row == Row::UpFront && !self.stated.high.is_zero()
    }
}

/// Why a figure cannot be added to the others yet.
#[derive(Clone, Debug, PartialEq)]
pub enum Uncountable {
    /// Nobody has said whose it is, or what.
    Unplaced(NodeId),
    Ambiguous(NodeId),
    /// It needs a count, a chance, an interest rate or a term.
    NoFactor(NodeId, LineKind),
    NoRate {
        from: Unit,
        to: Unit,
    },
    /// Something else that the person said conflicts with it.
    Disputed(NodeId),
    TooLarge(NodeId),
}

/// What must be counted before a figure can be added: the thing it is priced for each of, or its hours or days.
pub fn counted_in(figure: &Node) -> Option<&str> {
    let short = figure.amount.as_ref()?.per.filter(|per| *per < Period::Week);
    figure.each().or(short.map(|per| per.name()))
}

/// A length of time in months. A bare number is in years.
pub fn months_in(amount: &Amount) -> Option<Decimal> {
    let period = match amount.unit {
        Some(Unit::Time(period)) => period,
        None => Period::Year,
        Some(_) => return None,
    };
    let months = amount.low.checked_add(amount.high)?.checked_mul(6.into())?.checked_div(period.per_year())?;
    Some(months).filter(|months| amount.per.is_none() && (Decimal::new(3, 2)..=HORIZON_MONTHS.into()).contains(months))
}

pub(super) struct Counter<'a> {
    pub graph: &'a Graph,
    /// Replaces the stated value of some figures.
    pub tried: &'a HashMap<NodeId, Decimal>,
    pub unit: Option<&'a Unit>,
    pub worth: HashMap<&'a Unit, Decimal>,
    pub disputed: HashSet<&'a NodeId>,
    /// The factors that have no option, and so hold for all. Oldest first.
    pub shared: Vec<&'a Node>,
}

impl<'a> Counter<'a> {
    /// The lines of one option.
    pub fn lines(&self, option: &'a Node) -> Vec<Result<Counted, Uncountable>> {
        let own: Vec<_> =
            self.graph.pointing_to(&option.id, Relationship::AppliesTo).filter(|it| it.is_evidence()).collect();
        let own_factors = own.iter().filter(|it| it.line_kind().is_some_and(LineKind::is_factor));
        let factors: Vec<_> = self.shared.iter().chain(own_factors).copied().collect();
        let counts = |kind: &LineKind| kind.needs_option() && !kind.is_factor();
        let figures =
            own.iter().filter_map(|node| Some((*node, node.amount.as_ref()?, node.line_kind().filter(counts)?)));
        let mut lines: Vec<_> = figures.map(|(node, amount, kind)| self.line(node, amount, kind, &factors)).collect();
        let repaid = lines.iter().flatten().filter(|it| matches!(it.kind, LineKind::Loan | LineKind::Deposit));
        for sum in repaid.cloned().collect::<Vec<_>>() {
            if let Some(repayment) = lines.iter_mut().flatten().find(|it| it.repays(&sum)) {
                repayment.timing = Timing::Repayment;
            }
        }
        lines
    }

    pub fn line(
        &self,
        node: &Node,
        amount: &Amount,
        kind: LineKind,
        factors: &[&Node],
    ) -> Result<Counted, Uncountable> {
        let is_gain =
            kind.role() == Role::Gain || kind == LineKind::PaidTowards || (kind == LineKind::Extra && node.is_saving());
        let mut line = Counted {
            node: node.id.clone(),
            kind,
            role: if is_gain { Role::Gain } else { Role::Cost },
            row: Row::UpFront,
            stated: self.stated(node)?,
            // Nothing is nothing in any currency.
            unit: amount.unit.as_ref().filter(|_| !amount.high.is_zero()).or(self.unit).cloned(),
            per: amount.per,
            factors: Vec::new(),
            scale: Interval::exactly(Decimal::ONE),
            timing: Timing::ONCE,
            is_firm: node.is_firm(),
        };
        if amount.unit == Some(Unit::Percent) && node.base().is_some() {
            self.share(node, &mut line, factors)?;
        } else {
            line.scale = Interval::exactly(self.rate(line.unit.as_ref())?);
            self.schedule(node, &mut line, factors)?;
        }
        line.row = match kind {
            LineKind::Loss => Row::Loss,
            _ if kind.role() == Role::Gain => Row::MoneyIn,
            _ if line.recurs() => Row::Recurring,
            _ => Row::UpFront,
        };
        let weeks = (line.timing.yearly_in(line.timing.start()) / Period::Week.per_year()).max(Decimal::ONE);
        let size = line.stated.size().max(line.stated.by(line.scale).size()).saturating_mul(weeks);
        if size > LARGEST_FIGURE.into() { Err(Uncountable::TooLarge(line.node)) } else { Ok(line) }
    }

    /// A percentage is paid whenever the figure that it is a share of is.
    fn share(&self, node: &Node, line: &mut Counted, factors: &[&Node]) -> Result<(), Uncountable> {
        let base = node.base().and_then(|id| self.graph.node(id)).filter(|base| base.is_live());
        let base =
            base.and_then(|base| Some((base, base.amount.as_ref().filter(|it| it.unit != Some(Unit::Percent))?)));
        let (base, amount) = base.ok_or_else(|| Uncountable::Unplaced(node.id.clone()))?;
        let whole = self.line(base, amount, LineKind::Cost, factors)?;
        line.scale = whole.stated.by(whole.scale).times(Decimal::new(1, 2));
        line.timing = amount_per(line.per).filter(|_| !whole.recurs()).unwrap_or(whole.timing);
        line.factors = [vec![whole.node], whole.factors].concat();
        Ok(())
    }

    /// Sets when a line is paid, and multiplies in its factors.
    fn schedule(&self, node: &Node, line: &mut Counted, factors: &[&Node]) -> Result<(), Uncountable> {
        // An option's own factors come after the shared ones, and so override them.
        let find = |kind, each: Option<&str>| {
            let fits = |it: &&&Node| {
                it.line_kind() == Some(kind) && it.each() == each && it.base().is_none_or(|of| *of == node.id)
            };
            factors.iter().rfind(fits).copied()
        };
        let need = |kind, each| find(kind, each).ok_or_else(|| Uncountable::NoFactor(node.id.clone(), kind));
        let months = |factor: &Node| {
            factor.amount.as_ref().and_then(months_in).ok_or_else(|| Uncountable::TooLarge(factor.id.clone()))
        };
        let mut per = line.per;
        let mut multiply = |line: &mut Counted, factor: &Node, scale| {
            line.scale = line.scale.by(self.stated(factor)?).times(scale);
            line.factors.push(factor.id.clone());
            let own = factor.amount.as_ref().and_then(|it| it.per);
            // "£2 a seat a month" keeps its month, and "£52 a day" takes the count's week.
            per = own.or(per.filter(|per| *per >= Period::Week && factor.each() != Some(per.name())));
            Ok::<_, Uncountable>(own)
        };
        if let Some(each) = counted_in(node) {
            let period = multiply(line, need(LineKind::Count, Some(each))?, Decimal::ONE)?;
            // "3 days a week" may go on with "48 weeks a year".
            if let Some(further) =
                period.filter(|it| it.name() != each).and_then(|it| find(LineKind::Count, Some(it.name())))
            {
                multiply(line, further, Decimal::ONE)?;
            }
        }
        if line.kind == LineKind::Loss && !line.stated.high.is_zero() {
            multiply(line, need(LineKind::Chance, None)?, Decimal::new(1, 2))?;
        }
        let terms = node.line.clone().unwrap_or_default();
        let told_term = find(LineKind::Term, None).filter(|_| per.is_some() || line.kind == LineKind::Loan);
        let term = told_term.map(months).transpose()?.and_then(|it| it.ceil().to_u32()).or(terms.term_months);
        line.factors.extend(told_term.map(|it| it.id.clone()));
        line.timing = match (line.kind, per) {
            (LineKind::Loan, _) => {
                let interest = need(LineKind::Interest, None)?;
                let percent = self.stated(interest)?.middle();
                if !(Decimal::ZERO..=Decimal::ONE_THOUSAND).contains(&percent) {
                    return Err(Uncountable::TooLarge(interest.id.clone()));
                }
                line.factors.push(interest.id.clone());
                let term = term.filter(|it| (1..=HORIZON_MONTHS).contains(it));
                Timing::Loan {
                    monthly_rate: percent / Decimal::from(1200),
                    term: term.ok_or_else(|| Uncountable::NoFactor(node.id.clone(), LineKind::Term))?,
                    received: node.base().and_then(|id| self.graph.node(id)).is_some_and(Node::is_live),
                }
            }
            (LineKind::Deposit, _) => Timing::Returned,
            (_, Some(per)) => Timing::Every { per_year: per.per_year(), start: terms.start_months.unwrap_or(0), term },
            (LineKind::BackAtEnd, None) => Timing::AtEnd,
            (LineKind::Cost | LineKind::Extra, None) => {
                let life = find(LineKind::Lasts, None);
                line.factors.extend(life.map(|it| it.id.clone()));
                Timing::Once { lasts_months: life.map(months).transpose()? }
            }
            (_, None) => Timing::ONCE,
        };
        Ok(())
    }

    fn stated(&self, node: &Node) -> Result<Interval, Uncountable> {
        let id = || node.id.clone();
        let amount = node.amount.as_ref().ok_or_else(|| Uncountable::Unplaced(id()))?;
        if amount.ambiguous {
            return Err(Uncountable::Ambiguous(id()));
        } else if self.disputed.contains(&node.id) {
            return Err(Uncountable::Disputed(id()));
        }
        let (low, high) = self.tried.get(&node.id).map_or((amount.low, amount.high), |&value| (value, value));
        // The kind gives the direction, so "a loss of -£340" is a cost of £340. A range across zero keeps its signs.
        let sign = if low.max(high) <= Decimal::ZERO { Decimal::NEGATIVE_ONE } else { Decimal::ONE };
        let stated = Interval { low, high }.times(sign);
        if stated.size() > LARGEST_FIGURE.into() { Err(Uncountable::TooLarge(id())) } else { Ok(stated) }
    }

    /// A sum with no currency, such as "40 grand", is taken to be in that of the others.
    fn rate(&self, unit: Option<&Unit>) -> Result<Decimal, Uncountable> {
        let Some((from, to)) = unit.zip(self.unit) else { return Ok(Decimal::ONE) };
        self.worth.get(from).copied().ok_or_else(|| Uncountable::NoRate { from: from.clone(), to: to.clone() })
    }
}

fn amount_per(per: Option<Period>) -> Option<Timing> {
    per.map(|per| Timing::Every { per_year: per.per_year(), start: 0, term: None })
}
