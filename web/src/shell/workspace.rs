//! An open investigation: up to three columns, with a tab for whatever has no column of its own.

use confidence_core::{
    graph::Change,
    log::{Batch, Cause},
};
use leptos::{ev, prelude::*};

use super::{
    find,
    tabs::{Tab, TabChoice, TabList},
};
use crate::{
    app::{App, set_if_changed},
    conversation::Conversation,
    graph::GraphPanel,
    panels::{DecisionView, Inspector, NodeDetails, RivalsView},
    understanding::CurrentUnderstanding,
    widgets::{DETAILS, live, matches_media, when},
};

/// How many panes have a column of their own, beside the one that the tabs share.
fn own_columns() -> usize {
    ["(min-width: 50rem)", "(min-width: 72rem)"].into_iter().filter(|query| matches_media(query)).count()
}

fn brings_up_a_question(batch: &Batch) -> bool {
    matches!(batch.cause, Cause::Acted { .. })
        && batch.changes.iter().any(|it| matches!(it, Change::Focus(Some(_)) | Change::Hold(_)))
}

#[component]
pub fn Workspace() -> impl IntoView {
    let app = App::get();
    let columns = RwSignal::new(own_columns());
    let resizing = window_event_listener(ev::resize, move |_| set_if_changed(columns, own_columns()));
    on_cleanup(move || resizing.remove());

    let picked = RwSignal::new(Tab::Conversation);
    provide_context(TabChoice(picked));
    find::listen_for_shortcut(TabChoice(picked));
    // On a phone, asking for a question from another tab leads to that question.
    let brought_up = Memo::new(move |_| {
        let present = app.present.read();
        let last = present.investigation.log().last().filter(|entry| entry.batch().is_some_and(brings_up_a_question));
        last.map(|entry| entry.step)
    });
    Effect::new(move || {
        if brought_up.get().is_some() && columns.get_untracked() == 0 {
            picked.set(Tab::Conversation);
            app.selected.set(None);
        }
    });
    let tabs = Memo::new(move |_| {
        let shown = app.shown.get();
        Tab::ALL.into_iter().skip(columns.get()).filter(|tab| tab.applies(&shown)).collect::<Vec<_>>()
    });
    let current =
        Memo::new(move |_| tabs.with(|tabs| if tabs.contains(&picked.get()) { picked.get() } else { tabs[0] }));
    let is_hidden = move |tab: Tab| tab as usize >= columns.get() && tab != current.get();
    let side = Memo::new(move |_| current.get().max(Tab::Graph));
    let side_panel = move || match side.get() {
        Tab::Decision => view! { <DecisionView /> }.into_any(),
        Tab::Explanations => view! { <RivalsView /> }.into_any(),
        Tab::Inspector => view! { <Inspector /> }.into_any(),
        _ => ().into_any(),
    };
    // The graph is first drawn when it is first seen, and then kept, with its view.
    let graph_was_seen = Memo::new(move |before| before == Some(&true) || current.get() == Tab::Graph);

    view! {
        <div class="workspace" data-columns=move || columns.get() + 1>
            {find::skip_button(TabChoice(picked))}
            <div class="pane first" hidden=move || is_hidden(Tab::Conversation)>
                <Conversation />
            </div>
            {find::skip_button(TabChoice(picked))}
            <div class="pane second" hidden=move || is_hidden(Tab::Understanding)>
                <CurrentUnderstanding />
            </div>
            <TabList tabs current picked />
            <div class="pane third" role="tabpanel" aria-labelledby=move || format!("tab-{}", side.get().name()) hidden=move || is_hidden(side.get())>
                <div class="graph-slot" hidden=move || side.get() != Tab::Graph>
                    {when(move || graph_was_seen.get(), || view! { <GraphPanel /> }.into_any())}
                </div>
                {live(side_panel)}
            </div>
            <div id=DETAILS class="details-slot" tabindex="-1" hidden=move || app.selected.with(Option::is_none)>
                <NodeDetails />
            </div>
        </div>
    }
    .into_any()
}
