//! What the brief says of a search for a cause.

use super::brief::{Case, Item, list, verdict};
use crate::{
    NodeId,
    derive::{
        Assessment,
        cause::{Rival, open, trial},
    },
    graph::{Asks, Graph, Inquiry, Node, Parked, Polarity},
    source::words::{listed, quoted, spelling},
};

/// The most clues that are quoted on one side of a suspect. The account has the rest.
const MOST_CLUES: usize = 3;

pub(super) fn case(graph: &Graph, assessment: &Assessment) -> Case {
    let (rivals, ending) = (&assessment.rivals, graph.ending(Inquiry::Cause));
    if ending.is_none() && !graph.seeks_cause() {
        return Case::default();
    }
    let names = |rivals: &[&Rival]| listed(rivals.iter().map(|it| quoted(graph.label(&it.id))), "and");
    let (found, out): (Vec<_>, Vec<_>) =
        (rivals.confirmed().collect(), rivals.explanations.iter().filter(|it| it.is_out()).collect());
    // Once the cause is confirmed, the untried suspects are of no use to the reader.
    let left: Vec<_> = rivals.shortlist().filter(|_| found.is_empty()).collect();
    let is_waiting = |it: &&&Rival| trial_of(graph, it).is_some_and(|it| it.parked == Some(Parked::FindingOut));
    let may_try = ending.is_some() || open::are_asked(graph);
    let to_try = left.iter().find(is_waiting).or(left.iter().find(|it| it.is_to_try && may_try));
    let to_try = to_try.and_then(|it| graph.node(&it.id));
    let standing = match found[..] {
        [] => "The cause is not established yet.".into(),
        _ => format!("Cause confirmed: {}.", names(&found)),
    };
    let mut case = Case {
        verdict: Some(ending.map_or(standing, |it| verdict(graph, it))),
        is_undercut: rivals.undercut,
        workings: list(left.iter().chain(&out).filter_map(|it| suspect(graph, it, to_try))),
        ..Case::default()
    };
    if found.is_empty() {
        case.reasons.push(match (&left[..], &out[..]) {
            ([], []) => "There is no suspect so far.".into(),
            ([], _) => "Every suspect so far is ruled out, so the cause is something else.".into(),
            _ => format!("Suspected, and not confirmed: {}. It may also be something else.", names(&left)),
        });
        let change = if left.is_empty() {
            "A new clue, such as a change that was overlooked."
        } else {
            "A trial that confirms a suspect, or rules it out."
        };
        case.would_change.push(change.into());
        case.next.extend(to_try.map(|it| format!("Test {}. {}", quoted(&it.label), trial::wording(it))));
        case.next.extend(to_try.map(|_| trial::SAFETY.into()));
        let is_stuck = to_try.is_none() && may_try;
        case.next.extend(is_stuck.then(|| {
            "Note when it next happens and what is different then, or show this to someone who knows the field.".into()
        }));
    } else {
        case.reasons.extend(found.iter().flat_map(|it| grounds(graph, it, found.len() > 1)));
        case.would_change.push("If the problem goes on once this is put right, there is another cause.".into());
        case.next.push("Have it put right, and check that the problem stays away.".into());
    }
    case
}

fn trial_of<'a>(graph: &'a Graph, rival: &Rival) -> Option<&'a Node> {
    graph.node(rival.trial.as_ref()?)
}

/// Why a cause counts as found.
fn grounds(graph: &Graph, cause: &Rival, is_named: bool) -> impl Iterator<Item = String> {
    let name = if is_named { quoted(graph.label(&cause.id)) } else { "it".into() };
    let worked = trial_of(graph, cause).filter(|it| it.polarity == Some(Polarity::Yes));
    let tried = worked.and_then(|it| trial::first_suspect(graph, it));
    let how = match tried {
        Some(tried) if tried.id == cause.id => format!("A trial confirmed {name}."),
        Some(tried) => format!("You found {name} by testing {}.", quoted(&tried.label)),
        None => format!("You confirmed {name} on your own word, with no trial."),
    };
    // What was found has taken the suspect's place, and no clue has been weighed against it.
    let led_there = tried.and_then(|it| clues(graph, cause, &it.advice.as_ref()?.fits));
    let fits = clues(graph, cause, &cause.supported_by).map(|it| format!("It fits {it}."));
    [how].into_iter().chain(fits.or(led_there.map(|it| format!("What led to that test: {it}."))))
}

/// The clues in quotation marks, less a trial's verdict, the problem itself and the suspect's own words.
fn clues(graph: &Graph, rival: &Rival, ids: &[NodeId]) -> Option<String> {
    let known = [graph.label(&rival.id), graph.situation().map_or("", |it| &it.label)].map(spelling);
    let clues = ids.iter().filter_map(|id| graph.node(id)).filter(|it| it.is_evidence());
    let clues =
        clues.filter(|it| it.asks != Some(Asks::Trial) && !known.contains(&spelling(&it.label))).take(MOST_CLUES);
    Some(listed(clues.map(|it| quoted(&it.statement())), "and")).filter(|it| !it.is_empty())
}

/// `next` is the suspect whose trial has been given as the next step.
fn suspect(graph: &Graph, rival: &Rival, next: Option<&Node>) -> Option<Item> {
    let node = graph.node(&rival.id)?;
    if rival.is_out() {
        let was_tried = trial_of(graph, rival).is_some_and(|it| it.polarity == Some(Polarity::No));
        return Some(Item {
            tag: Some(if was_tried { "ruled out by a trial" } else { "ruled out" }),
            ..Item::new(&node.label)
        });
    }
    let sides = [("For", &rival.supported_by), ("Against", &rival.weakened_by)].into_iter();
    let sides = sides.filter_map(|(side, ids)| Some(format!("{side}: {}", clues(graph, rival, ids)?)));
    let added = listed(node.added.iter().map(|words| quoted(words)), "and");
    let added = (!added.is_empty()).then(|| format!("Goes beyond what was said: {added}"));
    let has_trial = rival.is_to_try && node.check.is_some() && next.is_none_or(|it| it.id != node.id);
    let details = sides.chain(added).chain(has_trial.then(|| format!("To try: {}", trial::wording(node))));
    Some(Item { text: node.label.clone(), tag: Some(rival.standing.name()), details: details.collect() })
}
