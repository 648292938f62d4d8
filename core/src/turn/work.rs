//! The piece of work in hand: which is next, and what is done with its result.

use super::{Activity, Effect, Engine, Failure, Manner, Reader, RequestId, chores};
use crate::{
    action::{self, Gist},
    advice,
    apply::{Extras, apply},
    graph::{Change, Chore, Topic},
    log::{Report, Timestamp},
    model::Scope,
    proposal::Proposal,
    reading,
    refusal::Refusal,
    task::{Means, Need, Progress, Supply, Task},
    understanding::{Projection, Prose},
};

pub(super) struct InHand {
    work: Work,
    task: Task<Yield>,
    /// The request in flight, when it was sent, and whether to the adviser.
    request: (RequestId, Timestamp, bool),
}

#[derive(Clone, Debug, PartialEq)]
enum Work {
    Read,
    Chore(Chore),
    Narrate,
}

enum Yield {
    Gist(Option<Gist>),
    Changes(Vec<Change>),
    Prose(Prose),
}

impl Engine {
    pub fn activity(&self) -> Option<Activity> {
        let in_hand = self.in_hand.as_ref()?;
        let label = in_hand.task.shared().doing.to_owned();
        Some(Activity { label, blocking: !self.question_is_shown, is_slow: in_hand.request.2 })
    }

    pub(super) fn stop(&mut self) {
        self.effects.extend(self.in_hand.take().map(|it| Effect::Abort(it.request.0)));
        self.question_is_shown = true;
    }

    pub(super) fn means(&self) -> Means {
        Means { reader: self.reader == Reader::Ready, adviser: self.has_adviser }
    }

    /// Reads the unread answer, then does the chores, then writes the prose.
    pub(super) fn take_up_work(&mut self, now: Timestamp) {
        let (means, is_watched) = (self.means(), self.manner == Manner::Watching);
        let graph = self.investigation.graph().clone();
        if let Some(said) = self.investigation.unread().cloned() {
            let may_advise = action::needs_reading(&graph, said.answering.as_ref().map(|it| &it.topic));
            return match self.reader {
                Reader::Loading if may_advise => self.stop(),
                _ => {
                    let read = async move |channel| reading::read(&channel, &graph, &said, may_advise).await;
                    self.question_is_shown = false;
                    self.begin(Work::Read, Task::new(read).map(Yield::Gist), now)
                }
            };
        }
        // A chore would cut off Redo, so after an Undo none runs until the person does something new.
        let may_change = !self.investigation.is_full() && !self.investigation.can_redo();
        if let Some(chore) =
            chores::next(&self.investigation, &self.assessment, means, is_watched).filter(|_| may_change)
        {
            self.question_is_shown |= !chores::is_awaited(&graph, &chore, self.assessment.question.as_ref());
            return self.begin_chore(chore, now);
        }
        self.stop();
        // What the adviser writes stands only if the reader has checked it.
        if is_watched && means.adviser && means.reader && !self.investigation.is_full() {
            let projection = Projection::of(&graph);
            if !projection.evidence.is_empty() && self.investigation.prose(&projection.revision()).is_none() {
                let earlier = self.investigation.latest_prose().cloned();
                self.begin(Work::Narrate, advice::narrate(projection, earlier).map(Yield::Prose), now);
            }
        }
    }

    /// The question that the person may be answering.
    fn on_show(&self) -> Option<Topic> {
        let is_watched = self.question_is_shown && self.manner == Manner::Watching;
        self.assessment.question.as_ref().filter(|it| is_watched && it.is_real()).map(|it| it.topic.clone())
    }

    pub(super) fn begin_chore(&mut self, chore: Chore, now: Timestamp) {
        let task = chores::perform(self.investigation.clone(), chore.clone(), self.on_show());
        self.begin(Work::Chore(chore), task.map(Yield::Changes), now);
    }

