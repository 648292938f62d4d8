use confidence_core::{
    advice::{model_input, narrate},
    format,
    model::{CONTEXT_TOKENS, Reply},
    task::{Means, Need, Progress, Supply},
    understanding::Projection,
};
use proptest::prelude::*;
use serde_json::{Value, json};

fn late_orders() -> Value {
    serde_json::from_str(include_str!("../../../fixtures/late-orders.json")).unwrap()
}

fn project(fixture: &Value) -> Projection {
    Projection::of(format::import(&fixture.to_string()).unwrap().graph())
}

proptest! {
    #![proptest_config(crate::seeded(64))]

    #[test]
    fn nothing_outside_the_projection_reaches_the_model(
        words in "[a-zé0-9]{1,12}( [a-z]{1,8}){0,4}",
        edges_kept in 0..10_usize,
        added in proptest::sample::select(&[("unknown", "unknown"), ("observation", "provisional"), ("metric", "superseded"), ("explanation", "provisional")][..]),
        active in proptest::sample::select(&["u1", "u2"][..]),
    ) {
        let mut changed = late_orders();
        let graph = &mut changed["situationGraph"];
        graph["edges"].as_array_mut().unwrap().truncate(edges_kept);
        let nodes = graph["nodes"].as_array_mut().unwrap();
        for node in nodes.iter_mut().filter(|node| node["kind"] == "unknown" || node["status"] == "provisional") {
            node["label"] = json!(words);
        }
        nodes.insert(edges_kept, json!({"id": "extra", "kind": added.0, "status": added.1, "label": words}));
        graph["activeUnknownNodeId"] = json!(active);
        graph["resolvedNodeIds"] = json!([]);
        graph["currentSummary"] = json!(words);
        graph["reasoningState"] = json!({"pattern": words});
        prop_assert_eq!(model_input(&project(&changed)), model_input(&project(&late_orders())));
    }
}

#[test]
fn five_hundred_findings_become_a_selection_of_figures_and_recent_ones() {
    let text = |n: usize| {
        if n.is_multiple_of(50) {
            format!("Depot {n} is short of staff.")
        } else {
            "A driver mentioned the weather again. ".repeat(3)
        }
    };
    let mut fixture = late_orders();
    fixture["findings"] =
        (0..500).map(|n| json!({"id": format!("f{n}"), "text": text(n), "contributionId": "c1"})).collect();
    let projection = project(&fixture);
    let kept: Vec<_> = projection.finding_ids().collect();
    assert!(model_input(&projection).len() < CONTEXT_TOKENS + 1000);
    assert!(projection.selection_note().unwrap().contains("selection"));
    assert!(kept.contains(&"f499") && kept.contains(&"f300") && !kept.contains(&"f301"));
}

#[test]
fn an_unfaithful_sentence_gives_way_to_the_plain_one() {
    let said = [
        "A packer does about 45 orders.",
        "Each packer is new.",
        "We own a van.",
        "The van is not insured.",
        "It rained.",
    ];
    let findings: Vec<_> = said
        .iter()
        .enumerate()
        .map(|(n, text)| json!({"id": format!("f{n}"), "text": text, "contributionId": "c1"}))
        .collect();
    let fixture =
        json!({"situationGraph": {"centralStatement": "Late orders", "nodes": [], "edges": []}, "findings": findings});
    let reply = r#"{"2": "You own a van, but it is not insured.", "1": "A packer does 45 orders, as each packer is new.", "3": "It rained for 3 days."}"#;
    let mut task = narrate(project(&fixture), None);
    let mut progress = task.start(Means { reader: true, adviser: true });
    while let Progress::Needs(need) = progress {
        let supply = match need {
            Need::Reply(_) => Supply::Reply(Ok(Reply { text: reply.into() })),
            need => crate::adviser::Adviser::default().supply(&[("word", "as each", "added", 0.9)], &need),
        };
        progress = task.resume(supply, 0);
    }
    let Progress::Done(Ok(prose)) = progress else { panic!("no prose") };
    let told: Vec<_> = prose.sentences.iter().map(|it| format!("{} {:?} {}", it.text, it.cites, it.plain)).collect();
    let expected = [
        r#"A packer does about 45 orders. Each packer is new. ["f0", "f1"] true"#,
        r#"You own a van, but it is not insured. ["f2", "f3"] false"#,
        r#"It rained. ["f4"] true"#,
    ];
    assert_eq!(told, expected);
}
