//! Quantities as people type them, in exact decimals.

mod codes;
mod currency;
mod cursor;
mod dates;
mod display;
mod doubts;
mod figure;
mod labels;
mod measures;
mod mentions;
mod number;
mod numerals;
mod ranges;
mod rates;
mod recurrence;
mod scan;
mod tokens;
mod unit;
mod vocabulary;
mod words;

use std::ops::Range;

use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

pub use display::{format_short, format_tick, format_value};
pub use mentions::numbers;
pub use unit::{Period, Unit};

/// A value or a range of values, with its unit and, for a rate, its period.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Amount {
    pub low: Decimal,
    pub high: Decimal,
    /// Absent when the text states none, as in "40 grand".
    pub unit: Option<Unit>,
    /// Absent when the text states no period.
    pub per: Option<Period>,
    /// The text marks the figure as rough. A range alone is not approximate.
    pub approximate: bool,
    /// The text can be read in two ways, so the person must be asked. `low` and `high` are then the rival
    /// readings, not a range.
    pub ambiguous: bool,
}

/// An amount and the words that state it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Quantity {
    /// Where `span` is in the parsed text, in bytes.
    #[serde(skip)]
    pub range: Range<usize>,
    pub span: String,
    #[serde(flatten)]
    pub amount: Amount,
}

impl Quantity {
    /// Whether `text`, which it was parsed from, gives it for each of something that is no period: "£27 a visit".
    pub fn is_for_each(&self, text: &str) -> bool {
        let tokens = tokens::tokenise(text.get(self.range.end..).unwrap_or_default());
        self.amount.per.is_none() && rates::is_for_each(cursor::Cursor::new(&tokens))
    }
}

/// The quantities in `text`, in order. Dates, times, versions and ids are left out.
pub fn parse(text: &str) -> Vec<Quantity> {
    let tokens = tokens::tokenise(text);
    let quantity = |found: scan::Found| {
        let range = found.start.token()?.bytes.start..found.end.back().token()?.bytes.end;
        Some(Quantity { span: text.get(range.clone())?.to_owned(), range, amount: found.amount })
    };
    let mut quantities: Vec<_> = scan::scan(cursor::Cursor::new(&tokens)).into_iter().filter_map(quantity).collect();
    currency::name_cents(&mut quantities);
    quantities
}
