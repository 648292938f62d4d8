//! Keeping the open investigation and the store in step, in both directions.

use confidence_core::log::Investigation;
use leptos::{prelude::*, task::spawn_local};

use super::{Desk, Place, Session, shelf::Kept};
use crate::{
    app::set_if_changed,
    io::{
        drafts::{Draft, WORDS},
        persistence,
    },
};

const CLASHED: &str = "Another tab changed this investigation at the same moment. Both versions are kept: this one \
    goes on as a copy, and the other is in your list.";

impl Session {
    /// The open investigation as it stands on the page, unless nothing has been said yet.
    pub(super) fn latest(self, desk: &Desk) -> Option<Kept> {
        let (investigation, pins) =
            (self.app.present.get_untracked().investigation.clone(), self.app.pins.get_untracked());
        match &desk.open {
            Some(open) => Some(Kept { investigation, pins, ..open.clone() }),
            None => (!investigation.log().is_empty()).then(|| Kept::new(investigation, pins)),
        }
    }

    pub(super) async fn save_open(self, desk: &mut Desk) {
        let Some(mut kept) = self.latest(desk) else { return };
        let (id, was_stored) = (kept.id.clone(), kept.stored_length > 0);
        desk.shelf.save(&mut kept).await;
        if kept.id != id {
            self.app.rename(kept.investigation.name.clone());
            self.news.set(Some(CLASHED.into()));
        }
        // Words that were sent stay stored as a draft until they are safely in the log.
        let is_current = kept.stored_length == self.app.present.read_untracked().investigation.log().len();
        if is_current {
            self.keep(WORDS, &self.draft.get_untracked());
        }
        if kept.stored_length > 0 {
            self.move_unsent(&kept.id);
            if !was_stored {
                spawn_local(self.ask_for_persistence());
            }
        }
        if self.id.get_untracked().as_ref() != Some(&kept.id) {
            Place::Saved(kept.id.clone()).arrive();
            self.id.set(Some(kept.id.clone()));
        }
        set_if_changed(self.unsaved, desk.shelf.unsaved());
        desk.open = Some(kept);
    }

    async fn ask_for_persistence(self) {
        if !persistence::is_promised().await && !persistence::was_told() {
            self.may_be_cleared.set(true);
        }
    }

    /// Takes up what another tab did to the investigation `id`. Changes of our own that are not yet stored come first.
    pub(super) async fn follow(self, desk: &mut Desk, id: &str) {
        let Some(open) = desk.open.as_ref().filter(|open| open.id == id) else { return };
        let Ok(found) = desk.shelf.load(id, Some(&open.investigation)).await else { return };
        if self.app.present.read_untracked().investigation.log().len() > open.stored_length {
            return;
        }
        let Some(newer) = found else {
            Draft::of(Some(id)).forget();
            self.app.open(Investigation::default());
            desk.open = None;
            Place::Home.replace_current();
            self.switch(desk, None, None).await;
            return self.news.set(Some("That investigation was deleted in another tab.".into()));
        };
        if newer.stored_length > open.stored_length {
            let mut said = newer.investigation.log()[open.stored_length..].iter().filter_map(|it| it.contribution());
            if said.any(|said| said.text == self.draft.get_untracked()) {
                self.write_draft(String::new());
            }
            self.app.open(newer.investigation.clone());
        } else if newer.investigation.name != open.investigation.name {
            self.app.rename(newer.investigation.name.clone());
        }
        if newer.pins != open.stored_pins {
            self.app.pins.set(newer.pins.clone());
        }
        desk.open = Some(newer);
    }
}
