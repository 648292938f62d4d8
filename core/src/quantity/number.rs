//! One whole number, in digits, words or both: "1.5m", "two hundred and fifty thousand", "half a million".

use rust_decimal::Decimal;

use super::cursor::Cursor;
use super::numerals::{self, Doubt};
use super::{currency, measures, vocabulary, words};
use crate::limits::LARGEST_FIGURE;

const THOUSAND: i64 = 1_000;
const MILLION: i64 = 1_000_000;
const BILLION: i64 = 1_000_000_000;

const SCALES: &[(i64, &str)] = &[
    (12, "dozen"),
    (100, "hundred"),
    (THOUSAND, "k|thousand|thou|grand|mille|mila|tausend|tsd|duizend|tusen|tys|тыс|千|천"),
    (10_000, "万|萬|만"),
    (100_000, "lakh|lakhs|lac|lacs"),
    (
        MILLION,
        "m|mn|mln|mil|million|millions|milion|mio|millionen|millón|millon|millones|milione|milioni|milhão|milhões|miljoen|\
        miljoner|millioner|млн|百 万",
    ),
    (10_000_000, "crore|crores|cr"),
    (100_000_000, "億|亿|억"),
    (BILLION, "bn|bln|billion|billions|mrd|mld|milliard|milliards|milliarde|milliarden|miliardo|miliardi|miljard|млрд"),
    (THOUSAND * BILLION, "tn|trn|trillion|billionen|billones"),
];
/// Scales only after a currency sign: "4B" is a flat and "5mm" a length.
const MONEY_SCALES: &[(i64, &str)] = &[(MILLION, "mm|mill"), (BILLION, "b|bil"), (THOUSAND * BILLION, "t")];
/// Scales only before a euro sign: "50 T€", "2 Md€".
const EURO_SCALES: &[(i64, &str)] = &[(THOUSAND, "t"), (BILLION, "md|mds")];
/// Written where a point groups thousands.
const CONTINENTAL_SCALES: &str = "tsd|tausend|t €|m €|mio|millionen|millones|million d|millions d|millions de|milioni|\
    milhões|miljoen|md|mds|mrd|mld|milliard|milliards|milliarden";

#[derive(Clone, Copy)]
pub(super) struct Number<'a> {
    /// With the scale applied.
    pub value: Decimal,
    /// What the closing words multiplied it by, or one. The other end of a range may share it.
    pub scale: Decimal,
    pub doubt: Option<Doubt>,
    /// "half a", "3/4": a figure only if a unit follows.
    pub needs_unit: bool,
    pub end: Cursor<'a>,
}

impl Number<'_> {
    pub fn is_scaled(&self) -> bool {
        self.scale != Decimal::ONE
    }
}

/// Reads the number that starts here.
pub(super) fn read(start: Cursor) -> Option<Number> {
    let mut number = term(start)?;
    // "two million five hundred thousand", "2 lakh 50 thousand"
    while number.scale >= THOUSAND.into() && !number.end.follows("k|m|bn") {
        let in_words = start.is_word() && number.scale == THOUSAND.into();
        let next = if in_words { number.end.skip("and") } else { number.end };
        let continues = |rest: &Number| rest.is_scaled() || (in_words && words::is_number_word(next));
        let Some(rest) = term(next).filter(|rest| rest.value < number.scale && continues(rest)) else { break };
        if rest.scale >= number.scale || next.is("one off|one - off|one time|one - time") {
            break;
        }
        number = Number { value: number.value + rest.value, doubt: None, ..rest };
    }
    Some(number)
}

pub(super) fn in_bounds(value: Decimal) -> Option<Decimal> {
    (value.abs() <= LARGEST_FIGURE.into()).then_some(value)
}

fn term(start: Cursor) -> Option<Number> {
    let mut number = base(start)?;
    in_bounds(number.value)?;
    let prefix = currency::before(start).map(|(code, _)| code);
    let mut last = 1;
    while let Some((scale, end)) = scale(number.end, prefix).filter(|&(scale, _)| may_follow(last, scale)) {
        let unscaled = number;
        number.value = in_bounds(number.value.checked_mul(scale.into())?)?;
        number.scale = number.scale.checked_mul(scale.into())?;
        (number.end, number.needs_unit, last) = (end, false, scale);
        number.doubt = scaled_doubt(start, &unscaled, &number, prefix);
        if scale == 100
            && let Some((rest, end)) = words::below_hundred(end.skip("and|-"))
            && !end.is("hundred|off|- off")
        {
            (number.value, number.scale, number.end) = (number.value + rest, Decimal::ONE, end);
        }
    }
    // "a million and a half", "2 millones y medio"
    let takes_fraction = number.is_scaled() && (start.is_word() || number.end.is(words::AND_A_HALF));
    if let Some((part, end)) = words::added_fraction(number.end).filter(|_| takes_fraction)
        && scale(end, None).is_none()
    {
        (number.value, number.end) = (number.value + part * number.scale, end);
    }
    Some(number)
}

/// Scales grow ("hundred thousand", "mil millones"), which also bounds how many can follow each other.
fn may_follow(last: i64, scale: i64) -> bool {
    last == 1 || (last <= 100_000 && scale > last)
}

