//! When a line is paid, and so how many times it counts by a given month.

use rust_decimal::Decimal;

const YEAR: Decimal = Decimal::from_parts(12, 0, 0, false, 0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Timing {
    /// At the start, and again whenever it has worn out.
    Once {
        lasts_months: Option<Decimal>,
    },
    Every {
        per_year: Decimal,
        start: u32,
        term: Option<u32>,
    },
    /// Once, at the end.
    AtEnd,
    /// Paid at the start and returned at the end.
    Returned,
    /// Equal monthly repayments. One that is `received` first pays for a price that is counted.
    Loan {
        monthly_rate: Decimal,
        term: u32,
        received: bool,
    },
    /// Never in its own right: it is the repayment of a loan or a deposit that is counted.
    Repayment,
}

impl Timing {
    pub const ONCE: Self = Self::Once { lasts_months: None };

    pub fn recurs(self) -> bool {
        matches!(self, Self::Every { .. } | Self::Loan { .. })
    }

    /// The month in which a recurring figure stops, if it has a term.
    pub fn end(self) -> Option<u32> {
        if let Self::Every { start, term, .. } = self { start.checked_add(term?) } else { None }
    }

    /// Whether its total is the same over any length of time.
    pub fn is_timeless(self) -> bool {
        matches!(self, Self::Once { lasts_months: None } | Self::AtEnd | Self::Returned | Self::Repayment)
    }

    /// Whether it adds up along a straight line from the start.
    pub fn is_straight(self) -> bool {
        matches!(self, Self::Once { lasts_months: None } | Self::Every { start: 0, term: None, .. } | Self::Repayment)
    }

    /// How many times the figure has been paid after `months`, before anything comes back.
    pub fn paid(self, months: u32) -> Decimal {
        match self {
            Self::Once { lasts_months: Some(life) } => {
                (Decimal::from(months) / life).round_dp(8).ceil().max(Decimal::ONE)
            }
            Self::Once { lasts_months: None } | Self::AtEnd | Self::Returned => Decimal::ONE,
            Self::Repayment => Decimal::ZERO,
            Self::Every { per_year, start, term } => {
                per_year * Decimal::from(months.saturating_sub(start).min(term.unwrap_or(u32::MAX))) / YEAR
            }
            Self::Loan { monthly_rate, term, received } => {
                Decimal::from(months.min(term)) / annuity(monthly_rate, term) - Decimal::from(u8::from(received))
            }
        }
    }

    /// How many times it counts if all is wound up after `months`: deposits are back, and debts are settled.
    pub fn net(self, months: u32) -> Decimal {
        match self {
            Self::Returned => Decimal::ZERO,
            Self::Loan { monthly_rate, term, .. } => {
                self.paid(months) + annuity(monthly_rate, term.saturating_sub(months)) / annuity(monthly_rate, term)
            }
            _ => self.paid(months),
        }
    }

    /// How many times a year it is being paid in a given month, counted from 0.
    pub fn yearly_in(self, month: u32) -> Decimal {
        match self {
            Self::Every { per_year, start, term } if month >= start && term.is_none_or(|it| month - start < it) => {
                per_year
            }
            Self::Loan { monthly_rate, term, .. } if month < term => YEAR / annuity(monthly_rate, term),
            _ => Decimal::ZERO,
        }
    }

    pub fn start(self) -> u32 {
        if let Self::Every { start, .. } = self { start } else { 0 }
    }
}

/// What a payment of 1 a month for `months` would repay.
fn annuity(monthly_rate: Decimal, months: u32) -> Decimal {
    let step = Decimal::ONE / (Decimal::ONE + monthly_rate);
    let discount = (0..months).fold(Decimal::ONE, |discount, _| discount * step);
    (Decimal::ONE - discount).checked_div(monthly_rate).unwrap_or(months.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loan_costs_its_repayments_and_whatever_is_still_owed() {
        let loan = Timing::Loan { monthly_rate: Decimal::new(5, 3), term: 48, received: false };
        let of_10_000 = |share: Decimal| (share * Decimal::from(10_000)).round_dp(2).to_string();
        assert_eq!(of_10_000(loan.yearly_in(0) / YEAR), "234.85");
        assert_eq!([0, 48, 120].map(|months| of_10_000(loan.net(months))), ["10000", "11272.81", "11272.81"]);
    }

    #[test]
    fn what_wears_out_is_bought_again_only_if_there_is_time_left() {
        let patch = Timing::Once { lasts_months: Some(24.into()) };
        assert_eq!([0, 24, 25, 144].map(|months| patch.net(months)), [1, 1, 2, 6].map(Decimal::from));
    }
}
