//! Turns a table of judgements into what a message says. All the thresholds of a turn are here and in `pieces.rs`.

use super::{
    judgement::{Judgement, Kind, Label, Odds, Table},
    listing,
    message::{Message, Part},
    pieces,
};
use crate::{
    NodeId,
    action::{Action, ConflictVerdict, Gist, Piece, Sort},
    filing::{Item, Meaning},
    graph::{Aim, Graph, Node, Polarity, Topic},
    source::Span,
};

const SETTLING: [Label; 3] = [Label::Yes, Label::No, Label::Value];
/// An answer this likely to settle its question closes it, and one that is only likelier than not is asked about.
const CLOSES: f32 = 0.7;
/// The share that a yes or a no must have of the two.
const DIRECTION: f32 = 0.95;
/// Few answers bear on anything but their own question, so such a reading must be this likely to be worth a click.
const BEARS: f32 = 0.8;
/// A conflict that is missed leaves something untrue on the record, so it is asked about sooner.
const CONFLICTS: f32 = 0.5;
/// A reading that stands for a press of a button.
const PRESSES: f32 = 0.9;
/// Missing a danger costs far more than a needless notice.
pub(super) const DANGER: f32 = 0.4;

pub(super) fn of(graph: &Graph, message: &Message, table: &Table) -> Gist {
    let mut gist = Gist { is_partial: listing::is_partial(graph, message), ..Gist::default() };
    for part in &message.parts {
        let mut pieces = pieces::of(message, table, part);
        gist.bearings.extend(elsewhere(table, part));
        gist.bearings.extend(doubts(graph, message, table, part, &mut pieces));
        gist.pieces.extend(pieces);
    }
    if let Some(asked) = message.asked.filter(|it| !it.asks_for_clues()) {
        answer(graph, message, table, asked, &mut gist);
    }
    let of_parts = |kind| message.parts.iter().map(move |part| table.odds(kind, &part.span));
    gist.is_in_danger = of_parts(Kind::Danger).any(|it| it.of(&[Label::Danger]) >= DANGER);
    gist.is_screened = gist.is_in_danger || !of_parts(Kind::Danger).any(|it| it.is_absent());
    // People come to their question at the end.
    gist.aim = of_parts(Kind::Aim).rev().find_map(|it| match it.best(PRESSES)? {
        Label::Cause => Some(Aim::Cause),
        Label::Choice => Some(Aim::Choice),
        _ => None,
    });
    gist.pressed = message.parts.first().and_then(|part| pressed(graph, message, table, &part.span));
    gist
}

/// Whether words answer another question, or go against a statement.
pub(super) fn bears(odds: &Odds) -> bool {
    odds.of(&SETTLING) >= BEARS || odds.of(&[Label::Conflicts]) >= CONFLICTS
}

fn strength(odds: &Odds) -> f32 {
    odds.of(&SETTLING) + odds.of(&[Label::Conflicts])
}

/// Nothing closes a question that was not asked, or disputes a statement, without the person's yes.
fn elsewhere(table: &Table, part: &Part) -> Vec<Item> {
    let bearing = [Kind::Other, Kind::Conflict].into_iter().flat_map(|kind| {
        table.against(kind, &part.span).filter(|(_, odds)| bears(odds)).map(move |(node, _)| (kind, node.clone()))
    });
    let item = |(kind, node): (Kind, NodeId)| {
        let of_clause = |clause: &Span| strength(&table.get(&Judgement::against(kind, clause, &node)));
        let clause = part.clauses.iter().max_by(|a, b| of_clause(a).total_cmp(&of_clause(b)));
        let span = clause.filter(|it| of_clause(it) >= 0.5).unwrap_or(&part.span).clone();
        let meaning = match kind {
            Kind::Conflict => Meaning::Conflicts { earlier: node, sure: false },
            _ => Meaning::Settles { unknown: node, polarity: None, sure: false },
        };
        Item { span, meaning }
    };
    bearing.map(item).collect()
}

