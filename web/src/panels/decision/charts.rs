//! Draws the charts. Positions are percentages, so the text keeps its size at any width.

use confidence_core::{
    derive::decision::{Cumulative, Decision, Interval, Obstacle, Sensitivity, duration},
    graph::{Graph, Topic},
    quantity::format_tick,
};
use leptos::prelude::*;
use rust_decimal::Decimal;

use crate::panels::{
    frame::fold,
    text::{block, heading, line, nothing},
};

/// Lines differ in their dashes as well as their colour, and are numbered at their ends.
const PENS: [&str; 4] = ["pen pen-1", "pen pen-2", "pen pen-3", "pen pen-4"];

/// More lines than this cannot be told apart.
const MOST_LINES: usize = 8;

fn percent(share: f64) -> String {
    format!("{:.2}%", share * 100.0)
}

fn stroke(class: &'static str, from: (f64, f64), to: (f64, f64)) -> AnyView {
    view! { <line class=class x1=percent(from.0) y1=percent(from.1) x2=percent(to.0) y2=percent(to.1) /> }.into_any()
}

fn caption(class: &'static str, (x, y): (f64, f64), words: String) -> AnyView {
    view! { <text class=class x=percent(x) y=percent(y)>{words}</text> }.into_any()
}

fn dot(class: &'static str, (x, y): (f64, f64)) -> AnyView {
    view! { <circle class=class cx=percent(x) cy=percent(y) r="5" /> }.into_any()
}

fn moment(months: u32) -> String {
    if months == 0 { "Now".into() } else { duration(months.into()) }
}

pub fn cumulative(graph: &Graph, decision: &Decision) -> AnyView {
    let Some(mut chart) = decision.cumulative() else { return nothing() };
    let all = chart.lines.len();
    if all > MOST_LINES {
        chart.lines.sort_by_cached_key(|(id, _)| decision.option(id).map(|it| it.over(decision.months()).middle()));
        chart.lines.truncate(MOST_LINES);
    }
    let height = |cost| 1.0 - chart.cost.share(cost);
    let mut marks = Vec::new();
    for &tick in &chart.cost.ticks {
        marks.push(stroke(if tick.is_zero() { "zero" } else { "rule" }, (0.0, height(tick)), (1.0, height(tick))));
        marks.push(caption("tick-y", (0.0, height(tick)), format_tick(tick, decision.unit.as_ref())));
    }
    let in_years = chart.moments[1] >= 12;
    marks.extend(chart.moments.iter().map(|&months| {
        let words = if in_years { format!("{} yr", months / 12) } else { format!("{months} mo") };
        caption("tick-x", (chart.share(months.into()), 1.0), if months == 0 { moment(0) } else { words })
    }));
    let mut legend = Vec::new();
    for (place, (option, costs)) in chart.lines.iter().enumerate() {
        let (pen, end) = (PENS[place % PENS.len()], costs[costs.len() - 1]);
        let along = |class, part: fn(Interval) -> Decimal| {
            let points =
                chart.moments.iter().zip(costs).map(|(&at, &cost)| (chart.share(at.into()), height(part(cost))));
            let points: Vec<_> = points.collect();
            points.windows(2).map(|ends| stroke(class, ends[0], ends[1])).collect::<Vec<_>>().into_any()
        };
        if !end.width().is_zero() {
            let bounds = vec![along("bound", |it| it.low), along("bound", |it| it.high)];
            marks.push(view! { <g class=pen>{bounds}</g> }.into_any());
        }
        marks.push(along(pen, Interval::middle));
        marks.push(caption("end", (1.0, height(end.middle())), (place + 1).to_string()));
        let name = format!("{}. {}", place + 1, graph.label(option));
        legend.push(
            view! { <span><svg aria-hidden="true">{stroke(pen, (0.0, 0.5), (1.0, 0.5))}</svg>{name}</span> }.into_any(),
        );
    }
    if let Some((months, cost)) = chart.break_even {
        let x = chart.share(months);
        marks.extend([stroke("guide", (x, 0.0), (x, 1.0)), dot("meet", (x, height(cost)))]);
        let class = if x < 0.5 { "note" } else { "note before" };
        marks.push(caption(class, (x, 0.0), format!("Break-even: {}", duration(months))));
    }
    let subject = if chart.shows_gains { "Gained so far" } else { "Cost so far" };
    let finding = decision.payback_sentence(graph).unwrap_or_else(|| decision.verdict(graph));
    let said = format!("{subject}, for each option. {finding}");
    let selection =
        if all > MOST_LINES { line("soft", format!("The best {MOST_LINES} of {all} options.")) } else { nothing() };
    let is_partial = matches!(decision.obstacle, Some(Obstacle::Gap(Topic::Cell(_) | Topic::Blank(_))));
    let caveat =
        if is_partial { line("soft", "Some figures are still missing, so the lines may move.") } else { nothing() };
    let drawing = view! { <div class="plot"><svg role="img" aria-label=said>{marks}</svg></div> }.into_any();
    let names: Vec<_> = chart.lines.iter().map(|(option, _)| graph.label(option).to_owned()).collect();
    let decision = decision.clone();
    block(
        "",
        vec![
            heading(format!("{subject}, as time goes by")),
            selection,
            caveat,
            drawing,
            block("legend", legend),
            fold("The same as a table", move || table(&decision, &chart, &names)),
        ],
    )
}

fn table(decision: &Decision, chart: &Cumulative, names: &[String]) -> AnyView {
    let head = names.iter().map(|name| view! { <th scope="col">{name.clone()}</th> }).collect::<Vec<_>>();
    let row = |&months: &u32| {
        let options = chart.lines.iter().filter_map(|(id, _)| decision.option(id));
        let cells: Vec<_> = options.map(|it| view! { <td>{decision.net(it.over(months))}</td> }).collect();
        view! { <tr><th scope="row">{moment(months)}</th>{cells}</tr> }
    };
    let rows = chart.moments.iter().map(row).collect::<Vec<_>>();
    view! { <table><thead><tr><th scope="col">"By"</th>{head}</tr></thead><tbody>{rows}</tbody></table> }.into_any()
}

/// A figure on its own scale. The dashed stretch is where the leaning is lost. The sentence beside it says the same.
pub fn flip_bar(row: &Sensitivity, tried: Memo<Option<Decimal>>) -> AnyView {
    let axis = row.axis.clone();
    let at = move |value| (axis.share(value), 0.5);
    let stated = row.figure.stated;
    let mut marks = vec![stroke("track", (0.0, 0.5), (1.0, 0.5))];
    if let Some(flip) = &row.flip {
        let (x, _) = at(flip.at);
        marks.push(stroke("lost", (x, 0.5), (if flip.above { 1.0 } else { 0.0 }, 0.5)));
        marks.push(stroke("zero", (x, 0.3), (x, 0.7)));
        marks.push(caption(
            if x < 0.15 {
                ""
            } else if x > 0.85 {
                "before"
            } else {
                "mid"
            },
            (x, 0.2),
            "turning point".into(),
        ));
    }
    let (x, _) = at(stated.middle());
    marks.push(stroke("stated", at(stated.low), at(stated.high)));
    marks.push(caption(if x < 0.1 { "" } else { "mid" }, (x, 0.97), "yours".into()));
    view! { <svg class="flip" aria-hidden="true">{marks}{move || tried.get().map(|value| dot("meet", at(value)))}</svg> }.into_any()
}
