//! The frame and the controls that the panels share. Each control is left out, or disabled, while nothing may change.

use std::{collections::HashSet, sync::Arc};

use confidence_core::{NodeId, action::Action, graph::Node};
use leptos::prelude::*;

use crate::{
    app::{App, Snapshot},
    widgets::{button, focus, link_text, node_link},
};

/// The lists that the person has unfolded, by name, which stay so when their panel is drawn afresh.
#[derive(Clone, Copy, Default)]
struct Unfolded(StoredValue<HashSet<String>>);

/// A panel that is drawn afresh when the graph or `also` changes. The keyboard returns to the control it was on.
pub fn panel(
    id: &'static str,
    name: &'static str,
    also: impl Fn() + Send + Sync + 'static,
    draw: impl Fn(&Arc<Snapshot>) -> Vec<AnyView> + Send + Sync + 'static,
) -> AnyView {
    let app = App::get();
    provide_context(Unfolded::default());
    let graph = Memo::new_with_compare(
        move |_| app.shown.read().investigation.graph().clone(),
        |old, new| !old.zip(new).is_some_and(|(old, new)| Arc::ptr_eq(old, new)),
    );
    let drawing = Memo::new(move |count: Option<&u32>| {
        // A memo that is only tracked, never read, is never computed, and so never changes.
        graph.with(|_| ());
        app.read_only.track();
        also();
        let active = document().active_element().filter(|it| matches!(it.closest(&format!("#{id}")), Ok(Some(_))));
        if let Some(active) = active {
            focus(id);
            focus(active.id());
        }
        count.map_or(0, |count| count + 1)
    });
    let draw: Arc<dyn Fn() -> Vec<AnyView> + Send + Sync> = Arc::new(move || draw(&app.shown.get_untracked()));
    view! {
        <section class="panel" id=id aria-label=name tabindex="-1">
            <For each=move || [drawing.get()] key=|count| *count children=move |_| untrack(|| draw()) />
        </section>
    }
    .into_any()
}

pub fn may_change() -> bool {
    !App::get().read_only.get_untracked()
}

pub fn nothing() -> AnyView {
    ().into_any()
}

pub fn title(text: impl Into<String>) -> AnyView {
    view! { <h2>{text.into()}</h2> }.into_any()
}

pub fn line(class: &'static str, text: impl Into<String>) -> AnyView {
    para(class, vec![text.into().into_any()])
}

pub fn para(class: &'static str, parts: Vec<AnyView>) -> AnyView {
    view! { <p class=class>{parts}</p> }.into_any()
}

pub fn strong(text: String) -> AnyView {
    view! { <b>{text}</b> }.into_any()
}

pub fn block(class: &'static str, parts: Vec<AnyView>) -> AnyView {
    view! { <div class=class>{parts}</div> }.into_any()
}

pub fn heading(text: impl Into<String>) -> AnyView {
    view! { <h3>{text.into()}</h3> }.into_any()
}

/// A list under a heading, or nothing if it has no items.
pub fn titled_list(name: &str, items: impl IntoIterator<Item = AnyView>) -> AnyView {
    let items: Vec<_> = items.into_iter().map(|item| view! { <li>{item}</li> }).collect();
    if items.is_empty() { nothing() } else { view! { <div>{heading(name)}<ul>{items}</ul></div> }.into_any() }
}

/// Content that is built only once the person opens it.
pub fn fold(summary: impl Into<String>, content: impl Fn() -> AnyView + Send + 'static) -> AnyView {
    let opened = RwSignal::new(false);
    view! {
        <details on:toggle=move |_| opened.set(true)>
            <summary>{summary.into()}</summary>
            {crate::widgets::when(move || opened.get(), content)}
        </details>
    }
    .into_any()
}

/// The first few items, and the rest in a fold, so that one long card does not push the others out of sight.
pub fn first_few(name: String, mut items: Vec<AnyView>) -> Vec<AnyView> {
    const FEW: usize = 3;
    if items.len() > FEW + 1 {
        let (Unfolded(unfolded), rest) = (expect_context(), items.split_off(FEW));
        let (is_open, summary) = (unfolded.read_value().contains(&name), format!("{} more", rest.len()));
        let remember = move |event| {
            let is_open = event_target::<web_sys::Element>(&event).has_attribute("open");
            unfolded.update_value(|all| _ = if is_open { all.insert(name.clone()) } else { all.remove(&name) });
        };
        let fold = view! { <details class="rest" open=is_open on:toggle=remember><summary>{summary}</summary>{rest}</details> };
        items.push(fold.into_any());
    }
    items
}

