//! Keeps the model's advice on gas, wiring, heights or health from reaching the person.
//!
//! Asked whether a trial is dangerous, a small model nearly always says no. Asked what subject it belongs to, it is
//! more often right. So the model names the subject, and code words a caution that is sound even if that is wrong.

use serde_json::json;

use crate::{
    graph::{Graph, Kind},
    model::ModelError,
    reading::{Judge, prompt},
};

/// For a danger that belongs to no one trade.
const ANY_EXPERT: &str = "a qualified professional, or the emergency services if anyone is at risk";
const ONLY_IF_SAFE: &str =
    "Only if it is plainly safe, undo it, swap it or do without it, and see whether the problem stops.";

/// Each subject, and who must do a trial in it. The harmless ones give an everyday trial somewhere to go.
const SUBJECTS: [(&str, Option<&str>); 12] = [
    ("gas appliances", Some("a registered gas engineer, or the gas emergency line if you can smell gas")),
    ("mains wiring", Some("an electrician")),
    ("roofs and ladders", Some("a roofer or another tradesperson with the right equipment")),
    ("human health", Some("a doctor or pharmacist")),
    ("animal medicine", Some("a vet")),
    ("vehicle brakes or steering", Some("a mechanic")),
    ("fire or poison", Some(ANY_EXPERT)),
    ("gadgets", None),
    ("house and garden", None),
    ("food", None),
    ("office work", None),
    ("other", None),
];

/// The wording that must stand in for this trial, unless it seems harmless.
pub(super) async fn caution(
    judge: &Judge,
    graph: &Graph,
    suspect: &str,
    trial: &str,
) -> Result<Option<String>, ModelError> {
    #[derive(serde::Deserialize)]
    struct Sorted {
        subject: String,
    }
    let names = SUBJECTS.map(|(name, _)| name);
    let task = "Subjects: {0}.\n\"subject\": the one that this job belongs to.\nFault: \"{1}\"\nJob: \"{2}\"";
    let task = prompt::fill(task, &[&names.join(", "), &prompt::brief(suspect), trial]);
    let schema = prompt::object(&[("subject", json!({"type": "string", "enum": names}))]);
    let Sorted { subject } = judge.write(prompt::shown(super::story::ROLE, &[], task), schema, 30).await?;
    let (_, expert) = SUBJECTS.into_iter().find(|(name, _)| *name == subject).ok_or(ModelError::BadReply)?;
    if graph.describes_danger() {
        return Ok(Some(format!("Do not try this yourself: ask {}.", expert.unwrap_or(ANY_EXPERT))));
    }
    let own = expert.map(|who| {
        format!("If this involves {subject} or any other danger, do not try it yourself: ask {who}. {ONLY_IF_SAFE}")
    });
    // Where one suspect is risky to test, the others usually are, though the model may not see it.
    let mut earlier = graph.of_kind(Kind::Explanation).filter_map(|it| it.check.as_ref());
    Ok(own.or_else(|| earlier.find(|check| check.ends_with(ONLY_IF_SAFE)).cloned()))
}
