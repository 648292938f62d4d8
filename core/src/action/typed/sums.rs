//! What is typed at a question of the worksheet, or into one of its cells.
//!
//! The question suggests whose each figure is, and what. A reply that says nothing but the figure is placed at once.
//! Any other could mean something else ("nothing, it would save £30"), so its figures wait for a click.

use rust_decimal::Decimal;

use super::guess::figures_in;
use crate::{
    NodeId,
    action::{conclude, consequences::withdraw, live, place, require, restate, worded::Filed},
    derive::decision::{Decision, in_cell, placing::Placing},
    figures::{self, Figure, could_be_money},
    filing::{Item, Meaning},
    graph::{Cell, Change, Edge, Graph, Kind, LineKind, Node, Rate, Relationship, Row, Status, Topic},
    log::{Batch, Cause, Contribution, Investigation, Timestamp},
    quantity::{self, Amount, Unit},
    refusal::Refusal,
    source::{
        clauses, stated_part,
        words::{content, is_a_shrug, is_nothing, named_alone},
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
        Topic::Figure(id) => {
            let figure = live(graph, id)?;
            restate::edit(investigation, said, figure).ok().filter(|_| is_its_figure(said, figure))
        }
        _ => None,
    };
    if let Some(filed) = outright {
        return Filed::apply(filed, investigation, at);
    }
    let (mut filed, found) = take_down(investigation, said, topic, true);
    filed.changes.extend(takes_a_click(topic).then(|| Change::UnmarkAsked(topic.clone())));
    let is_sure = found.len() == 1 && is_bare(said, &found[0]) && fits(topic, &found[0].amount);
    filed.apply(investigation, at)?;
    if is_sure { place_as_guessed(investigation, said, Vec::new(), at) } else { Ok(()) }
}

/// Whether a question is answered only by a click, so that other words leave it standing.
pub(super) fn takes_a_click(topic: &Topic) -> bool {
    matches!(
        topic,
        Topic::Aim | Topic::Problem | Topic::OptionsRead | Topic::Limit(_) | Topic::Guess(_) | Topic::Place(_)
    )
}

/// Whether the one sum in a reply is the figure that was to be put right, and not another that came up in passing.
fn is_its_figure(said: &Contribution, figure: &Node) -> bool {
    let Some((was, now)) = figure.amount.as_ref().and_then(|was| Some((was, restate::sole_figure(&said.text, was)?)))
    else {
        return false;
    };
    was.ambiguous
        || was.low == was.high
        || is_bare(said, &now)
        || (was.low <= now.amount.low && now.amount.high <= was.high)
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
    let unshared = shared.iter().map(|it| Change::RemoveEdge(Edge::new(&it.id, Relationship::AppliesTo, &cell.option)));
    let unshared: Vec<_> = unshared.collect();
    if is_nothing(&said.text) {
        let changes = [withdraw(&graph, &own, Status::Superseded), unshared, vec![Change::MarkEmpty(cell.clone())]];
        return Filed::from(changes.concat()).apply(investigation, at);
    }
    let (mut filed, _) = take_down(investigation, said, &Topic::Cell(cell.clone()), false);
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

/// Files each clause as its figures, or else as what the question asked for. If it `may_stray`, a figure can be for
/// another option than the one that was asked about.
fn take_down(
    investigation: &Investigation,
    said: &Contribution,
    topic: &Topic,
    may_stray: bool,
) -> (Filed, Vec<Figure>) {
    let graph = investigation.graph();
    let options: Vec<_> = graph.of_kind(Kind::Option).collect();
    let labels: Vec<_> = options.iter().map(|option| option.label.as_str()).collect();
    let asked_of = option_in(graph, topic).and_then(|id| options.iter().position(|option| option.id == *id));
    let (guessed, told) = (figures_in(graph, said, topic), clauses(&said.text));
    let other_words = figures::blanked(&said.text, guessed.iter().map(|(figure, _)| figure));
    // The question's own words, as in "£500 up front", do not name "Pay up front". Nor do those around a count or a
    // rate that was asked for, which is of one particular figure.
    let is_as_asked = |only| matches!(topic, Topic::Factor { .. }) || is_bare(said, only);
    let may_stray = may_stray && !matches!(&guessed[..], [(only, _)] if asked_of.is_some() && is_as_asked(only));
    let mut items = Vec::new();
    for (figure, guess) in &guessed {
        // The option that its words name goes with the guess, since that is shown before it counts.
        let clause = told.get(told.partition_point(|it| it.end <= figure.span.start));
        let words = [&figure.span].into_iter().chain(clause).filter(|_| guess.is_some() || asked_of.is_some());
        let named = words.filter(|_| may_stray).find_map(|words| named_alone(&other_words[words.clone()], &labels));
        let is_for_all = matches!(guess, Some(LineKind::Horizon | LineKind::Most));
        items.push(Item::figure(figure.clone(), named.or(asked_of).filter(|_| !is_for_all), *guess, false));
    }
    let found: Vec<_> = guessed.into_iter().map(|(figure, _)| figure).collect();
    for span in told
        .into_iter()
        .filter_map(|clause| stated_part(&said.text, clause))
        .filter(|it| !is_a_shrug(&said.text[it.clone()]))
    {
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

/// The rate in "1.17" or "£1 is €1.17".
fn rate(reply: &str, from: &Unit, to: &Unit) -> Option<Rate> {
    let amounts: Vec<_> = quantity::parse(reply).into_iter().map(|it| it.amount).collect();
    let plain = || amounts.iter().filter(|it| !it.ambiguous && it.low == it.high && it.low > Decimal::ZERO);
    let worth = |unit: &Unit| plain().find(|it| it.unit.as_ref() == Some(unit)).map(|it| it.low);
    let bare = plain().find(|it| it.unit.is_none() && amounts.len() == 1).map(|it| it.low);
    let factor = worth(to).or(bare)?.checked_div(worth(from).unwrap_or(Decimal::ONE))?;
    Some(Rate { from: from.clone(), to: to.clone(), factor })
}
