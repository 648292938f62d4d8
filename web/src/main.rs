//! The page. It performs the effects that the core asks for, and draws.

mod app;
mod graph;
mod import;
mod panels;
mod shell;

use futures::StreamExt;
use leptos::{prelude::*, task::spawn_local};

use crate::{app::App, shell::Shell};

fn main() {
    mount_to_body(|| {
        let (_, effects) = App::provide();
        spawn_local(effects.for_each(async |_| ()));
        view! { <Shell /> }
    });
}
