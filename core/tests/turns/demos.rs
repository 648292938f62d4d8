//! The demos, which are saved investigations.

use std::{fs, path::Path};

use confidence_core::{
    export::{self, Format},
    format,
    graph::{Inquiry, Outcome},
    log::Investigation,
    view::State,
};

fn open(name: &str) -> Investigation {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../fixtures/demos/{name}.saved.json"));
    format::import(&fs::read_to_string(path).unwrap()).unwrap()
}

#[test]
fn each_choice_ends_in_the_option_that_it_leaned_to() {
    for (name, option) in [("relocation", "Relocate"), ("product-launch", "Wait"), ("household", "Replace")] {
        let demo = open(name);
        let Outcome::Chose(chosen) = &demo.graph().ending(Inquiry::Choice).unwrap().outcome else { panic!("{name}") };
        assert!(demo.graph().label(chosen).starts_with(option), "{name}");
        assert_eq!(State::of(&demo, None).decision.unwrap().leaning.as_ref(), Some(chosen), "{name}");
    }
}

#[test]
fn late_orders_leads_away_from_the_first_guess_to_a_cause_that_a_trial_confirms() {
    let demo = open("late-orders");
    let Outcome::CauseFound(causes) = &demo.graph().ending(Inquiry::Cause).unwrap().outcome else { panic!("no cause") };
    assert!(demo.graph().label(&causes[0]).contains("label printer") && demo.graph().disputed().is_empty());
    assert!(!export::render(&demo, Format::Markdown).contains("To try"));
}
