//! The numbers behind the decision's two charts. Whoever draws them only scales shares to pixels.

use rust_decimal::{Decimal, prelude::ToPrimitive};

use super::{Counted, Decision, Flip, Interval, Obstacle, OptionTotals};
use crate::NodeId;

/// A scale that holds zero, and starts and ends on a round number.
#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    /// Two or more, rising in equal steps.
    pub ticks: Vec<Decimal>,
}

impl Axis {
    fn covering(values: impl Iterator<Item = Decimal>) -> Self {
        let (low, high) = values.fold((Decimal::ZERO, Decimal::ZERO), |(low, high), it| (low.min(it), high.max(it)));
        let powers = std::iter::successors(Some(Decimal::new(1, 2)), |power| power.checked_mul(Decimal::TEN));
        let mut steps = powers.flat_map(|power| [1, 2, 5].map(|times| power.saturating_mul(times.into())));
        let step = steps.find(|step| (high - low) / Decimal::from(5) <= *step).unwrap_or(Decimal::ONE);
        let place = |value: Decimal| value.to_i32().unwrap_or_default();
        let (first, last) = (place((low / step).floor()), place((high / step).ceil()));
        Self { ticks: (first..=last.max(first + 1)).map(|tick| (step * Decimal::from(tick)).normalize()).collect() }
    }

    pub fn end(&self) -> Decimal {
        self.ticks[self.ticks.len() - 1]
    }

    /// How far along the axis `value` is, from 0 to 1.
    pub fn share(&self, value: Decimal) -> f64 {
        let along = value.clamp(self.ticks[0], self.end()) - self.ticks[0];
        (along / (self.end() - self.ticks[0])).to_f64().unwrap_or_default()
    }
}

/// What each option has cost, or brought in, as time goes by.
#[derive(Clone, Debug, PartialEq)]
pub struct Cumulative {
    /// Three to six moments in equal steps, in months from now. The first is now.
    pub moments: Vec<u32>,
    /// Whether the lines show net gains, since no option ends up costing anything.
    pub shows_gains: bool,
    /// Each option, with its net cost or gain by each of the moments.
    pub lines: Vec<(NodeId, Vec<Interval>)>,
    pub cost: Axis,
    /// The month and the cost at which the payback falls, if that is on the chart.
    pub break_even: Option<(Decimal, Decimal)>,
}

impl Cumulative {
    /// How far along the time axis a month is, from 0 to 1.
    pub fn share(&self, month: Decimal) -> f64 {
        month.to_f64().unwrap_or_default() / f64::from(self.moments[self.moments.len() - 1])
    }
}

/// One figure, against the value at which the leaning would go.
#[derive(Clone, Debug, PartialEq)]
pub struct Sensitivity {
    pub option: NodeId,
    pub figure: Counted,
    /// Absent when no value of this figure alone would take the leaning away.
    pub flip: Option<Flip>,
    /// By what percentage the figure would have to move to get there.
    pub percent: Option<Decimal>,
    /// In the figure's own unit and period.
    pub axis: Axis,
}

impl Decision {
    /// Absent when there are not two options with figures that can be added.
    pub fn cumulative(&self) -> Option<Cumulative> {
        let priced: Vec<_> = self.standing().filter(|option| option.is_priced).collect();
        if priced.len() < 2
            || priced.iter().all(|option| option.figures.is_empty())
            || matches!(self.obstacle, Some(Obstacle::Uncountable(_)))
        {
            return None;
        }
        let payback = self.payback.as_ref().filter(|payback| payback.months <= self.horizons()[1].max(120).into());
        // Far enough to see the lines part again, and never short of the person's horizon.
        let past_payback = payback.and_then(|payback| (payback.months * Decimal::new(15, 1)).ceil().to_u32());
        let span = self.horizon_months.max(past_payback).unwrap_or(60).max(12);
        let step = [3, 6, 12, 24, 60, 120, 240].into_iter().find(|step| step * 5 >= span).unwrap_or(360);
        let moments: Vec<_> = (0..=span.div_ceil(step)).map(|count| count * step).collect();
        let shows_gains = priced.iter().all(|option| option.over(span).middle() <= Decimal::ZERO);
        let sign = if shows_gains { Decimal::NEGATIVE_ONE } else { Decimal::ONE };
        let so_far = |option: &OptionTotals| moments.iter().map(|&month| option.over(month).times(sign)).collect();
        let costs = priced.iter().map(|option| (option.id.clone(), so_far(option)));
        let lines: Vec<(NodeId, Vec<Interval>)> = costs.collect();
        let break_even = payback.and_then(|payback| {
            let option = self.option(&payback.option)?;
            let running = option.yearly().middle() * payback.months / Decimal::from(12);
            Some((payback.months, sign * (option.one_off().middle() + running)))
        });
        let cost = Axis::covering(lines.iter().flat_map(|(_, costs)| costs).flat_map(|cost| [cost.low, cost.high]));
        Some(Cumulative { moments, shows_gains, lines, cost, break_even })
    }

    /// Every figure that counts, those nearest to their flip point first.
    pub fn sensitivity(&self) -> Vec<Sensitivity> {
        let flips: std::collections::HashMap<_, _> = self.flips.iter().map(|flip| (&flip.figure, flip)).collect();
        let figures = self.standing().flat_map(|option| option.figures.iter().map(move |figure| (option, figure)));
        let mut rows: Vec<_> = figures
            .map(|(option, figure)| {
                let flip = flips.get(&figure.node).copied();
                let percent = flip.and_then(|flip| {
                    let from = if flip.above { figure.stated.high } else { figure.stated.low };
                    Some((flip.at - from).checked_div(from)?.checked_mul(Decimal::ONE_HUNDRED)?.round())
                });
                let furthest = flip.map_or(figure.stated.high, |flip| flip.at.max(figure.stated.high));
                let axis = Axis::covering([figure.stated.low, furthest * Decimal::new(13, 1)].into_iter());
                Sensitivity { option: option.id.clone(), figure: figure.clone(), flip: flip.cloned(), percent, axis }
            })
            .collect();
        rows.sort_by_key(|row| (row.flip.is_none(), row.percent.map_or(Decimal::MAX, |percent| percent.abs())));
        rows
    }
}
