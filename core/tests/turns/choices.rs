//! A choice, from the opening to a leaning: its options, and whose each figure is.

use confidence_core::{
    action::Action,
    derive::{decision::DecisionState, question::QuestionKind},
    filing::Meaning,
    graph::{Kind, Row::*, Topic},
    history,
    turn::Input,
};

use crate::talk::Talk;

const BOILER: &str = "Our boiler has failed. We can repair it for £600 or replace it with a new one for £3,000.";

#[test]
fn prices_in_the_opening_are_costs_and_a_running_cost_goes_to_the_option_that_was_asked_about() {
    let mut talk = Talk::start(BOILER);
    talk.press("Choose between").press("only the money").press("No hard limit");
    talk.tell("Repair", Recurring, "about £1,400 a year").tell("Replace", Recurring, "£1,000 a year");
    talk.press("Nothing, for any of them").say("10 years").press("Nothing is missing");
    assert_eq!(talk.totals(), ["14600", "13000"]);
    assert!(talk.leaning().unwrap().starts_with("Replace") && talk.decision().state == DecisionState::Ready);
    let steps = history::steps(talk.engine.investigation());
    assert!(steps.iter().filter(|step| step.said().is_none()).count() <= 6);
}

#[test]
fn the_options_that_are_read_lose_their_prices_and_the_worksheet_gets_them() {
    let script = [
        ("aim", "", "choice", 1.0),
        ("name", "repair it for £600", "begins", 1.0),
        ("name", "replace it with a new one for", "begins", 1.0),
        ("sum", "£600", "cost", 1.0),
        ("sum", "£3,000", "cost", 1.0),
        ("owner", "Repair|£600", "its", 1.0),
        ("owner", "Replace|£3,000", "its", 1.0),
    ];
    let mut talk = Talk::read(BOILER, &script);
    assert_eq!(talk.labels(Kind::Option), ["Repair it", "Replace it with a new one"]);
    talk.press("Yes, those are the options").press("only the money").press("No hard limit").pass();
    assert_eq!(talk.totals(), ["600", "3000"]);
}

