//! How often a figure recurs: "a year", "pcm", "every six months", "pro Monat".

use rust_decimal::Decimal;

use super::cursor::Cursor;
use super::{Period, dates, measures, number, vocabulary};

const ADVERBS: &[(Period, &str)] = &[
    (Period::Hour, "hourly|stündlich|stundenlohn|stundensatz"),
    (Period::Day, "daily|nightly|day rate|täglich|tagessatz|diarios|diários|dagelijks|dziennie"),
    (
        Period::Week,
        "weekly|wöchentlich|wöchentliche|semanal|semanales|semanalmente|semanais|hebdomadaire|hebdomadaires|settimanali|\
        wekelijks|tygodniowo",
    ),
    (Period::Fortnight, "fortnightly"),
    (
        Period::Month,
        "monthly|mrr|monatlich|monatliche|monatlichen|monatlicher|monatliches|monatl|mtl|monatsmiete|monatsrate|\
        monatsbeitrag|monatsgehalt|mensual|mensuales|mensualmente|mensualidad|mensualidades|mensal|mensais|mensuel|\
        mensuels|mensuelle|mensuelles|mensuellement|mensualité|mensualités|mensile|mensili|maandelijks|miesięcznie|в месяц",
    ),
    (
        Period::Quarter,
        "quarterly|vierteljährlich|quartalsweise|trimestral|trimestrales|trimestriel|trimestriels|trimestrali",
    ),
    (
        Period::Year,
        "yearly|annual|annually|annualised|annualized|arr|year after year|jährlich|jährliche|jährlichen|jährlicher|\
        jährliches|jährl|jaehrlich|jahresgehalt|jahresbeitrag|jahresgebühr|jahresmiete|jahresumsatz|anual|anuales|\
        anualmente|anuais|annuel|annuels|annuelle|annuelles|annuellement|annui|annuo|annuale|annuali|jaarlijks|årligen|\
        årligt|rocznie|в год",
    ),
];

/// These mean a period only straight after a figure.
const ABBREVIATIONS: &[(Period, &str)] = &[
    (Period::Second, "/ s"),
    (Period::Hour, "ph|p / h|p . h|p . h ."),
    (Period::Day, "pd|p / d|/ d|pppn|/ 日"),
    (Period::Week, "pw|p / w|p . w|p . w .|/ w|pppw"),
    (Period::Fortnight, "pf|p / f|p . f|p . f ."),
    (Period::Month, "pcm|pm|p / m|p . m|p . m .|p . c . m|p . c . m .|/ m|/ mon|/ 月"),
    (Period::Quarter, "pq|/ q"),
    (Period::Year, "pa|p / a|p . a|p . a .|/ y|/ a|/ 年"),
];

/// Words with two meanings: the period, and how many times the figure falls in it by each, in halves.
const TWO_WAYS: &[((Period, i64, i64), &str)] = &[
    ((Period::Fortnight, 2, 8), "biweekly|bi - weekly|bi weekly"),
    ((Period::Month, 1, 4), "bimonthly|bi - monthly|bi monthly"),
    ((Period::Year, 1, 4), "biannually|biannual|bi - annually|bi - annual|bi annually"),
    ((Period::Year, 4, 6), "a term|per term|each term|every term|/ term|termly"),
];
const HALF_YEARLY: &str = "a semester|per semester|each semester|per half year|every half year|halbjährlich|\
    pro halbjahr|par semestre|al semestre|por semestre|im halbjahr|pro semester|semestral|semestrales|semestriel|\
    semestriels";
/// Before an adverb, how many times the figure falls in its period.
const TIMES_PREFIXES: &[(i64, &str)] = &[(2, "semi|half|twice"), (3, "thrice")];
const NIGHTS: &str = "night|nightly|pppn|nuit|noche|nacht";

const ENGLISH_PER: &str = "a|an|per|each|every|/|every single|each and every|a single";
const FOREIGN_PER: &str = "per|/|par|por|al|a|a la|à l '|de l '|l '|le|la|au|ao|all '|pro|im|am|in der|die|je|cada|chaque|\
    ogni|jeden|jede|jedes|elke|elk|ieder|om|i|pr|pr .|na|za|tous les|toutes les|todos los|todos os";