    /// A chore that still waits for the adviser's first reply is begun again, since its prompt may change.
    pub(super) fn use_scope(&mut self, scope: Scope, now: Timestamp) {
        self.scope = scope;
        let is_stale = |it: &&InHand| it.request.2 && it.task.shared().calls == 0 && it.task.shared().scope != scope;
        if let Some(Work::Chore(chore)) = self.in_hand.as_ref().filter(is_stale).map(|it| it.work.clone()) {
            self.begin_chore(chore, now);
        }
    }

    fn begin(&mut self, work: Work, mut task: Task<Yield>, now: Timestamp) {
        self.effects.extend(self.in_hand.take().map(|it| Effect::Abort(it.request.0)));
        task.shared().languages.clone_from(&self.languages);
        task.shared().scope = self.scope;
        let progress = task.start(self.means());
        self.advance(work, task, progress, now);
    }

    pub(super) fn supply(&mut self, id: RequestId, supply: Supply, now: Timestamp) {
        let Some(InHand { work, mut task, request }) = self.in_hand.take_if(|it| it.request.0 == id) else { return };
        let progress = task.resume(supply, now.saturating_sub(request.1));
        self.advance(work, task, progress, now);
    }

    fn advance(&mut self, work: Work, task: Task<Yield>, progress: Progress<Yield>, now: Timestamp) {
        let result = match progress {
            Progress::Needs(need) => {
                self.last_request += 1;
                let id = RequestId(self.last_request);
                self.in_hand = Some(InHand { work, task, request: (id, now, matches!(need, Need::Reply(_))) });
                return self.effects.push(Effect::Ask { id, need });
            }
            Progress::Done(result) => result,
        };
        let shared = std::mem::take(&mut *task.shared());
        self.languages = shared.languages;
        let report = Report { calls: shared.calls, judgements: shared.record, ..Report::default() };
        match (result, work) {
            (Ok(Yield::Gist(gist)), _) => self.file_read(gist, report, now),
            (Ok(Yield::Changes(changes)), Work::Chore(chore)) => self.finish_chore(chore, changes, report, now),
            (Ok(Yield::Prose(prose)), _) => self.investigation.narrate(prose, now),
            // A model that cannot write one suggestion may still write another, so the chore is passed over.
            (Err(error), Work::Chore(chore)) if error.is_passing() => self.finish_chore(chore, Vec::new(), report, now),
            // The plain version is already on show.
            (Err(error), Work::Narrate) if error.is_passing() => return,
            (Err(error), _) => self.failure = Some(Failure::Model(error)),
            (Ok(Yield::Changes(_)), _) => return,
        }
        if self.failure.is_some() || self.investigation.unread().is_some() {
            return self.stop();
        }
        let on_show = self.on_show();
        self.changed();
        // If it has gone all the same, the next is not shown before it is ready, as a trial is not until it is worded.
        self.question_is_shown &= on_show.is_none() || on_show == self.on_show();
        self.take_up_work(now);
    }

    fn file_read(&mut self, gist: Option<Gist>, report: Report, now: Timestamp) {
        let filed = match gist {
            Some(gist) => action::file_read(&mut self.investigation, &gist, report, now),
            None => action::file_unread(&mut self.investigation, self.manner == Manner::Waiting, now),
        };
        self.failure = filed.err().map(|refusal| match refusal {
            Refusal::Rejected(violations) => Failure::Rejected(violations),
            _ => Failure::Rejected(Vec::new()),
        });
    }

    /// Changes that no longer fit the graph are dropped, and the chore is done anyway.
    fn finish_chore(&mut self, chore: Chore, changes: Vec<Change>, report: Report, now: Timestamp) {
        // The question must not change under a person who may be answering it.
        let held = self.on_show().map(|topic| match topic {
            Topic::Unknown(id) => Change::Focus(Some(id)),
            topic => Change::Hold(topic),
        });
        let is_applied = [changes, Vec::new()].into_iter().any(|changes| {
            let changes = [Change::Done(chore.clone())].into_iter().chain(changes).chain(held.clone()).collect();
            apply(&mut self.investigation, Proposal::default(), Extras { changes, report: report.clone() }, now)
                .accepted()
        });
        self.failure = (!is_applied).then(|| Failure::Rejected(Vec::new()));
    }
}
