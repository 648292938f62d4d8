//! What is shared after each kind of correction, case by case.

use confidence_core::{
    action::Action,
    export::{Format, document, render},
    filing::{Item, Meaning},
    format::{self, OldWordings, Shared, link},
    graph::{Aim, Change, Chore, Job, Kind, Node, Origin, Outcome, Status},
    log::{Batch, Cause, Investigation, Judged, Report},
    quantity,
    turn::Input,
    understanding::Projection,
};

use crate::{
    examples, fixture,
    person::{FACT, Person, cost, doubt, option},
    shared,
};

/// Every export, the link and the name of the files.
fn everything(person: &Person) -> String {
    let shared = shared(person.investigation());
    let linked = format::backup(&link::decode(&link::encode(&shared).unwrap()).unwrap());
    Format::ALL.map(|format| document(&shared, format)).concat() + &linked + &shared.file_stem()
}

#[track_caller]
fn assert_gone(person: &Person, secrets: &[&str]) {
    let all = everything(person).to_lowercase();
    for secret in secrets {
        assert!(!all.contains(secret), "{secret} is in {}", format::share(person.investigation()));
    }
}

fn take_back_the_last_answer(person: &mut Person) {
    person.act(Action::RetractAnswer(person.investigation().contributions().last().unwrap().id.clone()));
}

fn add(person: &mut Person, text: &str) {
    person.act(Action::Add { text: text.into(), meaning: FACT });
}

fn suggest(person: &mut Person, id: &str, kind: Kind, label: &str) {
    let node = Node::new(id.into(), kind, Status::Provisional, label);
    person.suggest(vec![Change::add(Node { origin: Origin::Engine, ..node })]);
}

fn shared_label(person: &Person, id: &str) -> String {
    shared(person.investigation()).investigation().graph().label(&id.into()).into()
}

fn rent_or_buy() -> Person {
    let mut person = Person::opening(&[("Rent", option("Rent")), ("or buy?", option("buy"))]);
    person.say(&[cost("The flat is £777 a month.", 0), cost("To own it is £5,000.", 1), cost("Fees are £400.", 1)]);
    person.act(Action::SetHorizon(Some(12)));
    person
}

fn reasons(investigation: &Investigation) -> Vec<String> {
    investigation.graph().endings()[0].reasoning.clone()
}

#[test]
fn with_nothing_taken_back_the_file_for_sharing_is_the_backup() {
    let investigation = examples::unread();
    assert_eq!(format::share(&investigation), format::backup(&investigation));
}

#[test]
fn a_figure_that_is_taken_back_leaves_the_answer_that_held_it() {
    let mut person = Person::opening(&[doubt("What do you earn?")]);
    let settles = Meaning::Settles { unknown: person.id("earn"), polarity: None, sure: true };
    person.say(&[("I earn £71,500 a year", settles)]);
    person.act(Action::Retract(person.id("71,500")));
    assert_gone(&person, &["71,500", "71500"]);
    assert!(shared(person.investigation()).summary().left_out.contains(&"1 other item’s copy of those words".into()));
}

#[test]
fn an_answer_that_is_taken_back_after_an_edit_leaves_no_amount_even_among_old_wordings() {
    let mut person = Person::opening(&[("Money is short.", FACT)]);
    add(&mut person, "I owe the taxman £18,250");
    let said = person.investigation().contributions().last().unwrap().id.clone();
    person.act(Action::Edit { node: person.id("18,250"), text: "I owe £100".into() });
    person.act(Action::RetractAnswer(said));
    assert_gone(&person, &["18,250", "18250", "taxman"]);
    let with_old = document(&Shared::of(person.investigation(), OldWordings::Included), Format::Json);
    assert!(!with_old.contains("18250") && !with_old.contains("taxman"), "{with_old}");
}

#[test]
fn no_file_is_named_after_what_was_taken_back() {
    let mut person = Person::opening(&[("Priya keeps missing shifts.", FACT), ("The rota is in chaos.", FACT)]);
    person.engine.rename(Some("Priya’s shifts".into()));
    let fact = person.graph().of_kind(Kind::Observation).next().unwrap().id.clone();
    person.act(Action::Retract(fact));
    assert_gone(&person, &["priya"]);
    assert_eq!(shared(person.investigation()).file_stem(), "the-rota-is-in-chaos");
}

#[test]
fn an_old_wording_is_shared_only_when_asked_for() {
    let mut person = Person::opening(&[("The rota is in chaos.", FACT)]);
    add(&mut person, "Sam is off with depression");
    person.act(Action::Edit { node: person.id("Sam"), text: "Sam is off sick".into() });
    assert_gone(&person, &["depression", "earlier:"]);
    let with_old = Shared::of(person.investigation(), OldWordings::Included);
    assert!(document(&with_old, Format::Markdown).contains("Earlier: Sam is off with depression"));
}

