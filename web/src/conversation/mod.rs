//! The conversation: what was said, what comes next, and the box to answer in.

mod composer;
mod ending;
mod moved_on;
mod opening;
mod question;
mod receipt;
mod safekeeping;
mod steps;
mod undo;
mod waiting;

use confidence_core::turn::Reader;
use leptos::{html, prelude::*};
pub use opening::Opening;
use serde::{Deserialize, Serialize};
pub use undo::UndoRedo;
use web_sys::ScrollLogicalPosition;

use crate::{
    app::App,
    guided::{Begun, Sort},
    session::{Session, unsent},
    widgets::{focus, matches_media, scroll_to, when},
};

/// The id of the one box in which the person types, on the first screen or in the conversation.
pub const TEXT_BOX: &str = "text-box";

/// Hands the keyboard back to the text box. Not on a touch screen, where that would cover what comes next.
pub fn resume_typing() {
    if !matches_media("(pointer: coarse)") {
        focus(TEXT_BOX);
    }
}

/// The filing by hand that is under way, if one is.
type Filing = RwSignal<Option<Begun>>;

/// What the words in the box are for.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
enum Purpose {
    #[default]
    Answer,
    Unasked,
    Add(Sort),
}

#[component]
pub fn Conversation() -> impl IntoView {
    let app = App::get();
    let is_blank = move || app.shown.read().investigation.entries().next().is_none();
    view! {
        {when(is_blank, || view! { <div class="transcript"><Opening /></div> }.into_any())}
        {when(move || !is_blank(), underway)}
    }
    .into_any()
}

fn underway() -> AnyView {
    let app = App::get();
    let purpose = unsent::<Purpose>("purpose");
    provide_context::<Filing>(unsent("filing"));
    let latest = NodeRef::<html::Div>::new();
    let session = Session::get();
    // Prose and suggestions arrive while the person reads, and must not move the page under them. A note below the
    // question, or a caution within it, can come late too, and would push its start out of sight.
    let turn = Memo::new(move |_| {
        let shown = app.shown.read();
        let step = shown.investigation.entries().next_back().map(|entry| entry.step);
        let question = shown.assessment.question.as_ref().map(|it| (it.topic.clone(), it.text.clone()));
        let notes = (session.may_be_cleared.get(), app.reader.get() == Reader::Absent);
        (step, notes, shown.investigation.unread().is_some(), question, app.failure.read().is_some())
    });
    Effect::new(move || {
        turn.with(|_| ());
        if let Some(latest) = latest.get() {
            request_animation_frame(move || scroll_to(&latest, ScrollLogicalPosition::Start));
        }
    });
    view! {
        <section class="conversation" aria-label="Conversation">
            <div class="transcript" tabindex="0" role="group" aria-label="So far">
                <div>
                    {steps::steps()}
                    <div class="latest" node_ref=latest>
                        {waiting::waiting()}
                        {ending::endings()}
                        {question::next_question()}
                        {safekeeping::note()}
                        {crate::reader::absence()}
                    </div>
                </div>
            </div>
            {when(move || !app.read_only.get(), move || composer::composer(purpose))}
        </section>
    }
    .into_any()
}
