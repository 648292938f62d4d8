//! The form in which an unread answer is filed, clause by clause.

use confidence_core::{
    NodeId,
    filing::Item,
    graph::{Graph, Node, Polarity, Topic},
    log::Contribution,
    source::{Span, clauses, words::shorten},
    turn::Input,
};
use leptos::prelude::*;

use super::{Begun, Sort, begun::Sorted};
use crate::{
    app::App,
    conversation::resume_typing,
    session::Session,
    widgets::{button, focus, short_list, when},
};

const FILE_BUTTON: &str = "file-it";

/// One clause, and what the person says it is. The signals outlive the rows that show them.
#[derive(Clone, PartialEq)]
struct Part {
    serial: usize,
    span: Span,
    words: String,
    sort: RwSignal<Sort>,
    wording: RwSignal<String>,
    /// Places in [`Targets`].
    question: RwSignal<usize>,
    fact: RwSignal<usize>,
}

/// What a clause can settle or conflict with, the likeliest first.
struct Targets {
    asked: Option<NodeId>,
    questions: Vec<(NodeId, String)>,
    facts: Vec<(NodeId, String)>,
}

impl Targets {
    fn of(graph: &Graph, answer: &Contribution) -> Self {
        let named = |node: &Node| (node.id.clone(), shorten(&node.statement(), 90));
        let was_asked =
            |id: &NodeId| answer.answering.as_ref().is_some_and(|it| it.topic == Topic::Unknown(id.clone()));
        let mut questions: Vec<_> = graph.unsettled().map(named).collect();
        questions.sort_by_key(|(id, _)| !was_asked(id));
        let facts = graph.nodes().rev().filter(|node| graph.is_evidence(node)).map(named);
        Self { asked: questions.first().map(|(id, _)| id.clone()).filter(was_asked), questions, facts: facts.collect() }
    }

    fn allow(&self, sort: Sort) -> bool {
        match sort {
            Sort::Settles(_) => !self.questions.is_empty(),
            Sort::Conflict => !self.facts.is_empty(),
            _ => true,
        }
    }
}

impl Part {
    fn new(serial: usize, span: Span, words: String, sort: Sort) -> Self {
        let (sort, wording) = (RwSignal::new(sort), RwSignal::new(words.clone()));
        Self { serial, span, words, sort, wording, question: RwSignal::new(0), fact: RwSignal::new(0) }
    }

    fn restored(serial: usize, answer: &Contribution, sorted: Sorted) -> Self {
        let part = Self::new(serial, sorted.span.clone(), answer.cite(&sorted.span).quote, sorted.sort);
        part.wording.set(sorted.wording);
        part.question.set(sorted.question);
        part.fact.set(sorted.fact);
        part
    }

    fn sorted(&self) -> Sorted {
        let (span, sort, wording) = (self.span.clone(), self.sort.get(), self.wording.get());
        Sorted { span, sort, wording, question: self.question.get(), fact: self.fact.get() }
    }

    /// Only form is used for the first guess: a question mark asks, and the first statement answers what was asked.
    fn all(answer: &Contribution, targets: &Targets) -> Vec<Self> {
        let mut unanswered = targets.asked.is_some();
        let part = |(serial, span): (usize, Span)| {
            let words = answer.cite(&span).quote;
            let sort = match words.ends_with(['?', '？', '؟']) {
                true => Sort::Question,
                false if std::mem::take(&mut unanswered) => Sort::Settles(None),
                false => Sort::Fact,
            };
            Self::new(serial, span, words, sort)
        };
        clauses(&answer.text).into_iter().enumerate().map(part).collect()
    }

    fn settles_what_was_asked(&self) -> bool {
        self.sort.get() == Sort::Settles(None) && self.question.get() == 0
    }

    fn item(&self, targets: &Targets) -> Option<Item> {
        let (sort, wording) = (self.sort.get(), self.wording.get());
        let target = match sort {
            Sort::Settles(_) => targets.questions.get(self.question.get()).map(|(id, _)| id.clone()),
            Sort::Conflict => targets.facts.get(self.fact.get()).map(|(id, _)| id.clone()),
            _ => targets.asked.clone(),
        };
        let wording = Some(wording.trim()).filter(|it| !it.is_empty()).unwrap_or(&self.words);
        Some(Item { span: self.span.clone(), meaning: sort.meaning(wording, target)? })
    }
}

