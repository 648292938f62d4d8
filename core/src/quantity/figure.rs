//! One figure: a number with its sign and its unit.

use rust_decimal::Decimal;

use super::cursor::Cursor;
use super::number::{self, Number};
use super::numerals::{self, Doubt};
use super::vocabulary::{self, DETERMINERS, MONEY_WORDS};
use super::{Period, Unit, currency, measures, rates, recurrence, words};

const ROUGH_SUFFIX: &str = "ish|- ish|odd|- odd|or so";
const GROUPS: &str = "team of|staff of|family of|class of|group of|crew of|herd of|flock of|fleet of|headcount of";

#[derive(Clone)]
pub(super) struct Figure<'a> {
    pub start: Cursor<'a>,
    /// Where the number itself starts, after any sign or currency.
    pub digits: Cursor<'a>,
    pub end: Cursor<'a>,
    pub value: Decimal,
    /// What "k" or "million" multiplied it by, or one.
    pub scale: Decimal,
    /// What a unit such as pence multiplied it by, or one.
    pub multiple: Decimal,
    pub doubt: Option<Doubt>,
    pub unit: Option<Unit>,
    pub approximate: bool,
}

impl<'a> Figure<'a> {
    /// Reads the figure whose number starts at `digits`. Tokens before `floor` belong to something else.
    pub fn read(digits: Cursor<'a>, floor: Cursor) -> Option<Self> {
        let number = number::read(digits)?;
        let prefix = currency::before(digits).filter(|(_, start)| start.at >= floor.at);
        let mut figure = Self {
            start: prefix.map_or(digits, |(_, start)| start),
            digits,
            end: number.end,
            value: number.value,
            scale: number.scale,
            multiple: Decimal::ONE,
            doubt: number.doubt,
            unit: prefix.map(|(code, _)| code.into()).or_else(|| digits.is("once|twice").then_some(Unit::Count)),
            approximate: digits.is("a couple|couple")
                || (digits.is_word() && number.end.back().text().ends_with("ish")),
        };
        figure.read_suffixes();
        figure.read_unit();
        figure.read_odds();
        if figure.unit.is_none() && (!number.needs_unit || figure.approximate) {
            figure.read_things(&number);
        }
        figure.read_suffixes();
        figure.read_sign(floor);
        (figure.unit.is_some() || !number.needs_unit).then_some(figure)
    }

    pub fn is_scaled(&self) -> bool {
        self.scale != Decimal::ONE
    }

    /// Whether a currency, a percentage, a time or a measure is stated. A count is weaker: it is a guess from grammar.
    pub fn has_firm_unit(&self) -> bool {
        self.unit.as_ref().is_some_and(|unit| *unit != Unit::Count)
    }

    pub fn is_money(&self) -> bool {
        matches!(self.unit, Some(Unit::Currency(_)))
    }

    /// "the cheaper one", "no one knows", "one of them".
    pub fn is_pronoun(&self) -> bool {
        let at = self.digits;
        let determined = at.follows(DETERMINERS) || (at.back().follows(DETERMINERS) && at.back().is_word());
        let alone = at.is("one") && self.value.abs() == Decimal::ONE && !self.has_firm_unit();
        alone && (self.unit.is_none() || (determined && !at.follows("has|have|had|needs|is|with|and|by")))
    }

    /// Multiplies both readings. Figures are bounded far below the point at which this would saturate.
    pub fn multiply(&mut self, by: Decimal) {
        self.value = self.value.saturating_mul(by);
        if let Some(Doubt::Point(rival) | Doubt::Comma(rival) | Doubt::Metres(rival) | Doubt::Open(rival)) =
            &mut self.doubt
        {
            *rival = rival.saturating_mul(by);
        }
    }

    fn read_suffixes(&mut self) {
        if let Some(end) = self.end.eat(ROUGH_SUFFIX) {
            (self.approximate, self.end) = (true, end);
        }
        // "50+ staff", "CHF 200.-", "350,-€"
        if self.end.is_glued()
            && let Some(end) = self.end.eat("+|. -|, -|, - -|/ -")
        {
            let runs_on = end.is_glued() && (end.is_digits() || end.is_word() || end.is("/|£|$|€"));
            if !runs_on || currency::after(end).is_some_and(|(_, after)| !after.is_digits()) {
                self.end = end;
            }
        }
    }

    fn read_unit(&mut self) {
        if let Some(stated) = &self.unit {
            // "$500 CAD" narrows the sign; "£5 million pounds" repeats it.
            if let Some((code, end)) = currency::after(self.end)
                && (stated.name() == code || (self.start.is("$") && self.end.is_word()))
            {
                self.unit = if code == "USD" { self.unit.take() } else { Some(code.into()) };
                self.end = end;
            }
            return;
        }
        let Some((unit, multiple, end)) = measures::read(self.end).filter(|_| rates::read(self.end).is_none()) else {
            return;
        };
        // "30k year" is a rate with its article dropped.
        if self.is_scaled() && recurrence::bare(self.end).is_some() {
            return;
        }
        (self.unit, self.multiple, self.end) = (Some(unit), multiple, end);
        if !self.is_scaled() {
            self.read_remainder();
        }
        self.multiply(multiple);
    }

