//! Links that hold an investigation. Each has one copy in this browser, however often it is opened.

use confidence_core::{fingerprint, layout::Pins};
use leptos::prelude::*;

use super::{Desk, Session, shelf::Kept};
use crate::rest;

const OPENED_BEFORE: &str = "You have opened this link before. This is your copy, with anything that you added.";

impl Session {
    /// Opens a link that did not come through the address bar. If it is bad, what is open stays.
    pub fn open_link(self, fragment: String) {
        self.at_desk(async move |desk| {
            self.save_open(desk).await;
            match copy_of(desk, &fragment).await {
                Ok(kept) => {
                    let news = news_of(&kept);
                    self.switch(desk, Some(kept), None).await;
                    self.news.set(news);
                }
                Err(why) => self.news.set(Some(why)),
            }
        });
    }
}

/// The copy that was made when the link was first opened, or else a new one.
pub(super) async fn copy_of(desk: &mut Desk, fragment: &str) -> Result<Kept, String> {
    let id = fingerprint(fragment.as_bytes());
    if let Ok(Some(kept)) = desk.shelf.load(&id, None).await {
        return Ok(kept);
    }
    let investigation = (rest::get().decode_link)(fragment).map_err(|error| error.to_string())?;
    Ok(Kept { id, ..Kept::new(investigation, Pins::new()) })
}

/// What to tell of a copy that [`copy_of`] gave.
pub(super) fn news_of(copy: &Kept) -> Option<String> {
    (copy.stored_length > 0).then(|| OPENED_BEFORE.into())
}
