//! The next question: a conflict, then a reading to confirm, then the method's next step or the unknown with the most
//! to tell, then whether enough is known. Each is asked once, unless the person brings it back.

use serde::Serialize;

use super::{
    cause::{self, Rivals, trial},
    decision::{self, Decision, DecisionState},
    priority::Priorities,
    sufficiency,
};
use crate::{
    NodeId,
    control::{Action, ConflictVerdict},
    graph::{Aim, Confirmation, Graph, Inquiry, Node, Outcome, Parked, Polarity, Reading, Role, Topic},
    log::Asked,
    quantity::{Amount, Period},
    source::{
        alternatives,
        words::{asks_yes_or_no, is_nothing, listed, quoted, spelling, words},
    },
};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Question {
    pub node_id: NodeId,
    pub kind: QuestionKind,
    pub text: String,
    pub reason: String,
    pub topic: Topic,
    /// A cheap way to find out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub check: Option<String>,
    /// Answers that take one click and no model.
    pub choices: Vec<Choice>,
    /// Ways to move on without answering.
    pub ways_out: Vec<Choice>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum QuestionKind {
    Unknown,
    Trial,
    Sufficiency,
    Conflict,
    Confirm,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Choice {
    pub label: String,
    pub action: Action,
}

impl Choice {
    pub(super) fn new(label: impl Into<String>, action: Action) -> Self {
        Self { label: label.into(), action }
    }
}

impl Question {
    pub(super) fn new(
        kind: QuestionKind,
        node: &NodeId,
        topic: Topic,
        text: String,
        reason: impl Into<String>,
    ) -> Self {
        let skip = (kind != QuestionKind::Sufficiency).then(|| Choice::new("Skip", Action::Dismiss(topic.clone())));
        let ways_out = skip.into_iter().collect();
        Self {
            node_id: node.clone(),
            kind,
            text,
            reason: reason.into(),
            topic,
            check: None,
            choices: Vec::new(),
            ways_out,
        }
    }

    pub(super) fn offering(self, choices: impl IntoIterator<Item = Choice>) -> Self {
        Self { choices: choices.into_iter().collect(), ..self }
    }

    /// Whether it asks for more than whether enough is known.
    pub(crate) fn is_real(&self) -> bool {
        self.kind != QuestionKind::Sufficiency
    }

    /// The button that typed words spell out: its whole label, or the "yes", "no" or "nothing" that begins it.
    pub(crate) fn spelt_by(&self, typed: &str) -> Option<&Choice> {
        let typed = spelling(typed);
        let opens_it = |choice: &&Choice| {
            let first = words(&choice.label).next().unwrap_or_default();
            (typed == "yes" && (first == typed || matches!(choice.action, Action::ConfirmCause(_))))
                || (is_nothing(&first) && is_nothing(&typed))
        };
        let exact = self.choices.iter().chain(&self.ways_out).find(|choice| spelling(&choice.label) == typed);
        // "No" to "does that leave every option open?" does not say which is out.
        let mut opened = self.choices.iter().filter(opens_it);
        exact.or_else(|| opened.next().filter(|_| !matches!(self.topic, Topic::Limit(_))))
    }

    pub fn asked(&self) -> Asked {
        Asked { topic: self.topic.clone(), text: self.text.clone() }
    }
}

pub(super) fn end_unestablished() -> Choice {
    Choice::new("End here: not established", Action::End(Outcome::NotEstablished))
}

pub(super) fn next(graph: &Graph, decision: Option<&Decision>, rivals: &Rivals) -> Option<Question> {
    let priorities = Priorities { graph, decision, rivals };
    let is_new = |question: &Question| !graph.was_asked(&question.topic);
    let is_searching = graph.seeks_cause() && graph.ending(Inquiry::Cause).is_none();
    let choosing = decision.filter(|decision| decision.state != DecisionState::Decided);
    let is_over = match decision {
        Some(_) => choosing.is_none() && !(is_searching && graph.aim() == Some(Aim::Cause)),
        None => graph.ending(Inquiry::Cause).is_some(),
    };
    // A choice that hangs on a cause waits for it.
    let choosing = choosing.filter(|_| !(is_searching && graph.aim() == Some(Aim::Cause)));
    let has_sums = decision.is_some() || graph.aim().is_none();
    let conflict = || graph.conflicts().map(|(earlier, later)| about_conflict(earlier, later)).find(is_new);
    let direction = || graph.nodes().filter_map(|node| about_direction(graph, node)).find(is_new);
    let anytime: [&dyn Fn() -> Option<Question>; 5] = [
        &conflict,
        &|| graph.confirmations().filter_map(|waiting| about_reading(graph, waiting)).find(is_new),
        &direction,
        &|| graph.nodes().filter(|_| has_sums).filter_map(about_ambiguity).find(is_new),
        &|| cause::questions::after_trial(graph, rivals).filter(|_| is_searching),
    ];
    let inquiry: [&dyn Fn() -> Option<Question>; 8] = [
        &|| about_aim(graph),
        &|| decision::questions::options(graph).filter(is_new),
        &|| decision::questions::next(graph, choosing?),
        &|| priorities.best().map(|unknown| about_unknown(&priorities, unknown)),
        &|| decision::questions::trade(graph, choosing?),
        &|| cause::questions::problem(graph).filter(|it| is_searching && is_new(it)),
        &|| cause::questions::next_trial(graph, rivals),
        &|| sufficiency::question(&priorities),
    ];
    let on_offer = || anytime.iter().chain(inquiry.iter().filter(|_| !is_over)).filter_map(|source| source());
    let held = match graph.held() {
        Some(Topic::Unknown(_)) => graph.focus().map(|unknown| about_unknown(&priorities, unknown)),
        Some(topic @ Topic::Trial(id)) => {
            let suspect = graph.node(id).filter(|_| is_searching && rivals.rival(id).is_some_and(|it| it.is_to_try));
            // Only the person's own correction can raise one of these meanwhile, and that comes first.
            let raised = || conflict().or_else(direction);
            let result = || cause::questions::after_trial(graph, rivals).filter(|it| it.topic == *topic);
            suspect.map(|suspect| {
                raised().or_else(result).unwrap_or_else(|| cause::questions::about_trial(graph, rivals, suspect))
            })
        }
        Some(topic) => on_offer().find(|question| question.topic == *topic),
        None => None,
    };
    held.or_else(|| on_offer().next())
}

/// One click says what no form of words can. Where the opening lists alternatives, it can accept those too.
fn about_aim(graph: &Graph) -> Option<Question> {
    let situation = graph.situation().filter(|_| graph.aim() == Some(Aim::Untold) && graph.decision().is_none())?;
    let named = alternatives::in_opening(graph.statement());
    let offered = named.iter().map(|option| match &option.sum {
        Some(sum) => format!("{} (costs {})", quoted(&option.label), sum.amount),
        None => quoted(&option.label),
    });
    let between = (!named.is_empty())
        .then(|| Choice::new(format!("Choose between {}", listed(offered, "and")), Action::TakeOptions(Role::Cost)));
    let is_priced = named.iter().any(|option| option.sum.is_some());
    let as_gains = is_priced
        .then(|| Choice::new("The same, but those sums are what they bring in", Action::TakeOptions(Role::Gain)));
    let other = if named.is_empty() { "Make a choice" } else { "Make a different choice" };
    let aims = [("Find the cause", Aim::Cause), (other, Aim::Choice)]
        .map(|(label, aim)| Choice::new(label, Action::SetAim(aim)));
    let text = "Are you trying to find the cause of something, or to make a choice?".into();
    let question =
        Question::new(QuestionKind::Confirm, &situation.id, Topic::Aim, text, "The two need different questions.");
    Some(Question { ways_out: Vec::new(), ..question }.offering(between.into_iter().chain(as_gains).chain(aims)))
}

/// The one-click questions that wait about a node, even those that the person has skipped.
pub fn waiting_on(graph: &Graph, node: &Node) -> Vec<Question> {
    let conflicts = graph.conflicts().filter(|(earlier, later)| earlier.id == node.id || later.id == node.id);
    let reading = graph.confirmations().find(|waiting| waiting.node_id == node.id);
    let conflicts = conflicts.map(|(earlier, later)| about_conflict(earlier, later));
    conflicts.chain(reading.and_then(|waiting| about_reading(graph, waiting))).chain(about_ambiguity(node)).collect()
}

fn about_unknown<'a>(priorities: &Priorities<'a>, unknown: &'a Node) -> Question {
    let (graph, id) = (priorities.graph, &unknown.id);
    if let Some(suspect) = trial::suspect(graph, unknown) {
        return cause::questions::about_trial(graph, priorities.rivals, suspect);
    }
    let text = match unknown.question.as_ref().unwrap_or(&unknown.label).trim() {
        question if question.contains(['?', '？', '؟']) => question.to_owned(),
        said if unknown.sources.first().is_some_and(|it| it.quote == said) => {
            format!("You said {}. What can you find out about that?", quoted(said))
        }
        subject => format!("What do you know about {}?", quoted(subject)),
    };
    let question =
        Question::new(QuestionKind::Unknown, id, Topic::Unknown(id.clone()), text, priorities.reason(unknown));
    if graph.is_decision(unknown) {
        return question;
    }
    let ways_out =
        [("Skip", Parked::Skipped), ("I’ll find out", Parked::FindingOut), ("Can’t be known", Parked::Unknowable)];
    let ways_out = ways_out.map(|(label, why)| Choice::new(label, Action::Park { unknown: id.clone(), why }));
    let question = Question { check: unknown.check.clone(), ways_out: ways_out.into(), ..question };
    if unknown.asks_for_clues() {
        cause::questions::open_question(graph, unknown, question)
    } else if asks_yes_or_no(&question.text) || priorities.rivals.tested_by(graph, id).next().is_some() {
        question.offering(yes_and_no(unknown))
    } else {
        question
    }
}

pub fn yes_and_no(unknown: &Node) -> [Choice; 2] {
    let answers = [("Yes", Polarity::Yes), ("No", Polarity::No)];
    answers.map(|(label, polarity)| Choice::new(label, Action::Answer { unknown: unknown.id.clone(), polarity }))
}

fn about_conflict(earlier: &Node, later: &Node) -> Question {
    let text = format!(
        "Earlier you said {}, and now {}. Was the earlier statement wrong, or has it changed?",
        quoted(&earlier.statement()),
        quoted(&later.statement())
    );
    let (earlier, later) = (earlier.id.clone(), later.id.clone());
    let choices = ConflictVerdict::ALL.map(|verdict| {
        Choice::new(verdict.name(), Action::SettleConflict { earlier: earlier.clone(), later: later.clone(), verdict })
    });
    let reason = "The two do not seem to agree. Both stay on the record, whichever you pick.";
    Question::new(QuestionKind::Conflict, &earlier, Topic::Conflict { earlier: earlier.clone(), later }, text, reason)
        .offering(choices)
}

/// Words that settled a question on which an explanation hangs, but were not read as a yes or a no.
fn about_direction(graph: &Graph, unknown: &Node) -> Option<Question> {
    let said = unknown
        .value
        .as_ref()
        .filter(|_| unknown.polarity.is_none() && unknown.is_evidence() && graph.is_test(unknown))?;
    let text =
        format!("You said {}. Is that a yes or a no to {}?", quoted(said), quoted(&unknown.label)).replace("?”?", "?”");
    let question = Question::new(QuestionKind::Confirm, &unknown.id, Topic::Confirm(unknown.id.clone()), text, UNSURE);
    Some(question.offering(yes_and_no(unknown)))
}

const UNSURE: &str = "I am not sure that I read this right, and would rather ask than guess.";

fn about_reading(graph: &Graph, waiting: &Confirmation) -> Option<Question> {
    let node = graph.node(&waiting.node_id)?;
    let said = quoted(&waiting.source.quote);
    let (text, yes, no) = match &waiting.reading {
        Reading::Settles(Some(polarity)) => (
            format!("You said {said}. Is that a {} to {}?", polarity.name(), quoted(&node.label)).replace("?”?", "?”"),
            "Yes, that settles it",
            "No, it’s still open",
        ),
        Reading::Settles(None) => (
            format!("You said {said}. Does that settle {}?", quoted(&node.label)).replace("?”?", "?”"),
            "Yes, that settles it",
            "No, it’s still open",
        ),
        Reading::ContradictedBy(_) => (
            format!("You said {said}. Does that go against {}?", quoted(&node.statement())),
            "Yes, they conflict",
            "No, both are true",
        ),
        Reading::RuledOutBy(_) => {
            (format!("You said {said}. Does that rule out {}?", quoted(&node.label)), "Yes, rule it out", "No, keep it")
        }
    };
    let choices = [(yes, true), (no, false)]
        .map(|(label, yes)| Choice::new(label, Action::Confirm { node: node.id.clone(), yes }));
    let question = Question::new(QuestionKind::Confirm, &node.id, Topic::Confirm(node.id.clone()), text, UNSURE);
    Some(Question { ways_out: Vec::new(), ..question }.offering(choices))
}

fn about_ambiguity(figure: &Node) -> Option<Question> {
    let amount = figure.amount.as_ref().filter(|amount| amount.ambiguous && figure.is_live())?;
    let reading = |value| Amount { low: value, high: value, ambiguous: false, ..amount.clone() };
    // Where the words themselves were not understood, no button could be right.
    let is_garbled = crate::quantity::parse(&figure.label).iter().any(|it| it.amount.ambiguous);
    let readings = if amount.low == amount.high && is_garbled {
        Vec::new()
    } else if amount.low == amount.high {
        let periods = [None, Some(Period::Week), Some(Period::Month), Some(Period::Year)];
        periods.into_iter().map(|per| Amount { per, ..reading(amount.low) }).collect()
    } else {
        vec![reading(amount.low), reading(amount.high)]
    };
    let text = match &readings[..] {
        [small, large] => format!("In {}, did you mean {small} or {large}?", quoted(&figure.label)),
        [_, _, _, ..] => format!("In {}, how often is that paid?", quoted(&figure.label)),
        _ => format!(
            "In {}, what is the full figure, with its currency and how often it is paid?",
            quoted(&figure.label)
        ),
    };
    let choices = readings
        .into_iter()
        .map(|amount| Choice::new(amount.to_string(), Action::SetAmount { figure: figure.id.clone(), amount }));
    let reason = "It can be read in more than one way, so it is left out of the sums until you say.";
    Some(
        Question::new(QuestionKind::Confirm, &figure.id, Topic::Figure(figure.id.clone()), text, reason)
            .offering(choices),
    )
}
