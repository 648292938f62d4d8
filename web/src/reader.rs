//! The page's reader: loading it once the first screen is up, and saying so while it is not there.

use confidence_core::{
    task::{Query, Supply},
    turn::{Input, Reader, RequestId},
};
use leptos::{prelude::*, task::spawn_local};

use crate::{
    app::App,
    io,
    rest::Need,
    widgets::{button, live, when},
};

pub fn load(app: App) {
    app.send(Input::UseReader(Reader::Loading));
    // The rest of the page is small, and is needed sooner.
    app.arrival.then(Need::Background, move || {
        spawn_local(async move {
            app.send(Input::UseReader(if io::reader::load().await { Reader::Ready } else { Reader::Absent }));
        });
    });
}

pub fn score(app: App, id: RequestId, queries: Vec<Query>) {
    spawn_local(async move {
        app.send(match io::reader::score(&queries).await {
            Some(scores) => Input::Supply { id, supply: Supply::Scores(scores) },
            None => Input::UseReader(Reader::Absent),
        });
    });
}

pub fn absence() -> AnyView {
    let app = App::get();
    let instead = move || match app.has_model.get() {
        true => "your model reads what it must, which is slower.",
        false => "I will ask you what I cannot tell.",
    };
    when(
        move || app.reader.get() == Reader::Absent && !app.read_only.get(),
        move || {
            view! {
                <p class="soft" role="status">
                    "The built-in reader could not be loaded, so " {live(instead)} " "
                    {button("quiet small", "Load it again", move || load(app))}
                </p>
            }
            .into_any()
        },
    )
}
