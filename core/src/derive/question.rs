//! The next question: a conflict, then a reading to confirm, then the unknown with the most to tell, then whether
//! enough is known. Each is asked once, unless the person brings it back.

use serde::Serialize;

use super::{
    decision::{Decision, DecisionState, Obstacle, Uncountable, duration},
    explanations::Rivals,
    priority::Priorities,
    sufficiency,
};
use crate::{
    NodeId,
    action::{Action, ConflictVerdict},
    graph::{Confirmation, Graph, Inquiry, Node, Parked, Reading, Relationship, Topic},
    quantity::{Amount, format_value},
    source::{
        Asked,
        words::{quoted, shorten},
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

    pub fn asked(&self) -> Asked {
        Asked { topic: self.topic.clone(), text: self.text.clone() }
    }
}

pub(super) fn next(graph: &Graph, decision: Option<&Decision>, rivals: &Rivals) -> Option<Question> {
    let priorities = Priorities { graph, decision, rivals };
    let is_new = |question: &Question| !graph.was_asked(&question.topic);
    let is_over = match decision {
        Some(decision) => decision.state == DecisionState::Decided,
        None => graph.ending(Inquiry::Cause).is_some(),
    };
    let inquiry = || {
        let obstacle = decision.and_then(|decision| about_obstacle(graph, decision)).filter(is_new);
        obstacle
            .or_else(|| priorities.best().map(|unknown| about_unknown(&priorities, unknown)))
            .or_else(|| sufficiency::question(&priorities))
    };
    let held = graph.focus().map(|unknown| about_unknown(&priorities, unknown));
    held.or_else(|| graph.conflicts().map(|(earlier, later)| about_conflict(earlier, later)).find(is_new))
        .or_else(|| graph.confirmations().filter_map(|waiting| about_reading(graph, waiting)).find(is_new))
        .or_else(|| graph.nodes().filter_map(about_ambiguity).find(is_new))
        .or_else(|| if is_over { None } else { inquiry() })
}

/// The one-click questions that wait about a node, even those that the person has skipped.
pub fn waiting_on(graph: &Graph, node: &Node) -> Vec<Question> {
    let conflicts = graph.conflicts().filter(|(earlier, later)| earlier.id == node.id || later.id == node.id);
    let reading = graph.confirmations().find(|waiting| waiting.node_id == node.id);
    let conflicts = conflicts.map(|(earlier, later)| about_conflict(earlier, later));
    conflicts.chain(reading.and_then(|waiting| about_reading(graph, waiting))).chain(about_ambiguity(node)).collect()
}

fn about_unknown<'a>(priorities: &Priorities<'a>, unknown: &'a Node) -> Question {
    let id = &unknown.id;
    let text = match unknown.question.as_ref().unwrap_or(&unknown.label).trim() {
        question if question.contains(['?', '？', '؟']) => question.to_owned(),
        subject => format!("What do you know about {}?", quoted(subject)),
    };
    let question =
        Question::new(QuestionKind::Unknown, id, Topic::Unknown(id.clone()), text, priorities.reason(unknown));
    if priorities.graph.is_decision(unknown) {
        return question;
    }
    let ways_out =
        [("Skip", Parked::Skipped), ("I’ll find out", Parked::FindingOut), ("Can’t be known", Parked::Unknowable)];
    let ways_out = ways_out.map(|(label, why)| Choice::new(label, Action::Park { unknown: id.clone(), why }));
    Question { check: unknown.check.clone(), ways_out: ways_out.into(), ..question }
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

fn about_reading(graph: &Graph, waiting: &Confirmation) -> Option<Question> {
    let node = graph.node(&waiting.node_id)?;
    let said = quoted(&waiting.source.quote);
    let (text, yes, no) = match &waiting.reading {
        Reading::Settles(_) => (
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
    let reason = "I am not sure that I read this right, and would rather ask than guess.";
    let choices = [(yes, true), (no, false)]
        .map(|(label, yes)| Choice::new(label, Action::Confirm { node: node.id.clone(), yes }));
    let question = Question::new(QuestionKind::Confirm, &node.id, Topic::Confirm(node.id.clone()), text, reason);
    Some(Question { ways_out: Vec::new(), ..question }.offering(choices))
}

fn about_ambiguity(figure: &Node) -> Option<Question> {
    let amount = figure.amount.as_ref().filter(|amount| amount.ambiguous && figure.is_live())?;
    let reading = |value| Amount { low: value, high: value, ambiguous: false, ..amount.clone() };
    let readings = if amount.low == amount.high { vec![] } else { vec![reading(amount.low), reading(amount.high)] };
    let text = match &readings[..] {
        [small, large] => format!("In {}, did you mean {small} or {large}?", quoted(&figure.label)),
        _ => format!(
            "In {}, what is the full figure, with its currency and how often it is paid?",
            quoted(&figure.label)
        ),
    };
    let choices = readings
        .into_iter()
        .map(|amount| Choice::new(amount.to_string(), Action::SetAmount { figure: figure.id.clone(), amount }));
    let reason = "It can be read in two ways, so it is left out of the sums until you say.";
    Some(
        Question::new(QuestionKind::Confirm, &figure.id, Topic::Figure(figure.id.clone()), text, reason)
            .offering(choices),
    )
}

fn about_obstacle(graph: &Graph, decision: &Decision) -> Option<Question> {
    let topic = decision.obstacle_topic()?;
    let ask =
        |node, text, reason: String| Some(Question::new(QuestionKind::Unknown, node, topic.clone(), text, reason));
    let figure = |id| Some((graph.node(id)?.amount.as_ref()?, graph.targets(id, Relationship::AppliesTo).next()?));
    match decision.obstacle.as_ref()? {
        Obstacle::Horizon => {
            let text = "How long a horizon should this be judged over: how many years ahead matter to you?".into();
            let reason = [Some(decision.verdict(graph)), decision.payback_sentence(graph)].into_iter().flatten();
            let choices = [12, 24, 36, 60, 120]
                .map(|months| Choice::new(duration(months.into()), Action::SetHorizon(Some(months))));
            Some(ask(&decision.node, text, reason.collect::<Vec<_>>().join(" "))?.offering(choices))
        }
        Obstacle::Overlap(id) => {
            let (amount, option) = figure(id)?;
            let text = format!("Can you narrow down the {amount} for {}?", quoted(&option.label));
            ask(
                id,
                text,
                "One end of that range favours one option and the other end another, so this figure decides it.".into(),
            )
        }
        Obstacle::Uncountable(Uncountable::NoUsage(id)) => {
            let (amount, option) = figure(id)?;
            let text = format!("What would {amount} come to for {}, in all or in a year?", quoted(&option.label));
            ask(id, text, "It cannot be added to the other figures without knowing how much of it there is.".into())
        }
        Obstacle::Uncountable(Uncountable::NoRate { from, to }) => {
            let text = format!(
                "What rate should I use: how much is {} in {to}?",
                shorten(&format_value(1.into(), Some(from)), 40)
            );
            ask(&decision.node, text, "The figures are in different units, and cannot be added without a rate.".into())
        }
        Obstacle::Uncountable(Uncountable::TooLarge(id)) => {
            let text = format!("What is the right figure for {}?", quoted(graph.label(id)));
            ask(id, text, "As it stands it is too large to count.".into())
        }
        Obstacle::Uncountable(Uncountable::Ambiguous(_) | Uncountable::Disputed(_)) => None,
    }
}
