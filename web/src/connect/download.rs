//! Downloads a recommended model through Ollama.

use confidence_core::model::{
    Kind,
    catalog::{RECOMMENDED, Recommended, size_in_words},
    pull,
};
use leptos::prelude::*;

use super::{Connection, slot::Slot};
use crate::{app::set_if_changed, io};

#[derive(Clone, Copy)]
pub struct Download {
    connection: Connection,
    model: RwSignal<Option<Recommended>>,
    /// Bytes done and bytes in all.
    progress: RwSignal<(u64, u64)>,
    failure: RwSignal<Option<String>>,
    running: Slot,
}

impl Download {
    pub fn new(connection: Connection) -> Self {
        let (model, progress, failure) = Default::default();
        Self { connection, model, progress, failure, running: Slot::default() }
    }

    /// For the header, while a download runs.
    pub fn summary(self) -> Option<String> {
        self.model.get().map(|_| format!("Downloading, {}%", self.percent()))
    }

    fn percent(self) -> u64 {
        let (done, total) = self.progress.get();
        done.saturating_mul(100) / total.max(1)
    }

    fn start(self, model: Recommended) {
        self.model.set(Some(model));
        self.progress.set((0, model.bytes));
        self.failure.set(None);
        let before = self.connection.settings.get_untracked();
        self.running.run(async move {
            let on_progress = |(done, total)| {
                if total > 0 {
                    set_if_changed(self.progress, (done, total));
                }
            };
            let outcome = io::model::download(&before.address, model.name, on_progress).await;
            self.model.set(None);
            match outcome {
                Err(error) => self.failure.set(Some(pull::explain(&error))),
                Ok(()) => self.connection.adopt(model.name, &before).await,
            }
        });
    }

    fn cancel(self) {
        self.running.stop();
        self.model.set(None);
    }
}

impl Connection {
    /// Switches to a model that was just downloaded, unless the person has since chosen otherwise or is in mid-turn.
    async fn adopt(self, name: &str, before: &super::Settings) {
        self.look().await;
        let is_in_turn = self.app.activity.get_untracked().is_some_and(|it| it.blocking);
        if self.settings.get_untracked() == *before && !is_in_turn {
            self.select(name, false);
        }
    }
}

#[component]
pub fn Downloads(download: Download) -> impl IntoView {
    let connection = download.connection;
    let offers = Memo::new(move |_| {
        let catalog = connection.catalog.get().filter(|catalog| catalog.kind == Kind::Ollama);
        let is_missing = |model: &Recommended| catalog.as_ref().is_some_and(|it| it.find(model.name).is_none());
        RECOMMENDED.into_iter().filter(is_missing).collect::<Vec<_>>()
    });
    let is_needed = Memo::new(move |_| {
        let has_none = connection.catalog.read().as_ref().is_some_and(|catalog| catalog.pick(None).is_none());
        has_none || download.model.read().is_some() || download.failure.read().is_some()
    });
    view! {
        <details hidden=move || offers.read().is_empty() open=is_needed>
            <summary>"Download a model"</summary>
            <p class="soft">"These are the models that we measure. Ollama fetches them from its own library, and nothing that you wrote is sent."</p>
            <For each=move || offers.get() key=|model| model.name let:model>
                <Offer download model />
            </For>
            <p class="soft">
                "Ollama 0.30 and later can also fill up to 8 GB with old prompts. If memory runs short, start it with "
                <code>"LLAMA_ARG_CACHE_RAM=1024"</code> "."
            </p>
            {move || download.failure.get().map(|failure| view! { <p class="problem" role="alert">{failure}</p> })}
        </details>
    }
    .into_any()
}

#[component]
fn Offer(download: Download, model: Recommended) -> impl IntoView {
    let is_running = Memo::new(move |_| download.model.get() == Some(model));
    let note = move || match download.progress.get() {
        (done, total) if is_running.get() => format!("{} of {}", size_in_words(done), size_in_words(total)),
        _ => format!("About {}. {}", size_in_words(model.bytes), model.note),
    };
    view! {
        <div class="offer">
            <div>
                <div>{model.name}</div>
                <div class="soft">{note}</div>
                <progress aria-label="Downloaded" hidden=move || !is_running.get() max="100" value=move || download.percent() />
            </div>
            <button
                type="button"
                disabled=move || download.model.read().is_some() && !is_running.get()
                on:click=move |_| if is_running.get() { download.cancel() } else { download.start(model) }
            >
                {move || if is_running.get() { "Cancel" } else { "Download" }}
                <span class="unseen">" " {model.name}</span>
            </button>
        </div>
    }
}