#[test]
fn a_word_that_is_edited_out_of_the_situation_leaves_the_facts_within_it() {
    let mut person = Person::opening(&[("Priya moved to nights.", FACT), ("The van broke down.", FACT)]);
    let node = person.graph().situation().unwrap().id.clone();
    person.act(Action::Edit { node, text: "Someone moved to nights. The van broke down.".into() });
    assert_gone(&person, &["priya"]);
    assert_eq!(shared_label(&person, person.id("Priya").as_str()), "[taken back] moved to nights.");
    assert_eq!(shared_label(&person, person.id("van").as_str()), "The van broke down.");
}

#[test]
fn a_revised_opening_keeps_the_facts_that_it_still_states() {
    let mut person = Person::new(Investigation::default());
    person.send(Input::Say("Priya moved to nights. The van broke down.".into()));
    let contribution = person.investigation().contributions().next().unwrap().id.clone();
    person.send(Input::Revise { contribution, text: "Someone moved to nights. The van broke down.".into() });
    assert_gone(&person, &["priya"]);
    assert_eq!(shared(person.investigation()).investigation().graph(), person.investigation().graph());
}

#[test]
fn the_methods_own_questions_lose_no_words_and_no_fingerprint_is_shared() {
    let mut person = Person::new(Investigation::default());
    person.send(Input::Say("The van stalls. It started when Priya changed something.".into()));
    person.act(Action::SetAim(Aim::Cause));
    let inputs = "0123456789abcdef".to_owned();
    person.suggest(vec![Change::Done(Chore::Advise { job: Job::Causes, inputs: inputs.clone() })]);
    person.act(Action::End(Outcome::NotEstablished));
    let clue = person.id("Priya");
    let (_, ground) = person.graph().endings()[0].grounds.iter().find(|(id, _)| *id == clue).unwrap().clone();
    person.act(Action::Retract(clue));
    assert_gone(&person, &["priya", &inputs, &ground]);
    assert_eq!(shared_label(&person, person.id("What changed").as_str()), "What changed around the time it started?");
}

#[test]
fn no_sentence_fingerprint_or_judgement_tells_of_what_was_taken_back() {
    let mut person = Person::opening(&[("The rota is in chaos.", FACT)]);
    add(&mut person, "She asked for nights");
    add(&mut person, "Priya is pregnant");
    let secret = Projection::of(person.graph()).account(None).pop().unwrap().basis.unwrap();
    // A scripted judgement of the reader's, made in a step that stays.
    let question = "Does it conflict with “Priya is pregnant”?".into();
    let judgements = vec![Judged { question, answer: "no".into(), probabilities: Vec::new(), millis: 1 }];
    let report = Some(Box::new(Report { judgements, ..Report::default() }));
    person.narrate();
    let said = person.investigation().contributions().last().unwrap().id.clone();
    add(&mut person, "The van broke down");
    let mut investigation = person.investigation().clone();
    investigation.commit(Batch { cause: Cause::Suggested, changes: Vec::new(), report }, 0).unwrap();
    person.engine.open(investigation);
    assert!(["Does it conflict", &secret].iter().all(|it| everything(&person).contains(it)));

    person.act(Action::RetractAnswer(said));
    // As a sentence would be that was kept from when the adviser had her name in view.
    person.narrate_as(|note| note.replace("She", "Priya").replace("The rota", "Your rota"));
    assert_gone(&person, &["priya", "pregnant", "does it conflict", &secret]);
    assert!(
        everything(&person).contains("Your rota is in chaos.") && everything(&person).contains("She asked for nights.")
    );
}

#[test]
fn an_amount_that_was_set_anew_leaves_the_words_that_gave_it() {
    let mut person = rent_or_buy();
    person.act(Action::SetAmount { figure: person.id("£777"), amount: quantity::parse("£650").remove(0).amount });
    assert_gone(&person, &["777"]);
    assert!(render(person.investigation(), Format::Csv).contains("650"));
}

#[test]
fn a_decision_keeps_all_its_reasons_when_an_unrelated_remark_is_taken_back() {
    let mut person = rent_or_buy();
    add(&mut person, "My sister, who is 30, visits once a year");
    let remark = person.investigation().contributions().last().unwrap().id.clone();
    person.act(Action::End(Outcome::Chose(person.id("Buy"))));
    person.act(Action::RetractAnswer(remark));
    assert_gone(&person, &["sister"]);
    assert_eq!(reasons(shared(person.investigation()).investigation()), reasons(person.investigation()));
}

#[test]
fn a_decision_loses_just_the_reasons_from_which_a_retracted_figure_could_be_worked_out() {
    let mut person = rent_or_buy();
    person.act(Action::End(Outcome::Chose(person.id("Buy"))));
    assert!(everything(&person).contains("9,324"));
    person.act(Action::Retract(person.id("£777")));
    assert_gone(&person, &["777", "9,324"]);
    assert!(reasons(shared(person.investigation()).investigation()).iter().any(|reason| reason.contains("£5,400")));
}

