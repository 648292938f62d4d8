//! Has judgements made: by the reader, which knows English, or else by the adviser, with one plain prompt for each kind.

use std::collections::HashMap;

use serde_json::json;

use super::judgement::{Kind, Label, Odds, name_of, named};
use crate::{
    log::Judged,
    model::{ModelError, prompt},
    source::words::shorten,
    task::{Channel, Need, Query, Supply},
};

/// The adviser is asked this many judgements in one call.
const AT_A_TIME: usize = 10;
/// The inspector keeps this many of the reader's judgements from one piece of work.
const MOST_RECORDED: usize = 40;

/// The odds for each query. They are all absent if nobody who may be asked knows the language of the first.
pub(crate) async fn judge(channel: &Channel, queries: Vec<Query>, may_advise: bool) -> Result<Vec<Odds>, ModelError> {
    if let Some(odds) = by_reader(channel, &queries).await {
        return Ok(odds);
    }
    let mut odds = vec![Odds::default(); queries.len()];
    for (kind, task, item, labels) in PROMPTS.iter().filter(|_| may_advise && channel.means().adviser) {
        let places: Vec<_> = (0..queries.len()).filter(|&place| named(&queries[place].kind) == Some(*kind)).collect();
        for places in places.chunks(AT_A_TIME) {
            let numbers: Vec<_> = (1..=places.len()).map(|number| number.to_string()).collect();
            let line = |(number, &place): (&String, &usize)| format!("{number}. {}\n", worded(item, &queries[place]));
            let lines: String = numbers.iter().zip(places).map(line).collect();
            let label = json!({"type": "string", "enum": labels});
            let schema = prompt::object(&numbers.iter().map(|it| (it.as_str(), label.clone())).collect::<Vec<_>>());
            let messages = prompt::shown("Go only by the words given. Reply in JSON.", &[], format!("{lines}\n{task}"));
            let picked: HashMap<String, Label> = channel.write(messages, schema, 150).await?;
            for (number, &place) in numbers.iter().zip(places) {
                let label = picked.get(number).filter(|it| labels.contains(it)).ok_or(ModelError::BadReply)?;
                odds[place] = Odds { chances: vec![(*label, 1.0)], is_advisers: true };
            }
        }
    }
    Ok(odds)
}

async fn by_reader(channel: &Channel, queries: &[Query]) -> Option<Vec<Odds>> {
    let first = queries.first().filter(|_| channel.means().reader)?;
    // With the same texts as a judgement of an answer, it takes no pass of its own.
    let language = match named(&first.kind)? {
        Kind::Danger | Kind::Sum => Query { kind: name_of(Kind::Language), ..first.clone() },
        Kind::Trade => Kind::Language.query(&[], &shorten(&first.context.concat(), 100)),
        _ => Kind::Language.query(&[], &shorten(&first.words, 100)),
    };
    let (Supply::Scores(scores), millis) = channel.ask(Need::Scores([queries, &[language]].concat())).await else {
        return None;
    };
    let mut odds: Vec<_> = scores.into_iter().map(Odds::read).collect();
    odds.pop().filter(|language| odds.len() == queries.len() && language.of(&[Label::Foreign]) < 0.8)?;
    let record = &mut channel.shared().record;
    let made = queries.iter().zip(&odds).filter(|(it, _)| !matches!(named(&it.kind), Some(Kind::Name | Kind::Word)));
    let made = made.take(MOST_RECORDED.saturating_sub(record.len()));
    record.extend(made.zip([millis].into_iter().chain(std::iter::repeat(0))).map(|((query, odds), millis)| {
        let likely = odds.chances.iter().filter(|(_, chance)| *chance >= 0.05);
        Judged {
            question: format!("Reader, {}: {}", query.kind, shorten(&subject(query), 160)),
            answer: odds.best(0.0).map(name_of).unwrap_or_default(),
            probabilities: likely
                .map(|(it, chance)| (name_of(it), f64::from(chance * 100.0).round() / 100.0))
                .collect(),
            millis,
        }
    }));
    Some(odds)
}

