//! Ten thousand seeded runs of answers, faults, cancels, undo, reloads and late replies.

use confidence_core::{
    action::Action,
    derive::Assessment,
    format,
    graph::{Inquiry, Origin, Polarity},
    log::Investigation,
    model::ModelError,
    task::{Need, Supply},
    turn::{Effect, Engine, Failure, Input, Manner, Reader, RequestId},
};

use crate::scripted::Dice;

const RUNS: u64 = 10_000;
const MOVES: usize = 8;

const FIXTURES: [&str; 2] =
    [include_str!("../../../fixtures/product-launch.json"), include_str!("../../../fixtures/relocation.json")];
const ANSWERS: [&str; 6] =
    ["No.", "£600k once, or 2m a year", "Why is it late? Maybe the pump.", "5 years", "¿Quién sabe?", "…"];

struct World {
    dice: Dice,
    engine: Engine,
    /// What the last Save stored.
    stored: Investigation,
    in_flight: Option<(RequestId, Need)>,
    abandoned: Vec<(RequestId, Need)>,
    typed: Vec<&'static str>,
}

impl World {
    fn send(&mut self, input: Input) -> bool {
        let Ok(effects) = self.engine.update(input, 0) else { return false };
        for effect in effects {
            match effect {
                Effect::Save => self.stored = self.engine.investigation().clone(),
                Effect::Ask { id, need } => {
                    assert!(self.abandoned.iter().all(|(old, _)| *old != id), "a request id was reused");
                    assert!(self.in_flight.replace((id, need)).is_none(), "two calls at once");
                }
                Effect::Abort(id) => self.abandoned.extend(self.in_flight.take_if(|(flying, _)| *flying == id)),
            }
        }
        true
    }

    fn reply(&mut self, fault: Option<ModelError>) {
        if let Some((id, need)) = self.in_flight.take() {
            let fault = fault.filter(|_| matches!(need, Need::Reply(_)));
            let supply = fault.map_or_else(|| self.dice.supply(&need), |fault| Supply::Reply(Err(fault)));
            self.send(Input::Supply { id, supply });
        }
    }

    fn connect(&mut self) {
        let (reader, has_adviser) = (self.reader(), self.dice.roll(4) > 0);
        self.send(reader);
        self.send(Input::UseAdviser(has_adviser));
    }

    fn reader(&mut self) -> Input {
        Input::UseReader(*self.dice.pick(&[Reader::Ready, Reader::Ready, Reader::Loading, Reader::Absent]))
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
                let reader = self.reader();
                let offered =
                    self.engine.assessment().question.iter().flat_map(|it| it.choices.iter().chain(&it.ways_out));
                let inputs: Vec<_> = offered.map(|choice| Input::Act(choice.action.clone())).chain([reader]).collect();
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
                self.engine = Engine::new(format::import(&format::backup(&self.stored)).unwrap(), Manner::Watching);
                (self.in_flight, self.abandoned) = (None, Vec::new());
                self.connect();
            }
            _ => {
                if let Some((id, need)) = self.abandoned.last().cloned() {
                    let supply = self.dice.supply(&need);
                    assert_eq!(
                        self.engine.update(Input::Supply { id, supply }, 0),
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
    let mut filed = 0;
    for seed in 1..=RUNS {
        let mut dice = Dice(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let stored = dice.pick(&starts).clone();
        let engine = Engine::new(stored.clone(), *dice.pick(&[Manner::Watching, Manner::Waiting]));
        let mut world = World { dice, engine, stored, in_flight: None, abandoned: Vec::new(), typed: Vec::new() };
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
