//! The Current Understanding, and the lists that stand beside it.

use confidence_core::{
    NodeId,
    action::Action,
    history,
    log::Timestamp,
    source::words::shorten,
    understanding::{Sentence, Understanding},
};
use leptos::prelude::*;

use crate::{
    app::{App, now},
    conversation::resume_typing,
    widgets::{button, date, link_text, live, node_link, node_list, short_list, when},
};

/// After this long, in milliseconds, a person has probably lost the thread.
const BREAK: Timestamp = 4 * 60 * 60 * 1000;

#[component]
pub fn CurrentUnderstanding() -> impl IntoView {
    let app = App::get();
    let account =
        Memo::new(move |_| app.shown.with(|shown| Understanding::of(&shown.investigation, &shown.assessment)));
    let sentences = Memo::new(move |_| account.read().sentences.clone());
    let pointed = RwSignal::new(None);
    let cited = move |sentence| cited(sentence, pointed);
    let is_plain = move || sentences.read().iter().all(|sentence| sentence.plain);
    let note = move || match sentences.read().is_empty() {
        true => "Nothing is established yet. What you tell me gathers here, and never says more than you did.",
        false if is_plain() => "In your own words.",
        false => "Worded by the model, and checked against your words. Point at a sentence to see them.",
    };
    let listed = move |title, class, pick: fn(&Understanding) -> &Vec<NodeId>| {
        let nodes = move || pick(&account.read()).clone();
        beside(title, class, move || nodes().len(), move || node_list(nodes))
    };
    view! {
        <div class="understanding">
            {welcome_back()}
            <section aria-labelledby="understanding-title">
                <h2 id="understanding-title">"Current Understanding"</h2>
                <p class="account" class:plain=is_plain dir="auto">
                    {live(move || sentences.get().into_iter().map(cited).collect::<Vec<_>>())}
                </p>
                <p class="soft">{live(move || account.read().selection.clone())} " " {live(note)}</p>
            </section>
            {beside("You went to find out", "open", move || account.read().finding_out.len(), move || errands(account))}
            {listed("Still open", "open", |it| &it.open)}
            {listed("Suspected", "idea", |it| &it.suspected)}
            {beside("Disputed", "bad", move || account.read().disputed.len(), move || disputes(account))}
            {listed("Ruled out", "out", |it| &it.ruled_out)}
            <div class="behind" role="status">{live(move || pointed.get().filter(|it| sentences.read().contains(it)).map(words_behind))}</div>
        </div>
    }
    .into_any()
}

fn cited(sentence: Sentence, pointed: RwSignal<Option<Sentence>>) -> AnyView {
    let link = node_link(sentence.nodes(App::get().shown.read_untracked().graph()), sentence.text.clone());
    let sentence = StoredValue::new(sentence);
    let (point, leave) = (move || pointed.set(Some(sentence.get_value())), move || pointed.set(None));
    view! {
        <span
            class="sentence"
            on:mouseenter=move |_| point()
            on:focusin=move |_| point()
            on:mouseleave=move |_| leave()
            on:focusout=move |_| leave()
        >
            {link} " "
        </span>
    }
    .into_any()
}

fn words_behind(sentence: Sentence) -> AnyView {
    let shown = App::get().shown.get_untracked();
    let quote = |words| view! { <q dir="auto">{shorten(words, 300)}</q> };
    view! { <b class="eyebrow">"Your words"</b> {sentence.quotes(shown.graph()).into_iter().map(quote).collect::<Vec<_>>()} }
        .into_any()
}

fn beside(
    title: &'static str,
    class: &'static str,
    count: impl Fn() -> usize + Copy + Send + Sync + 'static,
    list: impl Fn() -> AnyView + Send + 'static,
) -> AnyView {
    let content = move || {
        let number = live(move || count().to_string());
        view! { <div class=format!("beside {class}")><h3 class="eyebrow">{title} <span>{number}</span></h3> {list()}</div> }
            .into_any()
    };
    when(move || count() > 0, content)
}

fn named(id: &NodeId) -> AnyView {
    let words = App::get().shown.read().graph().node(id).map(link_text);
    node_link(vec![id.clone()], words.unwrap_or_default())
}

fn errands(account: Memo<Understanding>) -> AnyView {
    let app = App::get();
    short_list("node-list", Memo::new(move |_| account.read().finding_out.clone()), 6, move |id| {
        let unknown = id.clone();
        let ask = move || {
            app.act(Action::Ask(unknown.clone()));
            resume_typing();
        };
        view! { <li>{named(id)} {(!app.read_only.get()).then(|| button("small", "I found out", ask))}</li> }.into_any()
    })
}

fn disputes(account: Memo<Understanding>) -> AnyView {
    short_list("node-list", Memo::new(move |_| account.read().disputed.clone()), 6, |(earlier, later)| {
        view! { <li>{named(earlier)} <i class="soft">" against "</i> {named(later)}</li> }.into_any()
    })
}

/// Where we got to, until the person does something new.
fn welcome_back() -> AnyView {
    let app = App::get();
    let last_change = move || app.present.read().investigation.log().last().map_or(0, |entry| entry.at);
    let is_back = move || !app.read_only.get() && last_change() > 0 && now().saturating_sub(last_change()) > BREAK;
    when(is_back, move || {
        let present = app.present.get();
        let (graph, assessment) = (present.graph(), &present.assessment);
        let last = history::last_step(&present.investigation).and_then(|step| step.receipt(graph).into_iter().next());
        let leaning = assessment.decision.as_ref().map(|decision| decision.verdict(graph));
        let errands = Understanding::of(&present.investigation, assessment).finding_out;
        let errand = errands.first().map(|id| format!("You went to find out: {}", graph.label(id)));
        let last = last.map(|line| format!("{}: {}", line.verb, shorten(&line.text, 160)));
        let lines = [last, leaning, errand].into_iter().flatten().map(|line| view! { <p dir="auto">{line}</p> });
        view! {
            <div class="welcome">
                <h2 class="eyebrow">"Where we got to"</h2>
                <p class="soft">{date(last_change())}</p>
                {lines.collect::<Vec<_>>()}
            </div>
        }
        .into_any()
    })
}
