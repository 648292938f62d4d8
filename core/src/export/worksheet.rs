//! The worksheet of a choice as CSV: a row for each line, with its working and its words, and each option's total.

use super::evidence::{table, text};
use crate::{
    derive::{
        Assessment,
        decision::{Interval, duration, worksheet::Contents},
    },
    graph::{Graph, Node},
};

const COLUMNS: [&str; 9] =
    ["option", "row", "figure", "working", "net cost, low", "net cost, high", "unit", "over", "quote"];

pub(super) fn render(graph: &Graph, assessment: &Assessment) -> String {
    let Some(decision) = &assessment.decision else { return table(COLUMNS, []) };
    let unit = decision.unit.as_ref().map(ToString::to_string).unwrap_or_default();
    let over = duration(decision.months().into());
    let (mut rows, names) = (Vec::new(), decision.rows(graph));
    for option in &decision.options {
        let mut add = |row: &str, figure: &str, working: &str, total: Option<Interval>, said: Option<&Node>| {
            let [low, high] = total
                .map(|it| [it.low, it.high].map(|sum| sum.round_dp(2).normalize().to_string()))
                .unwrap_or_default();
            let quotes: Vec<_> = said.iter().flat_map(|it| &it.sources).map(|it| it.quote.as_str()).collect();
            let name = graph.label(&option.id);
            rows.push([
                text(name),
                row.into(),
                text(figure),
                text(working),
                low,
                high,
                text(&unit),
                over.clone(),
                text(&quotes.join(" … ")),
            ]);
        };
        for &row in &names {
            match decision.contents(graph, option, row) {
                Contents::Unknown => add(row.name(), "not known", "", None, None),
                Contents::Nothing => add(row.name(), "nothing", "", Some(Interval::default()), None),
                Contents::Entries(entries) => {
                    entries.iter().for_each(|it| add(row.name(), &it.text, &it.working, it.total, graph.node(&it.node)))
                }
            }
        }
        let total = option.is_priced.then(|| option.over(decision.months()));
        add("Total", if option.is_out { "ruled out" } else { "" }, "", total, None);
    }
    table(COLUMNS, rows)
}
