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
        let mut neighbours = found[index.saturating_sub(1)..].iter().take(3);
        if !neighbours.any(|other| spells_out_doubt(quantity, other)) {
            values.extend([quantity.amount.low, quantity.amount.high]);
        }
        at = at.step(quantity.figure.end - at.at);
    }
    others(at, isize::MAX, &mut values);
    let mut seen = std::collections::BTreeSet::new();
    values.into_iter().map(|value| value.abs().normalize()).filter(|&value| seen.insert(value)).collect()
}

/// "1.2 or 1,200" sets out the two readings of one "1,200", and so claims no number that those digits lack.
fn spells_out_doubt(small: &Found, large: &Found) -> bool {
    let or_links = |first: &Found, second: &Found| first.end.is("or") && first.end.next().at == second.start.at;
    let thousandth = !small.amount.low.is_zero() && small.amount.low * Decimal::ONE_THOUSAND == large.amount.high;
    thousandth && (or_links(small, large) || or_links(large, small))
}

/// Adds the numbers from `at` up to `end`, none of which is a quantity.
fn others(mut at: Cursor, end: isize, values: &mut Vec<Decimal>) {
    while at.at < end && at.token().is_some() {
        // Outside a quantity, these words are part of a rate.
        let in_rate = at.is("a fortnight|once|twice");
        match Figure::read(at, at).filter(|figure| figure.end.at <= end && !figure.is_pronoun() && !in_rate) {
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
