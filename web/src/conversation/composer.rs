//! The box in which the person answers, or adds something.

use confidence_core::turn::Input;
use leptos::{ev::Event, prelude::*};

use super::{Purpose, TEXT_BOX, moved_on::MovedOn};
use crate::{
    app::App,
    guided::Sort,
    session::Session,
    widgets::{focus, on_enter},
};

impl Purpose {
    fn all() -> impl Iterator<Item = Self> {
        [Self::Answer, Self::Unasked].into_iter().chain(Sort::ADDED.map(Self::Add))
    }

    fn name(self) -> &'static str {
        match self {
            Self::Answer => "An answer",
            Self::Unasked => "Something unasked",
            Self::Add(sort) => sort.name(),
        }
    }

    fn hint(self) -> &'static str {
        match self {
            Self::Answer => "Answer in your own words",
            Self::Unasked => "Anything else that bears on this",
            Self::Add(sort) => sort.prompt(),
        }
    }

    fn input(self, text: String) -> Input {
        match self {
            Self::Answer => Input::Say(text),
            Self::Unasked => Input::Volunteer(text),
            Self::Add(sort) => Input::Act(sort.add(text)),
        }
    }
}

/// Keeps what is typed.
pub(super) fn typing() -> impl FnMut(Event) {
    let session = Session::get();
    move |event| session.write_draft(event_target_value(&event))
}

pub(super) fn composer(purpose: RwSignal<Purpose>) -> AnyView {
    let (app, session) = (App::get(), Session::get());
    let is_reading =
        Memo::new(move |_| app.activity.read().is_some() && app.present.read().investigation.unread().is_some());
    let moved_on = MovedOn::watch(purpose);
    let send = move || {
        let text = session.draft.get_untracked();
        if is_reading.get_untracked() {
            app.notice.set(Some("Your last answer is still being read. These words will wait here.".into()));
        } else if moved_on.is_unsettled() {
            app.notice.set(Some("First say which question these words are for, above the box.".into()));
        } else if !text.trim().is_empty() && app.send(purpose.get_untracked().input(text)) {
            session.draft.set(String::new());
            purpose.set(Purpose::Answer);
        }
        focus(TEXT_BOX);
    };
    Effect::watch(move || is_reading.get(), move |_, _, _| app.notice.set(None), false);
    let choose = move |event| {
        let name = event_target_value(&event);
        purpose.set(Purpose::all().find(|it| it.name() == name).unwrap_or(Purpose::Answer));
    };
    let option = move |it: Purpose| view! { <option prop:selected=move || purpose.get() == it>{it.name()}</option> };
    view! {
        <div class="composer">
            {moved_on.notice()}
            <textarea
                id=TEXT_BOX
                rows="2"
                dir="auto"
                aria-label="Your answer"
                enterkeyhint="send"
                placeholder=move || purpose.get().hint()
                prop:value=session.draft
                on:input=typing()
                on:keydown=on_enter(send)
            />
            <div class="row">
                <label class="soft" for="purpose">"This is"</label>
                <select id="purpose" on:change=choose>{Purpose::all().map(option).collect::<Vec<_>>()}</select>
                <button class="primary" disabled=is_reading on:click=move |_| send()>"Send"</button>
            </div>
        </div>
    }
    .into_any()
}
