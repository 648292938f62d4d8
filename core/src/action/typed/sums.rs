//! What is typed at a question of the worksheet, or into one of its cells.
//!
//! The question suggests whose each figure is, and what. A reply that says nothing but the figure is placed at once.
//! Any other could mean something else ("nothing, it would save £30"), so its figures wait for a click.

use rust_decimal::Decimal;

use crate::{
    NodeId,
    action::{conclude, consequences::withdraw, live, place, require, restate, worded::Filed},
    derive::decision::{Decision, counted_in, in_cell, placing::Placing},
    figures::{self, Figure, could_be_money, is_money},
    filing::{Item, Meaning},
    graph::{Cell, Change, Graph, Kind, LineKind, Node, Rate, Relationship, Row, Status, Topic},
    log::{Batch, Cause, Investigation, Timestamp},
    quantity::{self, Amount, Period, Unit},
    refusal::Refusal,
    source::{
        Contribution, clauses, stated_part,
        words::{content, is_nothing, named_alone},
    },
};

pub(super) fn reply(
    investigation: &mut Investigation,
    said: &Contribution,
    topic: &Topic,
    at: Timestamp,
) -> Result<(), Refusal> {
    let graph = investigation.graph();
    let outright = match topic {
        Topic::Rate { from, to } => {
            rate(&said.text, from, to).and_then(|it| conclude::set_rate(&it).ok()).map(|it| it.changes.into())
        }
        Topic::Figure(id) => restate::edit(investigation, said, live(graph, id)?).ok(),
        _ => None,
    };
    if let Some(filed) = outright {
        return Filed::apply(filed, investigation, at);
    }
    let (mut filed, found) = take_down(investigation, said, topic);
    // These are answered by a click, and other words leave them standing.
    let stands = matches!(
        topic,
        Topic::Aim | Topic::Problem | Topic::OptionsRead | Topic::Limit(_) | Topic::Guess(_) | Topic::Place(_)
    );
    filed.changes.extend(stands.then(|| Change::UnmarkAsked(topic.clone())));
    let is_sure = found.len() == 1 && is_bare(said, &found[0]) && fits(topic, &found[0].amount);
    filed.apply(investigation, at)?;
    if is_sure { place_as_guessed(investigation, said, Vec::new(), at) } else { Ok(()) }
}

/// Words typed into a cell take the place of what it held. The person sees the result there, so they are placed at once.
pub(in crate::action) fn fill(
    investigation: &mut Investigation,
    said: &Contribution,
    cell: &Cell,
    at: Timestamp,
) -> Result<(), Refusal> {
    let graph = investigation.graph().clone();
    let decision = Decision::of(&graph);
    let option = decision.as_ref().and_then(|it| it.option(&cell.option)).ok_or(Refusal::Gone)?;
    let is_own = |figure: &&Node| graph.targets(&figure.id, Relationship::AppliesTo).count() == 1;
    let (own, shared): (Vec<_>, Vec<_>) = in_cell(&graph, option, cell.row).partition(is_own);
    let unshared = shared
        .iter()
        .map(|it| Change::RemoveEdge(crate::graph::Edge::new(&it.id, Relationship::AppliesTo, &cell.option)));
    let unshared: Vec<_> = unshared.collect();
    if is_nothing(&said.text) {
        let changes = [withdraw(&graph, &own, Status::Superseded), unshared, vec![Change::MarkEmpty(cell.clone())]];
        return Filed::from(changes.concat()).apply(investigation, at);
    }
    let (mut filed, _) = take_down(investigation, said, &Topic::Cell(cell.clone()));
    let first =
        filed.proposal.added_nodes.iter().find(|node| node.line.as_ref().is_some_and(|line| line.guess.is_some()));
    require(
        first.is_some(),
        if cell.row == Row::Lasts { "Type a length of time, or “none”." } else { "Type a sum, or “none”." },
    )?;
    filed.changes.extend(first.map(|first| place::succeed(&graph, &own, &first.id)).unwrap_or_default());
    filed.apply(investigation, at)?;
    place_as_guessed(investigation, said, unshared, at)
}

