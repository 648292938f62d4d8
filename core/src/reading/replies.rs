//! Reads words typed in reply to a question that a button could have answered.

use rust_decimal::{Decimal, prelude::ToPrimitive};

use super::{
    Part, Read,
    checks::ENOUGH,
    judge::{Judge, likeliest},
    prompt::{self, brief},
};
use crate::{
    action::{Action, ConflictVerdict},
    filing::could_be_money,
    graph::{Change, Graph, Rate, Topic},
    limits,
    model::ModelError,
    quantity::{self, Amount, Period, Unit},
    source::words::words,
};

/// These replies change what is held true, so a reading must be this likely. Otherwise the question stands.
const CLEARLY: f64 = 0.97;

/// A reply of more words than this may tell us something as well as say that it is enough.
const BARE_REPLY: usize = 8;

/// Returns whether the reply is dealt with. If not, it is read as words added unasked.
pub(super) async fn read(
    judge: &Judge,
    graph: &Graph,
    topic: &Topic,
    part: &Part<'_>,
    read: &mut Read,
) -> Result<bool, ModelError> {
    judge.doing("Reading your answer");
    let reply = part.text();
    let amounts: Vec<_> = quantity::parse(&reply).into_iter().map(|it| it.amount).collect();
    let is_plain = |amount: &&Amount| !amount.ambiguous && amount.low == amount.high && amount.low > Decimal::ZERO;
    read.action = match topic {
        Topic::Sufficiency => {
            let is_enough = amounts.is_empty() && judge.holds(&ENOUGH, &[&reply]).await?;
            read.changes.extend(is_enough.then_some(Change::MarkAsked(Topic::Sufficiency)));
            return Ok(is_enough && part.clauses.len() == 1 && words(&reply).count() <= BARE_REPLY);
        }
        Topic::Horizon => horizon(&amounts).map(|months| Action::SetHorizon(Some(months))),
        Topic::Rate { from, to } => {
            let worth = |unit: &Unit| {
                amounts.iter().filter(is_plain).find(|it| it.unit.as_ref() == Some(unit)).map(|it| it.low)
            };
            let bare =
                amounts.iter().filter(is_plain).find(|it| it.unit.is_none() && amounts.len() == 1).map(|it| it.low);
            let factor = worth(to).or(bare).and_then(|value| value.checked_div(worth(from).unwrap_or(Decimal::ONE)));
            factor.map(|factor| Action::SetRate(Rate { from: from.clone(), to: to.clone(), factor }))
        }
        Topic::Figure(figure) => {
            let was = graph.node(figure).and_then(|node| node.amount.as_ref());
            let sums: Vec<_> = amounts.iter().filter(|it| could_be_money(it) && !it.ambiguous).collect();
            was.zip(sums.first().filter(|_| sums.len() == 1)).map(|(was, &now)| {
                // "Nearer 6k" keeps the currency, and the period unless that was the trouble.
                let per = now.per.or(was.per.filter(|per| per.per_year() <= Period::Week.per_year()));
                Action::SetAmount {
                    figure: figure.clone(),
                    amount: Amount { unit: now.unit.clone().or(was.unit.clone()), per, ..now.clone() },
                }
            })
        }
        Topic::Confirm(node) => {
            let question = part.said.answering.as_ref().map_or(String::new(), |asked| prompt::inert(&asked.text));
            let ask = format!(
                "Question: {question}\nReply: \"{}\"\nIs their answer Yes, No or Unclear?",
                prompt::inert(&reply)
            );
            let picked = clearly(judge, ask, &["Yes", "No", "Unclear"]).await?.filter(|&picked| picked < 2);
            picked.map(|picked| Action::Confirm { node: node.clone(), yes: picked == 0 })
        }
        Topic::Conflict { earlier, later } => {
            let said = |id| graph.node(id).map_or(String::new(), |node| brief(&node.statement()));
            let ask = format!(
                "Earlier they said \"{}\", and later \"{}\". Asked about it, they reply: \"{}\"\n\
                 A) The earlier statement was a mistake\nB) Things have changed since\nC) The earlier statement is the right one\n\
                 D) Both are true\nE) They do not say\nWhich fits the reply? Answer with its letter.",
                said(earlier),
                said(later),
                prompt::inert(&reply)
            );
            let verdict = clearly(judge, ask, &["A", "B", "C", "D", "E"])
                .await?
                .and_then(|picked| ConflictVerdict::ALL.get(picked));
            // Unless it is settled, the question stays, with its buttons.
            read.changes.push(Change::UnmarkAsked(topic.clone()));
            verdict.map(|&verdict| Action::SettleConflict { earlier: earlier.clone(), later: later.clone(), verdict })
        }
        Topic::Unknown(_) | Topic::Correction(_) => None,
    };
    Ok(read.action.is_some() && (part.clauses.len() == 1 || !amounts.is_empty()))
}

async fn clearly(judge: &Judge, question: String, labels: &[&str]) -> Result<Option<usize>, ModelError> {
    let chances = judge.choose(prompt::closed(question), labels).await?;
    Ok(Some(likeliest(&chances)).filter(|&best| chances[best] >= CLEARLY))
}

/// The one stretch of time in a reply, in months. The question is in years, so a bare number is too.
fn horizon(amounts: &[Amount]) -> Option<u32> {
    let [only] = amounts else { return None };
    let period = match only.unit {
        Some(Unit::Time(period)) => period,
        None => Period::Year,
        Some(_) => return None,
    };
    let months =
        only.low.checked_add(only.high)?.checked_mul(6.into())?.checked_div(period.per_year())?.round().to_u32()?;
    Some(months).filter(|months| !only.ambiguous && (1..=limits::HORIZON_MONTHS).contains(months))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_horizon_is_one_stretch_of_time() {
        let months = |reply| horizon(&quantity::parse(reply).into_iter().map(|it| it.amount).collect::<Vec<_>>());
        let read =
            ["about five years", "18 months", "3-5 years", "5", "£5", "2 years or 10 years", "900 years"].map(months);
        assert_eq!(read, [Some(60), Some(18), Some(48), Some(60), None, None, None]);
    }
}
