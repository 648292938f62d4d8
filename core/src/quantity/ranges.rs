//! Two figures stated together: "5-7k", "between £12,000 and £15,500", "up from 5 to 7%".

use rust_decimal::Decimal;

use super::cursor::Cursor;
use super::figure::Figure;
use super::numerals::Doubt;
use super::{Unit, codes, currency, measures, rates};

const BETWEEN: &str = "between|entre|zwischen|tussen|tra|fra";
const CHANGES: &str = "up|down|rose|rise|rises|risen|rising|fell|fall|falls|fallen|falling|went|gone|go|goes|going|grew|\
    grow|grows|grown|drop|drops|dropped|jump|jumps|jumped|cut|raise|raised|increase|increased|increases|decreased|\
    reduce|reduced|change|changed|moved|climbed|doubled|halved|shrank|slipped|upgraded|extended|passe|passé|passée|passer|\
    augmenté|baissé|sube|subió|subido|baja|bajó|bajado|pasa|pasó|pasado";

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
    let second = figure_at(after_link(first, link)?.skip("about|around|maybe|perhaps|roughly|even|~"))?;
    let other_rate = own_rate.is_some_and(|(rate, _)| rates::read(second.end).is_none_or(|(other, _)| other != rate));
    if other_rate || stand_apart(first, link, &second) {
        return None;
    }
    let mut pair = Pair { first: first.clone(), second, is_range: true };
    pair.share_unit()?;
    pair.share_scale(link.joins("-"));
    let (low, high) = (pair.first.value, pair.second.value);
    let changes = first.start.follows("from|de") && first.start.recently(6, CHANGES) || link.is("auf");
    let from = changes || first.start.follows("from");
    let is_one_sum = low == high && pair.second.is_money() && !from;
    pair.is_range = is_one_sum || low < high && !changes;
    // "two or three weeks" is a range, "2 or 20" a choice.
    let choice = link.is("or") && high > low * Decimal::TWO;
    (!choice && (pair.is_range || from)).then_some(pair)
}

fn after_link<'a>(first: &Figure, link: Cursor<'a>) -> Option<Cursor<'a>> {
    let closes_between = || link.eat("and|&|y|et|und|en|e").filter(|_| first.start.recently(2, BETWEEN));
    link.eat("-|- -|to|- to -|or|up to|à|a|bis|tot|〜")
        .or_else(closes_between)
        .or_else(|| link.eat("auf").filter(|_| first.start.follows("von")))
        .or_else(|| link.joins("~").then(|| link.next()))
}

/// Whether two figures only look linked.
fn stand_apart(first: &Figure, link: Cursor, second: &Figure) -> bool {
    let signed = second.is_money() && second.start.at < second.digits.at;
    // "flat 4 - £900", but not "between 5 and £7k"
    let named_then_priced = signed && first.unit.is_none() && !first.is_scaled() && !link.is("and") && !link.joins("-");
    // "£900 to 2031", "£5 - 12/03/2026"
    let year = second.could_be_year(1900) && !second.is_multiple_of(50);
    let priced_then_dated = first.unit.is_some() && second.unit.is_none() && (year || codes::runs_on(second));
    // "£500 or £900"
    let is_named = first.unit.is_some() && first.end.back().is_word() && !first.end.follows("once");
    let choice = link.is("or") && (signed || is_named);
    // "up by £50 to £600"
    let step = link.is("to") && first.has_firm_unit() && first.start.follows("by|up|down|rose|fell");
    // "£5 a 10 pack", but not "5 a 10 euros"
    let article = link.is("a") && !second.has_firm_unit();
    named_then_priced || priced_then_dated || choice || step || article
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
            // "80 cents to €1.20"
            (Some(cent), Some(Unit::Currency(_))) if currency::is_unnamed(cent) => first.unit.clone_from(&second.unit),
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
            // "from 7 to 5k", but not "from 700 to 5k"
            let falls = first.start.follows("from") && scaled < second.value.saturating_mul(Decimal::TEN);
            if scaled <= second.value || falls {
                let unscaled = first.value;
                first.doubt = matches!(second.doubt, Some(Doubt::Metres(_))).then_some(Doubt::Metres(unscaled));
                (first.value, first.scale) = (scaled, second.scale);
            } else if first.value * Decimal::ONE_THOUSAND < second.value {
                // "£800-1.2m" has most likely dropped a "k".
                first.doubt = Some(Doubt::Open(first.value * Decimal::ONE_THOUSAND));
            }
        } else if tight && first.is_scaled() && !second.is_scaled() && second.value < first.value {
            second.multiply(first.scale);
            second.scale = first.scale;
        }
    }
}
