//! Finds a piece attached to a sum that no other rule understood, and that may change it: "£1k5", "₹18 LPA".
//!
//! Such a piece is known by its form, so that ordinary words after a sum ("£45 cleaning fee") raise no question.

use std::ops::Range;

use super::cursor::Cursor;
use super::figure::Figure;
use super::numerals::Doubt;
use super::vocabulary::{self, DETERMINERS};
use super::{Unit, currency, each, measures, number, rates, recurrence};

/// Short forms that change neither the size of a sum nor how often it is paid.
const HARMLESS: &str = "vat|gst|hst|pst|iva|tva|btw|mwst|zzgl|bzw|ttc|ht|inc|incl|ex|excl|exc|net|ono|obo|vb|rrp|msrp|otr|\
    apr|mot|tv|pc|isa|diy|uk|ok|tbc|tbh|imo|lol|pls|plz|thx|hmm|w|v|e|n|u|approx|plus|fee|tax|off|cash";
/// How a scale starts, in most languages of Europe and when mistyped.
const SCALE_STEMS: &str = "mill mili milj mily milh billi bili bilj trill trili thous hundr lakh crore lpa hundo";
/// The same for an adverb of frequency.
const PERIOD_STEMS: &str = "mont wee yea ann anu quar fortn forth semi bien trien";
/// Sums in other currencies are often followed by a scale in a language that is not read: "Rp 5 juta".
const SCALES_KNOWN: &str = "GBP USD EUR AUD CAD NZD CHF SGD";
/// Hardly anything costs less than a thousand of these.
const SMALL_UNITS: &str = "IDR VND KRW COP CLP UGX TZS HUF NGN";

/// The tokens of the figure or range together with what was not understood, if there is any such thing.
pub(super) fn find(first: &Figure, last: &Figure) -> Option<Range<isize>> {
    let is_large = last.unit.is_none() && last.is_scaled() && !matches!(last.doubt, Some(Doubt::Metres(_)));
    if !last.is_money() && !is_large {
        return hidden_sum(last).map(|end| first.start.at..end.at);
    }
    let start = prefix(first);
    // "p/month"
    let short_per = || rates::read(last.end.eat("p /")?.back());
    let end = match rates::read(last.end).or_else(short_per).or_else(|| recurrence::bare(last.end)) {
        Some((_, end)) => after_rate(end),
        None if each::after(first.start, last.end).is_some() => None,
        None => is_unread(first, last).then_some(last.end).or_else(|| further_on(last.end)).map(end_of_piece),
    };
    (start.is_some() || end.is_some()).then(|| start.unwrap_or(first.start).at..end.unwrap_or(last.end).at)
}

/// Letters that may make it another currency: "J$500", "E£500".
fn prefix<'a>(first: &Figure<'a>) -> Option<Cursor<'a>> {
    let letters = first.start.back();
    let touches = first.start.is_glued() && first.start.at < first.digits.at && letters.text().len() <= 3;
    let is_foreign =
        letters.has_capital() && !letters.is("x|gb|uk") || vocabulary::is_content(letters) && !letters.is("c|ca");
    (touches && letters.is_word() && is_foreign).then_some(letters)
}

/// "£600pm2", "£20 a month x 3". A length of time after the "x" is the term.
fn after_rate(at: Cursor) -> Option<Cursor> {
    if let Some(figure) = at.eat("x|×").and_then(|digits| Figure::read(digits, digits)) {
        return (!matches!(figure.unit, Some(Unit::Time(_)))).then_some(figure.end);
    }
    (at.is_glued() && at.is_digits() && at.back().is_word()).then(|| end_of_piece(at))
}

fn is_unread(first: &Figure, last: &Figure) -> bool {
    let at = last.end;
    // In "a £500 TV" the sum describes the word after it.
    let describes = first.start.follows(DETERMINERS);
    is_glued_on(at)
        || is_unread_rate(at, describes)
        || is_short_form(at, describes)
        || is_scale(at)
        || (!describes && may_be_foreign_scale(last))
}

/// A piece that a few words part from the sum: "£600 rent pcw", "£600 (x2)", "£2 and a bit million".
fn further_on(end: Cursor) -> Option<Cursor> {
    let scale = end.eat("something|and something|point something|and a bit|plus");
    let habit = end.skip("in|on").eat("alternate|most|some|many|by the");
    let aside = end.eat(recurrence::ASIDES).or_else(|| end.eat("("));
    let short_per = |at: &Cursor| at.typed().starts_with('p') && is_short_form(*at, false);
    (scale.filter(|&at| is_scale(at) || at.is("k|m|grand")))
        .or_else(|| habit.filter(|&at| measures::english_time(at).is_some()))
        .or_else(|| end.eat("( x|( ×|÷").filter(|at| at.is_digits()))
        .or_else(|| end.eat("(").filter(|at| at.is("per|every") && rates::read(*at).is_none()))
        .or_else(|| {
            let at = aside.or_else(|| vocabulary::is_content(end).then(|| end.next())).filter(short_per)?;
            (recurrence::after(end).is_none() && each::after(end, at).is_none()).then_some(at)
        })
}

