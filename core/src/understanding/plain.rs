//! The account in the person's own words, for when no model has written one.

use super::{Evidence, Projection, Sentence};
use crate::{
    graph::{Finding, Graph, Kind},
    source::words::{as_sentence, listed, quoted},
};

/// The problem comes first, even where a selection has left it out. The options follow the opening, in one sentence.
pub(super) fn account(graph: &Graph, projection: &Projection) -> Vec<Sentence> {
    let finding = |item: &Evidence| graph.finding(&item.id.as_str().into()).filter(|_| item.is_finding);
    let option = |item: &Evidence| {
        graph.node(&item.id.as_str().into()).filter(|node| !item.is_finding && node.kind == Kind::Option)
    };
    let opening = graph.situation().and_then(|it| it.sources.first()).map(|source| &source.contribution_id);
    let (options, others): (Vec<_>, Vec<_>) = projection.evidence.iter().partition(|item| option(item).is_some());
    let (first, later): (Vec<_>, Vec<_>) =
        others.into_iter().partition(|item| finding(item).is_some_and(|it| Some(&it.contribution_id) == opening));

    let is_told = |problem: &str| projection.evidence.iter().any(|item| problem.contains(&item.text));
    let problem = graph.situation().filter(|it| projection.left_out > 0 && !is_told(&it.label));
    let problem = problem.map(|it| told(as_sentence(&it.label), vec![it.id.to_string()]));
    let names = listed(options.iter().filter_map(|item| Some(quoted(&option(item)?.label))), "and");
    let lead = if options.len() > 1 { "The options are" } else { "One option is" };
    let options = (!options.is_empty()).then(|| told(format!("{lead} {names}."), cites(&options)));
    let sentences = |items: &[&Evidence]| -> Vec<_> {
        let runs = items.chunk_by(|a, b| finding(a).zip(finding(b)).is_some_and(|pair| runs_on([a, b], pair)));
        runs.map(joined).collect()
    };
    problem.into_iter().chain(sentences(&first)).chain(options).chain(sentences(&later)).collect()
}

/// Whether two findings are neighbouring parts of one sentence, and are told just as they were typed.
fn runs_on(items: [&Evidence; 2], (a, b): (&Finding, &Finding)) -> bool {
    let gap = a.start.zip(b.start).and_then(|(from, to)| to.checked_sub(from + a.text.len()));
    let is_as_typed = |(item, it): (&Evidence, &Finding)| item.text == it.text && item.answers.is_none() && !it.hedged;
    a.contribution_id == b.contribution_id
        && gap.is_some_and(|gap| gap <= ", ".len())
        && !a.text.ends_with(['.', '!', '?'])
        && b.text.starts_with(char::is_lowercase)
        && items.into_iter().zip([a, b]).all(is_as_typed)
}

fn joined(run: &[&Evidence]) -> Sentence {
    if let [only] = run {
        return Sentence::plain(only);
    }
    let parts: Vec<_> = run.iter().map(|item| item.text.trim_end_matches([',', ';'])).collect();
    told(as_sentence(&parts.join(", ")), cites(run))
}

fn cites(items: &[&Evidence]) -> Vec<String> {
    items.iter().map(|item| item.id.clone()).collect()
}

fn told(text: String, cites: Vec<String>) -> Sentence {
    Sentence { text, cites, plain: true, basis: None }
}
