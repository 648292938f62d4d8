//! Words in the box belong to the question that they were typed for, even when another has taken its place.

use confidence_core::{action::Action, graph::Topic, log::Asked, source::words::quoted};
use leptos::prelude::*;

use super::{Purpose, resume_typing};
use crate::{
    app::{App, set_if_changed},
    session::{Session, unsent},
    widgets::{button, live},
};

#[derive(Clone, Copy)]
pub(super) struct MovedOn {
    purpose: RwSignal<Purpose>,
    typed_for: RwSignal<Option<Asked>>,
    /// The question that the words were typed for, while sending them would answer another.
    left_behind: Memo<Option<Asked>>,
}

impl MovedOn {
    pub fn watch(purpose: RwSignal<Purpose>) -> Self {
        let (app, session) = (App::get(), Session::get());
        let typed_for = unsent::<Option<Asked>>("typed-for");
        let current = Memo::new(move |_| {
            let present = app.present.read();
            present
                .assessment
                .question
                .as_ref()
                .filter(|_| present.investigation.unread().is_none())
                .map(|it| it.asked())
        });
        // Words that are begun while no question is on show are for the next one that is.
        Effect::new(move || {
            let is_on_show = !app.activity.read().as_ref().is_some_and(|it| it.blocking);
            if session.draft.read().trim().is_empty() || purpose.get() != Purpose::Answer {
                set_if_changed(typed_for, None);
            } else if is_on_show && typed_for.read().is_none() {
                set_if_changed(typed_for, current.get());
            }
        });
        let left_behind = Memo::new(move |_| {
            let current = current.get()?;
            typed_for.get().filter(|typed_for| typed_for.topic != current.topic)
        });
        Self { purpose, typed_for, left_behind }
    }

    /// Whether the person has yet to say where the words go.
    pub fn is_unsettled(self) -> bool {
        self.left_behind.read_untracked().is_some()
    }

    pub fn notice(self) -> AnyView {
        live(move || self.left_behind.get().map(|asked| self.ways_on(asked)))
    }

    fn ways_on(self, asked: Asked) -> AnyView {
        let app = App::get();
        let way = |label, take: Box<dyn Fn()>| {
            button("small", label, move || {
                app.notice.set(None);
                take();
                resume_typing();
            })
        };
        let back = match asked.topic {
            Topic::Unknown(id) if app.present.read().graph().node(&id).is_some_and(|it| it.is_unsettled()) => {
                Some(way("Return to that question", Box::new(move || _ = app.act(Action::Ask(id.clone())))))
            }
            _ => None,
        };
        let ways = vec![
            back,
            Some(way("It answers the new one", Box::new(move || self.typed_for.set(None)))),
            Some(way("It is something unasked", Box::new(move || self.purpose.set(Purpose::Unasked)))),
        ];
        let words = format!("The question has changed. You typed this for {}", quoted(&asked.text));
        view! { <div class="aside moved-on"><p role="alert" dir="auto">{words}</p><div class="row">{ways}</div></div> }
            .into_any()
    }
}
