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
mod part;
mod prompt;
mod replies;
mod retelling;
mod second_look;
mod shortlist;
mod sorting;
mod standing;
mod suggest;
mod weigh;
mod workbench;

pub use compare::{Comparison, compare};
pub use ground::{Grounding, ground};
pub use narrate::{model_input, narrate, sentences_so_far};

use self::{
    judge::Judge,
    part::{PART_BYTES, Part, parts},
    shortlist::Reach,
};
use crate::{
    action::Action,
    filing::Item,
    graph::{Change, Topic},
    log::Investigation,
    model::ModelError,
    quantity,
    source::Contribution,
    turn::Task,
};

/// What the model made of one contribution.
#[derive(Clone, Debug, Default)]
pub(crate) struct Read {
    pub items: Vec<Item>,
    /// What the words ask for, when they answer a question that a button could have.
    pub action: Option<Action>,
    pub changes: Vec<Change>,
    /// Whether some nodes were left out of the comparison.
    pub shortlisted: bool,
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
        let reach = if looks_again { Reach::SharingAWord } else { Reach::UntilFound };
        let mut read = Read::default();
        for (place, part) in parts.iter().enumerate() {
            judge.begin_part((parts.len() > 1).then_some((place, parts.len())));
            if graph.is_empty() && !read.changes.contains(&Change::NoteDanger) {
                read.changes.extend(judge.holds(&checks::DANGER, &[&part.text()]).await?.then_some(Change::NoteDanger));
            }
            match (topic, asked) {
                _ if graph.is_empty() && place == 0 => opening::read(&judge, graph, part, &mut read).await?,
                (_, Some(asked)) => answer::read(&judge, graph, asked, part, reach, &mut read).await?,
                (Some(topic), _) if place == 0 && replies::read(&judge, graph, topic, part, &mut read).await? => {
                    let rest =
                        part.without(|clause| part.clauses.len() == 1 || !quantity::parse(part.of(clause)).is_empty());
                    if !rest.clauses.is_empty() {
                        answer::read_unasked(&judge, graph, &rest, reach, &mut read).await?;
                    }
                }
                _ => answer::read_unasked(&judge, graph, part, reach, &mut read).await?,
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
