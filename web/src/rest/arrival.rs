//! Fetches the rest of the page, and holds the work that cannot be done without it.

use leptos::{prelude::*, task::spawn_local};

use super::{ARRIVED, fetch, is_here};
use crate::app::set_if_changed;

/// Why a piece of work needs the rest.
#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    /// The page's own business, which nobody is waiting for.
    Background,
    /// Something that the person asked for.
    Task,
    /// The next screen. Only the last one that was asked for is shown.
    Screen,
}

type Held = Vec<(Need, Box<dyn FnOnce()>)>;

#[derive(Clone, Copy)]
pub struct Arrival {
    held: StoredValue<Held, LocalStorage>,
    is_fetching: RwSignal<bool>,
    is_awaited: RwSignal<bool>,
}

impl Arrival {
    pub fn new() -> Self {
        Self {
            held: StoredValue::new_local(Held::new()),
            is_fetching: RwSignal::default(),
            is_awaited: RwSignal::default(),
        }
    }

    /// Whether the person has asked for something that is still on its way.
    pub fn is_awaited(self) -> bool {
        self.is_awaited.get() && self.is_fetching.get()
    }

    /// Whether the person has asked for something that could not be fetched. It is still held, for the next try.
    pub fn has_failed(self) -> bool {
        self.is_awaited.get() && !self.is_fetching.get()
    }

    /// Does `work` now if the rest is here, and otherwise when it is, in the order of asking.
    pub fn then(self, need: Need, work: impl FnOnce() + 'static) {
        if is_here() {
            return work();
        }
        if need == Need::Screen {
            self.forget_screen();
        }
        self.held.write_value().push((need, Box::new(work)));
        if need != Need::Background {
            self.is_awaited.set(true);
            self.fetch();
        }
    }

    /// The person no longer wants the screen that they were waiting for.
    pub fn forget_screen(self) {
        self.held.write_value().retain(|(need, _)| *need != Need::Screen);
        set_if_changed(self.is_awaited, self.held.read_value().iter().any(|(need, _)| *need == Need::Task));
    }

    pub fn fetch(self) {
        if is_here() || self.is_fetching.get_untracked() {
            return;
        }
        self.is_fetching.set(true);
        spawn_local(async move {
            ARRIVED.set(fetch().await.ok());
            self.is_fetching.set(false);
            if is_here() {
                self.is_awaited.set(false);
                let held = std::mem::take(&mut *self.held.write_value());
                held.into_iter().for_each(|(_, work)| work());
            }
        });
    }
}
