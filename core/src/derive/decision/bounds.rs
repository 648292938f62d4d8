//! The person's limits on money: ceilings on what is paid, and floors under what comes in.

use rust_decimal::Decimal;

use super::{Counted, Interval, Uncountable, lines::Counter};
use crate::{
    NodeId,
    figures::could_be_money,
    graph::{LineKind, Role, Row},
    quantity::{Amount, Unit},
};

pub(super) struct Bound {
    pub node: NodeId,
    kind: LineKind,
    recurs: bool,
    /// Once, or in a year.
    sum: Interval,
}

/// The firm limits, and the rate that one in another currency still needs.
pub(super) fn of(counter: &Counter) -> (Vec<Bound>, Option<Uncountable>) {
    let (mut bounds, mut no_rate) = (Vec::new(), None);
    for limit in counter.graph.nodes().filter(|node| node.is_firm()) {
        let comparable = |it: &&Amount| could_be_money(it) || it.unit.as_ref() == counter.unit;
        let kind = limit.line_kind().filter(|kind| kind.role() == Role::Limit);
        let Some((kind, amount)) = kind.zip(limit.amount.as_ref().filter(comparable)) else { continue };
        let bound = counter.line(limit, amount, kind, &counter.shared).and_then(|line| {
            // What must be left of some savings makes the rest of them the ceiling.
            let savings = limit.base().and_then(|id| counter.graph.node(id));
            let sum = match savings.and_then(|it| Some((it, it.amount.as_ref()?))) {
                Some((savings, _)) if !savings.is_live() => return Err(Uncountable::Unplaced(line.node)),
                Some((savings, amount)) => {
                    let whole = counter.line(savings, amount, kind, &counter.shared)?.over(12);
                    Interval::total([whole, line.over(12).times(Decimal::NEGATIVE_ONE)].into_iter())
                }
                None => line.over(12),
            };
            Ok(Bound { kind, recurs: line.recurs(), sum, node: line.node })
        });
        match bound {
            Ok(bound) => bounds.push(bound),
            Err(fault @ Uncountable::NoRate { to: Unit::Currency(_), .. }) => no_rate = Some(fault),
            Err(_) => {}
        }
    }
    (bounds, no_rate)
}

impl Bound {
    pub fn is_floor(&self) -> bool {
        self.kind == LineKind::Least
    }

    /// Whether it is a ceiling that a recurring cost, or a one-off cost, counts towards.
    pub fn caps(&self, recurring: bool) -> bool {
        !self.is_floor() && self.recurs == recurring
    }

    /// How far an option's lines are within the limit. It is broken only on their most favourable reading, and a
    /// ceiling only by what must be paid whatever is gained.
    pub fn room(&self, lines: &[Counted], horizon: Option<u32>) -> Decimal {
        if self.is_floor() {
            let income = lines.iter().filter(|it| it.row == Row::MoneyIn && (it.recurs() || !self.recurs));
            return -Interval::total(income.map(|it| it.over(12))).low - self.sum.low;
        }
        let outlays = lines.iter().filter(|it| it.is_firm && matches!(it.row, Row::UpFront | Row::Recurring));
        let paid =
            |times: &dyn Fn(&Counted) -> Decimal| Interval::total(outlays.clone().map(|it| it.repeated(times(it)))).low;
        let most = if self.recurs {
            let mut starts: Vec<_> = outlays.clone().map(|it| it.timing.start()).collect();
            starts.sort_unstable();
            starts.dedup();
            starts.into_iter().map(|month| paid(&|it| it.timing.yearly_in(month))).max().unwrap_or_default()
        } else {
            let months = horizon.filter(|_| self.kind == LineKind::MostInAll).unwrap_or(0);
            paid(&|it| it.timing.paid(months))
        };
        (self.sum.high - most).round_dp(8)
    }
}
