//! Ties each sum of money to an option and a role. Code finds the sums and does the arithmetic; the model only says
//! whose a sum is and which way it counts.

use super::{
    ground,
    judge::Judge,
    prompt::{self, brief},
    tokens::likeliest,
    workbench::Workbench,
};
use crate::{
    graph::{Change, Chore, Graph, Kind, LineKind, Node, Relationship, Role, Topic},
    log::Investigation,
    model::ModelError,
    quantity::{self, Amount, Quantity},
    source::{Asked, words::shorten},
};

/// A role must be this likely, and an option this far ahead of the next in log odds. Otherwise the sum is left out of
/// the comparison until the person places it.
const LIKELY_ROLE: f64 = 0.25;
const CLEAR_LEAD: f64 = 1.5;
/// With more options than this, the person places every sum.
const MOST_OPTIONS: usize = 6;

/// The figures that neither the model nor the person has placed yet. Where code asks the questions, the person places
/// every figure.
pub(super) fn unplaced(graph: &Graph) -> impl Iterator<Item = &Node> {
    graph.of_kind(Kind::Metric).filter(|figure| {
        graph.aim().is_none()
            && figure.role == Some(Role::Neither)
            && figure.line_kind().is_none()
            && !graph.is_done(&Chore::Weigh(figure.id.clone()))
            && graph.targets(&figure.id, Relationship::AppliesTo).next().is_none()
    })
}

/// Places `first`, and the other figures from the same answer.
pub(super) async fn place(
    judge: &Judge,
    investigation: &Investigation,
    bench: &mut Workbench<'_>,
    first: &Node,
) -> Result<(), ModelError> {
    judge.doing("Placing the figures");
    let graph = bench.graph;
    let said =
        |figure: &Node| figure.sources.first().and_then(|source| investigation.contribution(&source.contribution_id));
    let Some(answer) = said(first) else { return Ok(()) };
    let is_short = answer.text.len() <= super::PART_BYTES;
    let figures: Vec<_> =
        unplaced(graph).filter(|it| it.id == first.id || (is_short && said(it) == Some(answer))).collect();
    // A bare "£900" means something only beside its question, but a question that names every option misleads.
    let is_specific =
        |asked: &&Asked| matches!(&asked.topic, Topic::Unknown(id) if graph.decision().is_none_or(|it| it.id != *id));
    let asked = answer.answering.as_ref().filter(is_specific).map(|asked| brief(&asked.text) + " ").unwrap_or_default();
    let context = asked + &shorten(if is_short { &answer.text } else { &first.label }, super::PART_BYTES);
    let options: Vec<_> = graph.of_kind(Kind::Option).collect();
    let labels: Vec<_> = options.iter().map(|option| brief(&option.label)).collect();

    let mut roles = Vec::new();
    for figure in &figures {
        roles.push(if judge.is_spent() { Role::Neither } else { role(judge, &context, &wording(figure)).await? });
    }
    let counts = |role: &Role| matches!(role, Role::Cost | Role::Gain);
    let mut owners = Vec::new();
    for (figure, role) in figures.iter().zip(&roles) {
        owners.push(if counts(role) {
            whose(judge, &context, &figure.label, &format!("the {}", wording(figure)), &labels).await?
        } else {
            None
        });
    }
    // Two sums set against two options in one breath: "if we go, this; if not, that".
    if let ([Some(clear), unclear @ None] | [unclear @ None, Some(clear)], 2) = (&mut owners[..], options.len())
        && roles.iter().all(counts)
    {
        *unclear = Some(1 - *clear);
    }
    for ((figure, role), owner) in figures.into_iter().zip(roles).zip(owners) {
        let is_repeat = owner.is_some_and(|option| repeats(graph, figure, role, options[option]));
        let (role, owner) = if is_repeat { (Role::Neither, None) } else { (role, owner) };
        if let Some(option) = owner {
            bench.link(&figure.id, Relationship::AppliesTo, &options[option].id);
            let loose = graph.situation().map(|it| crate::graph::Edge::new(&figure.id, Relationship::Supports, &it.id));
            bench.changes.extend(loose.map(Change::RemoveEdge));
        }
        bench.changes.extend([
            Change::update(figure, |node| {
                node.role = Some(if counts(&role) && owner.is_none() { Role::Neither } else { role });
                if is_repeat {
                    node.line.get_or_insert_default().kind = Some(LineKind::Included);
                }
            }),
            Change::Done(Chore::Weigh(figure.id.clone())),
        ]);
    }
    Ok(())
}

/// Whether another answer gave this option the same sum. People repeat a price far more often than they meet it twice,
/// so it is not counted again unless they place it themselves.
fn repeats(graph: &Graph, figure: &Node, role: Role, option: &Node) -> bool {
    let said_in = |node: &Node| node.sources.first().map(|source| source.contribution_id.clone());
    let sum = |node: &Node| node.amount.clone().map(|amount| Amount { approximate: false, ..amount });
    graph.pointing_to(&option.id, Relationship::AppliesTo).any(|earlier| {
        earlier.is_live()
            && earlier.role == Some(role)
            && sum(earlier) == sum(figure)
            && said_in(earlier) != said_in(figure)
    })
}

fn as_written(figure: &Node) -> Option<Quantity> {
    quantity::parse(&figure.label).into_iter().find(|sum| Some(&sum.amount) == figure.amount.as_ref())
}

/// A figure in the person's words.
fn wording(figure: &Node) -> String {
    as_written(figure).map_or_else(|| figure.label.clone(), |sum| sum.span)
}