fn scale<'a>(at: Cursor<'a>, prefix: Option<&str>) -> Option<(i64, Cursor<'a>)> {
    let at = if at.joins("-") && at.next().text().len() > 2 { at.next() } else { at };
    let (scale, end) = match prefix {
        Some("INR") if at.is("l") => (100_000, at.next()),
        Some(_) if at.is_glued() || at.is("mm|mill|bil") => at.look_up(MONEY_SCALES).or_else(|| at.look_up(SCALES))?,
        None if at.typed() == "mill" && !vocabulary::is_content(at.next()) => (MILLION, at.next()),
        None if at.next().is("€") => at.look_up(EURO_SCALES).or_else(|| at.look_up(SCALES))?,
        _ => at.look_up(SCALES)?,
    };
    let goes_on =
        |next: Cursor| currency::after(next).is_some() || next.is("/") || next.is_word() && !next.has_capital();
    let abbreviated = at.is("mio .|mrd .|tsd .|mln .") && goes_on(end.next());
    let end = if abbreviated { end.next() } else { end };
    let squared = at.is("m") && end.is_glued() && end.is("2|3|²|³");
    if squared || at.is("grand total|grand children|grand kids|m & s") {
        return None;
    }
    Some((if at.is("mil") && end.is(IBERIAN_AFTER_MIL) { THOUSAND } else { scale }, end))
}

/// "mil" is a thousand in Spanish and Portuguese, and a million in English.
const IBERIAN_AFTER_MIL: &str = "euros|€|pesos|reais|dólares|dolares|libras|millones|al|por|ao";

fn scaled_doubt(start: Cursor, unscaled: &Number, scaled: &Number, prefix: Option<&str>) -> Option<Doubt> {
    let word = unscaled.end.skip("-");
    if word.typed() == "m" && prefix.is_none() {
        return Some(Doubt::Metres(unscaled.value));
    }
    let english = matches!(prefix, Some("GBP" | "USD")) || start.is_word() || start.text().contains('.');
    if word.is("mil") && !english && !scaled.end.is(IBERIAN_AFTER_MIL) {
        return Some(Doubt::Open(scaled.value / Decimal::ONE_THOUSAND));
    }
    let doubt = unscaled.doubt.filter(|doubt| matches!(doubt, Doubt::Open(_)) || word.is(CONTINENTAL_SCALES))?;
    Some(Doubt::Open(doubt.rival().checked_mul(scaled.scale / unscaled.scale)?))
}

/// The part before any scale.
fn base(start: Cursor) -> Option<Number> {
    let plain = |value, end| Number { value, scale: Decimal::ONE, doubt: None, needs_unit: false, end };
    if let Some((value, end)) = words::fraction(start) {
        let article = end.eat("a|an|of a|of an");
        // "a quarter" and "three quarters" alone are spans of time, and "half term" is no length.
        let before_scale = scale(end, None).is_some();
        if article.is_some() || before_scale || !start.is_word() && !end.follows("quarters") || end.is("hour|- hour") {
            return Some(Number { needs_unit: true, ..plain(value, article.unwrap_or(end)) });
        }
    }
    if let Some(end) = start.eat("a couple|a couple of|couple of") {
        return Some(Number { needs_unit: true, ..plain(Decimal::TWO, end) });
    }
    if let Some((times, end)) = start.look_up(&[(1, "once"), (2, "twice")]) {
        let period = end.skip("or twice").eat("a|an|per|every|each").and_then(measures::english_time);
        return period.map(|_| plain(times.into(), end));
    }
    // "for the first year" is a length, but "in the first year" a date.
    if let Some(end) = start.eat("the first").filter(|end| end.is("week|month|quarter|year")) {
        let is_length = start.follows("for|after|over") || (start.at == 0 && !end.next().is_word());
        return is_length.then(|| plain(Decimal::ONE, end));
    }
    if let Some(end) = start.eat("a|an") {
        return article_is_one(end).then(|| plain(Decimal::ONE, end));
    }
    // "hundred and fifty quid" has dropped its article, but "a few hundred" is no figure.
    if start.is("hundred|thousand") {
        let counted = start.follows("few|several|many|some|per|the|hundred|-") || start.back().is_digits();
        return (!counted && !words::is_number_word(start.back())).then(|| plain(Decimal::ONE, start));
    }
    let mut number = match numerals::read(start) {
        Some((value, doubt, end)) => Number { doubt, ..plain(in_bounds(value)?, end) },
        None => words::below_hundred(start).map(|(value, end)| plain(value, end))?,
    };
    if let Some((part, end)) = words::added_fraction(number.end).or_else(|| words::decimals(number.end)) {
        (number.value, number.doubt, number.end) = (number.value + part, None, end);
    }
    Some(number)
}

/// The article counts in "a million", "a tenner" and "a year and a half", but not in "a year" or "a grand idea".
fn article_is_one(noun: Cursor) -> bool {
    noun.is("hundred|thousand|million|billion|trillion|dozen|lakh|crore|fiver|tenner|quid|decade|fortnight")
        || (noun.is("grand") && !vocabulary::is_content(noun.next()))
        || (noun.is("minute|hour|day|week|month|year|mile") && words::added_fraction(noun.next()).is_some())
}
