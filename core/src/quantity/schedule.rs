//! When a recurring sum starts, and how long it or a loan runs: "after 12 months", "for the first year".

use std::ops::Range;

use rust_decimal::Decimal;

use super::cursor::Cursor;
use super::figure::Figure;
use super::vocabulary::{self, INSTALMENTS};
use super::{Period, Unit, measures, number, products, ranges, rates, recurrence};
use crate::limits::HORIZON_MONTHS;

const LEAD_INS: &str = "the first|the next|the following|the remaining|the|a further|another|about|around|roughly|\
    a period of|a term of|a full|an initial";
const STARTS_AFTER: &str = "after|starting after|starting in|beginning after|beginning in";
const STARTS_WITH: &str = "from|starting|starting from|starting in|beginning in";
const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth";

/// A whole number of months, and the words that state it.
#[derive(Clone, Copy)]
pub(super) struct Months<'a> {
    count: u32,
    start: Cursor<'a>,
    end: Cursor<'a>,
}

impl<'a> Months<'a> {
    fn new(count: Decimal, period: Period, start: Cursor<'a>, end: Cursor<'a>) -> Option<Self> {
        let months = count.checked_mul(Period::Month.per_year())? / period.per_year();
        let count = u32::try_from(months).ok().filter(|&count| months.is_integer() && count <= HORIZON_MONTHS)?;
        Some(Self { count, start, end })
    }

    pub fn in_bytes(self) -> Option<(u32, Range<usize>)> {
        Some((self.count, self.start.token()?.bytes.start..self.end.back().token()?.bytes.end))
    }
}

/// The term of the sum at `start..end`. A sum that does not recur has one only if it is spread "over" it, or lent.
pub(super) fn term<'a>(start: Cursor<'a>, end: Cursor<'a>, per: Option<Period>) -> Option<Months<'a>> {
    let found = match per {
        Some(period) => {
            let rest = delay(past_aside(end)).map_or(end, |delay| delay.end);
            run(past_aside(rest)).or_else(|| instalments(start, period))
        }
        None => {
            let rest = past_interest(end.skip("loan|mortgage|finance|on finance"));
            let link = rest.skip(",").skip("repaid|paid|paid back|paid off|spread|repayable");
            run(link).filter(|_| link.is("over") || rest.at > end.at)
        }
    };
    found.filter(|months| months.count > 0)
}

/// The months before the recurring sum at `start..end` begins.
pub(super) fn start<'a>(start: Cursor<'a>, end: Cursor<'a>) -> Option<Months<'a>> {
    let rest = run(past_aside(end)).map_or(end, |term| term.end);
    delay(past_aside(rest)).or_else(|| earlier_stage(start))
}

fn past_aside(at: Cursor) -> Cursor {
    at.skip(recurrence::ASIDES).skip(",|(").skip("fixed|but only|only")
}

/// "at 6.9% APR".
fn past_interest(at: Cursor) -> Cursor {
    let rate = at.eat("at").and_then(|digits| Figure::read(digits, digits));
    rate.filter(|rate| rate.unit == Some(Unit::Percent))
        .map_or(at, |rate| rate.end.skip("apr|interest|fixed|a year|p . a .|pa"))
}

/// "for 48 months".
fn run(at: Cursor) -> Option<Months> {
    length(at.eat("for|over|across|during|x|×")?)
}

/// "after 12 months", "after year 2", "from the third year".
fn delay(at: Cursor) -> Option<Months> {
    let numbered = |link, gone: Decimal| {
        let name = at.eat(link)?;
        let (number, period, end) = numbered_period(name)?;
        Months::new(number - gone, period, name, end)
    };
    (at.eat(STARTS_AFTER).and_then(length))
        .or_else(|| numbered("after", Decimal::ZERO))
        .or_else(|| numbered(STARTS_WITH, Decimal::ONE))
}

/// "for 3 months, then £10 a month". Each stage before that adds to the wait.
fn earlier_stage(start: Cursor) -> Option<Months> {
    let then = start.behind("then|and then|then it ' s|then it is|rising to|going up to")?;
    let end = then.behind(",|;|.").unwrap_or(then);
    let stage = (2..=7).find_map(|back| run(end.step(-back)).filter(|stage| stage.end.at == end.at))?;
    let before = (1..=12).find_map(|back| earlier_stage(stage.start.step(-back))).map_or(0, |earlier| earlier.count);
    Some(Months { count: stage.count + before, ..stage }).filter(|months| months.count <= HORIZON_MONTHS)
}

/// "36 monthly payments of £480", "36 x £480 a month".
fn instalments(start: Cursor, period: Period) -> Option<Months> {
    if let Some((count, end)) = products::monthly_instalments(start).filter(|_| period == Period::Month) {
        return Months::new(count, period, start, end);
    }
    let end = start.behind("of").filter(|end| end.follows(INSTALMENTS))?;
    (2..=6).rev().map(|back| end.step(-back)).find_map(|from| {
        let count = number::read(from).filter(|_| !from.follows("£|$|€|-|to|or"))?;
        // "Four-weekly payments" are restated by the year, but counted one by one.
        let restated =
            (count.end.at..end.at).any(|at| rates::read(end.step(at - end.at)).is_some_and(|it| it.0.converts()));
        let counts = vocabulary::things(count.end)?.at == end.at && !restated;
        Months::new(count.value, period, from, end).filter(|_| counts)
    })
}

/// One length of time: neither a range nor a rate such as "48 weeks a year".
fn length(at: Cursor) -> Option<Months> {
    let stated = |digits| {
        let figure = Figure::read(digits, digits).filter(|it| it.doubt.is_none() && ranges::read(it).is_none())?;
        let Some(Unit::Time(period)) = figure.unit else { return None };
        Some((figure.value, period, figure.start, figure.end))
    };
    let one = || {
        let (period, end) = measures::english_time(at.eat("a|an|the first|the next|another|a further")?)?;
        (!end.is("or two|or so") && !vocabulary::is_plural(end.back())).then_some((Decimal::ONE, period, at, end))
    };
    let (count, period, start, end) = stated(at).or_else(|| stated(at.skip(LEAD_INS))).or_else(one)?;
    Months::new(count, period, start, end).filter(|_| rates::read(end).is_none() && !end.is("of the year"))
}

/// "year 3", "the third year", "the 13th month".
fn numbered_period(at: Cursor) -> Option<(Decimal, Period, Cursor)> {
    if let Some((period, name)) = measures::english_time(at).filter(|_| !at.is("second")) {
        let number = number::read(name)?;
        return Some((number.value, period, number.end));
    }
    let at = at.skip("the");
    let (number, name) = match ORDINALS.split(' ').position(|word| word == at.text()) {
        Some(index) => ((index + 1).into(), at.next()),
        None => number::read(at).and_then(|number| Some((number.value, number.end.eat("st|nd|rd|th")?)))?,
    };
    measures::english_time(name).map(|(period, end)| (number, period, end))
}
