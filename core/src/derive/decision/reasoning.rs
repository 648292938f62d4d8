//! The comparison in sentences, for the page, the brief and the record of a decision.

use rust_decimal::Decimal;

use super::{
    Counted, Decision, Flip, Interval, Obstacle, OptionTotals, Trade, Uncountable, goals, worksheet::figure_text,
};
use crate::{
    graph::{Graph, LineKind, Relationship, Role, Topic},
    quantity::{Amount, format_value},
    source::words::{listed, quoted},
};

/// "3.6 months", "2 years", "5.3 years". Nobody counts past four years in months.
pub fn duration(months: Decimal) -> String {
    let years = months / Decimal::from(12);
    let in_years = (years.fract().is_zero() && !years.is_zero()) || years > Decimal::from(4);
    let (count, unit) = if in_years { (years.round_dp(1), "year") } else { (months, "month") };
    format!("{} {unit}{}", count.normalize(), if count == Decimal::ONE { "" } else { "s" })
}

impl Decision {
    /// A value in the unit of the comparison. Large sums lose their pence.
    pub fn money(&self, value: Decimal) -> String {
        format_value(rounded(value), self.unit.as_ref())
    }

    /// A net cost in words: "costs £5,000 to £7,000", "gains £300".
    pub fn net(&self, total: Interval) -> String {
        let between = |low, high| self.between(Interval { low, high });
        if total.low >= Decimal::ZERO {
            format!("costs {}", between(total.low, total.high))
        } else if total.high <= Decimal::ZERO {
            format!("gains {}", between(total.high.abs(), -total.low))
        } else {
            format!("runs from a gain of {} to a cost of {}", self.money(-total.low), self.money(total.high))
        }
    }

    /// The stretch of time that the leaning is for.
    pub fn horizon(&self) -> String {
        let given = |months: u32| format!("over {}", duration(months.into()));
        self.horizon_months.map_or("over any period from one year to ten".into(), given)
    }

    /// A sum that may be a range: "£300", "£200 to £400".
    pub fn between(&self, sum: Interval) -> String {
        match (self.money(sum.low), self.money(sum.high)) {
            (low, high) if low == high => low,
            (low, high) => format!("{low} to {high}"),
        }
    }

    /// How much worse off an option leaves the person than the cheapest: "£300 more over 2 years".
    pub fn extra(&self, premium: Interval) -> String {
        let time = if self.depends_on_time() {
            format!(" over {}", duration(self.horizons()[1].into()))
        } else {
            String::new()
        };
        format!("{} more{time}", self.between(premium))
    }

    /// Where the comparison stands, in a sentence or two.
    pub fn verdict(&self, graph: &Graph) -> String {
        let name = |id| quoted(graph.label(id));
        let cheapest = self.cheapest.as_ref().map(name);
        match (&self.trade, cheapest) {
            (Trade::Prefers(option), cheapest) => {
                match self.option(option).and_then(|it| self.premium(it)).zip(cheapest) {
                    Some((premium, cheapest)) if !premium.high.is_zero() => format!(
                        "{} costs {} than {cheapest}, and you judge it worth that for what matters to you: {}.",
                        name(option),
                        self.extra(premium),
                        goals(graph)
                    ),
                    Some(_) => format!(
                        "{} is the cheapest, and also best on what matters to you: {}.",
                        name(option),
                        goals(graph)
                    ),
                    None => format!("{} is best on what matters to you: {}.", name(option), goals(graph)),
                }
            }
            (Trade::ToAsk | Trade::Undecided, Some(cheapest)) => {
                let next =
                    self.least_premium().map(|it| format!(": the next costs {}", self.extra(it))).unwrap_or_default();
                format!(
                    "On money alone, {cheapest} comes out best{next}. Only you can weigh that against {}.",
                    goals(graph)
                )
            }
            (Trade::ToAsk | Trade::Undecided, None) => {
                format!("Money does not settle it. Only you can weigh {}.", goals(graph))
            }
            _ => self.on_the_figures(graph),
        }
    }

    fn on_the_figures(&self, graph: &Graph) -> String {
        let unpriced = self.standing().filter(|option| !option.is_priced).take(5);
        let unpriced = listed(unpriced.map(|option| quoted(graph.label(&option.id))), "or");
        match (&self.leaning, &self.obstacle) {
            (Some(only), _) if self.standing().count() == 1 => {
                format!("{} is the only option left.", quoted(graph.label(only)))
            }
            (Some(best), _) if self.depends_on_time() => {
                format!("The figures lean towards {}, {}.", quoted(graph.label(best)), self.horizon())
            }
            (Some(best), _) => format!("The figures lean towards {}.", quoted(graph.label(best))),
            (_, Some(Obstacle::Gap(Topic::Cell(cell) | Topic::Blank(cell)))) => format!(
                "The options cannot be compared like for like yet: {} is not known for {}.",
                quoted(cell.row.name()),
                quoted(graph.label(&cell.option))
            ),
            (_, Some(Obstacle::Gap(_))) => "There is more to ask before the options can be compared.".into(),
            (_, Some(Obstacle::Horizon)) => "Which option is cheaper depends on how far ahead you look.".into(),
            (_, Some(Obstacle::Overlap(_))) => "The ranges overlap, so the figures do not lean either way.".into(),
            (_, Some(Obstacle::Uncountable(why))) => {
                format!("Not all of the figures can be added together yet: {}.", why.clause(graph))
            }
            _ if self.standing().next().is_none() => "Every option has been ruled out or dropped.".into(),
            _ if self.options.len() == 1 => "There is only one option so far, and nothing to compare it with.".into(),
            _ if unpriced.is_empty() => "On the figures, the best options come out level.".into(),
            _ => format!("There are no figures for {unpriced}, so the sums do not lean either way."),
        }
    }

