//! The comparison in sentences, for the page, the brief and the record of a decision.

use rust_decimal::Decimal;

use super::{Counted, Decision, Flip, Interval, Obstacle, OptionTotals, Uncountable};
use crate::{
    graph::{Graph, Relationship, Role},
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
        let between = |low, high| match (self.money(low), self.money(high)) {
            (low, high) if low == high => low,
            (low, high) => format!("{low} to {high}"),
        };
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

    /// One sentence on where the comparison stands.
    pub fn verdict(&self, graph: &Graph) -> String {
        let unpriced = self.standing().filter(|option| option.figures.is_empty());
        let unpriced = listed(unpriced.map(|option| quoted(graph.label(&option.id))), "or");
        let recurs = self.standing().flat_map(|option| &option.figures).any(|figure| figure.per.is_some());
        match (&self.leaning, &self.obstacle) {
            (Some(only), _) if self.standing().count() == 1 => {
                format!("{} is the only option left.", quoted(graph.label(only)))
            }
            (Some(best), _) if recurs => {
                format!("The figures lean towards {}, {}.", quoted(graph.label(best)), self.horizon())
            }
            (Some(best), _) => format!("The figures lean towards {}.", quoted(graph.label(best))),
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
    pub fn sums(&self, option: &OptionTotals) -> Vec<String> {
        let once = option.has_figures(false).then(|| format!("{} once", self.net(option.one_off())));
        let yearly = option.has_figures(true).then(|| format!("{} a year", self.net(option.yearly())));
        once.into_iter().chain(yearly).collect()
    }

    fn describe(&self, graph: &Graph, option: &OptionTotals) -> Vec<String> {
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
            Self::NoUsage(figure) => (figure, "does not say how much of it there would be"),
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
        Some(format!("The leaning would go if the {role} of {stated} for {option} were {side} {at}."))
    }
}

fn rounded(value: Decimal) -> Decimal {
    value.round_dp(if value.abs() < Decimal::ONE_THOUSAND { 2 } else { 0 }).normalize()
}
