//! Scripted investigations that between them use every kind of event and change. No model wrote any part of them.

use confidence_core::{
    action::{Action, ConflictVerdict},
    derive::{cause::Fit, decision::placing::Placing},
    filing::Meaning,
    format,
    graph::{
        Advice, Asks, Cell, Change, Chore, Confirmation, Inquiry, Job, Kind, LineKind, Node, Origin, Outcome, Parked,
        Polarity, Rate, Reading, Row, Status, Topic,
    },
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

/// A search for a cause, through the open questions and three trials.
pub fn trials() -> Investigation {
    let mut person = Person::new(Investigation::default());
    person.converse(&["We keep hens. They have stopped laying.", "[Find the cause]"]);
    person.converse(&["We changed their feed. We moved the coop.", "Only the older hens have stopped."]);
    person.converse(&["[Nothing]", "[Skip]", "We wormed them, and it made no difference.", "[find out]"]);
    person.converse(&["[They have stopped]", "A fox is frightening them"]);
    let (fox, coop) = (person.graph().of_kind(Kind::Explanation).next_back().unwrap().clone(), person.id("coop."));
    let advice = Some(Advice { rank: Some(0), fits: vec![coop], against: vec![person.id("wormed")] });
    let asked = Node::new("q99".into(), Kind::Unknown, Status::Unknown, "Where do they spend the day?");
    let jobs = [Job::Survey, Job::Causes, Job::FollowUp, Job::Examine(fox.id.clone())];
    let ideas = [
        Change::update(&fox, |node| (node.advice, node.check) = (advice, Some("Look for tracks.".into()))),
        Change::add(Node { origin: Origin::Engine, asks: Some(Asks::FollowUp), ..asked }),
    ];
    let done = jobs.map(|job| Change::Done(Chore::Advise { job, inputs: "0123456789abcdef".into() }));
    person.suggest(ideas.into_iter().chain(done).collect());
    person.converse(&["Under the hedge.", "There are no tracks.", "[No]", "[feed]", "[come back]", "[coop]", "[Yes]"]);
    person.converse(&["They were laying under the hedge.", "[Cause found]"]);
    person.investigation().clone()
}

/// A choice whose worksheet has every kind of line, ended by a trade.
pub fn worksheet() -> Investigation {
    let mut person = Person::new(Investigation::default());
    person.converse(&["The van is worn out.", "We are a small firm.", "[Make a choice]", "Mend it or lease one"]);
    person.converse(&["Never letting a customer down", "It must carry a pallet.", "Thanks for asking.", "[Yes]"]);
    person.converse(&["£2,400", "It is hard to put a figure on it.", "None", "30p a mile", "8,000 miles a year"]);
    person.converse(&["The dealer wants €400 a month for 3 years.", "It may go up.", "[Yes]", "1.2"]);
    person.converse(&["[for any of them]", "4 years", "The garage also wants £90.", "I forgot that before."]);
    person.converse(&["[For “Mend it”]", "[A one-off cost]"]);
    let [mend, lease] = ["Mend it", "Lease one"].map(|label| person.id(label));
    for typed in ["1.2", "None"] {
        let said = person.investigation().contributions().find(|said| said.text == typed).unwrap();
        person.act(Action::RetractAnswer(said.id.clone()));
    }
    person.converse(&["£1 is €1.15"]);
    person.act(Action::Dismiss(Topic::Row(Row::Lasts)));
    for (option, row, text) in [
        (&lease, Row::UpFront, "none"),
        (&mend, Row::Lasts, "2 years"),
        (&lease, Row::Lasts, "none"),
        (&mend, Row::Loss, "£1,500, with a 20% chance"),
        (&lease, Row::Loss, "none"),
        (&lease, Row::MoneyIn, "£10 a month after 6 months"),
    ] {
        person.act(Action::Fill { cell: Cell::new(option, row), text: text.into() });
    }
    let mut loan = None;
    for (words, kind, option) in [
        ("Its tyres are £200 a year more.", LineKind::Extra, Some(&mend)),
        ("It would fetch £700.", LineKind::BackAtEnd, Some(&mend)),
        ("We gave the garage £150.", LineKind::PaidTowards, Some(&mend)),
        ("Labour is £800 of that.", LineKind::Included, Some(&mend)),
        ("We would borrow £2,000.", LineKind::Loan, Some(&mend)),
        ("The bank charges 7%.", LineKind::Interest, Some(&mend)),
        ("It would run for 24 months.", LineKind::Term, Some(&mend)),
        ("They hold £1,000 until the end.", LineKind::Deposit, Some(&lease)),
        ("The tow cost £120.", LineKind::Spent, None),
        ("Our turnover is £90,000 a year.", LineKind::Aside, None),
        ("We can find £40,000 in all.", LineKind::MostInAll, None),
        ("We can find £9,000 now.", LineKind::Most, None),
        ("It must bring in £0 or more.", LineKind::Least, None),
    ] {
        person.say(&[cost(words, 0)]);
        let (figure, options) = (person.id(words), option.into_iter().cloned().collect());
        let of = loan.clone().filter(|_| kind.is_factor());
        loan = Some(figure.clone()).filter(|_| kind == LineKind::Loan).or(loan);
        person.act(Action::Place(vec![Placing { figure, kind: Some(kind), options, of, ..Placing::default() }]));
    }
    person.converse(&["We lost two jobs last month.", "[is worth]", "[Choose “Lease one”]"]);
    person.act(Action::GiveReason("We cannot have another breakdown.".into()));
    person.narrate();
    person.investigation().clone()
}
