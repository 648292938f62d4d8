//! Finds the rate that belongs to a figure, which may stand some words after it or before it.

use super::cursor::Cursor;
use super::rates::{self, Rate};
use super::vocabulary::{self, AUXILIARIES, CONJUNCTIONS, DETERMINERS, PREPOSITIONS};
use super::{measures, number, words};

/// How many words may part a figure from its period.
const REACH: isize = 7;

/// Phrases that qualify a price without ending it.
pub(super) const ASIDES: &str = "+ vat|plus vat|+ tax|plus tax|ex vat|ex . vat|inc vat|inc . vat|( ex vat )|( inc vat )|( net )|\
    ( gross )|after tax|plus bills|or more|or less|or so|all in|all - in|a head|a person|pp|each|ish|de plus|en plus|\
    + iva|+ tva|+ mwst|+ mwst .|plus mwst|plus mwst .|zzgl . mwst|zzgl . mwst .|inkl . mwst|inkl . mwst .";
const ONE_OFF: &str = "once|one - off|one off|one - time|one time|upfront|up front|up - front|lump sum|deposit|in total|\
    einmalig|kaution|en total|en une fois|de una vez";
/// After these, "a year" is a length of time.
const TAKES_TIME: &str = "last|lasts|lasted|lasting|take|takes|took|taking|wait|waiting|delay|delays|delaying|buy|buys|\
    cover|covers|nearly|almost|roughly|only|just|half|least|us|me";
/// A period after these is about something other than the figure.
const NEW_SUBJECT: &str = "i|we|you|they|he|she|that|with|after|by|to save|to cut|to avoid|to reduce";

/// The rate that follows a figure ending at `start`, perhaps some words on: "£700,000 in revenue a year".
pub(super) fn after(start: Cursor) -> Option<(Rate, Cursor)> {
    let mut at = start;
    while at.at - start.at <= REACH {
        let adjacent = at.at == start.at || at.follows(ASIDES) || at.is("/");
        let found = if adjacent { rates::read(at).or_else(|| bare(at)) } else { distant(at, at.at - start.at) };
        if let Some(found) = found.or_else(|| set_apart(at)).or_else(|| after_count(at)).or_else(|| after_thing(at)) {
            return Some(found);
        }
        at = step_over(at)?;
    }
    None
}

/// A period that closes the phrase with no word before it: "£500 month", but not "a £20 day pass".
pub(super) fn bare(at: Cursor) -> Option<(Rate, Cursor)> {
    let (period, end) = measures::english_time(at).filter(|_| at.is("hour|hr|day|week|wk|month|mo|mth|year|yr"))?;
    let closes = end.is(CONJUNCTIONS) || !(end.is_word() || end.is_digits() || end.is("-"));
    closes.then(|| (Rate::each(period), end))
}

/// A rate `distance` words after the figure, unless the word before claims it: "for a year", "lasts a year".
fn distant(at: Cursor, distance: isize) -> Option<(Rate, Cursor)> {
    let claimed = [PREPOSITIONS, DETERMINERS, TAKES_TIME].iter().any(|list| at.follows(list));
    let names_the_cost = rates::is_adjective(at) && at.follows("of|for the|for our|for my|for its");
    let after_particle = at.follows("in|on|up|out") && !at.is("a|an");
    let tells_of_use = at.is("daily|hourly") && distance > 2;
    // "£30k gross p.a.", but not "£90 on Friday pm" or "£300 new PA system"
    let abbreviated =
        || rates::read(at).filter(|&(_, end)| at.is("pcm|pw|pa|p . a|p /") && !vocabulary::is_content(end));
    rates::in_words(at).or_else(abbreviated).filter(|_| (!claimed || names_the_cost || after_particle) && !tells_of_use)
}

/// "£2m, every year.", "£900 (monthly)" and "on a monthly basis", but not "£500, monthly fees are extra".
fn set_apart(at: Cursor) -> Option<(Rate, Cursor)> {
    if at.is(",|(") && !at.next().is("a|an") {
        return rates::read(at.next()).filter(|(_, end)| !end.is_word() && !end.is_digits() && !end.is(":|£|$|€"));
    }
    rates::in_words(at.eat("on a|on an")?).filter(|(_, end)| end.is("basis"))
}

/// "£1,200 for 3 desks per month".
fn after_count(at: Cursor) -> Option<(Rate, Cursor)> {
    let noun = number::read(at.eat("for")?)?.end;
    rates::read(vocabulary::things(noun).filter(|_| measures::read(noun).is_none())?)
}

/// "pro Person und Monat", "par personne et par an".
fn after_thing(at: Cursor) -> Option<(Rate, Cursor)> {
    const PER: &str = "pro|je|par|por";
    let (period, end) = measures::foreign_time(at.eat(PER)?.next().eat("und|et|y")?.skip(PER))?;
    Some((Rate::each(period), end))
}

/// The next position, unless the figure's phrase ends here.
fn step_over(at: Cursor) -> Option<Cursor> {
    let joins_words = at.next().is_word() && (at.is("/") || at.joins("-|'"));
    let ends = ends_phrase(at) || at.is(AUXILIARIES) || at.is(NEW_SUBJECT);
    at.eat(ASIDES).or_else(|| (joins_words || !ends).then(|| at.next()))
}

fn ends_phrase(at: Cursor) -> bool {
    !at.is_word() || at.is(CONJUNCTIONS) || at.is(ONE_OFF) || words::is_number_word(at)
}

/// The rate stated earlier in the clause of the figure at `start..end`, and where it starts: "annual cost of £5k".
///
/// An adjective is trusted only `for_money`: a weekly meeting of 12 people is not 12 people a week.
pub(super) fn before<'a>(start: Cursor<'a>, end: Cursor, floor: isize, for_money: bool) -> Option<(Rate, Cursor<'a>)> {
    if end.skip("as a").is(ONE_OFF) {
        return None;
    }
    let candidates = (1..=REACH + 3).map(|distance| start.step(-distance)).take_while(|at| at.at >= floor);
    let found = candidates.filter_map(|at| {
        let (rate, mut next) =
            rates::in_words(at).filter(|(_, next)| next.at <= start.at && !at.is("a|an|le|la|i|am"))?;
        let adjective = rates::is_adjective(at);
        if adjective && (!for_money || start.at - next.at > REACH - 1)
            || next.is("report|accounts|meeting|review|leave")
        {
            return None;
        }
        // "mtl. 900 €"
        if next.follows("mtl|monatl|jährl") {
            next = next.skip(".");
        }
        // "Every year, we lose £2m"
        if !at.back().is_word() {
            next = next.skip(",");
        }
        while next.at < start.at {
            let stops = ends_phrase(next) || next.is("says|said|shows|showed|that|instead|rather|not");
            if stops && !next.is(":|=|'|-|~|(|)") {
                return None;
            }
            next = next.next();
        }
        Some((rate, at))
    });
    // "twice a year" starts before "a year", and is the whole of it.
    found.last()
}
