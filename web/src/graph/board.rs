//! What the person has asked to see, and the scene that follows from it.

use std::collections::HashSet;

use confidence_core::{
    NodeId, fingerprint, history,
    layout::{Card, Filter, Lens, Scene},
    log::{Cause, Investigation, Timestamp},
};
use indexmap::IndexSet;
use leptos::prelude::*;

use crate::{
    app::{App, set_if_changed},
    search::Query,
};

/// A graph of more nodes than this starts with its settled branches folded.
const MOST_UNFOLDED: usize = 60;

/// When an investigation began, and with what words: enough to tell it from the one before.
pub type Opening = (Option<Timestamp>, String);

#[derive(Clone, Copy)]
pub struct Board {
    pub app: App,
    pub as_outline: RwSignal<bool>,
    pub query: RwSignal<String>,
    /// The person's filter, focus and unfolded nodes.
    pub chosen: RwSignal<Lens>,
    /// Whether they want settled branches folded, if they have said.
    pub wants_fold: RwSignal<Option<bool>>,
    /// The card that keys act on.
    pub cursor: RwSignal<Option<NodeId>>,
    /// The card in the hand, and its corner. It becomes a pin when dropped.
    pub dragged: RwSignal<Option<(NodeId, (f64, f64))>>,
    /// Changes when another investigation is opened.
    pub opening: Memo<Opening>,
    pub asked: Memo<Option<NodeId>>,
    pub found: Memo<IndexSet<NodeId>>,
    pub changed: Memo<HashSet<NodeId>>,
    pub lens: Memo<Lens>,
    pub scene: Memo<Scene>,
}

impl Board {
    pub fn new() -> Self {
        let app = App::get();
        let (query, chosen) = (RwSignal::<String>::default(), RwSignal::<Lens>::default());
        let wants_fold = RwSignal::<Option<bool>>::default();
        let dragged = RwSignal::<Option<(NodeId, (f64, f64))>>::default();
        let changed = Memo::new(move |_| last_changed(&app.shown.read().investigation));
        let found = Memo::new(move |_| search(&app.shown.read().investigation, &query.read(), chosen.read().filter));
        let lens = Memo::new(move |_| {
            let mut lens = chosen.get();
            let shown = app.shown.read();
            lens.focus.take_if(|id| shown.graph().node(id).is_none());
            lens.fold = wants_fold.get().unwrap_or(shown.graph().size() > MOST_UNFOLDED);
            lens.revealed = found.read().iter().cloned().chain(app.selected.get()).collect();
            if lens.focus.is_none() && lens.filter == Filter::Everything {
                lens.revealed.extend(changed.get());
            }
            lens
        });
        let scene = Memo::new(move |_| {
            let (shown, mut pins) = (app.shown.get(), app.pins.get());
            pins.extend(dragged.get());
            Scene::of(shown.graph(), &shown.assessment, &lens.read(), &pins)
        });
        let board = Self {
            app,
            as_outline: RwSignal::default(),
            query,
            chosen,
            wants_fold,
            cursor: RwSignal::default(),
            dragged,
            opening: Memo::new(move |_| opening(&app.shown.read().investigation)),
            asked: Memo::new(move |_| app.shown.read().assessment.question.as_ref().map(|it| it.node_id.clone())),
            found,
            changed,
            lens,
            scene,
        };
        Effect::watch(move || board.opening.get(), move |_, _, _| board.reset(), false);
        Effect::new(move || {
            if let Some(id) = app.selected.get() {
                board.cursor.set(Some(id));
            }
        });
        board
    }

    fn reset(self) {
        set_if_changed(self.query, String::new());
        set_if_changed(self.chosen, Lens::default());
        set_if_changed(self.wants_fold, None);
        set_if_changed(self.cursor, None);
    }

    /// One card, which changes only when that card does.
    pub fn card(self, id: NodeId) -> Memo<Option<Card>> {
        Memo::new(move |_| self.scene.read().cards.get(&id).cloned())
    }

    /// The card under the cursor, if that is shown; else the current question's, or the first.
    pub fn active(self) -> Option<NodeId> {
        let scene = self.scene.read();
        let shown = [self.cursor.get(), self.asked.get()].into_iter().flatten().find(|id| scene.cards.contains_key(id));
        shown.or_else(|| scene.cards.keys().next().cloned())
    }

    pub fn is_selected(self, id: &NodeId) -> bool {
        self.app.selected.read().as_ref() == Some(id)
    }

    /// The classes that tell how a node stands to what the person is doing.
    pub fn marks(self, id: &NodeId, active: Memo<Option<NodeId>>) -> String {
        let marks = [
            (" active", active.read().as_ref() == Some(id)),
            (" selected", self.is_selected(id)),
            (" lit", self.app.lit.read().contains(id)),
            (" found", self.found.read().contains(id)),
            (" changed", self.changed.read().contains(id)),
            (" pinned", self.app.pins.read().contains_key(id)),
        ];
        marks.into_iter().filter_map(|(class, applies)| applies.then_some(class)).collect()
    }

    /// Whether the person opened this node's fold, and so may close it.
    pub fn is_unfolded(self, id: &NodeId) -> bool {
        self.lens.with(|lens| lens.fold && lens.unfolded.contains(id))
    }

    pub fn toggle_fold(self, id: &NodeId) {
        let has_folded = self.scene.read_untracked().cards.get(id).is_some_and(|card| card.folded > 0);
        self.chosen.update(|lens| {
            if has_folded {
                lens.unfolded.insert(id.clone())
            } else {
                lens.unfolded.remove(id)
            };
        });
    }

    /// Pins a card at this distance from where it is.
    pub fn nudge(self, id: &NodeId, (right, down): (f64, f64)) {
        let corner = self.scene.read_untracked().cards.get(id).map(|card| (card.rect.x + right, card.rect.y + down));
        self.app.pins.update(|pins| pins.extend(corner.map(|corner| (id.clone(), corner))));
    }

    pub fn toggle_pin(self, id: &NodeId) {
        if self.app.pins.write().remove(id).is_none() {
            self.nudge(id, (0.0, 0.0));
        }
    }
}

fn opening(investigation: &Investigation) -> Opening {
    (investigation.log().first().map(|entry| entry.at), investigation.graph().statement().to_owned())
}

/// A node's id comes from a file and may hold anything, so it is not used in the document as it is.
pub fn element_id(id: &NodeId) -> String {
    format!("node-{}", fingerprint(id.as_str().as_bytes()))
}

/// The live nodes that the last step wrote. In the first step or an opened file, all are new and none stands out.
fn last_changed(investigation: &Investigation) -> HashSet<NodeId> {
    let steps = history::steps(investigation);
    let last = steps.iter().skip(1).next_back().filter(|step| step.batches().all(|it| it.cause != Cause::Imported));
    let is_live = |id: &&NodeId| investigation.graph().node(id).is_some_and(|node| node.is_live());
    last.into_iter().flat_map(|step| step.touched()).filter(is_live).cloned().collect()
}

/// The nodes whose label or answer holds every word of the query.
fn search(investigation: &Investigation, query: &str, filter: Filter) -> IndexSet<NodeId> {
    if query.trim().is_empty() {
        return IndexSet::new();
    }
    let nodes = investigation.graph().nodes().filter(|node| node.is_live() || filter == Filter::WithReplaced);
    let query = Query::new(query);
    nodes.filter(|node| query.matches(&node.statement())).map(|node| node.id.clone()).collect()
}
