//! The state that every panel shares. Panels show it and send inputs; only the engine changes it.

use std::{collections::HashMap, sync::Arc};

use confidence_core::{
    NodeId,
    action::Action,
    derive::Assessment,
    graph::Graph,
    log::Investigation,
    turn::{Engine, Input},
};
use leptos::prelude::*;

/// An investigation at one moment, with what follows from it.
#[derive(Default)]
pub struct Snapshot {
    pub investigation: Investigation,
    pub assessment: Assessment,
}

impl Snapshot {
    pub fn graph(&self) -> &Graph {
        self.investigation.graph()
    }
}

#[derive(Clone, Copy)]
pub struct App {
    engine: StoredValue<Engine, LocalStorage>,
    /// What the panels show: the present, or the moment picked on the timeline.
    pub shown: RwSignal<Arc<Snapshot>>,
    /// Whether `shown` is the past or a demo, so that nothing may be changed.
    pub read_only: RwSignal<bool>,
    pub selected: RwSignal<Option<NodeId>>,
    /// The nodes behind whatever the person is pointing at.
    pub lit: RwSignal<Vec<NodeId>>,
    /// Where the person has placed nodes. Stored with the investigation, outside its log.
    pub pins: RwSignal<HashMap<NodeId, (f64, f64)>>,
    /// Why the last input was refused.
    pub notice: RwSignal<Option<String>>,
}

impl App {
    pub fn provide() -> Self {
        let app = Self {
            engine: StoredValue::new_local(Engine::default()),
            shown: RwSignal::default(),
            read_only: RwSignal::default(),
            selected: RwSignal::default(),
            lit: RwSignal::default(),
            pins: RwSignal::default(),
            notice: RwSignal::default(),
        };
        provide_context(app);
        app
    }

    pub fn get() -> Self {
        expect_context()
    }

    /// Returns whether the engine took the input. If not, the person is told why.
    pub fn send(self, input: Input) -> bool {
        let outcome = self.engine.write_value().update(input, js_sys::Date::now() as u64);
        self.notice.set(outcome.as_ref().err().map(ToString::to_string));
        let engine = self.engine.read_value();
        self.shown.set(Arc::new(Snapshot {
            investigation: engine.investigation().clone(),
            assessment: engine.assessment().clone(),
        }));
        outcome.is_ok()
    }

    pub fn act(self, action: Action) -> bool {
        self.send(Input::Act(action))
    }
}
