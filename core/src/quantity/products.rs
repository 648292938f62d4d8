//! A sum with a multiplier: "47 x £289", "£28 x 60 people", "three payments of £200".

use rust_decimal::Decimal;

use super::cursor::Cursor;
use super::figure::Figure;
use super::scan::Found;
use super::vocabulary::{self, INSTALMENTS};
use super::{Amount, Period, Unit, currency, each, number};

const TIMES: &str = "x|×|times|lots of";
/// Only before the sum: "12 @ £250".
const AT_EACH: &str = "@";

#[derive(Clone, Copy)]
pub(super) struct Multiplier<'a> {
    /// Absent when it is no plain count, as in "20% x £500" or "half of £500".
    count: Option<Decimal>,
    /// The whole product, sum included.
    pub start: Cursor<'a>,
    pub end: Cursor<'a>,
    /// It comes after the sum, so that a period after it can only be that of the product.
    trails: bool,
    /// It counts payments, so that a period says when each is made.
    pub counts_payments: bool,
}

/// The multiplier of the sum from `first` to `last`. It may be the `previous` quantity.
pub(super) fn read<'a>(first: &Figure<'a>, last: &Figure<'a>, previous: Option<&Found>) -> Option<Multiplier<'a>> {
    if !last.is_money() {
        return None;
    }
    let plain = Multiplier { count: None, start: first.start, end: last.end, trails: false, counts_payments: false };
    let product = match (leading(plain, previous), trailing(plain)) {
        (Some(before), Some(after)) => Multiplier { count: None, end: after.end, ..before },
        (before, after) => before.or(after)?,
    };
    // In "14 x £48 a night" the nights have been counted.
    let end = each::after(first.start, product.end).filter(|_| !product.trails).map_or(product.end, |(_, end)| end);
    Some(Multiplier { end, ..product })
}

fn leading<'a>(sum: Multiplier<'a>, previous: Option<&Found>) -> Option<Multiplier<'a>> {
    if let Some(start) = sum.start.behind("twice|double|triple|half of|a third of|a quarter of|thirds of") {
        return Some(Multiplier { start, ..sum });
    }
    let payments =
        sum.start.behind("of").filter(|of| of.follows(INSTALMENTS) && !of.follows("mensualités|mensualidades"));
    let link = sum.start.behind(TIMES).or(sum.start.behind(AT_EACH)).or(payments)?;
    let sum = Multiplier { counts_payments: payments.is_some(), ..sum };
    match previous.filter(|previous| previous.end.at >= link.at) {
        Some(Found { start, amount, .. }) => {
            let counts = matches!(amount.unit, None | Some(Unit::Count | Unit::Time(_))) && amount.per.is_none();
            let is_plain = counts && amount.low == amount.high && amount.low > Decimal::ZERO && !start.follows(TIMES);
            // Another sum keeps its own words.
            let from = if matches!(amount.unit, Some(Unit::Currency(_))) { sum.start.at } else { start.at };
            Some(Multiplier { count: is_plain.then_some(amount.low), start: link.step(from - link.at), ..sum })
        }
        // "47x" alone looks like a code, and "2000 x" like a year.
        None => {
            let start = link.back();
            let count = number::read(start).filter(|count| count.end.at == link.at)?;
            let is_alone = !start.is_glued() || start.follows("(|~|:|=|+");
            is_alone.then_some(Multiplier { count: Some(count.value), start, ..sum })
        }
    }
}

fn trailing(sum: Multiplier) -> Option<Multiplier> {
    let digits = sum.end.eat(TIMES)?;
    let figure = Figure::read(digits, digits)?;
    let counts = !figure.is_money() && figure.unit != Some(Unit::Percent);
    let end = figure.end;
    let goes_on = end.is(TIMES) || end.skip("-|to|or").is_digits() || (end.is_glued() && vocabulary::is_content(end));
    Some(Multiplier { count: (counts && !goes_on).then_some(figure.value), end, trails: true, ..sum })
}

/// The count in "36 x £480", and the position after it, if it is a usual number of monthly payments: whole half
/// years from one year up, or one fewer where the first or last payment differs.
pub(super) fn monthly_instalments(start: Cursor) -> Option<(Decimal, Cursor)> {
    let count = number::read(start).filter(|_| currency::before(start).is_none())?;
    let months = u8::try_from(count.value).ok().filter(|_| count.value.is_integer() && count.end.is("x|×"))?;
    ((11..=120).contains(&months) && matches!(months % 6, 0 | 5)).then_some((count.value, count.end))
}

impl Multiplier<'_> {
    /// The product, given the sum. `recurs_after` says that a period follows the product.
    ///
    /// Gives nothing if the person must be asked for the whole figure.
    pub fn apply(self, sum: &Amount, recurs_after: bool) -> Option<Amount> {
        let count = self.count?;
        let times = |value: Decimal| number::in_bounds(value.checked_mul(count)?.round_dp(10).normalize());
        let (low, high) = (times(sum.low)?, times(sum.high)?);
        if !recurs_after || self.trails {
            return Some(Amount { low: low.min(high), high: high.max(low), ..sum.clone() });
        }
        if sum.per == Some(Period::Month) && monthly_instalments(self.start).is_some() {
            return Some(sum.clone());
        }
        // "3 x £480 a month" is three payments, or three things.
        let is_bare = self.start.next().is(TIMES) && sum.low == sum.high && sum.low < high;
        is_bare.then(|| Amount { high, ambiguous: true, ..sum.clone() })
    }
}
