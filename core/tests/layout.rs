//! The scene that the page and the SVG export draw.

use confidence_core::{
    NodeId,
    derive::Assessment,
    export::svg,
    graph::{Change, Edge, Graph, Kind, Kind::*, Node, Relationship, Relationship::*, Status},
    layout::{Filter, Lens, Pins, Scene},
};
use proptest::{prelude::*, test_runner::RngSeed};

fn add(graph: &mut Graph, id: &str, kind: Kind, status: Status, label: &str) {
    graph.change(&Change::add(Node::new(id.into(), kind, status, label))).unwrap();
}

fn edge(from: &str, relationship: Relationship, to: &str) -> Edge {
    Edge::new(&from.into(), relationship, &to.into())
}

fn link(graph: &mut Graph, from: &str, relationship: Relationship, to: &str) {
    graph.change(&Change::AddEdge(edge(from, relationship, to))).unwrap();
}

/// A choice between two options, with one question open and one settled.
fn choice() -> Graph {
    let mut graph = Graph::default();
    add(&mut graph, "van", State, Status::Provisional, "The van keeps breaking down");
    for (id, kind, status, relationship, parent) in [
        ("age", Observation, Status::Known, Supports, "van"),
        ("choice", Unknown, Status::Unknown, DependsOn, "van"),
        ("repair", Option, Status::Known, ContainedIn, "choice"),
        ("replace", Option, Status::Known, ContainedIn, "choice"),
        ("cost", Unknown, Status::Unknown, AppliesTo, "repair"),
        ("rust", Unknown, Status::Resolved, DependsOn, "choice"),
        ("sills", Observation, Status::Known, Supports, "rust"),
    ] {
        add(&mut graph, id, kind, status, id);
        let (from, to) = if relationship == DependsOn { (parent, id) } else { (id, parent) };
        link(&mut graph, from, relationship, to);
    }
    graph
}

fn scene(graph: &Graph, lens: &Lens) -> Scene {
    Scene::of(graph, &Assessment::of(graph), lens, &Pins::new())
}

fn ids(scene: &Scene) -> Vec<&str> {
    scene.cards.keys().map(NodeId::as_str).collect()
}

#[test]
fn a_decision_that_is_cut_off_from_the_situation_still_stands_before_its_older_options() {
    let mut graph = Graph::default();
    add(&mut graph, "van", State, Status::Provisional, "The van keeps breaking down");
    add(&mut graph, "repair", Option, Status::Known, "Repair it");
    add(&mut graph, "choice", Unknown, Status::Unknown, "Which is best?");
    link(&mut graph, "repair", ContainedIn, "choice");
    let scene = scene(&graph, &Lens::default());
    let at = |id: &str| scene.cards[&NodeId::from(id)].rect;
    assert!(at("choice").right() < at("repair").x);
}

#[test]
fn facts_are_left_of_the_situation_and_the_choice_is_below_and_right() {
    let scene = scene(&choice(), &Lens::default());
    let at = |id: &str| scene.cards[&NodeId::from(id)].rect;
    assert_eq!(ids(&scene), ["van", "age", "choice", "repair", "cost", "replace", "rust", "sills"]);
    assert!(at("age").right() < at("van").x && at("choice").right() < at("repair").x);
    assert!(at("choice").x == at("van").x && at("choice").y > at("van").bottom());
}

#[test]
fn the_path_runs_from_the_current_question_to_the_decision() {
    let scene = scene(&choice(), &Lens::default());
    let path: Vec<_> = scene.links.iter().filter(|(_, link)| link.class.ends_with("path")).map(|it| it.0).collect();
    assert_eq!(path, [&edge("repair", ContainedIn, "choice"), &edge("cost", AppliesTo, "repair")]);
    assert!(scene.cards[&NodeId::from("cost")].face.class.ends_with("current"));
}

#[test]
fn folding_counts_what_it_hides_and_unfolds_a_level_at_a_time() {
    let mut lens = Lens { fold: true, ..Lens::default() };
    let folded = scene(&choice(), &lens);
    assert_eq!(ids(&folded), ["van", "choice", "repair", "cost", "replace"]);
    assert_eq!(folded.cards.values().map(|card| card.folded).collect::<Vec<_>>(), [1, 2, 0, 0, 0]);
    lens.unfolded.insert("choice".into());
    assert_eq!(scene(&choice(), &lens).cards[&NodeId::from("rust")].folded, 1);
}

#[test]
fn a_filter_or_a_focus_keeps_the_way_to_what_it_shows() {
    let open = Lens { filter: Filter::Open, ..Lens::default() };
    assert_eq!(ids(&scene(&choice(), &open)), ["van", "choice", "repair", "cost"]);
    let near = Lens { focus: Some("rust".into()), ..Lens::default() };
    assert_eq!(ids(&scene(&choice(), &near)), ["van", "choice", "rust", "sills"]);
}