/// The words that tell one judgement from the others of its kind.
fn subject(query: &Query) -> String {
    let own = query.words.get(query.span.clone()).filter(|it| !it.is_empty()).unwrap_or(&query.words);
    query.context.first().filter(|_| named(&query.kind) == Some(Kind::Other)).map_or(own, |other| other).into()
}

/// Fills a template, in which `{0}` is the words, `{1}` the part of them that is judged, and the rest their context.
fn worded(template: &str, query: &Query) -> String {
    let (part, context) = (query.words.get(query.span.clone()).unwrap_or_default(), query.context.join(" "));
    prompt::fill(template, &[&query.words, part, query.context.first().map_or("", |it| it), &context])
}

/// Each kind that the adviser can judge, with its task, the wording of each item, and its labels. The person is asked
/// the rest.
const PROMPTS: [(Kind, &str, &str, &[Label]); 12] = {
    use Label::*;
    const REPLY: &str = "Question: \"{2}\" Reply: \"{0}\"";
    [
        (
            Kind::Answer,
            "For each number, what is the reply? yes, no, value (some other definite answer), guess, unknown (they do not \
            know) or elsewhere (it is about something else).",
            REPLY,
            &[Yes, No, Value, Guess, Unknown, Elsewhere],
        ),
        (
            Kind::Doubt,
            "For each number: voiced if the reply wonders about some further thing, other than what was asked, else none.",
            REPLY,
            &[None, Voiced],
        ),
        (
            Kind::Danger,
            "For each number: danger if someone's life or health is at risk right now, else safe.",
            "\"{0}\"",
            &[Safe, Danger],
        ),
        (Kind::Enough, "For each number: enough if they have nothing to add, else more.", REPLY, &[Enough, More]),
        (
            Kind::Mending,
            "For each number, what does the reply say of the earlier statement? mistake (it was wrong), changed (it has \
            changed since), earlier (it is the right one), both (both are true) or unsaid.",
            REPLY,
            &[Mistake, Changed, Earlier, Both, Unsaid],
        ),
        (
            Kind::Role,
            "Label each number: problem (what is going wrong), change (something new), tried (a fix that was tried), cause \
            (a guess at the cause), doubt (something that they wonder), hedged (something that they are unsure of) or fact.",
            "\"{1}\"",
            &[Problem, Change, Tried, Cause, Doubt, Hedged, Fact],
        ),
        (
            Kind::Other,
            "For each number: value if the words answer the question outright, doubts if they ask it, else untouched.",
            "Words: \"{0}\" Question: \"{2}\"",
            &[Untouched, Value, Doubts],
        ),
        (
            Kind::Conflict,
            "For each number: conflicts if the two cannot both be true, else agrees.",
            "Earlier: \"{0}\" Now: \"{3}\"",
            &[Agrees, Conflicts],
        ),
        (
            Kind::Retelling,
            "For each number: supported if the retelling says no more than its source, else added.",
            "Source: \"{2}\" Retelling: \"{0}\"",
            &[Supported, Added],
        ),
        (
            Kind::Word,
            "For each number: supported if the source says what the word does, else added.",
            "Source: \"{2}\" Retelling: \"{0}\" Word: \"{1}\"",
            &[Supported, Added],
        ),
        (
            Kind::Claims,
            "For each number, how do A and B stand? same (one claim in other words), opposite, degree (one cause, held \
            with different strength) or different.",
            "A: \"{2}\" B: \"{0}\"",
            &[Same, Opposite, Degree, Different],
        ),
        (
            Kind::Trade,
            "For each number: yes if the claim is true of the job, else no.",
            "Job: \"{2}\" Claim: \"{0}\"",
            &[No, Yes],
        ),
    ]
};
