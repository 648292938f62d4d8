//! The worksheet: options across and rows down or, where that would not fit, one option under another.
//!
//! Each option is one element that holds all its cells, so a keyboard or screen reader goes down a column.

use confidence_core::{
    action::Action,
    derive::decision::{Decision, OptionTotals, Trade, duration, goals, worksheet::Contents},
    export::Format,
    format::{OldWordings, Shared},
    graph::{Row, Status, Topic},
    source::words::capitalised,
};
use leptos::prelude::*;

use super::cell::{Drafts, Field, cell, cell_id, field};
use crate::{
    app::{App, Snapshot},
    export::download_document,
    panels::{
        controls::{act, may_change},
        frame::first_few,
        text::{block, line, nothing, remark},
    },
    widgets::{button, focus, node_link, when},
};

/// The most options side by side. Further ones begin another sheet.
const ACROSS: usize = 3;

#[derive(Clone, Copy)]
enum Line {
    Cells(Row),
    Total,
    Reasons,
    Trade,
}

/// `added` holds the rows that the person has asked for, and that may have nothing in them yet.
pub fn sheets(
    shown: &Snapshot,
    decision: &Decision,
    options: &[&OptionTotals],
    added: RwSignal<Vec<Row>>,
    drafts: Drafts,
) -> AnyView {
    let (graph, used) = (shown.graph(), decision.rows(shown.graph()));
    let is_shown = |row: &Row| used.contains(row) || added.read().contains(row) || graph.was_asked(&Topic::Row(*row));
    let (rows, spare): (Vec<_>, Vec<_>) = Row::ALL.into_iter().partition(is_shown);
    let mut lines: Vec<_> = rows.iter().copied().map(Line::Cells).chain([Line::Total]).collect();
    let has_reasons = options.iter().any(|it| !it.reasons_for.is_empty() || !it.reasons_against.is_empty());
    lines.extend(has_reasons.then_some(Line::Reasons));
    lines.extend((decision.trade != Trade::None).then_some(Line::Trade));
    let name = |line: Line| match line {
        Line::Cells(row) => row.name().to_owned(),
        Line::Total if decision.depends_on_time() => format!("Total over {}", duration(decision.months().into())),
        Line::Total => "Total".into(),
        Line::Reasons => "For and against".into(),
        Line::Trade => "The trade".into(),
    };
    let class = |line: Line| if matches!(line, Line::Total) { "cell sum" } else { "cell" };
    let column = |option: &&OptionTotals| {
        let cells = lines.iter().map(|&it| {
            let contents = match it {
                Line::Cells(row) => cell(graph, decision, option, row, drafts),
                Line::Total => total(shown, decision, option, &rows),
                Line::Reasons => reasons(shown, option),
                Line::Trade => trade(shown, decision, option),
            };
            block(class(it), vec![line("row-name", name(it)), block("contents", contents)])
        });
        let parts: Vec<_> = [head(shown, decision, option, drafts)].into_iter().chain(cells).collect();
        let leads = decision.leaning.as_ref() == Some(&option.id);
        let class = if leads {
            "column ahead"
        } else if option.is_out {
            "column out"
        } else {
            "column"
        };
        view! { <div class=class role="group" aria-label=graph.label(&option.id).to_owned()>{parts}</div> }
    };
    let across = options.len().div_ceil(options.len().div_ceil(ACROSS).max(1)).max(1);
    let sheet = |options: &[&OptionTotals]| {
        let names: Vec<_> = lines.iter().map(|&it| block(class(it), vec![line("", name(it))])).collect();
        view! {
            <div class="sheet" data-across=across>
                <div class="row-names" aria-hidden="true"><div />{names}</div>
                {options.iter().map(column).collect::<Vec<_>>()}
            </div>
        }
        .into_any()
    };
    let add = |row: Row| {
        let first = options.first().map(|option| cell_id(&option.id, row));
        button("quiet small", format!("Add a row: {}", row.name().to_lowercase()), move || {
            added.write().push(row);
            // After the panel has drawn itself afresh, and put the keyboard back where it was.
            let first = first.clone();
            request_animation_frame(move || first.into_iter().for_each(focus));
        })
    };
    let app = App::get();
    let download = button("quiet small download", "Download as CSV", move || {
        download_document(
            &Shared::of(&app.shown.get_untracked().investigation, OldWordings::LeftOut),
            Format::Worksheet,
        );
    });
    let tools = block("row", spare.into_iter().filter(|_| may_change()).map(add).chain([download]).collect());
    block("sheets", options.chunks(across).map(sheet).chain([tools]).collect())
}

