//! Numbers that place something in time: days of the month, years and clock times.

use super::figure::Figure;
use super::vocabulary::{DETERMINERS, MONEY_WORDS};
use super::{rates, words};

pub(super) const MONTHS: &str = "january|february|march|april|may|june|july|august|september|october|november|december|jan|feb|\
    mar|apr|jun|jul|aug|sep|sept|oct|nov|dec|enero|febrero|marzo|abril|mayo|junio|julio|agosto|septiembre|octubre|\
    noviembre|diciembre|janvier|février|mars|avril|mai|juin|juillet|août|septembre|octobre|novembre|décembre|januar|\
    februar|märz|juni|juli|oktober|dezember";
const WEEKDAYS: &str = "monday|tuesday|wednesday|thursday|friday|saturday|sunday";
const CLOCK: &str = "am|pm|a . m|p . m|o ' clock|oclock|uhr|noon|gmt|utc|bst|cet|est|sharp";
const BEFORE_YEAR: &str = "in|since|until|till|by|before|after|during|early|late|mid|circa|year|spring|summer|autumn|\
    winter|en|depuis|desde|seit";

/// "9.30am", "five o'clock", "see you at 5", "9 to 5".
pub(super) fn is_clock_time(first: &Figure, last: &Figure) -> bool {
    if last.unit.is_some() || last.value >= 24.into() {
        return false;
    }
    let start = first.start;
    let has_minutes =
        first.digits.text().split_once('.').is_none_or(|(_, minutes)| minutes.len() == 2 && minutes < "60");
    let introduced = start.follows("at|until|till|til|past|half|before|after|quarter to") && has_minutes;
    let office_hours = start.is("9 to 5|nine to five") || start.follows("9 to|nine to");
    last.end.is(CLOCK) || last.end.is("past") || office_hours || (introduced && rates::read(last.end).is_none())
}

/// "since 1887" and "the 2024 accounts", but not "2000 people" or "it costs 2000".
pub(super) fn is_year(first: &Figure, last: &Figure) -> bool {
    let start = first.start;
    let round = last.is_multiple_of(50);
    if start.follows(BEFORE_YEAR) && first.could_be_year(1500) && last.could_be_year(1500) {
        let measures = last.unit.is_some() && start.follows("by|in|en|after") && last.is_multiple_of(100);
        return !measures;
    }
    if !first.could_be_year(1900)
        || !last.could_be_year(1900)
        || last.has_firm_unit()
        || rates::read(last.end).is_some()
    {
        return false;
    }
    if last.unit.is_some() {
        let describes = !start.back().is_word() || start.follows("for|of|from|on|to");
        return start.follows(DETERMINERS) || (describes && !round);
    }
    let linked = start.follows("is|was|about|around|of|us|me") && start.recently(3, MONEY_WORDS);
    !(round && (linked || start.follows(MONEY_WORDS)))
}

/// "14 March", "March 14", "Friday 13", "'24".
pub(super) fn is_date(first: &Figure, last: &Figure) -> bool {
    let start = first.start;
    let in_words = words::is_number_word(last.digits);
    let month_after = if in_words { last.end.is(MONTHS) } else { last.digits.next().skip("of|de|.").is(MONTHS) };
    let named_before = last.unit.is_none() && (start.follows(MONTHS) || start.follows(WEEKDAYS));
    let short_year = start.follows("'") && start.is_glued() && start.text().len() == 2 && !last.end.is("'");
    short_year || (last.value <= 31.into() && (month_after || named_before))
}
