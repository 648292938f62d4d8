//! What to ask about a choice: the options, what matters most, the limits, each missing cell, and the trade.

use super::{
    Decision, Obstacle, Trade, Uncountable,
    cells::{about_cell, about_factor},
    duration,
    gaps::lacks,
    goals, in_cell, placing,
    worksheet::the_figure,
};
use crate::{
    NodeId,
    control::Action,
    derive::question::{Choice, Question, QuestionKind},
    graph::{Aim, Edge, Graph, Kind, Node, Outcome, Relationship, Role, Row, Topic},
    quantity::format_value,
    source::words::{listed, quoted, shorten},
};

/// The most options that one question names.
const MOST_NAMED: usize = 8;

pub(super) fn name(graph: &Graph, id: &NodeId) -> String {
    quoted(&shorten(graph.label(id), 60))
}

/// What the options are or, once some have been taken down, whether they are right.
pub(in crate::derive) fn options(graph: &Graph) -> Option<Question> {
    let anchor = graph.anchor().filter(|_| graph.aim() == Some(Aim::Choice))?;
    let options: Vec<_> = graph.of_kind(Kind::Option).take(MOST_NAMED).collect();
    let names = listed(options.iter().map(|it| quoted(&it.label)), "or");
    let idle = Choice::new("The other is to leave things as they are", Action::AddIdleOption);
    let why = Choice::new("This is a why, not a choice", Action::SetAim(Aim::Cause));
    let again = Choice::new("No, I’ll list them", Action::DropAll(options.iter().map(|it| it.id.clone()).collect()));
    if options.len() > 1 {
        let text = format!("Is the choice between these: {names}?");
        let question = Question::new(
            QuestionKind::Confirm,
            &anchor.id,
            Topic::OptionsRead,
            text,
            "You can reword or add one at any time.",
        );
        let choices = [Choice::new("Yes, those are the options", Action::Dismiss(Topic::OptionsRead)), again];
        return Some(Question { ways_out: vec![why], ..question }.offering(choices));
    }
    let text = match options[..] {
        [] => {
            "What are your options? Give each in a few words, with “or” between them. Doing nothing may be one.".into()
        }
        _ => format!("One option is {names}. What are the others, in a few words each?"),
    };
    let question = Question::new(
        QuestionKind::Unknown,
        &anchor.id,
        Topic::Options,
        text,
        "Everything else is asked of each of them.",
    );
    Some(
        Question { ways_out: vec![why], ..question }.offering([idle, again].into_iter().filter(|_| options.len() == 1)),
    )
}

/// The next question of the worksheet, short of the trade.
pub(in crate::derive) fn next(graph: &Graph, decision: &Decision) -> Option<Question> {
    let is_new = |question: &Question| !graph.was_asked(&question.topic);
    // The totals cannot be held against a limit that has no sum, or whose sum is for each of something.
    let is_theirs_to_judge = |node: &&Node| match node.line_kind() {
        Some(kind) if kind.role() == Role::Limit && node.each().is_some() => node.is_live(),
        _ => node.kind == Kind::Constraint && node.is_live() && node.amount.is_none(),
    };
    let limits = graph.nodes().filter(is_theirs_to_judge).filter(|_| graph.aim().is_some());
    let limits = limits.filter(|_| decision.standing().nth(1).is_some());
    // A fixture brings its own questions, so an option that nobody has priced is not chased.
    let is_wanted = |question: &Question| match &question.topic {
        Topic::Cell(cell) if graph.aim().is_none() && graph.held() != Some(&question.topic) => {
            decision.option(&cell.option).is_some_and(|option| !option.figures.is_empty())
        }
        _ => true,
    };
    let ask = |topic| about_obstacle(graph, decision, topic).filter(is_new).filter(is_wanted);
    placing::question(graph, decision)
        .or_else(|| limits.map(|limit| about_limit(graph, decision, limit)).find(is_new))
        .or_else(|| ask(decision.obstacle_topic()?))
        // A figure that was skipped keeps back the leaning, but not the rest of the worksheet.
        .or_else(|| ask(decision.find_gap(graph).filter(|_| graph.aim().is_some())?))
}

