//! The evidence as CSV: a row for each fact, figure, limit and answer, with the words that it came from.

use std::collections::HashSet;

use super::one_line;
use crate::{
    derive::Assessment,
    graph::{Finding, Graph, Kind, Node, Relationship, Status},
    log::Investigation,
    source::words::spelling,
};

const COLUMNS: [&str; 12] =
    ["id", "kind", "status", "statement", "question", "quote", "low", "high", "unit", "per", "counts as", "option"];

type Row = [String; COLUMNS.len()];

pub(super) fn render(investigation: &Investigation, assessment: &Assessment) -> String {
    let graph = investigation.graph();
    let nodes = graph.evidence();
    // A fixture's findings stand on their own, and a goal's finding is cited by no evidence.
    let ids: HashSet<_> = nodes.clone().map(|node| &node.id).collect();
    let labels: HashSet<_> = nodes.clone().map(|node| spelling(&node.label)).collect();
    let has_row = |it: &Finding| it.node_ids.iter().any(|id| ids.contains(id)) || labels.contains(&spelling(&it.text));
    let findings = graph.findings().filter(|finding| !has_row(finding)).map(finding_row);
    table(COLUMNS, nodes.map(|node| node_row(graph, assessment, node)).chain(findings))
}

pub(super) fn table<const N: usize>(columns: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    // Without the byte order mark, Excel reads "£" as "Â£".
    let mut table = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .quote_style(csv::QuoteStyle::Always)
        .from_writer(Vec::from("\u{feff}"));
    for row in [columns.map(String::from)].into_iter().chain(rows) {
        table.write_record(row).expect("rows of one length can be written to memory");
    }
    String::from_utf8_lossy(&table.into_inner().expect("memory can be flushed")).into_owned()
}

fn node_row(graph: &Graph, assessment: &Assessment, node: &Node) -> Row {
    let (statement, question) = match &node.value {
        Some(answer) if node.kind == Kind::Unknown => (answer, node.label.as_str()),
        _ => (&node.label, ""),
    };
    let quotes: Vec<_> = node.sources.iter().map(|source| source.quote.as_str()).collect();
    // The ends of an ambiguous amount are rival readings, which a spreadsheet would take for a range.
    let amount = node.amount.as_ref().filter(|amount| !amount.ambiguous);
    let option = graph.targets(&node.id, Relationship::AppliesTo).next();
    [
        text(node.id.as_str()),
        if node.kind == Kind::Unknown { "Answer" } else { node.kind.name() }.into(),
        assessment.status(node).name().into(),
        text(statement),
        text(question),
        text(&quotes.join(" … ")),
        amount.map(|amount| amount.low.normalize().to_string()).unwrap_or_default(),
        amount.map(|amount| amount.high.normalize().to_string()).unwrap_or_default(),
        amount.and_then(|amount| amount.unit.as_ref()).map(|unit| text(&unit.to_string())).unwrap_or_default(),
        amount.and_then(|amount| amount.per.as_ref()).map(|per| text(&per.to_string())).unwrap_or_default(),
        node.role.map_or("", |role| role.name()).into(),
        text(option.map_or("", |option| &option.label)),
    ]
}

fn finding_row(finding: &Finding) -> Row {
    let status = if finding.hedged { Status::Provisional } else { Status::Known }.name();
    let question = finding.answers.as_deref().unwrap_or_default();
    let cells = [finding.id.as_str(), "Finding", status, &finding.text, question, &finding.text];
    std::array::from_fn(|column| text(cells.get(column).unwrap_or(&"")))
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
pub(super) fn text(cell: &str) -> String {
    let cell = one_line(cell);
    if cell.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) { format!("'{cell}") } else { cell }
}
