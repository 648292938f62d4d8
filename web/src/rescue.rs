//! After a panic no more Rust code can run, so the last act is to put up a screen that needs none.

use std::{cell::RefCell, sync::Arc};

use confidence_core::layout::Pins;
use leptos::prelude::document;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Element, HtmlTextAreaElement};

use crate::{app::Snapshot, backup::with_pins, conversation::TEXT_BOX, io::files::download_link, rest};

thread_local! {
    /// Kept outside the reactive system, whose locks may be held at the moment of a panic.
    static LATEST: RefCell<Arc<Snapshot>> = RefCell::default();
    static PINS: RefCell<Pins> = RefCell::default();
}

pub fn remember(snapshot: &Arc<Snapshot>) {
    LATEST.set(snapshot.clone());
}

pub fn remember_pins(pins: Pins) {
    PINS.set(pins);
}

pub fn install() {
    std::panic::set_hook(Box::new(|panic| drop(show(&panic.to_string()))));
}

fn show(cause: &str) -> Result<(), JsValue> {
    let text_box = document().get_element_by_id(TEXT_BOX);
    let draft = text_box.map(|it| it.unchecked_into::<HtmlTextAreaElement>().value()).unwrap_or_default();
    let screen = document().create_element("main")?;
    screen.set_class_name("rescue");
    let add = |tag, text: &str| -> Result<Element, JsValue> {
        let element = document().create_element(tag)?;
        element.set_text_content(Some(text));
        screen.append_child(&element).map(|_| element)
    };
    add("h1", "Something went wrong")?;
    add("p", "The page hit a fault of its own and has stopped. Reload it to go on from what was last saved.")?
        .set_attribute("role", "alert")?;
    let latest = LATEST.with_borrow(Arc::clone);
    if !latest.investigation.log().is_empty() {
        let file = with_pins((rest::get().backup)(&latest.investigation), &PINS.take());
        let link = download_link("investigation.backup.json", &file)?;
        link.set_class_name("button");
        link.set_text_content(Some("Export a backup first"));
        screen.append_child(&link)?;
    }
    if !draft.is_empty() {
        add("p", &format!("You were typing: {draft}"))?;
    }
    add("p", cause)?.set_class_name("soft");
    document().body().ok_or(JsValue::NULL)?.replace_children_with_node_1(&screen);
    Ok(())
}
