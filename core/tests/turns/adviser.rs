//! A SCRIPTED adviser, which gives the ideas that a test wrote for it. It shows nothing about a real model's.

use confidence_core::{
    model::{Expect, Reply, Request},
    turn::Reader,
};
use serde_json::{Value, json};

use crate::scripted::Dice;

#[derive(Clone, Default)]
pub struct Adviser {
    /// What it takes a sentence of the opening for, by its number. The rest are "other".
    pub sorts: &'static [(usize, &'static str)],
    pub options: &'static [&'static str],
    pub blamed: &'static [&'static str],
    pub causes: &'static [&'static str],
    /// The numbers of the clues that it holds for and against every suspect.
    pub fits: &'static [usize],
    pub against: &'static [usize],
    pub subject: Option<&'static str>,
    pub trial: &'static str,
    pub question: &'static str,
}

impl Adviser {
    /// Jobs are told apart by the fields that they ask for. Any yes-or-no check gets a no.
    pub fn reply(&self, request: &Request) -> Reply {
        let Expect::Json { schema, .. } = &request.expect else {
            return Reply { text: "No".into(), ..Reply::default() };
        };
        let Some(fields) = schema["properties"].as_object() else { return Dice(1).reply(request) };
        let field = |name: &str, schema: &Value| match name {
            "options" => json!(self.options),
            "blamed" => json!(self.blamed),
            "causes" => json!(self.causes),
            "for" => json!(self.fits),
            "against" => json!(self.against),
            "subject" => json!(self.subject.unwrap_or("other")),
            "trial" => json!(self.trial),
            "question" => json!(self.question),
            number if schema["enum"][0] == "problem" => {
                json!(self.sorts.iter().find(|(it, _)| it.to_string() == number).map_or("other", |(_, sort)| sort))
            }
            _ if schema["enum"].as_array().is_some_and(|labels| labels.contains(&json!("No"))) => json!("No"),
            _ => Dice(1).instance(schema),
        };
        let reply: Value = fields.iter().map(|(name, schema)| (name.clone(), field(name, schema))).collect();
        Reply { text: reply.to_string(), ..Reply::default() }
    }
}

/// A model that is calibrated so that no reply is taken for a sign of danger.
pub fn calm(writes_prose: bool) -> Reader {
    let band = json!({"look": 99, "likely": 99, "sure": 99, "typical": 100});
    let danger = json!({"bands": [band, band], "right": 0, "examples": 0, "medianMillis": 0});
    Reader::Model { calibration: serde_json::from_value(json!({"checks": {"danger": danger}})).unwrap(), writes_prose }
}

/// Whether this is the job that asks for `field`.
pub fn asks_for(request: &Request, field: &str) -> bool {
    matches!(&request.expect, Expect::Json { schema, .. } if schema["properties"].get(field).is_some())
}
