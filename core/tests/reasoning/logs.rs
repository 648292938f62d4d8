//! Whatever the person does, the graph keeps its invariants and the log replays to it.

use confidence_core::{
    NodeId,
    action::{Action, ConflictVerdict},
    derive::cause::Fit,
    filing::{Item, Meaning},
    format,
    graph::{Edge, Inquiry, Outcome, Parked, Polarity, Rate, Relationship, Role},
    log::{Entry, Event, Investigation},
    quantity::{Amount, Period},
    turn::{Engine, Input, Manner},
    understanding::Prose,
    view::State,
};
use proptest::prelude::*;
use rust_decimal::Decimal;

use crate::case::{Case, FACT, GUESS, figure};

type Move = (u8, usize, usize, usize);

fn pick<T: Clone>(from: &[T], choice: usize) -> T {
    from[choice % from.len()].clone()
}

/// What a move stands for in the investigation as it now is. Many are nonsense, and must be refused cleanly.
fn input(case: &Case, (kind, a, b, c): Move) -> Input {
    use Relationship::*;
    let ids: Vec<NodeId> = case.graph().nodes().map(|node| node.id.clone()).collect();
    let (node, other, text) = (pick(&ids, a), pick(&ids, b), format!("It is £{} then.", c + 1));
    let values =
        [Decimal::MAX, Decimal::MIN, Decimal::new(1, 28), Decimal::ZERO, Decimal::from(10_i64.pow(15)), 7.into()];
    let meanings = [
        FACT,
        GUESS,
        Meaning::Limit,
        Meaning::Option { label: text.clone(), added: Vec::new() },
        Meaning::Explanation { label: text.clone(), added: Vec::new() },
        Meaning::Doubt { question: text.clone(), why: String::new() },
        Meaning::Settles { unknown: node.clone(), polarity: Some(Polarity::No), sure: c % 2 == 0 },
        Meaning::Conflicts { earlier: node.clone(), sure: c % 2 == 0 },
        figure(&text, Role::Cost, c % 2).1,
    ];
    let meaning = pick(&meanings, b);
    if let (Some(unread), 2..) = (case.0.investigation().unread(), kind) {
        return Input::File(vec![Item { span: unread.whole(), meaning }]);
    }
    let links = [Supports, Contradicts, ContainedIn, AppliesTo, Favours, CountsAgainst, RulesOut, Fits, ExpectsYes];
    let said: Vec<_> = case.0.investigation().contributions().map(|it| it.id.clone()).chain(["none".into()]).collect();
    let question = case.0.assessment().question.iter().flat_map(|it| it.choices.iter().chain(&it.ways_out));
    let offered: Vec<_> = question.map(|it| it.action.clone()).chain([Action::Resume(Inquiry::Choice)]).collect();
    let (unit, per) = (Some(pick(&["GBP", "EUR"], b).into()), pick(&[None, Some(Period::Week)], c / 7));
    let amount =
        Amount { low: pick(&values, c), high: pick(&values, c / 6), unit, per, approximate: false, ambiguous: false };
    Input::Act(match kind {
        0 => return Input::Undo,
        1 => return Input::Redo,
        2..=3 => return Input::Say(text),
        4 => Action::Park { unknown: node, why: Parked::Skipped },
        5 => Action::Ask(node),
        6 => Action::SettleConflict { earlier: node, later: other, verdict: pick(&ConflictVerdict::ALL, c) },
        7 => Action::Accept(node),
        8 => Action::Edit { node, text },
        9 => Action::Split { unknown: node, questions: vec![text, format!("And {c}?")] },
        10 => Action::Merge { keep: node, drop: other },
        11 => pick(&[Action::Reopen(node.clone()), Action::Drop(node.clone()), Action::CostsNothing(node)], c),
        12 => Action::Retract(node),
        13 => Action::RetractAnswer(pick(&said, a)),
        14 => Action::Link(Edge::new(&node, pick(&links, c), &other)),
        15 => Action::Unlink(pick(
            &case.graph().edges().cloned().chain([Edge::new(&node, Fits, &other)]).collect::<Vec<_>>(),
            a,
        )),
        16 => Action::SetFit { evidence: node, explanation: other, fit: pick(&Fit::ALL, c) },
        17 => {
            Action::Assign { figure: node, role: pick(&[Role::Cost, Role::Gain, Role::Limit], c), option: Some(other) }
        }
        18..=20 => Action::SetAmount { figure: node, amount },
        21 => Action::SetHorizon(pick(&[None, Some(0), Some(1), Some(1200), Some(u32::MAX)], c)),
        22 => Action::SetRate(Rate { from: "GBP".into(), to: "EUR".into(), factor: pick(&values, c) }),
        23 => Action::End(Outcome::Chose(node)),
        24..=26 => pick(&offered, c),
        _ => Action::Add { text, meaning },
    })
}

