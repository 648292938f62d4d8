//! English number words below a hundred, and fractions.

use rust_decimal::Decimal;

use super::cursor::Cursor;

const ONES: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
    sixteen seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";

pub(super) const AND_A_HALF: &str = "- and - a - half|et demi|et demie|y medio|y media";

/// In hundredths.
const FRACTIONS: &[(i64, &str)] = &[
    (25, "¼|1 / 4|quarter|a quarter|one quarter|one - quarter"),
    (50, "½|1 / 2|half|a half|one half|one - half"),
    (75, "¾|3 / 4|three quarters|three - quarters|3 quarters"),
];

fn position(list: &str, at: Cursor) -> Option<usize> {
    let word = at.text().strip_suffix("ish").unwrap_or(at.text());
    let word = if word == "fourty" { "forty" } else { word };
    list.split(' ').position(|name| name == word)
}

pub(super) fn is_number_word(at: Cursor) -> bool {
    below_hundred(at).is_some()
}

/// "seven", "eighty-two", "eighty two".
pub(super) fn below_hundred(at: Cursor) -> Option<(Decimal, Cursor)> {
    if let Some(value) = position(ONES, at) {
        return Some((value.into(), at.next()));
    }
    let tens = (position(TENS, at)? + 2) * 10;
    let unit = if at.next().joins("-") { at.step(2) } else { at.next() };
    Some(match position(ONES, unit) {
        Some(ones @ 1..=9) => ((tens + ones).into(), unit.next()),
        _ => (tens.into(), at.next()),
    })
}

/// "point two five", after a whole number.
pub(super) fn decimals(at: Cursor) -> Option<(Decimal, Cursor)> {
    let mut end = at.eat("point")?;
    let (mut digits, mut places) = (0, 0);
    while let Some(digit @ ..=9) = position(ONES, end).filter(|_| places < 6) {
        (digits, places, end) = (digits * 10 + digit as i64, places + 1, end.next());
    }
    (places > 0).then(|| (Decimal::new(digits, places), end))
}

pub(super) fn fraction(at: Cursor) -> Option<(Decimal, Cursor)> {
    let (hundredths, end) = at.look_up(FRACTIONS)?;
    (!end.joins("/") || !end.next().is_digits()).then(|| (Decimal::new(hundredths, 2), end))
}

/// The fraction that ends "two and a half", "2½" or "2 1/2".
pub(super) fn added_fraction(at: Cursor) -> Option<(Decimal, Cursor)> {
    if let Some(end) = at.eat(AND_A_HALF) {
        return Some((Decimal::new(5, 1), end));
    }
    match at.eat("and|&") {
        // "£5 and half the profit" adds nothing to the five.
        Some(part) => fraction(part).filter(|(_, end)| !end.is("of|the|a|an|our|my|their")),
        None => fraction(at).filter(|_| !at.is_word()),
    }
}
