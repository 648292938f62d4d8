//! The things that a figure could be, going by its form, as buttons.

use super::{
    Decision, counted_in,
    placing::{MOST_OFFERED, Placing, owners},
    worksheet::{SAVING, meaning, the_figure},
};
use crate::{
    derive::question::Choice,
    figures::could_be_money,
    graph::{Graph, LineKind, Node, Relationship},
    quantity::{Amount, Period, Unit},
    source::words::plural,
};

/// The sums of money that count for some option, those of `figure`'s own options first.
fn counted<'a>(graph: &'a Graph, decision: &'a Decision, figure: &'a Node, only_own: bool) -> Vec<&'a Node> {
    let own: Vec<_> = owners(graph, figure).map(|it| &it.id).collect();
    let others = decision.options.iter().map(|it| &it.id).filter(|id| !only_own && !own.contains(id));
    let figures = own.iter().copied().chain(others).flat_map(|id| graph.pointing_to(id, Relationship::AppliesTo));
    let is_sum = |it: &&Node| {
        it.amount.as_ref().is_some_and(could_be_money) && it.line_kind().is_some_and(LineKind::needs_option)
    };
    let mut figures: Vec<_> = figures.filter(is_sum).filter(|it| it.id != figure.id).take(MOST_OFFERED).collect();
    figures.dedup_by_key(|it| &it.id);
    figures
}

/// What a figure can be without belonging to an option.
pub(super) fn with_no_option(graph: &Graph, decision: &Decision, figure: &Node) -> Vec<Choice> {
    let Some(amount) = &figure.amount else { return Vec::new() };
    let kinds: &[_] = match amount.unit {
        Some(Unit::Percent) => &[LineKind::Chance],
        Some(Unit::Time(_)) if amount.per.is_none() => &[LineKind::Horizon],
        _ if !could_be_money(amount) => &[],
        _ if amount.per.is_some() => &[LineKind::Most, LineKind::Least],
        _ => &[LineKind::MostInAll, LineKind::Most, LineKind::Least, LineKind::Spent],
    };
    let named = kinds.iter().map(|&kind| Placing::of(graph, figure, kind).button(meaning(graph, figure, kind, None)));
    let is_a_lump = |node: &Node| node.amount.as_ref().is_some_and(|it| could_be_money(it) && it.per.is_none());
    let savings = loose(graph, figure).filter(|it| is_a_lump(figure) && is_a_lump(it)).map(|savings| {
        let of = Some(savings.id.clone());
        let label = meaning(graph, figure, LineKind::Most, of.as_ref());
        Placing { of, ..Placing::of(graph, figure, LineKind::Most) }.button(label)
    });
    named.chain(savings).chain(counts(graph, decision, figure, amount)).collect()
}

/// The latest other sums that are no line of the worksheet, such as takings or savings.
fn loose<'a>(graph: &'a Graph, figure: &'a Node) -> impl Iterator<Item = &'a Node> {
    let is_loose = |it: &&Node| it.line_kind().is_none_or(|kind| kind == LineKind::Aside) && it.id != figure.id;
    graph
        .nodes()
        .rev()
        .filter(is_loose)
        .filter(|it| it.is_evidence() && it.amount.as_ref().is_some_and(could_be_money))
        .take(2)
}

/// A number that is no sum of money may be how many there are of something that is priced.
fn counts(graph: &Graph, decision: &Decision, figure: &Node, amount: &Amount) -> Vec<Choice> {
    let can_count = !matches!(amount.unit, Some(Unit::Currency(_) | Unit::Percent));
    let mut things: Vec<_> = counted(graph, decision, figure, false).into_iter().filter_map(counted_in).collect();
    things.extend(figure.each().filter(|_| can_count));
    // A length of time counts its own period, whatever is priced: "48 weeks a year".
    if let Some(Unit::Time(period)) =
        amount.unit.as_ref().filter(|it| !things.is_empty() && **it != Unit::Time(Period::Day))
    {
        things = vec![period.name()];
    }
    things.sort_unstable();
    things.dedup();
    let count = |each: &str| Placing { each: Some(each.into()), ..Placing::of(graph, figure, LineKind::Count) };
    things
        .into_iter()
        .filter(|_| can_count)
        .map(|each| count(each).button(format!("The number of {}", plural(each))))
        .collect()
}

