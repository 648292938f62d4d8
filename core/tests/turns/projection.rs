//! What the adviser is shown for the Current Understanding, and what becomes of its sentences.

use confidence_core::{
    action::Action,
    advice::{model_input, narrate},
    format,
    graph::{Aim, Row},
    log::{Investigation, Timestamp},
    model::{CONTEXT_TOKENS, Reply},
    script::{Shell, finish},
    task::{Chances, Means, Need, Progress, Query, Supply},
    understanding::{Projection, Prose},
};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::talk::Talk;

fn late_orders() -> Value {
    serde_json::from_str(include_str!("../../../fixtures/late-orders.json")).unwrap()
}

fn project(fixture: &Value) -> Projection {
    Projection::of(format::import(&fixture.to_string()).unwrap().graph())
}

proptest! {
    #![proptest_config(crate::seeded(64))]

    #[test]
    fn nothing_outside_the_projection_reaches_the_model(
        words in "[a-zé0-9]{1,12}( [a-z]{1,8}){0,4}",
        edges_kept in 0..10_usize,
        added in proptest::sample::select(&[("unknown", "unknown"), ("observation", "provisional"), ("metric", "superseded"), ("explanation", "provisional")][..]),
        active in proptest::sample::select(&["u1", "u2"][..]),
    ) {
        let mut changed = late_orders();
        let graph = &mut changed["situationGraph"];
        graph["edges"].as_array_mut().unwrap().truncate(edges_kept);
        let nodes = graph["nodes"].as_array_mut().unwrap();
        for node in nodes.iter_mut().filter(|node| node["kind"] == "unknown" || node["status"] == "provisional") {
            node["label"] = json!(words);
        }
        nodes.insert(edges_kept, json!({"id": "extra", "kind": added.0, "status": added.1, "label": words}));
        graph["activeUnknownNodeId"] = json!(active);
        graph["resolvedNodeIds"] = json!([]);
        graph["currentSummary"] = json!(words);
        graph["reasoningState"] = json!({"pattern": words});
        prop_assert_eq!(model_input(&project(&changed)), model_input(&project(&late_orders())));
    }
}

#[test]
fn five_hundred_findings_become_a_selection_of_figures_and_recent_ones() {
    let text = |n: usize| {
        if n.is_multiple_of(50) {
            format!("Depot {n} is short of staff.")
        } else {
            "A driver mentioned the weather again. ".repeat(3)
        }
    };
    let mut fixture = late_orders();
    fixture["findings"] =
        (0..500).map(|n| json!({"id": format!("f{n}"), "text": text(n), "contributionId": "c1"})).collect();
    let projection = project(&fixture);
    let kept: Vec<_> = projection.finding_ids().collect();
    assert!(model_input(&projection).len() < CONTEXT_TOKENS + 1000);
    assert!(projection.selection_note().unwrap().contains("selection"));
    assert!(kept.contains(&"f499") && kept.contains(&"f300") && !kept.contains(&"f301"));
}

#[test]
fn an_unfaithful_sentence_gives_way_to_the_plain_one() {
    let said = [
        "A packer does about 45 orders.",
        "Each packer is new.",
        "We own a van.",
        "The van is not insured.",
        "It rained.",
    ];
    let findings: Vec<_> = said
        .iter()
        .enumerate()
        .map(|(n, text)| json!({"id": format!("f{n}"), "text": text, "contributionId": "c1"}))
        .collect();
    let fixture =
        json!({"situationGraph": {"centralStatement": "Late orders", "nodes": [], "edges": []}, "findings": findings});
    let reply = r#"{"2": "You own a van, but it is not insured.", "1": "A packer does 45 orders, as each packer is new.", "3": "It rained for 3 days."}"#;
    let mut task = narrate(project(&fixture), None);
    let mut progress = task.start(Means { reader: true, adviser: true });
    while let Progress::Needs(need) = progress {
        let supply = match need {
            Need::Reply(_) => Supply::Reply(Ok(Reply { text: reply.into() })),
            need => crate::adviser::Adviser::default().supply(&[("word", "as each", "added", 0.9)], &need),
        };
        progress = task.resume(supply, 0);
    }
    let Progress::Done(Ok(prose)) = progress else { panic!("no prose") };
    let told: Vec<_> = prose.sentences.iter().map(|it| format!("{} {:?} {}", it.text, it.cites, it.plain)).collect();
    let expected = [
        r#"A packer does about 45 orders. Each packer is new. ["f0", "f1"] true"#,
        r#"You own a van, but it is not insured. ["f2", "f3"] false"#,
        r#"It rained. ["f4"] true"#,
    ];
    assert_eq!(told, expected);
}

