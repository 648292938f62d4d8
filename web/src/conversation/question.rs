//! The next question, why it is asked, and the ways to answer or pass it with one click.

use confidence_core::{derive::question::Question, graph::Aim, turn::Input};
use leptos::prelude::*;

use super::resume_typing;
use crate::{
    app::App,
    connect::Connection,
    shell::{Tab, TabChoice},
    widgets::{button, choice_buttons, live, node_link, when},
};

/// A question of more characters than this is set smaller, so that its buttons stay in view.
const LONG: usize = 140;

pub(super) fn next_question() -> AnyView {
    let app = App::get();
    let is_unread = Memo::new(move |_| app.shown.read().investigation.unread().is_some());
    let is_blocked =
        Memo::new(move |_| !app.read_only.get() && app.activity.read().as_ref().is_some_and(|it| it.blocking));
    let is_pending = move || is_unread.get() || is_blocked.get();
    let question = Memo::new(move |_| app.shown.read().assessment.question.clone().filter(|_| !is_pending()));
    let wording = move || match question.get() {
        Some(question) => asked(question),
        None if is_blocked.get() => ().into_any(),
        None if is_unread.get() => view! { <p class="soft">"It follows once your words are filed."</p> }.into_any(),
        None => view! { <p class="soft">"There is nothing more to ask. You can still add anything that comes up."</p> }
            .into_any(),
    };
    let can_suggest = move || {
        !app.read_only.get()
            && !is_pending()
            && app.has_model.get()
            && app.shown.read().graph().aim() != Some(Aim::Untold)
    };
    let suggest = move || button("quiet small", "Suggest more questions", move || _ = app.send(Input::Suggest));
    // The reader is done before a progress bar could be read.
    let is_slow = Memo::new(move |_| !app.read_only.get() && app.activity.read().as_ref().is_some_and(|it| it.is_slow));
    let is_thinking = move || is_slow.get() && !is_blocked.get();
    view! {
        <section class="question" class:pending=is_pending aria-labelledby="next-question">
            <h2 id="next-question" class="eyebrow">"Next question"</h2>
            <div aria-live="polite" aria-atomic="true">{live(wording)}</div>
            {live(move || question.get().map(|question| choice_buttons("choice", question.choices, resume_typing)))}
            <div class="row ways-out">
                {live(move || question.get().map(|question| choice_buttons("quiet small", question.ways_out, resume_typing)))}
                {when(can_suggest, suggest)}
            </div>
            {when(move || is_blocked.get() && is_slow.get(), progress)}
        </section>
        // Its height is fixed, so that work in the background never moves the question.
        <div class="meanwhile">
            {shortcut(Tab::Explanations, "See the shortlist")}
            {shortcut(Tab::Decision, "See the worksheet")}
            {when(is_thinking, progress)}
        </div>
    }
    .into_any()
}

fn asked(question: Question) -> AnyView {
    let class = if question.text.chars().count() > LONG { "wording long" } else { "wording" };
    view! {
        <p class=class dir="auto">{node_link(vec![question.node_id], question.text)}</p>
        <p class="reason" dir="auto">{question.reason}</p>
        {question.check.map(|check| view! { <p class="check"><b>"A cheap way to find out: "</b> {check}</p> })}
    }
    .into_any()
}

fn shortcut(tab: Tab, label: &'static str) -> AnyView {
    let (app, tabs) = (App::get(), TabChoice::get());
    when(move || tab.applies(&app.shown.read()), move || button("quiet small", label, move || tabs.open(tab)))
}

fn progress() -> AnyView {
    let (app, connection) = (App::get(), Connection::get());
    let label = move || connection.silence().map(String::from).or_else(|| app.activity.get().map(|it| it.label));
    let cancel = move || {
        app.send(Input::Cancel);
        resume_typing();
    };
    view! {
        <div class="progress">
            <span role="status">{live(label)}</span>
            {button("quiet small", "Cancel", cancel)}
            <progress aria-label="The model’s progress" />
        </div>
    }
    .into_any()
}
