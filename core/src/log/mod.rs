//! An investigation: an append-only log, and the graph that it folds to.
//!
//! Folding reruns no policy and no model, so an old file shows what its author saw.

mod contribution;
mod entry;
mod prose;
mod room;

use std::{
    collections::{HashMap, HashSet},
    sync::{Arc, OnceLock},
};

pub use contribution::{Asked, Contribution};
pub use entry::{Batch, Cause, Entry, Event, Judged, Report, Timestamp};
pub use prose::{Prose, Sentence};
pub(crate) use room::json_bytes;

use crate::{
    ContributionId,
    graph::{Broken, Change, Graph, Topic},
    ids::UsedIds,
    source::{sentences, words::shorten},
};

#[derive(Clone, Debug, Default)]
pub struct Investigation {
    /// A name that the person gave it. See [`Investigation::title`].
    pub name: Option<String>,
    log: Vec<Arc<Entry>>,
    log_bytes: OnceLock<usize>,
    graph: Arc<Graph>,
    /// The steps that count, oldest first.
    steps: Vec<u32>,
    undone: HashSet<u32>,
    /// The steps that Redo would bring back, the next one last.
    redoable: Vec<u32>,
    last_step: u32,
    /// Where prose was logged for a step while later ones were undone. It is out of order once they are redone.
    late_prose: HashSet<usize>,
    /// Where each contribution is in the log.
    said: HashMap<ContributionId, usize>,
    pub(crate) node_ids: UsedIds,
    pub(crate) finding_ids: UsedIds,
    contribution_ids: UsedIds,
}

