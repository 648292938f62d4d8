//! Which investigation is open in this tab, and how it got there.

mod library;
mod links;
mod place;
mod resume;
mod saving;
mod shelf;
mod unsent;

use std::rc::Rc;

use confidence_core::{layout::Pins, log::Investigation};
use futures::lock::Mutex;
use leptos::{ev, prelude::*, task::spawn_local};
pub use place::Place;
pub use resume::resume_model_work;
use shelf::{Kept, Shelf};
pub use unsent::unsent;
use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::{BroadcastChannel, MessageEvent};

use crate::{
    app::{App, set_if_changed},
    demo::Demo,
    io::{drafts::Fields, store::Card},
    rescue,
    rest::{self, Arrival, Need},
};

/// One task at a time has the desk, so a save never lands on an investigation that was opened meanwhile.
struct Desk {
    shelf: Shelf,
    open: Option<Kept>,
}

#[derive(Clone, Copy)]
pub struct Session {
    app: App,
    desk: StoredValue<Rc<Mutex<Desk>>, LocalStorage>,
    /// Whether the place in the address bar has been opened.
    pub ready: RwSignal<bool>,
    /// The id of the open investigation, once it has one.
    pub id: RwSignal<Option<String>>,
    /// Counts the times that another investigation was opened, so that the screen can begin afresh.
    pub visit: RwSignal<u32>,
    pub demo: RwSignal<Option<Demo>>,
    pub cards: RwSignal<Vec<Card>>,
    /// The ids of the investigations that could not be stored.
    pub unsaved: RwSignal<Vec<String>>,
    /// Something that the person should know about their files or storage.
    pub news: RwSignal<Option<String>>,
    /// Whether to tell the person that the browser has not promised to keep their work.
    pub may_be_cleared: RwSignal<bool>,
    /// What is in the text box.
    pub draft: RwSignal<String>,
    unsent: StoredValue<Fields>,
}

impl Session {
    pub fn provide(app: App) -> Self {
        let channel = BroadcastChannel::new("confidence-engine").ok();
        let desk = Desk { shelf: Shelf::new(channel.clone()), open: None };
        let session = Self {
            app,
            desk: StoredValue::new_local(Rc::new(Mutex::new(desk))),
            ready: RwSignal::default(),
            id: RwSignal::default(),
            visit: RwSignal::default(),
            demo: RwSignal::default(),
            cards: RwSignal::default(),
            unsaved: RwSignal::default(),
            news: RwSignal::default(),
            may_be_cleared: RwSignal::default(),
            draft: RwSignal::default(),
            unsent: StoredValue::default(),
        };
        provide_context(session);
        session.listen(channel);
        session.go(Place::current());
        session
    }

    pub fn get() -> Self {
        expect_context()
    }

    pub fn arrival(self) -> Arrival {
        self.app.arrival
    }

    fn listen(self, channel: Option<BroadcastChannel>) {
        window_event_listener(ev::hashchange, move |_| self.go(Place::current()));
        window_event_listener(ev::beforeunload, move |event| {
            if !self.unsaved.read_untracked().is_empty() {
                web_sys::Event::prevent_default(&event);
            }
        });
        Effect::watch(move || self.app.pins.track(), move |(), _, _| spawn_local(self.save()), false);
        Effect::new(move || rescue::remember_pins(self.app.pins.get()));
        if let Some(channel) = channel {
            let follow = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
                let id = event.data().as_string().unwrap_or_default();
                self.at_desk(async move |desk| self.follow(desk, &id).await);
            });
            channel.set_onmessage(Some(follow.into_js_value().unchecked_ref()));
        }
    }

    /// Opens an investigation from outside as a new one, beside the existing work.
    pub fn adopt(self, investigation: Investigation, pins: Pins) {
        self.at_desk(async move |desk| self.switch(desk, Some(Kept::new(investigation, pins)), None).await);
    }

    pub async fn save(self) {
        let desk = self.desk.get_value();
        self.save_open(&mut *desk.lock().await).await;
    }

    fn at_desk(self, work: impl AsyncFnOnce(&mut Desk) + 'static) {
        spawn_local(async move {
            let desk = self.desk.get_value();
            let mut desk = desk.lock().await;
            work(&mut desk).await;
            set_if_changed(self.unsaved, desk.shelf.unsaved());
            if desk.open.is_none() {
                set_if_changed(self.cards, desk.shelf.cards().await);
            }
            set_if_changed(self.ready, true);
        });
    }

    fn go(self, place: Place) {
        if place == Place::Home {
            self.arrival().forget_screen();
            self.enter(place);
        } else {
            self.arrival().then(Need::Screen, move || self.enter(place));
        }
    }

    fn enter(self, place: Place) {
        self.at_desk(async move |desk| {
            self.save_open(desk).await;
            let found = match &place {
                Place::Home => Ok((None, None)),
                Place::Saved(id) => match desk.shelf.load(id, None).await {
                    Ok(Some(kept)) => Ok((Some(kept), None)),
                    Ok(None) => Err("That investigation is not in this browser. It may have been deleted.".into()),
                    Err(_) => Err("That investigation could not be read from this browser’s storage.".into()),
                },
                Place::Demo(name) => (rest::get().load_demo)(name).await.map(|demo| (None, Some(demo))),
                Place::Link(fragment) => links::copy_of(desk, fragment).await.map(|kept| (Some(kept), None)),
            };
            let (kept, demo) = found.clone().unwrap_or_default();
            let is_link = matches!(place, Place::Link(_));
            if found.is_err() || is_link {
                kept.as_ref().map_or(Place::Home, |kept| Place::Saved(kept.id.clone())).replace_current();
            }
            let news = found.err().or_else(|| kept.as_ref().filter(|_| is_link).and_then(links::news_of));
            self.switch(desk, kept, demo).await;
            if news.is_some() {
                self.news.set(news);
            }
        });
    }

    /// Nothing is awaited between taking the old investigation and showing the new, so no input falls in between.
    async fn switch(self, desk: &mut Desk, next: Option<Kept>, demo: Option<Demo>) {
        let left = self.latest(desk);
        let id = next.as_ref().map(|kept| kept.id.clone());
        let draft = self.restore_unsent(id.as_deref());
        let investigation = next.as_ref().map(|kept| kept.investigation.clone()).unwrap_or_default();
        let was_sent = investigation.unread().is_some_and(|unread| unread.text == draft);
        self.app.selected.set(None);
        // Until the rest is here there is only the first screen, and nothing to open or to leave.
        if rest::is_here() {
            self.app.open(investigation);
        }
        self.app.pins.set(next.as_ref().map(|kept| kept.pins.clone()).unwrap_or_default());
        self.draft.set(if was_sent { String::new() } else { draft });
        self.news.set(None);
        self.may_be_cleared.set(false);
        self.id.set(id.clone());
        self.visit.update(|visit| *visit += 1);
        match &demo {
            Some(demo) => self.app.look_at(Some(demo.moments[0].clone())),
            None => id.map_or(Place::Home, Place::Saved).arrive(),
        }
        self.demo.set(demo);
        desk.open = next;
        if let Some(mut left) = left {
            desk.shelf.save(&mut left).await;
        }
        self.save_open(desk).await;
    }
}
