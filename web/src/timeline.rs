//! Moving through the contributions, to see the graph and the understanding as they were.

use confidence_core::history;
use leptos::prelude::*;

use crate::{
    app::{App, set_if_changed},
    widgets::{button, date, focus, live},
};

pub const TOGGLE: &str = "timeline-toggle";

pub fn timeline_bar(is_open: RwSignal<bool>) -> AnyView {
    let app = App::get();
    let count = Memo::new(move |_| app.present.read().investigation.contributions().count());
    // A fixture holds something before anything is said.
    let first = usize::from(app.present.read().investigation.entries().next().is_some_and(|it| it.batch().is_none()));
    let place = RwSignal::new(count.get());
    let look = move |place: &usize| {
        let present = app.present.get_untracked();
        app.look_at((*place < count.get_untracked()).then(|| present.investigation.after_contributions(*place)));
    };
    Effect::watch(move || place.get(), move |place, _, _| look(place), false);
    // A new answer, an undo or another tab's change brings the present back.
    let is_present = move || (!app.read_only.get()).then(|| count.get());
    Effect::watch(is_present, move |count, _, _| count.iter().for_each(|count| set_if_changed(place, *count)), false);
    let position = move || match place.get() {
        place if place >= count.get() => "Now".to_owned(),
        0 => "As opened".to_owned(),
        place => format!("After {place} of {}", count.get()),
    };
    let change = move || {
        let shown = app.shown.read();
        let steps = history::steps(&shown.investigation);
        let since = &steps[steps.iter().rposition(|step| step.said().is_some()).unwrap_or(0)..];
        since.first().map(|step| format!("{} · {}", date(step.at), history::tally(since, shown.graph())))
    };
    let close = move || {
        app.look_at(None);
        is_open.set(false);
        focus(TOGGLE);
    };
    view! {
        <div class="strip" role="group" aria-label="Timeline">
            <p>{live(change)}</p>
            {stepper(place, first, count.into(), position)}
            {button("", "Return to now", close)}
        </div>
    }
    .into_any()
}

/// Back, forward and a slider, over `first..=last`.
pub fn stepper(
    place: RwSignal<usize>,
    first: usize,
    last: Signal<usize>,
    position: impl Fn() -> String + Send + Sync + 'static,
) -> AnyView {
    let position = Signal::derive(position);
    let go = move |to: usize| place.set(to.max(first).min(last.get_untracked()));
    // `disabled` would drop the keyboard's place on reaching either end.
    view! {
        <div class="stepper">
            <button aria-disabled=move || (place.get() <= first).to_string() on:click=move |_| go(place.get_untracked().saturating_sub(1))>
                "Back"
            </button>
            <input
                type="range"
                aria-label="Moment"
                aria-valuetext=position
                min=first
                max=last
                prop:value=place
                on:input=move |event| go(event_target_value(&event).parse().unwrap_or(first))
            />
            <button class="primary" aria-disabled=move || { (place.get() >= last.get()).to_string() } on:click=move |_| go(place.get_untracked() + 1)>
                "Forward"
            </button>
            <span class="soft" role="status">{live(move || position.get())}</span>
        </div>
    }
    .into_any()
}
