//! A panel, and the folds in it.

use std::{collections::HashSet, sync::Arc};

use leptos::prelude::*;

use crate::{
    app::{App, Snapshot},
    widgets::{focus, when},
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

/// Content that is built only once the person opens it.
pub fn fold(summary: impl Into<String>, content: impl Fn() -> AnyView + Send + 'static) -> AnyView {
    let opened = RwSignal::new(false);
    view! {
        <details on:toggle=move |_| opened.set(true)>
            <summary>{summary.into()}</summary>
            {when(move || opened.get(), content)}
        </details>
    }
    .into_any()
}

/// A fold that stays open when its panel is drawn afresh. `name` tells it from the panel's others.
pub fn kept_fold(name: String, summary: String, content: impl Fn() -> AnyView + Send + 'static) -> AnyView {
    let opened = RwSignal::new(false);
    remembering(name, summary, opened, when(move || opened.get(), content))
}

/// The first few items, and the rest in a fold, so that one long card does not push the others out of sight.
pub fn first_few(name: String, mut items: Vec<AnyView>) -> Vec<AnyView> {
    const FEW: usize = 3;
    if items.len() > FEW + 1 {
        let rest = items.split_off(FEW);
        items.push(remembering(name, format!("{} more", rest.len()), RwSignal::new(false), rest.into_any()));
    }
    items
}

/// Sets `opened` once the fold has been open.
fn remembering(name: String, summary: String, opened: RwSignal<bool>, content: AnyView) -> AnyView {
    let Unfolded(unfolded) = expect_context();
    let is_open = unfolded.read_value().contains(&name);
    opened.set(is_open);
    let remember = move |event| {
        let is_open = event_target::<web_sys::Element>(&event).has_attribute("open");
        unfolded.update_value(|all| _ = if is_open { all.insert(name.clone()) } else { all.remove(&name) });
        opened.try_set(true);
    };
    view! { <details class="rest" open=is_open on:toggle=remember><summary>{summary}</summary>{content}</details> }
        .into_any()
}
