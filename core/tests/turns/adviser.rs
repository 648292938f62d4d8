//! A SCRIPTED adviser, which gives the ideas that a test wrote for it. It shows nothing about a real model's.

use confidence_core::{
    model::{Reply, Request},
    task::{Need, Supply},
};
use serde_json::{Value, json};

use crate::{
    reader::{self, Judged},
    scripted::Dice,
};

#[derive(Clone, Default)]
pub struct Adviser {
    pub causes: &'static [&'static str],
    /// The numbers of the clues that it holds for and against every suspect.
    pub fits: &'static [usize],
    pub against: &'static [usize],
    pub trial: &'static str,
    pub question: &'static str,
    /// What it picks when it must judge. Where none of these is on offer, it picks the first label.
    pub labels: &'static [&'static str],
}

impl Adviser {
    /// Its own replies, and the scores of a reader with this `script`.
    pub fn supply(&self, script: &[Judged], need: &Need) -> Supply {
        match need {
            Need::Reply(request) => Supply::Reply(Ok(self.reply(request))),
            Need::Scores(queries) => Supply::Scores(queries.iter().map(|query| reader::score(script, query)).collect()),
        }
    }

    /// Jobs are told apart by the fields that they ask for.
    fn reply(&self, request: &Request) -> Reply {
        let field = |name: &str, schema: &Value| match (name, schema["enum"].as_array()) {
            ("causes", _) => json!(self.causes),
            ("for", _) => json!(self.fits),
            ("against", _) => json!(self.against),
            ("trial", _) => json!(self.trial),
            ("question", _) => json!(self.question),
            (_, Some(offered)) => {
                offered.iter().find(|it| self.labels.iter().any(|own| *it == own)).unwrap_or(&offered[0]).clone()
            }
            _ => Dice(1).instance(schema),
        };
        let fields = request.schema["properties"].as_object().unwrap();
        Reply { text: fields.iter().map(|(name, it)| (name.clone(), field(name, it))).collect::<Value>().to_string() }
    }
}

/// Whether this is the job that asks for `field`.
pub fn asks_for(request: &Request, field: &str) -> bool {
    request.schema["properties"].get(field).is_some()
}