/// "$400s", "£1k5", "£500/600", "£600-pcw".
fn is_glued_on(at: Cursor) -> bool {
    let says_something = |at: Cursor| at.is_digits() || (vocabulary::is_content(at) && !at.is(HARMLESS));
    let is_dash = at.is("-") && at.typed() != "-";
    let linked = at.joins("-|/|_|^") && !is_dash && says_something(at.next());
    (at.is_glued() && says_something(at))
        || linked
        || (at.joins("'") && at.is("' s"))
        || (at.joins(".") && at.next().is_digits())
}

/// Words that say how often, or for how many, in a way that was not read: "per 100", "twice-a-year", "montly".
fn is_unread_rate(at: Cursor, describes: bool) -> bool {
    let marked = at.is("per|every|twice|thrice|pro rata") && !at.is("per the|per our|per their|per my|per your|per se")
        || (at.is("each|/") && (at.next().is_digits() || vocabulary::is_content(at.next())))
        || number::read(at).is_some_and(|count| count.end.is("x|×|times") && !count.end.next().is("£|$|€"));
    let word = at.text();
    let is_adverb = ["ly", "nual", "nial"].iter().any(|end| word.ends_with(end))
        && (starts_with_any(word, PERIOD_STEMS)
            || ["month", "week", "year", "annual"].iter().any(|it| word.contains(it)));
    let end = end_of_piece(at.skip("a|an"));
    let closes_with_period = !vocabulary::is_content(end) && end.follows("day|week|fortnight|month|quarter|year|annum");
    let is_compound = end.at > at.at + 2 && (at.is_word() || at.is_digits());
    marked
        || is_adverb
        || (closes_with_period && is_compound)
        || at.is("a half year")
        || (!describes && at.is("week|fortnight|month|quarter|year|annum") && !at.next().joins("-"))
}

/// "pcw", "p.f.", "CTC". Capitals before a noun are a name, unless the P could be "per": "£600 NHS charge".
fn is_short_form(at: Cursor, describes: bool) -> bool {
    if !vocabulary::is_content(at)
        || at.is(HARMLESS)
        || at.next().joins("'|&")
        || at.next().is("£|$|€|:|)") && at.text().len() == 1
    {
        return false;
    }
    let in_capitals = (2..=4).contains(&at.typed().len()) && at.typed().bytes().all(|b| b.is_ascii_uppercase());
    if in_capitals {
        return at.text().starts_with('p') || !(describes || vocabulary::is_content(at.next()));
    }
    vocabulary::is_abbreviation(at) && !(at.text().len() == 1 && at.next().joins("-"))
}

fn is_scale(at: Cursor) -> bool {
    at.is_word() && (starts_with_any(at.text(), SCALE_STEMS) || at.text().ends_with("llion")) && !at.is("billing|mill")
        || (at.is("grand") && !vocabulary::is_content(at.next()) && !at.is("grand total"))
}

fn may_be_foreign_scale(sum: &Figure) -> bool {
    let Some(unit) = sum.unit.as_ref().filter(|_| currency::before(sum.digits).is_some()) else { return false };
    let among = |codes: &str| codes.split(' ').any(|code| code == unit.name());
    let small = if among(SMALL_UNITS) { 1_000 } else { 100 };
    !among(SCALES_KNOWN) && sum.value < small.into() && vocabulary::is_content(sum.end) && !sum.end.is(HARMLESS)
}

/// A number that the words after it show to be money: "3,2 mkr", "5 juta rupiah", "500 Egyptian pounds".
fn hidden_sum<'a>(figure: &Figure<'a>) -> Option<Cursor<'a>> {
    let at = number::read(figure.digits).filter(|_| !figure.has_firm_unit())?.end;
    if !vocabulary::is_content(at) || vocabulary::is_plural(at) || rates::read(at).is_some() {
        return None;
    }
    let scaled_sign =
        "k m t b md mn bn mio mrd".split(' ').filter_map(|scale| at.text().strip_prefix(scale)).any(currency::is_code);
    let named = currency::after(at.next()).filter(|_| at.next().is_word() && measures::read(at).is_none());
    let is_measure = at.text().starts_with("milli") && !at.text().starts_with("millio");
    named.map(|(_, end)| end).or_else(|| (scaled_sign || is_scale(at) && !is_measure).then(|| at.next()))
}

fn starts_with_any(word: &str, stems: &str) -> bool {
    stems.split(' ').any(|stem| word.starts_with(stem))
}

/// The end of the run without spaces that starts here, with any "per" before it and any period after it.
fn end_of_piece(at: Cursor) -> Cursor {
    const LONGEST: usize = 8;
    let mut end = at.skip("per|pro|every|each|/").next();
    for _ in 0..LONGEST {
        let is_part = |at: Cursor| at.is_glued() && (at.is_word() || at.is_digits());
        let goes_on = is_part(end) || (end.joins("-|/|.|_") && is_part(end.next()));
        if !goes_on {
            break;
        }
        end = end.next();
    }
    if end.back().is_word() || end.back().is_digits() { end.skip("times|week|month|year") } else { at.next() }
}
