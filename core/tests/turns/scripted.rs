//! A scripted stand-in for a model, for faults and bookkeeping. It shows nothing about how well a real one reads.

use confidence_core::{
    format,
    model::{Expect, Reply, Request},
    turn::{Effect, Engine, Input, Reader, RequestId},
};
use serde_json::{Value, json};

/// A seeded xorshift generator.
pub struct Dice(pub u64);

impl Dice {
    pub fn roll(&mut self, sides: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 % sides as u64) as usize
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.roll(items.len())]
    }

    /// A reply of the right shape and no sense.
    pub fn reply(&mut self, request: &Request) -> Reply {
        const LABELS: [&str; 18] = [
            "Yes",
            "No",
            "Fact",
            "Guess",
            "Unknown",
            "Whether",
            "Nothing",
            "Mentioned",
            "Absent",
            "Worry",
            "Option",
            "Limit",
            "Cost",
            "Same",
            "Different",
            "Added",
            "A",
            "B",
        ];
        match &request.expect {
            Expect::Token => {
                let alternatives = LABELS.map(|label| (label.to_owned(), -(self.roll(120) as f64) / 10.0));
                Reply { text: "Yes".into(), alternatives: alternatives.into() }
            }
            Expect::Json { schema, .. } => Reply { text: self.instance(schema).to_string(), ..Reply::default() },
        }
    }

    pub fn instance(&mut self, schema: &Value) -> Value {
        match (schema["enum"].as_array(), schema["type"].as_str()) {
            (Some(labels), _) => self.pick(labels).clone(),
            (_, Some("object")) => schema["properties"]
                .as_object()
                .unwrap()
                .iter()
                .map(|(name, it)| (name.clone(), self.instance(it)))
                .collect(),
            (_, Some("array")) => {
                (0..schema["minItems"].as_u64().unwrap()).map(|_| self.instance(&schema["items"])).collect()
            }
            (_, Some("integer")) => json!(1),
            _ => json!(self.pick(&[
                "Is the roof sound?",
                "Buy a van",
                "Wait 77 years",
                "",
                "The pump leaks",
                "Who pays?"
            ])),
        }
    }
}

pub fn engine_on(fixture: &str) -> Engine {
    let mut engine = Engine::new(format::import(fixture).unwrap());
    engine.update(Input::UseReader(Reader::Model { calibration: None, writes_prose: false }), 0).unwrap();
    engine
}

pub fn call_in(effects: &[Effect]) -> Option<(RequestId, Request)> {
    effects
        .iter()
        .rev()
        .find_map(|effect| if let Effect::Call { id, request } = effect { Some((*id, request.clone())) } else { None })
}

/// Sends an input and answers every call. Gives the requests.
pub fn settle(engine: &mut Engine, input: Input, mut model: impl FnMut(&Request) -> Reply) -> Vec<Request> {
    let mut effects = engine.update(input, 0).unwrap();
    let mut requests = Vec::new();
    while let Some((id, request)) = call_in(&effects) {
        effects = engine.update(Input::Reply { id, result: Ok(model(&request)) }, 0).unwrap();
        requests.push(request);
    }
    requests
}
