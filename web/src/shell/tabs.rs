//! The tabs of an open investigation.

use leptos::{ev, prelude::*};

use crate::{app::Snapshot, widgets::focus};

/// In the order in which they get a column of their own as the window widens.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Tab {
    Conversation,
    Understanding,
    Graph,
    Decision,
    Explanations,
    Inspector,
}

impl Tab {
    pub const ALL: [Self; 6] =
        [Self::Conversation, Self::Understanding, Self::Graph, Self::Decision, Self::Explanations, Self::Inspector];

    pub fn name(self) -> &'static str {
        match self {
            Self::Conversation => "Conversation",
            Self::Understanding => "Understanding",
            Self::Graph => "Graph",
            Self::Decision => "Decision",
            Self::Explanations => "Explanations",
            Self::Inspector => "Inspector",
        }
    }

    pub fn applies(self, shown: &Snapshot) -> bool {
        match self {
            Self::Decision => shown.assessment.decision.is_some(),
            Self::Explanations => shown.graph().seeks_cause(),
            _ => true,
        }
    }
}

/// The tab that was last asked for, which any pane may change.
#[derive(Clone, Copy)]
pub struct TabChoice(pub(super) RwSignal<Tab>);

impl TabChoice {
    pub fn get() -> Self {
        expect_context()
    }

    /// Shows the tab, and takes the keyboard to it.
    pub fn open(self, tab: Tab) {
        self.0.set(tab);
        focus(format!("tab-{}", tab.name()));
    }
}

#[component]
pub fn TabList(tabs: Memo<Vec<Tab>>, current: Memo<Tab>, picked: RwSignal<Tab>) -> impl IntoView {
    let step = move |event: ev::KeyboardEvent| {
        let tabs = tabs.get_untracked();
        let place = tabs.iter().position(|tab| *tab == current.get_untracked()).unwrap_or(0);
        let next = match event.key().as_str() {
            "ArrowRight" => tabs[(place + 1) % tabs.len()],
            "ArrowLeft" => tabs[(place + tabs.len() - 1) % tabs.len()],
            _ => return,
        };
        TabChoice(picked).open(next);
    };
    let tab = move |tab: Tab| {
        view! {
            <button
                role="tab"
                hidden=move || !tabs.read().contains(&tab)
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
            {Vec::from(Tab::ALL.map(tab))}
        </div>
    }
}
