//! The record of an ending, less the reasons that drew on something struck.
//!
//! Sums and leanings tell of their figures in words that no check could know. So the ending is worked out again on the
//! shared log, and a reason stays if it comes out the same.

use std::collections::{HashMap, HashSet};

use super::Copier;
use crate::{
    action::{Action, plan},
    format::share::{replayed, words::Author},
    graph::{Change, Ending, Outcome},
    log::{Entry, Event},
};

const REASONS_GONE: &str = "Reasons that drew on something later taken back or edited are left out.";

/// An ending as this release would have recorded it.
pub(super) struct Reworked {
    original: Option<Ending>,
    shared: Option<Ending>,
}

impl Copier<'_> {
    pub(super) fn ending(&mut self, ending: &Ending) -> Ending {
        let Ending { outcome, leaning, reasoning, rested_on, still_unknown, grounds } = ending;
        let shared = Ending {
            outcome: match outcome {
                Outcome::Chose(option) => Outcome::Chose(self.id(option)),
                Outcome::CauseFound(causes) => Outcome::CauseFound(self.ids(causes)),
                Outcome::BestGuess(causes) => Outcome::BestGuess(self.ids(causes)),
                Outcome::NoDecision | Outcome::NotEstablished => outcome.clone(),
            },
            leaning: self.some_id(leaning),
            reasoning: Vec::new(),
            rested_on: self.ids(rested_on),
            still_unknown: self.ids(still_unknown),
            grounds: Vec::new(),
        };
        let grounds: Vec<_> = grounds.iter().map(|(id, _)| self.id(id)).collect();
        // One that was reopened is not worth two replays of the log.
        if self.reopenings.get(&outcome.inquiry()).is_some_and(|to_come| *to_come > 0) {
            return shared;
        }
        let reworked = self.reworked.entry(outcome.inquiry()).or_insert_with(|| {
            let copied = self.struck.original.entries().filter(|entry| !matches!(entry.event, Event::Narrated(_)));
            Reworked {
                original: ended(copied.take(self.log.len()).map(|entry| Entry::clone(entry)), outcome),
                shared: ended(self.log.iter().cloned(), &shared.outcome),
            }
        });
        let [then, without] = [&reworked.original, &reworked.shared]
            .map(|ending| ending.iter().flat_map(|it| &it.reasoning).collect::<HashSet<_>>());
        // A reason that neither log gives is the person's own, or was worded by an earlier release.
        let stays = |it: &&String| without.contains(it) || (!then.contains(it) && self.words.is_safe(it, Author::Code));
        let mut kept: Vec<_> = reasoning.iter().filter(stays).cloned().collect();
        kept.extend((kept.len() < reasoning.len()).then(|| REASONS_GONE.into()));
        // A fingerprint would let a guess at what it was made from be checked, so each is made anew.
        let marks: HashMap<_, _> =
            reworked.shared.iter().flat_map(|it| &it.grounds).map(|(id, mark)| (id, mark)).collect();
        let grounds =
            grounds.iter().map(|id| (id.clone(), marks.get(id).map_or_else(String::new, |mark| mark.to_string())));
        Ending { reasoning: kept, grounds: grounds.collect(), ..shared }
    }
}

fn ended(entries: impl Iterator<Item = Entry>, outcome: &Outcome) -> Option<Ending> {
    let planned = plan(&replayed(entries, None), &Action::End(outcome.clone())).ok()?;
    planned.changes.into_iter().find_map(|change| if let Change::End(ending) = change { Some(ending) } else { None })
}
