//! The corrections that suit a node. Those that need words open one form at a time.

use std::sync::Arc;

use confidence_core::{
    NodeId,
    action::{Action, can_merge},
    graph::{Kind, Node, Parked, Status},
    source::words::shorten,
};
use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    app::{App, Snapshot},
    panels::{
        controls::{act, may_change, menu},
        text::{block, nothing},
    },
    session::unsent,
    widgets::{button, focus, on_escape},
};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Form {
    Edit,
    Split,
    Merge,
    Park,
    Link,
}

/// The open form, its node and its text. They outlive a redraw, a look at another node, and a reload.
#[derive(Clone, Copy)]
pub struct Drafts {
    form: RwSignal<Option<(NodeId, Form)>>,
    text: RwSignal<String>,
}

impl Drafts {
    /// Brings back the details of a node that the person was writing about.
    pub fn restore() -> Self {
        let drafts = Self { form: unsent("correction"), text: unsent("correction-text") };
        if let Some((node, Form::Edit | Form::Split)) = drafts.form.get_untracked() {
            App::get().selected.set(Some(node));
        }
        drafts
    }

    fn close(self) {
        self.form.set(None);
        self.text.set(String::new());
        focus("node-details");
    }

    /// A button that closes the form if its action is taken.
    pub fn submit(self, label: &'static str, action: impl Fn() -> Option<Action> + 'static) -> AnyView {
        let app = App::get();
        button("small", label, move || {
            if action().is_some_and(|action| app.act(action)) {
                self.close();
            }
        })
    }
}

pub fn corrections(shown: &Arc<Snapshot>, node: &Node, drafts: Drafts) -> AnyView {
    if !may_change() {
        return nothing();
    }
    let (graph, id) = (shown.graph(), || node.id.clone());
    let is_decision = graph.is_decision(node);
    let is_question = node.kind == Kind::Unknown && !is_decision;
    let can_drop = matches!(node.kind, Kind::Option | Kind::Explanation);
    let is_out =
        node.status == Status::RuledOut || shown.assessment.rivals.rival(&node.id).is_some_and(|it| it.is_out());
    let answer = node.value.clone().filter(|_| is_question && node.is_evidence());
    let opens = |label, form, text: String| {
        let node = id();
        button("small", label, move || {
            drafts.text.set(text.clone());
            drafts.form.set(Some((node.clone(), form)));
            focus("correction");
        })
    };
    let offered = [
        node.is_unsettled().then(|| act("small", "Ask me this one", Action::Ask(id()))),
        Some(opens(
            if answer.is_some() { "Edit the answer" } else { "Edit" },
            Form::Edit,
            answer.unwrap_or(node.label.clone()),
        )),
        (node.kind == Kind::Unknown && !node.is_open()).then(|| act("small", "Reopen", Action::Reopen(id()))),
        (is_question && node.is_open()).then(|| opens("Put aside", Form::Park, String::new())),
        (is_question && node.is_unsettled()).then(|| opens("Split", Form::Split, String::new())),
        graph.nodes().any(|other| can_merge(graph, node, other)).then(|| opens("Merge", Form::Merge, String::new())),
        (can_drop && !is_out).then(|| act("small", "Drop", Action::Drop(id()))),
        (can_drop && is_out).then(|| act("small", "Bring back", Action::Reopen(id()))),
        (graph.size() > 1).then(|| opens("Add a link", Form::Link, String::new())),
        (node.kind != Kind::State && !is_decision).then(|| act("quiet small", "Take back", Action::Retract(id()))),
    ];
    let (shown, node) = (shown.clone(), node.clone());
    let open_form = move || {
        let (_, open) = drafts.form.get().filter(|(id, _)| *id == node.id)?;
        let mut parts = form(&shown, &node, open, drafts);
        parts.push(button("quiet small", "Cancel", move || drafts.close()));
        Some(
            view! { <div class="row correction" on:keydown=on_escape(move || drafts.close())>{parts}</div> }.into_any(),
        )
    };
    block("", vec![block("row", offered.into_iter().flatten().collect()), open_form.into_any()])
}

fn form(shown: &Arc<Snapshot>, node: &Node, form: Form, drafts: Drafts) -> Vec<AnyView> {
    let (id, text) = (node.id.clone(), drafts.text);
    let words = |label: &'static str| {
        view! {
            <label for="correction">{label}</label>
            <textarea id="correction" rows="2" prop:value=text on:input=move |event| text.set(event_target_value(&event)) />
        }
        .into_any()
    };
    match form {
        Form::Edit => vec![
            words("Your correction"),
            drafts.submit("Save", move || Some(Action::Edit { node: id.clone(), text: text.get_untracked() })),
        ],
        Form::Split => {
            let questions = move || text.read_untracked().lines().map(String::from).collect();
            let split = move || Some(Action::Split { unknown: id.clone(), questions: questions() });
            vec![words("The narrower questions, one to a line"), drafts.submit("Split it", split)]
        }
        Form::Park => {
            [("Skip", Parked::Skipped), ("I’ll find out", Parked::FindingOut), ("Can’t be known", Parked::Unknowable)]
                .map(|(label, why)| {
                    let park = Action::Park { unknown: id.clone(), why };
                    drafts.submit(label, move || Some(park.clone()))
                })
                .into()
        }
        Form::Merge => {
            let others = shown.graph().nodes().filter(|other| can_merge(shown.graph(), node, other));
            let (names, ids): (Vec<_>, Vec<_>) = others.map(|it| (shorten(&it.label, 70), it.id.clone())).unzip();
            let picked = StoredValue::new(0_usize);
            let merge = move || Some(Action::Merge { keep: id.clone(), drop: ids.get(picked.get_value()).cloned()? });
            let label = ("Fold into this one".into(), "");
            vec![
                menu("correction".into(), label, names, 0, true, move |it| picked.set_value(it)),
                drafts.submit("Merge them", merge),
            ]
        }
        Form::Link => super::links::form(shown, node, drafts),
    }
}
