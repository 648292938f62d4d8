//! How often a figure recurs: "a year", "pcm", "every six months", "pro Monat", "an annual cost of".

use rust_decimal::Decimal;

use super::cursor::Cursor;
use super::vocabulary::{self, AUXILIARIES, CONJUNCTIONS, DETERMINERS, PREPOSITIONS};
use super::{Period, measures, number, words};

/// How many words may part a figure from its period.
const REACH: isize = 7;

const ADVERBS: &[(Period, &str)] = &[
    (Period::Hour, "hourly|stündlich"),
    (Period::Day, "daily|nightly|day rate|täglich|diarios|diários|dagelijks|dziennie"),
    (Period::Week, "weekly|wöchentlich|semanal|semanales|semanais|hebdomadaire|settimanali|wekelijks|tygodniowo"),
    (Period::Fortnight, "fortnightly"),
    (
        Period::Month,
        "monthly|mrr|monatlich|monatliche|monatlichen|mtl|mensual|mensuales|mensualmente|mensal|mensais|mensuel|\
        mensuels|mensuelle|mensuellement|mensile|mensili|maandelijks|miesięcznie|в месяц",
    ),
    (Period::Quarter, "quarterly|vierteljährlich|trimestral|trimestrales|trimestriel|trimestriels|trimestrali"),
    (
        Period::Year,
        "yearly|annual|annually|annualised|annualized|arr|year after year|jährlich|jährliche|jährlichen|anual|anuales|\
        anualmente|anuais|annuel|annuels|annuelle|annuellement|annui|annuo|annuale|annuali|jaarlijks|årligen|årligt|\
        rocznie|в год",
    ),
];

/// These mean a period only straight after a figure.
const ABBREVIATIONS: &[(Period, &str)] = &[
    (Period::Second, "/ s"),
    (Period::Hour, "ph|p / h|p . h|p . h ."),
    (Period::Day, "pd|p / d|/ d|pppn|/ 日"),
    (Period::Week, "pw|p / w|p . w|p . w .|/ w|pppw"),
    (Period::Month, "pcm|pm|p / m|p . m|p . m .|p . c . m|p . c . m .|/ m|/ mon|/ 月"),
    (Period::Quarter, "pq|/ q"),
    (Period::Year, "pa|p / a|p . a|p . a .|/ y|/ a|/ 年"),
];

/// Words with two meanings: the period, and how many times the figure falls in it by each, in halves.
const TWO_WAYS: &[((Period, i64, i64), &str)] = &[
    ((Period::Fortnight, 2, 8), "biweekly|bi - weekly"),
    ((Period::Month, 1, 4), "bimonthly|bi - monthly"),
    ((Period::Year, 1, 4), "biannually|biannual|bi - annually|bi - annual"),
    ((Period::Year, 4, 6), "a term|per term|each term|every term|/ term|termly"),
];
const HALF_YEARLY: &str = "half - yearly|half yearly|semi - annually|semiannually|six - monthly|a semester|per semester|\
    each semester|per half year|every half year|halbjährlich|pro halbjahr|par semestre|al semestre|por semestre";

const ENGLISH_PER: &str = "a|an|per|each|every|/|every single|each and every|a single";
const FOREIGN_PER: &str = "per|/|par|por|al|a|a la|à l '|de l '|l '|le|la|au|ao|all '|pro|im|am|in der|die|je|cada|chaque|\
    ogni|jeden|jede|jedes|elke|elk|ieder|om|i|pr|pr .|na|za|tous les|toutes les|todos los|todos os";
const EVERY: &str = "every|each|per|/|once every|cada|a cada|tous les|toutes les|alle|ogni|elke|om de";
const FOREIGN_INTERVALS: &[(i64, &str)] = &[
    (2, "other|second|dos|dois|deux|zwei|due|twee"),
    (3, "third|tres|três|trois|drei|tre|drie"),
    (4, "cuatro|quatro|quatre|vier|quattro"),
    (5, "cinco|cinq|fünf|cinque|vijf"),
    (6, "seis|sechs|sei|zes"),
];

/// Phrases that qualify a price without ending it.
const ASIDES: &str = "+ vat|plus vat|+ tax|plus tax|ex vat|ex . vat|inc vat|inc . vat|( ex vat )|( inc vat )|( net )|\
    ( gross )|plus bills|or more|or less|or so|all in|all - in|a head|a person|pp|each|ish";
const ONE_OFF: &str =
    "once|one - off|one off|one - time|one time|upfront|up front|up - front|lump sum|deposit|in total";
/// After these, "a year" is a length of time.
const TAKES_TIME: &str = "last|lasts|lasted|lasting|take|takes|took|taking|wait|waiting|delay|delays|delaying|buy|buys|\
    cover|covers|nearly|almost|roughly|only|just|half|least|us|me";

/// The figure falls `times` times in every `interval` periods.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Rate {
    pub period: Period,
    pub times: Decimal,
    pub interval: Decimal,
    /// Another reading of `times`.
    pub rival: Option<Decimal>,
}

impl Rate {
    fn each(period: Period) -> Self {
        Self { period, times: Decimal::ONE, interval: Decimal::ONE, rival: None }
    }

    /// An interval that has a name takes it; any other is spread over a year, or over one of its periods.
    fn every(interval: Decimal, period: Period) -> Self {
        match (u8::try_from(interval).ok().filter(|_| interval.is_integer()), period) {
            (Some(1), _) => Self::each(period),
            (Some(24), Period::Hour) => Self::each(Period::Day),
            (Some(7), Period::Day) => Self::each(Period::Week),
            (Some(14), Period::Day) | (Some(2), Period::Week) => Self::each(Period::Fortnight),
            (Some(3), Period::Month) => Self::each(Period::Quarter),
            (_, Period::Second | Period::Minute | Period::Hour) => {
                Self { times: period.per_year() / Period::Day.per_year(), interval, ..Self::each(Period::Day) }
            }
            _ => Self { times: period.per_year(), interval, ..Self::each(Period::Year) },
        }
    }

