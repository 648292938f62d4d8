//! Ten thousand seeded runs of answers, faults, cancels, undo, reloads and late replies.

use confidence_core::{
    action::Action,
    derive::Assessment,
    format,
    graph::{Inquiry, Origin, Polarity},
    log::Investigation,
    model::{ModelError, Request},
    reading::calibration::Calibration,
    turn::{Effect, Engine, Failure, Input, Reader, RequestId},
};

use crate::scripted::Dice;

const RUNS: u64 = 10_000;
const MOVES: usize = 8;

const FIXTURES: [&str; 2] =
    [include_str!("../../../fixtures/product-launch.json"), include_str!("../../../fixtures/relocation.json")];
const ANSWERS: [&str; 6] =
    ["No.", "£600k once, or 2m a year", "Why is it late? Maybe the pump.", "5 years", "¿Quién sabe?", "…"];

struct World<'a> {
    dice: Dice,
    engine: Engine,
    calibration: &'a mut Option<Calibration>,
    /// What the last Save stored.
    stored: Investigation,
    in_flight: Option<(RequestId, Request)>,
    abandoned: Vec<(RequestId, Request)>,
    typed: Vec<&'static str>,
}

impl World<'_> {
    fn send(&mut self, input: Input) -> bool {
        let Ok(effects) = self.engine.update(input, 0) else { return false };
        for effect in effects {
            match effect {
                Effect::Save => self.stored = self.engine.investigation().clone(),
                Effect::Call { id, request } => {
                    assert!(self.abandoned.iter().all(|(old, _)| *old != id), "a request id was reused");
                    assert!(self.in_flight.replace((id, request)).is_none(), "two calls at once");
                }
                Effect::Abort(id) => self.abandoned.extend(self.in_flight.take_if(|(flying, _)| *flying == id)),
                Effect::Calibrated(calibration) => *self.calibration = Some(calibration),
            }
        }
        true
    }

    fn reply(&mut self, fault: Option<ModelError>) {
        if let Some((id, request)) = self.in_flight.take() {
            let result = fault.map_or_else(|| Ok(self.dice.reply(&request)), Err);
            self.send(Input::Reply { id, result });
        }
    }

    fn connect(&mut self) {
        let writes_prose = self.dice.roll(4) == 0;
        self.send(Input::UseReader(Reader::Model { calibration: self.calibration.clone(), writes_prose }));
    }

    fn make_a_move(&mut self) {
        match self.dice.roll(16) {
            0..=3 => {
                let text = *self.dice.pick(&ANSWERS);
                if self.send(Input::Say(text.into())) {
                    self.typed.push(text);
                }
            }
            4..=7 => (0..*self.dice.pick(&[1, 4, 30])).for_each(|_| self.reply(None)),
            8 => {
                let fault = self.dice.pick(&[ModelError::Cut, ModelError::BadReply, ModelError::Length]).clone();
                self.reply(Some(fault));
            }
            9..=12 => {
                let input = self
                    .dice
                    .pick(&[Input::Cancel, Input::Undo, Input::Undo, Input::Redo, Input::Retry, Input::Suggest])
                    .clone();
                self.send(input);
            }
            13 => {
                let offered =
                    self.engine.assessment().question.iter().flat_map(|it| it.choices.iter().chain(&it.ways_out));
                let inputs: Vec<_> =
                    offered.map(|choice| Input::Act(choice.action.clone())).chain([Input::Warm]).collect();
                let input = self.dice.pick(&inputs).clone();
                // A yes or a no is logged as if it had been typed.
                let word = match input {
                    Input::Act(Action::Answer { polarity, .. } | Action::Report { result: polarity, .. }) => {
                        Some(if polarity == Polarity::Yes { "Yes" } else { "No" })
                    }
                    _ => None,
                };
                if self.send(input) {
                    self.typed.extend(word);
                }
            }
            14 => {
                self.engine = Engine::new(format::import(&format::backup(&self.stored)).unwrap());
                (self.in_flight, self.abandoned) = (None, Vec::new());
                self.connect();
            }
            _ => {
                if let Some((id, request)) = self.abandoned.last().cloned() {
                    let result = Ok(self.dice.reply(&request));
                    assert_eq!(
                        self.engine.update(Input::Reply { id, result }, 0),
                        Ok(vec![]),
                        "a late reply did something"
                    );
                }
            }
        }
    }

    fn check(&self) {
        let investigation = self.engine.investigation();
        let said: Vec<_> =
            self.stored.log().iter().filter_map(|entry| Some(entry.contribution()?.text.as_str())).collect();
        assert_eq!(said, self.typed, "an answer was lost or doubled");
        assert_eq!(self.stored.log().len(), investigation.log().len(), "a change was not saved");
        assert_eq!(
            self.engine.activity().is_some(),
            self.in_flight.is_some(),
            "work with no call, or a call with no work"
        );
        assert!(
            !matches!(self.engine.failure(), Some(Failure::Rejected(_))),
            "a dead turn: {:?}",
            self.engine.failure()
        );
        let graph = investigation.graph();
        assert!(
            graph.decision().is_none_or(|it| it.is_open() || graph.ending(Inquiry::Choice).is_some()),
            "a decision closed itself"
        );
        assert!(graph.nodes().all(|node| node.origin == Origin::Person || !node.is_firm() || node.value.is_some()));
    }
}

#[test]
fn no_answer_is_lost_and_no_invariant_breaks() {
    let starts: Vec<_> =
        FIXTURES.iter().map(|text| format::import(text).unwrap()).chain([Investigation::default()]).collect();
    let mut calibration = None;
    let mut filed = 0;
    for seed in 1..=RUNS {
        let mut dice = Dice(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let stored = dice.pick(&starts).clone();
        let engine = Engine::new(stored.clone());
        let mut world = World {
            dice,
            engine,
            calibration: &mut calibration,
            stored,
            in_flight: None,
            abandoned: Vec::new(),
            typed: Vec::new(),
        };
        world.connect();
        for _ in 0..MOVES {
            world.make_a_move();
            world.check();
        }
        let replayed = Investigation::from_log(world.stored.log().iter().cloned()).unwrap();
        assert_eq!(replayed.graph(), world.engine.investigation().graph(), "seed {seed}");
        assert_eq!(&Assessment::of(replayed.graph()), world.engine.assessment(), "seed {seed}");
        filed += replayed.contributions().count() - usize::from(replayed.unread().is_some());
    }
    assert!(filed > RUNS as usize / 5, "the runs filed only {filed} answers");
}
