//! Quantities as people type them, in exact decimals.

mod display;
mod unit;

use std::ops::Range;

use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

pub use display::{format_short, format_value};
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
    /// readings, not a range; they are equal when the doubt is about the unit or the period.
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

/// The quantities in `text`, in order.
pub fn parse(_text: &str) -> Vec<Quantity> {
    Vec::new()
}

/// Every numeric value that `text` mentions.
pub fn numbers(_text: &str) -> Vec<Decimal> {
    Vec::new()
}
