//! The selected node: what it is, the words it came from, and every way to put it right.

mod closing;
mod corrections;
mod links;

use std::sync::Arc;

use confidence_core::{
    action::Action,
    derive::{decision::worksheet::understood, question::waiting_on},
    graph::{Kind, Node, Origin},
    source::Source,
};
use corrections::Drafts;
use leptos::prelude::*;

use super::{
    controls::act,
    decision::places,
    frame::panel,
    record::UNDERCUT,
    text::{block, heading, line, marked_label, nothing, para, remark},
};
use crate::{
    app::{App, Snapshot},
    widgets::{button, when},
};

#[component]
pub fn NodeDetails() -> impl IntoView {
    let app = App::get();
    let selected = Memo::new(move |_| {
        app.selected.get().filter(|id| app.shown.read().graph().node(id).is_some_and(|it| it.is_shown()))
    });
    // Taking the node back, or undoing it, leaves nothing to show.
    Effect::new(move || {
        if selected.read().is_none() && app.selected.read().is_some() {
            app.selected.set(None);
        }
    });
    let (drafts, close) = (Drafts::restore(), closing::closer());
    let draw = move |shown: &Arc<Snapshot>| {
        let node = selected.get_untracked().and_then(|id| shown.graph().node(&id));
        node.map_or_else(Vec::new, |node| details(shown, node, drafts, close))
    };
    when(
        move || selected.read().is_some(),
        move || panel("node-details", "Selected item", move || selected.track(), draw),
    )
}

fn details(shown: &Arc<Snapshot>, node: &Node, drafts: Drafts, close: impl Fn() + 'static) -> Vec<AnyView> {
    let graph = shown.graph();
    let kind = if graph.is_decision(node) { "Decision" } else { node.kind.name() };
    let who = if node.origin == Origin::Person { "raised by you" } else { "suggested by the engine" };
    let rival = shown.assessment.rivals.rival(&node.id);
    let status = rival.map_or(shown.assessment.status(node).name(), |rival| rival.standing.name());
    let standing = format!("{kind} · {status} · {who}");
    let close = button("quiet small", "Close", close);
    let why = if node.kind == Kind::Unknown { "Why it matters: " } else { "" };
    let facts = [
        node.value.as_ref().map(|value| format!("Answer: {value}")),
        node.line_kind().filter(|_| node.is_evidence()).map(|_| understood(graph, node)),
        (!node.description.is_empty()).then(|| format!("{why}{}", node.description)),
        node.check.as_ref().filter(|_| node.is_unsettled()).map(|check| format!("How to find out: {check}")),
    ];
    let mut parts =
        vec![block("spread", vec![line("soft", standing), close]), view! { <h2>{marked_label(node)}</h2> }.into_any()];
    parts.extend(facts.into_iter().flatten().map(|fact| line("", fact)));
    let by_limit = shown.assessment.decision.as_ref().and_then(|it| it.option(&node.id)?.ruled_out_by.as_ref());
    parts.extend(by_limit.map(|id| remark(shown, "Ruled out by", id)));
    if node.is_live() {
        parts.push(to_confirm(node));
        parts.extend(waiting_on(graph, node).into_iter().map(|question| {
            let choices = question.choices.into_iter().map(|choice| act("small", choice.label, choice.action));
            block("caution", vec![line("", question.text), block("row", choices.collect())])
        }));
        parts.push(places(shown, node, || ()));
        parts.push(corrections::corrections(shown, node, drafts));
    }
    if !node.sources.is_empty() {
        parts.push(heading("Your words"));
        parts.extend(node.sources.iter().map(|source| quotation(shown, source)));
    }
    parts.push(links::links(shown, node));
    parts
}

fn to_confirm(node: &Node) -> AnyView {
    let (why, yes) = if node.flagged {
        (UNDERCUT, "It still holds")
    } else if !node.added.is_empty() {
        ("The marked words were added by the model. You did not say them.", "That is what I meant")
    } else if node.is_evidence() && !node.is_firm() {
        ("This is held as not certain.", "I am sure of this")
    } else {
        return nothing();
    };
    block("caution", vec![line("", why), act("small", yes, Action::Accept(node.id.clone()))])
}

/// The quote, marked among the words around it.
fn quotation(shown: &Snapshot, source: &Source) -> AnyView {
    const AROUND: usize = 160;
    let said = shown.investigation.contribution(&source.contribution_id);
    let text = said.filter(|said| !shown.graph().is_retracted(&said.id)).map_or("", |said| &said.text);
    let at_start = source.start.and_then(|start| {
        let (before, rest) = text.split_at_checked(start)?;
        Some((before, rest.strip_prefix(&source.quote)?))
    });
    let (before, after) = at_start.or_else(|| text.split_once(&source.quote)).unwrap_or_default();
    let before =
        before.char_indices().nth_back(AROUND).map_or(before.into(), |(cut, _)| format!("…{}", &before[cut..]));
    let after = after.char_indices().nth(AROUND).map_or(after.into(), |(cut, _)| format!("{}…", &after[..cut]));
    let quote = view! { <mark>{source.quote.clone()}</mark> }.into_any();
    para("quotation", vec![before.into_any(), quote, after.into_any()])
}