async fn role(judge: &Judge, words: &str, sum: &str) -> Result<Role, ModelError> {
    const ROLES: [(&str, Role); 4] =
        [("Cost", Role::Cost), ("Gain", Role::Gain), ("Spent", Role::Sunk), ("Other", Role::Neither)];
    const INSTRUCTIONS: &str = "Say what a sum of money is to the writer. Cost: a price, or money they would pay or lose. Gain: money they \
        would earn or save. Spent: already paid in the past. Other: a balance, a value or someone else's money.";
    const EXAMPLES: &[(&str, &str)] = &[
        ("\"We could patch the kiln for £300 or rent one.\"\nSum: £300", "Cost"),
        ("\"The gallery pays £900 for a set.\"\nSum: £900", "Gain"),
        ("\"I put £1,200 into it two years ago.\"\nSum: £1,200", "Spent"),
        ("\"A better kiln would save £30 a month.\"\nSum: £30 a month", "Gain"),
        ("\"There's £4,000 in the club account.\"\nSum: £4,000", "Other"),
        ("\"Without the fair we miss out on £3k a year.\"\nSum: £3k a year", "Cost"),
    ];
    let messages = prompt::shown(INSTRUCTIONS, EXAMPLES, prompt::fill("\"{0}\"\nSum: {1}", &[words, sum]));
    let chances = judge.choose(messages, &ROLES.map(|(label, _)| label)).await?;
    // In a choice most sums are costs or gains, so a fair chance of one, well ahead of its opposite, is enough.
    let (cost, gain, best) = (chances[0], chances[1], likeliest(&chances));
    // A salary counted as a cost turns the leaning round, so a cost must survive being asked the other way.
    let question = prompt::fill("Reply: \"{0}\"\nWould they Pay, Lose, Earn or Save the {1}?", &[words, sum]);
    let ways = judge.choose(prompt::closed(question), &["Pay", "Lose", "Earn", "Save"]).await?;
    let surely_comes_in = ways[2] + ways[3] > 0.9995;
    Ok(match ROLES[best].1 {
        Role::Sunk if chances[best] > 0.5 => Role::Sunk,
        _ if surely_comes_in && gain > cost / 5.0 && gain >= LIKELY_ROLE / 2.0 => Role::Gain,
        _ if surely_comes_in => Role::Neither,
        _ if cost >= LIKELY_ROLE && cost > 1.25 * gain => Role::Cost,
        _ if gain >= LIKELY_ROLE && gain > 2.0 * cost => Role::Gain,
        _ => Role::Neither,
    })
}

/// Whether `words` have a word of this option's that not every option has.
fn names(words: &str, option: &str, options: &[String]) -> bool {
    let has = |text: &str, word: &str| ground::unsaid_words(text, word).is_empty();
    ground::unsaid_words("", option)
        .iter()
        .any(|word| has(words, word) && !options.iter().all(|other| has(other, word)))
}

/// Whether `words` name an option, and not the one that `figure` belongs to. Then a different sum is no conflict.
pub(super) fn is_of_another_option(graph: &Graph, figure: &Node, words: &str) -> bool {
    graph.targets(&figure.id, Relationship::AppliesTo).next().is_some_and(|own| {
        let options: Vec<_> =
            graph.of_kind(Kind::Option).take(MOST_OPTIONS).map(|option| option.label.clone()).collect();
        !names(words, &own.label, &options) && options.iter().any(|option| names(words, option, &options))
    })
}

/// The place among `options` of the one that `thing` belongs to, going by the whole `reply` and by its own `words`.
/// Each option is asked about alone: given a lettered list, a small model goes by position.
pub(super) async fn whose(
    judge: &Judge,
    reply: &str,
    words: &str,
    thing: &str,
    options: &[String],
) -> Result<Option<usize>, ModelError> {
    if options.len() > MOST_OPTIONS || judge.is_spent() {
        return Ok(None);
    }
    let views = [
        (reply, "Reply: \"{0}\"\nDoes {1} apply if they choose \"{2}\"? Yes or No."),
        (words, "Reply: \"{0}\"\nIs {1} the price of the option \"{2}\"? Yes or No."),
    ];
    // "Waiting would cost…" names its option, which is worth as much as a clear lead.
    let names = |option: &String| names(words, option, options);
    let mut odds: Vec<_> = options.iter().map(|option| if names(option) { CLEAR_LEAD } else { 0.0 }).collect();
    for (text, template) in views {
        for (option, odds) in options.iter().zip(&mut odds) {
            let chances =
                judge.choose(prompt::closed(prompt::fill(template, &[text, thing, option])), &["Yes", "No"]).await?;
            *odds += (chances[0] / chances[1]).ln();
        }
    }
    let best = likeliest(&odds);
    // Words that name no option leave the model guessing, so it must be surer.
    let is_unnamed = !options.iter().any(|option| self::names(reply, option, options));
    let needed = if is_unnamed { 2.0 * CLEAR_LEAD } else { CLEAR_LEAD };
    let leads = odds.iter().enumerate().all(|(place, other)| place == best || odds[best] - other >= needed);
    // Where the words name one option and the model picks another, the person says which.
    let names_another = !names(&options[best]) && options.iter().any(names);
    Ok((leads && !names_another).then_some(best))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_option_is_named_only_by_a_word_that_sets_it_apart() {
        let options = ["Install a heat pump".to_owned(), "Install an oil boiler".to_owned()];
        let named = |words| options.each_ref().map(|option| names(words, option, &options));
        assert_eq!(named("The pump would use £1,900 a year"), [true, false]);
        assert_eq!(named("Installing it costs £500"), [false, false]);
    }
}
