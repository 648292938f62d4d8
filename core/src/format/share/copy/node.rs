//! One version of a node, as it is shared.

use super::Copier;
use crate::{
    format::share::{GAP, words::Author},
    graph::{Advice, Asks, Kind, Line, LineKind, Node, Origin, Status},
    log::Cause,
    source::Source,
};

impl<'a> Copier<'a> {
    /// Hides the struck words of a node that are in no contribution.
    pub(super) fn hide_what_has_no_span(&mut self, node: &Node, cause: &Cause) {
        // What the engine withdrew by itself is left out, but is no secret.
        if self.struck.graph.node(&node.id).is_some_and(|now| now.status == Status::Withdrawn) {
            return;
        }
        let label = Some(&node.label).filter(|_| !self.struck.stands(node, |it| &it.label));
        let value = node.value.as_ref().filter(|_| !self.struck.stands(node, |it| &it.value));
        if *cause == Cause::Imported {
            label.into_iter().chain(value).for_each(|text| self.words.hide(text));
        } else if let (Some(name), Kind::Option | Kind::Explanation) = (label, node.kind) {
            self.words.hide_name(name);
        }
        if let Some(sum) = node.amount.as_ref().filter(|_| !self.struck.stands(node, |it| &it.amount)) {
            [sum.low, sum.high].iter().for_each(|value| self.words.hide(&value.to_string()));
        }
    }

    /// A node that is no longer shown is left empty in its place, so that the steps around it fold and read as they did.
    pub(super) fn node(&mut self, node: &'a Node) -> Node {
        let (struck, now) = (self.struck, self.struck.present(node));
        let author = author(node);
        let mut prose = |text: &Option<String>, author, stands: bool| {
            // The model's words are checked even if they are not shared, since later text may repeat them.
            let is_checked = stands || node.origin == Origin::Engine;
            text.clone().filter(|text| is_checked && self.words.is_safe(text, author) && stands)
        };
        let has_label = struck.stands(node, |it| &it.label);
        prose(&Some(node.label.clone()).filter(|_| !has_label), author, false);
        // A trial is described in the adviser's words.
        let describer = if node.asks == Some(Asks::Trial) { Author::Model } else { author };
        let description = prose(&Some(node.description.clone()), describer, struck.stands(node, |it| &it.description));
        let question = prose(&node.question, author, struck.stands(node, |it| &it.question));
        let check = prose(&node.check, Author::Model, struck.stands(node, |it| &it.check));
        let label = if has_label { self.wording(&node.label, author, node) } else { GAP.into() };
        let has_value = struck.stands(node, |it| &it.value);
        let value = node
            .value
            .as_ref()
            .map(|value| if has_value { self.wording(value, Author::Model, node) } else { GAP.into() });
        let has_sum = match (&node.amount, node.kind) {
            // A question's amount is worked out from the figures.
            (Some(sum), Kind::Unknown) => now.is_some() && self.words.is_safe(&sum.to_string(), Author::Code),
            _ if now.is_some_and(|now| now.is_live() && now.amount == node.amount) => true,
            _ => label == node.label && struck.stands(node, |it| &it.amount),
        };
        let is_quoted = |source: &&Source| self.cuts.span(source).is_some() || struck.stands(node, |it| &it.sources);
        let sources: Vec<_> = node.sources.iter().filter(is_quoted).collect();

        let counts = node.is_live() && node.line_kind().is_some_and(|kind| kind != LineKind::Aside);
        let is_altered = (&label, &value, &question) != (&node.label, &node.value, &node.question)
            || (node.kind == Kind::Explanation && check != node.check);
        for (set, is_in) in [(&mut self.hidden_sums, counts && !has_sum), (&mut self.altered, is_altered)] {
            _ = if is_in { set.insert(&node.id) } else { set.remove(&node.id) };
        }
        self.words.hides_sums = !self.hidden_sums.is_empty();
        Node {
            id: self.id(&node.id),
            kind: node.kind,
            status: struck.graph.node(&node.id).filter(|it| !it.is_shown()).unwrap_or(node).status,
            added: node.added.iter().filter(|words| label == node.label || label.contains(*words)).cloned().collect(),
            label,
            description: description.unwrap_or_default(),
            origin: node.origin,
            value: now.and(value),
            polarity: node.polarity.filter(|_| has_value && struck.stands(node, |it| &it.polarity)),
            sources: sources.into_iter().map(|source| self.source(source)).collect(),
            question,
            check,
            parked: now.and(node.parked),
            amount: node.amount.clone().filter(|_| has_sum),
            role: now.and(node.role),
            flagged: now.is_some() && node.flagged,
            asks: node.asks,
            line: node.line.as_ref().filter(|_| now.is_some() && has_sum).map(|line| self.line(line, node)),
            advice: now.and(node.advice.as_ref()).map(|Advice { rank, fits, against }| Advice {
                rank: *rank,
                fits: self.ids(fits),
                against: self.ids(against),
            }),
        }
    }

    /// The terms of a figure were read from its words, and an edit may have been made to be rid of them.
    fn line(&mut self, Line { kind, guess, each, start_months, term_months, of }: &Line, node: &Node) -> Line {
        let stands = self.struck.stands(node, |it| &it.line);
        Line {
            kind: *kind,
            guess: *guess,
            each: each.as_ref().map(|word| self.words.blank(word, Author::Model)),
            start_months: start_months.filter(|_| stands),
            term_months: term_months.filter(|_| stands),
            of: self.some_id(of),
        }
    }

    /// Wording that was lifted from a quote is lifted again from what is left of it. A node can outlast the quote.
    fn wording(&mut self, wording: &'a str, author: Author, node: &'a Node) -> String {
        let mut lifted = node.sources.iter().rev().filter_map(|source| {
            Some((self.cuts.span_of(wording, source)?, self.cuts.cuts.get(&source.contribution_id)))
        });
        let shared = match (lifted.next(), self.wordings.remove(&(&node.id, wording))) {
            (Some((span, Some(cut))), _) if cut.touches(&span) => cut.text[cut.moved(&span)].into(),
            (Some(_), _) => wording.into(),
            (None, Some(as_before)) => as_before,
            (None, None) => self.words.blank(wording, author),
        };
        self.wordings.insert((&node.id, wording), shared.clone());
        shared
    }

    pub(super) fn source(&mut self, source: &Source) -> Source {
        let Source { contribution_id, quote, start } = source;
        let (quote, start) = match (self.cuts.span(source), self.cuts.cuts.get(contribution_id)) {
            (Some(span), Some(cut)) => (cut.text[cut.moved(&span)].into(), Some(cut.moved(&span).start)),
            (Some(_), None) => (quote.clone(), *start),
            (None, _) => (self.words.blank(quote, Author::Model), None),
        };
        Source { contribution_id: contribution_id.clone(), quote, start }
    }
}

/// Who worded the label of a node, if the person did not.
fn author(node: &Node) -> Author {
    if node.asks.is_some_and(|asks| asks != Asks::FollowUp) { Author::Code } else { Author::Model }
}
