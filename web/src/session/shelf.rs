//! Where investigations are kept: in the store or, while it fails, in memory.

use std::collections::HashMap;

use confidence_core::{graph::Inquiry, layout::Pins, log::Investigation, source::words::shorten};
use web_sys::BroadcastChannel;

use crate::{
    app::now,
    io::store::{Card, Store, StoreError},
};

/// Characters of an investigation that a search looks through.
const SEARCHED: usize = 8000;

/// An investigation, and how much of it is in the store.
#[derive(Clone)]
pub struct Kept {
    pub id: String,
    pub investigation: Investigation,
    pub pins: Pins,
    pub stored_length: usize,
    pub stored_pins: Pins,
}

impl Kept {
    pub fn new(investigation: Investigation, pins: Pins) -> Self {
        let id = format!("{:x}{:08x}", now(), (js_sys::Math::random() * f64::from(u32::MAX)) as u32);
        Self { id, investigation, pins, stored_length: 0, stored_pins: Pins::new() }
    }

    /// The same content as a new investigation, with a name that tells it from the first.
    pub fn copy(&self, label: &str) -> Self {
        let mut copy = Self::new(self.investigation.clone(), self.pins.clone());
        copy.investigation.name = Some(format!("{} ({label})", shorten(&self.investigation.title(), 56)));
        copy
    }

    fn card(&self) -> Card {
        let (investigation, graph) = (&self.investigation, self.investigation.graph());
        let ending = [Inquiry::Choice, Inquiry::Cause].into_iter().find_map(|inquiry| graph.ending(inquiry));
        let standing = match (ending, graph.unsettled().count()) {
            _ if investigation.unread().is_some() => "An answer is waiting to be filed".into(),
            (Some(ending), _) => ending.outcome.name().into(),
            (None, 0) => "No open questions".into(),
            (None, 1) => "1 open question".into(),
            (None, open) => format!("{open} open questions"),
        };
        let texts = graph.nodes().map(|node| &node.label).chain(graph.findings().map(|finding| &finding.text));
        Card {
            id: self.id.clone(),
            name: investigation.name.clone(),
            title: investigation.title(),
            standing,
            words: texts.flat_map(|text| text.chars().chain([' '])).take(SEARCHED).collect(),
            updated: now(),
            length: investigation.log().len(),
            pins: self.pins.clone(),
        }
    }
}

pub struct Shelf {
    store: Option<Store>,
    /// Tells the other tabs which investigation has changed.
    channel: Option<BroadcastChannel>,
    /// What could not be stored. It lasts as long as the tab.
    unsaved: HashMap<String, Kept>,
}

impl Shelf {
    pub fn new(channel: Option<BroadcastChannel>) -> Self {
        Self { store: None, channel, unsaved: HashMap::new() }
    }

    /// The newest first.
    pub async fn cards(&mut self) -> Vec<Card> {
        let mut cards = async { self.store().await?.cards().await }.await.unwrap_or_default();
        cards.retain(|card| !self.unsaved.contains_key(&card.id));
        cards.extend(self.unsaved.values().map(|kept| Card { standing: "Not saved".into(), ..kept.card() }));
        cards.sort_by_key(|card| std::cmp::Reverse(card.updated));
        cards
    }

    pub fn unsaved(&self) -> Vec<String> {
        self.unsaved.keys().cloned().collect()
    }

    /// Reads an investigation. Given the part that is `known`, it reads only what came after.
    pub async fn load(&mut self, id: &str, known: Option<&Investigation>) -> Result<Option<Kept>, StoreError> {
        if let Some(kept) = self.unsaved.get(id) {
            return Ok(Some(kept.clone()));
        }
        let known = known.map_or(&[][..], Investigation::log);
        let Some((card, mut investigation)) = self.store().await?.load(id, known).await? else { return Ok(None) };
        investigation.name = card.name;
        let (pins, stored_pins) = (card.pins.clone(), card.pins);
        Ok(Some(Kept { id: card.id, investigation, pins, stored_length: card.length, stored_pins }))
    }

    /// Stores what is new. If another tab got there first, `kept` becomes a copy under a new id, so that both survive.
    /// If what was stored before has gone, it is all stored again.
    pub async fn save(&mut self, kept: &mut Kept) {
        self.unsaved.remove(&kept.id);
        let mut outcome = self.write(kept).await;
        if outcome == Err(StoreError::Gone) {
            (kept.stored_length, kept.stored_pins) = (0, Pins::new());
            outcome = self.write(kept).await;
        }
        if outcome == Err(StoreError::Clash) {
            *kept = kept.copy("second version");
            outcome = self.write(kept).await;
        }
        if outcome.is_err() {
            self.unsaved.insert(kept.id.clone(), kept.clone());
        }
    }

    pub async fn rename(&mut self, id: &str, name: String) -> Result<(), StoreError> {
        if let Some(kept) = self.unsaved.get_mut(id) {
            kept.investigation.name = Some(name.clone());
            if kept.stored_length == 0 {
                return Ok(());
            }
        }
        self.store().await?.amend(id, |card| card.name = Some(name)).await.map(|()| self.announce(id))
    }

    pub async fn delete(&mut self, id: &str) -> Result<(), StoreError> {
        if self.unsaved.remove(id).is_some_and(|kept| kept.stored_length == 0) {
            return Ok(());
        }
        self.store().await?.delete(id).await.map(|()| self.announce(id))
    }

    async fn write(&mut self, kept: &mut Kept) -> Result<(), StoreError> {
        let log = kept.investigation.log();
        if log.len() == kept.stored_length && kept.pins == kept.stored_pins {
            return Ok(());
        }
        let store = self.store().await?;
        if log.len() > kept.stored_length {
            store.append(kept.card(), log, kept.stored_length).await?;
            kept.stored_length = log.len();
        }
        if kept.pins != kept.stored_pins {
            store.amend(&kept.id, |card| card.pins.clone_from(&kept.pins)).await?;
            kept.stored_pins.clone_from(&kept.pins);
        }
        self.announce(&kept.id);
        Ok(())
    }

    async fn store(&mut self) -> Result<&Store, StoreError> {
        if !self.store.as_ref().is_some_and(Store::is_open) {
            self.store = Some(Store::open().await?);
        }
        self.store.as_ref().ok_or(StoreError::Failed)
    }

    fn announce(&self, id: &str) {
        if let Some(channel) = &self.channel {
            channel.post_message(&id.into()).ok();
        }
    }
}
