//! Two figures stated together: "5-7k", "between £12,000 and £15,500", "up from 5 to 7%".

use rust_decimal::Decimal;

use super::cursor::Cursor;
use super::figure::Figure;
use super::numerals::Doubt;
use super::{Unit, measures, rates};

const BETWEEN: &str = "between|entre|zwischen|tussen|tra|fra";
const CHANGES: &str = "up|down|rose|rise|rises|risen|rising|fell|fall|falls|fallen|falling|went|gone|go|goes|going|grew|\
    grow|grows|grown|drop|drops|dropped|jump|jumps|jumped|cut|raise|raised|increase|increased|increases|decreased|\
    reduce|reduced|change|changed|moved|climbed|doubled|halved|shrank|slipped|upgraded|extended";

/// Two figures that now have the same unit and scale.
pub(super) struct Pair<'a> {
    pub first: Figure<'a>,
    pub second: Figure<'a>,
    /// Otherwise they are the values before and after a change.
    pub is_range: bool,
}

/// Reads the figure, if any, that is paired with `first`.
pub(super) fn read<'a>(first: &Figure<'a>) -> Option<Pair<'a>> {
    let own_rate = rates::read(first.end);
    let link = own_rate.map_or(first.end, |(_, end)| end);
    let between = first.start.recently(2, BETWEEN);
    let start = link
        .eat("-|- -|to|- to -|or|up to|à|a|bis|tot|〜")
        .or_else(|| link.eat("and|&|y|et|und|en|e").filter(|_| between));
    let start = start.or_else(|| link.joins("~").then(|| link.next()))?;
    let second = figure_at(start.skip("about|around|maybe|perhaps|roughly|even|~"))?;
    if own_rate.is_some_and(|(rate, _)| rates::read(second.end).is_none_or(|(other, _)| other != rate)) {
        return None;
    }
    let mut pair = Pair { first: first.clone(), second, is_range: true };
    pair.share_unit()?;
    pair.share_scale(link.joins("-"));
    let (low, high) = (pair.first.value, pair.second.value);
    let from = first.start.follows("from");
    let is_one_sum = low == high && pair.second.is_money() && !from;
    pair.is_range = is_one_sum || low < high && !(from && first.start.recently(6, CHANGES));
    // "two or three weeks" is a range, "£500 or £900" a choice; "up by £50 to £600" is a step and its result.
    let choice = link.is("or")
        && (first.end.at > first.digits.at + 2
            || first.unit.is_some() && first.is_scaled()
            || high > low * Decimal::TWO);
    let choice = choice || link.is("or") && pair.second.start.at < pair.second.digits.at;
    let step = link.is("to") && first.has_firm_unit() && first.start.follows("by|up|down|rose|fell");
    let both_stated = first.unit.is_some() && first.end.back().is_word() && link.is("or");
    (!choice && !step && !both_stated && (pair.is_range || from)).then_some(pair)
}

/// The figure that starts exactly here, with any sign and currency.
fn figure_at(start: Cursor) -> Option<Figure> {
    (0..4).find_map(|ahead| Figure::read(start.step(ahead), start).filter(|figure| figure.start.at == start.at))
}

impl Pair<'_> {
    fn share_unit(&mut self) -> Option<()> {
        let (first, second) = (&mut self.first, &mut self.second);
        match (&first.unit, &second.unit) {
            (None, _) => {
                // "in 2019 to £500" and "flat 4 - £900" are not ranges.
                if second.start.at < second.digits.at && second.is_money() && !first.is_scaled() {
                    return None;
                }
                first.multiply(second.multiple);
                first.unit.clone_from(&second.unit);
            }
            (Some(_), None) if first.start.at < first.digits.at || first.unit == Some(Unit::Percent) => {
                second.unit.clone_from(&first.unit);
            }
            (&Some(Unit::Time(small)), &Some(Unit::Time(large))) if small != large => {
                second.multiply(measures::ratio(large, small)?);
                second.unit.clone_from(&first.unit);
            }
            // "$5-7k CAD"
            (Some(_), Some(Unit::Currency(_))) if first.start.is("$") && second.start.at == second.digits.at => {
                first.unit.clone_from(&second.unit);
            }
            (one, other) if one == other => {}
            _ => return None,
        }
        Some(())
    }

    /// "5-7k" starts at 5,000, but "500-2k" at 500.
    fn share_scale(&mut self, tight: bool) {
        let (first, second) = (&mut self.first, &mut self.second);
        if !first.is_scaled() && second.is_scaled() {
            let scaled = first.value.saturating_mul(second.scale);
            let falls = first.start.follows("from")
                && first.value * Decimal::TEN.max(second.scale / Decimal::TEN) < second.value;
            if scaled <= second.value || falls {
                let unscaled = first.value;
                first.doubt = matches!(second.doubt, Some(Doubt::Metres(_))).then_some(Doubt::Metres(unscaled));
                (first.value, first.scale) = (scaled, second.scale);
            }
        } else if tight && first.is_scaled() && !second.is_scaled() && second.value < first.value {
            second.multiply(first.scale);
            second.scale = first.scale;
        }
    }
}
