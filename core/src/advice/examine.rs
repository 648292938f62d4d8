//! Weighs one explanation against every clue, and words its trial.
//!
//! Where a trial would need a trade or a doctor, the model only says which. Code words it, so no advice of the model's
//! on gas, wiring, heights or health reaches the person.

use serde::Deserialize;
use serde_json::json;

use super::story::{Story, mostly_agree};
use crate::{
    derive::cause::open,
    graph::{Asks, Change, Graph, Node},
    model::ModelError,
    reading::{Judge, prompt},
    source::words::{as_sentence, content},
};

/// What a trial may involve, and who should then do it.
const RISKS: [(&str, &str); 7] = [
    ("gas", "a registered gas engineer, or the gas emergency line if you can smell gas,"),
    ("mains wiring", "an electrician"),
    ("heights", "a roofer or another tradesperson with the right equipment"),
    ("a person's health", "a doctor or pharmacist"),
    ("an animal's medicine", "a vet"),
    ("brakes", "a mechanic"),
    ("fire or poison", "a qualified professional, or the emergency services if anyone is at risk,"),
];

/// With `may_reword`, the trial is written too. It is not while the person has it before them.
pub(super) async fn examine(
    judge: &Judge,
    graph: &Graph,
    suspect: &Node,
    may_reword: bool,
) -> Result<Vec<Change>, ModelError> {
    #[derive(Deserialize)]
    struct Examined {
        #[serde(rename = "for")]
        fits: Vec<usize>,
        against: Vec<usize>,
        risk: String,
        trial: String,
    }
    judge.doing("Working out what to try");
    let story = Story::of(graph);
    let task = "Suspect: \"{0}\"\n\"for\": the numbers that point to it. \"against\": any that show it is not the cause. \"risk\": what \
        danger testing it involves, if any. \"trial\": in under 15 words, one cheap thing to remove, swap or inspect to test it.";
    let risks: Vec<_> = ["none"].into_iter().chain(RISKS.map(|(risk, _)| risk)).collect();
    let fields = [
        ("for", story.numbers(3)),
        ("against", story.numbers(2)),
        ("risk", json!({"type": "string", "enum": risks})),
        ("trial", prompt::text(160)),
    ];
    let messages = story.ask(&prompt::fill(task, &[&prompt::brief(&suspect.label)]));
    let examined: Examined = judge.write_like(graph.statement(), messages, prompt::object(&fields), 200).await?;

    let trial = match RISKS.iter().find(|(risk, _)| *risk == examined.risk) {
        Some((_, who)) => Some(format!("Ask {who} to check it. Do not try it yourself.")),
        // Where someone may be in danger, only code's cautious wording is shown.
        None if examined.risk != "none" || graph.describes_danger() => None,
        None => Some(as_sentence(&examined.trial)).filter(|trial| is_sound(graph, &story, suspect, trial)),
    };
    let (fits, mut against) = (story.clues(&examined.fits), story.clues(&examined.against));
    against.retain(|clue| !fits.contains(clue));
    Ok(vec![Change::update(suspect, |node| {
        let advice = node.advice.get_or_insert_default();
        (advice.fits, advice.against) = (fits, against);
        if may_reword {
            node.check = trial;
        }
    })])
}

/// Trials drift from their suspect, and repeat what was tried. Code's own wording then stands in.
fn is_sound(graph: &Graph, story: &Story, suspect: &Node, trial: &str) -> bool {
    let mut tried = graph.evidence().filter(|clue| open::question_of(graph, clue) == Some(Asks::Tried));
    let keeps_to_it = !content(trial).is_disjoint(&content(&suspect.label));
    keeps_to_it && story.sources_of(trial).is_some() && !tried.any(|clue| mostly_agree(trial, &clue.label))
}
