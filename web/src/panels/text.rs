//! The headings, paragraphs and lists that the panels are written in.

use confidence_core::{NodeId, graph::Node};
use leptos::prelude::*;

use crate::{
    app::Snapshot,
    widgets::{link_text, node_link},
};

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
