//! Which numbers in a reply belong in the worksheet, and what the question that they answer suggests they are.

use rust_decimal::Decimal;

use crate::{
    action::place,
    derive::decision::counted_in,
    figures::{self, Figure, could_be_money, is_money},
    graph::{Graph, Kind, LineKind, Row, Topic},
    log::Contribution,
    quantity::{Amount, Period, Unit},
    source::words::content,
};

/// The figures of a reply, each with what it seems to be. What the question leaves no doubt of, such as a unit, is
/// filled in.
pub(super) fn figures_in(graph: &Graph, said: &Contribution, topic: &Topic) -> Vec<(Figure, Option<LineKind>)> {
    let all = figures::find(&said.text, &said.whole(), |_| true);
    let priced = all.iter().filter(|it| could_be_money(&it.amount));
    let priced = priced
        .filter_map(|it| it.line.each.as_deref().or(it.amount.per.filter(|per| *per < Period::Week).map(Period::name)));
    let things: Vec<_> = priced.chain(graph.of_kind(Kind::Metric).filter_map(counted_in)).collect();
    let mut reply = Reply {
        graph,
        topic,
        has_sum: all.iter().any(|it| matches!(it.amount.unit, Some(Unit::Currency(_)))),
        is_lone: false,
        last_period: None,
    };
    // "7 nights" counts something that is priced by the night, whichever cell it is typed in.
    let counted = |figure: &Figure| {
        let own = content(&said.text[figure.words.last()?.clone()]);
        let is_cell = matches!(topic, Topic::Cell(_) | Topic::Blank(_));
        let named = things.iter().find(|thing| !content(thing).is_disjoint(&own)).map(|thing| thing.to_string());
        let period = match figure.amount.unit {
            Some(Unit::Time(period)) if figure.amount.per.is_some() && !things.is_empty() => {
                Some(period.name().to_owned())
            }
            _ => None,
        };
        period
            .or(named)
            .filter(|_| is_cell && !could_be_money(&figure.amount) && figure.amount.unit != Some(Unit::Percent))
    };
    let counts: Vec<_> = all.iter().filter(|it| counted(it).is_some()).map(|it| &it.amount).collect();
    let found = figures::find(&said.text, &said.whole(), |amount| reply.wants(amount) || counts.contains(&amount));
    reply.is_lone = found.len() == 1;
    let guessed = found.into_iter().map(|mut figure| {
        let each = counted(&figure);
        let guess = if each.is_some() { Some(LineKind::Count) } else { reply.guess(&mut figure) };
        figure.line.each = each.or(figure.line.each);
        (figure, guess)
    });
    guessed.collect()
}

struct Reply<'a> {
    graph: &'a Graph,
    topic: &'a Topic,
    has_sum: bool,
    is_lone: bool,
    /// The period of the count before this one.
    last_period: Option<Period>,
}

impl Reply<'_> {
    /// Whether a number is one for the worksheet. "It is 14 years old" seldom is.
    fn wants(&self, amount: &Amount) -> bool {
        let is_time = matches!(amount.unit, Some(Unit::Time(_))) && amount.per.is_none();
        let (is_share, is_bare) = (amount.unit == Some(Unit::Percent), amount.unit.is_none());
        let has_counts = || self.graph.of_kind(Kind::Metric).any(|it| it.line_kind() == Some(LineKind::Count));
        is_money(amount)
            || match self.topic {
                Topic::Cell(cell) | Topic::Blank(cell) => match cell.row {
                    Row::Lasts => is_time,
                    Row::UpFront | Row::Recurring if is_time => self.has_sum,
                    _ => is_share || (is_bare && !self.has_sum),
                },
                Topic::Factor { kind: LineKind::Count, .. } => !is_share,
                Topic::Factor { kind: LineKind::Term, .. } | Topic::Horizon => is_time || is_bare,
                Topic::Factor { .. } => is_share || is_bare,
                Topic::Missing => is_time || is_share || has_counts(),
                _ => false,
            }
    }

    fn guess(&mut self, Figure { amount, line, .. }: &mut Figure) -> Option<LineKind> {
        match self.topic {
            Topic::Limits => Some(LineKind::Most),
            Topic::Horizon | Topic::Factor { .. } if matches!(amount.unit, Some(Unit::Currency(_))) => None,
            Topic::Horizon => {
                amount.unit.get_or_insert(Unit::Time(Period::Year));
                Some(LineKind::Horizon).filter(|_| place::horizon(amount).is_ok())
            }
            Topic::Factor { figure: priced, kind: LineKind::Count } => {
                line.each = self.count(counted_in(self.graph.node(priced)?)?, amount);
                line.each.as_ref().map(|_| LineKind::Count)
            }
            Topic::Factor { figure: base, kind } => {
                amount.unit.get_or_insert(if *kind == LineKind::Term {
                    Unit::Time(Period::Year)
                } else {
                    Unit::Percent
                });
                line.of = Some(base.clone()).filter(|_| *kind != LineKind::Chance);
                Some(*kind)
            }
            Topic::Cell(cell) | Topic::Blank(cell) => match (cell.row, &amount.unit) {
                (Row::UpFront | Row::Lasts, Some(Unit::Time(_))) => Some(LineKind::Lasts),
                (Row::Loss, Some(Unit::Percent)) => Some(LineKind::Chance),
                _ if !could_be_money(amount) => None,
                (Row::UpFront, _) => Some(LineKind::Cost),
                (Row::Recurring, _) => {
                    // "About 900" could be by the month or by the year.
                    let lacks_period = amount.per.is_none() && line.each.is_none() && !amount.high.is_zero();
                    amount.ambiguous |= self.is_lone && lacks_period && amount.low == amount.high;
                    Some(LineKind::Cost)
                }
                (Row::MoneyIn, _) => Some(LineKind::Gain),
                (Row::Loss, _) => Some(LineKind::Loss),
                (Row::Lasts, _) => None,
            },
            _ => None,
        }
    }

    /// What a number counts, when how many of the `wanted` thing was asked.
    fn count(&mut self, wanted: &str, amount: &mut Amount) -> Option<String> {
        let last = std::mem::replace(&mut self.last_period, amount.per);
        match (&amount.unit, wanted) {
            // "3 days a week, for 48 weeks a year": the second counts the period of the first.
            (Some(Unit::Time(period)), _) if Some(*period) == last || period.name() == wanted => {
                return Some(period.name().into());
            }
            (Some(Unit::Time(period @ (Period::Week | Period::Fortnight))), "day" | "night") => {
                let days = Decimal::from(364) / period.per_year();
                (amount.low, amount.high) = (amount.low.checked_mul(days)?, amount.high.checked_mul(days)?);
                amount.unit = Some(Unit::Time(Period::Day));
            }
            (Some(Unit::Time(period)), _) if *period != Period::Day || wanted == Period::Hour.name() => return None,
            _ => {}
        }
        Some(wanted.into())
    }
}
