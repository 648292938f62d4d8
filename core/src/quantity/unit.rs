//! What a figure measures, and how often it recurs.

use std::fmt;

use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

/// A length of time: the unit of a duration, or the period of a rate.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Period {
    Second,
    Minute,
    Hour,
    Day,
    Week,
    Fortnight,
    Month,
    Quarter,
    Year,
}

impl Period {
    /// Every period, shortest first.
    pub const ALL: [Self; 9] = [
        Self::Second,
        Self::Minute,
        Self::Hour,
        Self::Day,
        Self::Week,
        Self::Fortnight,
        Self::Month,
        Self::Quarter,
        Self::Year,
    ];

    /// How many fit in a calendar year, as people budget: 12 months, 52 weeks, 365 days.
    pub fn per_year(self) -> Decimal {
        Decimal::from(match self {
            Self::Second => 365 * 24 * 60 * 60,
            Self::Minute => 365 * 24 * 60,
            Self::Hour => 365 * 24,
            Self::Day => 365,
            Self::Week => 52,
            Self::Fortnight => 26,
            Self::Month => 12,
            Self::Quarter => 4,
            Self::Year => 1,
        })
    }

    /// The singular English name, which is also the stored form.
    pub fn name(self) -> &'static str {
        match self {
            Self::Second => "second",
            Self::Minute => "minute",
            Self::Hour => "hour",
            Self::Day => "day",
            Self::Week => "week",
            Self::Fortnight => "fortnight",
            Self::Month => "month",
            Self::Quarter => "quarter",
            Self::Year => "year",
        }
    }
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// What a figure measures. Figures can be added only when their units are equal.
///
/// Stored as one plain string: `GBP`, `percent`, `count`, `hour`, `kg`.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(from = "String", into = "String")]
pub enum Unit {
    /// An ISO 4217 code: three capital letters.
    Currency(String),
    Percent,
    /// A number of things, whatever they are.
    Count,
    Time(Period),
    /// Any other unit, by its usual symbol or singular name. Never three capital letters.
    Measure(String),
}

impl Unit {
    /// The stored form.
    pub fn name(&self) -> &str {
        match self {
            Self::Currency(name) | Self::Measure(name) => name,
            Self::Percent => "percent",
            Self::Count => "count",
            Self::Time(period) => period.name(),
        }
    }
}

impl From<&str> for Unit {
    fn from(name: &str) -> Self {
        match name {
            "percent" => Self::Percent,
            "count" => Self::Count,
            _ if name.len() == 3 && name.bytes().all(|b| b.is_ascii_uppercase()) => Self::Currency(name.to_owned()),
            _ => match Period::ALL.into_iter().find(|period| period.name() == name) {
                Some(period) => Self::Time(period),
                None => Self::Measure(name.to_owned()),
            },
        }
    }
}

impl From<String> for Unit {
    fn from(name: String) -> Self {
        name.as_str().into()
    }
}

impl From<Unit> for String {
    fn from(unit: Unit) -> Self {
        unit.name().to_owned()
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
