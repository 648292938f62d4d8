//! The sums, what is worth asking, and the person's choice.

use confidence_core::{
    action::{Action, ConflictVerdict},
    derive::{
        decision::{Decision, DecisionState, Materiality, Obstacle, Uncountable, WhatIf},
        question::QuestionKind,
    },
    filing::Meaning,
    graph::{Change, Inquiry, Kind, Node, Outcome, Parked, Polarity, Rate, Relationship, Role, Status, Topic},
};
use proptest::prelude::*;
use rust_decimal::Decimal;

use crate::case::{Case, FACT, figure};

const MOVE: &str = "opt_relocate";
const STAY: &str = "opt_stay_put";

fn relocation() -> Case {
    Case::costs("Moving costs about £600,000 once.", "Staying costs an extra £2 million a year.")
}

fn choose(option: &str) -> Action {
    Action::End(Outcome::Chose(option.into()))
}

#[test]
fn two_figures_make_the_relocation_ready_and_only_the_person_closes_it() {
    let mut case = relocation();
    assert_eq!((case.leaning(), case.decision().state), (Some(MOVE), DecisionState::Ready));
    assert_eq!(case.decision().payback.as_ref().unwrap().months, Decimal::new(36, 1));
    assert_eq!(case.question().kind, QuestionKind::Sufficiency);
    assert_eq!(case.node(&"n_relocation_decision".into()).status, Status::Unknown);
    case.act(choose(MOVE));
    assert_eq!((case.decision().state, case.decision().undercut), (DecisionState::Decided, false));
    assert!(case.graph().ending(Inquiry::Choice).unwrap().reasoning.iter().any(|it| it.contains("3.6 months")));
    assert_eq!(case.0.assessment().question, None);
}

#[test]
fn with_the_figures_swapped_the_horizon_decides() {
    let mut case = Case::costs("Moving costs £2 million.", "Staying costs £600,000 a year.");
    assert_eq!((case.leaning(), &case.question().topic), (None, &Topic::Horizon));
    assert_eq!(case.decision().payback.as_ref().unwrap().months, 40.into());
    let chart = case.decision().cumulative().unwrap();
    assert_eq!(chart.moments, [0, 12, 24, 36, 48, 60]);
    assert_eq!(chart.break_even, Some((40.into(), 2_000_000.into())));
    assert_eq!(chart.cost.ticks, [0, 1_000_000, 2_000_000, 3_000_000].map(Decimal::from));
    for (months, leaning) in [(36, Some(STAY)), (40, None), (60, Some(MOVE))] {
        case.act(Action::SetHorizon(Some(months)));
        assert_eq!(case.leaning(), leaning);
    }
}

#[test]
fn a_lost_customer_is_a_no_and_no_gain_and_a_new_worry_goes_on() {
    let mut case = Case::fixture("product-launch");
    let signing = "n_enterprise_customer_signing".into();
    case.settle(&signing, "Their letter rules out signing, which loses £700,000 a year.", Polarity::No);
    assert_eq!((case.node(&signing).status, case.node(&signing).polarity), (Status::Resolved, Some(Polarity::No)));
    assert!(case.decision().options.iter().all(|option| option.figures.is_empty()));
    assert_eq!(case.node(&case.decision().node).status, Status::Unknown);
    assert_eq!(case.question().kind, QuestionKind::Sufficiency);
    let worry = "Can support cope?";
    case.say(&[(worry, Meaning::Doubt { question: worry.into(), why: String::new() })]);
    assert_eq!((case.question().text.as_str(), case.decision().state), (worry, DecisionState::Open));
}

#[test]
fn overlapping_ranges_ask_about_the_widest_and_clear_ones_ask_nothing() {
    let case = Case::costs("Moving costs £5,000 to £6,000.", "Staying costs £4,000 to £9,000.");
    assert_eq!((case.leaning(), &case.question().topic), (None, &Topic::Figure(case.figure(1))));
    let case = Case::costs("Moving costs £5,000 to £6,000.", "Staying costs £7,000 to £19,000.");
    assert_eq!((case.leaning(), case.question().kind), (Some(MOVE), QuestionKind::Sufficiency));
}

