//! One pass over the tokens, putting each figure together with its range, its rate and its hedge.
//!
//! Invariant: every rule looks a bounded number of tokens away, so the pass takes linear time.

use std::ops::Range;

use rust_decimal::Decimal;

use super::cursor::Cursor;
use super::figure::Figure;
use super::ranges::{self, Pair};
use super::rates::Rate;
use super::{Amount, Unit, doubts, each, labels, number, products, recurrence, unread, vocabulary};

const HEDGES_BEFORE: &str = "about|around|roughly|approx|approx .|approximately|circa|c|c .|ca|ca .|~|≈|nearly|almost|\
    maybe|perhaps|probably|say|some|like|close to|near|just under|just over|estimated|estimated at|ballpark|\
    in the region of|order of|more or less|environ|unos|unas|aproximadamente|alrededor de|cerca de|etwa|rund|ungefähr|\
    zirka|knapp|à peu près|autour de|presque|casi|ongeveer";
const HEDGES_AFTER: &str = "or so|ish|or thereabouts|give or take|roughly|approx|approximately|more or less";

/// An amount and the tokens that state it.
pub(super) struct Found<'a> {
    pub start: Cursor<'a>,
    pub end: Cursor<'a>,
    /// The tokens of the figure itself, without its rate. Empty if the amount does not stand for every number in them.
    pub figure: Range<isize>,
    pub amount: Amount,
}

impl Found<'_> {
    /// Takes in `tokens`, which were not wholly understood, and leaves the person to give the whole figure.
    fn ask(&mut self, tokens: Range<isize>) {
        self.start.at = self.start.at.min(tokens.start);
        self.end.at = self.end.at.max(tokens.end);
        self.figure.end = self.figure.start;
        let amount = &mut self.amount;
        (amount.high, amount.ambiguous) = (amount.low, true);
        amount.unit.take_if(|unit| *unit == Unit::Count);
    }
}

pub(super) fn scan(mut at: Cursor) -> Vec<Found> {
    let mut found: Vec<Found> = Vec::new();
    let mut floor = at;
    while at.token().is_some() {
        let Some(figure) = Figure::read(at, floor) else {
            at = at.next();
            continue;
        };
        let pair = ranges::read(&figure);
        let last = pair.as_ref().map_or(&figure, |pair| &pair.second);
        if pair.is_none() && figure.is_pronoun() || labels::is_label(&figure, last) {
            // In "room 4 - 20 chairs" and "room 3 200 people", the label ends before the rest.
            let whole = pair.is_some() && last.unit.is_none();
            at = if whole { last.end } else { at.next() };
            continue;
        }
        match pair {
            Some(Pair { first, second, is_range: false }) => add_change(&mut found, first, second),
            Some(Pair { first, second, .. }) => add(&mut found, first, second),
            None => add(&mut found, figure.clone(), figure.clone()),
        }
        at = found.last().map(|last| last.end).filter(|end| end.at > figure.end.at).unwrap_or(figure.end);
        floor = at;
    }
    found
}

/// Adds the values before and after a change. Both cite the whole phrase, as they share its unit, scale and rate.
fn add_change<'a>(found: &mut Vec<Found<'a>>, first: Figure<'a>, second: Figure<'a>) {
    let start = first.start.back();
    let mut both = Vec::new();
    for mut figure in [first, second.clone()] {
        (figure.start, figure.end) = (start.next(), second.end);
        let (rate, _, end) = rate_of(found, &figure, &figure);
        let unread = unread_tokens(&figure, &figure, rate);
        let Some(amount) = amount(figure.clone(), figure, rate, end) else { continue };
        let mut value = Found { start, end, figure: start.at..second.end.at, amount };
        if let Some(tokens) = unread {
            value.ask(tokens);
        }
        both.push(value);
    }
    found.append(&mut both);
}

fn add<'a>(found: &mut Vec<Found<'a>>, first: Figure<'a>, last: Figure<'a>) {
    let multiplier = products::read(&first, &last, found.last())
        .filter(|by| !by.counts_payments || rate_of(found, &first, &last).0.is_none());
    let (mut head, mut tail) = (first.clone(), last.clone());
    if let Some(by) = multiplier {
        found.pop_if(|previous| previous.start.at >= by.start.at);
        (head.start, tail.end) = (by.start, by.end);
    }
    let (rate, start, end) = rate_of(found, &head, &tail);
    let figure = head.start.at..tail.end.at;
    let Some(amount) = amount(first, last, rate, end) else { return };
    let mut sum = Found { start, end, figure: figure.clone(), amount };
    let mut unread = unread_tokens(&head, &tail, rate);
    if let Some(by) = multiplier {
        sum.figure.end = sum.figure.start;
        match by.apply(&sum.amount, end.at > by.end.at) {
            Some(product) => sum.amount = product,
            None => unread = unread.or(Some(figure)),
        }
        sum.amount.approximate |= is_hedged(by.start, end);
    }
    if let Some(tokens) = unread {
        sum.ask(tokens);
    }
    // "Every six months we pay £300": the six months have turned out to be the rate.
    found.pop_if(|previous| previous.start.at >= start.at);
    found.push(sum);
}