#[test]
fn a_replaced_statement_gives_its_place_to_the_later_one() {
    let mut graph = choice();
    add(&mut graph, "older", Observation, Status::Known, "It is older than that");
    link(&mut graph, "older", Replaces, "age");
    graph.change(&Change::update(graph.node(&"age".into()).unwrap(), |it| it.status = Status::Superseded)).unwrap();
    let shown = scene(&graph, &Lens::default());
    assert!(!ids(&shown).contains(&"age"));
    assert_eq!(shown.cards[&NodeId::from("older")].parent, Some("van".into()));
    assert!(ids(&scene(&graph, &Lens { filter: Filter::WithReplaced, ..Lens::default() })).contains(&"age"));
}

#[test]
fn weighing_evidence_moves_nothing_and_no_bearing_is_not_drawn() {
    let mut graph = choice();
    let before = scene(&graph, &Lens::default());
    link(&mut graph, "age", SaysNothing, "repair");
    assert_eq!(scene(&graph, &Lens::default()), before);
    link(&mut graph, "age", Favours, "replace");
    let after = scene(&graph, &Lens::default());
    assert!(before.cards.values().zip(after.cards.values()).all(|(before, after)| before.rect == after.rect));
    assert_eq!(after.links[&edge("age", Favours, "replace")].class, "link for cross");
}

#[test]
fn a_new_node_moves_no_other_further_than_the_room_that_it_takes() {
    let mut graph = choice();
    let before = scene(&graph, &Lens::default());
    add(&mut graph, "hire", Option, Status::Known, "Hire one");
    link(&mut graph, "hire", ContainedIn, "choice");
    let after = scene(&graph, &Lens::default());
    let room = after.cards[&NodeId::from("hire")].rect.height + 14.0;
    for (id, card) in &before.cards {
        let moved = after.cards[id].rect;
        assert!(moved.x == card.rect.x && (moved.y - card.rect.y).abs() <= room, "{id} jumped");
    }
}

#[test]
fn a_very_long_chain_is_laid_out() {
    let mut graph = Graph::default();
    for number in 0..3000 {
        add(&mut graph, &number.to_string(), Observation, Status::Known, "A step");
        if number > 0 {
            link(&mut graph, &number.to_string(), Supports, &(number - 1).to_string());
        }
    }
    assert_eq!(scene(&graph, &Lens::default()).cards.len(), 3000);
}

#[test]
fn labels_stay_text_in_the_export() {
    let mut graph = Graph::default();
    add(&mut graph, "s", State, Status::Known, "<b>&\u{1}</b>\u{ffff}");
    let picture = svg::render(&graph, &Assessment::of(&graph));
    assert!(picture.contains("&lt;b&gt;&amp;"));
    assert!(!picture.contains("<b>") && !picture.contains(['\u{1}', '\u{ffff}']));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(8), ..ProptestConfig::default() })]

    #[test]
    fn every_live_node_has_a_card_that_overlaps_no_other(
        nodes in prop::collection::vec((0..6usize, 0..4usize, "[a-z ]{0,120}"), 1..30),
        edges in prop::collection::vec((0..30usize, 0..7usize, 0..30usize), 0..45),
        pins in prop::collection::vec((0..30usize, -300.0..500.0, -200.0..200.0), 0..6),
    ) {
        let mut graph = Graph::default();
        for (number, (kind, status, label)) in nodes.iter().enumerate() {
            let kind = [State, Observation, Unknown, Option, Explanation, Goal][*kind];
            let status = [Status::Known, Status::Unknown, Status::Superseded, Status::Retracted][*status];
            add(&mut graph, &number.to_string(), kind, status, label);
        }
        for (from, relationship, to) in edges {
            let [from, to] = [from, to].map(|end| (end % nodes.len()).to_string());
            let relationship = [Supports, Contradicts, DependsOn, ContainedIn, Fits, Explains, RelatesTo][relationship];
            if from != to {
                link(&mut graph, &from, relationship, &to);
            }
        }
        let pins: Pins = pins.into_iter().map(|(id, x, y)| (id.to_string().as_str().into(), (x, y))).collect();
        let draw = || Scene::of(&graph, &Assessment::of(&graph), &Lens::default(), &pins);
        let scene = draw();
        prop_assert_eq!(&scene, &draw());
        prop_assert_eq!(scene.cards.len(), graph.nodes().filter(|node| node.is_live()).count());
        for (place, card) in scene.cards.values().enumerate() {
            prop_assert!(scene.cards.values().take(place).all(|other| !other.rect.overlaps(card.rect)));
        }
    }
}