fn check(investigation: &Investigation) {
    let graph = investigation.graph();
    assert!(graph.edges().all(|it| it.from != it.to && graph.links(&it.from).any(|link| link == it)));
    assert!(graph.nodes().filter(|node| graph.is_decision(node)).count() <= 1);
    for finding in graph.findings() {
        assert!(!graph.is_retracted(&finding.contribution_id));
        assert!(finding.node_ids.iter().all(|id| graph.node(id).unwrap().is_live()), "{finding:?}");
    }
    let engine = Engine::new(investigation.clone(), Manner::Watching);
    if let Some(decision) = &engine.assessment().decision {
        assert!(decision.cumulative().is_none_or(|chart| chart.cost.ticks.len() > 1));
        assert!(decision.sensitivity().iter().all(|row| row.axis.end() >= row.figure.stated.high));
    }
    assert_eq!(State::of(investigation, None).situation_graph.nodes.len(), graph.nodes().count());
}

fn played(moves: &[Move]) -> Case {
    let mut case = Case::costs("Moving costs £600.", "Staying costs £2,000 a year.");
    for &next in moves {
        let before = case.0.investigation().clone();
        if case.0.update(input(&case, next), 0).is_err() {
            assert_eq!((case.0.investigation().log(), case.graph()), (before.log(), &**before.graph()));
        }
        check(case.0.investigation());
    }
    case
}

fn moves() -> impl Strategy<Value = Vec<Move>> {
    prop::collection::vec((0..34_u8, 0..99_usize, 0..99_usize, 0..99_usize), 10..50)
}

proptest! {
    #![proptest_config(crate::seeded(64))]

    #[test]
    fn any_session_keeps_the_invariants_replays_and_undoes(moves in moves()) {
        let mut investigation = played(&moves).0.investigation().clone();
        let end = investigation.graph().clone();
        prop_assert!(*format::import(&format::backup(&investigation)).unwrap().graph() == end);
        let steps = std::iter::from_fn(|| investigation.undo(0).then_some(())).count();
        prop_assert!(**investigation.graph() == *Case::fixture("relocation").graph());
        prop_assert!((0..steps).all(|_| investigation.redo(0)) && *investigation.graph() == end);
    }

    #[test]
    fn a_tampered_log_is_refused_or_safe_to_use(moves in moves(), edits in prop::collection::vec((0..99_usize, 0..5_u8), 1..3)) {
        let mut log: Vec<_> = played(&moves).0.investigation().log().iter().map(|it| Entry::clone(it)).collect();
        for (place, edit) in edits {
            let (place, last) = (place % log.len(), log.len() - 1);
            match edit {
                0 => drop(log.remove(place)),
                1 => log.swap(place, last),
                2 => log[last].step = u32::MAX / 2 - 1,
                3 => log.insert(place, log[place].clone()),
                _ => log[place].event = Event::Undone,
            }
        }
        if let Ok(mut investigation) = Investigation::from_log(log) {
            while investigation.redo(0) {}
            prop_assert!(investigation.after_contributions(2).contributions().count() <= 2);
            investigation.say("More.", None, 0);
            while investigation.undo(0) {
                prop_assert!(State::of(&investigation, None).findings.len() == investigation.graph().findings().count());
            }
        }
    }
}

#[test]
fn prose_written_between_undo_and_redo_hides_no_answer_and_breaks_no_timeline() {
    let mut investigation = Case::new().0.investigation().clone();
    investigation.say("Wait.", None, 0);
    investigation.undo(0);
    let prose: Prose = serde_json::from_str(r#"{"revision":"r","sentences":[]}"#).unwrap();
    investigation.narrate(prose.clone(), 0);
    investigation.redo(0);
    assert!(investigation.can_undo() && investigation.prose("r").is_some());
    investigation.narrate(prose, 0);
    assert_eq!(investigation.after_contributions(9).unread().unwrap().text, "Wait.");
}

#[test]
fn words_said_instead_of_others_are_undone_with_the_taking_back() {
    let mut case = Case::new();
    case.say(&[("Until June.", FACT)]);
    let before = case.graph().clone();
    case.act(Action::RetractAnswer(case.0.investigation().contributions().last().unwrap().id.clone()));
    let mut revised = case.0.investigation().clone();
    revised.say_instead("Until July.", None, 0);
    let mut reopened = format::import(&format::backup(&revised)).unwrap();
    assert_eq!(reopened.unread().unwrap().text, "Until July.");
    assert!(reopened.undo(0));
    assert_eq!((&**reopened.graph(), reopened.unread()), (&before, None));
}

#[test]
fn one_undo_takes_back_a_revision() {
    let mut case = Case::new();
    case.say(&[("Until June.", FACT)]);
    let before = case.graph().clone();
    let contribution = case.0.investigation().contributions().last().unwrap().id.clone();
    case.0.update(Input::Revise { contribution, text: "Until July.".into() }, 0).unwrap();
    assert!(case.is_evidence("July") && !case.is_evidence("June"));
    case.0.update(Input::Undo, 0).unwrap();
    assert_eq!(case.graph(), &before);
}
