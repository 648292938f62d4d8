//! Short ways to the graph's Find box, which comes after every link in the conversation and the understanding.

use leptos::{ev, prelude::*};

use super::{Tab, TabChoice};
use crate::{
    graph::FIND,
    widgets::{button, focus},
};

/// Ctrl+K, or ⌘K.
pub(super) fn listen_for_shortcut(tabs: TabChoice) {
    let pressing = window_event_listener(ev::keydown, move |event| {
        let is_alone = !event.shift_key() && !event.alt_key();
        if (event.ctrl_key() || event.meta_key()) && is_alone && event.key().eq_ignore_ascii_case("k") {
            event.prevent_default();
            go(tabs);
        }
    });
    on_cleanup(move || pressing.remove());
}

/// A button that is seen only while the keyboard is on it.
pub(super) fn skip_button(tabs: TabChoice) -> AnyView {
    button("skip", "Go to Find", move || go(tabs))
}

fn go(tabs: TabChoice) {
    tabs.0.set(Tab::Graph);
    focus(FIND);
}
