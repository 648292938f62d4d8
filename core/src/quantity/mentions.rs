//! Every numeric value in a text, whether or not it is a quantity.

use rust_decimal::Decimal;

use super::cursor::Cursor;
use super::figure::Figure;
use super::scan::{self, Found};
use super::{numerals, tokens};

/// Every numeric value that `text` mentions in digits or words, dates and ids included, in order and without repeats.
///
/// Values are scaled ("£600k" gives 600000) and have no sign, so that "-£340" supports "£340 overdrawn". A range gives
/// both ends and an ambiguous figure both readings. The article in "a year" and the pronoun "one" give nothing.
pub fn numbers(text: &str) -> Vec<Decimal> {
    let tokens = tokens::tokenise(text);
    let mut at = Cursor::new(&tokens);
    let mut values = Vec::new();
    let found = scan::scan(at);
    for (index, quantity) in found.iter().enumerate() {
        others(at, quantity.figure.start, &mut values);
        if !found.get(index + 1).is_some_and(|next| spells_out_doubt(quantity, next)) {
            values.extend([quantity.amount.low, quantity.amount.high]);
        }
        at = at.step(quantity.figure.end - at.at);
    }
    others(at, isize::MAX, &mut values);
    let mut seen = std::collections::BTreeSet::new();
    values.into_iter().map(|value| value.abs().normalize()).filter(|&value| seen.insert(value)).collect()
}

/// "1.2 or 1,200" sets out the two readings of one "1,200", and so claims no number that those digits lack.
fn spells_out_doubt(first: &Found, second: &Found) -> bool {
    first.end.is("or")
        && first.end.next().at == second.start.at
        && first.amount.low * Decimal::ONE_THOUSAND == second.amount.high
}

/// Adds the numbers from `at` up to `end`, none of which is a quantity.
fn others(mut at: Cursor, end: isize, values: &mut Vec<Decimal>) {
    while at.at < end && at.token().is_some() {
        match Figure::read(at, at).filter(|figure| figure.end.at <= end && !figure.is_pronoun()) {
            Some(figure) => {
                values.push(figure.value);
                values.extend(
                    figure
                        .doubt
                        .filter(|doubt| !matches!(doubt, numerals::Doubt::Comma(_)))
                        .map(numerals::Doubt::rival),
                );
                at = figure.end;
            }
            None => {
                if at.is_digits() {
                    values.extend(at.text().split(['.', ',', '\'']).filter_map(|part| numerals::decimal(part, "")));
                }
                at = at.next();
            }
        }
    }
}
