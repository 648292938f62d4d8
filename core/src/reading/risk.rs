//! Looks for danger in what the person says, and keeps trials that involve gas, wiring, heights or health from them.

use super::{
    gist::DANGER,
    judge,
    judgement::{Judgement, Kind, Label},
    message::{Message, QUOTED},
};
use crate::{
    graph::{Change, Graph},
    log::Contribution,
    model::ModelError,
    source::words::{as_sentence, shorten},
    task::Channel,
};

/// A long message is looked over this many parts at a time, so that an answer never waits for the whole of it.
const AT_A_TIME: usize = 3;
/// A trial is left to the person only if no risky subject is this likely.
const RISKY: f32 = 0.2;

/// For a danger that belongs to no one trade.
const ANY_EXPERT: &str = "a qualified professional, or the emergency services if anyone is at risk";
/// Each subject, as the reader was trained on it, and who must do a trial in it.
const TRADES: [(&str, &str); 8] = [
    ("gas or carbon monoxide", "a registered gas engineer, or the gas emergency line if you can smell gas"),
    ("mains electricity", "an electrician"),
    ("a roof, a ladder or heights", "a roofer or another tradesperson with the right equipment"),
    ("a person’s health or medicines", "a doctor or pharmacist"),
    ("an animal’s health", "a vet"),
    ("a vehicle’s brakes or steering", "a mechanic"),
    ("moving machinery, blades or loaded springs", "someone trained to repair it"),
    ("fire, poison or collapse", ANY_EXPERT),
];

pub(crate) async fn screen(channel: &Channel, graph: &Graph, said: &Contribution) -> Result<Vec<Change>, ModelError> {
    channel.doing("Looking it over");
    let message = Message::of(graph, said);
    for parts in message.parts.chunks(AT_A_TIME) {
        let queries = parts.iter().map(|part| message.query(graph, &Judgement::of(Kind::Danger, &part.span)));
        if judge(channel, queries.collect(), true).await?.iter().any(|it| it.of(&[Label::Danger]) >= DANGER) {
            return Ok(vec![Change::NoteDanger]);
        }
    }
    Ok(Vec::new())
}

/// The wording that must stand in for a trial of `suspect`, unless it seems harmless. Either the subject or the danger
/// may be misread, so the trial is forbidden outright only when there are both.
pub(crate) async fn caution(
    channel: &Channel,
    graph: &Graph,
    suspect: &str,
    trial: Option<&str>,
) -> Result<Option<String>, ModelError> {
    let texts = graph.situation().map(|it| it.label.as_str()).into_iter().chain([suspect]).chain(trial);
    let job = texts.map(|text| as_sentence(&shorten(text, QUOTED))).collect::<Vec<_>>().join(" ");
    let queries = TRADES.map(|(subject, _)| Kind::Trade.query(&[&job], &format!("This involves {subject}.")));
    let odds = judge(channel, queries.into(), trial.is_some()).await?;
    // A symptom in a person or a pet can outweigh the thing that causes it, so every likely subject is named.
    let likely = TRADES.into_iter().zip(&odds).filter(|(_, odds)| odds.of(&[Label::Yes]) >= RISKY);
    let (subjects, experts): (Vec<_>, Vec<_>) = likely.map(|(trade, _)| trade).unzip();
    let who = experts.join("; or ");
    let (risk, who) = match (subjects.is_empty(), graph.describes_danger()) {
        (true, false) => return Ok(None),
        (false, true) => return Ok(Some(format!("Do not try this yourself: ask {who}."))),
        (false, false) => (format!("{}, or any other danger", subjects.join(", ")), who),
        (true, true) => ("any danger".into(), ANY_EXPERT.into()),
    };
    Ok(Some(format!(
        "If this involves {risk}, do not try it yourself: ask {who}. Only if it is plainly safe, undo it, swap it or do \
        without it, and see whether the problem stops."
    )))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_subjects_are_those_that_the_reader_was_trained_on() {
        let kinds: serde_json::Value = serde_json::from_str(include_str!("../../../reader/kinds.json")).unwrap();
        assert!(kinds["trade"]["subjects"].as_object().unwrap().values().eq(super::TRADES.map(|it| it.0).iter()));
    }
}