#[test]
fn currencies_are_not_added_without_a_rate() {
    let mut case = Case::costs("Moving costs £1,000.", "Staying costs €1,100.");
    assert!(case.leaning().is_none() && matches!(case.question().topic, Topic::Rate { .. }));
    let rate = |factor| Action::SetRate(Rate { from: "GBP".into(), to: "EUR".into(), factor });
    assert!(case.refuses(rate(Decimal::MAX)) && case.refuses(rate(Decimal::ZERO)));
    case.act(rate(Decimal::new(12, 1)));
    assert_eq!(case.leaning(), Some(STAY));
    case.say(&[figure("Fees are £300.", Role::Cost, 1)]);
    assert_eq!((case.leaning(), &case.decision().unit), (Some(MOVE), &Some("GBP".into())));
}

#[test]
fn sunk_costs_do_not_count_and_no_figure_is_not_free() {
    let mut case = Case::costs("Moving costs £1,000.", "We spent £9,000 on this office.");
    case.act(Action::Assign { figure: case.figure(1), role: Role::Sunk, option: None });
    assert_eq!((case.leaning(), case.question().kind), (None, QuestionKind::Sufficiency));
    case.act(Action::CostsNothing(STAY.into()));
    assert_eq!(case.leaning(), Some(STAY));
    assert!(case.refuses(Action::CostsNothing(MOVE.into())));
    case.act(Action::Retract(STAY.into()));
    assert!(!case.is_evidence("Stay in London"));
}

#[test]
fn a_limit_rules_out_and_brings_the_flip_point_nearer() {
    let mut case = relocation();
    assert_eq!(case.decision().sensitivity()[1].flip.as_ref().unwrap().at, 2_000_000.into());
    let ceiling = |case: &mut Case, words| {
        let figure = case.add(words, Meaning::Limit);
        case.act(Action::Assign { figure: figure.clone(), role: Role::Limit, option: None });
        figure
    };
    let limit = ceiling(&mut case, "We cannot spend over £700,000.");
    let nearest = &case.decision().sensitivity()[0];
    assert_eq!((nearest.flip.as_ref().unwrap().at, nearest.percent), (700_000.into(), Some(17.into())));
    case.act(Action::Edit { node: limit.clone(), text: "We cannot spend over £500,000.".into() });
    assert_eq!((case.leaning(), &case.decision().options[0].ruled_out_by), (Some(STAY), &Some(limit.clone())));
    assert!(case.refuses(choose(MOVE)));
    case.act(Action::Retract(limit));
    assert_eq!(case.leaning(), Some(MOVE));
    ceiling(&mut case, "We cannot spend over €500,000.");
    assert!(matches!(case.question().topic, Topic::Rate { .. }));
}

#[test]
fn only_a_figure_that_narrows_the_gap_is_material() {
    let mut case = relocation();
    let unknown = case.doubt("What are the legal fees?");
    let materiality = |option: &str, role| {
        let mut graph = case.graph().clone();
        let link = confidence_core::graph::Edge::new(&unknown, Relationship::AppliesTo, &option.into());
        graph.change(&Change::AddEdge(link)).unwrap();
        case.decision().materiality(&graph, &Node { role: Some(role), ..case.node(&unknown).clone() })
    };
    assert_eq!(materiality(MOVE, Role::Cost), Materiality::Over(1_400_000.into()));
    assert_eq!(materiality(STAY, Role::Gain), Materiality::Over(1_400_000.into()));
    assert_eq!([materiality(STAY, Role::Cost), materiality(MOVE, Role::Gain)], [Materiality::None, Materiality::None]);
    case.act(Action::Park { unknown, why: Parked::Unknowable });
    assert_eq!(case.decision().state, DecisionState::Ready);
    assert!(case.question().reason.contains("still unknown: “What are the legal fees?”"));
}

#[test]
fn a_disputed_figure_is_not_counted_twice_and_its_successor_takes_its_place() {
    let mut case = relocation();
    let earlier = case.figure(0);
    let later = case.add("It is really £30 million.", Meaning::Conflicts { earlier: earlier.clone(), sure: true });
    assert_eq!(case.decision().obstacle, Some(Obstacle::Uncountable(Uncountable::Disputed(earlier.clone()))));
    case.act(Action::SettleConflict { earlier, later, verdict: ConflictVerdict::EarlierWrong });
    assert_eq!(case.leaning(), Some(STAY));
}

#[test]
fn what_tells_against_a_decision_flags_it_and_what_helps_it_does_not() {
    let undercut = |chosen, later: &dyn Fn(&mut Case)| {
        let mut case = relocation();
        case.act(choose(chosen));
        later(&mut case);
        case.decision().undercut
    };
    let dearer_move = |case: &mut Case| case.say(&[figure("Fees are £3 million.", Role::Cost, 0)]);
    assert!(undercut(MOVE, &dearer_move) && !undercut(STAY, &dearer_move));
    assert!(!undercut(STAY, &|case| drop(case.add("It rained.", FACT))));
    assert!(undercut(MOVE, &|case| case.act(Action::Edit { node: case.figure(0), text: "It is £1.".into() })));
    assert!(undercut(MOVE, &|case| {
        let fact = case.add("Half the team would quit.", FACT);
        case.link(&fact, Relationship::CountsAgainst, &MOVE.into());
    }));
}

