//! Demos: saved investigations, shown a turn at a time.

use std::sync::Arc;

use confidence_core::{
    format,
    log::{Entry, Investigation},
};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use crate::{
    app::{App, now},
    session::Session,
    timeline::stepper,
    widgets::button,
};

/// Each demo's name, title and subject.
pub const DEMOS: [(&str, &str, &str); 4] = [
    ("relocation", "Relocation", "Is moving the team worth what it costs?"),
    ("product-launch", "Product launch", "Launch now, or wait?"),
    ("late-orders", "Late orders", "Why are orders going out late?"),
    ("household", "Household", "A costly choice at home."),
];

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = window, js_name = loadDemo)]
    async fn load_demo(name: &str) -> Result<JsValue, JsValue>;
}

#[derive(Clone)]
pub struct Demo {
    /// The investigation after each turn. Never empty.
    pub moments: Arc<[Investigation]>,
}

impl Demo {
    pub async fn load(name: &str) -> Result<Self, String> {
        let text = load_demo(name).await.ok().and_then(|text| text.as_string());
        let text = text.ok_or("That demo could not be loaded.")?;
        let whole = format::import(&text).map_err(|error| format!("That demo could not be played. {error}"))?;
        let moments: Vec<_> =
            (1..=whole.contributions().count()).map(|count| whole.after_contributions(count)).collect();
        (!moments.is_empty()).then(|| Self { moments: moments.into() }).ok_or_else(|| "That demo is empty.".into())
    }
}

pub fn demo_bar(Demo { moments }: Demo) -> AnyView {
    let (app, session) = (App::get(), Session::get());
    let (place, last) = (RwSignal::new(0), moments.len() - 1);
    Effect::watch(move || place.get(), move |place, _, _| app.look_at(Some(moments[*place].clone())), false);
    let take_over =
        move || session.adopt(dated_now(&app.shown.read_untracked().investigation), app.pins.get_untracked());
    view! {
        <div class="strip" role="group" aria-label="Demo">
            <p><b>"This is a recording"</b> " of an invented case. No model is running."</p>
            {stepper(place, 0, Signal::stored(last), move || format!("Turn {} of {}", place.get() + 1, last + 1))}
            {button("", "Take over from here", take_over)}
        </div>
    }
    .into_any()
}

/// It is theirs from now.
fn dated_now(replayed: &Investigation) -> Investigation {
    let log = replayed.log().iter().map(|entry| Entry { at: now(), ..Entry::clone(entry) });
    Investigation::from_log(log).expect("times play no part in folding")
}
