//! Says whose each sum of money is, and what. Code finds the sums and does the arithmetic.

use super::{
    judge,
    judgement::{Kind, Label, Odds, name_of, named},
    message::{QUOTED, parts, within},
};
use crate::{
    action::{self, Action},
    derive::decision::placing::Placing,
    figures,
    graph::{self, Change, Chore, Edge, Graph, LineKind, Node, Relationship, Role, Topic},
    log::{Contribution, Investigation},
    model::ModelError,
    source::{Span, words::shorten},
    task::Channel,
};

/// Each sum takes a pass of the reader for each option. Past this many, the person places the rest.
const MOST_PASSES: usize = 16;
/// A reading this likely is offered for a click, in place of what the question suggested.
const LIKELY: f32 = 0.7;
/// One this likely goes into the sums at once, if it is a plain cost or gain and the first of its sort.
const SURE: f32 = 0.97;
/// How often a sum is every option's, for each time that it is one option's.
const SHARED: f32 = 0.2;

/// The sums that nobody has placed, and that the reader has not seen.
pub(crate) fn unread(graph: &Graph) -> impl Iterator<Item = &Node> {
    graph.evidence().filter(|figure| {
        figure.kind != graph::Kind::Unknown
            && figure.line_kind().is_none()
            && figure.amount.as_ref().is_some_and(|amount| figures::is_money(amount) && !amount.ambiguous)
            && !graph.is_done(&Chore::Weigh(figure.id.clone()))
    })
}

/// The options, unless they are too many to judge.
fn options(graph: &Graph) -> Vec<&Node> {
    Some(graph.of_kind(graph::Kind::Option).collect::<Vec<_>>())
        .filter(|it| it.len() <= MOST_PASSES / 2)
        .unwrap_or_default()
}

/// Where a figure's own words stand in its contribution.
fn words_of(said: &Contribution, figure: &Node) -> Option<Span> {
    let source = figure.sources.first().filter(|it| it.contribution_id == said.id)?;
    let is_it =
        |amount: &_| figure.amount.as_ref().is_some_and(|own| figures::is_money(amount) && own.low == amount.low);
    let found = figures::find(&said.text, &source.span()?, is_it);
    found.into_iter().next()?.words.last().cloned()
}

/// Reads `first`, and the other sums from the same answer.
pub(crate) async fn read(
    channel: &Channel,
    investigation: &Investigation,
    first: &Node,
) -> Result<Vec<Change>, ModelError> {
    channel.doing("Placing the figures");
    let (graph, source) = (investigation.graph(), first.sources.first());
    let Some(said) = source.and_then(|it| investigation.contribution(&it.contribution_id)) else {
        return Ok(Vec::new());
    };
    let is_of_it = |figure: &&Node| figure.sources.first().is_some_and(|it| it.contribution_id == said.id);
    let (options, parts) = (options(graph), parts(&said.text));
    let sums = unread(graph).filter(is_of_it).take(MOST_PASSES.checked_div(options.len()).unwrap_or(0));
    let sums: Vec<_> = sums.filter_map(|it| Some((it, words_of(said, it)?))).collect();
    // These questions name several options or sums, and say nothing of whose a sum is.
    let asked = said.answering.as_ref().filter(|it| !matches!(it.topic, Topic::Sufficiency | Topic::Confirm(_)));
    let question = asked.map(|it| shorten(&it.text, QUOTED));
    let question: Vec<_> = question.as_deref().into_iter().collect();
    let mut queries = Vec::new();
    for (_, words) in &sums {
        let part =
            parts.iter().map(|it| &it.span).find(|it| it.start <= words.start && words.end <= it.end).unwrap_or(words);
        let (context, sum) = ([&question[..], &[&said.text[part.clone()]]].concat(), &said.text[words.clone()]);
        queries.push(within(Kind::Sum, &question, &said.text, part, words));
        let claim = |option: &&Node| format!("The {sum} is for: {}", shorten(&option.label, 60));
        queries.extend(options.iter().map(|option| Kind::Owner.query(&context, &claim(option))));
    }
    let odds = judge(channel, queries, false).await?;

    let mut changes: Vec<_> =
        unread(graph).filter(is_of_it).map(|it| Change::Done(Chore::Weigh(it.id.clone()))).collect();
    let mut sure = Vec::new();
    for ((figure, _), odds) in sums.iter().zip(odds.chunks(1 + options.len())) {
        let Some(Reading { kind, owners, chance }) = decide(odds) else { continue };
        let options: Vec<_> = owners.iter().map(|&place| options[place].id.clone()).collect();
        let placing = Placing { figure: figure.id.clone(), kind, options, ..Placing::default() };
        if chance >= SURE && needs_no_click(graph, said, figure, &placing) {
            sure.push(placing);
        } else {
            changes.extend(offer(graph, figure, &placing));
        }
    }
    changes.extend(action::plan(investigation, &Action::Place(sure)).map(|it| it.changes).unwrap_or_default());
    Ok(changes)
}

