//! The first screen.

mod library;

use leptos::prelude::*;

use crate::{connect::ConnectionHelp, conversation::Opening, demo::DEMOS, session::Place};

pub fn home() -> AnyView {
    let demo = |(name, title, subject): (&str, &'static str, &'static str)| {
        view! { <li><a href=Place::Demo(name.into()).href()><b>{title}</b> " " <span>{subject}</span></a></li> }
    };
    view! {
        <div class="home">
            <h1>"Think it through, " <br /> "one good question at a time."</h1>
            <p class="lead">
                "Describe a messy problem or a hard decision, and see what you know, what you only suspect, and what is most worth finding out next."
            </p>
            <Opening />
            <p class="soft promise">
                "This is a thinking aid, not professional advice. If anyone is in danger, get real help first. \
                 Nothing you write leaves this machine, unless you choose a model that runs elsewhere."
            </p>
            <ConnectionHelp />
            {library::library()}
            <h2 class="eyebrow">"Or watch a recorded one"</h2>
            <ul class="demos">{Vec::from(DEMOS.map(demo))}</ul>
        </div>
    }
    .into_any()
}