const EVERY: &str = "every|each|per|/|once every|cada|a cada|tous les|toutes les|alle|jede|jeden|jedes|ogni|elke|om de";
/// Around a period, these make it a date: "la fin de l'année", "le mois dernier".
const DATED_BEFORE: &str = "fin|fin de|début|début de|reste|reste de";
const DATED_AFTER: &str = "dernier|dernière|prochain|prochaine|passé|passée|suivant|suivante|précédent|précédente|pasado|\
    pasada|próximo|próxima|siguiente|anterior|que viene|davor|danach|darauf|zuvor";
const OCCASIONS: &[(Period, &str)] = &[
    (Period::Day, "morning|afternoon|evening"),
    (Period::Week, "monday|tuesday|wednesday|thursday|friday|saturday|sunday|weekend"),
    (Period::Year, "spring|summer|autumn|winter|christmas"),
];
const SMALL_COUNTS: &[(i64, &str)] = &[
    (2, "other|second|dos|dois|deux|zwei|zweite|zweiten|zweites|due|twee"),
    (3, "third|tres|três|trois|drei|tre|drie"),
    (4, "cuatro|quatro|quatre|vier|quattro"),
    (5, "cinco|cinq|fünf|cinque|vijf"),
    (6, "seis|sechs|sei|zes"),
];

/// The figure falls `times` times in every `interval` periods.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Rate {
    pub period: Period,
    pub times: Decimal,
    pub interval: Decimal,
    /// Another reading of `times`.
    pub rival: Option<Decimal>,
    /// "A night": a price is then for each night of a stay, and does not recur.
    pub nightly: bool,
    /// Part of it was not understood: "tri-monthly".
    pub unread: bool,
}

impl Rate {
    pub fn each(period: Period) -> Self {
        Self { period, times: Decimal::ONE, interval: Decimal::ONE, rival: None, nightly: false, unread: false }
    }

    /// The rate that the words at `start..end` name.
    fn named(period: Period, start: Cursor, end: Cursor) -> Self {
        Self { nightly: end.follows(NIGHTS) && !start.is("every|each"), ..Self::each(period) }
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
        self.times != Decimal::ONE || self.interval != Decimal::ONE || self.rival.is_some()
    }
}

/// The rate stated right here, and the position after it.
pub(super) fn read(at: Cursor) -> Option<(Rate, Cursor)> {
    let abbreviated = || {
        let (period, end) = at.look_up(ABBREVIATIONS)?;
        (!end.is_glued() || !end.is("2|3|²|³")).then(|| (Rate::named(period, at, end), end))
    };
    let hyphenated = || {
        let (period, end) = measures::english_time(at.eat("- a -|- an -|- per -")?)?;
        Some((Rate::each(period), end))
    };
    // "£600 4 weekly", but not "£600, 4 weekly visits"
    let spaced = || {
        let (count, name) = small_count(at).filter(|_| !at.is_glued())?;
        let (period, end) = name.look_up(ADVERBS).filter(|&(_, end)| !vocabulary::is_content(end))?;
        Some((Rate::every(count, period), end))
    };
    in_words(at).or_else(abbreviated).or_else(hyphenated).or_else(spaced)
}

/// Whether a rate here could describe the noun after it: "annual", "monthly".
pub(super) fn is_adjective(at: Cursor) -> bool {
    at.look_up(ADVERBS).is_some() || compound(at).is_some()
}

/// As [`read`], without the abbreviations.
pub(super) fn in_words(at: Cursor) -> Option<(Rate, Cursor)> {
    if let Some(((period, one, other), end)) = at.look_up(TWO_WAYS) {
        let halves = |count| Decimal::from(count) / Decimal::TWO;
        return Some((Rate { times: halves(one), rival: Some(halves(other)), ..Rate::each(period) }, end));
    }
    if let Some(end) = at.eat(HALF_YEARLY) {
        return Some((Rate { times: Decimal::TWO, ..Rate::each(Period::Year) }, end));
    }
    single(at).or_else(|| interval(at)).or_else(|| repeated(at)).or_else(|| compound(at))
}