/// What a figure can be for the option that it belongs to: the usual things, and the rarer ones.
pub(super) fn for_its_option(graph: &Graph, decision: &Decision, figure: &Node) -> [Vec<Choice>; 2] {
    use LineKind::*;
    let Some(amount) = &figure.amount else { return Default::default() };
    let of = |kind, base: Option<&Node>| {
        let of = base.map(|base| base.id.clone());
        let label = meaning(graph, figure, kind, of.as_ref());
        Placing { of, ..Placing::of(graph, figure, kind) }.button(label)
    };
    let own = counted(graph, decision, figure, true);
    let loans = own.iter().filter(|it| it.line_kind() == Some(Loan));
    let per = |node: &Node| node.amount.as_ref().and_then(|it| it.per);
    let (mut choices, mut rarer) = (Vec::new(), Vec::new());
    match amount.unit {
        Some(Unit::Percent) => {
            let bases = loose(graph, figure).chain(counted(graph, decision, figure, false).into_iter().take(3));
            choices.extend(bases.flat_map(|base| [of(Gain, Some(base)), of(Cost, Some(base))]));
            choices.extend(loans.map(|loan| of(Interest, Some(loan))).chain([of(Chance, None)]));
        }
        Some(Unit::Time(_)) if amount.per.is_none() => {
            let running = own.iter().filter(|it| per(it).is_some()).chain(loans);
            // A part may wear out sooner than the whole.
            let prices: Vec<_> = own.iter().filter(|it| per(it).is_none() && it.line_kind() == Some(Cost)).collect();
            choices.push(of(Lasts, None));
            choices.extend(prices.iter().filter(|_| prices.len() > 1).map(|price| of(Lasts, Some(price))));
            choices.extend(running.map(|it| of(Term, Some(it))).chain([of(Horizon, None)]));
        }
        _ if could_be_money(amount) => {
            let alike = own.iter().filter(|it| per(it).is_some() == amount.per.is_some()).take(3);
            let besides = alike.clone().next().is_some();
            choices.extend([Cost, Gain].map(|kind| {
                let label = meaning(graph, figure, kind, None) + if besides { ", on top of the rest" } else { "" };
                Placing { besides, ..Placing::of(graph, figure, kind) }.button(label)
            }));
            choices.extend(alike.clone().filter_map(|earlier| {
                let placing = Placing {
                    replaces: Some(earlier.id.clone()),
                    less: earlier.is_saving(),
                    ..Placing::of(graph, figure, earlier.line_kind()?)
                };
                Some(placing.button(format!("In place of the {}", the_figure(earlier))))
            }));
            choices.extend(alike.clone().filter_map(|earlier| {
                let lines = owners(graph, earlier).filter_map(|it| decision.option(&it.id)).flat_map(|it| &it.figures);
                let end = lines.filter(|line| line.node == earlier.id).find_map(|line| line.timing.end())?;
                let placing = Placing { start_months: Some(end), ..Placing::of(graph, figure, earlier.line_kind()?) };
                Some(placing.button(format!("From when the {} ends", the_figure(earlier))))
            }));
            choices.push(of(Included, None));
            rarer.extend(
                [(false, Extra.name(false)), (true, SAVING)]
                    .map(|(less, label)| Placing { less, ..Placing::of(graph, figure, Extra) }.button(label)),
            );
            if amount.per.is_none() && figure.each().is_none() {
                let periods = [Period::Week, Period::Month, Period::Year];
                for (kind, per) in [Cost, Gain].into_iter().flat_map(|kind| periods.map(|per| (kind, per))) {
                    let label = format!("{} every {per}", if kind == Cost { "a cost" } else { "money in" });
                    rarer.push(Placing { per: Some(per), ..Placing::of(graph, figure, kind) }.button(label));
                }
                choices.extend([PaidTowards, BackAtEnd, Deposit, Loss].map(|kind| of(kind, None)));
                rarer.extend([Spent, Loan].map(|kind| of(kind, None)));
                rarer.extend(alike.take(1).map(|price| of(Loan, Some(price))));
            }
        }
        _ => {}
    }
    choices.extend(counts(graph, decision, figure, amount));
    [choices, rarer]
}
