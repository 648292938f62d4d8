//! The adviser's jobs, from the engine to a SCRIPTED server and back.

use confidence_core::{
    action::Action,
    advice::{self, Checked},
    graph::{Aim, Kind},
    log::{Investigation, Timestamp},
    model::{ModelError, Scope},
    script::{Shell, drive, finish},
    task::{Means, Need, Supply},
    turn::{Engine, Input, Manner},
    understanding::Projection,
};
use serde_json::{Value, json};

use crate::wire::{Script, Wire, written};

const CAUSES: [&str; 7] =
    ["Damp clay", "Thick glaze", "Fast firing", "A cold shelf", "Uneven walls", "Old slip", "Early unloading"];

impl Shell for Wire {
    fn now(&self) -> Timestamp {
        0
    }

    fn supply(&mut self, need: &Need, _: &str) -> Supply {
        match need {
            Need::Reply(request) => Supply::Reply(self.call(request)),
            // A SCRIPTED reader, which lets every retelling stand.
            Need::Scores(queries) => Supply::Scores(vec![[("supported".into(), 1.0)].into(); queries.len()]),
        }
    }

    fn scope(&mut self) -> Scope {
        self.server.profile.scope()
    }

    fn save(&mut self, _: &Investigation) -> Result<(), String> {
        Ok(())
    }
}

fn ideas(body: &Value) -> Value {
    let fields = body["format"]["properties"].as_object().unwrap();
    let field = |(name, schema): (&String, &Value)| {
        let value = match name.as_str() {
            "causes" => json!(CAUSES[..schema["minItems"].as_u64().unwrap() as usize]),
            "for" | "against" => json!([]),
            "trial" => "Shade the windowsill".into(),
            "question" => "Which way does the window face?".into(),
            "questions" => json!([{ "ask": "How often are they watered?", "why": "Dry soil wilts them." }]),
            _ => schema["enum"].get(0).cloned().unwrap_or("Scripted text".into()),
        };
        (name.clone(), value)
    };
    fields.iter().map(field).collect()
}

fn usual(body: &Value) -> String {
    written(ideas(body))
}

fn why(wire: &mut Wire, clues: &[String]) -> Investigation {
    let mut engine = Engine::new(Investigation::default(), Manner::Waiting);
    let begin = [Input::Say("Our pots crack.".into()), Input::Act(Action::SetAim(Aim::Cause))];
    for input in begin.into_iter().chain(clues.iter().cloned().map(Input::Volunteer)) {
        drive(&mut engine, input, wire).unwrap();
    }
    engine.investigation().clone()
}

/// Has the adviser work ahead on a why with these clues. Gives the causes that it came to.
fn causes(wire: &mut Wire, clues: &[String]) -> Vec<String> {
    let mut engine = Engine::new(why(wire, clues), Manner::Watching);
    engine.update(Input::UseAdviser(true), 0).unwrap();
    drive(&mut engine, Input::Retry, wire).unwrap();
    let graph = engine.investigation().graph();
    graph.of_kind(Kind::Explanation).filter(|it| it.advice.is_some()).map(|it| it.label.clone()).collect()
}

/// The first request that asks for this field.
fn asking_for<'a>(wire: &'a Wire, field: &str) -> &'a Value {
    wire.sent.iter().find(|body| body["format"]["properties"].get(field).is_some()).unwrap()
}

fn prompt<'a>(wire: &'a Wire, field: &str) -> &'a str {
    asking_for(wire, field)["messages"][1]["content"].as_str().unwrap()
}

fn of_size(size: &str) -> Wire {
    Wire { tokens_a_second: 50, ..Wire::ollama(json!({ "details": { "parameter_size": size } }), usual) }
}

