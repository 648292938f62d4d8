//! Finds the server and the model, and keeps trying while something is wrong.

use std::time::Duration;

use confidence_core::model::{
    catalog::{Catalog, Installed},
    help::Trouble,
};
use gloo_timers::future::sleep;
use leptos::prelude::*;

use super::{Active, Connection, settings::Settings};
use crate::{app::set_if_changed, io};

/// Quick at first, when someone may be mending it; slow later, since most visitors have no model.
const FIRST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(10);

impl Connection {
    pub(super) fn watch(self) {
        self.watching.run(async move {
            let mut pause = FIRST_PAUSE;
            while self.is_model_wanted() && !self.look().await {
                sleep(pause).await;
                while document().hidden() {
                    sleep(FIRST_PAUSE).await;
                }
                pause = (pause + FIRST_PAUSE).min(LONGEST_PAUSE);
            }
        });
    }

    fn is_model_wanted(self) -> bool {
        !self.settings.read_untracked().guided || self.settings_open.get_untracked()
    }

    /// Returns whether all is well.
    pub(super) async fn look(self) -> bool {
        let address = self.settings.read_untracked().address.clone();
        match io::model::catalog(&address).await {
            Ok(catalog) => {
                set_if_changed(self.catalog, Some(catalog));
                self.settle();
            }
            Err(trouble) => set_if_changed(self.trouble, Some(trouble)),
        }
        self.trouble.read_untracked().is_none()
    }

    /// Applies the settings to what the server has.
    pub(super) fn settle(self) {
        let settings = self.settings.get_untracked();
        let Some(catalog) = self.catalog.get_untracked() else { return self.activate(None) };
        let in_use = self.active.get_untracked().map(|active| active.model.name);
        let model = choose(&catalog, &settings, in_use.as_deref());
        set_if_changed(self.trouble, model.err());
        let model = model.ok().filter(|_| !settings.guided);
        self.activate(model.map(|model| Active { server: catalog.server(model), model: model.clone() }));
    }
}

/// A model that was picked automatically stays in use, so that a download elsewhere does not swap it in mid-turn.
fn choose<'a>(catalog: &'a Catalog, settings: &Settings, in_use: Option<&str>) -> Result<&'a Installed, Trouble> {
    let Some(name) = &settings.model else {
        let in_use = in_use.and_then(|name| catalog.find(name)).filter(|model| !model.cloud);
        return in_use.or_else(|| catalog.pick(io::model::memory())).ok_or(Trouble::NoModel);
    };
    match catalog.find(name) {
        None => Err(Trouble::ModelMissing),
        Some(model) if model.cloud && !settings.cloud_agreed => Err(Trouble::CloudModel),
        Some(model) => Ok(model),
    }
}
