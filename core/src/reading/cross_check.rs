//! Holds an answer against what was not asked: the other open questions, and what the person said before.

use super::{
    Part,
    answer::SHORT_ANSWER,
    answered::{answered, to_confirm},
    checks::{CONTRADICTS, EXCLUDES, SETTLES, TOUCHES},
    figures,
    judge::{CLEAR_LEAD, Judge},
    prompt::brief,
    shortlist::closest,
    standing::Standing,
};
use crate::{
    filing::{Item, Meaning},
    graph::{Graph, Node},
    model::ModelError,
};

/// How many other questions, and how many earlier statements, an answer is held against.
const SHORTLIST: usize = 4;

/// What a whole part may have to do with the rest of the graph, likeliest first.
pub(super) struct Leads<'a> {
    pub questions: Vec<(&'a Node, Standing)>,
    statements: Vec<(&'a Node, Standing)>,
    /// Whether some nodes were left out of the comparison.
    pub shortlisted: bool,
}

impl<'a> Leads<'a> {
    /// These calls all have the whole part as their prefix, so the server reads it once.
    pub async fn of(
        judge: &Judge,
        graph: &'a Graph,
        asked: Option<&Node>,
        part: &Part<'_>,
    ) -> Result<Self, ModelError> {
        judge.doing("Checking it against what you said before");
        let reply = part.text();
        let unknowns: Vec<_> = graph.unsettled().filter(|node| asked.is_none_or(|it| it.id != node.id)).collect();
        let facts: Vec<_> =
            graph.nodes().filter(|node| node.is_evidence() && node.is_firm() && !graph.is_decision(node)).collect();
        let leads = async |check, nodes: &[&'a Node]| {
            let mut leads = Vec::new();
            for node in closest(&reply, nodes, Node::statement, SHORTLIST) {
                leads.push((node, judge.check(check, &[&reply, &brief(&node.statement())]).await?));
            }
            leads.retain(|(_, standing)| standing.is_worth_a_look);
            leads.sort_by(|a, b| b.1.lead.total_cmp(&a.1.lead));
            Ok::<_, ModelError>(leads)
        };
        Ok(Self {
            statements: leads(&CONTRADICTS, &facts).await?,
            questions: leads(&TOUCHES, &unknowns).await?,
            shortlisted: unknowns.len().max(facts.len()) > SHORTLIST,
        })
    }

    /// The clauses that go against earlier statements. One that seems to go against two is given to the likelier.
    pub async fn conflicts(&self, judge: &Judge, graph: &Graph, part: &Part<'_>) -> Result<Vec<Item>, ModelError> {
        let mut items = Vec::new();
        for &(earlier, whole) in &self.statements {
            if figures::is_of_another_option(graph, earlier, &part.text()) {
                continue;
            }
            let said = brief(&earlier.statement());
            let Some((span, clause)) = judge.locate(&CONTRADICTS, &part.unfiled(&items), &said, whole).await? else {
                continue;
            };
            let first = clause.with(whole);
            if first.is_no() {
                continue;
            }
            if first.is_emphatic() || !judge.check(&EXCLUDES, &[part.of(&span), &said]).await?.with(first).is_no() {
                items.push(Item {
                    span,
                    meaning: Meaning::Conflicts { earlier: earlier.id.clone(), sure: first.is_yes() },
                });
            }
        }
        Ok(items)
    }

    /// A faint sign of another question counts for nothing beside one of a conflict.
    pub fn may_answer_another(&self) -> bool {
        self.questions.first().is_some_and(|(_, touches)| !touches.is_no() || self.statements.is_empty())
    }

    /// The words among `free` that are about questions which were not asked. `asked` comes with how far the whole
    /// part addresses it.
    pub async fn other_answers(
        &self,
        judge: &Judge,
        graph: &Graph,
        asked: Option<(&Node, Standing)>,
        free: &Part<'_>,
    ) -> Result<Vec<Item>, ModelError> {
        let mut items = Vec::new();
        for (place, &(unknown, whole)) in self.questions.iter().enumerate() {
            let is_instead = asked.is_some_and(|(_, own)| own.is_no() && whole.lead - own.lead >= CLEAR_LEAD);
            let free = free.unfiled(&items);
            if !whole.is_no() {
                items.extend(other_answer(judge, graph, asked, (unknown, whole), is_instead, &free).await?);
            } else if is_instead && place == 0 && free.clauses.len() <= SHORT_ANSWER {
                // A faint sign counts only if the whole reply plainly settles this, and is not about what was asked.
                let words = free.text();
                let settles = judge.check(&SETTLES, &[&words, &brief(&unknown.label)]).await?;
                if settles.is_emphatic() {
                    let meaning = answered(judge, graph, unknown, &words).await?;
                    let meaning = if settles.lead >= CLEAR_LEAD { meaning } else { to_confirm(meaning) };
                    items.push(Item { span: free.span(), meaning });
                }
            }
        }
        Ok(items)
    }
}

/// The words, if any, that are about `unknown`. They must fit it better than they fit the question that was asked.
/// Each question comes with how far the whole reply addresses it. `is_instead` says that it answers only this one.
async fn other_answer(
    judge: &Judge,
    graph: &Graph,
    asked: Option<(&Node, Standing)>,
    (unknown, whole): (&Node, Standing),
    is_instead: bool,
    free: &Part<'_>,
) -> Result<Option<Item>, ModelError> {
    // The opening words are the answer to what was asked, unless the reply is plainly more about this.
    let keeps_opening = asked.is_some_and(|(_, own)| whole.lead - own.lead < CLEAR_LEAD);
    let free = free.without(|clause| keeps_opening && clause.start == free.said.whole().start);
    let Some((clause, best)) = judge.locate(&TOUCHES, &free, &brief(&unknown.label), whole).await? else {
        return Ok(None);
    };
    if !is_instead {
        let own = match asked {
            Some((asked, _)) => judge.check(&TOUCHES, &[free.of(&clause), &brief(&asked.label)]).await?,
            None => Standing::NO_CHANCE,
        };
        if best.is_no() || own.lead >= best.lead {
            return Ok(None);
        }
    }
    // A clause that raises a matter often leaves the answer to the next one.
    let onward = free.without(|other| other.start < clause.start).runs().swap_remove(0);
    let mut span = if free.clauses.len() <= SHORT_ANSWER { onward } else { clause.clone() };
    let mut meaning = answered(judge, graph, unknown, free.of(&span)).await?;
    // Or the next one is a doubt about something else, and only clouds a plain answer.
    if !matches!(meaning, Meaning::Settles { .. })
        && judge.check(&SETTLES, &[free.of(&clause), &brief(&unknown.label)]).await?.is_emphatic()
    {
        meaning = to_confirm(answered(judge, graph, unknown, free.of(&clause)).await?);
        span = clause;
    }
    let meaning = if best.with(whole).is_yes() { meaning } else { to_confirm(meaning) };
    Ok(Some(Item { span, meaning }))
}