fn about_limit(graph: &Graph, decision: &Decision, limit: &Node) -> Question {
    let topic = Topic::Limit(limit.id.clone());
    let rest = if graph.targets(&limit.id, Relationship::RulesOut).next().is_some() {
        "the other options"
    } else {
        "every option"
    };
    let text = format!("You said {}. Does that leave {rest} open?", quoted(&limit.label));
    let out = decision.standing().take(MOST_NAMED).map(|option| {
        let link = Action::Link(Edge::new(&limit.id, Relationship::RulesOut, &option.id));
        Choice::new(format!("No, it rules out {}", name(graph, &option.id)), link)
    });
    let choices = [Choice::new("Yes, none is ruled out", Action::Dismiss(topic.clone()))].into_iter().chain(out);
    let question = Question::new(QuestionKind::Confirm, &limit.id, topic, text, "Only you rule an option out.");
    Question { ways_out: Vec::new(), ..question }.offering(choices)
}

fn about_obstacle(graph: &Graph, decision: &Decision, topic: Topic) -> Option<Question> {
    let ask =
        |node, text: String, reason: &str| Question::new(QuestionKind::Unknown, node, topic.clone(), text, reason);
    let with_none = |question: Question, label| {
        Question { ways_out: Vec::new(), ..question }.offering([Choice::new(label, Action::Dismiss(topic.clone()))])
    };
    Some(match (&topic, decision.obstacle.as_ref()?) {
        (Topic::Priority, _) => {
            let text = "What matters most to you in this choice, apart from the money?".into();
            with_none(
                ask(&decision.node, text, "The cheaper option is not always the better one."),
                "Nothing, only the money",
            )
        }
        (Topic::Limits, _) => {
            let which = if graph.evidence().any(|it| it.role == Some(Role::Limit)) { "any other" } else { "a" };
            let text = format!(
                "Is there {which} hard limit: a most that you can spend, a least that you must earn, or anything else that must be so?"
            );
            with_none(ask(&decision.node, text, "An option that breaks one is out, however cheap."), "No hard limit")
        }
        (Topic::Cell(cell) | Topic::Blank(cell), _) => about_cell(graph, decision, cell, &topic),
        (Topic::Missing, _) => {
            let text = "Is anything missing from the sums? Think of fees or extras on top, savings, money that you have already paid, \
                something that would wear out and be paid for again, or a chance of a loss.";
            let sums: Vec<_> =
                decision.standing().take(MOST_NAMED).flat_map(|it| decision.describe(graph, it)).collect();
            let mut question = with_none(
                ask(&decision.node, text.into(), &format!("So far: {}", sums.join(" "))),
                "Nothing is missing",
            );
            let rows = [("Something would wear out", Row::Lasts), ("There is a chance of a loss", Row::Loss)];
            let rows = rows.into_iter().filter(|&(_, row)| {
                !graph.was_asked(&Topic::Row(row))
                    && decision.standing().all(|it| in_cell(graph, it, row).next().is_none())
                    && decision.standing().any(|it| lacks(graph, it, row))
            });
            question.choices.extend(rows.map(|(label, row)| Choice::new(label, Action::Dismiss(Topic::Row(row)))));
            question
        }
        (Topic::Horizon, obstacle) => {
            let text = "How long a horizon should this be judged over: how many years ahead matter to you?".into();
            let reason = match obstacle {
                Obstacle::Horizon => [Some(decision.verdict(graph)), decision.payback_sentence(graph)],
                _ => [Some("Some of the figures add up over time.".into()), None],
            };
            let choices = [12, 24, 36, 60, 120]
                .map(|months| Choice::new(duration(months.into()), Action::SetHorizon(Some(months))));
            ask(&decision.node, text, &reason.into_iter().flatten().collect::<Vec<_>>().join(" ")).offering(choices)
        }
        (Topic::Factor { figure, kind }, _) => about_factor(graph, decision, graph.node(figure)?, *kind)?,
        (Topic::Rate { from, to }, _) => {
            let one = shorten(&format_value(1.into(), Some(from)), 40);
            let reason = "The figures are in different units, and cannot be compared without a rate.";
            ask(&decision.node, format!("What rate should I use: how much is {one} in {to}?"), reason)
        }
        (_, Obstacle::Overlap(id)) => {
            let whose =
                graph.targets(id, Relationship::AppliesTo).next().map(|it| format!(" for {}", quoted(&it.label)));
            let text = format!("Can you narrow down the {}{}?", the_figure(graph.node(id)?), whose.unwrap_or_default());
            ask(
                id,
                text,
                "One end of that range favours one option and the other end another, so this figure decides it.",
            )
        }
        (_, Obstacle::Uncountable(Uncountable::TooLarge(id))) => ask(
            id,
            format!("What is the right figure for {}?", quoted(graph.label(id))),
            "As it stands it is too large to count.",
        ),
        _ => return None,
    })
}

