//! For the curious: how each step came about. The one place that shows ids, rule names and JSON.

use confidence_core::{
    history::{Step, steps},
    log::{Judged, Report},
    source::words::{quoted, shorten},
};
use leptos::prelude::*;

use super::{
    frame::{fold, panel},
    text::{block, heading, line, nothing, title, titled_list},
};
use crate::app::Snapshot;

#[component]
pub fn Inspector() -> impl IntoView {
    panel(
        "inspector",
        "Inspector",
        || (),
        |shown| {
            let about =
                "Each step, newest first: what the model judged, what code proposed, and what the validator said.";
            let mut parts = vec![title("Inspector"), line("soft", about)];
            parts.extend(
                steps(&shown.investigation).into_iter().enumerate().rev().map(|(place, it)| step(shown, place + 1, it)),
            );
            parts
        },
    )
}

fn step(shown: &Snapshot, number: usize, step: Step) -> AnyView {
    let graph = shown.graph();
    let name = match step.said() {
        Some(said) if graph.is_retracted(&said.id) => {
            return line("soft", format!("{number}. An answer that was taken back"));
        }
        Some(said) => shorten(&said.text, 80),
        None => step.receipt(graph).first().map(|it| name_of(&it.verb, &it.text)).unwrap_or_default(),
    };
    fold(format!("{number}. {name}"), move || {
        let mut parts: Vec<_> = step.reports().map(report).collect();
        let changes: Vec<_> = step.batches().flat_map(|batch| &batch.changes).collect();
        parts.push(match changes.len() {
            0 => line("soft", "Nothing has changed."),
            count => json(&format!("Changes to the graph ({count})"), serde_json::to_string_pretty(&changes)),
        });
        block("step", parts)
    })
}

fn name_of(verb: &str, text: &str) -> String {
    if text.is_empty() { verb.into() } else { format!("{verb} {}", quoted(&shorten(text, 60))) }
}

fn report(report: &Report) -> AnyView {
    let millis = report.judgements.iter().fold(0, |sum: u64, it| sum.saturating_add(it.millis));
    let time = seconds(millis).map(|time| format!(", {time}")).unwrap_or_default();
    let calls = match report.calls {
        0 => "No model call.".into(),
        1 => format!("1 model call{time}."),
        calls => format!("{calls} model calls{time}."),
    };
    let violations = report.violations.iter().map(|it| {
        line("remark", format!("{} ({:?}): {}", if it.mended { "Mended" } else { "Objected" }, it.rule, it.message))
    });
    let mut parts = vec![
        line("soft", calls),
        if report.shortlisted { line("soft", "Only the closest nodes were compared.") } else { nothing() },
        titled_list("Judgements", report.judgements.iter().map(judgement)),
        heading("Validator"),
    ];
    parts.extend(violations);
    parts.push(line("remark", "The proposal below was accepted."));
    parts.push(json("Proposal", serde_json::to_string_pretty(&report.proposal)));
    block("", parts)
}

fn judgement(judged: &Judged) -> AnyView {
    let chances = judged.probabilities.iter().map(|(label, chance)| {
        let words = format!("{label} {:.0}%", chance * 100.0);
        view! { <span class="chance"><meter aria-hidden="true" value=chance.to_string() />{words}</span> }.into_any()
    });
    let answer =
        block("spread", vec![line("total", &judged.answer), line("soft", seconds(judged.millis).unwrap_or_default())]);
    block("judgement", vec![line("", &judged.question), answer, block("row", chances.collect())])
}

/// A reply that was played from a recording has no time.
fn seconds(millis: u64) -> Option<String> {
    (millis > 0).then(|| format!("{}.{} s", millis / 1000, millis % 1000 / 100))
}

fn json(name: &str, text: serde_json::Result<String>) -> AnyView {
    let text = text.unwrap_or_default();
    fold(name, move || view! { <pre>{text.clone()}</pre> }.into_any())
}
