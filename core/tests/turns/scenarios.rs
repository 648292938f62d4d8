//! What follows from each kind of reading, with SCRIPTED judgements. `cli/tests` has the real reader read the like.

use confidence_core::{
    filing::Item,
    graph::{Kind, Polarity, Reading, Status},
    turn::Input,
};
use serde_json::{Value, json};

use crate::{reader::Judged, talk::Talk};

const WORKSHOP: &str = include_str!("../../../fixtures/workshop.json");
const RELOCATION: &str = include_str!("../../../fixtures/relocation.json");
const LAUNCH: &str = include_str!("../../../fixtures/product-launch.json");

/// The decision's state, leaning and payback, and the kind of the next question.
fn standing(talk: &Talk) -> Value {
    let state = serde_json::to_value(talk.state()).unwrap();
    let decision = &state["decision"];
    json!([decision["state"], decision["leaning"], decision["paybackMonths"], state["selectedQuestion"]["kind"]])
}

const COSTS: &[Judged] = &[
    ("sum", "£600,000", "cost", 1.0),
    ("sum", "£2 million", "cost", 1.0),
    ("owner", "Relocate|£600,000", "its", 1.0),
    ("owner", "Stay|£2 million", "its", 1.0),
    ("enough", "that's all", "enough", 1.0),
];
const BOTH_COSTS: &str = "The move costs about £600,000 once. Staying costs an extra £2 million a year.";

#[test]
fn two_figures_that_are_surely_read_give_a_payback_and_no_chasing() {
    let mut talk = Talk::on(RELOCATION, COSTS);
    assert_eq!(standing(talk.say(BOTH_COSTS)), json!(["ready", "opt_relocate", 3.6, "sufficiency"]));
    talk.say("No, the heating is gas and we have not changed how we use it.");
    assert!(talk.has_finding("the heating is gas"));
    assert!(
        !talk.say("I think that's all").has_finding("that's all") && talk.question().text.contains("yours to decide")
    );
}

#[test]
fn with_the_figures_swapped_the_horizon_is_asked_and_then_decides() {
    let mut talk = Talk::on(RELOCATION, COSTS);
    talk.script =
        [&COSTS[..2], &[("owner", "Stay|£600,000", "its", 1.0), ("owner", "Relocate|£2 million", "its", 1.0)]].concat();
    talk.say("The move costs about £2 million once. Staying costs an extra £600,000 a year.");
    assert!(standing(&talk) == json!(["open", null, 40.0, "unknown"]) && talk.question().text.contains("horizon"));
    assert_eq!(standing(talk.say("5 years")), json!(["ready", "opt_relocate", 40.0, "sufficiency"]));
}

#[test]
fn a_figure_that_is_less_surely_read_or_said_again_waits_for_a_click() {
    let mut talk = Talk::on(RELOCATION, COSTS);
    talk.script[0].3 = 0.8;
    assert!(talk.say(BOTH_COSTS).leaning().is_none() && talk.question().text.contains("£600,000 is a one-off cost"));
    talk.script[0].3 = 1.0;
    talk.agree().volunteer("As I said, moving costs £600,000.");
    assert!(talk.question().text.contains("counts once"));
    assert_eq!(standing(talk.agree())[2], 3.6);
}

#[test]
fn one_answer_settles_a_question_offers_to_settle_another_and_raises_a_third() {
    let script = &[
        ("answer", "radiators", "yes", 0.99),
        ("other", "monthly rent|£640", "value", 0.99),
        ("doubt", "worries", "voiced", 0.99),
        ("role", "What worries me is whether the landlord allows power tools", "doubt", 0.9),
    ];
    let mut talk = Talk::on(WORKSHOP, script);
    talk.say("Yes, it has gas radiators. The rent is £640 a month. What worries me is whether the landlord allows power tools.");
    let unknowns: Vec<_> = talk.graph().of_kind(Kind::Unknown).map(|it| (it.status, it.value.as_deref())).collect();
    assert_eq!(unknowns[0], (Status::Resolved, Some("Yes, it has gas radiators.")));
    assert_eq!(unknowns[1..], [(Status::Unknown, None); 3]);
    assert_eq!(
        talk.question().text,
        "You said “The rent is £640 a month”. Does that settle “What is the monthly rent?”"
    );
    assert!(talk.labels(Kind::Unknown)[3].contains("power tools") && !talk.has_finding("power tools"));
}

