//! A node's links, read as sentences.

use std::sync::Arc;

use confidence_core::{
    action::{Action, sensible_links},
    graph::{Edge, Node, Relationship},
    source::words::{capitalised, quoted, shorten},
};
use leptos::prelude::*;

use super::corrections::Drafts;
use crate::{
    app::{App, Snapshot},
    panels::{
        controls::{may_change, menu},
        text::{block, heading, nothing, para, strong},
    },
    widgets::{node_link, short_list},
};

pub fn links(shown: &Arc<Snapshot>, node: &Node) -> AnyView {
    let edges: Vec<_> = shown.graph().links(&node.id).cloned().collect();
    if edges.is_empty() {
        return nothing();
    }
    let (app, shown, id, may_change) = (App::get(), shown.clone(), node.id.clone(), may_change());
    let item = move |edge: &Edge| {
        let (is_outward, name) = (edge.from == id, edge.relationship.name());
        let other = if is_outward { &edge.to } else { &edge.from };
        let label = shorten(shown.graph().label(other), 120);
        let removal = format!("Remove the link with {}", quoted(&label));
        let other = node_link(vec![other.clone()], label);
        let sentence = if is_outward {
            vec![strong(format!("{} ", capitalised(name))), other]
        } else {
            vec![other, strong(format!(" {name} this"))]
        };
        let unlink = Action::Unlink(edge.clone());
        let remove = (may_change && edge.relationship != Relationship::ContainedIn).then(|| {
            view! { <button class="quiet small" aria-label=removal on:click=move |_| { app.act(unlink.clone()); }>"Remove"</button> }
        });
        view! { <li class="spread">{para("remark", sentence)}{remove}</li> }.into_any()
    };
    block("", vec![heading("Links"), short_list("links", Memo::new(move |_| edges.clone()), 6, item)])
}

/// One menu of whole links. Those that change a conclusion come first.
pub fn form(shown: &Snapshot, node: &Node, drafts: Drafts) -> Vec<AnyView> {
    let graph = shown.graph();
    let edges =
        graph.nodes().flat_map(|to| sensible_links(graph, node, to).iter().map(|it| Edge::new(&node.id, *it, &to.id)));
    let (loose, telling): (Vec<_>, Vec<_>) = edges.filter(|edge| !graph.has_edge(edge)).partition(|edge| {
        matches!(edge.relationship, Relationship::RelatesTo | Relationship::Supports | Relationship::Contradicts)
    });
    let edges = [telling, loose].concat();
    let name = |edge: &Edge| format!("{} {}", edge.relationship.name(), quoted(&shorten(graph.label(&edge.to), 70)));
    let (names, picked) = (edges.iter().map(name).collect(), StoredValue::new(0_usize));
    vec![
        menu("correction".into(), ("This one".into(), ""), names, 0, true, move |place| picked.set_value(place)),
        drafts.submit("Link them", move || edges.get(picked.get_value()).cloned().map(Action::Link)),
    ]
}
