//! What some words were read as, and the items that they are filed as.

use crate::{
    NodeId,
    action::Action,
    figures,
    filing::{Item, Meaning},
    graph::{Aim, Change, Chore, Graph, Kind},
    log::Contribution,
    source::{
        Span,
        alternatives::alternative,
        clauses,
        closeness::say_the_same,
        stated_part,
        words::{capitalised, is_a_shrug, shorten, spelling},
    },
};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Gist {
    /// Every stretch of the words, in order.
    pub pieces: Vec<Piece>,
    /// What they do to questions and to earlier statements.
    pub bearings: Vec<Item>,
    /// The button that they stand for.
    pub pressed: Option<Action>,
    pub aim: Option<Aim>,
    pub is_in_danger: bool,
    /// Whether nothing is left to look over for danger.
    pub is_screened: bool,
    /// Whether some of the words, or of the graph, were passed over.
    pub is_partial: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Piece {
    pub span: Span,
    pub sort: Sort,
    /// The words that name each option, or each thing that is blamed.
    pub names: Vec<Span>,
}

/// `reader/data/README.md` defines each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    Fact,
    Hedged,
    Empty,
    Doubt,
    Cause,
    Problem,
    Change,
    Tried,
    Option,
    Limit,
    Goal,
}

impl Gist {
    /// Of words that nobody has read: each clause is a fact, unless it is a bare shrug.
    pub fn by_form(said: &Contribution) -> Self {
        let piece = |span: Span| {
            let sort = if is_a_shrug(&said.text[span.clone()]) { Sort::Empty } else { Sort::Fact };
            Piece { span, sort, names: Vec::new() }
        };
        Self { pieces: clauses(&said.text).into_iter().map(piece).collect(), ..Self::default() }
    }

    pub fn sort_at(&self, byte: usize) -> Sort {
        self.pieces.get(self.pieces.partition_point(|it| it.span.end <= byte)).map_or(Sort::Fact, |it| it.sort)
    }

    /// Every piece that states something, as evidence `about` a question, and then the bearings.
    pub fn items(&self, graph: &Graph, said: &Contribution, about: Option<&NodeId>) -> Vec<Item> {
        let is_filed = |piece: &Piece| {
            self.bearings.iter().filter(|it| it.span.contains(&piece.span.start)).any(|it| match &it.meaning {
                Meaning::Settles { unknown, .. } => said.answers(unknown),
                Meaning::Conflicts { .. } => false,
                _ => true,
            })
        };
        let is_a_choice = graph.decision().is_some();
        let item = |piece: &Piece| {
            let meaning = match piece.sort {
                Sort::Empty => return None,
                Sort::Limit if is_a_choice => Meaning::Limit,
                Sort::Goal if is_a_choice => Meaning::Goal,
                sort => Meaning::Fact {
                    hedged: matches!(sort, Sort::Hedged | Sort::Cause | Sort::Doubt),
                    about: about.cloned(),
                },
            };
            // A clue is kept even if it is put as a question.
            let span = if about.is_some() { piece.span.clone() } else { stated_part(&said.text, piece.span.clone())? };
            Some(Item { span, meaning })
        };
        self.pieces.iter().filter(|piece| !is_filed(piece)).filter_map(item).chain(self.bearings.clone()).collect()
    }

    /// The options that the words name, and that the graph lacks.
    pub fn options(&self, graph: &Graph, said: &Contribution) -> Vec<Item> {
        let mut seen = std::collections::HashSet::new();
        let is_new = |label: &str| graph.of_kind(Kind::Option).all(|known| !say_the_same(&known.label, label));
        let named = self.pieces.iter().filter(|it| it.sort != Sort::Cause).flat_map(|it| &it.names);
        // A price that follows a name goes with it, so that the name loses both that and the word that leads into it.
        let sums = figures::find(&said.text, &said.whole(), figures::is_money);
        let named = named.filter_map(|span| {
            let follows = |sum: &&Span| (span.end..=span.end + 1).contains(&sum.start);
            let end = sums.iter().filter_map(|it| it.words.last()).find(follows).map_or(span.end, |sum| sum.end);
            alternative(&said.text, span.start..end)
        });
        named.filter(|it| is_new(&it.label) && seen.insert(spelling(&it.label))).map(Item::option).collect()
    }

    /// Each cause that the person guesses at, with the words that it is in.
    pub fn guesses<'a>(&'a self, said: &'a Contribution) -> impl Iterator<Item = (String, &'a Span)> {
        self.pieces.iter().filter(|it| it.sort == Sort::Cause).flat_map(move |piece| {
            blamed(&said.text, piece).into_iter().map(move |name| (label(said, &name), &piece.span))
        })
    }

    /// What the reading found of danger.
    pub fn screening(&self, graph: &Graph, said: &Contribution) -> Vec<Change> {
        let danger = (self.is_in_danger && !graph.describes_danger()).then_some(Change::NoteDanger);
        danger.into_iter().chain(self.is_screened.then(|| Change::Done(Chore::Screen(said.id.clone())))).collect()
    }
}

/// The reader finds where a name begins, but often cuts it short or in two. So a name runs on to the next break, and
/// another counts only as a further item of a list.
fn blamed(text: &str, piece: &Piece) -> Vec<Span> {
    const JOINERS: [&str; 2] = [" or ", " and "];
    let mut whole: Vec<Span> = Vec::new();
    for name in &piece.names {
        let breaks = JOINERS.into_iter().chain([", "]).filter_map(|it| text[name.end..piece.span.end].find(it));
        let end = breaks.min().map_or(piece.span.end, |at| name.end + at);
        let is_listed = |between: &str| between == ", " || JOINERS.iter().any(|it| between.contains(it));
        match whole.last_mut() {
            Some(last) if name.start < last.end => last.end = end,
            Some(last) if !is_listed(&text[last.end..name.start]) => {}
            _ => whole.push(name.start..end),
        }
    }
    if whole.is_empty() { vec![piece.span.clone()] } else { whole }
}

fn label(said: &Contribution, name: &Span) -> String {
    capitalised(shorten(&said.text[name.clone()], 400).trim_end_matches(['.', ',', ';', ':', '?', '!']))
}