/// Places the figures that were just filed from `said`, in the same step.
fn place_as_guessed(
    investigation: &mut Investigation,
    said: &Contribution,
    mut changes: Vec<Change>,
    at: Timestamp,
) -> Result<(), Refusal> {
    let graph = investigation.graph();
    let told =
        graph.of_kind(Kind::Metric).filter(|it| it.sources.iter().any(|source| source.contribution_id == said.id));
    let guessed = told
        .filter_map(|it| Some(Placing { of: it.base().cloned(), ..Placing::of(graph, it, it.line.as_ref()?.guess?) }));
    // What cannot be placed stays where it is, to be asked about.
    changes.extend(place::all(graph, &guessed.collect::<Vec<_>>()).map(|it| it.changes).unwrap_or_default());
    Ok(investigation.commit(Batch { cause: Cause::Read(said.id.clone()), changes, report: None }, at)?)
}

/// Whether a reply has no word that claims anything, beyond the figure's own and the question's.
fn is_bare(said: &Contribution, figure: &Figure) -> bool {
    let own = figure.words.iter().map(|span| &said.text[span.clone()]).chain(figure.line.each.as_deref());
    let asked = said.answering.iter().map(|asked| asked.text.as_str());
    let allowed = content(&own.chain(asked).chain(["per each"]).collect::<Vec<_>>().join(" "));
    content(&said.text).is_subset(&allowed)
}

/// Whether a lone figure has the form that was asked for.
fn fits(topic: &Topic, amount: &Amount) -> bool {
    match topic {
        Topic::Cell(cell) | Topic::Blank(cell) if cell.row == Row::Lasts => !could_be_money(amount),
        Topic::Cell(_) | Topic::Blank(_) => could_be_money(amount),
        _ => matches!(topic, Topic::Factor { .. } | Topic::Horizon),
    }
}

/// Files each clause as its figures, or else as what the question asked for.
fn take_down(investigation: &Investigation, said: &Contribution, topic: &Topic) -> (Filed, Vec<Figure>) {
    let graph = investigation.graph();
    let options: Vec<_> = graph.of_kind(Kind::Option).collect();
    let labels: Vec<_> = options.iter().map(|option| option.label.as_str()).collect();
    let asked_of = option_in(graph, topic).and_then(|id| options.iter().position(|option| option.id == *id));
    let all = figures::find(&said.text, &said.whole(), |_| true);
    let has_sum = all.iter().any(|it| matches!(it.amount.unit, Some(Unit::Currency(_))));
    let mut found = figures::find(&said.text, &said.whole(), |amount| is_wanted(graph, topic, amount, has_sum));
    let mut items = Vec::new();
    let mut last_period = None;
    let is_lone = found.len() == 1;
    for figure in &mut found {
        let guess = guess(graph, topic, figure, is_lone, &mut last_period);
        let clause =
            clauses(&said.text).into_iter().find(|it| it.contains(&figure.span.start)).unwrap_or(figure.span.clone());
        let named =
            [&figure.span, &clause].into_iter().find_map(|words| named_alone(&said.text[words.clone()], &labels));
        let is_for_all = matches!(guess, Some(LineKind::Count | LineKind::Chance | LineKind::Horizon | LineKind::Most));
        items.push(Item::figure(figure.clone(), named.or(asked_of).filter(|_| !is_for_all), guess, false));
    }
    for span in clauses(&said.text).into_iter().filter_map(|clause| stated_part(&said.text, clause)) {
        let has_figure = found.iter().any(|it| span.contains(&it.span.start));
        items.extend(match topic {
            Topic::Priority => Some(Item { span, meaning: Meaning::Goal }),
            _ if has_figure => None,
            Topic::Limits => Some(Item { span, meaning: Meaning::Limit }),
            _ => Some(Item::fact(span, None)),
        });
    }
    (Filed::of(investigation, said, &items), found)
}

/// The option that a question is about.
fn option_in<'a>(graph: &'a Graph, topic: &'a Topic) -> Option<&'a NodeId> {
    match topic {
        Topic::Cell(cell) | Topic::Blank(cell) => Some(&cell.option),
        Topic::Factor { figure, .. } | Topic::Figure(figure) | Topic::Guess(figure) | Topic::Place(figure) => {
            graph.targets(figure, Relationship::AppliesTo).next().map(|option| &option.id)
        }
        _ => None,
    }
}

