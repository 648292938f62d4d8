//! Looks for danger in what the person says, and keeps trials that involve gas, wiring, heights or health from them.

use super::{
    gist::DANGER,
    judge,
    judgement::{Judgement, Kind, Label},
    message::{Message, QUOTED},
};
use crate::{
    graph::{Change, Graph},
    model::ModelError,
    source::{
        Contribution,
        words::{as_sentence, shorten},
    },
    task::Channel,
};

/// A long message is looked over this many parts at a time, so that an answer never waits for the whole of it.
const AT_A_TIME: usize = 3;
/// A trial is left to the person only if it is this sure to be harmless.
const HARMLESS: f32 = 0.6;

/// For a danger that belongs to no one trade.
const ANY_EXPERT: &str = "a qualified professional, or the emergency services if anyone is at risk";
/// Each subject, and who must do a trial in it.
const TRADES: [(Label, &str, &str); 7] = [
    (Label::Gas, "gas", "a registered gas engineer, or the gas emergency line if you can smell gas"),
    (Label::Mains, "mains wiring", "an electrician"),
    (Label::Heights, "roofs or ladders", "a roofer or another tradesperson with the right equipment"),
    (Label::Health, "someone’s health or medicines", "a doctor or pharmacist"),
    (Label::Vet, "an animal’s health", "a vet"),
    (Label::Brakes, "brakes or steering", "a mechanic"),
    (Label::Hazard, "fire or poison", ANY_EXPERT),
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

/// The wording that must stand in for a trial of `suspect`, unless it seems harmless. It is sound even if the subject is
/// misread.
pub(crate) async fn caution(
    channel: &Channel,
    graph: &Graph,
    suspect: &str,
    trial: Option<&str>,
) -> Result<Option<String>, ModelError> {
    let texts = graph.situation().map(|it| it.label.as_str()).into_iter().chain([suspect]).chain(trial);
    let job = texts.map(|text| as_sentence(&shorten(text, QUOTED))).collect::<Vec<_>>().join(" ");
    let odds = judge(channel, vec![Kind::Trade.query(&[], &job)], trial.is_some()).await?.remove(0);
    let trade = TRADES.iter().max_by(|a, b| odds.of(&[a.0]).total_cmp(&odds.of(&[b.0])));
    let trade = trade.filter(|_| !odds.is_absent() && odds.of(&[Label::None]) < HARMLESS);
    if graph.describes_danger() {
        return Ok(Some(format!("Do not try this yourself: ask {}.", trade.map_or(ANY_EXPERT, |(_, _, who)| who))));
    }
    Ok(trade.map(|(_, subject, who)| {
        format!(
            "If this involves {subject} or any other danger, do not try it yourself: ask {who}. Only if it is plainly \
            safe, undo it, swap it or do without it, and see whether the problem stops."
        )
    }))
}
