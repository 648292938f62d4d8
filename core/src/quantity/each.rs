//! What a price is for each of, when that is no period: "9p a page", "£5 each", "each visit costs £27".

use super::cursor::Cursor;
use super::vocabulary::{self, AUXILIARIES, VERBS};
use super::{Unit, measures, rates, recurrence, words};

const UNNAMED: &str = "item";
const SHORT_FORMS: &[(&str, &str)] =
    &[("person", "pp|p . p|p / p"), ("night", "pn|p / n|nightly"), ("person-night", "pppn"), (UNNAMED, "apiece|ea")];
/// These may part a price from what it is for: "£3 more a head".
const ASIDES: &str = "+ vat|plus vat|+ tax|plus tax|ex vat|inc vat|more|less|extra|or so";
const ARTICLES: &str = "a|an|- a -|- an -";
const MARKERS: &str = "per|each|every|for each|for every|/|- per -|per -|pro|je|par|cada|chaque";
/// Nouns that end the phrase whatever follows: "£28 a head food".
const COMPLETE: &str = "head|person|page|night|visit|session|time|go|piece";
/// After "a", these start a remark: "£900 a bit steep".
const REMARKS: &str = "new|lot|bit|little|few|good|bad|big|fair|bargain|steal|fortune|couple|rip";
const HEDGES: &str = "about|around|roughly|only|just";
const IN_ALL: &str = "in all|in total|total|altogether|all in|the lot|for";
const LINKS: &str = "is|was|costs|cost|will cost|would cost|will be|would be|comes to|works out at|of|:";

/// The thing for the price at `start..end`.
pub(super) fn thing(start: Cursor, end: Cursor) -> Option<String> {
    let by_the_night = || {
        let earlier = || recurrence::before(start, end, 0, true).filter(|(_, from)| !from.back().is_digits());
        recurrence::after(end).or_else(earlier).filter(|(rate, _)| rate.nightly).map(|_| "night".to_owned())
    };
    after(start, end)
        .map(|(thing, _)| thing)
        .or_else(by_the_night)
        .or_else(|| before(start))
        .or_else(|| counted(start, end))
}

/// The thing for a recurring price at `start..end`, on either side of its period: "$12/user/month", "£9 a month per seat".
pub(super) fn beside_rate(start: Cursor, end: Cursor) -> Option<String> {
    let ends_with_rate = |(_, rest): &(String, Cursor)| rates::read(*rest).is_some_and(|(_, last)| last.at == end.at);
    let within = (1..end.at - start.at).find_map(|step| one(start.step(step)).filter(ends_with_rate));
    let follows = || one(end).filter(|_| end.is("per|/|each|for each|pp|a head|a person"));
    within.or_else(follows).map(|(thing, _)| thing)
}

/// "14 nights at £48", but not "a house with 3 bedrooms at £300,000" or "14 nights at £672 in all".
fn counted(start: Cursor, end: Cursor) -> Option<String> {
    let things = start.behind(HEDGES).unwrap_or(start).behind("at")?.back();
    let count = things.back();
    let is_the_subject = !count.back().is_word() || count.follows("for|and|plus|need|is|be|about");
    let is_counted = (count.is_digits() || words::is_number_word(count)) && is_the_subject;
    let period = measures::english_time(things).map(|(period, _)| period.name().to_owned());
    let thing = period.or_else(|| word(things).filter(|_| vocabulary::is_plural(things)).map(|(thing, _)| thing));
    thing.filter(|_| is_counted && !end.skip(",").is(IN_ALL))
}

/// The thing named after the price, and the position after it. Two make one word: "per person per night".
pub(super) fn after<'a>(start: Cursor, end: Cursor<'a>) -> Option<(String, Cursor<'a>)> {
    let (first, rest) = one(end.skip(ASIDES))?;
    // "For £900 a plumber will fix it"
    if end.is(ARTICLES) && start.follows("for|at|with") && is_verb(rest) && !rest.follows(COMPLETE) {
        return None;
    }
    Some(one(rest).map_or((first.clone(), rest), |(second, rest)| (format!("{first}-{second}"), rest)))
}

/// "each visit costs £27", "the price per page is about 9p".
fn before(start: Cursor) -> Option<String> {
    let link = start.behind(HEDGES).unwrap_or(start).behind(LINKS)?;
    let named = link.step(-2).eat("each|per").filter(|marker| !marker.step(-2).is_digits())?;
    noun(named).map(|(thing, _)| thing)
}

fn one(at: Cursor) -> Option<(String, Cursor)> {
    if let Some((thing, end)) = at.look_up(SHORT_FORMS).filter(|(_, end)| !(end.joins(".") && end.next().is_word())) {
        return Some((thing.to_owned(), end));
    }
    if let Some(name) = at.eat(ARTICLES) {
        let (thing, end) = noun(name).filter(|_| !name.is(REMARKS))?;
        let is_simple = end.at == name.at + 1;
        let runs_on = vocabulary::is_content(end) && !comments(end) || is_verb(end) && !is_simple;
        return (!runs_on || name.is(COMPLETE) || measure(name).is_some()).then_some((thing, end));
    }
    let name = at.eat(MARKERS).filter(|name| !at.is("pro|je") || name.has_capital())?;
    let alone = at.is("each|for each") && !name.is_digits() && (!vocabulary::is_content(name) || comments(name));
    if alone { Some((UNNAMED.to_owned(), name)) } else { noun(name) }
}

/// The last word of a name of one or two: "page", "call-out", "bus ride". A length of time is no thing.
fn noun(at: Cursor) -> Option<(String, Cursor)> {
    if let Some(measure) = measure(at) {
        return Some(measure);
    }
    let (first, next) = word(at)?;
    let second = word(next).filter(|&(_, end)| !vocabulary::is_content(end) && !vocabulary::is_plural(next));
    let (thing, end) = second.filter(|_| !at.is(COMPLETE) && !comments(next)).unwrap_or((first, next));
    let is_time = measures::english_time(at).or_else(|| measures::english_time(end.back())).is_some();
    let thing = if end.follows("nuit|noche|nacht") { "night".to_owned() } else { thing };
    (!is_time).then_some((thing, end))
}

fn measure(at: Cursor) -> Option<(String, Cursor)> {
    let Some((Unit::Measure(name), _, end)) = measures::read(at) else { return None };
    Some((name.to_lowercase().replace(' ', "-"), end))
}

fn word(at: Cursor) -> Option<(String, Cursor)> {
    let text = at.text();
    if !vocabulary::is_content(at) || vocabulary::is_abbreviation(at) || (text.len() < 3 && text != "go") {
        return None;
    }
    if at.next().joins("-") && at.step(2).is_word() {
        return Some((format!("{text}-{}", at.step(2).text()), at.step(3)));
    }
    let singular = text.strip_suffix('s').filter(|stem| stem.len() > 3 && vocabulary::is_plural(at));
    Some((singular.unwrap_or(text).to_owned(), at.next()))
}

/// Whether the word comments on the price and is no part of the thing's name: "including", "delivered".
fn comments(at: Cursor) -> bool {
    at.is("extra|more|only|inc|incl|ex|excl|min|minimum|maximum|net|gross|cheaper|dearer|whatever|regardless")
        || (at.text().len() > 4 && ["ing", "ed", "ly"].iter().any(|end| at.text().ends_with(end)))
}

fn is_verb(at: Cursor) -> bool {
    at.is(AUXILIARIES) || at.is(VERBS)
}
