//! Conflicts, confirmations, steering and corrections, with their flags and findings.

use confidence_core::{
    NodeId,
    action::{Action, ConflictVerdict},
    derive::{
        cause::{Fit, Standing},
        question::QuestionKind,
    },
    filing::Meaning,
    graph::{Outcome, Parked, Polarity, Relationship, Status, Topic},
};

use crate::case::{Case, FACT, GUESS};

fn retract_last_answer(case: &mut Case) {
    let last = case.0.investigation().contributions().next_back().unwrap().id.clone();
    case.act(Action::RetractAnswer(last));
}

/// Slow suppliers, weakened by a no to its test, and too few staff.
fn diagnosis() -> (Case, [NodeId; 3]) {
    let mut case = Case::new();
    let (suppliers, staff) = (case.explanation("Slow suppliers"), case.explanation("Too few staff"));
    let test = case.doubt("Do parts come late?");
    case.link(&suppliers, Relationship::ExpectsYes, &test);
    case.settle(&test, "Parts are on time.", Polarity::No);
    assert_eq!(case.standing(&suppliers), Standing::Weakened);
    (case, [suppliers, staff, test])
}

#[test]
fn each_verdict_on_a_conflict_leaves_the_right_evidence() {
    for (verdict, stands) in
        ConflictVerdict::ALL.into_iter().zip([[false, true], [false, true], [true, false], [true, true]])
    {
        let mut case = Case::new();
        let earlier = case.add("The van is red.", FACT);
        let later = case.add("The van is blue.", Meaning::Conflicts { earlier: earlier.clone(), sure: true });
        assert_eq!(case.question().kind, QuestionKind::Conflict);
        case.act(Action::SettleConflict { earlier, later, verdict });
        assert_eq!(["red", "blue"].map(|words| case.is_evidence(words)), stands);
        assert_eq!(case.question().kind, QuestionKind::Sufficiency);
    }
}

#[test]
fn a_question_outlives_its_superseded_answer() {
    let (mut case, [suppliers, _, test]) = diagnosis();
    let later = case.add("Parts are late now.", Meaning::Conflicts { earlier: test.clone(), sure: true });
    assert!(case.standing(&suppliers) != Standing::Weakened, "a disputed answer weakens nothing");
    case.act(Action::SettleConflict { earlier: test.clone(), later, verdict: ConflictVerdict::Changed });
    assert_eq!(
        (case.node(&test).status, case.node(&test).value.as_deref()),
        (Status::Resolved, Some("Parts are late now."))
    );
    assert!(case.graph().nodes().any(|it| it.status == Status::Superseded && it.label.contains("on time")));
    assert!(
        !case.is_evidence("on time") && case.is_evidence("late now") && case.standing(&suppliers) != Standing::Weakened
    );
}

#[test]
fn an_answer_is_later_than_a_fact_although_its_question_is_older() {
    let mut case = Case::new();
    let (later, earlier) = (case.doubt("Is it red?"), case.add("It is blue.", FACT));
    case.settle(&later, "It is red.", Polarity::Yes);
    case.link(&later, Relationship::Contradicts, &earlier);
    assert_eq!(case.question().topic, Topic::Conflict { earlier, later });
}

#[test]
fn an_unsure_reading_waits_for_a_yes_and_is_asked_once() {
    let unsure = || {
        let mut case = Case::new();
        let unknown = case.doubt("Will they sign?");
        case.say(&[("It looks fine.", Meaning::Settles { unknown: unknown.clone(), polarity: None, sure: false })]);
        assert_eq!(case.question().kind, QuestionKind::Confirm);
        (case, unknown)
    };
    for (yes, status) in [(true, Status::Resolved), (false, Status::Unknown)] {
        let (mut case, node) = unsure();
        case.act(Action::Confirm { node: node.clone(), yes });
        assert_eq!((case.node(&node).status, case.question().kind), (status, QuestionKind::Sufficiency));
        assert_eq!(case.graph().findings().filter(|it| it.text == "It looks fine.").count(), 1);
    }
    let (mut case, unknown) = unsure();
    case.say(&[("Hard to say.", GUESS)]);
    assert_eq!(case.question().kind, QuestionKind::Sufficiency);
    case.settle(&unknown, "They signed.", Polarity::Yes);
    case.act(Action::Reopen(unknown));
    assert_eq!(case.graph().confirmations().count(), 0);
}

