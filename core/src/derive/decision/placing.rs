//! Asks whose a figure is, and what, with buttons. A guess from the figure's form is only ever offered for a click.

use super::{
    Decision, Obstacle, Uncountable, kinds, unplaced,
    worksheet::{figure_text, meaning, the_figure},
};
pub use crate::control::Placing;
use crate::{
    ContributionId,
    control::Action,
    derive::question::{Choice, Question, QuestionKind},
    figures::other_words,
    graph::{Graph, Kind, LineKind, Node, Relationship, Role, Topic},
    quantity::Unit,
    source::words::{capitalised, content, listed, named_alone, quoted, shorten},
};

/// The most options, or other figures, that one question offers as buttons.
pub(super) const MOST_OFFERED: usize = 8;

impl Placing {
    /// `figure` as this kind of line, for the options that it has.
    pub fn of(graph: &Graph, figure: &Node, kind: LineKind) -> Self {
        let options = owners(graph, figure).filter(|_| kind.role() != Role::Limit && kind != LineKind::Horizon);
        let options = options.map(|it| it.id.clone()).collect();
        Self { figure: figure.id.clone(), kind: Some(kind), options, less: figure.is_saving(), ..Self::default() }
    }

    pub(super) fn button(self, label: impl AsRef<str>) -> Choice {
        Choice::new(capitalised(label.as_ref()), Action::Place(vec![self]))
    }
}

pub(super) fn owners<'a>(graph: &'a Graph, figure: &'a Node) -> impl Iterator<Item = &'a Node> {
    graph.targets(&figure.id, Relationship::AppliesTo).filter(|it| it.kind == Kind::Option)
}

fn said_in(figure: &Node) -> Option<&ContributionId> {
    figure.sources.first().map(|source| &source.contribution_id)
}

/// The next question about a figure that is not placed: whether the guesses are right, then whose it is, then what.
pub(in crate::derive) fn question(graph: &Graph, decision: &Decision) -> Option<Question> {
    let waiting = || unplaced(graph).filter(|figure| !graph.was_asked(&Topic::Place(figure.id.clone())));
    let first = waiting()
        .next()
        .filter(|_| matches!(decision.obstacle, Some(Obstacle::Uncountable(Uncountable::Unplaced(_)))))?;
    let together = waiting().filter(|figure| said_in(figure) == said_in(first)).take(MOST_OFFERED);
    let guesses: Vec<_> = together.filter_map(|figure| Some((figure, guess(graph, figure)?))).collect();
    Some(if guesses.is_empty() { about(graph, decision, first) } else { check(graph, guesses) })
}

/// What a figure seems to be, going by the question that it answered and the option that its words name.
fn guess(graph: &Graph, figure: &Node) -> Option<Placing> {
    let kind = figure.line.as_ref()?.guess.filter(|_| !graph.was_asked(&Topic::Guess(figure.id.clone())))?;
    // Whether a limit is a ceiling or a floor, and on what, is always asked.
    (kind.role() != Role::Limit).then_some(())?;
    let mut placing = Placing { of: figure.base().cloned(), ..Placing::of(graph, figure, kind) };
    if kind.needs_option() && placing.options.is_empty() {
        let options: Vec<_> = graph.of_kind(Kind::Option).take(MOST_OFFERED).collect();
        let labels: Vec<_> = options.iter().map(|option| option.label.as_str()).collect();
        placing.options.push(options[named_alone(&other_words(figure), &labels)?].id.clone());
    }
    // Beside an earlier sum of its sort, it could be a correction or a further cost.
    let is_the_first = earlier_alike(graph, figure, &placing).next().is_none();
    (is_the_first || is_told_again(graph, figure, &placing)).then_some(placing)
}

/// The sums of its sort that its options were given in other words.
fn earlier_alike<'a>(graph: &'a Graph, figure: &'a Node, placing: &'a Placing) -> impl Iterator<Item = &'a Node> {
    let form = |node: &Node| (node.amount.as_ref().map(|it| it.per.is_some()), node.each().is_some());
    let kind = placing.kind.filter(|kind| !kind.is_factor());
    let earlier = placing.options.iter().flat_map(|option| graph.pointing_to(option, Relationship::AppliesTo));
    earlier.filter(move |it| {
        kind.is_some() && it.line_kind() == kind && said_in(it) != said_in(figure) && form(it) == form(figure)
    })
}

fn is_told_again(graph: &Graph, figure: &Node, placing: &Placing) -> bool {
    let sum = |node: &Node| node.amount.as_ref().map(|it| (it.low, it.high, it.per));
    earlier_alike(graph, figure, placing).any(|it| sum(it) == sum(figure))
}

