//! The next question, why it is asked, and the ways to answer or pass it with one click.

use confidence_core::{
    derive::question::{Choice, Question, QuestionKind},
    turn::{Activity, Input},
};
use leptos::{ev::MouseEvent, prelude::*};

use super::{Purpose, TEXT_BOX, resume_typing, sums::uncounted_sums};
use crate::{
    app::App,
    guided::Sort,
    widgets::{button, focus, live, node_link, when},
};

pub(super) fn next_question(purpose: RwSignal<Purpose>) -> AnyView {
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
    let is_live = move || !app.read_only.get() && !is_pending();
    let has_run_dry = move || question.read().as_ref().is_some_and(|it| it.kind == QuestionKind::Sufficiency);
    let suggest = move || button("quiet small", "Suggest more questions", move || _ = app.send(Input::Suggest));
    view! {
        <section class="question" class:pending=is_pending aria-labelledby="next-question">
            <h2 id="next-question" class="eyebrow">"Next question"</h2>
            <div aria-live="polite" aria-atomic="true">{live(wording)}</div>
            {when(move || is_live() && !app.has_model.get() && has_run_dry(), move || prompts(purpose))}
            {live(move || question.get().map(|question| choices("choice", question.choices)))}
            <div class="row ways-out">
                {live(move || question.get().map(|question| choices("quiet small", question.ways_out)))}
                {when(move || is_live() && app.has_model.get(), suggest)}
            </div>
            {when(move || is_live() && !app.has_model.get(), uncounted_sums)}
            {when(move || !app.read_only.get() && app.activity.read().is_some(), progress)}
        </section>
    }
    .into_any()
}

fn asked(question: Question) -> AnyView {
    view! {
        <p class="wording" dir="auto">{node_link(vec![question.node_id], question.text)}</p>
        <p class="reason" dir="auto">{question.reason}</p>
        {question.check.map(|check| view! { <p class="check"><b>"A cheap way to find out: "</b> {check}</p> })}
    }
    .into_any()
}

fn choices(class: &'static str, choices: Vec<Choice>) -> AnyView {
    let app = App::get();
    let choice = move |Choice { label, action }| {
        // The second click of a double click would land on the next question's button.
        let choose = move |event: MouseEvent| {
            if event.detail() < 2 {
                app.act(action.clone());
                resume_typing();
            }
        };
        view! { <button class=class disabled=app.read_only on:click=choose>{label}</button> }
    };
    view! { <div class="row choices">{choices.into_iter().map(choice).collect::<Vec<_>>()}</div> }.into_any()
}

/// With no model to think of questions, these ask the person for what an inquiry is made of.
fn prompts(purpose: RwSignal<Purpose>) -> AnyView {
    let prompt = move |sort: Sort| {
        button("prompt", sort.prompt(), move || {
            purpose.set(Purpose::Add(sort));
            focus(TEXT_BOX);
        })
    };
    let prompts = [Sort::Question, Sort::Option, Sort::Explanation, Sort::Goal].map(prompt);
    view! { <div class="prompts" role="group" aria-label="Ways to go further">{Vec::from(prompts)}</div> }.into_any()
}

fn progress() -> AnyView {
    let app = App::get();
    let label = move || app.activity.get().map(|activity| activity.label);
    let parts = move || app.activity.get().and_then(|Activity { progress, .. }| progress);
    let cancel = move || {
        app.send(Input::Cancel);
        resume_typing();
    };
    view! {
        <div class="progress">
            <span role="status">{live(label)}</span>
            {button("quiet small", "Cancel", cancel)}
            <progress
                aria-label="The model’s progress"
                max=move || parts().map(|(_, all)| all.to_string())
                value=move || parts().map(|(done, _)| done.to_string())
            />
        </div>
    }
    .into_any()
}
