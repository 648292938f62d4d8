//! Finds the figures in the person's words, each with its terms and with its own share of its clause.

use crate::{
    graph::{Line, Node},
    quantity::{self, Amount, Quantity, Unit},
    source::{Span, clauses, trimmed},
};

/// Where the words of one figure are likely to end and those of the next to begin, best first.
const JOINS: [&str; 5] = [" or ", ", ", " and ", " plus ", " with "];

#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    /// The shares of a clause's figures do not overlap, and together they hold all of it.
    pub span: Span,
    /// The words of the number itself, with its terms.
    pub words: Vec<Span>,
    pub amount: Amount,
    pub line: Line,
}

/// Whether an amount is money, or a bare number that may be.
pub fn could_be_money(amount: &Amount) -> bool {
    matches!(amount.unit, None | Some(Unit::Currency(_)))
}

/// Where nobody asked for a sum, a bare number is taken for money only when it is large, like "40 grand".
pub fn is_money(amount: &Amount) -> bool {
    could_be_money(amount) && (amount.unit.is_some() || amount.high >= 1000.into())
}

/// The `wanted` figures in a part of `text`, in order.
pub fn find(text: &str, part: &Span, wanted: impl Fn(&Amount) -> bool) -> Vec<Figure> {
    let within = clauses(text.get(part.clone()).unwrap_or_default()).into_iter();
    within.flat_map(|clause| in_clause(text, part.start + clause.start..part.start + clause.end, &wanted)).collect()
}

/// `text` with spaces in place of the figures' own words, which name no option: "£8 a month" is not about "Pixel 8".
pub fn blanked<'a>(text: &str, figures: impl IntoIterator<Item = &'a Figure>) -> String {
    let mut rest = text.to_owned();
    for figure in figures {
        let thing = figure.line.each.as_ref().zip(figure.words.last()).and_then(|(each, own)| {
            let at = own.end + text.get(own.end..figure.span.end)?.to_ascii_lowercase().find(each)?;
            Some(at..at + each.len())
        });
        for span in figure.words.iter().cloned().chain(thing) {
            rest.replace_range(span.clone(), &" ".repeat(span.len()));
        }
    }
    rest
}

/// What the words of a figure's node say besides the figure.
pub fn other_words(figure: &Node) -> String {
    let is_it = |amount: &Amount| figure.amount.as_ref().is_some_and(|own| own.low == amount.low);
    blanked(&figure.label, &find(&figure.label, &(0..figure.label.len()), is_it))
}

fn in_clause(text: &str, clause: Span, wanted: impl Fn(&Amount) -> bool) -> Vec<Figure> {
    let words = &text[clause.clone()];
    let all = quantity::parse(words);
    let terms_of = |sum: &Quantity| {
        let recurs = sum.amount.per.is_some() || could_be_money(&sum.amount);
        [sum.start(words), sum.term(words)].map(|term| term.filter(|_| recurs))
    };
    let terms: Vec<_> = all.iter().flat_map(terms_of).flatten().map(|(_, range)| range).collect();
    let is_a_term = |it: &Quantity| {
        !could_be_money(&it.amount) && terms.iter().any(|term| term.start < it.range.end && it.range.start < term.end)
    };
    let found: Vec<_> = all.iter().filter(|it| wanted(&it.amount) && !is_a_term(it)).collect();
    let cut = |pair: &[&Quantity]| {
        let (from, to) = (pair[0].range.end, pair[1].range.start);
        let join = JOINS
            .iter()
            .find_map(|join| words.get(from..to)?.rfind(join).map(|at| at + usize::from(join.starts_with(','))));
        join.map_or(to, |at| from + at)
    };
    let cuts: Vec<_> = [0].into_iter().chain(found.windows(2).map(cut)).chain([words.len()]).collect();
    let shifted = |range: &Span| clause.start + range.start..clause.start + range.end;
    let figure = |(sum, ends): (&&Quantity, &[usize])| {
        let [start, term] = terms_of(sum);
        let each = sum.each(words).filter(|_| could_be_money(&sum.amount));
        // The word that makes it rough, as in "about £40", is part of the number.
        let before = words[..sum.range.start].trim_end();
        let lead = before.rsplit(' ').next().filter(|_| sum.amount.approximate).map(|word| before.len() - word.len());
        let own = lead.unwrap_or(sum.range.start).max(ends[0])..sum.range.end;
        Figure {
            span: trimmed(text, shifted(&(ends[0]..ends[1]))),
            words: [&start, &term].into_iter().flatten().map(|(_, range)| range).chain([&own]).map(shifted).collect(),
            amount: sum.amount.clone(),
            line: Line {
                each,
                start_months: start.map(|it| it.0),
                term_months: term.map(|it| it.0),
                ..Line::default()
            },
        }
    };
    found.iter().zip(cuts.windows(2)).map(figure).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_figure_has_its_own_words_and_a_term_is_no_figure_of_its_own() {
        let text = "It is £1,500 down, then £320 a month for 48 months or 9p a mile.";
        let found = find(text, &(0..text.len()), |_| true);
        let told: Vec<_> =
            found.iter().map(|it| (&text[it.span.clone()], it.line.term_months, it.line.each.as_deref())).collect();
        let expected = [
            ("It is £1,500 down,", None, None),
            ("then £320 a month for 48 months", Some(48), None),
            ("or 9p a mile.", None, Some("mile")),
        ];
        assert_eq!(told, expected);
    }
}
