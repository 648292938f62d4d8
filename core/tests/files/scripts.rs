//! Scripts whose steps need no model.

use confidence_core::{
    format,
    graph::{Inquiry, Outcome, Parked},
    log::{Investigation, Timestamp},
    script::{RecordedRun, Shell},
    task::{Need, Supply},
    turn::{Engine, Manner},
};
use serde_json::{Value, json};

use crate::fixture;

/// A shell with no reader and no adviser.
struct Bare;

impl Shell for Bare {
    fn now(&self) -> Timestamp {
        0
    }

    fn supply(&mut self, need: &Need, _: &str) -> Supply {
        panic!("nothing should be asked for: {need:?}")
    }

    fn save(&mut self, _: &Investigation) -> Result<(), String> {
        Ok(())
    }
}

fn replay(answers: Value) -> Result<Vec<Investigation>, String> {
    let script = json!({"fixture": "product-launch.json", "answers": answers});
    let run = json!({"script": script, "fixture": fixture("product-launch.json"), "model": "none", "replies": {}});
    let run: RecordedRun = format::json::read(&run.to_string()).map_err(|error| error.to_string())?;
    assert_eq!(format::json::read::<RecordedRun>(&serde_json::to_string(&run).unwrap()).as_ref(), Ok(&run));
    let start = run.script.prepare(run.fixture.as_deref()).map_err(|error| error.to_string())?;
    let mut states = Vec::new();
    let played = run.script.play(&mut Engine::new(start, Manner::Waiting), &mut Bare, |it, _| states.push(it.clone()));
    played.map(|()| states).map_err(|error| error.to_string())
}

#[test]
fn a_replay_gives_the_state_after_each_step() {
    let steps = json!([{"choose": "skip"}, {"undo": true}, {"act": {"end": {"chose": "opt_wait"}}}]);
    let states = replay(steps).unwrap();
    let parked = |place: usize| states[place].graph().node(&"n_enterprise_customer_signing".into()).unwrap().parked;
    assert_eq!((states.len(), parked(0), parked(1)), (3, Some(Parked::Skipped), None));
    assert_eq!(states[2].graph().ending(Inquiry::Choice).unwrap().outcome, Outcome::Chose("opt_wait".into()));
}

#[test]
fn a_step_that_does_not_fit_is_named() {
    for (steps, expected) in [
        (json!([{"choose": "Toss a coin"}]), "answers[0]. That does not name exactly one choice."),
        (json!([{"choose": 99}]), "“Skip”"),
        (json!([{"undo": true}]), "nothing to undo"),
        (json!([{"revise": {"answer": 3, "text": "No."}}]), "no answer 3"),
        (json!([{"choose": "skip"}, " "]), "answers[1]. There is nothing to send"),
        (json!([{"chose": 1}]), "script.answers[0]: unknown variant `chose`"),
    ] {
        let message = replay(steps).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
}
