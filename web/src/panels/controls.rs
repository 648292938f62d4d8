//! The controls that the panels share. Each is left out, or disabled, while nothing may change.

use confidence_core::action::Action;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use super::text::nothing;
use crate::{app::App, widgets::button};

pub fn may_change() -> bool {
    !App::get().read_only.get_untracked()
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
