//! Ties each sum of money to an option and a role. Code finds the sums and does the arithmetic; the model only says
//! whose a sum is and which way it counts.

use super::{
    Part, Read,
    judge::{Judge, likeliest},
    prompt::{self, brief},
};
use crate::{
    filing::{Item, Meaning, could_be_money},
    graph::{Graph, Kind, Role},
    model::ModelError,
    quantity::{self, Quantity},
    source::{Span, trimmed},
};

const LETTERS: [&str; 8] = ["A", "B", "C", "D", "E", "F", "G", "H"];

/// A sum is counted only if its option and its role are each this likely. Otherwise it waits for the person's click.
const CLEARLY: f64 = 0.6;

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
    let asked =
        part.said.answering.as_ref().map(|asked| format!("Question: {}\n", brief(&asked.text))).unwrap_or_default();
    let context = format!("{asked}Reply: \"{}\"\n", prompt::inert(&part.text()));
    for (span, sum) in part.clauses.iter().flat_map(|clause| sums(part, clause)) {
        let filed: Vec<_> =
            read.items.iter().filter(|item| item.span.start < span.end && span.start < item.span.end).collect();
        let is = |test: fn(&Meaning) -> bool| filed.iter().any(|item| test(&item.meaning));
        if is(|it| matches!(it, Meaning::Doubt { .. } | Meaning::SameDoubt { .. } | Meaning::Goal)) {
            continue;
        }
        let hedged = is(|it| matches!(it, Meaning::Fact { hedged: true, .. } | Meaning::Settles { sure: false, .. }));
        judge.doing("Placing the figures");
        let words = prompt::inert(&sum.span);
        let role = if is(|it| *it == Meaning::Limit) { Role::Limit } else { role(judge, &context, &words).await? };
        let counts = matches!(role, Role::Cost | Role::Gain);
        let option = if counts { whose(judge, &context, &format!("the {words}"), &options).await? } else { None };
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

async fn role(judge: &Judge, context: &str, sum: &str) -> Result<Role, ModelError> {
    const ROLES: [(&str, Role); 6] = [
        ("Cost", Role::Cost),
        ("Loss", Role::Cost),
        ("Income", Role::Gain),
        ("Saving", Role::Gain),
        ("Past", Role::Sunk),
        ("Other", Role::Neither),
    ];
    let question =
        format!("{context}For them, is the {sum} a Cost, a Loss, Income, a Saving, Past spending, or Other?");
    let chances = judge.choose(prompt::closed(question), &ROLES.map(|(label, _)| label)).await?;
    let chance = |wanted| {
        ROLES.iter().zip(&chances).filter(|((_, role), _)| *role == wanted).map(|(_, chance)| chance).sum::<f64>()
    };
    Ok([Role::Cost, Role::Gain, Role::Sunk].into_iter().find(|&role| chance(role) >= CLEARLY).unwrap_or(Role::Neither))
}

/// The place among `options` of the one that `thing` belongs to.
pub(super) async fn whose(
    judge: &Judge,
    context: &str,
    thing: &str,
    options: &[String],
) -> Result<Option<usize>, ModelError> {
    let listed: String = LETTERS.iter().zip(options).map(|(letter, option)| format!("{letter}) {option}\n")).collect();
    let letters = &LETTERS[..options.len().min(LETTERS.len())];
    let question = format!("{context}{listed}Which option does {thing} come with? Answer with its letter.");
    let chances = judge.choose(prompt::closed(question), letters).await?;
    Ok(Some(likeliest(&chances)).filter(|&best| chances[best] >= CLEARLY && options.len() <= LETTERS.len()))
}