struct Reading {
    /// Whose a sum is can be plain when what it is is not.
    kind: Option<LineKind>,
    owners: Vec<usize>,
    /// Of the least sure judgement behind it.
    chance: f32,
}

/// What a sum is, given the odds of its kind and then of its being each option's.
fn decide(odds: &[Odds]) -> Option<Reading> {
    let (sum, owners) = odds.split_first()?;
    let label = sum.best(LIKELY);
    let kind: Option<LineKind> = label.and_then(|it| named(&name_of(it)));
    let its: Vec<_> = owners.iter().map(|it| it.of(&[Label::Its])).collect();
    let (owners, chance) = if kind.is_none_or(LineKind::needs_option) { whose(&its)? } else { (Vec::new(), 1.0) };
    let chance = label.map_or(chance, |it| chance.min(sum.of(&[it])));
    (chance >= LIKELY).then_some(Reading { kind, owners, chance })
}

/// The likeliest owners of a sum, and their chance. Each option is judged alone, but the sum is one option's or all of
/// theirs, and weighing those cases against each other is far surer than any one judgement.
fn whose(its: &[f32]) -> Option<(Vec<usize>, f32)> {
    let odds: Vec<_> = its.iter().map(|it| it.clamp(1e-3, 1.0 - 1e-3)).map(|it| it / (1.0 - it)).collect();
    let all = (odds.len() > 1).then(|| ((0..odds.len()).collect(), SHARED * odds.iter().product::<f32>()));
    let cases: Vec<_> = odds.iter().enumerate().map(|(place, odds)| (vec![place], *odds)).chain(all).collect();
    let total: f32 = cases.iter().map(|(_, odds)| odds).sum();
    cases.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(owners, odds)| (owners, odds / total))
}

/// Beside an earlier sum of its sort, a figure could be a correction. One that is not what its question asked for, in
/// owner, kind and form, could be anything.
fn needs_no_click(graph: &Graph, said: &Contribution, figure: &Node, placing: &Placing) -> bool {
    let ([option], Some(kind)) = (&placing.options[..], placing.kind) else { return false };
    let recurs = |node: &Node| node.amount.as_ref().is_some_and(|it| it.per.is_some());
    let mut earlier = graph.pointing_to(option, Relationship::AppliesTo).filter(|it| it.line_kind().is_some());
    let is_as_asked = match said.answering.as_ref().map(|asked| &asked.topic) {
        Some(Topic::Cell(cell) | Topic::Blank(cell)) => {
            let guess = figure.line.as_ref().and_then(|line| line.guess);
            cell.option == *option && guess == Some(kind) && recurs(figure) == (cell.row == graph::Row::Recurring)
        }
        _ => true,
    };
    matches!(kind, LineKind::Cost | LineKind::Gain | LineKind::Extra)
        && is_as_asked
        && !earlier.any(|it| recurs(it) == recurs(figure))
}

/// Makes a placing the guess that is read back to the person.
fn offer(graph: &Graph, figure: &Node, placing: &Placing) -> Vec<Change> {
    let link = |option| Edge::new(&figure.id, Relationship::AppliesTo, option);
    let old = graph.targets(&figure.id, Relationship::AppliesTo).map(|it| Change::RemoveEdge(link(&it.id)));
    let new = placing.options.iter().map(|option| Change::AddEdge(link(option)));
    let guess = |kind| Change::update(figure, |node| node.line.get_or_insert_default().guess = Some(kind));
    old.chain(new).chain(placing.kind.map(guess)).collect()
}

/// Finds whether an unknown asks for a cost or a gain of one option, so that code can say when it would matter.
pub(crate) async fn price(channel: &Channel, graph: &Graph, unknown: &Node) -> Result<Vec<Change>, ModelError> {
    channel.doing("Working out what could change the choice");
    let (options, question) = (options(graph), shorten(&unknown.label, QUOTED));
    let queries = options.iter().map(|option| Kind::AsksFor.query(&[&shorten(&option.label, 60)], &question));
    let odds = judge(channel, queries.collect(), false).await?;
    // A question that is judged not to matter is never asked, so this must be beyond doubt.
    let asked: Vec<_> = options.iter().zip(odds).filter(|(_, odds)| odds.best(SURE) != Some(Label::Other)).collect();
    let [(option, odds)] = &asked[..] else { return Ok(Vec::new()) };
    let role = odds.best(SURE).map(|it| if it == Label::Cost { Role::Cost } else { Role::Gain });
    let link = Change::AddEdge(Edge::new(&unknown.id, Relationship::AppliesTo, &option.id));
    Ok(role.map_or(Vec::new(), |role| vec![link, Change::update(unknown, |node| node.role = Some(role))]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sum_is_the_likeliest_option_s_or_all_of_theirs() {
        for (its, owners, is_sure) in [
            ([0.95, 0.05], vec![0], true),
            ([0.01, 0.4], vec![1], true),
            ([0.6, 0.5], vec![0], false),
            ([1.0, 1.0], vec![0, 1], true),
        ] {
            let (found, chance) = whose(&its).unwrap();
            assert_eq!((found, chance >= SURE), (owners, is_sure), "{its:?}");
        }
    }
}
