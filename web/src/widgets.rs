//! Small pieces that several screens use.
//!
//! Leptos compiles its drawing code anew for each closure that a view holds. These box theirs, to keep the page small.

use confidence_core::{NodeId, derive::question::Choice, graph::Node, log::Timestamp, source::words::shorten};
use leptos::{
    ev::{KeyboardEvent, MouseEvent},
    prelude::*,
};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Element, ScrollIntoViewOptions, ScrollLogicalPosition};

use crate::app::App;

/// The id of the place that shows the selected node.
pub const DETAILS: &str = "selected-node";

/// Words that stand for nodes: pointing at them lights the nodes, and following them selects the first.
///
/// It is a link, not a button, since it leads somewhere and changes nothing.
pub fn node_link(nodes: Vec<NodeId>, text: String) -> AnyView {
    let app = App::get();
    let nodes = StoredValue::new(nodes);
    let light = move || app.lit.set(nodes.get_value());
    let dim = move || app.lit.set(Vec::new());
    let select = move || app.selected.set(nodes.read_value().first().cloned());
    view! {
        <span
            class="node-link"
            role="link"
            tabindex="0"
            on:mouseenter=move |_| light()
            on:focus=move |_| light()
            on:mouseleave=move |_| dim()
            on:blur=move |_| dim()
            on:click=move |_| select()
            on:keydown=move |event| {
                if event.key() == "Enter" {
                    select();
                    focus(DETAILS);
                }
            }
        >
            {text}
        </span>
    }
    .into_any()
}

/// What a link to `node` says.
pub fn link_text(node: &Node) -> String {
    shorten(&node.statement(), 200)
}

/// A short list of nodes, each by its words.
pub fn node_list(nodes: impl Fn() -> Vec<NodeId> + Send + Sync + 'static) -> AnyView {
    let app = App::get();
    let items = Memo::new(move |_| {
        let shown = app.shown.get();
        let words = |id: NodeId| shown.graph().node(&id).map(|node| (link_text(node), id));
        nodes().into_iter().filter_map(words).collect::<Vec<_>>()
    });
    short_list("node-list", items, 6, |(text, id)| {
        view! { <li>{node_link(vec![id.clone()], text.clone())}</li> }.into_any()
    })
}

pub fn button(class: &'static str, label: impl Into<String>, press: impl Fn() + 'static) -> AnyView {
    fn draw(class: &'static str, label: String, press: Box<dyn Fn()>) -> AnyView {
        view! { <button type="button" class=class on:click=move |_| press()>{label}</button> }.into_any()
    }
    draw(class, label.into(), Box::new(press))
}

/// Answers that take one click. Of a long list it shows the likeliest, and the last, which is the way out.
pub fn choice_buttons(class: &'static str, choices: Vec<Choice>, after: fn()) -> AnyView {
    const LONG: usize = 9;
    const LIKELIEST: usize = 5;
    let (app, count) = (App::get(), choices.len());
    let is_folded = RwSignal::new(count > LONG);
    let choice = move |(place, Choice { label, action }): (usize, Choice)| {
        // The second click of a double click would land on the next question's button.
        let choose = move |event: MouseEvent| {
            if event.detail() < 2 {
                app.act(action.clone());
                after();
            }
        };
        let is_hidden = move || is_folded.get() && (LIKELIEST..count - 1).contains(&place);
        view! { <button class=class hidden=is_hidden disabled=app.read_only on:click=choose>{label}</button> }
            .into_any()
    };
    let mut buttons: Vec<_> = choices.into_iter().enumerate().map(choice).collect();
    if count > LONG {
        let label = move || if is_folded.get() { format!("{} more…", count - 1 - LIKELIEST) } else { "Fewer".into() };
        let toggle = move |_| is_folded.set(!is_folded.get_untracked());
        let is_open = move || (!is_folded.get()).to_string();
        let more = view! { <button class="quiet small" aria-expanded=is_open on:click=toggle>{live(label)}</button> };
        buttons.insert(LIKELIEST, more.into_any());
    }
    view! { <div class="row choices">{buttons}</div> }.into_any()
}

/// Content that is drawn again whenever what it reads changes.
pub fn live<V: IntoAny>(content: impl Fn() -> V + Send + 'static) -> AnyView {
    let boxed: Box<dyn FnMut() -> AnyView + Send> = Box::new(move || content().into_any());
    boxed.into_any()
}

/// Shows `content` while `condition` holds, and builds it only when that begins.
pub fn when(
    condition: impl Fn() -> bool + Send + Sync + 'static,
    content: impl Fn() -> AnyView + Send + 'static,
) -> AnyView {
    fn draw(condition: Box<dyn Fn() -> bool + Send + Sync>, content: Box<dyn Fn() -> AnyView + Send>) -> AnyView {
        let holds = Memo::new(move |_| condition());
        live(move || holds.get().then(|| untrack(&content)))
    }
    draw(Box::new(condition), Box::new(content))
}

/// A list that shows its first few items, and more on request.
pub fn short_list<T: Clone + PartialEq + Send + Sync + 'static>(
    class: &'static str,
    items: Memo<Vec<T>>,
    first: usize,
    item: impl Fn(&T) -> AnyView + Send + 'static,
) -> AnyView {
    const MORE: usize = 100;
    let (app, limit) = (App::get(), RwSignal::new(first));
    let most = move || if app.is_printing.get() { usize::MAX } else { limit.get() };
    let rest = move || items.with(Vec::len).saturating_sub(most());
    let more = move || button("quiet small", format!("Show {} more", rest().min(MORE)), move || *limit.write() += MORE);
    let rows = live(move || items.read().iter().take(most()).map(&item).collect::<Vec<_>>());
    let more = live(move || (rest() > 0).then(more));
    view! { <ul class=class>{rows}</ul> {more} }.into_any()
}

/// Moves the keyboard to an element, once the page has drawn it.
pub fn focus(id: impl Into<String>) {
    let id = id.into();
    request_animation_frame(move || {
        if let Some(element) = document().get_element_by_id(&id) {
            element.unchecked_into::<web_sys::HtmlElement>().focus().ok();
        }
    });
}

/// Scrolls `element` into view, aligned as `block` says.
pub fn scroll_to(element: &Element, block: ScrollLogicalPosition) {
    let options = ScrollIntoViewOptions::new();
    options.set_block(block);
    element.scroll_into_view_with_scroll_into_view_options(&options);
}

/// Enter sends. With Shift it begins a new line, and in an input method it picks a word.
pub fn on_enter(send: impl Fn()) -> impl Fn(KeyboardEvent) {
    move |event| {
        // Safari ends the composition before the key event, and marks that event with this code.
        if event.key() == "Enter" && !event.shift_key() && !event.is_composing() && event.key_code() != 229 {
            event.prevent_default();
            send();
        }
    }
}

/// Escape closes one thing, the innermost. In an input method it only gives up a word.
pub fn on_escape(close: impl Fn()) -> impl Fn(KeyboardEvent) {
    move |event| {
        if event.key() == "Escape" && !event.is_composing() && !event.default_prevented() {
            event.prevent_default();
            close();
        }
    }
}

pub fn matches_media(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|list| list.matches())
}

pub fn date(at: Timestamp) -> String {
    let options = js_sys::JSON::parse(r#"{"dateStyle":"medium","timeStyle":"short"}"#).unwrap_or(JsValue::UNDEFINED);
    js_sys::Date::new(&(at as f64).into()).to_locale_string("en-GB", &options).into()
}