fn unread_tokens(first: &Figure, last: &Figure, rate: Option<Rate>) -> Option<Range<isize>> {
    let in_rate = rate.is_some_and(|rate| rate.unread) && (last.is_money() || last.unit.is_none());
    unread::find(first, last).or_else(|| in_rate.then_some(first.start.at..last.end.at))
}

/// The rate of the figure or range, and the start and end of the words to cite.
fn rate_of<'a>(found: &[Found], first: &Figure<'a>, last: &Figure<'a>) -> (Option<Rate>, Cursor<'a>, Cursor<'a>) {
    let between = first.start.behind("between").filter(|_| first.digits.at != last.digits.at);
    let start = between.unwrap_or(first.start);
    let for_money = last.is_money() || last.unit.is_none();
    let recurs = |rate: &Rate| !(rate.nightly && for_money);
    if let Some((rate, end)) = recurrence::after(last.end) {
        return if recurs(&rate) { (Some(rate), start, end) } else { (None, start, last.end) };
    }
    let floor = found.last().map_or(0, |previous| match previous.amount {
        Amount { unit: Some(Unit::Time(_)), per: None, .. } if previous.end.at == previous.figure.end => {
            previous.start.at - 2
        }
        _ if previous.end.follows(vocabulary::INSTALMENTS) => previous.start.at + 1,
        // "Twice a year we pay £300", but not "twice a week at £27 a visit"
        _ if previous.start.is("once|twice") && previous.figure.len() == 1 && for_money => {
            if each::after(start, last.end).is_some() { previous.end.at } else { previous.start.at }
        }
        _ => previous.end.at,
    });
    let earlier = recurrence::before(start, last.end, floor, for_money).filter(|_| last.unit != Some(Unit::Percent));
    match earlier.filter(|(rate, _)| recurs(rate)) {
        Some((rate, from)) => {
            let takes_previous = found.last().is_some_and(|previous| previous.start.at >= from.at);
            (Some(rate), if rate.converts() || rate.unread || takes_previous { from } else { start }, last.end)
        }
        None => (None, start, last.end),
    }
}

fn amount<'a>(mut first: Figure<'a>, mut last: Figure<'a>, rate: Option<Rate>, end: Cursor) -> Option<Amount> {
    let (high_least, high) = doubts::readings(&mut last, rate);
    // What follows a range speaks for both its ends.
    first.end = last.end;
    let (low, low_most) = doubts::readings(&mut first, rate);
    let mut amount = Amount {
        low,
        high,
        approximate: first.approximate || last.approximate || is_hedged(first.start, end),
        ambiguous: low != low_most || high != high_least,
        unit: last.unit,
        per: rate.map(|rate| rate.period),
    };
    if let Some(rate) = rate.filter(Rate::converts) {
        convert(&mut amount, rate)?;
    }
    let tidy = |value: Decimal| number::in_bounds(value.round_dp(10).normalize());
    let (low, high) = (tidy(amount.low)?, tidy(amount.high)?);
    Some(Amount { low: low.min(high), high: high.max(low), ambiguous: amount.ambiguous && low != high, ..amount })
}

/// Restates "£300 every six months" as £600 a year.
fn convert(amount: &mut Amount, rate: Rate) -> Option<()> {
    amount.ambiguous |= rate.rival.is_some();
    for (value, times) in [(&mut amount.low, rate.times), (&mut amount.high, rate.rival.unwrap_or(rate.times))] {
        let exact = value.checked_mul(times)?.checked_div(rate.interval)?;
        *value = exact.round_dp(value.scale().max(2));
        amount.approximate |= *value != exact;
    }
    Some(())
}

fn is_hedged(start: Cursor, end: Cursor) -> bool {
    let start = start.behind("between|from|an extra|another|a further|a|an").unwrap_or(start);
    let after = end
        .skip(",")
        .eat(HEDGES_AFTER)
        .is_some_and(|rest| !rest.is_digits() && !rest.is("£|$|€") || end.skip(",").is("give"));
    after || (start.follows(HEDGES_BEFORE) && !start.follows("would like|d like|they say|an order of"))
}
