//! Quantities as people type them, in exact decimals.

mod codes;
mod currency;
mod cursor;
mod dates;
mod display;
mod doubts;
mod each;
mod figure;
mod labels;
mod measures;
mod mentions;
mod number;
mod numerals;
mod products;
mod ranges;
mod rates;
mod recurrence;
mod scan;
mod schedule;
mod tokens;
mod unit;
mod unread;
mod vocabulary;
mod words;

use std::ops::Range;

use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use cursor::Cursor;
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

/// How far from a quantity, in bytes, the words that qualify it are looked for.
const SURROUNDINGS: usize = 160;

/// In each of these, `text` is the text that the quantity was parsed from.
impl Quantity {
    /// For the price of each of something that is no period, that thing as one singular word in lower case.
    ///
    /// "9p a page" gives `page`, "£5 each" `item`, "$12/user/month" `user`, and "£40 per person per night"
    /// `person-night`.
    pub fn each(&self, text: &str) -> Option<String> {
        let Some(per) = self.amount.per else { return self.read_around(text, each::thing) };
        let thing = self.read_around(text, each::beside_rate)?;
        // Days and hours must be counted too.
        Some(if per < Period::Week { format!("{thing}-{}", per.name()) } else { thing })
    }

    /// Whether it is given for each of something that is no period: "£27 a visit".
    pub fn is_for_each(&self, text: &str) -> bool {
        self.each(text).is_some()
    }

    /// The months for which a recurring sum or a loan runs, and the bytes of `text` that say so.
    ///
    /// A term that is a range, or no whole number of months, gives nothing.
    pub fn term(&self, text: &str) -> Option<(u32, Range<usize>)> {
        self.read_around(text, |start, end| schedule::term(start, end, self.amount.per)?.in_bytes())
    }

    /// The months before a recurring sum begins, and the bytes of `text` that say so. "From year 3" is 24.
    pub fn start(&self, text: &str) -> Option<(u32, Range<usize>)> {
        self.amount.per?;
        self.read_around(text, |start, end| schedule::start(start, end)?.in_bytes())
    }

    /// Calls `read` with the start and the end of the quantity among the tokens near it.
    fn read_around<T>(&self, text: &str, read: impl for<'a> FnOnce(Cursor<'a>, Cursor<'a>) -> Option<T>) -> Option<T> {
        let Range { start, end } = self.range;
        let from = (start.saturating_sub(SURROUNDINGS)..=start).find(|&at| text.is_char_boundary(at))?;
        let to = (end..=end + SURROUNDINGS).rfind(|&at| text.is_char_boundary(at))?;
        let mut tokens = tokens::tokenise(&text[from..to]);
        for token in &mut tokens {
            token.bytes = token.bytes.start + from..token.bytes.end + from;
        }
        let at = |byte| Cursor::new(&tokens).step(tokens.partition_point(|token| token.bytes.start < byte) as isize);
        read(at(start), at(end))
    }
}

/// The quantities in `text`, in order. Dates, times, versions and ids are left out.
pub fn parse(text: &str) -> Vec<Quantity> {
    let tokens = tokens::tokenise(text);
    let quantity = |found: scan::Found| {
        let range = found.start.token()?.bytes.start..found.end.back().token()?.bytes.end;
        Some(Quantity { span: text.get(range.clone())?.to_owned(), range, amount: found.amount })
    };
    let mut quantities: Vec<_> = scan::scan(Cursor::new(&tokens)).into_iter().filter_map(quantity).collect();
    currency::name_cents(&mut quantities);
    quantities
}
