//! The frame around every screen.

mod banners;
mod tabs;
mod workspace;

use leptos::prelude::*;
pub use tabs::{Tab, TabChoice};
use workspace::Workspace;

use crate::{
    app::App,
    connect::ConnectionStatus,
    conversation::{UndoRedo, resume_typing},
    demo::demo_bar,
    export::ExportButton,
    home::home,
    import::ImportButton,
    session::{Place, Session},
    timeline::{TOGGLE, timeline_bar},
    widgets::{live, when},
};

const NAME: &str = "Confidence Engine";

#[component]
pub fn Shell() -> impl IntoView {
    let (app, session) = (App::get(), Session::get());
    let is_home = Memo::new(move |_| app.shown.read().investigation.log().is_empty());
    let title = Memo::new(move |_| app.shown.read().investigation.title());
    Effect::new(move || match title.get() {
        title if title.is_empty() => document().set_title(NAME),
        title => document().set_title(&format!("{title} · {NAME}")),
    });
    let timeline = RwSignal::new(false);
    let screen = move || {
        let (_, is_home) = (session.visit.get(), is_home.get());
        timeline.set(false);
        session.ready.get().then(|| untrack(|| if is_home { home() } else { investigation(title, timeline) }))
    };
    view! {
        <header class="bar">
            <a class="brand" href=Place::Home.href()>{NAME}</a>
            <ConnectionStatus />
            <div class="actions">
                {when(move || !is_home.get() && session.demo.read().is_none(), move || history_buttons(timeline))}
                <ImportButton />
                {when(move || !is_home.get(), || view! { <ExportButton /> }.into_any())}
            </div>
        </header>
        <main>{banners::banners()} {live(screen)}</main>
    }
}

fn history_buttons(timeline: RwSignal<bool>) -> AnyView {
    let app = App::get();
    let toggle = move |_| {
        app.look_at(None);
        timeline.update(|is_open| *is_open = !*is_open);
    };
    view! {
        <UndoRedo />
        <button id=TOGGLE class="quiet" aria-expanded=move || timeline.get().to_string() on:click=toggle>"Timeline"</button>
    }
    .into_any()
}

fn investigation(title: Memo<String>, timeline: RwSignal<bool>) -> AnyView {
    let heading = move || Some(title.get()).filter(|title| !title.is_empty()).unwrap_or(NAME.into());
    resume_typing();
    view! {
        <h1 class="unseen">{live(heading)}</h1>
        {Session::get().demo.get().map(demo_bar)}
        {when(move || timeline.get(), move || timeline_bar(timeline))}
        <Workspace />
    }
    .into_any()
}
