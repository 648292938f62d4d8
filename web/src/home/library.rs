//! The saved investigations.

use leptos::prelude::*;

use crate::{
    io::store::Card,
    search::Query,
    session::{Place, Session},
    widgets::{button, date, focus, live, on_enter, on_escape, short_list, when},
};

const SEARCH: &str = "search-saved";

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Resting,
    Renaming,
    Deleting,
}

pub(super) fn library() -> AnyView {
    let session = Session::get();
    when(move || !session.cards.read().is_empty(), list)
}

fn list() -> AnyView {
    let session = Session::get();
    let typed = RwSignal::new(String::new());
    let found = Memo::new(move |_| {
        let query = Query::new(&typed.read());
        let matches = |card: &&Card| query.matches(&format!("{} {}", title(card), card.words));
        session.cards.read().iter().filter(matches).cloned().collect::<Vec<_>>()
    });
    let retype = move |event| typed.set(event_target_value(&event));
    let none = move || found.read().is_empty().then_some("None of them has those words.");
    view! {
        <section class="library" aria-labelledby="library-title">
            <div class="row">
                <h2 id="library-title" class="eyebrow">"Your investigations"</h2>
                <input id=SEARCH type="search" aria-label="Search" placeholder="Search" on:input=retype />
            </div>
            {short_list("saved", found, 6, row)}
            <p class="soft" role="status">{live(none)}</p>
        </section>
    }
    .into_any()
}

fn title(card: &Card) -> &str {
    Some(card.name.as_deref().unwrap_or(&card.title)).filter(|title| !title.is_empty()).unwrap_or("Untitled")
}

fn row(card: &Card) -> AnyView {
    let session = Session::get();
    let id = StoredValue::new(card.id.clone());
    let (mode, name) = (RwSignal::new(Mode::Resting), RwSignal::new(String::new()));
    let tools_id = move || format!("tools-{}", id.read_value().as_str());
    let title_id = move || format!("title-{}", id.read_value().as_str());
    let saved_name = StoredValue::new(title(card).to_owned());
    let enter = move |next| {
        name.set(saved_name.get_value());
        mode.set(next);
        focus(if next == Mode::Renaming { format!("name-{}", id.read_value().as_str()) } else { tools_id() });
    };
    let finish = move || {
        mode.set(Mode::Resting);
        focus(SEARCH);
    };
    let rename = move || {
        if !name.read_untracked().trim().is_empty() {
            session.rename(id.get_value(), name.read_untracked().trim().into());
            finish();
        }
    };
    let delete = move || {
        session.delete(id.get_value());
        finish();
    };
    let cancel = move || button("quiet small", "Cancel", move || enter(Mode::Resting));
    let tools = move || match mode.get() {
        Mode::Resting => vec![
            button("quiet small", "Rename", move || enter(Mode::Renaming)),
            button("quiet small", "Duplicate", move || session.duplicate(id.get_value())),
            button("quiet small", "Delete", move || enter(Mode::Deleting)),
        ],
        Mode::Renaming => {
            let retype = move |event| name.set(event_target_value(&event));
            let field = format!("name-{}", id.read_value().as_str());
            let field = view! { <input id=field aria-label="Name" maxlength="80" prop:value=name on:input=retype on:keydown=on_enter(rename) /> };
            vec![field.into_any(), button("small", "Save", rename), cancel()]
        }
        Mode::Deleting => vec![cancel(), button("danger small", "Delete for good", delete)],
    };
    view! {
        <li>
            <div>
                <a id=title_id() href=Place::Saved(card.id.clone()).href() dir="auto">{title(card).to_owned()}</a>
                <p class="soft">{format!("{} · {}", card.standing, date(card.updated))}</p>
            </div>
            <div class="tools" id=tools_id() tabindex="-1" role="group" aria-describedby=title_id() on:keydown=on_escape(move || enter(Mode::Resting))>{live(tools)}</div>
        </li>
    }
    .into_any()
}