#[test]
fn the_models_text_loses_what_it_took_from_words_that_were_in_view() {
    let mut person = Person::opening(&[("Money is short.", FACT)]);
    suggest(&mut person, "before", Kind::Unknown, "Has anything changed?");
    add(&mut person, "My divorce changed things lately and took £71,500");
    suggest(&mut person, "during", Kind::Unknown, "Since you divorced, has the 71.5k debt changed?");
    take_back_the_last_answer(&mut person);
    suggest(&mut person, "after", Kind::Unknown, "Has the divorced party paid lately?");
    assert_eq!(shared_label(&person, "before"), "Has anything changed?");
    assert_eq!(shared_label(&person, "during"), "Since you [taken back], has the [taken back] debt changed?");
    assert_eq!(shared_label(&person, "after"), "Has the [taken back] party paid lately?");
}

#[test]
fn a_sum_that_was_worked_out_from_a_retracted_figure_goes_with_it() {
    let mut person = rent_or_buy();
    suggest(&mut person, "trade", Kind::Unknown, "Is owning worth £3,924 more than £5,000?");
    person.act(Action::Retract(person.id("£777")));
    assert_eq!(shared_label(&person, "trade"), "Is owning worth [taken back] more than £5,000?");
}

#[test]
fn a_suggestion_that_is_taken_back_leaves_the_questions_that_quote_it() {
    let mut person = Person::opening(&[("The lathe squeals.", FACT)]);
    suggest(&mut person, "belt", Kind::Explanation, "A worn drive belt");
    suggest(&mut person, "bearing", Kind::Explanation, "A worn bearing");
    suggest(&mut person, "test", Kind::Unknown, "Is there any sign of “A worn drive belt”?");
    person.act(Action::Retract("belt".into()));
    assert_gone(&person, &["belt"]);
    assert_eq!(shared_label(&person, "bearing"), "A worn bearing");
}

#[test]
fn of_words_that_two_options_quote_only_the_retracted_one_goes() {
    let mut person = Person::new(Investigation::default());
    let text = "Should we hire Tom or Ann?";
    let item = |name| Item { span: 0..text.len(), meaning: option(name) };
    person.try_file(text, vec![item("Tom"), item("Ann")]).unwrap();
    person.act(Action::Retract(person.id("Tom")));
    assert_eq!(shared(person.investigation()).investigation().description(), "Should we hire [taken back] or Ann?");
    assert!(!everything(&person).contains("Tom"));
}

#[test]
fn of_two_sums_in_a_sentence_only_the_retracted_one_goes_and_reworded_options_stay() {
    let mut person = Person::new(Investigation::default());
    let (problem, prices) = ("Our boiler is broken.", "We can fix it for £900 or replace it for £3,200.");
    let text = format!("{problem} {prices}");
    let first = [FACT, option("Fix the boiler"), option("Replace the boiler")].map(|it| (0..problem.len(), it));
    let items = first
        .into_iter()
        .chain([cost("£900", 0), cost("£3,200", 1)].map(|(_, it)| (problem.len() + 1..text.len(), it)));
    person.try_file(&text, items.map(|(span, meaning)| Item { span, meaning }).collect()).unwrap();
    let [fix, replace] = ["Fix the", "Replace the"].map(|words| person.id(words));
    let figures: Vec<_> = person.graph().of_kind(Kind::Metric).map(|it| it.id.clone()).collect();
    let description = |person: &Person| shared(person.investigation()).investigation().description().to_owned();

    person.act(Action::Retract(figures[0].clone()));
    person.act(Action::Retract(fix));
    assert_eq!(description(&person), "Our boiler is broken. We can fix it for [taken back] or replace it for £3,200.");
    person.act(Action::Retract(figures[1].clone()));
    assert_eq!(description(&person), "Our boiler is broken. [taken back].");
    assert_eq!(shared_label(&person, replace.as_str()), "Replace the boiler");
}

#[test]
fn the_person_is_told_of_another_item_that_still_has_the_words() {
    let mut person = Person::opening(&[("Money is short.", FACT)]);
    add(&mut person, "The shop is failing");
    add(&mut person, "The shop is failing!");
    take_back_the_last_answer(&mut person);
    let goes = shared(person.investigation()).summary().goes.clone();
    assert!(goes.last().unwrap().starts_with("“The shop is failing”: another item"), "{goes:?}");
}

#[test]
fn a_node_of_a_fixture_leaves_neither_its_words_nor_its_id() {
    let id = || "n_enterprise_customer_signing".into();
    for action in [Action::Retract(id()), Action::Edit { node: id(), text: "Will they sign?".into() }] {
        let mut person = Person::new(format::import(&fixture("product-launch.json")).unwrap());
        person.say(&[("Nobody knows.", FACT)]);
        person.act(action);
        assert_gone(&person, &["enterprise"]);
        assert!(everything(&person).contains("Nobody knows."));
    }
}

#[test]
fn the_summary_counts_what_goes_and_what_is_left_out() {
    let summary = shared(&examples::choice()).summary().clone();
    assert_eq!(summary.goes[0], "4 things that you typed, with their times");
    assert_eq!(summary.left_out[..2], ["1 step that you undid", "1 answer that you took back, shown as [taken back]"]);
    assert!(summary.left_out.contains(&"1 item’s wording before you edited it".into()));
}
