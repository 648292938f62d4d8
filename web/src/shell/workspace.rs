//! An open investigation: up to three columns, with a tab for whatever has no column of its own.

use leptos::{ev, prelude::*};

use crate::{
    app::{App, Snapshot, set_if_changed},
    conversation::Conversation,
    graph::GraphPanel,
    panels::{DecisionView, Inspector, NodeDetails, RivalsView},
    understanding::CurrentUnderstanding,
    widgets::{focus, when},
};

/// In the order in which they get a column of their own as the window widens.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Tab {
    Conversation,
    Understanding,
    Graph,
    Decision,
    Explanations,
    Inspector,
}

impl Tab {
    const ALL: [Self; 6] =
        [Self::Conversation, Self::Understanding, Self::Graph, Self::Decision, Self::Explanations, Self::Inspector];

    fn name(self) -> &'static str {
        match self {
            Self::Conversation => "Conversation",
            Self::Understanding => "Understanding",
            Self::Graph => "Graph",
            Self::Decision => "Decision",
            Self::Explanations => "Explanations",
            Self::Inspector => "Inspector",
        }
    }

    fn applies(self, shown: &Snapshot) -> bool {
        match self {
            Self::Decision => shown.assessment.decision.is_some(),
            Self::Explanations => shown.graph().seeks_cause(),
            _ => true,
        }
    }
}

/// How many panes have a column of their own, beside the one that the tabs share.
fn own_columns() -> usize {
    let fits = |query| window().match_media(query).ok().flatten().is_some_and(|list| list.matches());
    ["(min-width: 50rem)", "(min-width: 72rem)"].into_iter().filter(|query| fits(query)).count()
}

#[component]
pub fn Workspace() -> impl IntoView {
    let app = App::get();
    let columns = RwSignal::new(own_columns());
    let resizing = window_event_listener(ev::resize, move |_| set_if_changed(columns, own_columns()));
    on_cleanup(move || resizing.remove());

    let picked = RwSignal::new(Tab::Conversation);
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
            <div class="pane first" hidden=move || is_hidden(Tab::Conversation)>
                <Conversation />
            </div>
            <div class="pane second" hidden=move || is_hidden(Tab::Understanding)>
                <CurrentUnderstanding />
            </div>
            <TabList tabs current picked />
            <div class="pane third" role="tabpanel" aria-labelledby=move || format!("tab-{}", side.get().name()) hidden=move || is_hidden(side.get())>
                <div class="graph-slot" hidden=move || side.get() != Tab::Graph>
                    {when(move || graph_was_seen.get(), || view! { <GraphPanel /> }.into_any())}
                </div>
                {side_panel}
            </div>
            <div class="details-slot" hidden=move || app.selected.with(Option::is_none)>
                <NodeDetails />
            </div>
        </div>
    }
    .into_any()
}

#[component]
fn TabList(tabs: Memo<Vec<Tab>>, current: Memo<Tab>, picked: RwSignal<Tab>) -> impl IntoView {
    let step = move |event: ev::KeyboardEvent| {
        let tabs = tabs.get_untracked();
        let place = tabs.iter().position(|tab| *tab == current.get_untracked()).unwrap_or(0);
        let next = match event.key().as_str() {
            "ArrowRight" => tabs[(place + 1) % tabs.len()],
            "ArrowLeft" => tabs[(place + tabs.len() - 1) % tabs.len()],
            _ => return,
        };
        picked.set(next);
        focus(format!("tab-{}", next.name()));
    };
    let tab = move |tab: Tab| {
        view! {
            <button
                role="tab"
                id=format!("tab-{}", tab.name())
                aria-selected=move || (current.get() == tab).to_string()
                tabindex=move || if current.get() == tab { "0" } else { "-1" }
                on:click=move |_| picked.set(tab)
            >
                {tab.name()}
            </button>
        }
    };
    view! {
        <div class="tabs" role="tablist" aria-label="Views" on:keydown=step>
            <For each=move || tabs.get() key=|tab| *tab children=tab />
        </div>
    }
}
