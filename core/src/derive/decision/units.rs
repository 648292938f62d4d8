//! The one unit in which options are compared, and the person's rates into it.

use std::{cmp::Reverse, collections::HashMap};

use rust_decimal::Decimal;

use crate::{graph::Rate, quantity::Unit};

/// Whether a rate is within a factor of a thousand million, which leaves room for every sum made with it.
pub fn is_usable_rate(factor: Decimal) -> bool {
    (Decimal::new(1, 9)..=Decimal::from(1_000_000_000)).contains(&factor)
}

/// Money before other units, then the unit most used. The order of the figures changes nothing.
pub(super) fn common_unit<'a>(units: impl Iterator<Item = &'a Unit>) -> Option<&'a Unit> {
    let mut uses: HashMap<_, usize> = HashMap::new();
    units.for_each(|unit| *uses.entry(unit).or_default() += 1);
    let rank = |&(unit, uses): &(&'a Unit, usize)| (matches!(unit, Unit::Currency(_)), uses, Reverse(unit));
    uses.into_iter().max_by_key(rank).map(|(unit, _)| unit)
}

/// What one of each unit is worth in `base`, by the shortest chain of rates, each of which works both ways.
pub(super) fn worth_in<'a>(base: &'a Unit, rates: &'a [Rate]) -> HashMap<&'a Unit, Decimal> {
    let mut worth = HashMap::from([(base, Decimal::ONE)]);
    loop {
        let reached = rates.iter().filter_map(|rate| match (worth.get(&rate.from), worth.get(&rate.to)) {
            (None, Some(to)) => Some((&rate.from, to.checked_mul(rate.factor)?)),
            (Some(from), None) => Some((&rate.to, from.checked_div(rate.factor)?)),
            _ => None,
        });
        let reached: Vec<_> = reached.filter(|(_, factor)| is_usable_rate(*factor)).collect();
        if reached.is_empty() {
            return worth;
        }
        worth.extend(reached);
    }
}
