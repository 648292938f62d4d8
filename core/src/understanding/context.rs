//! What goes with a finding whose words mean nothing away from the question that they answered.

use crate::{
    derive::decision::worksheet::meaning,
    filing::BARE,
    graph::{Finding, Graph, Kind, LineKind, Node, Relationship},
    source::words::{capitalised, content, listed, quoted, words},
};

fn sole_node<'a>(graph: &'a Graph, finding: &Finding) -> Option<&'a Node> {
    let [id] = &finding.node_ids[..] else { return None };
    graph.node(id).filter(|_| finding.answers.is_none())
}

fn is_bare(finding: &Finding) -> bool {
    words(&finding.text).count() <= BARE
}

/// What a figure or a goal is, unless its words name its option: "A one-off cost, for “Repair”: ".
pub(super) fn heading(graph: &Graph, finding: &Finding) -> Option<String> {
    // A hedged finding is shown as a quotation.
    let node = sole_node(graph, finding).filter(|_| !finding.hedged)?;
    if node.kind == Kind::Goal {
        return is_bare(finding).then(|| "What matters most: ".into());
    }
    let kind = node.line.as_ref()?.kind.filter(|kind| *kind != LineKind::Aside)?;
    let options: Vec<_> = graph.targets(&node.id, Relationship::AppliesTo).take(4).collect();
    let said = content(&finding.text);
    let stands_alone = match options[..] {
        [] => !is_bare(finding),
        [only] => content(&only.label).is_subset(&said),
        _ => false,
    };
    let names = listed(options.iter().map(|it| quoted(&it.label)), "and");
    let whose = if names.is_empty() { names } else { format!(", for {names}") };
    (!stands_alone).then(|| format!("{}{whose}: ", capitalised(&meaning(graph, node, kind, node.base()))))
}

/// The question of the method whose answer begins with a few words, such as "Nothing new".
pub(super) fn question(graph: &Graph, finding: &Finding) -> Option<String> {
    let clue = sole_node(graph, finding).filter(|_| is_bare(finding) && finding.start.unwrap_or(0) == 0)?;
    graph.targets(&clue.id, Relationship::Supports).find(|it| it.asks.is_some()).map(|it| it.label.clone())
}
