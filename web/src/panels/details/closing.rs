//! Closing the details, with their button or with Escape, and putting the keyboard back where it came from.

use leptos::{ev, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use crate::{
    app::App,
    widgets::{DETAILS, on_escape},
};

/// Listens for Escape anywhere on the page, and returns what closes the details.
pub fn closer() -> impl Fn() + Copy + Send + Sync + 'static {
    let app = App::get();
    let came_from = StoredValue::new_local(None::<HtmlElement>);
    let close = move || {
        app.selected.set(None);
        if let Some(element) = came_from.get_value() {
            element.focus().ok();
        }
    };
    let arriving = window_event_listener(ev::focusin, move |event| {
        let element = event.target().map(JsCast::unchecked_into::<HtmlElement>);
        if let Some(outside) = element.filter(|it| matches!(it.closest(&format!("#{DETAILS}")), Ok(None))) {
            came_from.set_value(Some(outside));
        }
    });
    let escape = on_escape(close);
    let pressing = window_event_listener(ev::keydown, move |event| {
        // Escape closes a dialog first.
        if app.selected.read_untracked().is_some() && matches!(document().query_selector("dialog[open]"), Ok(None)) {
            escape(event);
        }
    });
    on_cleanup(move || {
        arriving.remove();
        pressing.remove();
    });
    close
}