#[test]
fn a_conflict_is_put_to_the_person_with_the_clause_that_it_is_in() {
    let script = &[("answer", "radiators", "yes", 0.99), ("conflict", "locked|any hour", "conflicts", 0.99)];
    let mut talk = Talk::on(WORKSHOP, script);
    talk.volunteer("I can work there at any hour.").say("Yes, it has radiators. The building is locked at six.");
    let waiting: Vec<_> = talk.graph().confirmations().collect();
    assert!(matches!(waiting[0].reading, Reading::ContradictedBy(_)) && talk.graph().disputed().is_empty());
    assert_eq!(waiting[0].source.quote, "The building is locked at six.");

    talk.script = vec![("answer", "it does", "yes", 0.99), ("mending", "misread", "mistake", 0.99)];
    talk.say("I'm afraid it does").say("I had misread the lease.");
    assert!(!talk.has_finding("any hour") && talk.has_finding("misread the lease"));
}

#[test]
fn a_clear_no_stays_a_no_and_leaves_the_decision_open() {
    let mut talk = Talk::on(LAUNCH, &[("answer", "rules out", "no", 0.99)]);
    talk.say("Their letter rules out signing, which loses us £700,000 a year.");
    let signing = talk.graph().node(&"n_enterprise_customer_signing".into()).unwrap();
    assert_eq!((signing.status, signing.polarity), (Status::Resolved, Some(Polarity::No)));
    assert!(talk.graph().decision().unwrap().is_open());
    assert_eq!(talk.graph().findings().filter(|finding| finding.text.contains("£700,000")).count(), 1);
}

#[test]
fn another_language_goes_to_the_adviser_whose_reading_is_always_confirmed() {
    let mut talk = Talk::on(WORKSHOP, &[("language", "radiateurs", "foreign", 0.99)]);
    talk.adviser.labels = &["yes", "fact"];
    talk.send(Input::UseAdviser(true)).say("Oui, il y a deux radiateurs.");
    assert!(talk.question().text.contains("Is that a yes") && !talk.requests.is_empty());
    assert!(talk.graph().nodes().all(|node| node.status != Status::Resolved));
}

#[test]
fn another_language_with_no_adviser_goes_to_the_person() {
    let mut talk = Talk::on(WORKSHOP, &[("language", "radiateurs", "foreign", 0.99), ("answer", "Oui", "no", 1.0)]);
    assert!(talk.say("Oui, il y a deux radiateurs.").question().text.contains("Does that settle"));
}

#[test]
fn a_reading_can_be_taken_back_and_the_answer_filed_by_hand() {
    let mut talk = Talk::on(WORKSHOP, &[("answer", "radiators", "yes", 0.99)]);
    talk.say("The old one had radiators.").send(Input::Unread);
    assert!(talk.graph().nodes().all(|node| node.status != Status::Resolved));
    let said = talk.engine.investigation().unread().unwrap().clone();
    assert!(said.answers(&"u1".into()));
    assert!(talk.send(Input::File(vec![Item::fact(said.whole(), None)])).has_finding("old one"));
}

#[test]
fn danger_is_noticed_wherever_it_stands() {
    let background = "The allotment lies behind the old railway sidings at the far end of the village. ".repeat(40);
    for text in ["I smell gas.".to_owned(), format!("{background}I smell gas. {background}")] {
        let mut talk = Talk::on(WORKSHOP, &[("danger", "smell gas", "danger", 0.5)]);
        assert!(talk.volunteer(&text).graph().describes_danger());
    }
}