    /// What follows the unit in "a year and a half", "2 hours 30 minutes", "1h30" and "two pounds fifty".
    fn read_remainder(&mut self) {
        if let Some((part, end)) = words::added_fraction(self.end)
            && measures::read(end).is_none()
            && !end.is("million|billion")
        {
            (self.value, self.end) = (self.value + part, end);
            return;
        }
        let at = self.end.skip("and");
        let Some(rest) = number::read(at).filter(|rest| rest.doubt.is_none() && !at.is("a|an|one")) else { return };
        let adjacent = at.at == self.end.at;
        match (&self.unit, measures::read(rest.end)) {
            (&Some(Unit::Time(large)), Some((Unit::Time(small), _, end))) if rates::read(end).is_none() || adjacent => {
                self.add_time(large, small, rest.value, end);
            }
            (Some(Unit::Time(Period::Hour)), None) if at.is_glued() => {
                self.add_time(Period::Hour, Period::Minute, rest.value / rest.scale, rest.end);
            }
            (Some(Unit::Currency(_)), Some((cent, hundredth, end)))
                if adjacent && self.multiple == Decimal::ONE && self.doubt.is_none() && currency::is_unnamed(&cent) =>
            {
                (self.value, self.end) = (self.value + rest.value * hundredth, end);
            }
            (Some(Unit::Currency(_)), None)
                if adjacent
                    && self.multiple == Decimal::ONE
                    && (Decimal::TEN..Decimal::ONE_HUNDRED).contains(&rest.value)
                    && (at.is_word() || at.is_glued() || self.end.back().is_word())
                    && !rest.end.joins("/|:|-")
                    && !vocabulary::is_content(rest.end) =>
            {
                (self.value, self.end) = (self.value + rest.value / Decimal::ONE_HUNDRED, rest.end);
            }
            _ => {}
        }
    }

    /// Keeps the larger unit if the sum is short in it, and otherwise takes the smaller.
    fn add_time(&mut self, large: Period, small: Period, rest: Decimal, end: Cursor<'a>) {
        let fits = |ratio: &Decimal| rest < *ratio && self.multiple == Decimal::ONE;
        let Some(ratio) = measures::ratio(large, small).filter(fits) else { return };
        let part = rest / ratio;
        if part.round_dp(2) == part {
            self.value += part;
        } else {
            (self.value, self.unit) = (self.value * ratio + rest, Some(Unit::Time(small)));
        }
        (self.doubt, self.end) = (None, end);
    }

    /// "one in five" and "3 in 10" are percentages, but "3 in 4 shops" and "one in five days" are not.
    fn read_odds(&mut self) {
        let Some(whole) = self.end.eat("in|- in -").and_then(number::read) else { return };
        let is_usual = self.value == Decimal::ONE || [Decimal::TEN, Decimal::ONE_HUNDRED].contains(&whole.value);
        let is_part = self.value >= Decimal::ONE && self.value < whole.value && whole.value <= Decimal::ONE_THOUSAND;
        if self.unit.is_none() && is_usual && is_part && measures::read(whole.end).is_none() && !whole.end.joins("/|:")
        {
            let exact = self.value * Decimal::ONE_HUNDRED / whole.value;
            (self.value, self.unit, self.doubt, self.end) = (exact.round_dp(2), Some(Unit::Percent), None, whole.end);
            self.approximate |= self.value != exact;
        }
    }

    fn read_things(&mut self, number: &Number) {
        let at = self.end;
        let is_rate = rates::read(at).is_some_and(|(_, end)| vocabulary::things(end).is_none());
        if self.end.follows("grand") || (is_rate && !at.is(vocabulary::INSTALMENTS)) {
            return;
        }
        let whole = !number.is_scaled() && !self.digits.is("one");
        let end = if at.is_glued() && at.is_word() {
            None
        } else if self.value == Decimal::ONE {
            vocabulary::thing(at)
        } else {
            let things = vocabulary::things(at.skip("of").skip("different|more"));
            things.filter(|end| !end.follows(MONEY_WORDS) && (!at.is("of") || self.scale < Decimal::ONE_THOUSAND))
        };
        let part_of = whole && at.is("of them|of us|of those|of these|of the|of our|of my|of their|out of");
        let counted = part_of && self.value < Decimal::ONE_THOUSAND || self.digits.follows(GROUPS);
        let end = end.or_else(|| at.eat("- person|- strong|- seat|- people"));
        if end.is_some() || counted || self.end.follows("dozen") {
            (self.unit, self.end) = (Some(Unit::Count), end.unwrap_or(at));
        }
    }

    fn read_sign(&mut self, floor: Cursor) {
        let sign = self.start.back();
        let dash = sign.is("-") && self.start.is_glued() && (!sign.is_glued() || sign.follows("(|[|=|:|~|≈|\"|'"));
        // After anything else, "minus" subtracts: "the fee minus £50".
        let word =
            sign.is("minus|negative") && (sign.at == 0 || sign.follows("is|was|are|were|be|at|to|of|about|around|:"));
        if self.start.at < self.digits.at && self.digits.follows("-") {
            self.multiply(Decimal::NEGATIVE_ONE);
        } else if (dash || word) && sign.at >= floor.at {
            self.start = sign;
            self.multiply(Decimal::NEGATIVE_ONE);
            // At the head of a line among others, a hyphen is as likely to be a bullet.
            let listed = sign.starts_line() && sign.typed() == "-" && (sign.at > 0 || self.end.near(20, "\n -"));
            if listed {
                self.doubt = Some(Doubt::Open(-self.value));
            }
        }
    }

    pub fn is_grouped(&self) -> bool {
        self.digits.text().contains(',')
    }

    pub fn is_multiple_of(&self, step: u8) -> bool {
        (self.value % Decimal::from(step)).is_zero()
    }

    pub fn could_be_year(&self, earliest: u16) -> bool {
        self.is_plain() && self.digits.text().len() == 4 && (earliest.into()..=2100.into()).contains(&self.value)
    }

    /// Whether the number is bare digits, as a year or a code would be.
    pub fn is_plain(&self) -> bool {
        numerals::is_plain(self.digits.text()) && !self.is_scaled()
    }
}
