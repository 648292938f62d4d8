//! A box of the worksheet that can be typed over, and the cell that is built round it.

use std::collections::BTreeMap;

use confidence_core::{
    NodeId,
    action::Action,
    derive::decision::{
        Decision, OptionTotals,
        worksheet::{Contents, Entry, figure_text},
    },
    graph::{Cell, Graph, Row},
    source::words::{quoted, shorten},
};
use leptos::prelude::*;
use web_sys::{FocusEvent, HtmlTextAreaElement, KeyboardEvent};

use super::figures::move_button;
use crate::{
    app::App,
    panels::{
        controls::may_change,
        frame::first_few,
        text::{block, line, nothing, para},
    },
    widgets::{button, focus, node_link, on_enter, on_escape, when},
};

/// What has been typed over each box and not yet saved, by the box's id.
pub type Drafts = RwSignal<BTreeMap<String, String>>;

pub struct Field {
    pub id: String,
    pub label: String,
    /// What it holds until it is typed over.
    pub value: String,
    pub hint: &'static str,
}

/// Enter saves, and Escape brings back what it held. The words stay if the action is refused.
pub fn field(
    Field { id, label, value, hint }: Field,
    drafts: Drafts,
    action: Box<dyn Fn(String) -> Action>,
) -> AnyView {
    let (app, key, action) = (App::get(), StoredValue::new(id.clone()), StoredValue::new_local(action));
    let draft = Memo::new(move |_| drafts.read().get(&*key.read_value()).cloned());
    let forget = move || {
        focus(key.get_value());
        drafts.write().remove(&key.get_value());
    };
    let save = move || {
        if draft.get_untracked().is_some_and(|text| app.act(action.read_value()(text))) {
            forget();
        }
    };
    let (enter, escape) = (on_enter(save), on_escape(forget));
    let press = move |event: KeyboardEvent| {
        enter(event.clone());
        if draft.read_untracked().is_some() {
            escape(event);
        }
    };
    let select = |event: FocusEvent| event_target::<HtmlTextAreaElement>(&event).select();
    let write = move |event| _ = drafts.write().insert(key.get_value(), event_target_value(&event));
    let buttons =
        move || block("row", vec![button("primary small", "Save", save), button("quiet small", "Cancel", forget)]);
    view! {
        <textarea
            id=id
            class="box"
            rows="1"
            dir="auto"
            enterkeyhint="done"
            aria-label=label
            placeholder=hint
            readonly=!may_change()
            prop:value=move || draft.get().unwrap_or_else(|| value.clone())
            on:focus=select
            on:input=write
            on:keydown=press
        />
        {when(move || draft.read().is_some() && !app.read_only.get(), buttons)}
    }
    .into_any()
}

pub fn cell_id(option: &NodeId, row: Row) -> String {
    format!("cell-{option}-{row:?}")
}

/// A lone plain figure stands in the box itself. Anything else is listed above a box that replaces it.
pub fn cell(graph: &Graph, decision: &Decision, option: &OptionTotals, row: Row, drafts: Drafts) -> Vec<AnyView> {
    let is_plain = |entry: &Entry| graph.node(&entry.node).is_some_and(|figure| figure_text(figure) == entry.text);
    let id = cell_id(&option.id, row);
    let (above, value, hint, below) = match decision.contents(graph, option, row) {
        Contents::Unknown => (Vec::new(), String::new(), "Not known yet", nothing()),
        Contents::Nothing if row == Row::Lasts => (Vec::new(), String::new(), "As long as needed", nothing()),
        Contents::Nothing => (Vec::new(), "None".into(), "", nothing()),
        Contents::Entries(entries) => match &entries[..] {
            [only] if is_plain(only) => (Vec::new(), only.text.clone(), "", workings(graph, decision, row, only)),
            _ => {
                let listed = |it: &Entry| block("figure", vec![line("", &it.text), workings(graph, decision, row, it)]);
                let hint = if entries.len() == 1 { "Replace it…" } else { "Replace these…" };
                (first_few(id.clone(), entries.iter().map(listed).collect()), String::new(), hint, nothing())
            }
        },
    };
    let (cell, label) =
        (Cell::new(&option.id, row), format!("{}, for {}", row.name(), quoted(graph.label(&option.id))));
    let fill = move |text: String| Action::Fill {
        cell: cell.clone(),
        text: if text.trim().is_empty() { "None".into() } else { text },
    };
    above.into_iter().chain([field(Field { id, label, value, hint }, drafts, Box::new(fill)), below]).collect()
}

/// How a figure adds up, and the words that it came from.
fn workings(graph: &Graph, decision: &Decision, row: Row, entry: &Entry) -> AnyView {
    let Some(figure) = graph.node(&entry.node) else { return nothing() };
    let sum = match (entry.total, entry.working.as_str()) {
        (None, _) if row != Row::Lasts => line("working waits", "Not counted yet"),
        (None, _) | (_, "") => nothing(),
        (Some(total), working) => line("working", format!("{working}: {}", decision.net(total))),
    };
    let words = figure.sources.last().map_or(&figure.label, |source| &source.quote);
    let words = para("cited", vec![node_link(vec![figure.id.clone()], quoted(&shorten(words, 90)))]);
    block("workings", vec![sum, block("spread", vec![words, move_button(figure)])])
}
