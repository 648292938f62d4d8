//! The export dialog: the file for sharing first, with what it holds, then every other way out.

use confidence_core::{
    export::{Format, document},
    format::{OldWordings, Shared, link},
    log::Investigation,
};
use leptos::{html, prelude::*};

use crate::{
    app::App,
    backup::with_pins,
    io::{clipboard, files::download},
    rest,
    session::Session,
    widgets::{button, live, when},
};

const DOCUMENTS: [(Format, &str, &str); 6] = [
    (Format::Html, "Brief as HTML", "One page that prints well."),
    (Format::Markdown, "Brief as Markdown", "For a wiki or an email."),
    (Format::Svg, "Graph as SVG", "A picture that scales."),
    (Format::Dot, "Graph as DOT", "For Graphviz."),
    (Format::Csv, "Evidence as CSV", "For a spreadsheet."),
    (Format::Worksheet, "Worksheet as CSV", "Each line of the sums, with its working."),
];

pub fn export_button() -> AnyView {
    let (app, session) = (App::get(), Session::get());
    let is_open = RwSignal::new(false);
    // Looking back on the timeline does not shorten what is exported.
    let subject = move || if session.demo.read().is_some() { app.shown } else { app.present }.get();
    view! {
        <button aria-haspopup="dialog" on:click=move |_| is_open.set(true)>"Export"</button>
        {when(move || is_open.get(), move || dialog(subject().investigation.clone(), is_open))}
    }
    .into_any()
}

pub fn download_backup(investigation: &Investigation) {
    save_backup("investigation", investigation);
}

fn save_backup(stem: &str, investigation: &Investigation) {
    let file = with_pins((rest::get().backup)(investigation), &App::get().pins.get_untracked());
    download(&format!("{stem}.backup.json"), &file).ok();
}

pub fn download_document(shared: &Shared, format: Format) {
    download(&format!("{}.{}", shared.file_stem(), format.file_ending()), &document(shared, format)).ok();
}

fn dialog(investigation: Investigation, is_open: RwSignal<bool>) -> AnyView {
    let shared = Shared::of(&investigation, OldWordings::LeftOut);
    let (stem, has_edits) = (StoredValue::new(shared.file_stem()), shared.summary().hides_old_wordings);
    let (investigation, shared) = (StoredValue::new(investigation), RwSignal::new(shared));
    let summary = move || shared.read().summary().clone();
    let link = RwSignal::new(None);
    let choose = move |event| {
        let old_wordings = if event_target_checked(&event) { OldWordings::Included } else { OldWordings::LeftOut };
        shared.set(Shared::of(&investigation.read_value(), old_wordings));
        link.set(None);
    };
    let dialog = NodeRef::<html::Dialog>::new();
    dialog.on_load(|dialog| drop(dialog.show_modal()));
    let close = move || dialog.get_untracked().iter().for_each(|dialog| dialog.close());
    let save_as = move |format: Format| {
        download_document(&shared.read_untracked(), format);
        close();
    };
    let back_up = move || {
        save_backup(&stem.get_value(), &investigation.read_value());
        close();
    };
    let way = |button: AnyView, what: &'static str| view! { <li>{button} <span class="soft">{what}</span></li> };
    let has_choice = investigation.read_value().graph().decision().is_some();
    let documents = DOCUMENTS.into_iter().filter(|(format, ..)| has_choice || *format != Format::Worksheet);
    let documents: Vec<_> =
        documents.map(|(format, name, what)| way(button("", name, move || save_as(format)), what)).collect();
    let list = |title: &'static str, lines: Vec<String>| {
        let lines: Vec<_> = lines.into_iter().map(|line| view! { <li>{line}</li> }).collect();
        view! { <div><h3 class="eyebrow">{title}</h3> <ul>{lines}</ul></div> }
    };
    view! {
        <dialog class="export" aria-labelledby="export-title" node_ref=dialog on:close=move |_| is_open.set(false)>
            <h2 id="export-title">"Share or keep a copy"</h2>
            <p class="soft">"Someone else can import the file for sharing, and go on from where you are."</p>
            {button("primary", "Download the JSON file for sharing", move || save_as(Format::Json))}
            <div class="contents">{live(move || vec![list("What goes", summary().goes), list("What is left out", summary().left_out)])}</div>
            {has_edits.then(|| view! { <p><label><input type="checkbox" on:change=choose /> " Include the old wordings of what I edited"</label></p> })}
            <ul class="ways">
                {way(button("", "Full backup", back_up), "For you alone: it keeps what you undid, edited or took back.")}
                {documents}
                {way(button("", "Make a link", move || link.set(Some(address(&shared.read_untracked())))), "The link itself holds the investigation.")}
            </ul>
            {live(move || link.get().map(shown_link))}
            {button("quiet close", "Close", close)}
        </dialog>
    }
    .into_any()
}

fn address(shared: &Shared) -> Result<String, String> {
    let here = window().location().href().unwrap_or_default();
    let site = here.split('#').next().unwrap_or_default();
    link::encode(shared).map(|fragment| format!("{site}#{fragment}")).map_err(|error| error.to_string())
}

fn shown_link(address: Result<String, String>) -> AnyView {
    let address = match address {
        Ok(address) => address,
        Err(why) => return view! { <p class="refusal" role="alert">{why}</p> }.into_any(),
    };
    let copied = RwSignal::new(false);
    clipboard::copy(&address, copied);
    let select = |event: leptos::ev::FocusEvent| event_target::<web_sys::HtmlInputElement>(&event).select();
    // On a phone the link would otherwise appear below the edge of the dialog.
    let note = NodeRef::<html::P>::new();
    note.on_load(|note| request_animation_frame(move || note.scroll_into_view()));
    view! {
        <label class="soft wide">"Link" <input readonly value=address on:focus=select /></label>
        <p class="soft" role="status" node_ref=note>{live(move || copied.get().then_some("Copied. "))} "Anyone who has it can read all that goes."</p>
    }
    .into_any()
}
