//! Amounts in plain words, with no number in them that their source lacks.

use std::fmt;

use rust_decimal::{Decimal, RoundingStrategy};

use super::{Amount, Period, Unit};

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.approximate {
            f.write_str("about ")?;
        }
        let unit = self.unit.as_ref();
        let (low, high) = (format_value(self.low, unit), format_value(self.high, unit));
        if self.low == self.high {
            f.write_str(&low)?;
        } else if self.ambiguous {
            write!(f, "{low} or {high}")?;
        } else if self.low.is_sign_negative() {
            write!(f, "{low} to {high}")?;
        } else if unit.and_then(symbol).is_some() {
            write!(f, "{low}–{high}")?;
        } else {
            write!(f, "{}–{high}", format_value(self.low, None))?;
        }
        match self.per {
            Some(Period::Hour) => f.write_str(" an hour"),
            Some(period) => write!(f, " a {period}"),
            None => Ok(()),
        }
    }
}

/// The exact value with its unit: "£1,400,000", "£0.35", "3.5 hours".
pub fn format_value(value: Decimal, unit: Option<&Unit>) -> String {
    with_unit(value, &digits(value, unit), unit)
}

/// The value to three significant figures, for prose: "£1.4m", "£600k", "£2,350".
pub fn format_short(value: Decimal, unit: Option<&Unit>) -> String {
    abbreviated(value, unit, 4)
}

/// The same for an axis, where "£5k" must stand beside "£10k".
pub fn format_tick(value: Decimal, unit: Option<&Unit>) -> String {
    abbreviated(value, unit, 3)
}

/// Thousands are written as "k" from ten to the power of `k_from`.
fn abbreviated(value: Decimal, unit: Option<&Unit>, k_from: u32) -> String {
    let rounded = value.round_sf_with_strategy(3, RoundingStrategy::MidpointAwayFromZero).unwrap_or(value);
    // Without a currency before it, "3m" could be metres.
    let million = if matches!(unit, Some(Unit::Currency(_))) { "m" } else { " million" };
    let scales = [(12, 12, "tn"), (9, 9, "bn"), (6, 6, million), (k_from, 3, "k")];
    let power = |exponent: u32| Decimal::from(10_u64.pow(exponent));
    match scales.into_iter().find(|&(from, ..)| rounded.abs() >= power(from)) {
        Some((_, exponent, suffix)) => with_unit(value, &(digits(rounded / power(exponent), None) + suffix), unit),
        None if value.abs() >= Decimal::ONE_HUNDRED => {
            format_value(value.round_dp_with_strategy(0, RoundingStrategy::MidpointAwayFromZero), unit)
        }
        None => format_value(rounded, unit),
    }
}

/// The size of `value`, in groups of three. Money shows both digits of its pence or cents.
fn digits(value: Decimal, unit: Option<&Unit>) -> String {
    let plain = value.abs().normalize().to_string();
    let (whole, fraction) = plain.split_once('.').unwrap_or((&plain, ""));
    let mut text = String::new();
    for (index, digit) in whole.char_indices() {
        if index > 0 && (whole.len() - index) % 3 == 0 {
            text.push(',');
        }
        text.push(digit);
    }
    if !fraction.is_empty() {
        text.push('.');
        text.push_str(fraction);
    }
    let lone_penny_digit = fraction.len() == 1 && matches!(unit, Some(Unit::Currency(_)));
    // Much of the world reads "2.125" as thousands; nobody reads "2.1250" so.
    let looks_grouped = fraction.len() == 3 && whole.len() <= 3 && whole != "0" && unit != Some(&Unit::Percent);
    if lone_penny_digit || looks_grouped {
        text.push('0');
    }
    text
}

fn with_unit(value: Decimal, digits: &str, unit: Option<&Unit>) -> String {
    let sign = if value < Decimal::ZERO { "-" } else { "" };
    let plural = if value.abs() == Decimal::ONE { "" } else { "s" };
    if let Some(symbol) = unit.and_then(symbol) {
        return format!("{sign}{symbol}{digits}");
    }
    match unit {
        None | Some(Unit::Count) => format!("{sign}{digits}"),
        Some(Unit::Percent) => format!("{sign}{digits}%"),
        Some(Unit::Time(period)) => format!("{sign}{digits} {period}{plural}"),
        Some(Unit::Measure(name)) if name == "inch" && !plural.is_empty() => format!("{sign}{digits} inches"),
        Some(Unit::Measure(name)) if is_spelt_out(name) => format!("{sign}{digits} {name}{plural}"),
        Some(unit) => format!("{sign}{digits} {unit}"),
    }
}

/// Names such as "mile" take a plural; symbols such as "kg", "kWh" and "sq ft" do not.
fn is_spelt_out(name: &str) -> bool {
    let last = name.rsplit(' ').next().unwrap_or(name);
    last == "ton" || (last.len() > 3 && last.bytes().all(|b| b.is_ascii_lowercase()))
}

fn symbol(unit: &Unit) -> Option<char> {
    match unit.name() {
        "GBP" => Some('£'),
        "USD" => Some('$'),
        "EUR" => Some('€'),
        "JPY" => Some('¥'),
        "INR" => Some('₹'),
        _ => None,
    }
}