/// The form starts from `begun`, if that is of this answer, and keeps it up to date.
pub fn filing_form(answer: Contribution, begun: RwSignal<Option<Begun>>) -> AnyView {
    let app = App::get();
    let targets = Targets::of(app.present.read().graph(), &answer);
    let parts = RwSignal::new(match begun.get().filter(|it| it.is_of(&answer) && !it.parts.is_empty()) {
        Some(begun) => (0..).zip(begun.parts).map(|(serial, sorted)| Part::restored(serial, &answer, sorted)).collect(),
        None => Part::all(&answer, &targets),
    });
    Effect::watch(
        move || parts.read().iter().map(Part::sorted).collect::<Vec<_>>(),
        move |parts, _, _| begun.set(Some(Begun { answer: answer.id.clone(), parts: parts.clone() })),
        false,
    );
    let targets = StoredValue::new(targets);
    let file = move || {
        let items = parts.read().iter().filter_map(|part| part.item(&targets.read_value())).collect();
        if app.send(Input::File(items)) {
            resume_typing();
        }
    };
    let file_as = move |label, sort| {
        button("", label, move || {
            parts.read().iter().filter(|part| part.settles_what_was_asked()).for_each(|part| part.sort.set(sort));
            file();
        })
    };
    let shortcuts = move || {
        let [yes, no] = [Polarity::Yes, Polarity::No].map(|polarity| Sort::Settles(Some(polarity)));
        vec![file_as("It’s a yes", yes), file_as("It’s a no", no), file_as("Only a guess", Sort::Guess)].into_any()
    };
    let answers = move || targets.read_value().asked.is_some() && parts.read().iter().any(Part::settles_what_was_asked);
    let owner = StoredValue::new(Owner::current().unwrap_or_default());
    let again = move |part: &Part| {
        let second = owner
            .read_value()
            .with(|| Part::new(parts.read().len(), part.span.clone(), part.words.clone(), part.sort.get()));
        parts.update(|parts| parts.insert(parts.partition_point(|it| it.span.start <= part.span.start), second));
        focus(FILE_BUTTON);
    };
    // Unless the person has typed on, Enter can now file it.
    if Session::get().draft.read().is_empty() {
        focus(FILE_BUTTON);
    }
    view! {
        <div class="filing" role="group" aria-labelledby="filing-title">
            <h2 id="filing-title" class="eyebrow">"File your words"</h2>
            <p class="soft">
                "Check what each part is, and change any that is not right."
            </p>
            {short_list("parts", Memo::new(move |_| parts.get()), 30, move |part| row(part.clone(), targets, again))}
            <div class="row">
                <button id=FILE_BUTTON class="primary" on:click=move |_| file()>"File it"</button>
                {when(answers, shortcuts)}
            </div>
        </div>
    }
    .into_any()
}

fn row(part: Part, targets: StoredValue<Targets>, again: impl Fn(&Part) + 'static) -> AnyView {
    let Part { serial, sort, wording, question, fact, .. } = part;
    let quote_id = move || format!("part-{serial}");
    let sorts: Vec<_> = Sort::ALL.into_iter().filter(|sort| targets.read_value().allow(*sort)).collect();
    let names = sorts.iter().map(|sort| sort.name().to_owned()).collect();
    let place = sorts.iter().position(|it| *it == sort.get_untracked()).unwrap_or(0);
    let target = move |label, list: &[(NodeId, String)], place: RwSignal<usize>| {
        let names = list.iter().map(|(_, name)| name.clone()).collect();
        picker(label, quote_id(), names, place.get(), move |picked| place.set(picked))
    };
    let worded = move || {
        let reword = move |event| wording.set(event_target_value(&event));
        view! { <label class="soft wide">"Worded as" <input dir="auto" prop:value=wording on:input=reword /></label> }
            .into_any()
    };
    view! {
        <li>
            <q id=quote_id() dir="auto">{part.words.clone()}</q>
            <div class="row">
                {picker("What this part is", quote_id(), names, place, move |it| sort.set(sorts[it]))}
                {button("quiet small", "Also as…", move || again(&part))}
            </div>
            {when(move || matches!(sort.get(), Sort::Settles(_)), move || target("Which question", &targets.read_value().questions, question))}
            {when(move || sort.get() == Sort::Conflict, move || target("Which fact", &targets.read_value().facts, fact))}
            {when(move || sort.get().is_worded(), worded)}
        </li>
    }
    .into_any()
}

fn picker(
    label: &'static str,
    quote_id: String,
    names: Vec<String>,
    picked: usize,
    pick: impl Fn(usize) + 'static,
) -> AnyView {
    let option = |(place, name)| view! { <option prop:selected=place == picked>{name}</option> };
    let change = move |event| pick(event_target::<web_sys::HtmlSelectElement>(&event).selected_index().max(0) as usize);
    view! {
        <select aria-label=label aria-describedby=quote_id on:change=change>{names.into_iter().enumerate().map(option).collect::<Vec<_>>()}</select>
    }
    .into_any()
}
