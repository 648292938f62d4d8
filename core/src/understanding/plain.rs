//! A group as code words it: the person's own words, after a short phrase that says what they are about.

use super::{
    figure::{COSTS, PRICED_FOR},
    part::{Part, Subject, Voice},
};
use crate::source::words::{as_sentence, content, is_grammar, listed, quoted, words};

/// With `leads`, the parts are the first on their subject.
pub(super) fn wording(parts: &[&Part], leads: bool) -> String {
    let lead = match &parts[0].subject {
        Subject::Options => return options(parts),
        Subject::Figures(_, name) => return figures(name, parts),
        Subject::Trial(_, outcome) if parts.iter().all(|it| it.voice == Voice::Code) => return as_sentence(outcome),
        Subject::Trial(_, outcome) => outcome.clone(),
        _ if let_stand(parts, leads) => return said(parts),
        Subject::Reason(name) => format!("In favour of {name}"),
        Subject::Matters => "What matters most".into(),
        Subject::Limits => "A hard limit".into(),
        Subject::Change => "What changed".into(),
        Subject::Contrast => "When and where".into(),
        Subject::Detail => "What was seen".into(),
        Subject::Difference => "What is different when it happens".into(),
        Subject::Oddity => "Also noticed".into(),
        Subject::Tried => "Already tried".into(),
        Subject::Cause => "What was found".into(),
        Subject::Terms(what) => what.clone(),
        // It may have been settled in passing, and never asked.
        Subject::Further => parts[0].question.as_ref().map_or("Also".into(), |it| format!("{} is settled", quoted(it))),
        Subject::Problem | Subject::Background => return said(parts),
    };
    format!("{lead}: {}", said(parts))
}

/// Whether the words need no phrase before them: their subject has had one, or they are code's and say what they are.
fn let_stand(parts: &[&Part], leads: bool) -> bool {
    parts[0].question.is_none() && (!leads || parts[0].voice == Voice::Code)
}

/// Whether `next` goes on with the sentence that `last` began.
pub(super) fn runs_on(last: &Part, next: &Part) -> bool {
    !last.text.ends_with(['.', '!', '?']) && !next.text.starts_with(char::is_uppercase) && last.hedged == next.hedged
}

/// The words as sentences.
pub(super) fn said(parts: &[&Part]) -> String {
    let sentence = |run: &[&Part]| {
        let clauses: Vec<_> = run.iter().map(|it| it.text.trim_end_matches([',', ';', '—', '–', ' '])).collect();
        // The rest of its sentence is told under another subject.
        as_sentence(&with_hedge(clauses.join(", ").trim_start_matches("and "), run[0]))
    };
    let parts: Vec<_> = parts.iter().copied().filter(|it| !it.text.is_empty()).collect();
    parts.chunk_by(|a, b| runs_on(a, b)).map(sentence).collect::<Vec<_>>().join(" ")
}

fn with_hedge(text: &str, part: &Part) -> String {
    if part.hedged { format!("{} (not certain)", text.trim_end_matches('.')) } else { text.into() }
}

fn options(parts: &[&Part]) -> String {
    let lead = if parts.len() > 1 { "The options are" } else { "One option is" };
    format!("{lead} {}.", listed(parts.iter().map(|it| quoted(&it.text)), "and"))
}

/// "“Repair” costs £900 up front and £1,400 a year. The engineer says that parts are another £200."
fn figures(name: &str, parts: &[&Part]) -> String {
    let (coded, own): (Vec<&Part>, Vec<&Part>) = parts.iter().partition(|it| it.voice == Voice::Code);
    let (mut coded, own): (Vec<_>, _) = (coded.iter().map(|it| with_hedge(&it.text, it)).collect(), said(&own));
    let mut clauses = Vec::new();
    for verb in [COSTS, PRICED_FOR] {
        let sums = listed(coded.extract_if(.., |it| it.starts_with(verb)).map(|it| it[verb.len()..].to_owned()), "and");
        clauses.extend((!sums.is_empty()).then(|| format!("{verb}{sums}")));
    }
    match listed(clauses.into_iter().chain(coded), "and") {
        coded if !coded.is_empty() => format!("{} {own}", as_sentence(&format!("{name} {coded}"))).trim_end().into(),
        _ if content(name).is_subset(&content(&own)) => own,
        _ => format!("For {}: {own}", mid_sentence(name)),
    }
}

/// Without its capital, where the first word is surely no name.
fn mid_sentence(text: &str) -> String {
    let is_common = words(text).next().is_some_and(|it| it == "each" || (it != "i" && is_grammar(&it)));
    let mut letters = text.chars();
    letters.next().filter(|_| is_common).map_or(text.into(), |first| first.to_lowercase().chain(letters).collect())
}