/// Puts the price of a dearer option to the person, or asks which does best where money does not settle it.
pub(in crate::derive) fn trade(graph: &Graph, decision: &Decision) -> Option<Question> {
    (decision.trade == Trade::ToAsk).then_some(())?;
    let weigh = |label: String, option: &NodeId, is_best| {
        Choice::new(label, Action::Trade { option: Some(option.clone()), is_best })
    };
    let others = decision.standing().filter(|it| Some(&it.id) != decision.cheapest.as_ref()).take(MOST_NAMED);
    let mut choices: Vec<_> = others
        .map(|option| {
            let price = decision.premium(option).map(|it| format!("worth paying {}", decision.extra(it)));
            weigh(
                format!("{} is {}", name(graph, &option.id), price.as_deref().unwrap_or("best on that")),
                &option.id,
                true,
            )
        })
        .collect();
    let text = match &decision.cheapest {
        Some(cheapest) => {
            choices.push(weigh(format!("{} is best on that too", name(graph, cheapest)), cheapest, true));
            choices.push(weigh("No, the money decides".into(), cheapest, false));
            format!(
                "{} comes out best on money. You said {}. Is another option worth the extra?",
                name(graph, cheapest),
                goals(graph)
            )
        }
        None => format!("Money does not settle it. You said {}. Which option is best on that?", goals(graph)),
    };
    choices.push(Choice::new("I can’t say", Action::Trade { option: None, is_best: false }));
    // Once it has been answered in words, only a click is wanted.
    let kind = if graph.was_asked(&Topic::Trade) { QuestionKind::Confirm } else { QuestionKind::Unknown };
    let question =
        Question::new(kind, &decision.node, Topic::Trade, text, "Your answer goes on the record as the reason.");
    Some(Question { ways_out: Vec::new(), ..question }.offering(choices))
}

/// The wording, the standing and the endings on offer when there is nothing more to ask.
pub(in crate::derive) fn ending(graph: &Graph, decision: &Decision) -> (String, String, Vec<Choice>) {
    let names = listed(decision.standing().take(MOST_NAMED).map(|option| quoted(graph.label(&option.id))), "and");
    let more =
        if graph.aim().is_none() { ", such as a hard limit or something that matters more than money" } else { "" };
    let text = match decision.standing().count() {
        0 => "Is there another option, or a limit that could give?".into(),
        1 => format!("Could anything else change your mind about {names}, or is this enough to choose?"),
        _ => format!("Could anything else change the choice between {names}{more}, or is this enough to choose?"),
    };
    let choose = decision
        .standing()
        .map(|it| Choice::new(format!("Choose {}", name(graph, &it.id)), Action::End(Outcome::Chose(it.id.clone()))));
    let back = decision.obstacle_topic().map(|topic| Choice::new("Go back to what is missing", Action::Revisit(topic)));
    let choices = choose.chain(back).chain([Choice::new("End without deciding", Action::End(Outcome::NoDecision))]);
    (text, decision.verdict(graph), choices.collect())
}
