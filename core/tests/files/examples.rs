//! Scripted investigations that between them use every kind of event and change. No model wrote any part of them.

use confidence_core::{
    action::{Action, ConflictVerdict},
    derive::cause::Fit,
    filing::Meaning,
    format,
    graph::{Change, Chore, Confirmation, Inquiry, Outcome, Parked, Polarity, Rate, Reading, Topic},
    log::Investigation,
    quantity,
    turn::Input,
};

use crate::{
    fixture,
    person::{FACT, Person, cost, doubt, explanation, option},
};

pub fn choice() -> Investigation {
    let mut person = Person::opening(&[
        ("Our café’s oven keeps failing.", FACT),
        ("We could repair it", option("repair it")),
        ("or buy a new one.", option("buy a new one")),
        ("We must be baking again by Friday.", Meaning::Limit),
        doubt("Can the engineer come this week?"),
        doubt("Is the old oven still insured?"),
    ]);
    let (engineer, insured) = (person.id("engineer"), person.id("insured"));
    let (repair, buy) = (person.id("Repair it"), person.id("Buy a new"));
    person.act(Action::Ask(engineer.clone()));
    person.say(&[(
        "Yes, on Tuesday.",
        Meaning::Settles { unknown: engineer, polarity: Some(Polarity::Yes), sure: false },
    )]);
    person.act(Action::Confirm { node: person.id("engineer"), yes: true });
    person.say(&[cost("Repairs run to £150 a month.", 0), cost("A new oven is €4,000.", 1)]);
    let unit = |text| quantity::parse(text).remove(0).amount.unit.unwrap();
    let (from, to) = (unit("€1"), unit("£1"));
    person.act(Action::Dismiss(Topic::Rate { from: from.clone(), to: to.clone() }));
    person.act(Action::SetRate(Rate { from, to, factor: "0.85".parse().unwrap() }));
    person.act(Action::Dismiss(Topic::Horizon));
    person.act(Action::SetHorizon(Some(60)));
    person.act(Action::Dismiss(Topic::Figure(person.id("€4,000"))));
    person.act(Action::Edit { node: person.id("£150"), text: "Repairs run to £180 a month.".into() });
    person.say(&[("My partner wants to sell the café.", FACT)]);
    person.act(Action::RetractAnswer(person.investigation().contributions().last().unwrap().id.clone()));
    person.act(Action::Park { unknown: insured, why: Parked::FindingOut });
    person.act(Action::Dismiss(Topic::Sufficiency));
    person.act(Action::End(Outcome::NoDecision));
    person.act(Action::Resume(Inquiry::Choice));
    person.act(Action::End(Outcome::Chose(repair)));
    person.send(Input::Undo);
    person.act(Action::End(Outcome::Chose(buy)));
    person.send(Input::Undo);
    person.send(Input::Redo);
    person.narrate();
    person.engine.rename(Some("The oven".into()));
    person.investigation().clone()
}

pub fn cause() -> Investigation {
    let mut person = Person::opening(&[
        ("The cellar is damp and someone slipped on the stairs.", FACT),
        explanation("A pipe may be leaking."),
        explanation("Rain may be getting in."),
        doubt("Is it worse after rain?"),
        ("The gutters were cleared in May.", FACT),
    ]);
    let (pipe, rain, gutters) = (person.id("pipe"), person.id("Rain may"), person.id("gutters"));
    let opening = person.investigation().contributions().next().unwrap().id.clone();
    let chores = [
        Chore::Screen(opening),
        Chore::Explain,
        Chore::Test(pipe.clone()),
        Chore::Weigh(gutters.clone()),
        Chore::Draft(1),
    ];
    person.suggest([Change::SeekCause, Change::NoteDanger].into_iter().chain(chores.map(Change::Done)).collect());
    person
        .say(&[("The gutters have never been cleared.", Meaning::Conflicts { earlier: gutters.clone(), sure: false })]);
    person.act(Action::Dismiss(Topic::Confirm(gutters.clone())));
    person.act(Action::Confirm { node: gutters.clone(), yes: true });
    let later = person.id("never");
    person.act(Action::Dismiss(Topic::Conflict { earlier: gutters.clone(), later: later.clone() }));
    person.act(Action::SettleConflict {
        earlier: gutters,
        later: later.clone(),
        verdict: ConflictVerdict::EarlierWrong,
    });
    person.act(Action::SetFit { evidence: later, explanation: rain.clone(), fit: Fit::Fits });
    person.say(&[("The neighbour floods his yard.", FACT), ("The wall is wet at knee height.", FACT)]);
    person.act(Action::Retract(person.id("neighbour")));
    for outcome in [Outcome::NotEstablished, Outcome::BestGuess(vec![pipe])] {
        person.act(Action::End(outcome));
        person.act(Action::Resume(Inquiry::Cause));
    }
    person.act(Action::End(Outcome::CauseFound(vec![rain])));
    person.investigation().clone()
}

/// Starts from a fixture, and ends with an answer that is not yet read.
pub fn unread() -> Investigation {
    let mut person = Person::new(format::import(&fixture("product-launch.json")).unwrap());
    person.say(&[("The launch must wait for the audit.", Meaning::Limit)]);
    let source = person.graph().node(&person.id("audit")).unwrap().sources[0].clone();
    let reading = Reading::RuledOutBy(person.id("audit"));
    let waiting = Confirmation { node_id: "opt_launch_now".into(), reading, source };
    person.suggest(vec![Change::AddConfirmation(waiting)]);
    person.send(Input::Say("They will not sign.".into()));
    person.investigation().clone()
}