/// What the person wonders becomes a question of their own, unless one asks it already. In a search for a cause, their
/// guess at it is a suspect and not a question.
fn doubts(graph: &Graph, message: &Message, table: &Table, part: &Part, pieces: &mut [Piece]) -> Vec<Item> {
    let whole = table.odds(Kind::Doubt, &part.span);
    let is_voiced = whole.is_absent() || whole.of(&[Label::Voiced]) >= 0.5;
    let is_a_question = |piece: &Piece| match piece.sort {
        Sort::Cause => !whole.is_absent() && graph.aim() != Some(Aim::Cause),
        sort => sort == Sort::Doubt,
    };
    if !is_voiced {
        pieces.iter_mut().filter(|it| it.sort == Sort::Doubt).for_each(|it| it.sort = Sort::Hedged);
        return Vec::new();
    }
    let doubted = |odds: &Odds| odds.of(&[Label::Doubts]);
    let known = table.against(Kind::Other, &part.span).max_by(|a, b| doubted(a.1).total_cmp(&doubted(b.1)));
    let mut known = known.filter(|(_, odds)| doubted(odds) >= 0.4).map(|(node, _)| node.clone());
    // One doubt often runs on for a sentence or two.
    let runs = pieces.chunk_by(|a, b| is_a_question(a) && is_a_question(b)).filter(|run| is_a_question(&run[0]));
    let item = |run: &[Piece]| {
        let span = run[0].span.start..run[run.len() - 1].span.end;
        let meaning = match known.take() {
            Some(unknown) => Meaning::SameDoubt { unknown },
            None => Meaning::Doubt { question: message.text(&span).into(), why: String::new() },
        };
        Item { span, meaning }
    };
    runs.map(item).collect()
}

/// What a message does to the question that was asked.
fn answer(graph: &Graph, message: &Message, table: &Table, asked: &Node, gist: &mut Gist) {
    let both_ways = |part| table.odds(Kind::Answer, part).along_with(&table.odds(Kind::Reply, part));
    let judged = message.parts.iter().map(|part| (&part.span, both_ways(&part.span)));
    let Some((part, odds)) = judged.rev().max_by(|a, b| a.1.of(&SETTLING).total_cmp(&b.1.of(&SETTLING))) else {
        return;
    };
    let mut own: Vec<_> = gist.pieces.iter_mut().filter(|it| part.contains(&it.span.start)).collect();
    let unknown = asked.id.clone();
    if odds.of(&SETTLING) < 0.5 {
        let first = own.into_iter().next().filter(|it| !matches!(it.sort, Sort::Doubt | Sort::Cause));
        gist.bearings.extend(first.and_then(|first| {
            let meaning = match (odds.best(0.0)?, first.sort) {
                (_, Sort::Empty) => Meaning::SameDoubt { unknown },
                (Label::Guess, _) => {
                    first.sort = Sort::Hedged;
                    Meaning::Fact { hedged: true, about: Some(unknown) }
                }
                _ => return None,
            };
            Some(Item { span: first.span.clone(), meaning })
        }));
        return;
    }
    // Another part of a long message may take back what this one says.
    let sure = odds.of(&SETTLING) >= CLOSES && !odds.is_advisers && message.parts.len() == 1;
    let meaning = Meaning::Settles { unknown, polarity: polarity(&odds, graph.is_test(asked)), sure };
    let is_aside = |piece: &Piece| {
        let is_taken = |it: &Item| it.span != *part && it.span.contains(&piece.span.start);
        let is_first = piece.span.start == part.start;
        matches!(piece.sort, Sort::Doubt | Sort::Cause) || (!is_first && gist.bearings.iter().any(is_taken))
    };
    let runs = own.chunk_by_mut(|a, b| is_aside(a) == is_aside(b)).filter(|run| !is_aside(run[0]));
    let mut spans: Vec<_> = runs.map(|run| run[0].span.start..run[run.len() - 1].span.end).collect();
    if spans.is_empty() || !sure {
        spans = vec![spans.first().zip(spans.last()).map_or(part.clone(), |(first, last)| first.start..last.end)];
    }
    gist.bearings.extend(spans.into_iter().map(|span| Item { span, meaning: meaning.clone() }));
}

/// Where an explanation hangs on it, an answer is a yes or a no. If it is not plainly either, the person is asked.
fn polarity(odds: &Odds, is_test: bool) -> Option<Polarity> {
    let (yes, no) = (odds.of(&[Label::Yes]), odds.of(&[Label::No]));
    let is_either = yes + no > odds.of(&[Label::Value]) * if is_test { 0.25 } else { 1.0 };
    (is_either && yes.max(no) >= DIRECTION * (yes + no)).then_some(if yes > no { Polarity::Yes } else { Polarity::No })
}

