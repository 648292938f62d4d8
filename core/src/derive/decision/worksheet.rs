//! The comparison as a table, options across and rows down, with the working of every line. The page draws it, and
//! the exports write it.

use rust_decimal::Decimal;

use super::{Counted, Decision, Interval, OptionTotals, counted_in, duration, gaps::in_cell, timing::Timing};
use crate::{
    NodeId,
    figures::could_be_money,
    graph::{Cell, Graph, LineKind, Node, Relationship, Row},
    quantity::Unit,
    source::words::{listed, plural, quoted},
};

/// The name of a difference that is in its option's favour.
pub(super) const SAVING: &str = "a saving on what the others cost";

/// One figure in a cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub node: NodeId,
    /// The figure as it was understood: "£320 a month for 4 years".
    pub text: String,
    /// How it adds up: "£320 a month × 48". Empty where there is nothing to work out.
    pub working: String,
    /// Its net cost over [`Decision::months`], if it can be counted yet.
    pub total: Option<Interval>,
}

/// What a cell holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Contents {
    Unknown,
    Nothing,
    Entries(Vec<Entry>),
}

impl LineKind {
    /// The words that a person sees.
    pub fn name(self, recurs: bool) -> &'static str {
        match self {
            Self::Cost if recurs => "a recurring cost",
            Self::Cost => "a one-off cost",
            Self::Gain if recurs => "money in or saved",
            Self::Gain => "one-off money in",
            Self::Extra => "a cost over what the others cost",
            Self::BackAtEnd => "money back at the end",
            Self::Deposit => "a deposit that comes back",
            Self::Loss => "a possible loss",
            Self::Loan => "a loan",
            Self::PaidTowards => "already paid, so it comes off the price",
            Self::Included => "part of a total that is counted",
            Self::Spent => "already spent, and no part of any price here",
            Self::Aside => "not in the sums",
            Self::Count => "how many",
            Self::Chance => "the chance of the loss",
            Self::Lasts => "how long it lasts",
            Self::Interest => "the loan’s interest rate",
            Self::Term => "how long the payments run",
            Self::Horizon => "the time to compare over",
            Self::Most | Self::MostInAll if recurs => "the most you can pay in recurring costs",
            Self::MostInAll => "the most you can pay in all",
            Self::Most => "the most you can pay up front",
            Self::Least => "the least that must come in",
        }
    }
}

/// A figure with its terms: "£0.09 a page", "£320 a month for 4 years".
pub fn figure_text(figure: &Node) -> String {
    let Some(amount) = &figure.amount else { return String::new() };
    let line = figure.line.clone().unwrap_or_default();
    let is_count = line.kind.or(line.guess) == Some(LineKind::Count) || !could_be_money(amount);
    let each = line.each.filter(|_| !is_count).map(|each| format!(" per {each}"));
    let months = |lead: &str, months: Option<u32>| months.map(|it| format!(" {lead} {}", duration(it.into())));
    let terms = [each, months("for", line.term_months), months("after", line.start_months)];
    amount.to_string() + &terms.into_iter().flatten().collect::<String>()
}

/// A figure as it reads after "the".
pub fn the_figure(figure: &Node) -> String {
    figure_text(figure).trim_start_matches("about ").to_owned()
}

/// What a figure would be, as this kind of line: "a cost", "30% of £3,200, one-off money in".
pub fn meaning(graph: &Graph, figure: &Node, kind: LineKind, of: Option<&NodeId>) -> String {
    let base = of.and_then(|id| graph.node(id));
    let recurs = |node: &Node| node.amount.as_ref().is_some_and(|it| it.per.is_some());
    let name = kind.name(recurs(figure) || base.is_some_and(recurs));
    match (kind, base.map(the_figure)) {
        (LineKind::Count, _) => format!("the number of {}", plural(figure.each().unwrap_or("item"))),
        (LineKind::Cost, None) if figure.each().is_some() => "a cost".into(),
        (LineKind::Extra, _) if figure.is_saving() => SAVING.into(),
        (LineKind::Loan, Some(price)) => format!("a loan towards the {price}"),
        (LineKind::Lasts, Some(price)) => format!("how long until the {price} alone is paid again"),
        (LineKind::Most, Some(savings)) => format!("what must be left of the {savings} after paying up front"),
        (LineKind::Term, Some(payment)) => format!("how long the {payment} runs"),
        (LineKind::Cost | LineKind::Gain, Some(whole)) => format!("that share of {whole}, as {name}"),
        _ => name.into(),
    }
}

