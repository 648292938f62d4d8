//! The state that every panel shares. Panels show it and send inputs; only the engine changes it.

use std::sync::Arc;

use confidence_core::{
    NodeId,
    action::Action,
    derive::Assessment,
    graph::Graph,
    layout::Pins,
    log::{Investigation, Timestamp},
    turn::{Activity, Effect, Engine, Failure, Input, Reader},
};
use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use leptos::{ev, prelude::*};

use crate::{
    rescue,
    rest::{self, Arrival, Need},
};

/// An investigation at one moment, with what follows from it.
#[derive(Default)]
pub struct Snapshot {
    pub investigation: Investigation,
    pub assessment: Assessment,
}

impl Snapshot {
    pub fn of(investigation: Investigation) -> Self {
        Self { assessment: Assessment::of(investigation.graph()), investigation }
    }

    pub fn graph(&self) -> &Graph {
        self.investigation.graph()
    }
}

#[derive(Clone, Copy)]
pub struct App {
    engine: StoredValue<Engine, LocalStorage>,
    effects: StoredValue<UnboundedSender<Effect>>,
    pub arrival: Arrival,
    /// The investigation as it stands.
    pub present: RwSignal<Arc<Snapshot>>,
    /// What the panels show: the present, or the moment picked on the timeline.
    pub shown: RwSignal<Arc<Snapshot>>,
    /// Whether `shown` is the past or a demo, so that nothing may be changed.
    pub read_only: RwSignal<bool>,
    pub selected: RwSignal<Option<NodeId>>,
    /// The nodes behind whatever the person is pointing at.
    pub lit: RwSignal<Vec<NodeId>>,
    /// Where the person has placed nodes. Stored with the investigation, outside its log.
    pub pins: RwSignal<Pins>,
    /// Why the last input was refused.
    pub notice: RwSignal<Option<String>>,
    /// Whether there is an adviser.
    pub has_model: RwSignal<bool>,
    pub reader: RwSignal<Reader>,
    pub activity: RwSignal<Option<Activity>>,
    /// Why the last piece of model work stopped short.
    pub failure: RwSignal<Option<String>>,
    /// Whether the page is being laid out for paper, where lists are given whole.
    pub is_printing: RwSignal<bool>,
}

impl App {
    /// Also returns the engine's effects, to be performed in order.
    pub fn provide() -> (Self, UnboundedReceiver<Effect>) {
        let (sender, effects) = unbounded();
        let app = Self {
            engine: StoredValue::new_local(Engine::default()),
            effects: StoredValue::new(sender),
            arrival: Arrival::new(),
            present: RwSignal::default(),
            shown: RwSignal::default(),
            read_only: RwSignal::default(),
            selected: RwSignal::default(),
            lit: RwSignal::default(),
            pins: RwSignal::default(),
            notice: RwSignal::default(),
            has_model: RwSignal::default(),
            activity: RwSignal::default(),
            failure: RwSignal::default(),
            reader: RwSignal::default(),
            is_printing: RwSignal::default(),
        };
        window_event_listener(ev::beforeprint, move |_| app.is_printing.set(true));
        window_event_listener(ev::afterprint, move |_| app.is_printing.set(false));
        app.arrival.then(Need::Background, move || app.open(Investigation::default()));
        provide_context(app);
        (app, effects)
    }

    pub fn get() -> Self {
        expect_context()
    }

    /// Returns whether the engine took the input. If not, the person is told why.
    ///
    /// Until the engine has arrived, inputs are held for it.
    pub fn send(self, input: Input) -> bool {
        let is_background = matches!(
            input,
            Input::Supply { .. } | Input::UseReader(_) | Input::UseAdviser(_) | Input::UseScope(_) | Input::Cancel
        );
        if !is_background && self.read_only.get_untracked() {
            return false;
        }
        match input {
            Input::UseReader(reader) => set_if_changed(self.reader, reader),
            Input::UseAdviser(has_one) => set_if_changed(self.has_model, has_one),
            _ => {}
        }
        if !rest::is_here() {
            self.arrival.then(Need::Background, move || _ = self.send(input));
            return false;
        }
        let outcome = (rest::get().update)(&mut self.engine.write_value(), input, now());
        if !is_background {
            set_if_changed(self.notice, outcome.as_ref().err().map(ToString::to_string));
        }
        let Ok(effects) = outcome else { return false };
        if effects.contains(&Effect::Save) {
            self.publish();
        }
        self.follow_up(effects);
        true
    }

    pub fn act(self, action: Action) -> bool {
        self.send(Input::Act(action))
    }

    /// Switches to another investigation, or to another tab's version of this one. It calls no model.
    pub fn open(self, investigation: Investigation) {
        let effects = (rest::get().open)(&mut self.engine.write_value(), investigation);
        set_if_changed(self.notice, None);
        set_if_changed(self.read_only, false);
        self.publish();
        self.follow_up(effects);
    }

    pub fn rename(self, name: Option<String>) {
        self.engine.write_value().rename(name);
        self.publish();
    }

    /// Shows a moment that cannot be changed or, given none, the present again.
    pub fn look_at(self, moment: Option<Investigation>) {
        set_if_changed(self.read_only, moment.is_some());
        let past = moment.map(|moment| Arc::new((rest::get().snapshot)(moment)));
        self.show(past.unwrap_or_else(|| self.present.get_untracked()));
    }

    fn publish(self) {
        let snapshot = self.engine.with_value(|engine| {
            Arc::new(Snapshot {
                investigation: engine.investigation().clone(),
                assessment: engine.assessment().clone(),
            })
        });
        rescue::remember(&snapshot);
        self.present.set(snapshot.clone());
        if !self.read_only.get_untracked() {
            self.show(snapshot);
        }
    }

    fn show(self, snapshot: Arc<Snapshot>) {
        if self.selected.get_untracked().is_some_and(|id| snapshot.graph().nodes().all(|node| node.id != id)) {
            self.selected.set(None);
        }
        set_if_changed(self.lit, Vec::new());
        self.shown.set(snapshot);
    }

    fn follow_up(self, effects: Vec<Effect>) {
        let engine = self.engine.read_value();
        set_if_changed(self.activity, engine.activity());
        set_if_changed(self.failure, engine.failure().map(Failure::to_string));
        for effect in effects {
            self.effects.read_value().unbounded_send(effect).expect("effects are performed while the page lives");
        }
    }
}

pub fn now() -> Timestamp {
    js_sys::Date::now() as Timestamp
}

/// Setting a signal redraws what reads it, even when the value is the same.
pub fn set_if_changed<T: PartialEq + Send + Sync + 'static>(signal: RwSignal<T>, value: T) {
    if signal.with_untracked(|old| *old != value) {
        signal.set(value);
    }
}