fn head(shown: &Snapshot, decision: &Decision, option: &OptionTotals, drafts: Drafts) -> AnyView {
    let (id, label) = (option.id.clone(), shown.graph().label(&option.id).to_owned());
    let is_dropped = shown.graph().node(&id).is_some_and(|node| node.status == Status::RuledOut);
    let badge = [
        (is_dropped, "Dropped"),
        (option.is_out, "Ruled out"),
        (decision.leaning.as_ref() == Some(&id), "Ahead"),
        (decision.cheapest.as_ref() == Some(&id), "Best on money"),
    ];
    let badge = badge.into_iter().find(|(holds, _)| *holds).map_or_else(nothing, |(_, name)| line("badge", name));
    let name = view! { <h3 dir="auto">{node_link(vec![id.clone()], label.clone())}</h3> }.into_any();
    let mut parts = vec![block("spread", vec![name, badge])];
    parts.extend(option.ruled_out_by.iter().map(|limit| remark(shown, "Ruled out by", limit)));
    if may_change() {
        let key = StoredValue::new(format!("name-{id}"));
        let drop = if is_dropped {
            act("quiet small", "Bring back", Action::Reopen(id.clone()))
        } else {
            act("quiet small", "Drop", Action::Drop(id.clone()))
        };
        let rename = button("quiet small", "Rename", move || {
            drafts.write().insert(key.get_value(), label.clone());
            focus(key.get_value());
        });
        let renaming = move || {
            let (node, label) = (id.clone(), "The option’s name".into());
            let name = Field { id: key.get_value(), label, value: String::new(), hint: "" };
            field(name, drafts, Box::new(move |text| Action::Edit { node: node.clone(), text }))
        };
        parts.push(when(move || drafts.read().contains_key(&*key.read_value()), renaming));
        parts.push(block("row tools", vec![rename, drop]));
    }
    block("head", parts)
}

fn total(shown: &Snapshot, decision: &Decision, option: &OptionTotals, rows: &[Row]) -> Vec<AnyView> {
    let is_lacking = |&row: &Row| match decision.contents(shown.graph(), option, row) {
        _ if row == Row::Lasts => false,
        Contents::Unknown => true,
        Contents::Nothing => false,
        Contents::Entries(entries) => entries.iter().any(|entry| entry.total.is_none()),
    };
    if !option.is_priced {
        return vec![line("soft", "No figures: unknown, not free.")];
    }
    let [near, far] = decision.horizons();
    let so_far = if rows.iter().any(is_lacking) { " so far" } else { "" };
    let mut parts = vec![line("total", capitalised(&decision.net(option.over(near))) + so_far)];
    if option.over(near) != option.over(far) {
        parts.push(line("working", format!("Over {} it {}.", duration(far.into()), decision.net(option.over(far)))));
    }
    parts
}

fn reasons(shown: &Snapshot, option: &OptionTotals) -> Vec<AnyView> {
    let sides = [("For", &option.reasons_for), ("Against", &option.reasons_against)].into_iter();
    let remarks = sides.flat_map(|(side, reasons)| reasons.iter().map(move |reason| remark(shown, side, reason)));
    first_few(format!("reasons {}", option.id), remarks.collect())
}

/// What an option costs over the cheapest, and whether what matters most is worth that.
fn trade(shown: &Snapshot, decision: &Decision, option: &OptionTotals) -> Vec<AnyView> {
    if option.is_out {
        return Vec::new();
    }
    let is_cheapest = decision.cheapest.as_ref() == Some(&option.id);
    let premium = decision.premium(option).filter(|_| !is_cheapest);
    let answer = |label, is_best| act("small", label, Action::Trade { option: Some(option.id.clone()), is_best });
    let mut parts: Vec<_> = premium.iter().map(|&premium| line("", decision.extra(premium))).collect();
    let mut answers = Vec::new();
    if decision.trade == Trade::Prefers(option.id.clone()) {
        let verdict = if premium.is_some() { "Worth it to you, for" } else { "Best for" };
        parts.push(line("working", format!("{verdict} {}", goals(shown.graph()))));
    } else {
        answers.push(answer(if premium.is_some() { "It is worth that" } else { "Best on what matters" }, true));
    }
    match decision.trade {
        Trade::CostDecides if is_cheapest => parts.push(line("working", "You said that the money decides.")),
        _ if is_cheapest => answers.push(answer("The money decides", false)),
        _ => {}
    }
    parts.push(block("row", answers));
    parts
}