#[test]
fn ending_without_a_decision_records_what_was_unknown_and_can_be_reopened() {
    let mut case = Case::fixture("product-launch");
    case.act(Action::End(Outcome::NoDecision));
    assert_eq!(case.graph().ending(Inquiry::Choice).unwrap().still_unknown.len(), 1);
    case.act(Action::Resume(Inquiry::Choice));
    assert_eq!(case.question().node_id.as_str(), "n_enterprise_customer_signing");
}

/// A figure: its option, whether it is a gain, its size, its range, and whether it recurs.
type Sum = (usize, bool, u32, u32, bool);

fn sums() -> impl Strategy<Value = Vec<Sum>> {
    prop::collection::vec((0..3_usize, prop::bool::weighted(0.2), 1..9_u32, 0..2_u32, any::<bool>()), 5..9)
}

fn three_options(order: [usize; 3], sums: &[Sum], (period, in_a_year): (&str, u32)) -> Case {
    let mut case = Case::new();
    for label in order.map(|place| ["Buy", "Rent", "Wait"][place]) {
        case.add(label, Meaning::Option { label: label.into(), added: Vec::new() });
    }
    for &(option, gains, size, width, recurs) in sums {
        let (unit, per) = if recurs { (156 / in_a_year, period) } else { (156, "") };
        let upper = if width == 0 { String::new() } else { format!("to £{} ", (size + width) * unit) };
        let words = format!("It is £{} {upper}{per}", size * unit);
        let place = order.iter().position(|it| *it == option).unwrap();
        case.say(&[figure(words.trim(), if gains { Role::Gain } else { Role::Cost }, place)]);
    }
    assert_eq!(case.graph().of_kind(Kind::Metric).count(), sums.len());
    case
}

proptest! {
    #![proptest_config(crate::seeded(64))]

    #[test]
    fn order_and_period_never_change_the_leaning(sums in sums(), months in prop::option::of(1..130_u32)) {
        let leaning = |order, period| {
            let mut case = three_options(order, &sums, period);
            case.act(Action::SetHorizon(months));
            case.leaning().map(|id| case.graph().label(&id.into()).to_owned())
        };
        let yearly = leaning([0, 1, 2], ("a year", 1));
        prop_assert_eq!(&yearly, &leaning([2, 0, 1], ("a month", 12)));
        prop_assert_eq!(&yearly, &leaning([1, 0, 2], ("a week", 52)));
    }

    #[test]
    fn the_leaning_holds_up_to_each_flip_point_and_goes_past_it(sums in sums()) {
        let case = three_options([0, 1, 2], &sums, ("a month", 12));
        for flip in &case.decision().flips {
            let step = Decimal::new(if flip.above { 1 } else { -1 }, 3);
            let leaning_at = |value| {
                let what_if = WhatIf { values: [(flip.figure.clone(), value)].into(), horizon_months: None };
                Decision::supposing(case.graph(), &what_if).unwrap().leaning
            };
            prop_assert_eq!(&leaning_at(flip.at - step), &case.decision().leaning);
            prop_assert_ne!(&leaning_at(flip.at + step), &case.decision().leaning);
        }
    }
}

#[test]
fn a_question_about_a_price_is_given_the_threshold_of_the_total() {
    let mut case = relocation();
    let unknown = case.doubt("What is the rent per square metre?");
    let mut graph = case.graph().clone();
    let link = confidence_core::graph::Edge::new(&unknown, Relationship::AppliesTo, &MOVE.into());
    graph.change(&Change::AddEdge(link)).unwrap();
    graph.change(&Change::update(case.node(&unknown), |node| node.role = Some(Role::Cost))).unwrap();
    let reason = confidence_core::derive::Assessment::of(&graph).question.unwrap().reason;
    assert!(reason.ends_with("This matters if it changes the option’s total by over £1.4m."), "{reason}");
}

#[test]
fn cents_are_counted_in_the_currency_of_the_other_figures() {
    let case = Case::costs("Das kostet 100 €", "Das kostet 50 Cent pro Woche");
    assert_eq!(case.decision().sums(&case.decision().options[1]), ["costs €26 a year"]);
}