/// A scripted adviser that puts "So:" before each note, and a scripted reader that refuses whatever speaks of rain.
#[derive(Default)]
struct Echo {
    notes: Vec<String>,
    judged: Vec<String>,
}

impl Shell for Echo {
    fn now(&self) -> Timestamp {
        0
    }

    fn supply(&mut self, need: &Need, _: &str) -> Supply {
        match need {
            Need::Reply(request) => {
                let lines = request.messages.last().unwrap().content.lines().skip(1);
                let notes = lines.filter_map(|line| line.split_once(": "));
                self.notes.extend(notes.clone().map(|(_, note)| note.to_owned()));
                let told: Value = notes.map(|(number, note)| (number, format!("So: {note}"))).collect();
                Supply::Reply(Ok(Reply { text: told.to_string() }))
            }
            Need::Scores(queries) => {
                self.judged.extend(queries.iter().map(|query| query.words.clone()));
                let added = |query: &Query| Chances::from([("added".into(), query.words.contains("rain").into())]);
                Supply::Scores(queries.iter().map(added).collect())
            }
        }
    }

    fn save(&mut self, _: &Investigation) -> Result<(), String> {
        Ok(())
    }
}

/// The prose, and the notes that were sent for it.
fn written(talk: &Talk, earlier: Option<Prose>) -> (Prose, Vec<String>) {
    let (task, mut echo) = (narrate(Projection::of(talk.graph()), earlier), Echo::default());
    (finish(task, Means { reader: true, adviser: true }, &mut echo).unwrap().0, echo.notes)
}

#[test]
fn prose_keeps_the_order_of_the_plain_account_which_stands_in_for_a_refused_sentence() {
    let mut talk = Talk::start("The tomato plants are wilting.");
    talk.act(Action::SetAim(Aim::Cause)).say("We had no rain.").say("Only the ones by the wall.");
    let told: Vec<_> = written(&talk, None).0.sentences.into_iter().map(|it| (it.text, it.plain)).collect();
    let expected = [
        ("So: The tomato plants are wilting.", false),
        ("What changed: We had no rain.", true),
        ("So: When and where: Only the ones by the wall.", false),
    ];
    assert_eq!(told, expected.map(|(text, plain)| (text.to_owned(), plain)));
}

#[test]
fn each_sentence_of_a_retelling_is_judged_alone() {
    let (mut talk, mut echo) = (Talk::start("The tomato plants are wilting."), Echo::default());
    talk.act(Action::SetAim(Aim::Cause)).say("The pots are new. The hose is split.");
    finish(narrate(Projection::of(talk.graph()), None), Means { reader: true, adviser: true }, &mut echo).unwrap();
    assert!(echo.notes.iter().any(|note| note.contains("pots") && note.contains("hose")));
    let of_hose: Vec<_> = echo.judged.iter().filter(|words| words.contains("hose")).collect();
    assert!(!of_hose.is_empty() && of_hose.iter().all(|words| !words.contains("pots")), "{of_hose:?}");
}

#[test]
fn after_one_more_answer_only_the_groups_that_changed_are_sent() {
    let mut why = Talk::start("The tomato plants are wilting.");
    let (before, sent) = written(why.act(Action::SetAim(Aim::Cause)).say("We had no rain."), None);
    assert_eq!(sent.len(), 2);
    let (after, sent) = written(why.say("Only the ones by the wall."), Some(before.clone()));
    assert_eq!(sent, ["When and where: Only the ones by the wall."]);
    assert_eq!(after.sentences[..2], before.sentences);
    assert!(written(&why, Some(after)).1.is_empty());

    let mut choice = Talk::pricing(&["Repair", "Replace"]);
    let (before, _) =
        written(choice.tell("Repair", Row::UpFront, "£600").tell("Replace", Row::UpFront, "£3,000"), None);
    let (_, sent) = written(choice.tell("Repair", Row::Recurring, "£90 a year"), Some(before));
    assert_eq!(sent, ["“Repair” costs £600 up front and £90 a year."]);
}
