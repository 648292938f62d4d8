//! Keeps the model's advice on gas, wiring, heights or health from reaching the person.
//!
//! Asked whether a trial is dangerous, a small model nearly always says no. Asked what subject it belongs to, it is
//! mostly right. So the model names the subject, and code knows which subjects need a trade or a doctor.

use serde_json::json;

use crate::{
    model::ModelError,
    reading::{Judge, prompt},
};

/// For a danger that belongs to no one trade.
pub(super) const ANY_EXPERT: &str = "a qualified professional, or the emergency services if anyone is at risk,";

/// Each subject, and who must do a trial in it. The harmless ones give an everyday trial somewhere to go.
const SUBJECTS: [(&str, Option<&str>); 12] = [
    ("gas appliances", Some("a registered gas engineer, or the gas emergency line if you can smell gas,")),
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

/// Who must do this trial, unless the person can.
pub(super) async fn expert_for(judge: &Judge, suspect: &str, trial: &str) -> Result<Option<&'static str>, ModelError> {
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
    Ok(expert)
}