#[test]
fn nothing_is_asked_twice_unless_the_person_brings_it_back() {
    let mut case = Case::new();
    let [first, second] = ["Who?", "When?"].map(|words| case.doubt(words));
    assert_eq!(case.question().node_id, first);
    case.say(&[("Hard to say.", GUESS)]);
    assert_eq!(case.question().node_id, second);
    case.act(Action::Park { unknown: second.clone(), why: Parked::FindingOut });
    assert!(case.question().reason.contains("2 things that could matter"));
    for unknown in [second, first] {
        case.act(Action::Ask(unknown.clone()));
        assert_eq!(case.question().node_id, unknown);
    }
}

#[test]
fn every_way_of_correcting_an_answer_brings_back_what_it_weakened() {
    for way in 0..5 {
        let (mut case, [suppliers, _, test]) = diagnosis();
        match way {
            0 => case.act(Action::Edit { node: test, text: "Some are late.".into() }),
            1 => case.act(Action::Reopen(test)),
            2 => case.act(Action::Retract(test)),
            3 => retract_last_answer(&mut case),
            _ => case.act(Action::SetFit { evidence: test, explanation: suppliers.clone(), fit: Fit::SaysNothing }),
        }
        assert!(case.standing(&suppliers) != Standing::Weakened, "way {way}");
        assert_eq!((case.node(&suppliers).flagged, case.is_evidence("on time")), (way < 4, way == 4), "way {way}");
    }
}

#[test]
fn a_fact_only_weakens_and_rewording_it_flags_what_it_was_linked_to() {
    let (mut case, [_, staff, _]) = diagnosis();
    let fact = case.add("The rota is full.", GUESS);
    case.link(&fact, Relationship::CountsAgainst, &staff);
    case.act(Action::Accept(fact.clone()));
    assert!(case.standing(&staff) == Standing::Weakened && case.graph().findings().all(|it| !it.hedged));
    case.act(Action::Edit { node: fact, text: "The rota has gaps.".into() });
    assert!(case.node(&staff).flagged && !case.is_evidence("full") && case.is_evidence("gaps"));
    case.act(Action::Accept(staff.clone()));
    assert_eq!((case.node(&staff).flagged, case.node(&staff).status), (false, Status::Provisional));
}

#[test]
fn questions_split_come_back_and_merge() {
    let mut case = Case::new();
    let (wide, other) = (case.doubt("Who and when?"), case.doubt("Where?"));
    assert!(case.refuses(Action::Edit { node: other.clone(), text: "who and when".into() }));
    case.act(Action::Split { unknown: wide.clone(), questions: vec!["Who?".into(), "When?".into()] });
    assert_eq!((case.node(&wide).status, case.graph().unsettled().count()), (Status::Superseded, 3));
    retract_last_answer(&mut case);
    assert_eq!((case.node(&wide).status, case.graph().unsettled().count()), (Status::Unknown, 2));
    case.act(Action::Merge { keep: wide.clone(), drop: other });
    assert_eq!((case.graph().unsettled().count(), case.node(&wide).sources.len()), (1, 2));
}

#[test]
fn a_contrast_names_what_tells_two_apart_and_a_conclusion_can_be_undercut() {
    let (mut case, [suppliers, staff, test]) = diagnosis();
    let (both, idle) = (case.doubt("Is there a queue?"), case.add("It is March.", FACT));
    case.link(&suppliers, Relationship::ExpectsYes, &both);
    case.link(&staff, Relationship::ExpectsYes, &both);
    let contrast = case.rivals().contrast(case.graph(), [&suppliers, &staff]).unwrap();
    assert_eq!(contrast.tests.iter().map(|it| it.tells_apart()).collect::<Vec<_>>(), [true, false]);
    assert_eq!(contrast.differing, [(test.clone(), [Fit::Conflicts, Fit::SaysNothing])]);
    assert!(contrast.shared.iter().all(|(clue, _)| *clue != idle));
    case.act(Action::Drop(suppliers.clone()));
    assert!(case.refuses(Action::End(Outcome::CauseFound(vec![suppliers]))));
    case.act(Action::End(Outcome::BestGuess(vec![staff])));
    assert!(!case.rivals().undercut);
    case.act(Action::Reopen(test));
    assert!(case.rivals().undercut);
}
