//! The table of evidence against explanations. Every cell can be corrected.

use confidence_core::{
    action::Action,
    derive::explanations::{EvidenceRow, Fit},
    source::words::{quoted, shorten},
};
use leptos::prelude::*;

use crate::{
    app::Snapshot,
    panels::{
        controls::action_menu,
        text::{block, heading, line, mention, nothing},
    },
    widgets::button,
};

/// About how many cells are drawn before the person asks for the rest.
const FIRST_CELLS: usize = 200;

pub fn table(shown: &Snapshot, shows_all: RwSignal<bool>) -> AnyView {
    let (graph, rivals) = (shown.graph(), &shown.assessment.rivals);
    if rivals.evidence.is_empty() {
        return nothing();
    }
    let mut rows: Vec<_> = rivals.evidence.iter().collect();
    if !shows_all.get_untracked() && rows.len() * rivals.explanations.len() > FIRST_CELLS {
        rows.sort_by_key(|row| !row.separates);
        rows.truncate(FIRST_CELLS.div_ceil(rivals.explanations.len()));
    }
    let rest = rivals.evidence.len() - rows.len();
    let head = rivals.explanations.iter().map(|it| view! { <th scope="col">{shorten(graph.label(&it.id), 60)}</th> });
    let (head, rows) = (head.collect::<Vec<_>>(), rows.into_iter().map(|it| row(shown, it)).collect::<Vec<_>>());
    let table = view! {
        <div class="matrix" role="group" aria-label="Evidence against explanations" tabindex="0">
            <table><thead><tr><th scope="col">"Evidence"</th>{head}</tr></thead><tbody>{rows}</tbody></table>
        </div>
    };
    let more = if rest > 0 {
        button("quiet small", format!("Show {rest} more"), move || shows_all.set(true))
    } else {
        nothing()
    };
    block("", vec![heading("The evidence"), line("soft", "Correct any cell that is wrong."), table.into_any(), more])
}

fn row(shown: &Snapshot, row: &EvidenceRow) -> AnyView {
    let (graph, rivals) = (shown.graph(), &shown.assessment.rivals);
    let Some(evidence) = graph.node(&row.id) else { return nothing() };
    let note = if !row.separates {
        "Separates nothing"
    } else if !evidence.is_firm() {
        "Not certain, so it rules nothing out"
    } else if rivals.explanations.iter().any(|rival| rival.hangs_on() == Some(&row.id)) {
        "A conclusion hangs on this alone"
    } else {
        ""
    };
    let cells = rivals.explanations.iter().zip(&row.cells).map(|(rival, &cell)| {
        let choices = Fit::ALL.map(|fit| {
            (fit.name().to_owned(), Action::SetFit { evidence: row.id.clone(), explanation: rival.id.clone(), fit })
        });
        let label = format!("{} and {}", quoted(&evidence.label), quoted(graph.label(&rival.id)));
        let current = Fit::ALL.iter().position(|&fit| fit == cell).unwrap_or_default();
        let menu = action_menu(format!("fit-{}-{}", row.id, rival.id), (label, "unseen"), choices.into(), current);
        view! { <td data-fit=cell.name()>{menu}</td> }
    });
    let cells: Vec<_> = cells.collect();
    view! { <tr><th scope="row">{mention(evidence)}{line("soft", note)}</th>{cells}</tr> }.into_any()
}
