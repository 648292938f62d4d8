//! The page. It performs the effects that the core asks for, and draws.

mod app;
mod backup;
mod connect;
mod conversation;
mod demo;
mod effects;
mod export;
mod graph;
mod guided;
mod home;
mod import;
mod io;
mod panels;
mod reader;
mod rescue;
mod rest;
mod search;
mod session;
mod shell;
mod timeline;
mod understanding;
mod widgets;

use leptos::{prelude::*, task::spawn_local};

use crate::{app::App, connect::Connection, session::Session, shell::Shell};

fn main() {
    rescue::install();
    mount_to_body(|| {
        let (app, effects) = App::provide();
        let (session, connection) = (Session::provide(app), Connection::provide(app));
        spawn_local(effects::perform(effects, app, session, connection));
        reader::load(app);
        view! { <Shell /> }
    });
}
