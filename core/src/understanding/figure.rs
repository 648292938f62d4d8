//! Code's words for a figure, which say whose it is and what. "£600" alone says neither.

use super::part::Subject;
use crate::{
    derive::decision::worksheet::{figure_text, meaning},
    figures,
    graph::{Graph, Kind, LineKind, Node, Relationship, Role},
    source::words::{capitalised, content, listed, quoted},
};

/// A figure may be led up to by this many words of substance, as in "It would be", and still be only a figure.
const LEAD_IN: usize = 2;

/// What the words for every cost, and for every count, begin with, so that a run of them can share it.
pub(super) const COSTS: &str = "costs ";
pub(super) const PRICED_FOR: &str = "is priced for ";

/// A figure that takes no part in the sums has no words of code's, since only the person's say why it came up.
pub(super) fn told(graph: &Graph, figure: &Node) -> Option<(Subject, Option<String>)> {
    let amount = figure.amount.as_ref().filter(|it| !it.ambiguous && figure.kind != Kind::Unknown)?;
    let sum = figure_text(figure);
    let Some(kind) = figure.line_kind() else {
        let subject = if figure.kind == Kind::Constraint { Subject::Limits } else { Subject::Further };
        return graph.decision().map(|_| (subject, Some(format!("A figure of {sum} is not placed yet"))));
    };
    let meaning = meaning(graph, figure, kind, figure.base());
    let options: Vec<_> = graph.targets(&figure.id, Relationship::AppliesTo).take(4).collect();
    if matches!(kind, LineKind::Aside | LineKind::Spent | LineKind::Included) {
        return Some((Subject::Further, None));
    }
    let Some(first) = options.first() else {
        let subject = if kind.role() == Role::Limit { Subject::Limits } else { Subject::Terms(capitalised(&meaning)) };
        return Some((subject, Some(format!("{sum} is {meaning}"))));
    };
    let is_plain = figure.base().is_none();
    let words = match kind {
        LineKind::Cost if is_plain && amount.per.is_none() && figure.each().is_none() => {
            format!("{COSTS}{sum} up front")
        }
        LineKind::Cost if is_plain => format!("{COSTS}{sum}"),
        LineKind::Gain if is_plain => format!("brings in or saves {sum}"),
        LineKind::Extra if figure.is_saving() => format!("{COSTS}{sum} less than the others"),
        LineKind::Extra => format!("{COSTS}{sum} more than the others"),
        LineKind::BackAtEnd => format!("brings back {sum} at the end"),
        LineKind::Loss => format!("risks a loss of {sum}"),
        LineKind::Lasts => format!("lasts {sum}"),
        LineKind::Deposit => format!("needs a deposit of {sum} that comes back"),
        LineKind::Loan => format!("needs a loan of {sum}"),
        LineKind::Interest => format!("bears interest of {sum}"),
        LineKind::Term => format!("has payments that run for {sum}"),
        LineKind::PaidTowards => format!("has had {sum} paid towards it"),
        LineKind::Count => format!("{PRICED_FOR}{sum}"),
        _ => format!("has {sum} as {meaning}"),
    };
    let names = listed(options.iter().map(|it| quoted(&it.label)), "and");
    let place = graph.of_kind(Kind::Option).take_while(|it| it.id != first.id).count();
    Some((Subject::Figures(place, if options.len() > 1 { format!("Each of {names}") } else { names }), Some(words)))
}

/// Whether the person's words hold more than the figure and its option's name, so that code's would lose something.
/// Any word after the figure may qualify it: "£900 plus VAT".
pub(super) fn says_more(graph: &Graph, figure: &Node, said: &str) -> bool {
    let found = figures::find(said, &(0..said.len()), |_| true);
    let rest = figures::blanked(said, found.iter());
    let Some(start) = found.iter().flat_map(|it| &it.words).map(|it| it.start).min() else { return true };
    let names = graph.targets(&figure.id, Relationship::AppliesTo).map(|it| it.label.as_str());
    let known = content(&names.chain([figure_text(figure).as_str()]).collect::<Vec<_>>().join(" "));
    let further = |words: &str| content(words).difference(&known).count();
    found.len() > 1 || further(&rest[..start]) > LEAD_IN || further(&rest[start..]) > 0
}
