//! Chooses the adviser: one of the installed models, or none.

use confidence_core::model::{
    Kind,
    catalog::{Installed, WHAT_SIZE_BUYS, size_in_words},
    help::Trouble,
};
use leptos::{prelude::*, task::spawn_local};

use super::{Connection, consent::Consent, settings::Settings};
use crate::io;

impl Connection {
    /// For a cloud model, call this only after the person's yes.
    pub(super) fn select(self, name: &str, cloud_agreed: bool) {
        let model = Some(name.to_owned());
        self.change(Settings { guided: false, model, cloud_agreed, ..self.settings.get_untracked() });
        spawn_local(self.ask_if_it_chats());
    }

    /// A listing only hints at it.
    async fn ask_if_it_chats(self) {
        let active = self.active.get_untracked();
        let Some(asked) = active.filter(|it| it.server.kind == Kind::Ollama && !it.model.cloud) else { return };
        let chats = io::model::can_chat(&asked.server.address, &asked.model.name).await;
        if let Some(chats) =
            chats.filter(|_| self.active.get_untracked().is_some_and(|now| now.identity() == asked.identity()))
        {
            self.unfit.set((!chats).then_some(Trouble::CannotChat));
        }
    }
}

#[component]
pub fn Choice() -> impl IntoView {
    let connection = Connection::get();
    // A cloud model that waits for a yes.
    let pending = RwSignal::new(None::<String>);
    let marked = Memo::new(move |_| pending.get().or_else(|| connection.active.get().map(|it| it.model.name)));
    let model_row = move |model: Installed| {
        let (name, cloud) = (model.name.clone(), model.cloud);
        let is_marked = Signal::derive(move || marked.read().as_ref() == Some(&name));
        let name = model.name.clone();
        let on_pick = Callback::new(move |()| {
            pending.set(cloud.then(|| name.clone()));
            if !cloud {
                connection.select(&name, false);
            }
        });
        view! { <Row name=model.label().to_owned() note=note(&model) is_marked on_pick /> }
    };
    let models = move || {
        let listed = connection.catalog.get().into_iter().flat_map(|it| it.models);
        listed.filter(|it| !it.is_copy || marked.read().as_ref() == Some(&it.name)).collect::<Vec<_>>()
    };
    let pick_none = Callback::new(move |()| {
        pending.set(None);
        connection.change(Settings { guided: true, ..connection.settings.get_untracked() });
    });
    let consent = move |name: String| {
        let warning = format!("{name} runs in the cloud. Everything that you write would be sent to its provider.");
        let on_answer = Callback::new(move |yes| {
            if yes {
                connection.select(&name, true);
            }
            pending.set(None);
        });
        view! { <Consent warning yes="Yes, send my text to the cloud".into() on_answer /> }
    };
    view! {
        <fieldset>
            <legend>"Where ideas come from"</legend>
            <p class="soft">
                "The page reads your answers and does the sums by itself. A model adds ideas: causes, questions and things to try."
            </p>
            <For each=models key=|model| (model.name.clone(), model.digest.clone(), model.cloud) children=model_row />
            <Row
                name="Built-in reader alone".into()
                note="The ideas are your own".into()
                is_marked=Signal::derive(move || marked.read().is_none())
                on_pick=pick_none
            />
        </fieldset>
        {move || pending.get().map(consent)}
        <p class="soft">{WHAT_SIZE_BUYS}</p>
    }
    .into_any()
}

#[component]
fn Row(name: String, note: String, is_marked: Signal<bool>, on_pick: Callback<()>) -> impl IntoView {
    view! {
        <label class="adviser">
            <input type="radio" name="adviser" prop:checked=is_marked on:click=move |_| on_pick.run(()) />
            <span>{name}</span>
            " "
            <span class="soft">{note}</span>
        </label>
    }
}

fn note(model: &Installed) -> String {
    match model {
        Installed { cloud: true, .. } => "Cloud: your text leaves this computer".into(),
        Installed { chats: false, .. } => "Not for chat".into(),
        Installed { bytes: 0, .. } => String::new(),
        Installed { bytes, .. } => size_in_words(*bytes),
    }
}
