//! A value that may be a range.

use rust_decimal::Decimal;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Interval {
    pub low: Decimal,
    pub high: Decimal,
}

impl Interval {
    pub fn exactly(value: Decimal) -> Self {
        Self { low: value, high: value }
    }

    pub fn middle(self) -> Decimal {
        (self.low + self.high) / Decimal::TWO
    }

    pub fn width(self) -> Decimal {
        self.high - self.low
    }

    pub(super) fn size(self) -> Decimal {
        self.low.abs().max(self.high.abs())
    }

    pub(super) fn times(self, factor: Decimal) -> Self {
        self.by(Self::exactly(factor))
    }

    pub(super) fn by(self, other: Self) -> Self {
        let ends = [self.low, self.high].map(|end| [other.low, other.high].map(|factor| end.saturating_mul(factor)));
        let [[a, b], [c, d]] = ends;
        Self { low: a.min(b).min(c).min(d), high: a.max(b).max(c).max(d) }
    }

    pub(super) fn minus(self, other: Self) -> Self {
        Self { low: self.low - other.high, high: self.high - other.low }
    }

    /// Twelfths and inverse rates do not end in decimal. Rounding keeps a true tie a tie, however it was stated.
    pub(super) fn total(parts: impl Iterator<Item = Self>) -> Self {
        let sum = parts.fold(Self::default(), |a, b| Self { low: a.low + b.low, high: a.high + b.high });
        Self { low: sum.low.round_dp(8), high: sum.high.round_dp(8) }
    }
}
