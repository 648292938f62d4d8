//! The page's link to a model: finding one, calling it, and helping when that fails.

mod calls;
mod check;
mod choice;
mod consent;
mod dialog;
mod download;
mod help;
mod server;
mod settings;
mod slot;
mod watch;

use confidence_core::{
    model::{
        Server,
        catalog::{Catalog, Installed},
        help::Trouble,
    },
    turn::{Input, RequestId},
};
pub use dialog::ConnectionStatus;
pub use help::ConnectionHelp;
use leptos::prelude::*;

use self::{settings::Settings, slot::Slot};
use crate::app::{App, set_if_changed};

#[derive(Clone, Copy)]
pub struct Connection {
    app: App,
    settings: RwSignal<Settings>,
    /// What the server listed when it last answered.
    catalog: RwSignal<Option<Catalog>>,
    /// The adviser. It stays while its server is down, so that Retry works as soon as that is back.
    active: RwSignal<Option<Active>>,
    /// What is wrong with the server, or with the choice of model.
    trouble: RwSignal<Option<Trouble>>,
    /// What is wrong with the model itself, which a listing does not show.
    unfit: RwSignal<Option<Trouble>>,
    is_silent: RwSignal<bool>,
    settings_open: RwSignal<bool>,
    watching: Slot,
    calling: Slot,
    in_flight: StoredValue<Option<RequestId>>,
}

#[derive(Clone, PartialEq)]
struct Active {
    server: Server,
    model: Installed,
}

impl Active {
    /// Which adviser it is, whatever has been learnt of it.
    fn identity(&self) -> (String, Installed) {
        (self.server.chat_url(), self.model.clone())
    }
}

impl Connection {
    /// Starts looking for a model, unless the person has chosen to use none.
    pub fn provide(app: App) -> Self {
        let connection = Self {
            app,
            settings: RwSignal::new(Settings::load()),
            catalog: RwSignal::default(),
            active: RwSignal::default(),
            trouble: RwSignal::default(),
            unfit: RwSignal::default(),
            is_silent: RwSignal::default(),
            settings_open: RwSignal::default(),
            watching: Slot::default(),
            calling: Slot::default(),
            in_flight: StoredValue::default(),
        };
        provide_context(connection);
        connection.watch();
        // People mend things in another window, and come back.
        window_event_listener(leptos::ev::focus, move |_| connection.watch());
        // A yes that is taken back in one tab must hold in all.
        window_event_listener(leptos::ev::storage, move |_| {
            let settings = Settings::load();
            if settings != *connection.settings.read_untracked() {
                connection.follow(settings);
            }
        });
        connection
    }

    pub fn get() -> Self {
        expect_context()
    }

    pub fn open_settings(self) {
        self.settings_open.set(true);
        self.watch();
    }

    /// What stands between the person and a model, if they want one.
    fn problem(self) -> Option<Trouble> {
        self.trouble.get().or(self.unfit.get()).filter(|_| !self.settings.read().guided)
    }

    fn change(self, settings: Settings) {
        settings.store();
        self.follow(settings);
    }

    fn follow(self, settings: Settings) {
        if settings.address != self.settings.read_untracked().address {
            self.catalog.set(None);
            self.trouble.set(None);
        }
        self.settings.set(settings);
        self.settle();
        self.watch();
    }

    /// Makes this model the adviser or, given none, does without one.
    fn activate(self, next: Option<Active>) {
        let identity = |active: &Option<Active>| active.as_ref().map(Active::identity);
        if self.active.with_untracked(identity) == identity(&next) {
            return;
        }
        self.calling.stop();
        set_if_changed(self.unfit, next.as_ref().filter(|it| !it.model.chats).map(|_| Trouble::CannotChat));
        let has_one = next.is_some();
        self.active.set(next);
        self.app.send(Input::UseAdviser(has_one));
        self.send_scope();
    }
}
