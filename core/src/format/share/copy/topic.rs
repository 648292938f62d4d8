//! What a question was about, and how it was put.

use super::Copier;
use crate::{
    format::share::words::Author,
    graph::{Cell, Topic},
    log::Asked,
    quantity::Unit,
};

const QUESTION_GONE: &str = "[A question about something that was taken back]";

impl Copier<'_> {
    /// Code words a question from the nodes that it is about, and puts whatever else it tells of in quotation marks.
    pub(super) fn asked(&mut self, Asked { topic, text }: &Asked) -> Option<Asked> {
        let is_safe = self.words.is_safe(text, Author::Code);
        let (shared, is_about_altered) = self.topic(topic)?;
        let is_whole = is_safe && (!is_about_altered || matches!(topic, Topic::Correction(_)));
        Some(Asked { topic: shared, text: if is_whole { text } else { QUESTION_GONE }.into() })
    }

    /// The topic, and whether any node in it says less than it did.
    pub(super) fn topic(&mut self, topic: &Topic) -> Option<(Topic, bool)> {
        let mut is_altered = false;
        let mut id = |id| {
            is_altered |= self.altered.contains(id);
            self.id(id)
        };
        let shared = match topic {
            Topic::Unknown(node) => Topic::Unknown(id(node)),
            Topic::Confirm(node) => Topic::Confirm(id(node)),
            Topic::Figure(node) => Topic::Figure(id(node)),
            Topic::Correction(node) => Topic::Correction(id(node)),
            Topic::Trial(node) => Topic::Trial(id(node)),
            Topic::Found(node) => Topic::Found(id(node)),
            Topic::Limit(node) => Topic::Limit(id(node)),
            Topic::Guess(node) => Topic::Guess(id(node)),
            Topic::Place(node) => Topic::Place(id(node)),
            Topic::Factor { figure, kind } => Topic::Factor { figure: id(figure), kind: *kind },
            Topic::Conflict { earlier, later } => Topic::Conflict { earlier: id(earlier), later: id(later) },
            Topic::Cell(cell) => Topic::Cell(Cell::new(&id(&cell.option), cell.row)),
            Topic::Blank(cell) => Topic::Blank(Cell::new(&id(&cell.option), cell.row)),
            Topic::Rate { from, to } => Topic::Rate { from: self.unit(from)?, to: self.unit(to)? },
            Topic::Horizon
            | Topic::Sufficiency
            | Topic::Aim
            | Topic::Problem
            | Topic::Pick
            | Topic::Options
            | Topic::OptionsRead
            | Topic::Priority
            | Topic::Limits
            | Topic::Missing
            | Topic::Row(_)
            | Topic::Trade => topic.clone(),
        };
        Some((shared, is_altered))
    }

    /// A unit can be any word that the person counted in.
    pub(super) fn unit(&mut self, unit: &Unit) -> Option<Unit> {
        self.words.is_safe(&unit.to_string(), Author::Model).then(|| unit.clone())
    }
}
