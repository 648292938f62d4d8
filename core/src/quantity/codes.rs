//! Numbers that are part of a code, known by their shape: postcodes, references, phone numbers.

use super::cursor::Cursor;
use super::figure::Figure;
use super::{Unit, numerals, rates, words};

/// Part of a longer run without spaces: "LS6", "4QT", "3rd", "INV-204", "12/03/2026", "14:30", "007".
pub(super) fn is_in_code(first: &Figure, last: &Figure) -> bool {
    let text = first.digits.text();
    let padded = text.starts_with('0') && text.get(..2).is_some_and(numerals::is_plain);
    padded || continues_code(first.start, last) || runs_on(last)
}

fn continues_code(start: Cursor, last: &Figure) -> bool {
    let (before, link) = (start.step(-2), start.back());
    let is_name =
        |at: Cursor| at.is_word() && (at.has_capital() || !at.is("c|ca|approx|about|circa|sub|mid|under|over|x"));
    if start.is_glued() && is_name(link) {
        return true;
    }
    let after_word = link.joins("-|/|_|.|@") && is_name(before);
    let after_digits = link.joins("-|/|:|_|^") && before.is_digits() && last.unit != Some(Unit::Percent);
    !last.is_money() && (after_word || after_digits)
}

pub(super) fn runs_on(figure: &Figure) -> bool {
    let end = figure.end;
    let into_letters = end.back().is_digits() && end.is_word() && rates::read(end).is_none();
    let into_digits = end.back().is_word() && end.is_digits();
    let linked = (end.joins("-|/|:|_|^") && end.next().is_digits()) || (end.joins("-|_|@") && end.next().is_word());
    end.is_glued() && (into_letters || into_digits || (linked && figure.unit.is_none() && !figure.is_scaled()))
}

/// Too many digits to have been typed as a sum without grouping: "12345678", "555-0142", "+44 207".
pub(super) fn is_serial(first: &Figure, last: &Figure) -> bool {
    let least = if first.digits.at == last.digits.at { 7 } else { 4 };
    let dialling_code = first.start.follows("+") && last.end.back().at > first.digits.at;
    dialling_code || (last.is_plain() && last.digits.text().len() >= least && !last.is_multiple_of(10))
}

/// One group of a phone or card number, or of a spoken one: "555 123 4567", "(555) 123", "twenty twenty".
pub(super) fn touches_number(first: &Figure, last: &Figure) -> bool {
    let (before, after) = (first.start.back(), last.end);
    if first.digits.is_word() {
        return words::is_number_word(before) || words::is_number_word(after);
    }
    let bracketed = before.is("(") && after.is(")") && after.next().is_digits();
    before.is_digits() || after.is_digits() || bracketed || (before.is(")") && before.back().is_digits())
}
