//! The questions that fill the worksheet: one for each cell, and one for each count or chance that a figure needs.

use super::{
    Decision, counted_in, in_cell,
    placing::{Placing, owners},
    questions::name,
    worksheet::{figure_text, the_figure},
};
use crate::{
    NodeId,
    control::Action,
    derive::question::{Choice, Question, QuestionKind},
    graph::{Cell, Graph, LineKind, Node, Row, Topic},
    quantity::Period,
    source::words::{listed, quoted},
};

/// A cell's question. It says whose figure the answer is, and of what kind.
fn cell_text(graph: &Graph, decision: &Decision, cell: &Cell) -> String {
    let option = name(graph, &cell.option);
    match cell.row {
        Row::UpFront => format!("What would {option} cost up front, with any fees? Count only what is still to pay."),
        Row::Recurring => {
            format!(
                "What regular costs would come with {option}: by the month, by the year or for each use? Running costs, payments and travel all count."
            )
        }
        Row::MoneyIn => {
            // Where running costs are given, a saving on them would count twice.
            let has_bills = decision.standing().any(|it| in_cell(graph, it, Row::Recurring).next().is_some());
            let savings = if has_bills { "" } else { " savings on bills," };
            let has_some =
                decision.option(&cell.option).is_some_and(|it| in_cell(graph, it, cell.row).next().is_some());
            let other = if has_some { " any other" } else { "" };
            format!(
                "Would {option} bring{other} money in or back? Think of pay,{savings} a grant or credit, a deposit returned, or a sale at the end."
            )
        }
        Row::Lasts => format!("How long would {option} last before you had to pay for it again?"),
        Row::Loss => format!("With {option}, what could you lose or have to pay if things went wrong?"),
    }
}

pub(super) fn about_cell(graph: &Graph, decision: &Decision, cell: &Cell, topic: &Topic) -> Question {
    let filled: Vec<_> = decision.standing().filter(|it| in_cell(graph, it, cell.row).next().is_some()).collect();
    let is_open = |cell: &Cell| !graph.is_empty_cell(cell) && filled.iter().all(|it| it.id != cell.option);
    let open: Vec<_> = decision.standing().map(|it| Cell::new(&it.id, cell.row)).filter(is_open).collect();
    let none = if cell.row == Row::Lasts { "As long as I need" } else { "Nothing" };
    let mut choices = vec![Choice::new(none, Action::MarkEmpty(vec![cell.clone()]))];
    if open.len() > 1 {
        let which = if filled.is_empty() { "any of them" } else { "the rest either" };
        choices.push(Choice::new(format!("{none}, for {which}"), Action::MarkEmpty(open.clone())));
    }
    match filled[..] {
        _ if filled.iter().any(|it| it.id == cell.option) => {}
        [] => choices.push(Choice::new("The same for all, so leave it out", Action::MarkEmpty(open))),
        [other] => {
            let shared = in_cell(graph, other, cell.row).filter_map(|figure| also_for(graph, figure, &cell.option));
            choices
                .push(Choice::new(format!("The same as {}", name(graph, &other.id)), Action::Place(shared.collect())));
        }
        _ => {}
    }
    if let Some(option) = decision.option(&cell.option).filter(|_| cell.row == Row::MoneyIn) {
        let paid = in_cell(graph, option, Row::UpFront)
            .filter(|it| it.line_kind() == Some(LineKind::Cost) && it.each().is_none())
            .take(3);
        choices.extend(paid.map(|figure| {
            let deposit =
                Action::Place(vec![Placing { besides: true, ..Placing::of(graph, figure, LineKind::Deposit) }]);
            Choice::new(format!("The {} is a deposit that comes back", the_figure(figure)), deposit)
        }));
    }
    let (kind, text) = match topic {
        Topic::Blank(_) => {
            let text = format!(
                "I have no figure under {} for {}. Is there none?",
                quoted(cell.row.name()),
                name(graph, &cell.option)
            );
            (QuestionKind::Confirm, text)
        }
        _ => (QuestionKind::Unknown, cell_text(graph, decision, cell)),
    };
    let reason = "Each option is asked the same, so that they are compared like for like.";
    Question::new(kind, &cell.option, topic.clone(), text, reason).offering(choices)
}

/// A placed figure, for one more option.
fn also_for(graph: &Graph, figure: &Node, option: &NodeId) -> Option<Placing> {
    let mut placing =
        Placing { of: figure.base().cloned(), besides: true, ..Placing::of(graph, figure, figure.line_kind()?) };
    placing.options.push(option.clone());
    Some(placing)
}

/// Another option's count or chance is offered for a click, and never assumed.
pub(super) fn about_factor(graph: &Graph, decision: &Decision, figure: &Node, kind: LineKind) -> Option<Question> {
    let (sum, topic) = (the_figure(figure), Topic::Factor { figure: figure.id.clone(), kind });
    let has_factors = |option: &&Node| {
        decision.option(&option.id).is_some_and(|it| it.figures.iter().any(|line| line.node == figure.id))
    };
    let option = owners(graph, figure).find(|it| !has_factors(it))?;
    let whose = name(graph, &option.id);
    let text = match kind {
        LineKind::Chance => {
            format!("With {whose}, how likely is the loss of {sum} over the whole time, as a percentage?")
        }
        LineKind::Interest => format!("What is the yearly interest rate on the loan of {sum}?"),
        LineKind::Term => format!("Over how long would the loan of {sum} be repaid?"),
        // "$12 a month per user" has its period already.
        _ if figure.amount.as_ref()?.per >= Some(Period::Week) => {
            format!("With {whose}, at {sum}, how many {}s would there be?", counted_in(figure)?)
        }
        _ => format!(
            "With {whose}, at {sum}, how many {}s would there be: in all, or each week, month or year?",
            counted_in(figure)?
        ),
    };
    let factors_of = |line: &super::Counted| {
        let is_alike = graph.node(&line.node).is_some_and(|it| counted_in(it) == counted_in(figure));
        let factors = line.factors.iter().filter_map(|id| graph.node(id));
        let factors: Vec<_> =
            factors.filter(|it| is_alike && it.line_kind() == Some(kind) && it.base().is_none()).collect();
        Some(factors).filter(|it| !it.is_empty())
    };
    let reason = "It cannot be added to the other figures without that.";
    let Some(known) = decision.options.iter().flat_map(|it| &it.figures).find_map(factors_of) else {
        return Some(Question::new(QuestionKind::Unknown, &figure.id, topic, text, reason));
    };
    let told = listed(known.iter().map(|it| figure_text(it)), "and");
    let same = Action::Place(known.iter().filter_map(|it| also_for(graph, it, &option.id)).collect());
    let question =
        Question::new(QuestionKind::Confirm, &figure.id, topic, format!("{text} Is it {told} again?"), reason);
    Some(question.offering([Choice::new("Yes, the same", same)]))
}