/// A figure as it now stands in the sums: "£900: a one-off cost, for “Repair”".
pub fn understood(graph: &Graph, figure: &Node) -> String {
    if figure.amount.as_ref().is_some_and(|amount| amount.ambiguous) {
        return format!("{}: not clear yet", quoted(&figure.label));
    }
    let Some(kind) = figure.line_kind() else { return format!("{}: not placed yet", figure_text(figure)) };
    let options = listed(graph.targets(&figure.id, Relationship::AppliesTo).take(4).map(|it| quoted(&it.label)), "and");
    let whose = if options.is_empty() { options } else { format!(", for {options}") };
    format!("{}: {}{whose}", figure_text(figure), meaning(graph, figure, kind, figure.base()))
}

impl Decision {
    /// The months over which the worksheet adds up: the horizon, or a year if there is none.
    pub fn months(&self) -> u32 {
        self.horizons()[0]
    }

    /// The rows worth showing: the usual three, and any other that has been taken up.
    pub fn rows(&self, graph: &Graph) -> Vec<Row> {
        let is_used = |row: Row| self.options.iter().any(|option| in_cell(graph, option, row).next().is_some());
        Row::ALL.into_iter().filter(|&row| !matches!(row, Row::Lasts | Row::Loss) || is_used(row)).collect()
    }

    pub fn contents(&self, graph: &Graph, option: &OptionTotals, row: Row) -> Contents {
        let lines = option.figures.iter().filter(|line| line.row == row);
        let counted: Vec<_> =
            lines.filter_map(|line| Some(self.entry(graph, graph.node(&line.node)?, Some(line)))).collect();
        let waiting = in_cell(graph, option, row).filter(|node| option.figures.iter().all(|line| line.node != node.id));
        let entries: Vec<_> = counted.into_iter().chain(waiting.map(|node| self.entry(graph, node, None))).collect();
        match entries[..] {
            [] if graph.is_empty_cell(&Cell::new(&option.id, row)) => Contents::Nothing,
            [] => Contents::Unknown,
            _ => Contents::Entries(entries),
        }
    }

    fn entry(&self, graph: &Graph, figure: &Node, line: Option<&Counted>) -> Entry {
        let kind = figure.line_kind().filter(|kind| !matches!(kind, LineKind::Cost | LineKind::Gain | LineKind::Lasts));
        let kind = kind.map(|kind| format!(", {}", meaning(graph, figure, kind, figure.base()))).unwrap_or_default();
        Entry {
            node: figure.id.clone(),
            text: figure_text(figure) + &kind,
            working: line.map(|line| self.working(graph, figure, line)).unwrap_or_default(),
            total: line.map(|line| Interval::total([line.over(self.months())].into_iter())),
        }
    }

    fn working(&self, graph: &Graph, figure: &Node, line: &Counted) -> String {
        let months = self.months();
        let plain = |value: Decimal| value.round_dp(2).normalize();
        let factors = line.factors.iter().filter_map(|id| graph.node(id));
        let multiplied =
            factors.filter(|it| !matches!(it.line_kind(), Some(LineKind::Lasts | LineKind::Term | LineKind::Interest)));
        let mut steps: Vec<_> = multiplied.map(figure_text).collect();
        if matches!(line.unit, Some(Unit::Currency(_))) && line.unit != self.unit && counted_in(figure).is_none() {
            steps.push(format!("{} (the rate)", line.scale.middle().round_dp(4).normalize()));
        }
        match line.timing {
            Timing::Once { lasts_months: Some(life) } => {
                steps.push(format!("{} (each lasts {})", line.timing.paid(months), duration(life.round_dp(1))))
            }
            Timing::Every { per_year, .. } => {
                let times = line.timing.paid(months);
                steps.push(format!(
                    "{} (over {})",
                    plain(times),
                    duration(plain(times * Decimal::from(12) / per_year))
                ));
            }
            Timing::Loan { term, received, .. } => {
                let payment = line.repeated(line.timing.yearly_in(0) / Decimal::from(12)).middle();
                let owed = if months < term { ", plus what is still owed" } else { "" };
                let lent = if received { ", less the sum lent" } else { "" };
                return format!("{} a month × {}{owed}{lent}", self.money(payment), months.min(term));
            }
            Timing::Repayment => return "a repayment, counted with what it repays".into(),
            Timing::Returned => return "paid at the start, returned at the end".into(),
            Timing::Once { lasts_months: None } | Timing::AtEnd => {}
        }
        let own = figure.amount.iter().map(ToString::to_string);
        if steps.is_empty() { String::new() } else { own.chain(steps).collect::<Vec<_>>().join(" × ") }
    }
}
