//! All that is asked of a model, and how its replies are read.
//!
//! The model makes small closed judgements ([`checks`], through [`judge`]) and writes text only where new words are
//! needed. Code decides what to ask next and what the answers add up to. Prompts are built from the graph, never
//! from earlier replies.

mod answer;
mod answered;
pub mod calibration;
mod checks;
mod compare;
mod conflicts;
mod doubt;
mod figures;
pub(crate) mod follow_up;
mod ground;
mod judge;
mod narrate;
mod opening;
mod other_questions;
mod prompt;
mod replies;
mod retelling;
mod shortlist;
mod sorting;
mod standing;
mod suggest;
mod weigh;
mod workbench;

pub use compare::{Comparison, compare};
pub use ground::{Grounding, ground};
pub use narrate::{model_input, narrate, sentences_so_far};

use self::judge::Judge;
use crate::{
    action::Action,
    filing::Item,
    graph::{Change, Topic},
    log::Investigation,
    model::ModelError,
    quantity,
    source::{Contribution, Span, clauses, trimmed},
    turn::Task,
};

/// A long message is read in parts of about this many bytes, so that each fits the model's context with room to spare.
const PART_BYTES: usize = 700;

/// What the model made of one contribution.
#[derive(Clone, Debug, Default)]
pub(crate) struct Read {
    pub items: Vec<Item>,
    /// What the words ask for, when they answer a question that a button could have.
    pub action: Option<Action>,
    pub changes: Vec<Change>,
    /// Whether some nodes were left out of the comparison.
    pub shortlisted: bool,
    /// Whether the less likely conflicts are left for a chore.
    looks_again: bool,
}

/// Some consecutive clauses of a contribution.
#[derive(Clone)]
struct Part<'a> {
    said: &'a Contribution,
    clauses: Vec<Span>,
}

impl Part<'_> {
    fn span(&self) -> Span {
        self.clauses.first().zip(self.clauses.last()).map_or(0..0, |(first, last)| first.start..last.end)
    }

    fn of(&self, span: &Span) -> &str {
        &self.said.text[span.clone()]
    }

    fn text(&self) -> String {
        self.clauses.iter().map(|clause| self.of(clause)).collect::<Vec<_>>().join(" ")
    }

    fn without(&self, taken: impl Fn(&Span) -> bool) -> Self {
        Self { said: self.said, clauses: self.clauses.iter().filter(|clause| !taken(clause)).cloned().collect() }
    }

    /// All but the first clause, which is nearly always the answer to the question. Side matters come after it.
    fn asides(&self) -> Self {
        self.without(|clause| clause.start == self.span().start)
    }

    /// The same words, cut at commas too if they are one clause. People who type fast seldom use full stops.
    fn finer(&self) -> Self {
        let [only] = &self.clauses[..] else { return self.clone() };
        let cuts: Vec<_> = self.of(only).match_indices(", ").map(|(at, _)| only.start + at + 1).take(3).collect();
        let starts = [only.start].into_iter().chain(cuts.iter().copied());
        let pieces = starts.zip(cuts.iter().copied().chain([only.end]));
        let pieces = pieces.map(|(start, end)| trimmed(&self.said.text, start..end));
        Self { said: self.said, clauses: pieces.filter(|it| self.of(it).contains(char::is_alphanumeric)).collect() }
    }

    /// The clauses that no item has a share of.
    fn unfiled(&self, items: &[Item]) -> Self {
        self.without(|clause| items.iter().any(|item| item.span.contains(&clause.start)))
    }

    /// The clauses, with those that stand next to each other joined.
    fn runs(&self) -> Vec<Span> {
        let touch = |a: &Span, b: &Span| !self.of(&(a.end..b.start)).contains(char::is_alphanumeric);
        self.clauses.chunk_by(touch).map(|run| run[0].start..run[run.len() - 1].end).collect()
    }
}

fn parts(said: &Contribution) -> Vec<Part<'_>> {
    let mut parts: Vec<Part> = Vec::new();
    for clause in clauses(&said.text) {
        match parts.last_mut().filter(|part| clause.end - part.span().start <= PART_BYTES && part.clauses.len() < 8) {
            Some(part) => part.clauses.push(clause),
            None => parts.push(Part { said, clauses: vec![clause] }),
        }
    }
    parts
}

/// Reads the unread answer. `looks_again` says that work which nobody waits for will follow.
pub(crate) fn read(investigation: Investigation, said: Contribution, looks_again: bool) -> Task<Read> {
    Task::new(async move |line| {
        let (judge, graph) = (Judge::new(line), investigation.graph());
        let parts = parts(&said);
        let topic = said.answering.as_ref().map(|asked| &asked.topic);
        let asked = match topic {
            Some(Topic::Unknown(id)) => graph.node(id).filter(|node| !graph.is_decision(node)),
            _ => None,
        };
        let mut read = Read { looks_again, ..Read::default() };
        for (place, part) in parts.iter().enumerate() {
            judge.begin_part((parts.len() > 1).then_some((place, parts.len())));
            if graph.is_empty() && !read.changes.contains(&Change::NoteDanger) {
                read.changes.extend(judge.holds(&checks::DANGER, &[&part.text()]).await?.then_some(Change::NoteDanger));
            }
            match (topic, asked) {
                _ if graph.is_empty() && place == 0 => opening::read(&judge, graph, part, &mut read).await?,
                (_, Some(asked)) => answer::read(&judge, graph, asked, part, &mut read).await?,
                (Some(topic), _) if place == 0 && replies::read(&judge, graph, topic, part, &mut read).await? => {
                    let rest =
                        part.without(|clause| part.clauses.len() == 1 || !quantity::parse(part.of(clause)).is_empty());
                    if !rest.clauses.is_empty() {
                        answer::read_unasked(&judge, graph, &rest, &mut read).await?;
                    }
                }
                _ => answer::read_unasked(&judge, graph, part, &mut read).await?,
            }
            read.shortlisted |= judge.is_spent();
            figures::note(graph, part, &mut read);
        }
        Ok(read)
    })
}

/// Loads the model and calibrates the checks that the next contribution is sure to need.
pub(crate) fn warm(is_opening: bool) -> Task<()> {
    Task::new(async move |line| {
        let judge = Judge::new(line);
        for check in if is_opening { checks::FOR_OPENING } else { checks::FOR_ANSWERS } {
            judge.bands(check).await?;
        }
        judge.choose(prompt::closed("Reply: \"Hello.\"\nIs that a greeting? Yes or No."), &["Yes", "No"]).await?;
        Ok::<_, ModelError>(())
    })
}
