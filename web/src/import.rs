//! Opening a file, by picker, drop or paste, or a pasted link. It replaces nothing, and no model is called.

use confidence_core::{format::ImportError, limits};
use leptos::{ev, prelude::*, task::spawn_local};
use wasm_bindgen::JsCast;
use web_sys::{DataTransfer, DragEvent, File, HtmlInputElement, HtmlTextAreaElement, Url};

use crate::{
    io::files::read_text,
    rest::{self, Need},
    session::{Place, Session},
};

#[component]
pub fn ImportButton() -> impl IntoView {
    let session = Session::get();
    accept_drops_and_pastes(session);
    let pick = move |event| {
        let input = event_target::<HtmlInputElement>(&event);
        if let Some(file) = input.files().and_then(|files| files.get(0)) {
            open_file(session, file);
        }
        // Otherwise picking the same file again, once mended, would not count as a change.
        input.set_value("");
    };
    view! { <label class="button quiet picker">"Import" <input type="file" on:change=pick /></label> }.into_any()
}

fn accept_drops_and_pastes(session: Session) {
    let first_file = |transfer: &DataTransfer| transfer.files()?.get(0);
    window_event_listener(ev::dragover, |event: DragEvent| {
        if event.data_transfer().is_some_and(|transfer| transfer.types().includes(&"Files".into(), 0)) {
            event.prevent_default();
        }
    });
    window_event_listener(ev::drop, move |event: DragEvent| {
        if let Some(file) = event.data_transfer().as_ref().and_then(first_file) {
            event.prevent_default();
            open_file(session, file);
        }
    });
    window_event_listener(ev::paste, move |event| {
        let is_typing = event.target().is_some_and(|target| {
            target.has_type::<HtmlTextAreaElement>()
                || target.dyn_ref::<HtmlInputElement>().is_some_and(|input| input.type_() != "file")
        });
        let Some(pasted) = event.clipboard_data().filter(|_| !is_typing) else { return };
        match first_file(&pasted) {
            Some(file) => open_file(session, file),
            None => open_pasted(session, pasted.get_data("text/plain").unwrap_or_default()),
        }
    });
}

fn open_pasted(session: Session, text: String) {
    const NAME: &str = "what you pasted";
    match Url::new(&text).map(|url| (Place::of(&url.hash()), url.host())) {
        Ok((Place::Link(fragment), _)) => session.arrival().then(Need::Task, move || session.open_link(fragment)),
        Ok((_, host)) if !host.is_empty() => {
            open_text(session, NAME, Err("That link holds no investigation. Make one that does under Export.".into()));
        }
        _ => open_text(session, NAME, Ok(text)),
    }
}

fn open_file(session: Session, file: File) {
    let name = format!("“{}”", file.name());
    if file.size() > limits::FILE_BYTES as f64 {
        return open_text(session, &name, Err(ImportError::TooLarge.to_string()));
    }
    spawn_local(async move {
        open_text(session, &name, read_text(&file).await.ok_or_else(|| "The browser could not read it.".into()));
    });
}

fn open_text(session: Session, name: &str, text: Result<String, String>) {
    let name = name.to_owned();
    session.arrival().then(Need::Task, move || {
        match text.and_then(|text| (rest::get().import)(&text).map_err(|error| error.to_string())) {
            Ok((investigation, pins)) => session.adopt(investigation, pins),
            Err(why) => session.news.set(Some(format!("Could not open {name}. {why}"))),
        }
    });
}