fn with_names(opening: &str, names: &[&'static str]) -> Talk {
    let names = names.iter().map(|words| ("name", *words, "begins", 1.0));
    Talk::read(opening, &names.chain([("aim", "", "choice", 1.0)]).collect::<Vec<_>>())
}

#[test]
fn an_opening_that_lists_its_alternatives_says_how_many_options_there_are() {
    let lease = "I can renew at £1,150 a month or move to a flat nearer work for £1,300 a month.";
    let cut_in_two = with_names(lease, &["renew", "move to a flat", "work"]);
    assert_eq!(cut_in_two.labels(Kind::Option), ["Renew", "Move to a flat nearer work"]);
    assert_eq!(with_names("The sofa sags. Mend or replace?", &[]).labels(Kind::Option), ["Mend", "Replace"]);
    let tighter = with_names("Would it be wiser to paint or paper?", &["paint", "paper"]);
    assert_eq!(tighter.labels(Kind::Option), ["Paint", "Paper"]);
}

#[test]
fn a_lone_option_that_was_misread_can_be_refused() {
    let mut talk = with_names("A neighbour has a trailer for sale, and I am tempted.", &["sale"]);
    assert!(talk.question().text.starts_with("One option is “Sale”"));
    talk.press("No, I’ll list them").say("buy it, hire one");
    assert_eq!(talk.labels(Kind::Option), ["Buy it", "Hire one"]);
}

#[test]
fn options_are_taken_down_from_an_opening_or_an_answer_with_their_prices() {
    let mut talk = Talk::start("Should we rent a van, buy a used one or keep borrowing my brother's?");
    assert_eq!(talk.press("Choose between").labels(Kind::Option).len(), 3);

    let mut talk = Talk::start("The oven is on its last legs.");
    talk.press("Make a choice").say("We could repair it for £900").press("leave things as they are").agree();
    talk.press("only the money").press("No hard limit").pass();
    assert_eq!(talk.totals(), ["900", "0"]);
}

#[test]
fn an_option_that_is_filed_by_hand_keeps_its_price() {
    let mut talk = Talk::pricing(&["Replace it", "Do without"]);
    let text = "We could repair it for £900".to_owned();
    talk.act(Action::Add { text: text.clone(), meaning: Meaning::Option { label: text, added: Vec::new() } });
    assert_eq!(talk.agree().pass().totals(), ["0", "0", "900"]);
}

#[test]
fn a_missing_figure_is_asked_for_and_there_is_no_leaning_without_it() {
    let mut talk = Talk::pricing(&["Train", "Coach"]);
    talk.tell("Train", UpFront, "£90");
    assert_eq!((talk.leaning(), &talk.question().topic), (None, &Topic::Cell(talk.cell("Coach", UpFront))));
    talk.press("Skip").pass();
    assert!(talk.leaning().is_none() && !talk.question().reason.contains("No open question"));
    talk.press("Go back to what is missing").say("£35").pass();
    assert_eq!(talk.leaning(), Some("Coach"));
}

#[test]
fn a_sum_that_is_uncounted_holds_back_the_leaning_and_is_owned_up_to() {
    let mut talk = Talk::pricing(&["Train", "Coach"]);
    talk.tell("Train", UpFront, "£90").tell("Coach", UpFront, "£35").pass();
    talk.volunteer("The taxi is £40, the hotel is £70 and dinner is £25.");
    while talk.question().kind != QuestionKind::Sufficiency {
        assert_eq!(talk.leaning(), None);
        talk.press("Skip");
    }
    assert!(talk.leaning().is_none() && !talk.question().reason.contains("No open question"));
}

#[test]
fn a_narrowed_range_is_replaced_and_not_added_to() {
    for answer in ["£8,400", "It came in at £8,400.", "8400"] {
        let mut talk = Talk::between(&["Ashby", "Birch"]);
        talk.press("only the money").say("We cannot go over £10,000.").press("in all");
        talk.tell("Ashby", UpFront, "£8,000 to £9,500").tell("Birch", UpFront, "£9,000").pass();
        assert!(talk.question().text.contains("narrow"));
        assert!(talk.say(answer).agree().receipt().contains("8,400"));
        assert_eq!((talk.totals(), talk.leaning()), (vec!["8400".into(), "9000".into()], Some("Ashby")));
    }
}

#[test]
fn a_bare_number_is_a_price_and_a_bare_running_cost_is_asked_how_often() {
    let mut talk = Talk::pricing(&["Repair", "Replace"]);
    talk.tell("Repair", UpFront, "about 900").tell("Replace", UpFront, "£2,000").tell("Repair", Recurring, "about 50");
    assert_eq!(talk.question().kind, QuestionKind::Confirm);
    assert_eq!(talk.press("a month").agree().over("2").totals(), ["2100", "2000"]);
}

#[test]
fn an_age_is_not_taken_for_the_horizon() {
    let mut talk = Talk::pricing(&["Rent", "Buy"]);
    talk.tell("Buy", UpFront, "£5,000").tell("Rent", Recurring, "£100 a month").pass();
    talk.say("Hard to say, I'm 45 years old");
    assert_eq!((talk.graph().horizon_months(), talk.leaning()), (None, None));
}

#[test]
fn words_that_could_mean_the_opposite_wait_for_a_click() {
    let mut talk = Talk::pricing(&["Insulate", "Wait"]);
    talk.answer("Insulate", Recurring, "Nothing, it would save £30 a month.");
    assert!(talk.decision().options[0].figures.is_empty());
    talk.press("No, ask me about each").press("Money in or saved");
    assert_eq!(talk.over("1 year").totals(), ["-360", "0"]);
}

#[test]
fn a_sum_in_an_unusual_form_is_read_rightly_or_asked_about() {
    for (row, words, in_a_year) in [
        (Recurring, "$2,150 semi-monthly", "51600"),
        (Recurring, "£600 twice-yearly", "1200"),
        (Recurring, "£600 four-weekly", "7800"),
        (Recurring, "£600 3-monthly", "2400"),
        (Recurring, "$1,480 p/f", "38480"),
        (Recurring, "₹18 LPA", "1800000"),
        (UpFront, "47 x £289", "13583"),
        (UpFront, "low $400s", "no one figure"),
        (UpFront, "£1k5", "1500"),
        (UpFront, "3,2 mkr", "3200000"),
        (UpFront, "Rp 5 juta", "5000000"),
    ] {
        let mut talk = Talk::pricing(&["Take it", "Leave it"]);
        talk.tell("Take", row, words);
        if !matches!(talk.question().topic, Topic::Figure(_) | Topic::Blank(_)) {
            assert_eq!(talk.act(Action::SetHorizon(Some(12))).totals()[0], in_a_year, "{words}");
        }
    }
}

#[test]
fn a_sum_that_was_not_clear_is_replaced_by_the_one_that_is_typed_in_full() {
    let mut talk = Talk::pricing(&["Stay", "Move"]);
    talk.tell("Move", MoneyIn, "₹18 LPA").say("₹1,800,000 a year").agree();
    assert_eq!(talk.over("1 year").totals(), ["0", "-1800000"]);
}

#[test]
fn salaries_are_gains_and_the_higher_one_leads() {
    let mut talk = Talk::pricing(&["Stay", "Move"]);
    talk.tell("Stay", MoneyIn, "£52,000 a year").tell("Move", MoneyIn, "£60,000 a year").over("5 years");
    assert_eq!((talk.totals(), talk.leaning()), (vec!["-260000".into(), "-300000".into()], Some("Move")));
    assert!(talk.decision().reasoning(talk.graph()).iter().any(|line| line.contains("gains £300,000")));
    let chart = talk.decision().cumulative().unwrap();
    assert!(chart.shows_gains && chart.cost.end() >= 300_000.into());
}

#[test]
fn what_is_typed_into_a_cell_takes_the_place_of_what_it_held() {
    let mut talk = Talk::pricing(&["Train", "Coach"]);
    talk.tell("Train", UpFront, "£90").press("The same as").pass();
    assert_eq!(talk.totals(), ["90", "90"]);
    assert_eq!(talk.fill("Coach", UpFront, "£35 plus £5 for a bag").totals(), ["90", "40"]);
    assert_eq!(talk.fill("Coach", UpFront, "120").totals(), ["90", "120"]);
    assert_eq!(talk.fill("Train", UpFront, "none").totals(), ["0", "120"]);
    let words = Action::Fill { cell: talk.cell("Coach", UpFront), text: "quite a lot".into() };
    assert!(talk.engine.update(Input::Act(words), 0).is_err());
    assert_eq!(talk.totals(), ["0", "120"]);
}

#[test]
fn sums_in_the_opening_can_be_taken_as_money_in() {
    let mut talk = Talk::start("Should I take the new job at £60,000 a year or stay put at £52,000 a year?");
    talk.press("bring in").press("only the money").press("No hard limit").over("1 year");
    assert_eq!(talk.totals(), ["-60000", "-52000"]);
}

#[test]
fn an_unknown_price_is_not_taken_for_nothing_when_the_other_option_has_none() {
    let mut talk = Talk::pricing(&["Keep", "Replace"]);
    talk.press("Nothing").press("Skip");
    talk.tell("Keep", Recurring, "£100 a month").tell("Replace", Recurring, "£80 a month").over("5 years");
    assert_eq!(talk.leaning(), None);
}

#[test]
fn a_number_in_an_options_name_does_not_claim_a_figure() {
    let mut talk = Talk::pricing(&["Phone 15", "Pixel 8"]);
    assert_eq!(talk.tell("Phone", Recurring, "£8 a month").over("1 year").totals(), ["96", "0"]);
}

#[test]
fn a_second_fee_of_the_same_size_counts_if_the_person_says_that_it_is_on_top() {
    let mut talk = Talk::pricing(&["Ashby", "Birch"]);
    talk.tell("Ashby", UpFront, "£50").pass().volunteer("A locker key is £50.").press("For “Ashby”");
    assert_eq!(talk.press("cost, on top of the rest").totals(), ["100", "0"]);
}

#[test]
fn the_readmes_example_gives_its_options_and_their_prices() {
    let readme = include_str!("../../../README.md");
    let opening = readme.split("confidence start --text \"").nth(1).and_then(|rest| rest.split('"').next()).unwrap();
    let mut talk = Talk::start(opening);
    assert_eq!(talk.press("Choose between").press("only the money").press("No hard limit").pass().totals().len(), 2);
    assert!(talk.decision().options.iter().all(|option| option.figures.len() == 1));
}
