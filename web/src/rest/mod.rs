//! The rest of the page: the code that the first screen can do without, which is fetched once that is showing.
//!
//! The build moves whatever can be reached only through [`Rest`] into a second file. So the first screen's code calls
//! these functions through [`get`], never by name. Code that is itself in the rest calls what it likes.
//!
//! Invariant: no investigation is in memory until the rest is here, since every way to one waits for [`Arrival`].

mod arrival;

use std::cell::Cell;

pub use arrival::{Arrival, Need};
use confidence_core::{
    advice::{self, Checked},
    format::{self, ImportError},
    log::{Investigation, Timestamp},
    refusal::Refusal,
    task::Task,
    turn::{Effect, Engine, Input},
};
use futures::future::LocalBoxFuture;
use leptos::prelude::{AnyView, Memo, RwSignal};

use crate::{
    app::Snapshot,
    backup::{self, Imported},
    demo::Demo,
    export,
    io::store::{self, Entries},
    shell,
};

pub struct Rest {
    pub update: fn(&mut Engine, Input, Timestamp) -> Result<Vec<Effect>, Refusal>,
    pub open: fn(&mut Engine, Investigation) -> Vec<Effect>,
    pub snapshot: fn(Investigation) -> Snapshot,
    pub entries: Entries,
    pub import: fn(&str) -> Result<Imported, ImportError>,
    pub decode_link: fn(&str) -> Result<Investigation, ImportError>,
    pub load_demo: fn(&str) -> LocalBoxFuture<'_, Result<Demo, String>>,
    pub backup: fn(&Investigation) -> String,
    pub check_model: fn() -> Task<Checked>,
    pub screen: fn(Memo<String>, RwSignal<bool>) -> AnyView,
    pub history_buttons: fn(RwSignal<bool>) -> AnyView,
    pub export_button: fn() -> AnyView,
}

static REST: Rest = Rest {
    update: Engine::update,
    open: Engine::open,
    snapshot: Snapshot::of,
    entries: store::ENTRIES_AS_JSON,
    import: backup::import,
    decode_link: format::link::decode,
    load_demo: |name| Box::pin(Demo::load(name)),
    backup: format::backup,
    check_model: advice::check,
    screen: shell::investigation::screen,
    history_buttons: shell::investigation::history_buttons,
    export_button: export::export_button,
};

thread_local! {
    /// Outside the reactive system, so that it can still be read after a panic.
    static ARRIVED: Cell<Option<&'static Rest>> = const { Cell::new(None) };
}

pub fn is_here() -> bool {
    ARRIVED.get().is_some()
}

pub fn get() -> &'static Rest {
    ARRIVED.get().expect("work that needs the rest of the page waits for it")
}

/// The macro makes this `async`, and has it fetch the second file first.
#[cfg(feature = "split")]
#[wasm_split_helpers::wasm_split(rest, fallible)]
fn fetch() -> Result<&'static Rest, wasm_split_helpers::SplitLoaderError> {
    Ok(&REST)
}

/// A debug build is all in one file, since cutting it would take longer than building it.
#[cfg(not(feature = "split"))]
async fn fetch() -> Result<&'static Rest, std::convert::Infallible> {
    Ok(&REST)
}
