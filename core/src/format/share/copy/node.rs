//! One version of a node, as it is shared.

use super::Copier;
use crate::{
    format::share::{GAP, words::Author},
    graph::{Kind, Node, Origin, Role, Status},
    log::Cause,
    source::Source,
};

impl<'a> Copier<'a> {
    /// Hides the struck words of a node that are in no contribution.
    pub(super) fn hide_what_has_no_span(&mut self, node: &Node, cause: &Cause) {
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

    /// A node that was taken back is left empty in its place, so that the steps around it fold and read as they did.
    pub(super) fn node(&mut self, node: &'a Node) -> Node {
        let (struck, now) = (self.struck, self.struck.present(node));
        let mut prose = |text: &Option<String>, stands: bool| {
            // The model's words are checked even if they are not shared, since later text may repeat them.
            let is_checked = stands || node.origin == Origin::Engine;
            text.clone().filter(|text| is_checked && self.words.is_safe(text, Author::Model) && stands)
        };
        let has_label = struck.stands(node, |it| &it.label);
        prose(&Some(node.label.clone()).filter(|_| !has_label), false);
        let description = prose(&Some(node.description.clone()), struck.stands(node, |it| &it.description));
        let question = prose(&node.question, struck.stands(node, |it| &it.question));
        let check = prose(&node.check, struck.stands(node, |it| &it.check));
        let label = if has_label { self.wording(&node.label, node) } else { GAP.into() };
        let has_value = struck.stands(node, |it| &it.value);
        let value = node.value.as_ref().map(|value| if has_value { self.wording(value, node) } else { GAP.into() });
        let has_sum = match (&node.amount, node.kind) {
            // A question's amount is worked out from the figures.
            (Some(sum), Kind::Unknown) => now.is_some() && self.words.is_safe(&sum.to_string(), Author::Code),
            _ if now.is_some_and(|now| now.is_live() && now.amount == node.amount) => true,
            _ => label == node.label && struck.stands(node, |it| &it.amount),
        };
        let is_quoted = |source: &&Source| self.cuts.span(source).is_some() || struck.stands(node, |it| &it.sources);
        let sources: Vec<_> = node.sources.iter().filter(is_quoted).collect();

        let counts = node.is_live() && node.amount.is_some() && node.role.is_some_and(|role| role != Role::Neither);
        let is_altered = (&label, &value, &question) != (&node.label, &node.value, &node.question);
        for (set, is_in) in [(&mut self.hidden_sums, counts && !has_sum), (&mut self.altered, is_altered)] {
            _ = if is_in { set.insert(&node.id) } else { set.remove(&node.id) };
        }
        self.words.hides_sums = !self.hidden_sums.is_empty();
        Node {
            id: self.id(&node.id),
            kind: node.kind,
            status: now.map_or(Status::Retracted, |_| node.status),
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
        }
    }

    /// Wording that was lifted from a quote is lifted again from what is left of it.
    fn wording(&mut self, wording: &str, node: &Node) -> String {
        let mut lifted = node.sources.iter().rev().filter_map(|source| {
            Some((self.cuts.span_of(wording, source)?, self.cuts.cuts.get(&source.contribution_id)))
        });
        match lifted.next() {
            Some((span, Some(cut))) if cut.touches(&span) => cut.text[cut.moved(&span)].into(),
            Some(_) => wording.into(),
            None => self.words.blank(wording, Author::Model),
        }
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
