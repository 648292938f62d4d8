//! What has happened so far: each answer, with a receipt of what it changed.

use confidence_core::{
    action::Action,
    history::{self, Step},
    log::Contribution,
    turn::Input,
};
use leptos::prelude::*;

use super::{Filing, receipt, resume_typing};
use crate::{
    app::App,
    guided::Begun,
    session::unsent,
    widgets::{button, focus, on_enter, on_escape, short_list, when},
};

/// Steps drawn at first, and added at each request for more.
const PAGE: usize = 12;

pub(super) fn steps() -> AnyView {
    let app = App::get();
    let limit = RwSignal::new(PAGE);
    let all = Memo::new_with_compare(move |_| history::steps(&app.shown.read().investigation), |_, _| true);
    let earlier = move || if app.is_printing.get() { 0 } else { all.with(Vec::len).saturating_sub(limit.get()) };
    let recent = move || all.read()[earlier()..].to_vec();
    view! {
        {when(move || earlier() > 0, move || button("quiet small earlier", "Show earlier steps", move || *limit.write() += PAGE))}
        <ol class="steps">
            <For each=recent key=|step| step.number children=move |step| row(&step, all) />
        </ol>
    }
    .into_any()
}

fn row(step: &Step, all: Memo<Vec<Step>>) -> AnyView {
    let (app, number) = (App::get(), step.number);
    let receipt = Memo::new(move |_| {
        let all = all.read();
        let step = all.iter().rev().find(|step| step.number == number);
        step.map(|step| step.receipt(app.shown.read().graph())).unwrap_or_default()
    });
    let can_refile = move || {
        let is_its_reading = |last: &Step| last.number == number && last.was_read().is_some();
        !app.read_only.get() && all.read().last().is_some_and(is_its_reading)
    };
    let filing = expect_context::<Filing>();
    let take_over = move || {
        app.send(Input::Unread);
        filing.set(app.present.read_untracked().investigation.unread().cloned().map(Begun::of));
    };
    let refile = move || button("quiet small", "File it myself", take_over);
    let receipt = short_list("receipt", receipt, 8, receipt::line);
    view! { <li>{step.said().cloned().map(words)} {receipt} {when(can_refile, refile)}</li> }.into_any()
}

fn words(said: Contribution) -> AnyView {
    let app = App::get();
    let asked = said.answering.as_ref().map(|asked| view! { <p class="asked">{asked.text.clone()}</p> });
    let is_correction = said.is_correction();
    let text = said.text.clone();
    let said = StoredValue::new(said);
    let is_retracted = Memo::new(move |_| app.shown.read().graph().is_retracted(&said.read_value().id));
    let can_change = move || {
        !is_correction
            && !is_retracted.get()
            && !app.read_only.get()
            && app.shown.read().investigation.unread().is_none()
    };
    let revised = unsent::<Option<String>>(format!("revision of {}", said.read_value().id));
    let is_revising = move || revised.read().is_some() && !is_retracted.get() && !app.read_only.get();
    let tools = move || {
        let take_back = move || {
            app.act(Action::RetractAnswer(said.get_value().id));
            resume_typing();
        };
        let revise = move || {
            revised.set(Some(said.get_value().text));
            focus(format!("revise-{}", said.read_value().id));
        };
        view! { <div class="tools">{button("quiet small", "Revise", revise)} {button("quiet small", "Take back", take_back)}</div> }
            .into_any()
    };
    view! {
        {asked}
        <div class="answer" hidden=is_revising>
            <p class="said" class:retracted=is_retracted dir="auto">{text}</p>
            {when(move || is_retracted.get(), || view! { <p class="soft">"Taken back"</p> }.into_any())}
            {when(can_change, tools)}
        </div>
        {when(is_revising, move || revision(said.get_value(), revised))}
    }
    .into_any()
}

fn revision(said: Contribution, revised: RwSignal<Option<String>>) -> AnyView {
    let app = App::get();
    let id = StoredValue::new(said.id);
    let text = move || revised.get().unwrap_or_default();
    let close = move || {
        revised.set(None);
        resume_typing();
    };
    let save = move || {
        if app.send(Input::Revise { contribution: id.get_value(), text: untrack(text) }) {
            close();
        }
    };
    view! {
        <div class="revision" on:keydown=on_escape(close)>
            <textarea
                id=format!("revise-{}", id.read_value().as_str())
                rows="3"
                dir="auto"
                aria-label="Revised wording"
                prop:value=text
                on:input=move |event| revised.set(Some(event_target_value(&event)))
                on:keydown=on_enter(save)
            />
            <div class="row">{button("primary", "Use this instead", save)} {button("quiet", "Keep as it was", close)}</div>
        </div>
    }
    .into_any()
}
