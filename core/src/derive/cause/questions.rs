//! What to ask in a search for a cause, once its open questions have been asked.

use super::{Rival, Rivals, SHORTLIST, open, trial};
use crate::{
    control::Action,
    derive::question::{Choice, Question, QuestionKind, end_unestablished},
    graph::{Aim, Asks, Graph, Inquiry, Job, Kind, Node, Origin, Parked, Polarity, Relationship, Topic},
    source::{
        sentences,
        words::{listed, quoted, shorten, spelling},
    },
};

/// After this many trials have failed, the person is asked whether to go on.
const MOST_TRIALS: usize = 8;
/// The most sentences or suspects that one question offers as buttons.
const MOST_BUTTONS: usize = 8;

/// An open question, with the ways to pass it.
pub(in crate::derive) fn open_question(graph: &Graph, unknown: &Node, mut question: Question) -> Question {
    question.text = open::wording(graph, unknown).unwrap_or(question.text);
    question.choices = vec![Choice::new(
        "Nothing that I know of",
        Action::Park { unknown: unknown.id.clone(), why: Parked::Unknowable },
    )];
    question.ways_out.retain(|way| way.action != question.choices[0].action);
    let is_first = unknown.asks == Some(Asks::Change) && graph.decision().is_none();
    question.ways_out.extend(is_first.then(|| Choice::new("This is a choice, not a why", Action::SetAim(Aim::Choice))));
    question
}

/// The first sentence is often only background, so the problem is never assumed.
pub(in crate::derive) fn problem(graph: &Graph) -> Option<Question> {
    let situation = graph.situation().filter(|_| graph.aim() == Some(Aim::Cause))?;
    let opening = graph.statement();
    let told = sentences(opening);
    let is_whole = situation.sources.first().is_some_and(|source| source.quote == opening);
    let choices = told.iter().take(MOST_BUTTONS).enumerate();
    let choices =
        choices.map(|(place, span)| Choice::new(shorten(&opening[span.clone()], 110), Action::SetProblem(place)));
    let reason = "The rest is background, and I will look through it for suspects.";
    let text = "Which of these is the problem itself?".into();
    (is_whole && told.len() > 1)
        .then(|| Question::new(QuestionKind::Confirm, &situation.id, Topic::Problem, text, reason).offering(choices))
}

/// What follows a trial before anything else: what its typed result was, and what the person found if it worked.
pub(in crate::derive) fn after_trial(graph: &Graph, rivals: &Rivals) -> Option<Question> {
    rivals.live().filter(|rival| rival.trial.is_some()).find_map(|rival| {
        let suspect = graph.node(&rival.id)?;
        let trial = trial::of(graph, suspect)?;
        if trial.is_open() && graph.was_asked(&Topic::Trial(suspect.id.clone())) {
            let said = graph.pointing_to(&trial.id, Relationship::Supports).last()?;
            let text = format!(
                "You said {}. So did that show {} to be the cause?",
                quoted(&said.label),
                quoted(&suspect.label)
            );
            return Some(Question {
                kind: QuestionKind::Confirm,
                text,
                check: None,
                ..about_trial(graph, rivals, suspect)
            });
        }
        (trial::has_worked(graph, suspect) && !suspect.is_firm()).then(|| found(suspect))
    })
}

/// A trial that works bears out what was changed, and not a model's story of why. So only a suspect in the person's own
/// words can be confirmed at a click.
fn found(suspect: &Node) -> Question {
    let is_quoted = suspect.sources.iter().any(|it| spelling(&it.quote).contains(&spelling(&suspect.label)));
    let is_own = suspect.origin != Origin::Engine || is_quoted;
    let text = if is_own {
        let name = quoted(&suspect.label);
        format!("What did you find? Say in your own words what the cause was, unless {name} says it all.")
    } else {
        "What did you find? Say in your own words what was causing it, as far as the trial showed.".into()
    };
    let reason = "A trial can work for another reason than the one suspected, so your words go on the record.";
    let question = Question::new(QuestionKind::Confirm, &suspect.id, Topic::Found(suspect.id.clone()), text, reason);
    let mistaken = Choice::new(
        "It did not work after all",
        Action::Report { explanation: suspect.id.clone(), result: Polarity::No },
    );
    Question { ways_out: vec![mistaken], ..question }
        .offering(is_own.then(|| Choice::new("That says it all", Action::ConfirmCause(suspect.id.clone()))))
}

/// The next trial or, where nobody has ranked the suspects, which of them to try.
pub(in crate::derive) fn next_trial(graph: &Graph, rivals: &Rivals) -> Option<Question> {
    let failed = rivals.explanations.iter().filter(|rival| rival.is_out() && rival.trial.is_some()).count();
    if graph.ending(Inquiry::Cause).is_some() || rivals.confirmed().next().is_some() || failed >= MOST_TRIALS {
        return None;
    }
    let suspects: Vec<_> = rivals.to_try().filter_map(|rival| graph.node(&rival.id)).take(MOST_BUTTONS).collect();
    match suspects[..] {
        [] => None,
        [best, ..] if best.origin == Origin::Engine && best.advice.is_none() => Some(pick(graph, &suspects)),
        [best, ..] => Some(about_trial(graph, rivals, best)),
    }
}

