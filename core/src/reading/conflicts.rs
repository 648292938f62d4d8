//! Holds an answer against what the person said before.
//!
//! Most conflicts share a word with the statement that they go against, and most other statements share none. So where
//! work can go on behind the next question, a turn waits only for those that do.

use super::{
    Part,
    checks::{CONTRADICTS, EXCLUDES, IS_UNCERTAIN},
    figures,
    judge::Judge,
    prompt::brief,
    shortlist::{Reach, Shortlist},
    standing::Verdict,
};
use crate::{
    filing::{Item, Meaning},
    graph::{Graph, Kind, Node},
    model::ModelError,
};

/// With more statements than this, most seeming conflicts are there by chance.
const FEW: usize = 3;

/// How a conflict is treated that the model is not emphatic about.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Caution {
    /// A clear model's yes stands, and a near miss gets a second opinion.
    Low,
    /// A yes needs the second opinion, and a near miss is a no.
    High,
}

pub(super) fn statements(graph: &Graph) -> impl Iterator<Item = &Node> {
    graph.evidence().filter(|node| node.is_firm())
}

/// The statements that a whole part may go against.
pub(super) async fn leads<'a>(
    judge: &Judge,
    graph: &'a Graph,
    part: &Part<'_>,
    reach: Reach,
) -> Result<Shortlist<'a>, ModelError> {
    judge.doing("Checking it against what you said before");
    Shortlist::of(judge, &CONTRADICTS, &part.text(), &statements(graph).collect::<Vec<_>>(), reach).await
}

/// The conflicts in an answer's `opening` and `aside`, and whether some statements were passed over. The opening is on
/// the question's subject, so it is held only against statements that share a word with it.
pub(super) async fn in_answer(
    judge: &Judge,
    graph: &Graph,
    opening: &Part<'_>,
    aside: &Part<'_>,
    reach: Reach,
) -> Result<(Vec<Item>, bool), ModelError> {
    judge.doing("Checking it against what you said before");
    let (mut items, mut is_partial) = (Vec::<Item>::new(), false);
    // A second figure on the question's subject is seldom a conflict.
    let is_by_the_way =
        !opening.clauses.is_empty() && !aside.clauses.is_empty() && statements(graph).nth(FEW).is_none();
    let caution = if is_by_the_way { Caution::Low } else { Caution::High };
    for (words, reach, caution) in [(aside, reach, caution), (opening, Reach::SharingAWord, Caution::High)] {
        let is_flagged = |node: &Node| {
            items.iter().any(|it| matches!(&it.meaning, Meaning::Conflicts { earlier, .. } if *earlier == node.id))
        };
        let unflagged: Vec<_> = statements(graph).filter(|node| !is_flagged(node)).collect();
        let leads = Shortlist::of(judge, &CONTRADICTS, &words.text(), &unflagged, reach).await?;
        is_partial |= leads.is_partial;
        items.extend(find(judge, graph, &leads, words, caution).await?);
    }
    Ok((items, is_partial))
}

/// The clauses that go against earlier statements. One that seems to go against two is given to the likelier.
pub(super) async fn find(
    judge: &Judge,
    graph: &Graph,
    leads: &Shortlist<'_>,
    part: &Part<'_>,
    caution: Caution,
) -> Result<Vec<Item>, ModelError> {
    let mut items = Vec::new();
    for &(earlier, whole) in &leads.likeliest {
        if figures::is_of_another_option(graph, earlier, &part.text()) {
            continue;
        }
        let said = brief(&earlier.statement());
        let Some((span, clause)) = judge.locate(&CONTRADICTS, &part.unfiled(&items), &said, whole).await? else {
            continue;
        };
        let first = clause.with(whole);
        // An earlier answer is quoted with its question, which leaves the second opinion no better than chance.
        let is_answer = earlier.kind == Kind::Unknown;
        let verdict = match first.verdict() {
            _ if first.is_emphatic() => Verdict::Yes,
            Verdict::No if is_answer || caution == Caution::High => Verdict::No,
            // Not knowing one thing goes against no answer to another.
            _ if is_answer && judge.holds(&IS_UNCERTAIN, &[part.of(&span)]).await? => Verdict::No,
            _ if is_answer => Verdict::Unsure,
            Verdict::Yes if caution == Caution::Low && !judge.is_faint_at(&CONTRADICTS).await? => Verdict::Yes,
            _ => judge.check(&EXCLUDES, &[part.of(&span), &said]).await?.with(first).verdict(),
        };
        if verdict != Verdict::No {
            let sure = verdict == Verdict::Yes;
            items.push(Item { span, meaning: Meaning::Conflicts { earlier: earlier.id.clone(), sure } });
        }
    }
    Ok(items)
}