/// A log that this product could not have written.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("log entry {entry}: {fault}")]
pub struct BadLog {
    /// Counted from zero.
    pub entry: usize,
    pub fault: LogFault,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum LogFault {
    #[error(transparent)]
    Broken(#[from] Broken),
    #[error("the contribution id \"{0}\" is used twice")]
    RepeatedContribution(ContributionId),
    #[error("step {0} is out of order")]
    StepOutOfOrder(u32),
}

impl Investigation {
    /// Replays a log.
    pub fn from_log(log: impl IntoIterator<Item = impl Into<Arc<Entry>>>) -> Result<Self, BadLog> {
        let mut replayed = Self::default();
        for (place, entry) in log.into_iter().enumerate() {
            let entry: Arc<Entry> = entry.into();
            // The upper half of the step numbers is left free for carrying on.
            let step = entry.step;
            let indexed = if step < u32::MAX / 2 { replayed.index(entry) } else { Err(LogFault::StepOutOfOrder(step)) };
            indexed.map_err(|fault| BadLog { entry: place, fault })?;
        }
        replayed.graph = Arc::new(replayed.fold()?);
        if replayed.can_redo() {
            let redoable: HashSet<_> = replayed.redoable.iter().collect();
            replayed.play(&mut Graph::clone(&replayed.graph), |entry| redoable.contains(&entry.step))?;
        }
        Ok(replayed)
    }

    pub fn log(&self) -> &[Arc<Entry>] {
        &self.log
    }

    /// The entries that count, step by step: all but those of undone steps, and the undoing itself.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = &Arc<Entry>> {
        let in_order = self.log.iter().enumerate().filter(|(place, _)| !self.late_prose.contains(place));
        in_order.map(|(_, entry)| entry).filter(|entry| self.counts(entry))
    }

    pub fn graph(&self) -> &Arc<Graph> {
        &self.graph
    }

    /// The person's description of the situation, even if it has not been read yet.
    pub fn description(&self) -> &str {
        match self.graph.statement() {
            "" => self.contributions().next().map_or("", |first| &first.text),
            statement => statement,
        }
    }

    /// The name that the person gave, or else the problem, or else the first whole sentences of their description.
    pub fn title(&self) -> String {
        // A second sentence is taken only if both fit in a line. Only a run of words with no stop in it is ever cut.
        const LINE: usize = 80;
        const RUN: usize = 380;
        if let Some(name) = &self.name {
            return shorten(name, RUN);
        }
        let problem = self.graph.situation().filter(|_| self.graph.was_asked(&Topic::Problem));
        let text = problem.map_or(self.description(), |it| &it.label);
        let mut ends = sentences(text).into_iter().map(|span| span.end);
        let first = ends.next().unwrap_or(text.len());
        shorten(&text[..ends.take_while(|&end| text[..end].chars().count() <= LINE).last().unwrap_or(first)], RUN)
    }

    /// What the person typed, oldest first, less what they undid.
    pub fn contributions(&self) -> impl DoubleEndedIterator<Item = &Contribution> {
        self.entries().filter_map(|entry| entry.contribution())
    }

    pub fn contribution(&self, id: &ContributionId) -> Option<&Contribution> {
        self.log[*self.said.get(id)?].contribution()
    }

    /// The changes with which a contribution was filed.
    pub fn reading_of(&self, id: &ContributionId) -> Option<&Batch> {
        let later = self.log[*self.said.get(id)?..].iter().filter(|entry| self.counts(entry));
        later.filter_map(|entry| entry.batch()).find(|batch| matches!(&batch.cause, Cause::Read(read) if read == id))
    }

    /// The answer that is saved but not yet filed. There is at most one, and nothing else happens until it is.
    pub fn unread(&self) -> Option<&Contribution> {
        self.entries().rfind(|entry| !matches!(entry.event, Event::Narrated(_)))?.contribution()
    }

    /// The prose written for this revision of the evidence, if any was.
    pub fn prose(&self, revision: &str) -> Option<&Prose> {
        self.all_prose().find(|prose| prose.revision == revision)
    }

    /// The prose for this revision, or else the latest, of which some sentences may still hold.
    pub fn nearest_prose(&self, revision: &str) -> Option<&Prose> {
        self.prose(revision).or_else(|| self.latest_prose())
    }

    pub fn latest_prose(&self) -> Option<&Prose> {
        self.all_prose().next()
    }

    fn all_prose(&self) -> impl Iterator<Item = &Prose> {
        let counted = self.log.iter().rev().filter(|entry| self.counts(entry));
        counted.filter_map(|entry| if let Event::Narrated(prose) = &entry.event { Some(prose) } else { None })
    }

    /// The investigation as it was after `count` contributions, just before the next.
    pub fn after_contributions(&self, count: usize) -> Self {
        let mut seen = 0;
        let earlier = self.entries().take_while(|entry| {
            seen += usize::from(entry.contribution().is_some());
            seen <= count
        });
        let earlier = Self::from_log(earlier.cloned()).expect("the start of a log that folds also folds");
        Self { name: self.name.clone(), ..earlier }
    }

    /// Opening a file is not a step that can be undone.
    pub fn can_undo(&self) -> bool {
        let mut last = self.entries().rev().take_while(|entry| Some(&entry.step) == self.steps.last()).peekable();
        last.peek().is_some() && last.all(|entry| entry.batch().is_none_or(|batch| batch.cause != Cause::Imported))
    }

    pub fn can_redo(&self) -> bool {
        !self.redoable.is_empty()
    }

    /// Starts a step with something that the person typed.
    pub fn say(&mut self, text: &str, answering: Option<Asked>, at: Timestamp) -> Contribution {
        self.say_in(self.last_step + 1, text, answering, at)
    }

    /// Adds words to the step that has just taken back the ones that they replace, so that one Undo reverses both.
    pub fn say_instead(&mut self, text: &str, answering: Option<Asked>, at: Timestamp) -> Contribution {
        self.say_in(self.joined_step(), text, answering, at)
    }

    fn say_in(&mut self, step: u32, text: &str, answering: Option<Asked>, at: Timestamp) -> Contribution {
        let id = self.contribution_ids.fresh('c')();
        let contribution = Contribution { id, text: text.to_owned(), answering };
        self.push(at, step, Event::Said(contribution.clone()));
        contribution
    }

    /// Makes all of a batch's changes or none. What follows from a contribution joins its step.
    pub fn commit(&mut self, batch: Batch, at: Timestamp) -> Result<(), Broken> {
        if self.bytes() + json_bytes(&batch) > room::FOR_CHANGES {
            return Err(Broken::Full);
        }
        let graph = Arc::make_mut(&mut self.graph);
        if let Err(broken) = batch.changes.iter().try_for_each(|change| graph.change(change)) {
            self.refold();
            return Err(broken);
        }
        let follows = matches!(batch.cause, Cause::Read(_) | Cause::Suggested);
        let step = if follows { self.joined_step() } else { self.last_step + 1 };
        self.push(at, step, Event::Changed(batch));
        Ok(())
    }

    /// The latest step that counts, or a new one if there is none.
    fn joined_step(&self) -> u32 {
        self.steps.last().copied().unwrap_or(self.last_step + 1)
    }

    pub fn narrate(&mut self, prose: Prose, at: Timestamp) {
        if let Some(&step) = self.steps.last() {
            self.push(at, step, Event::Narrated(prose));
        }
    }

    /// Takes back the last step. Returns whether there was one.
    pub fn undo(&mut self, at: Timestamp) -> bool {
        let step = self.steps.last().copied().filter(|_| self.can_undo());
        step.is_some_and(|step| self.switch(at, step, Event::Undone))
    }

    /// Brings back the step that was last undone. Returns whether there was one.
    pub fn redo(&mut self, at: Timestamp) -> bool {
        self.redoable.last().copied().is_some_and(|step| self.switch(at, step, Event::Redone))
    }

    fn switch(&mut self, at: Timestamp, step: u32, event: Event) -> bool {
        let has_room = self.bytes() < room::FOR_UNDO;
        if has_room {
            self.push(at, step, event);
            self.refold();
        }
        has_room
    }

    fn push(&mut self, at: Timestamp, step: u32, event: Event) {
        self.index(Arc::new(Entry { at, step, event })).expect("steps and ids made here are in order");
    }

    /// Adds an entry to the log and its indexes, but not to the graph.
    fn index(&mut self, entry: Arc<Entry>) -> Result<(), LogFault> {
        let step = entry.step;
        let is_current = self.steps.last() == Some(&step);
        match &entry.event {
            Event::Undone if is_current => {
                self.steps.pop();
                self.undone.insert(step);
                self.redoable.push(step);
            }
            Event::Redone if self.redoable.last() == Some(&step) => {
                self.redoable.pop();
                self.undone.remove(&step);
                self.steps.push(step);
            }
            Event::Narrated(_) if is_current => self.late_prose.extend(self.can_redo().then_some(self.log.len())),
            // The undone steps were made on a graph without this change, so they can no longer come back.
            Event::Said(_) | Event::Changed(_) if is_current => self.redoable.clear(),
            Event::Said(_) | Event::Changed(_) if step > self.last_step => {
                self.redoable.clear();
                self.steps.push(step);
                self.last_step = step;
            }
            _ => return Err(LogFault::StepOutOfOrder(step)),
        }
        if let Some(said) = entry.contribution() {
            if self.said.insert(said.id.clone(), self.log.len()).is_some() {
                return Err(LogFault::RepeatedContribution(said.id.clone()));
            }
            self.contribution_ids.note(said.id.as_str());
        }
        for change in entry.batch().iter().flat_map(|batch| &batch.changes) {
            self.note_ids(change);
        }
        if let Some(bytes) = self.log_bytes.get_mut() {
            *bytes += json_bytes(&entry) + ",".len();
        }
        self.log.push(entry);
        Ok(())
    }

    /// Takes the ids in a change out of supply, with those of the contributions that a fixture cites and does not hold.
    pub(crate) fn note_ids(&mut self, change: &Change) {
        match change {
            Change::AddNode(node) => {
                self.node_ids.note(node.id.as_str());
                node.sources.iter().for_each(|source| self.contribution_ids.note(source.contribution_id.as_str()));
            }
            Change::AddFinding(finding) => {
                self.finding_ids.note(finding.id.as_str());
                self.contribution_ids.note(finding.contribution_id.as_str());
            }
            _ => {}
        }
    }

    fn counts(&self, entry: &Entry) -> bool {
        !self.undone.contains(&entry.step) && !matches!(entry.event, Event::Undone | Event::Redone)
    }

    fn refold(&mut self) {
        self.graph = Arc::new(self.fold().expect("every step that can count was checked when it entered the log"));
    }

    /// The graph of the steps that count.
    fn fold(&self) -> Result<Graph, BadLog> {
        let mut graph = Graph::default();
        self.play(&mut graph, |entry| self.counts(entry))?;
        Ok(graph)
    }

    fn play(&self, graph: &mut Graph, plays: impl Fn(&Entry) -> bool) -> Result<(), BadLog> {
        let entries = self.log.iter().enumerate().filter(|(_, entry)| plays(entry));
        entries.filter_map(|(place, entry)| Some((place, entry.batch()?))).try_for_each(|(entry, batch)| {
            let changed = batch.changes.iter().try_for_each(|change| graph.change(change));
            changed.map_err(|broken| BadLog { entry, fault: broken.into() })
        })
    }
}

impl Entry {
    pub fn contribution(&self) -> Option<&Contribution> {
        if let Event::Said(contribution) = &self.event { Some(contribution) } else { None }
    }

    pub fn batch(&self) -> Option<&Batch> {
        if let Event::Changed(batch) = &self.event { Some(batch) } else { None }
    }
}