/// An adverb with a prefix: "semi-monthly", "semiannual", "twice-yearly", "four-weekly", "3-monthly".
fn compound(at: Cursor) -> Option<(Rate, Cursor)> {
    let times = |times: i64, period| Rate { times: times.into(), ..Rate::each(period) };
    if let Some(adverb) = at.text().strip_prefix("semi")
        && let Some(&(period, _)) = ADVERBS.iter().find(|(_, list)| list.split('|').any(|word| word == adverb))
    {
        return Some((times(2, period), at.next()));
    }
    if let Some((count, rest)) = at.look_up(TIMES_PREFIXES) {
        return rest.skip("-").look_up(ADVERBS).map(|(period, end)| (times(count, period), end));
    }
    let count = small_count(at);
    let link = count.map_or(at.next(), |(_, end)| end);
    let is_prefix = link.joins("-") && link.typed() != "—" && (at.is_word() || count.is_some()) || at.is("tri");
    let (period, end) = link.skip("-").look_up(ADVERBS).filter(|_| is_prefix)?;
    let unread = Rate { unread: true, ..Rate::each(period) };
    Some((count.map_or(unread, |(count, _)| Rate::every(count, period)), end))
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
    let (period, end) = at.look_up(ADVERBS).or_else(english).or_else(|| foreign(at))?;
    Some((Rate::named(period, at, end), end))
}

/// "par mois" and "im Jahr", but not "le mois dernier" or "im Jahr 2024".
fn foreign(at: Cursor) -> Option<(Period, Cursor)> {
    let (period, end) = measures::foreign_time(at.eat(FOREIGN_PER)?)?;
    let is_year = end.is_digits() && end.text().len() == 4 && ("1900".."2100").contains(&end.text());
    let names_year = period == Period::Year && is_year && measures::read(end.next()).is_none();
    let names_month = period == Period::Month && end.skip("de|d '").is(dates::MONTHS);
    let dated = names_year || names_month || end.is(DATED_AFTER) || at.follows(DATED_BEFORE);
    let always_a_rate = at.is("/|per|par|por|pro|je|cada|chaque");
    ((always_a_rate || !dated) && !at.is("a tag|per tag|i an|a an")).then_some((period, end))
}

/// "every six months", "every other week", "alle 6 Monate".
fn interval(at: Cursor) -> Option<(Rate, Cursor)> {
    let count = at.eat(EVERY)?;
    if let Some((period, end)) = count.look_up(OCCASIONS).filter(|_| at.is("every|each")) {
        return Some((Rate::each(period), end));
    }
    if let Some(end) = count.eat(dates::MONTHS).filter(|_| at.is("every")) {
        return Some((Rate::each(Period::Year), end));
    }
    if let Some(loose) = loose_interval(count) {
        return Some(loose);
    }
    let (count, name) = small_count(count)?;
    let (period, end) = measures::any_time(name)?;
    Some((Rate::every(count, period), end))
}

/// "2-3 years" or "few months", after "every": the longest and the shortest interval are rival readings.
fn loose_interval(at: Cursor) -> Option<(Rate, Cursor)> {
    let stated = || {
        let (shortest, link) = small_count(at)?;
        let (longest, name) = small_count(link.eat("-|to|or|bis|oder|à|ou|a|o")?)?;
        Some((shortest, longest, name))
    };
    let (shortest, longest, name) = at.eat("few").map(|name| (Decimal::TWO, 6.into(), name)).or_else(stated)?;
    let (period, end) = measures::any_time(name)?;
    let (times, rival) = (period.per_year() * shortest, Some(period.per_year() * longest));
    Some((Rate { times, interval: shortest * longest, rival, ..Rate::each(Period::Year) }, end))
}

/// "twice a year", "three times a week", "deux fois par an".
fn repeated(at: Cursor) -> Option<(Rate, Cursor)> {
    let counted = || small_count(at).and_then(|(times, end)| Some((times, end.eat("times|x|mal|- mal|fois|veces")?)));
    let named = at.look_up(&[(1, "once"), (2, "twice|zweimal"), (3, "thrice|dreimal"), (4, "viermal")]);
    let (times, rest) = named.map(|(times, end)| (Decimal::from(times), end)).or_else(counted)?;
    let (rate, end) = single(rest)?;
    Some((Rate { times, nightly: false, ..rate }, end))
}

fn small_count(at: Cursor) -> Option<(Decimal, Cursor)> {
    if let Some((count, end)) = at.look_up(SMALL_COUNTS) {
        return Some((count.into(), end));
    }
    let number = number::read(at)?;
    (Decimal::ONE..Decimal::ONE_THOUSAND).contains(&number.value).then_some((number.value, number.end))
}
