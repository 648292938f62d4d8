//! The frame around every screen.

mod banners;
mod find;
pub mod investigation;
mod tabs;
mod workspace;

use leptos::prelude::*;
pub use tabs::{Tab, TabChoice};

use crate::{
    app::App,
    connect::ConnectionStatus,
    home::home,
    import::ImportButton,
    rest,
    session::{Place, Session},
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
    // Fetched as soon as the first screen is drawn, the rest is normally here long before anyone has typed a sentence.
    Effect::new(move || {
        if session.ready.get() {
            request_animation_frame(move || app.arrival.fetch());
        }
    });
    let timeline = RwSignal::new(false);
    let screen = move || {
        let (_, is_home) = (session.visit.get(), is_home.get());
        timeline.set(false);
        session.ready.get().then(|| untrack(|| if is_home { home() } else { (rest::get().screen)(title, timeline) }))
    };
    view! {
        <header class="bar">
            <a class="brand" href=Place::Home.href()>{NAME}</a>
            <ConnectionStatus />
            <div class="actions">
                {when(move || !is_home.get() && session.demo.read().is_none(), move || (rest::get().history_buttons)(timeline))}
                <ImportButton />
                {when(move || !is_home.get(), || (rest::get().export_button)())}
            </div>
        </header>
        <main>{banners::banners()} {live(screen)}</main>
    }
}
