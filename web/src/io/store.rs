//! Investigations in IndexedDB: a card for each, and its log entries one by one.
//!
//! A log only grows, so a save writes just the new entries, and its length is its version.

use std::sync::Arc;

use confidence_core::{
    format,
    layout::Pins,
    log::{Entry, Investigation, Timestamp},
};
use idb::{Database, KeyRange, ObjectStore, TransactionMode, builder::ObjectStoreBuilder};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use wasm_bindgen::JsValue;

use crate::rest;

const CARDS: &str = "cards";
const ENTRIES: &str = "entries";

/// What is known of an investigation without reading its log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Card {
    pub id: String,
    /// The name that the person gave it.
    pub name: Option<String>,
    pub title: String,
    /// Where it stands, in a few words.
    pub standing: String,
    /// What a search looks through.
    pub words: String,
    pub updated: Timestamp,
    /// How many log entries are stored.
    pub length: usize,
    pub pins: Pins,
}

#[derive(Debug, PartialEq)]
pub enum StoreError {
    /// Another tab has changed the investigation.
    Clash,
    /// The investigation is no longer stored: it was deleted, or the site's data was cleared.
    Gone,
    /// The browser has no storage, has no room, or holds something that cannot be read.
    Failed,
}

impl From<idb::Error> for StoreError {
    fn from(_: idb::Error) -> Self {
        Self::Failed
    }
}

type Result<T> = std::result::Result<T, StoreError>;

/// Writes and reads log entries. That takes much code, and the first screen needs only the cards.
pub struct Entries {
    write: fn(&ObjectStore, &JsValue, &Entry) -> Result<()>,
    read_after: fn(&[Arc<Entry>], &[JsValue]) -> Result<Investigation>,
}

pub const ENTRIES_AS_JSON: Entries = Entries { write: put, read_after };

pub struct Store(Database);

impl Store {
    pub async fn open() -> Result<Self> {
        let with_stores = [CARDS, ENTRIES].into_iter().fold(Database::builder("confidence-engine"), |it, name| {
            it.add_object_store(ObjectStoreBuilder::new(name))
        });
        Ok(Self(with_stores.version(1).build().await?))
    }

    /// The browser closes the database when the site's data is cleared.
    pub fn is_open(&self) -> bool {
        self.0.transaction(&[CARDS], TransactionMode::ReadOnly).is_ok()
    }

    /// A card that cannot be read does not hide the others.
    pub async fn cards(&self) -> Result<Vec<Card>> {
        let reading = self.0.transaction(&[CARDS], TransactionMode::ReadOnly)?;
        let stored = reading.object_store(CARDS)?.get_all(None, None)?.await?;
        Ok(stored.iter().filter_map(|card| parse(card).ok()).collect())
    }

    /// The card and its investigation. Only the entries that follow the `known` ones are read.
    pub async fn load(&self, id: &str, known: &[Arc<Entry>]) -> Result<Option<(Card, Investigation)>> {
        let reading = self.0.transaction(&[CARDS, ENTRIES], TransactionMode::ReadOnly)?;
        let Some(card) = card(&reading.object_store(CARDS)?, id).await? else { return Ok(None) };
        let entries = reading.object_store(ENTRIES)?.get_all(Some(tail(id, known.len())?.into()), None)?.await?;
        Ok(Some((card, (rest::get().entries.read_after)(known, &entries)?)))
    }

    /// Stores `log` from place `from` on, provided that exactly `from` entries are there. A stored name and pins stay.
    pub async fn append(&self, mut new: Card, log: &[Arc<Entry>], from: usize) -> Result<()> {
        self.write(async |cards, entries| {
            match card(cards, &new.id).await? {
                Some(old) if old.length != from => return Err(StoreError::Clash),
                Some(old) => (new.name, new.pins) = (old.name, old.pins),
                None if from > 0 => return Err(StoreError::Gone),
                None => {}
            }
            for (place, entry) in log.iter().enumerate().skip(from) {
                (rest::get().entries.write)(entries, &key(&new.id, place as f64), entry)?;
            }
            put(cards, &new.id.as_str().into(), &new)
        })
        .await
    }

    /// Changes what is kept outside the log.
    pub async fn amend(&self, id: &str, change: impl FnOnce(&mut Card)) -> Result<()> {
        self.write(async |cards, _| {
            let mut card = card(cards, id).await?.ok_or(StoreError::Gone)?;
            change(&mut card);
            put(cards, &id.into(), &card)
        })
        .await
    }

    pub async fn delete(&self, id: &str) -> Result<()> {
        self.write(async |cards, entries| {
            cards.delete(JsValue::from(id))?;
            entries.delete(tail(id, 0)?)?;
            Ok(())
        })
        .await
    }

    /// Does all of `work` or none, with no other tab in between.
    async fn write(&self, work: impl AsyncFnOnce(&ObjectStore, &ObjectStore) -> Result<()>) -> Result<()> {
        let writing = self.0.transaction(&[CARDS, ENTRIES], TransactionMode::ReadWrite)?;
        if let Err(error) = work(&writing.object_store(CARDS)?, &writing.object_store(ENTRIES)?).await {
            writing.abort()?;
            return Err(error);
        }
        if writing.await?.is_committed() { Ok(()) } else { Err(StoreError::Failed) }
    }
}

async fn card(cards: &ObjectStore, id: &str) -> Result<Option<Card>> {
    cards.get(JsValue::from(id))?.await?.as_ref().map(parse).transpose()
}

fn read_after(known: &[Arc<Entry>], stored: &[JsValue]) -> Result<Investigation> {
    let later = stored.iter().map(|entry| parse::<Entry>(entry).map(Arc::new)).collect::<Result<Vec<_>>>()?;
    Investigation::from_log(known.iter().cloned().chain(later)).map_err(|_| StoreError::Failed)
}

fn key(id: &str, place: f64) -> JsValue {
    js_sys::Array::of2(&id.into(), &place.into()).into()
}

fn tail(id: &str, from: usize) -> Result<KeyRange> {
    Ok(KeyRange::bound(&key(id, from as f64), &key(id, f64::INFINITY), None, None)?)
}

fn put(store: &ObjectStore, key: &JsValue, value: &impl Serialize) -> Result<()> {
    let json = serde_json::to_string(value).map_err(|_| StoreError::Failed)?;
    store.put(&json.into(), Some(key))?;
    Ok(())
}

fn parse<T: DeserializeOwned>(stored: &JsValue) -> Result<T> {
    stored.as_string().and_then(|json| format::json::read(&json).ok()).ok_or(StoreError::Failed)
}
