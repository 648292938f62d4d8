//! Ties each sum of money to an option and a role. Code finds the sums and does the arithmetic; the model only says
//! whose a sum is and which way it counts.

use super::{
    Part, Read,
    judge::{Judge, likeliest},
    prompt::{self, brief},
};
use crate::{
    filing::{Item, Meaning, could_be_money},
    graph::{Graph, Kind, Role, Topic},
    model::ModelError,
    quantity::{self, Quantity},
    source::{Asked, Span, trimmed},
};

/// A role must be this likely, and an option this far ahead of the next in log odds. Otherwise the sum is left out of
/// the comparison until the person places it.
const CLEAR_ROLE: f64 = 0.5;
const CLEAR_LEAD: f64 = 0.7;
/// With more options than this, the person places every sum.
const MOST_OPTIONS: usize = 6;

pub(super) async fn read(judge: &Judge, graph: &Graph, part: &Part<'_>, read: &mut Read) -> Result<(), ModelError> {
    let new = read
        .items
        .iter()
        .filter_map(|item| if let Meaning::Option { label, .. } = &item.meaning { Some(label) } else { None });
    let options: Vec<_> =
        graph.of_kind(Kind::Option).map(|option| &option.label).chain(new).map(|label| brief(label)).collect();
    if options.is_empty() || read.action.is_some() {
        return Ok(());
    }
    // A bare "£900" means something only beside its question.
    let asked = part.said.answering.as_ref().filter(|asked| asked.topic != Topic::Sufficiency);
    let names_no_option =
        |asked: &&Asked| !graph.decision().is_some_and(|it| asked.topic == Topic::Unknown(it.id.clone()));
    let asked = asked.filter(names_no_option).map(|asked| brief(&asked.text) + " ").unwrap_or_default();
    let context = asked + &part.text();
    let mut found = Vec::new();
    for (span, sum) in part.clauses.iter().flat_map(|clause| sums(part, clause)) {
        let filed: Vec<_> =
            read.items.iter().filter(|it| it.span.start < span.end && span.start < it.span.end).collect();
        let is = |test: fn(&Meaning) -> bool| filed.iter().any(|item| test(&item.meaning));
        if is(|it| matches!(it, Meaning::Doubt { .. } | Meaning::SameDoubt { .. } | Meaning::Goal)) {
            continue;
        }
        let hedged = is(|it| matches!(it, Meaning::Fact { hedged: true, .. } | Meaning::Settles { sure: false, .. }));
        judge.doing("Placing the figures");
        let role = match () {
            () if is(|it| *it == Meaning::Limit) => Role::Limit,
            () if judge.is_spent() => Role::Neither,
            () => role(judge, &context, &sum.span).await?,
        };
        found.push((span, sum, role, hedged));
    }
    let counts = |role: Role| matches!(role, Role::Cost | Role::Gain);
    let mut owners = Vec::new();
    for (_, sum, role, _) in &found {
        owners.push(if counts(*role) {
            whose(judge, &context, &format!("the {}", sum.span), &options).await?
        } else {
            None
        });
    }
    // Two sums set against two options in one breath: "if we go, this; if not, that".
    if let ([Some(clear), unclear @ None] | [unclear @ None, Some(clear)], 2) = (&mut owners[..], options.len())
        && found.iter().all(|(_, _, role, _)| counts(*role))
    {
        *unclear = Some(1 - *clear);
    }
    for ((span, sum, role, hedged), option) in found.into_iter().zip(owners) {
        if sum.amount.unit.is_some() || option.is_some() || role == Role::Limit {
            read.items.push(Item { span, meaning: Meaning::Figure { amount: sum.amount, role, option, hedged } });
        }
    }
    // A figure's node holds its words, so the same words need no second node.
    let figures: Vec<_> =
        read.items.iter().filter(|it| matches!(it.meaning, Meaning::Figure { .. })).map(|it| it.span.clone()).collect();
    let is_covered =
        |span: &Span| figures.iter().any(|it| it.start == span.start) && figures.iter().any(|it| it.end == span.end);
    read.items.retain(|it| {
        !(matches!(it.meaning, Meaning::Fact { about: None, .. } | Meaning::Limit) && is_covered(&it.span))
    });
    Ok(())
}

