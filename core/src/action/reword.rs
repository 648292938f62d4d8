//! The one way in which a node comes to say something else. It keeps its id, so it keeps what it is, whose it is and
//! every link. What is derived from it follows by itself, and what the person linked to it is flagged.

use std::sync::Arc;

use super::{
    consequences::{consequences, unsettle},
    place,
};
use crate::{
    FindingId,
    derive::cause::trial,
    figures::Figure,
    graph::{Change, Finding, Graph, Kind, Line, LineKind, Node, Origin, Polarity, Relationship, Status, Topic},
    quantity::Amount,
    source::{
        Source,
        words::{is_nothing, is_yes_or_no, shorten, spelling},
    },
};

/// What a node is to say.
pub(super) struct Wording {
    /// Its label or, for a settled question, its answer.
    pub text: String,
    pub sources: Vec<Source>,
    pub figure: Option<(Amount, Line)>,
}

impl Wording {
    pub fn quoting(source: Source) -> Self {
        Self {
            text: source.quote.split_whitespace().collect::<Vec<_>>().join(" "),
            sources: vec![source],
            figure: None,
        }
    }

    pub fn differs_from(&self, node: &Node) -> bool {
        spelling(node.value.as_ref().filter(|_| is_answered(node)).unwrap_or(&node.label)) != spelling(&self.text)
    }

    /// A figure in place of `was`. What a `bare` number leaves unsaid, such as its period, stays as it was.
    pub fn of_figure(source: Source, figure: &Figure, was: &Node, bare: bool) -> Self {
        let (old, new) = (was.line.clone().unwrap_or_default(), figure.line.clone());
        let mut amount = figure.amount.clone();
        amount.unit = amount.unit.or(was.amount.as_ref().and_then(|it| it.unit.clone()));
        let says_how_often = amount.per.is_some() || new.each.is_some();
        let line = if bare && !says_how_often {
            amount.per = was.amount.as_ref().and_then(|it| it.per);
            old
        } else {
            let each = if old.kind == Some(LineKind::Count) { old.each.clone() } else { new.each };
            let kept = |months: Option<u32>| months.filter(|_| bare);
            let (start_months, term_months) =
                (new.start_months.or(kept(old.start_months)), new.term_months.or(kept(old.term_months)));
            Line { each, start_months, term_months, ..old }
        };
        Self { figure: Some((amount, line)), ..Self::quoting(source) }
    }
}

/// Whether words said to this node would be its answer, and not its label.
pub(super) fn is_answered(node: &Node) -> bool {
    node.kind == Kind::Unknown && node.is_firm() && node.value.is_some()
}

pub(super) fn reword(graph: &Graph, nodes: Vec<(&Node, Wording)>, mut fresh: impl FnMut() -> FindingId) -> Vec<Change> {
    let changed: Vec<_> = nodes.iter().filter(|(node, to)| to.differs_from(node)).map(|(node, _)| *node).collect();
    let all: Vec<_> = nodes.iter().map(|(node, _)| *node).collect();
    let mut changes = consequences(
        graph,
        &changed.iter().copied().filter(|it| it.is_evidence() || it.kind == Kind::Goal).collect::<Vec<_>>(),
    );
    changes.extend(super::findings_of(graph, &all).into_iter().map(|it| Change::RemoveFinding(it.id.clone())));
    let mut findings: Vec<Finding> = Vec::new();
    // An answer comes first, since the words within it belong to its finding.
    let (answers, others): (Vec<_>, Vec<_>) = nodes.into_iter().partition(|(node, _)| is_answered(node));
    for (node, to) in answers.into_iter().chain(others) {
        let has_changed = changed.iter().any(|it| it.id == node.id);
        let (text, last) = (to.text.clone(), to.sources.last().cloned());
        let edited = edited(graph, node, to, has_changed, &mut changes);
        let is_stated = graph.is_evidence(&edited)
            || edited.kind == Kind::Goal
            || (edited.kind == Kind::Explanation && edited.is_firm());
        if let Some(source) = last.filter(|_| is_stated) {
            match findings.iter_mut().find(|it| it.text.contains(&text)) {
                Some(holder) => holder.node_ids.push(node.id.clone()),
                None => findings.push(Finding {
                    id: fresh(),
                    answers: is_answered(node).then(|| node.label.clone()),
                    hedged: !edited.is_firm(),
                    node_ids: vec![node.id.clone()],
                    start: source.start.filter(|_| source.quote == text),
                    text,
                    ..Finding::quoting(&source)
                }),
            }
        }
        changes.push(Change::UpdateNode(Arc::new(edited)));
    }
    changes.extend(findings.into_iter().map(|finding| Change::AddFinding(Arc::new(finding))));
    changes
}

/// The node with its new words. What those leave unsure is added to `changes`, to be asked again.
fn edited(graph: &Graph, node: &Node, to: Wording, has_changed: bool, changes: &mut Vec<Change>) -> Node {
    let id = || node.id.clone();
    let mut edited = Node { flagged: false, ..node.clone() };
    if is_answered(node) {
        // The words that raised a question stay with it. Those that settled it were the last.
        edited.sources.pop();
        edited.sources.extend(to.sources);
        if has_changed {
            let said = is_yes_or_no(&spelling(&to.text))
                .then(|| if is_nothing(&to.text) { Polarity::No } else { Polarity::Yes });
            edited.polarity = said;
            changes.push(Change::UnmarkAsked(Topic::Confirm(id())));
        }
        edited.value = Some(to.text);
    } else {
        edited.sources = to.sources;
        if has_changed {
            (edited.origin, edited.question, edited.added) = (Origin::Person, None, Vec::new());
            changes.extend(
                [Topic::Figure(id()), Topic::Limit(id())]
                    .into_iter()
                    .filter(|it| graph.was_asked(it))
                    .map(Change::UnmarkAsked),
            );
        }
        edited.label = if node.kind == Kind::State { shorten(&to.text, 400) } else { to.text };
    }
    if let Some((amount, line)) = to.figure {
        changes.extend(
            (line.kind == Some(LineKind::Horizon)).then(|| place::horizon(&amount).unwrap_or(Change::SetHorizon(None))),
        );
        (edited.amount, edited.line) = (Some(amount), Some(line).filter(|line| *line != Line::default()));
    }
    if has_changed {
        let conflicts = graph.links(&node.id).filter(|edge| edge.relationship == Relationship::Contradicts);
        changes.extend(conflicts.cloned().map(Change::RemoveEdge));
    }
    // What was tried, or ruled out, was the old explanation. One that the person found is theirs to put better.
    if has_changed && node.kind == Kind::Explanation && !node.is_firm() {
        (edited.status, edited.check) = (Status::Provisional, None);
        if let Some(trial) = trial::of(graph, node) {
            changes
                .extend(super::findings_of(graph, &[trial]).into_iter().map(|it| Change::RemoveFinding(it.id.clone())));
            changes.extend(unsettle(graph, trial).into_iter().filter(|change| change.written().is_none()));
            changes.push(Change::update(trial, |trial| trial.status = Status::Superseded));
        }
        changes.push(Change::UnmarkAsked(Topic::Trial(id())));
    }
    edited
}