fn check(graph: &Graph, guesses: Vec<(&Node, Placing)>) -> Question {
    let told = guesses.chunk_by(|a, b| a.1.options == b.1.options).map(|run| {
        let lines = run.iter().filter_map(|(figure, placing)| {
            let what = meaning(graph, figure, placing.kind?, placing.of.as_ref());
            let again =
                if is_told_again(graph, figure, placing) { " that you gave before, so it counts once" } else { "" };
            Some(format!("{} is {what}{again}", figure_text(figure)))
        });
        let whose = listed(run[0].1.options.iter().map(|id| quoted(graph.label(id))), "and");
        let lines = listed(lines, "and");
        if whose.is_empty() { format!("{}.", capitalised(&lines)) } else { format!("For {whose}, {lines}.") }
    });
    // Other words can change what a figure means, as in "£200 more than that".
    let says_more = guesses.iter().any(|(figure, _)| !content(&other_words(figure)).is_empty());
    let words: Vec<_> = guesses.iter().map(|(figure, _)| figure.label.as_str()).collect();
    let said = if says_more { format!("You said {}. ", quoted(&words.join(" "))) } else { String::new() };
    let text = format!("Have I got this right? {said}{}", told.collect::<Vec<_>>().join(" "));
    let first = guesses[0].0.id.clone();
    let reason = "Nothing goes into the sums on my guess alone.";
    let placings: Vec<_> = guesses.into_iter().map(|(_, placing)| placing).collect();
    let unplace = |placing: &Placing| Placing { kind: None, of: None, ..placing.clone() };
    let no = Choice::new("No, ask me about each", Action::Place(placings.iter().map(unplace).collect()));
    let question = Question::new(QuestionKind::Confirm, &first, Topic::Guess(first.clone()), text, reason);
    Question { ways_out: Vec::new(), ..question }
        .offering([Choice::new("Yes, that’s right", Action::Place(placings)), no])
}

/// Whose a figure is or, once that is known, what.
pub fn about(graph: &Graph, decision: &Decision, figure: &Node) -> Question {
    let (sum, said) = (the_figure(figure), quoted(&figure.label));
    let [usual, rarer] = kinds::for_its_option(graph, decision, figure);
    let whose = listed(owners(graph, figure).take(MOST_OFFERED).map(|it| quoted(&it.label)), "and");
    let bare = Placing { figure: figure.id.clone(), ..Placing::default() };
    let is_limit = figure.line.as_ref().and_then(|line| line.guess).is_some_and(|guess| guess.role() == Role::Limit);
    let (text, mut choices) = if is_limit {
        let hint = " If it is what must be left of your savings, and no button says so, type how much you have.";
        let hint = if figure.amount.as_ref().is_some_and(|it| it.per.is_none()) { hint } else { "" };
        (format!("You said {said}. What sort of limit is the {sum}?{hint}"), Vec::new())
    } else if whose.is_empty() {
        let options = decision.options.iter().map(|option| option.id.clone());
        let each = options.clone().take(MOST_OFFERED).map(|option| {
            let label = format!("For {}", quoted(&shorten(graph.label(&option), 60)));
            Placing { options: vec![option], ..bare.clone() }.button(label)
        });
        let all = Placing { options: options.collect(), ..bare.clone() }.button("For all of them alike");
        (format!("You said {said}. Which option is the {sum} for?"), each.chain([all]).collect())
    } else {
        let is_a_share = figure.amount.as_ref().is_some_and(|it| it.unit == Some(Unit::Percent));
        let hint = if is_a_share { " If it is a share of a sum that you have not given, type that sum." } else { "" };
        (format!("You said {said}. For {whose}, what is the {sum}?{hint}"), usual)
    };
    choices.extend(kinds::with_no_option(graph, decision, figure).into_iter().filter(|_| whose.is_empty()));
    choices.extend((is_limit || !whose.is_empty()).then(|| {
        bare.button(if is_limit { "It is no limit, but an option’s figure" } else { "It is not for that option" })
    }));
    choices.push(Placing::of(graph, figure, LineKind::Aside).button("Leave it out of the sums"));
    let reason = "There is no leaning while a figure that you gave is uncounted.";
    let mut question = Question::new(QuestionKind::Confirm, &figure.id, Topic::Place(figure.id.clone()), text, reason);
    question.ways_out.splice(..0, rarer.into_iter().filter(|_| !whose.is_empty()));
    question.offering(choices)
}
