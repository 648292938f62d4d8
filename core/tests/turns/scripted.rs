//! A scripted stand-in for the reader and the adviser, for faults and bookkeeping. It shows nothing about how well a real one reads.

use std::sync::LazyLock;

use confidence_core::{
    model::Reply,
    task::{Chances, Need, Query, Supply},
    turn::{Effect, Engine, Input, RequestId},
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

    /// A reply, or scores, of the right shape and no sense.
    pub fn supply(&mut self, need: &Need) -> Supply {
        match need {
            Need::Reply(request) => Supply::Reply(Ok(Reply { text: self.instance(&request.schema).to_string() })),
            Need::Scores(queries) => Supply::Scores(queries.iter().map(|query| self.chances(query)).collect()),
        }
    }

    /// Only a judgement that words tell nothing may leave them out, so that one is never sure.
    fn chances(&mut self, query: &Query) -> Chances {
        static KINDS: LazyLock<Value> =
            LazyLock::new(|| serde_json::from_str(include_str!("../../../reader/kinds.json")).unwrap());
        let labels = KINDS[&query.kind]["labels"].as_array().unwrap();
        let is_rare = matches!(&*query.kind, "language" | "danger" | "name") && self.roll(8) > 0;
        let label = if is_rare { &labels[0] } else { self.pick(labels) }.as_str().unwrap();
        [(label.into(), if label == "empty" { 0.6 } else { *self.pick(&[0.6, 1.0]) })].into()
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

pub fn asked_in(effects: &[Effect]) -> Option<(RequestId, Need)> {
    effects.iter().rev().find_map(|it| if let Effect::Ask { id, need } = it { Some((*id, need.clone())) } else { None })
}

/// Sends an input and supplies every need. Gives the needs.
pub fn settle(engine: &mut Engine, input: Input, mut supply: impl FnMut(&Need) -> Supply) -> Vec<Need> {
    let mut effects = engine.update(input, 0).unwrap();
    let mut needs = Vec::new();
    while let Some((id, need)) = asked_in(&effects) {
        effects = engine.update(Input::Supply { id, supply: supply(&need) }, 0).unwrap();
        needs.push(need);
    }
    needs
}
