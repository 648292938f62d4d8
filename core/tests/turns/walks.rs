//! Seeded walks through whatever the questions offer, unaided and with a SCRIPTED reader and adviser that talk nonsense.

use confidence_core::{
    action::Action,
    derive::{
        cause::Standing,
        decision::unplaced,
        question::{Question, QuestionKind},
    },
    format,
    graph::{Aim, Kind, Topic},
    source::{clauses, is_question},
    turn::{Engine, Input, Manner, Reader},
};

use crate::scripted::{Dice, settle};

const OPENINGS: [&str; 5] = [
    "Should we repair it for £600 or replace it for £3,000?",
    "I cannot make up my mind.",
    "We moved in May. The cellar is damp, and it smells. Why?",
    "The pump leaks.",
    "Rent is £900 a month. I have €20,000 saved. Lease or buy?",
];
const CLUES: [&str; 6] = [
    "It only happens after rain.",
    "I don't know. The gutter was replaced in June.",
    "Maybe, but the neighbour built a patio; it slopes our way.",
    "We tried a dehumidifier and it made no difference.",
    "Yes, I am sure that is the cause.",
    "No, that is impossible.",
];
const SUMS: [&str; 16] = [
    "Walk or cycle",
    "£450",
    "about 900",
    "£30 a month for 2 years",
    "£8,000 to £9,500",
    "€200 a year",
    "12p a mile",
    "£52 a day",
    "3 days a week",
    "15%",
    "5 years",
    "1.2",
    "£1k5",
    "£100 plus a £50 fee. It lasts 2 years.",
    "Nothing",
    "Who knows?",
];

fn begin(seed: u64, manner: Manner, is_aided: bool) -> (Engine, Dice, Input) {
    let mut engine = Engine::new(Default::default(), manner);
    engine.update(Input::UseReader(if is_aided { Reader::Ready } else { Reader::Absent }), 0).unwrap();
    engine.update(Input::UseAdviser(is_aided), 0).unwrap();
    let mut dice = Dice(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let opening = Input::Say((*dice.pick(&OPENINGS)).into());
    println!("seed {seed}");
    (engine, dice, opening)
}

fn press(question: &Question, dice: &mut Dice) -> Input {
    let buttons: Vec<_> = question.choices.iter().chain(&question.ways_out).collect();
    Input::Act(dice.pick(&buttons).action.clone())
}

#[test]
fn every_button_works_and_moves_on_and_the_backup_reopens() {
    let mut topics = std::collections::HashSet::new();
    for seed in 1..=150 {
        let (mut engine, mut dice, mut input) = begin(seed, Manner::Waiting, seed % 3 == 0);
        let mut before: Option<Question> = None;
        for _ in 0..30 {
            println!("  {:?} {input:?}", before.as_ref().map(|it| &it.text));
            let was_pressed = matches!(input, Input::Act(_));
            settle(&mut engine, input, |need| dice.supply(need));
            assert!(
                engine.failure().is_none() && engine.investigation().unread().is_none(),
                "the words were not filed"
            );
            let (graph, assessment) = (engine.investigation().graph(), engine.assessment());
            let has_leaning = assessment.decision.as_ref().is_some_and(|it| it.leaning.is_some());
            assert!(!has_leaning || unplaced(graph).next().is_none(), "a leaning with a sum uncounted");
            let Some(question) = &assessment.question else {
                assert!(!graph.endings().is_empty(), "no question and no ending");
                break;
            };
            assert!(!was_pressed || before.as_ref() != Some(question), "the button changed nothing");
            assert!(!question.choices.is_empty() || !question.ways_out.is_empty(), "no way on from {question:?}");
            topics.insert(std::mem::discriminant(&question.topic));
            let types = question.kind == QuestionKind::Unknown && dice.roll(3) > 0 || dice.roll(6) == 0;
            let words = if graph.aim() == Some(Aim::Cause) { &CLUES[..] } else { &SUMS[..] };
            input = if types { Input::Say((*dice.pick(words)).into()) } else { press(question, &mut dice) };
            before = Some(question.clone());
        }
        let reopened = Engine::new(format::import(&format::backup(engine.investigation())).unwrap(), Manner::Waiting);
        assert!(reopened.investigation().graph() == engine.investigation().graph(), "seed {seed}");
        assert_eq!(reopened.assessment(), engine.assessment(), "seed {seed}");
    }
    assert!(topics.len() >= 18, "the walks met only {} sorts of question", topics.len());
}

#[test]
fn no_reply_of_a_model_confirms_or_rules_out_and_no_statement_is_lost() {
    let mut suspects = 0;
    for seed in 1..=40 {
        let (mut engine, mut dice, mut input) =
            begin(seed, if seed % 2 == 0 { Manner::Watching } else { Manner::Waiting }, true);
        let mut said = Vec::new();
        for _ in 0..14 {
            println!("  {:?} {input:?}", engine.assessment().question.as_ref().map(|it| &it.text));
            said.extend(if let Input::Say(text) | Input::Volunteer(text) = &input { Some(text.clone()) } else { None });
            settle(&mut engine, input, |need| dice.supply(need));
            let (graph, assessment) = (engine.investigation().graph(), engine.assessment());
            let is_settled = |standing| matches!(standing, Standing::Confirmed | Standing::RuledOut);
            assert!(!assessment.rivals.explanations.iter().any(|it| is_settled(it.standing)));
            let cited = graph.nodes().filter(|it| it.is_shown() && it.kind != Kind::State && it.asks.is_none());
            let cited = cited.flat_map(|it| &it.sources).map(|it| it.quote.as_str());
            let kept: Vec<_> = graph.findings().map(|it| it.text.as_str()).chain(cited).collect();
            let stated = said.iter().flat_map(|text| clauses(text).into_iter().map(|clause| &text[clause]));
            for phrase in stated.filter(|it| !is_question(it) && *it != "I don't know.").flat_map(|it| it.split(", ")) {
                assert!(kept.iter().any(|it| it.contains(phrase)), "{phrase:?} is lost");
            }
            let Some(question) = &assessment.question else { break };
            let clue = (*dice.pick(&CLUES)).to_owned();
            input = match question.topic {
                Topic::Aim | Topic::Options | Topic::OptionsRead => Input::Act(Action::SetAim(Aim::Cause)),
                _ if dice.roll(4) == 0 => Input::Volunteer(clue),
                _ => Input::Say(clue),
            };
        }
        suspects += engine.assessment().rivals.explanations.len();
    }
    assert!(suspects > 40, "the adviser made only {suspects} suggestions");
}