/// The button that a typed reply stands for.
fn pressed(graph: &Graph, message: &Message, table: &Table, part: &Span) -> Option<Action> {
    let read = |kind| table.odds(kind, part).best(PRESSES);
    match message.topic()? {
        Topic::Sufficiency => (read(Kind::Enough)? == Label::Enough).then_some(Action::Dismiss(Topic::Sufficiency)),
        Topic::Confirm(node) if graph.confirmations().any(|waiting| waiting.node_id == *node) => {
            let yes = read(Kind::Answer).filter(|it| matches!(it, Label::Yes | Label::No))? == Label::Yes;
            Some(Action::Confirm { node: node.clone(), yes })
        }
        Topic::Conflict { earlier, later } => {
            let verdict = match read(Kind::Mending)? {
                Label::Mistake => ConflictVerdict::EarlierWrong,
                Label::Changed => ConflictVerdict::Changed,
                Label::Earlier => ConflictVerdict::LaterWrong,
                Label::Both => ConflictVerdict::BothTrue,
                _ => return None,
            };
            Some(Action::SettleConflict { earlier: earlier.clone(), later: later.clone(), verdict })
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use Label::*;

    use super::*;
    use crate::{
        format,
        log::{Asked, Contribution},
    };

    /// A kind, the words that it is judged of, the node that they are held against, and the chances.
    type Row = (Kind, &'static str, &'static str, &'static [(Label, f32)]);

    const ALL: &str = "It has radiators, but is it damp?";
    const DOUBT: &str = "but is it damp?";

    /// What the answer to "Is the workshop heated?" does to each question.
    fn bearings(rows: &[Row]) -> Vec<String> {
        let graph = format::import(include_str!("../../../fixtures/workshop.json")).unwrap().graph().clone();
        let answering = Some(Asked { topic: Topic::Unknown("u1".into()), text: String::new() });
        let said = Contribution { id: "c1".into(), text: ALL.into(), answering };
        let mut table = Table::default();
        table.extend(rows.iter().map(|&(kind, words, about, chances)| {
            let words = ALL.find(words).map(|at| at..at + words.len()).unwrap();
            let about = Some(about.into()).filter(|_| !about.is_empty());
            (Judgement { kind, words, about }, Odds { chances: chances.into(), is_advisers: false })
        }));
        let told = |item: Item| match item.meaning {
            Meaning::Settles { unknown, polarity, sure } => {
                format!("{} {unknown} {}", if sure { "closes" } else { "asks" }, polarity.map_or("-", Polarity::name))
            }
            Meaning::SameDoubt { unknown } => format!("doubts {unknown}"),
            Meaning::Doubt { question, .. } => format!("raises {question}"),
            Meaning::Conflicts { earlier, sure: false } => format!("asks against {earlier}"),
            Meaning::Fact { hedged: true, .. } => "guesses".into(),
            other => panic!("{other:?}"),
        };
        of(&graph, &Message::of(&graph, &said), &table).bearings.into_iter().map(told).collect()
    }

    #[test]
    fn a_table_of_judgements_decides_what_an_answer_does() {
        const VOICED: Row = (Kind::Doubt, ALL, "", &[(Voiced, 0.9)]);
        const DENIED: Row = (Kind::Reply, ALL, "", &[(Yes, 0.2), (No, 0.8)]);
        const WHERE: Row = (Kind::Role, DOUBT, "", &[(Doubt, 0.3), (Fact, 0.7)]);
        let cases: [(&[Row], &[&str]); 14] = [
            (&[], &[]),
            (&[(Kind::Answer, ALL, "", &[(Yes, 0.97), (No, 0.03)])], &["closes u1 yes"]),
            (&[(Kind::Answer, ALL, "", &[(No, 0.8), (Unknown, 0.2)])], &["closes u1 no"]),
            (&[(Kind::Answer, ALL, "", &[(Yes, 0.5), (No, 0.5)])], &["closes u1 -"]),
            (&[(Kind::Answer, ALL, "", &[(Yes, 0.97), (No, 0.03)]), DENIED], &["closes u1 -"]),
            (&[(Kind::Answer, ALL, "", &[(Value, 0.9), (No, 0.1)])], &["closes u1 -"]),
            (&[(Kind::Answer, ALL, "", &[(Yes, 0.55), (Guess, 0.45)])], &["asks u1 yes"]),
            (&[(Kind::Answer, ALL, "", &[(Yes, 0.2), (Guess, 0.8)])], &["guesses"]),
            (&[(Kind::Other, ALL, "u2", &[(Value, 1.0)])], &["asks u2 -"]),
            (&[(Kind::Other, ALL, "u2", &[(Value, 0.5), (Untouched, 0.5)])], &[]),
            (&[(Kind::Conflict, ALL, "s1", &[(Conflicts, 1.0)])], &["asks against s1"]),
            (&[VOICED, WHERE], &["raises but is it damp?"]),
            (&[VOICED, WHERE, (Kind::Other, ALL, "u3", &[(Doubts, 0.8)])], &["doubts u3"]),
            (&[(Kind::Doubt, ALL, "", &[(Label::None, 0.9)]), (Kind::Role, DOUBT, "", &[(Doubt, 0.9)])], &[]),
        ];
        for (rows, expected) in cases {
            assert_eq!(bearings(rows), expected, "{rows:?}");
        }
    }
}