/// The sums in a clause, each with its own share of the words: the clause is cut at a comma between two sums.
fn sums(part: &Part, clause: &Span) -> Vec<(Span, Quantity)> {
    let text = part.of(clause);
    let found: Vec<_> = quantity::parse(text).into_iter().filter(|sum| could_be_money(&sum.amount)).collect();
    let cut = |pair: &[Quantity]| {
        Some(pair[0].range.end + text.get(pair[0].range.end..pair[1].range.start)?.rfind(", ")? + 1)
    };
    let cuts: Vec<_> = found.windows(2).filter_map(cut).collect();
    let share = |sum: Quantity| {
        let start = cuts.iter().copied().rfind(|&cut| cut <= sum.range.start).unwrap_or(0);
        let end = cuts.iter().copied().find(|&cut| cut >= sum.range.end).unwrap_or(text.len());
        (trimmed(&part.said.text, clause.start + start..clause.start + end), sum)
    };
    found.into_iter().map(share).collect()
}

async fn role(judge: &Judge, words: &str, sum: &str) -> Result<Role, ModelError> {
    const ROLES: [(&str, Role); 4] =
        [("Cost", Role::Cost), ("Gain", Role::Gain), ("Spent", Role::Sunk), ("Other", Role::Neither)];
    const INSTRUCTIONS: &str = "Say what a sum of money is to the writer. Cost: money they would pay or lose. Gain: money they \
        would earn or save. Spent: already paid in the past. Other: a balance, a value or someone else's money.";
    const EXAMPLES: &[(&str, &str)] = &[
        ("\"Should I patch the kiln or rent one at £60 a week?\"\nSum: £60 a week", "Cost"),
        ("\"The gallery pays £900 for a set.\"\nSum: £900", "Gain"),
        ("\"I put £1,200 into it two years ago.\"\nSum: £1,200", "Spent"),
        ("\"A better kiln would cut the bill by £30 a month.\"\nSum: £30 a month", "Gain"),
        ("\"There's £4,000 in the club account.\"\nSum: £4,000", "Other"),
        ("\"Without the fair we miss out on £3k a year.\"\nSum: £3k a year", "Cost"),
    ];
    let messages = prompt::shown(INSTRUCTIONS, EXAMPLES, prompt::fill("\"{0}\"\nSum: {1}", &[words, sum]));
    let chances = judge.choose(messages, &ROLES.map(|(label, _)| label)).await?;
    let best = likeliest(&chances);
    Ok(if chances[best] >= CLEAR_ROLE { ROLES[best].1 } else { Role::Neither })
}

/// The place among `options` of the one that `thing` belongs to. Each is asked about alone: given a lettered list,
/// a small model goes by position.
pub(super) async fn whose(
    judge: &Judge,
    words: &str,
    thing: &str,
    options: &[String],
) -> Result<Option<usize>, ModelError> {
    if options.len() > MOST_OPTIONS || judge.is_spent() {
        return Ok(None);
    }
    let mut odds = Vec::new();
    for option in options {
        let question =
            prompt::fill("Reply: \"{0}\"\nDoes {1} apply if they choose \"{2}\"? Yes or No.", &[words, thing, option]);
        let chances = judge.choose(prompt::closed(question), &["Yes", "No"]).await?;
        odds.push((chances[0] / chances[1]).ln());
    }
    let best = likeliest(&odds);
    let leads = odds.iter().enumerate().all(|(place, other)| place == best || odds[best] - other >= CLEAR_LEAD);
    Ok(leads.then_some(best))
}