#[test]
fn a_small_model_gets_the_prompts_that_were_measured() {
    let mut wire = of_size("2.5B");
    assert_eq!(causes(&mut wire, &[]), CAUSES[..5]);
    let story = "My problem, and what I know:\n1. Our pots crack.\n\n";
    assert_eq!(
        prompt(&wire, "causes").strip_prefix(story).unwrap(),
        "Give \"pattern\": in one sentence, exactly when or where it goes wrong and what is special then. Then \"causes\": \
        five different causes that would explain that pattern, likeliest first. Each is a sentence of under twelve words \
        that names a specific thing I mentioned and what it does. Leave out what I have tested and found fine."
    );
    assert_eq!(
        prompt(&wire, "trial").strip_prefix(story).unwrap(),
        "Suspect: \"Damp clay\"\n\"for\": the numbers that point to it. \"against\": any that show it is not the cause. \
        \"trial\": in under 15 words, one cheap thing to remove, swap or inspect to test it."
    );
    assert_eq!(asking_for(&wire, "causes")["options"]["num_predict"], 400);
}

#[test]
fn a_large_and_quick_model_is_shown_the_whole_of_a_long_story_and_asked_for_more() {
    let filler = "is one that came out of the kiln with a long crack down the side that faces the door and a short one \
        across the foot that we only saw when we turned it over under the lamp on the bench by the window";
    let clues: Vec<_> = (100..145).map(|number| format!("Pot {number} {filler}.")).collect();
    let (mut small, mut large) = (of_size("2.5B"), of_size("8.2B"));
    assert_eq!([causes(&mut small, &clues).len(), causes(&mut large, &clues).len()], [5, 7]);
    assert!(!prompt(&small, "causes").contains("Pot 100") && prompt(&small, "causes").contains("Pot 144"));
    assert!(prompt(&large, "causes").contains("Pot 100") && prompt(&large, "causes").contains("seven different"));
}

#[test]
fn an_idea_whose_words_go_round_is_dropped_and_the_others_stand() {
    let mut wire = Wire::ollama(json!({}), |body| {
        written(ideas(body).to_string().replace(CAUSES[0], "Your own own own own own own"))
    });
    assert_eq!(causes(&mut wire, &[]), CAUSES[1..5]);
}

#[test]
fn each_sentence_of_an_account_goes_with_its_own_note_in_whatever_order_they_come() {
    let mut wire = Wire::ollama(json!({}), |_| written(r#"{"2": "Your kiln is new.", "1": "Your pots crack."}"#));
    let projection = Projection::of(why(&mut wire, &["Our kiln is new.".into()]).graph());
    let (prose, _) =
        finish(advice::narrate(projection, None), Means { reader: true, adviser: true }, &mut wire).unwrap();
    let told: Vec<_> = prose.sentences.iter().map(|it| it.text.as_str()).collect();
    assert_eq!(told, ["Your pots crack.", "Your kiln is new."]);
}

fn check(script: Script) -> Result<Checked, ModelError> {
    let means = Means { reader: false, adviser: true };
    finish(advice::check(), means, &mut Wire::ollama(json!({}), script)).map(|(checked, _)| checked)
}

#[test]
fn the_check_says_which_jobs_worked_unless_the_server_fails() {
    let worked = |script| check(script).unwrap().jobs.iter().map(|it| it.worked).collect::<Vec<_>>();
    assert_eq!(worked(usual), [true; 5]);
    let broken: Script = |body| written(ideas(body).to_string().replace("\"Shade the windowsill\"", "7"));
    assert_eq!(worked(broken), [true, false, true, true, true]);
    assert_eq!(check(|_| r#"{"error":"runner crashed"}"#.into()), Err(ModelError::Server("runner crashed".into())));
}

#[test]
fn the_check_is_short_and_reports_the_speed() {
    let listed = json!({ "capabilities": ["completion", "thinking"], "details": { "parameter_size": "8.2B" } });
    let mut wire = Wire { tokens_a_second: 50, ..Wire::ollama(listed, usual) };
    let (checked, _) = finish(advice::check(), Means { reader: true, adviser: true }, &mut wire).unwrap();
    assert!(wire.sent.iter().all(|body| body["think"] == false && body["options"]["num_ctx"] == 8192));
    assert_eq!(wire.sent.len(), checked.jobs.len());
    for list in ["causes", "questions"] {
        assert_eq!(asking_for(&wire, list)["format"]["properties"][list]["maxItems"], 2);
    }
    assert!(
        checked
            .summary(&wire.server.profile)
            .starts_with("5 of 5 short jobs worked, in 0.0 s. It writes about 50 tokens")
    );
}
