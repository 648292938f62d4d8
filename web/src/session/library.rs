//! What can be done to an investigation from the list.

use leptos::prelude::*;

use super::Session;
use crate::{
    io::{drafts::Draft, store::StoreError},
    rest::Need,
};

impl Session {
    pub fn rename(self, id: String, name: String) {
        self.at_desk(async move |desk| self.report("renamed", desk.shelf.rename(&id, name).await));
    }

    pub fn duplicate(self, id: String) {
        self.arrival().then(Need::Task, move || {
            self.at_desk(async move |desk| match desk.shelf.load(&id, None).await {
                Ok(Some(kept)) => desk.shelf.save(&mut kept.copy("copy")).await,
                _ => self.report("copied", Err(StoreError::Failed)),
            });
        });
    }

    pub fn delete(self, id: String) {
        Draft::of(Some(&id)).forget();
        self.at_desk(async move |desk| self.report("deleted", desk.shelf.delete(&id).await));
    }

    fn report(self, done: &str, outcome: Result<(), StoreError>) {
        self.news.set(outcome.err().map(|_| format!("That could not be {done}: this browser’s storage refused.")));
    }
}