    /// The whole comparison: each option, the leaning, the payback and the flip points.
    pub fn reasoning(&self, graph: &Graph) -> Vec<String> {
        let mut lines: Vec<_> = self.options.iter().flat_map(|option| self.describe(graph, option)).collect();
        lines.push(self.verdict(graph));
        lines.extend(self.payback_sentence(graph));
        lines.extend(self.flips.iter().filter_map(|flip| flip.sentence(graph)));
        lines
    }

    pub fn payback_sentence(&self, graph: &Graph) -> Option<String> {
        let payback = self.payback.as_ref()?;
        let (option, against) = (quoted(graph.label(&payback.option)), quoted(graph.label(&payback.against)));
        let when =
            if payback.months.is_zero() { "within days".into() } else { format!("in {}", duration(payback.months)) };
        let both = [&payback.option, &payback.against].into_iter().filter_map(|id| self.option(id));
        let has_ranges = both.flat_map(|option| &option.figures).any(|figure| !figure.stated.width().is_zero());
        let basis = if has_ranges { ", taking the middle of each range" } else { "" };
        Some(format!("Against {against}, {option} pays for itself {when}{basis}."))
    }

    /// An option's one-off and yearly totals, kept apart: "costs £600,000 once", "gains £300 a year".
    /// Where they would mislead, or there is a horizon, the total over that time.
    pub fn sums(&self, option: &OptionTotals) -> Vec<String> {
        let in_all =
            || format!("{} in all over {}", self.net(option.over(self.months())), duration(self.months().into()));
        if !option.is_straight() {
            return vec![if self.depends_on_time() {
                in_all()
            } else {
                format!("{} in all", self.net(option.over(0)))
            }];
        }
        let once = option.has_figures(false).then(|| format!("{} once", self.net(option.one_off())));
        let yearly = option.has_figures(true).then(|| format!("{} a year", self.net(option.yearly())));
        let total = yearly.as_ref().and(self.horizon_months).map(|_| format!("so {}", in_all()));
        once.into_iter().chain(yearly).chain(total).collect()
    }

    pub(super) fn describe(&self, graph: &Graph, option: &OptionTotals) -> Vec<String> {
        let name = quoted(graph.label(&option.id));
        let sums = listed(self.sums(option), "and");
        let mut lines = match &option.ruled_out_by {
            Some(limit) => vec![format!("{name} is ruled out by {}.", quoted(graph.label(limit)))],
            None if option.is_out => vec![format!("{name} was dropped.")],
            None if sums.is_empty() => Vec::new(),
            None => vec![format!("{name} {sums}.")],
        };
        for (side, reasons) in [("For", &option.reasons_for), ("Against", &option.reasons_against)] {
            let reasons =
                listed(reasons.iter().filter_map(|id| graph.node(id)).map(|it| quoted(&it.statement())), "and");
            lines.extend((!reasons.is_empty()).then(|| format!("{side} {name}: {reasons}.")));
        }
        lines
    }
}

impl Uncountable {
    fn clause(&self, graph: &Graph) -> String {
        let (figure, fault) = match self {
            Self::NoRate { from, to } => return format!("there is no rate between {from} and {to}"),
            Self::Ambiguous(figure) => (figure, "can be read in two ways"),
            Self::Unplaced(figure) => (figure, "has a figure that is not placed"),
            Self::NoFactor(figure, LineKind::Chance) => (figure, "does not say how likely it is"),
            Self::NoFactor(figure, LineKind::Interest) => (figure, "has no interest rate"),
            Self::NoFactor(figure, LineKind::Term) => (figure, "does not say how long it runs"),
            Self::NoFactor(figure, _) => (figure, "does not say how many there would be"),
            Self::Disputed(figure) => (figure, "conflicts with something else that you said"),
            Self::TooLarge(figure) => (figure, "is too large to count"),
        };
        format!("{} {fault}", quoted(graph.label(figure)))
    }
}

impl Counted {
    /// A value in this figure's unit and period.
    pub fn at(&self, value: Decimal) -> Amount {
        let (value, unit) = (rounded(value), self.unit.clone());
        Amount { low: value, high: value, unit, per: self.per, approximate: false, ambiguous: false }
    }
}

impl Flip {
    pub fn sentence(&self, graph: &Graph) -> Option<String> {
        let figure = graph.node(&self.figure)?;
        let stated = figure.amount.as_ref()?;
        let at = Amount { low: rounded(self.at), high: rounded(self.at), approximate: false, ..stated.clone() };
        let option = quoted(&graph.targets(&figure.id, Relationship::AppliesTo).next()?.label);
        let role = if figure.role == Some(Role::Gain) { "gain" } else { "cost" };
        let side = if self.above { "over" } else { "under" };
        Some(format!("The leaning would go if the {role} of {} for {option} were {side} {at}.", figure_text(figure)))
    }
}

fn rounded(value: Decimal) -> Decimal {
    value.round_dp(if value.abs() < Decimal::ONE_THOUSAND { 2 } else { 0 }).normalize()
}
