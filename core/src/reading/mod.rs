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
mod options;
mod other_questions;
mod part;
pub(crate) mod prompt;
mod replies;
mod retelling;
mod second_look;
mod shortlist;
mod sorting;
mod standing;
mod suggest;
mod tokens;
mod weigh;
mod workbench;

pub use compare::{Comparison, compare};
pub(crate) use ground::unsaid_words;
pub use ground::{Grounding, ground};
pub(crate) use judge::Judge;
pub use narrate::{model_input, narrate, sentences_so_far};
pub(crate) use options::options_in;

use self::{
    part::{PART_BYTES, Part, parts},
    shortlist::Reach,
};
use crate::{
    action::Action,
    filing::{self, Item, Meaning},
    graph::{Change, Topic},
    log::Investigation,
    model::ModelError,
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
            match (topic, asked) {
                (_, Some(asked)) => answer::read(&judge, graph, asked, part, reach, &mut read).await?,
                (Some(topic), _) if place == 0 && replies::read(&judge, graph, topic, part, &mut read).await? => {
                    continue;
                }
                _ => answer::read_unasked(&judge, graph, part, reach, &mut read).await?,
            }
            read.shortlisted |= judge.is_spent();
        }
        // Nothing closes a question that was not asked without the person's yes.
        for item in &mut read.items {
            if let Meaning::Settles { unknown, sure, .. } = &mut item.meaning {
                *sure &= asked.is_some_and(|asked| asked.id == *unknown);
            }
        }
        if !replies::could_only_press(&said)
            || !read.items.is_empty()
            || (read.action.is_none() && read.changes.is_empty())
        {
            read.items = filing::with_every_clause(&said, read.items);
        }
        if graph.decision().is_some() {
            read.items = filing::with_figures(graph, &said, read.items);
        }
        Ok(read)
    })
}

/// Loads the model and, if the next contribution `needs_reading`, calibrates the checks that it is sure to need.
pub(crate) fn warm(needs_reading: bool) -> Task<()> {
    Task::new(async move |line| {
        let judge = Judge::new(line);
        for check in checks::FOR_ANSWERS.iter().filter(|_| needs_reading) {
            judge.bands(check).await?;
        }
        judge.choose(prompt::closed("Reply: \"Hello.\"\nIs that a greeting? Yes or No."), &["Yes", "No"]).await?;
        Ok::<_, ModelError>(())
    })
}
