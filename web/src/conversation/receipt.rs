//! A line of a receipt. One that says how something was taken can be changed where it stands.

use confidence_core::{
    NodeId,
    action::Action,
    derive::cause::trial,
    graph::{Graph, Polarity},
    history::ReceiptLine,
    source::words::shorten,
};
use leptos::prelude::*;

use super::resume_typing;
use crate::{
    app::App,
    panels::places,
    widgets::{button, live, node_link, when},
};

pub(super) fn line(line: &ReceiptLine) -> AnyView {
    let text = shorten(&line.text, 200);
    let text = match &line.node_id {
        Some(id) if !text.is_empty() => node_link(vec![id.clone()], text),
        _ => text.into_any(),
    };
    let change = line
        .node_id
        .clone()
        .map(|id| if matches!(&*line.verb, "Figure" | "Now") { mover(id) } else { reverser(id, line.verb.clone()) });
    view! { <li><p><b>{line.verb.clone()}</b> " " {text}</p>{change}</li> }.into_any()
}

fn may_change(app: App) -> bool {
    !app.read_only.get() && app.shown.read().investigation.unread().is_none()
}

/// The other answer, while `verb` still says how this one is taken.
fn reversal(graph: &Graph, id: &NodeId, verb: &str) -> Option<(Polarity, Action)> {
    let unknown = graph.node(id).filter(|node| node.is_evidence())?;
    let taken = unknown.polarity.filter(|taken| verb == format!("Taken as a {}", taken.name()))?;
    let other = if taken == Polarity::Yes { Polarity::No } else { Polarity::Yes };
    let action = match trial::suspect(graph, unknown) {
        Some(suspect) => Action::Report { explanation: suspect.id.clone(), result: other },
        None => Action::Answer { unknown: id.clone(), polarity: other },
    };
    Some((other, action))
}

fn reverser(id: NodeId, verb: String) -> AnyView {
    let app = App::get();
    let reversal = Memo::new(move |_| reversal(app.shown.read().graph(), &id, &verb).filter(|_| may_change(app)));
    let draw = move |(other, action): (Polarity, Action)| {
        button("quiet small", format!("Make it a {}", other.name()), move || {
            app.act(action.clone());
            resume_typing();
        })
    };
    live(move || reversal.get().map(draw))
}

fn mover(id: NodeId) -> AnyView {
    let (app, id, is_open) = (App::get(), StoredValue::new(id), RwSignal::new(false));
    let is_placed = move || {
        let shown = app.shown.get();
        let figure = shown.graph().node(&id.read_value()).filter(|_| shown.assessment.decision.is_some());
        figure.is_some_and(|it| it.is_live() && it.line_kind().is_some()) && may_change(app)
    };
    let buttons = move || {
        let shown = is_open.get().then(|| app.shown.get())?;
        Some(places(&shown, shown.graph().node(&id.read_value())?, resume_typing))
    };
    when(is_placed, move || {
        let toggle = move |_| is_open.set(!is_open.get_untracked());
        view! {
            <button class="quiet small" aria-expanded=move || is_open.get().to_string() on:click=toggle>"Move"</button>
            {live(buttons)}
        }
        .into_any()
    })
}