    pub fn converts(&self) -> bool {
        *self != Self::each(self.period)
    }
}

/// The rate stated right here, and the position after it.
pub(super) fn read(at: Cursor) -> Option<(Rate, Cursor)> {
    let abbreviated = || {
        let (period, end) = at.look_up(ABBREVIATIONS)?;
        (!end.is_glued() || !end.is("2|3|²|³")).then(|| (Rate::each(period), end))
    };
    in_words(at).or_else(abbreviated)
}

fn in_words(at: Cursor) -> Option<(Rate, Cursor)> {
    if let Some(((period, one, other), end)) = at.look_up(TWO_WAYS) {
        let halves = |count| Decimal::from(count) / Decimal::TWO;
        return Some((Rate { times: halves(one), rival: Some(halves(other)), ..Rate::each(period) }, end));
    }
    if let Some(end) = at.eat(HALF_YEARLY) {
        return Some((Rate { times: Decimal::TWO, ..Rate::each(Period::Year) }, end));
    }
    single(at).or_else(|| interval(at)).or_else(|| repeated(at))
}

fn single(at: Cursor) -> Option<(Rate, Cursor)> {
    let english = || {
        let name = at.eat(ENGLISH_PER)?.skip("calendar|working|financial|tax|academic|school");
        let (period, end) = measures::english_time(name).or_else(|| Some((Period::Day, name.eat("night")?)))?;
        let length = end.is("ago|later|earlier|early|late|from now|and a half|or two|away|old|' s")
            || end.joins("-") && end.next().is_word();
        let other_sense =
            name.is("second|quarter") && (end.is("of") || name.is("second") && vocabulary::is_content(end));
        (!(at.is("a|an") && (length || other_sense))).then_some((period, end))
    };
    let foreign = || measures::foreign_time(at.eat(FOREIGN_PER)?).filter(|_| !at.is("a tag|per tag|i an|a an"));
    let (period, end) = at.look_up(ADVERBS).or_else(english).or_else(foreign)?;
    Some((Rate::each(period), end))
}

/// "every six months", "every other week", "alle 6 Monate".
fn interval(at: Cursor) -> Option<(Rate, Cursor)> {
    let count = at.eat(EVERY)?;
    let named = count.look_up(FOREIGN_INTERVALS).map(|(count, end)| (count.into(), end));
    let (count, name) = named.or_else(|| small_count(count))?;
    let (period, end) = measures::english_time(name).or_else(|| measures::foreign_time(name))?;
    Some((Rate::every(count, period), end))
}

/// "twice a year", "three times a week".
fn repeated(at: Cursor) -> Option<(Rate, Cursor)> {
    let counted = || small_count(at).and_then(|(times, end)| Some((times, end.eat("times|x")?)));
    let (times, rest) = at.look_up(&[(Decimal::ONE, "once"), (Decimal::TWO, "twice")]).or_else(counted)?;
    let (rate, end) = single(rest)?;
    Some((Rate { times, ..rate }, end))
}

fn small_count(at: Cursor) -> Option<(Decimal, Cursor)> {
    let number = number::read(at)?;
    (Decimal::ONE..Decimal::ONE_THOUSAND).contains(&number.value).then_some((number.value, number.end))
}

/// The rate that follows a figure ending at `start`, perhaps some words on: "£700,000 in revenue a year".
pub(super) fn after(start: Cursor) -> Option<(Rate, Cursor)> {
    let mut at = start;
    for _ in 0..=REACH {
        let adjacent = at.at == start.at || at.follows(ASIDES);
        let governed = !adjacent && [PREPOSITIONS, DETERMINERS, TAKES_TIME].iter().any(|list| at.follows(list));
        let found = if adjacent || at.is("/") { read(at) } else { in_words(at) };
        if found.is_some() && (!governed || at.follows("in|on|up|out") && !at.is("a|an")) {
            return found;
        }
        // "£2m, every year." and "£900 (monthly)", but not "£500, monthly fees are extra".
        if at.is(",|(") && !at.next().is("a|an") {
            return read(at.next()).filter(|(_, end)| !end.is_word() && !end.is_digits() && !end.is(":|£|$|€"));
        }
        if let Some(end) = at.eat("on a|on an").and_then(in_words).filter(|(_, end)| end.is("basis")) {
            return Some(end);
        }
        // "£5k in annual fees"
        if found.is_some() && at.follows("in|of") && at.look_up(ADVERBS).is_some() {
            return found;
        }
        at = match at.eat(ASIDES) {
            Some(end) => end,
            None if at.next().is_word() && (at.is("/") || at.joins("-|'")) => at.next(),
            None if ends_phrase(at)
                || at.is(AUXILIARIES)
                || at.is("i|we|you|they|he|she|that|with|after|by") && !at.is("after tax") =>
            {
                return None;
            }
            None => at.next(),
        };
    }
    None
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
        let (rate, mut next) = in_words(at).filter(|(_, next)| next.at <= start.at && !at.is("a|an|le|la|i|am"))?;
        let adjective = at.look_up(ADVERBS).is_some();
        if adjective && (!for_money || start.at - next.at > REACH - 1)
            || next.is("report|accounts|meeting|review|leave")
        {
            return None;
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