fn pick(graph: &Graph, suspects: &[&Node]) -> Question {
    let text = "Which of these is most worth testing? Or type a suspect of your own.".into();
    let reason = "They are the changes and contrasts that you named. The cause is usually behind one of them.";
    let reason = reason.to_owned() + lack_of_ideas(graph);
    let question = Question::new(QuestionKind::Unknown, &suspects[0].id, Topic::Pick, text, reason);
    let none = Choice::new("None of these", Action::DropAll(suspects.iter().map(|it| it.id.clone()).collect()));
    let choices = suspects.iter().map(|it| Choice::new(shorten(&it.label, 110), Action::Try(it.id.clone())));
    Question { ways_out: vec![none, end_unestablished()], ..question }.offering(choices)
}

/// Says so if the adviser was asked for causes, and no reply of its held one.
fn lack_of_ideas(graph: &Graph) -> &'static str {
    let is_lacking = graph.was_advised(&Job::Causes) && graph.of_kind(Kind::Explanation).all(|it| it.advice.is_none());
    if is_lacking { " The model’s replies held no usable cause, so try another model." } else { "" }
}

pub(in crate::derive) fn about_trial(graph: &Graph, rivals: &Rivals, suspect: &Node) -> Question {
    let id = || suspect.id.clone();
    let clue = rivals.rival(&suspect.id).and_then(|rival| graph.node(rival.supported_by.last()?));
    let grounds = clue.map(|clue| format!("It would fit {}. ", quoted(&clue.statement()))).unwrap_or_default();
    let reason = format!("{grounds}It is only a suspect until you have tried it. {}", trial::SAFETY);
    let question =
        Question::new(QuestionKind::Trial, &suspect.id, Topic::Trial(id()), trial::question(suspect), reason);
    let results = [("Yes", Polarity::Yes), ("No", Polarity::No)];
    // A trial that showed nothing either way must have a button, or it is answered "No" and rules out the true cause.
    let put_off = [
        ("I couldn’t tell", Parked::Unknowable),
        ("I’ll try it and come back", Parked::FindingOut),
        ("I can’t try that", Parked::Skipped),
    ];
    let put_off = put_off.map(|(label, why)| Choice::new(label, Action::PutOff { explanation: id(), why }));
    // No model ranks well enough to be believed on its first pick, and the person often knows better.
    let others = rivals.to_try().filter(|it| it.id != suspect.id).take(SHORTLIST - 1);
    let others = others
        .map(|it| Choice::new(format!("Try first: {}", shorten(graph.label(&it.id), 70)), Action::Try(it.id.clone())));
    let ways_out = put_off.into_iter().chain([Choice::new("I know it’s not that", Action::Drop(id()))]);
    let ways_out = ways_out.chain(others).chain([end_unestablished()]);
    Question { ways_out: ways_out.collect(), ..question }
        .offering(results.map(|(label, result)| Choice::new(label, Action::Report { explanation: id(), result })))
}

/// The wording, the standing and the endings on offer when there is nothing more to ask. "Cause found" is among them
/// only for what the person has confirmed.
pub(in crate::derive) fn ending(graph: &Graph, rivals: &Rivals) -> (String, String, Vec<Choice>) {
    use crate::graph::Outcome::CauseFound;
    let names = |rivals: &[&Rival]| listed(rivals.iter().map(|it| quoted(graph.label(&it.id))), "and");
    let button = |verb: &str, rival: &Rival, action| {
        Choice::new(format!("{verb}: {}", shorten(graph.label(&rival.id), 110)), action)
    };
    let confirmed: Vec<_> = rivals.confirmed().collect();
    if !confirmed.is_empty() {
        let found = confirmed.iter().map(|it| button("Cause found", it, Action::End(CauseFound(vec![it.id.clone()]))));
        let all = CauseFound(confirmed.iter().map(|it| it.id.clone()).collect());
        let together = (confirmed.len() > 1).then(|| Choice::new("These act together", Action::End(all)));
        let text = "Shall I record this as the cause? If there is more to it, type that first.".into();
        return (
            text,
            format!("You confirmed {}.", names(&confirmed)),
            found.chain(together).chain([end_unestablished()]).collect(),
        );
    }
    let shortlist: Vec<_> = rivals.shortlist().collect();
    let standing = match &shortlist[..] {
        [] if rivals.explanations.is_empty() => {
            format!("I have no further question to suggest.{}", lack_of_ideas(graph))
        }
        [] => "Every suspect so far is ruled out, so the cause is something else.".into(),
        left => {
            format!("The cause is not established. Still suspected: {}. It may also be something else.", names(left))
        }
    };
    let again = shortlist
        .iter()
        .map(|it| button(if it.trial.is_some() { "Report on" } else { "Try" }, it, Action::Try(it.id.clone())));
    let text = "Have you noticed anything else that could bear on this, or is this enough for now?".into();
    (text, standing, again.chain([end_unestablished()]).collect())
}