pub fn mention(node: &Node) -> AnyView {
    node_link(vec![node.id.clone()], link_text(node))
}

/// `words`, then the node.
pub fn remark(shown: &Snapshot, words: &str, id: &NodeId) -> AnyView {
    let node = shown.graph().node(id).map_or_else(nothing, mention);
    para("remark", vec![strong(format!("{words} ")), node])
}

/// The node's label, with the words that the model added marked.
pub fn marked_label(node: &Node) -> Vec<AnyView> {
    let mut parts = Vec::new();
    let mut rest = node.label.as_str();
    let added = || node.added.iter().filter(|words| !words.is_empty());
    while let Some((start, words)) = added().filter_map(|words| Some((rest.find(words.as_str())?, words))).min() {
        parts.push(rest[..start].to_owned().into_any());
        parts.push(
            view! { <mark class="added">{words.clone()}<span class="unseen">" (added)"</span></mark> }.into_any(),
        );
        rest = &rest[start + words.len()..];
    }
    parts.push(rest.to_owned().into_any());
    parts
}

pub fn act(class: &'static str, label: impl Into<String>, action: Action) -> AnyView {
    let app = App::get();
    if may_change() { button(class, label, move || _ = app.act(action.clone())) } else { nothing() }
}

/// A labelled menu. `picked` gets the place of the choice.
pub fn menu(
    id: String,
    (label, label_class): (String, &'static str),
    choices: Vec<String>,
    current: usize,
    enabled: bool,
    picked: impl Fn(usize) + 'static,
) -> AnyView {
    let choice =
        |(place, text): (usize, String)| view! { <option value=place selected={place == current}>{text}</option> };
    let picked: Box<dyn Fn(usize)> = Box::new(picked);
    let change =
        move |event: leptos::ev::Event| event_target_value(&event).parse::<usize>().into_iter().for_each(&picked);
    view! {
        <span class="field">
            <label for=id.clone() class=label_class>{label}</label>
            <select id=id disabled=!enabled on:change=change>
                {choices.into_iter().enumerate().map(choice).collect::<Vec<_>>()}
            </select>
        </span>
    }
    .into_any()
}

/// A menu that carries out the action picked. If that is refused, it shows the truth again.
pub fn action_menu(
    id: String,
    label: (String, &'static str),
    choices: Vec<(String, Action)>,
    current: usize,
) -> AnyView {
    use wasm_bindgen::JsCast;
    let app = App::get();
    let (names, actions): (Vec<_>, Vec<_>) = choices.into_iter().unzip();
    menu(id.clone(), label, names, current, may_change(), move |place| {
        if let (false, Some(select)) = (app.act(actions[place].clone()), document().get_element_by_id(&id)) {
            select.unchecked_into::<web_sys::HtmlSelectElement>().set_value(&current.to_string());
        }
    })
}

/// A text box and its button. `draft` outlives a redraw. `submit` may say what is wrong with the text.
pub fn entry(
    id: String,
    label: String,
    verb: &'static str,
    draft: RwSignal<String>,
    submit: impl Fn(String) -> Result<(), &'static str> + 'static,
) -> AnyView {
    let fault = RwSignal::new(None);
    let submit: Box<dyn Fn(String) -> Result<(), &'static str>> = Box::new(submit);
    let send = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        fault.try_set(submit(draft.get_untracked()).err());
    };
    view! {
        <form class="entry" on:submit=send>
            <label for=id.clone()>{label}</label>
            <input id=id autocomplete="off" prop:value=draft on:input=move |event| draft.set(event_target_value(&event)) />
            <button class="small">{verb}</button>
            {move || fault.get().map(|fault| view! { <p class="fault" role="alert">{fault}</p> })}
        </form>
    }
    .into_any()
}

/// A text box whose words become an action. They stay in the box if it is refused.
pub fn action_entry(
    id: &str,
    label: &str,
    verb: &'static str,
    draft: RwSignal<String>,
    action: impl Fn(String) -> Action + 'static,
) -> AnyView {
    let app = App::get();
    if !may_change() {
        return nothing();
    }
    entry(id.into(), label.into(), verb, draft, move |text| {
        if app.act(action(text)) {
            draft.set(String::new());
        }
        Ok(())
    })
}