/// Whether a number in the reply to this question is one for the worksheet. "It is 14 years old" seldom is.
fn is_wanted(graph: &Graph, topic: &Topic, amount: &Amount, has_sum: bool) -> bool {
    let is_time = matches!(amount.unit, Some(Unit::Time(_))) && amount.per.is_none();
    let is_share = amount.unit == Some(Unit::Percent);
    let has_counts = || graph.of_kind(Kind::Metric).any(|it| it.line_kind() == Some(LineKind::Count));
    is_money(amount)
        || match topic {
            Topic::Cell(cell) | Topic::Blank(cell) => match cell.row {
                Row::Lasts => is_time,
                Row::UpFront | Row::Recurring => {
                    is_share || (is_time && has_sum) || (amount.unit.is_none() && !has_sum)
                }
                Row::MoneyIn | Row::Loss => is_share || (amount.unit.is_none() && !has_sum),
            },
            Topic::Factor { kind: LineKind::Count, .. } => !is_share,
            Topic::Factor { kind: LineKind::Term, .. } | Topic::Horizon => is_time || amount.unit.is_none(),
            Topic::Factor { .. } => is_share || amount.unit.is_none(),
            Topic::Missing => is_time || is_share || has_counts(),
            _ => false,
        }
}

/// What the question suggests that a figure is. It also fills in what the question leaves no doubt of, such as a unit.
fn guess(
    graph: &Graph,
    topic: &Topic,
    figure: &mut Figure,
    is_lone: bool,
    last_period: &mut Option<Period>,
) -> Option<LineKind> {
    let Figure { amount, line, .. } = figure;
    let is_sum = matches!(amount.unit, Some(Unit::Currency(_)));
    match topic {
        Topic::Limits => Some(LineKind::Most),
        Topic::Horizon | Topic::Factor { .. } if is_sum => None,
        Topic::Horizon => {
            amount.unit.get_or_insert(Unit::Time(Period::Year));
            Some(LineKind::Horizon).filter(|_| place::horizon(amount).is_ok())
        }
        Topic::Factor { figure: priced, kind: LineKind::Count } => {
            let wanted = counted_in(graph.node(priced)?)?;
            // "3 days a week, for 48 weeks a year": the second counts the period of the first.
            let follows = last_period.filter(|period| amount.unit == Some(Unit::Time(*period)));
            if let (Some(Unit::Time(period @ (Period::Week | Period::Fortnight))), None, "day" | "night") =
                (&amount.unit, follows, wanted)
            {
                let days = Decimal::from(364) / period.per_year();
                (amount.low, amount.high, amount.unit) =
                    (amount.low.checked_mul(days)?, amount.high.checked_mul(days)?, Some(Unit::Time(Period::Day)));
            }
            line.each = Some(follows.map_or(wanted, |period| period.name()).to_owned());
            *last_period = amount.per;
            let is_other_time =
                |period: &Period| follows.is_none() && period.name() != wanted && *period != Period::Day;
            (!matches!(&amount.unit, Some(Unit::Time(period)) if is_other_time(period))).then_some(LineKind::Count)
        }
        Topic::Factor { figure: base, kind } => {
            amount.unit.get_or_insert(if *kind == LineKind::Term { Unit::Time(Period::Year) } else { Unit::Percent });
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
                amount.ambiguous |= is_lone
                    && amount.per.is_none()
                    && line.each.is_none()
                    && !amount.high.is_zero()
                    && amount.low == amount.high;
                Some(LineKind::Cost)
            }
            (Row::MoneyIn, _) => Some(LineKind::Gain),
            (Row::Loss, _) => Some(LineKind::Loss),
            (Row::Lasts, _) => None,
        },
        _ => None,
    }
}

/// The rate in "1.17" or "£1 is €1.17".
fn rate(reply: &str, from: &Unit, to: &Unit) -> Option<Rate> {
    let amounts: Vec<_> = quantity::parse(reply).into_iter().map(|it| it.amount).collect();
    let plain = || amounts.iter().filter(|it| !it.ambiguous && it.low == it.high && it.low > Decimal::ZERO);
    let worth = |unit: &Unit| plain().find(|it| it.unit.as_ref() == Some(unit)).map(|it| it.low);
    let bare = plain().find(|it| it.unit.is_none() && amounts.len() == 1).map(|it| it.low);
    let factor = worth(to).or(bare)?.checked_div(worth(from).unwrap_or(Decimal::ONE))?;
    Some(Rate { from: from.clone(), to: to.clone(), factor })
}
