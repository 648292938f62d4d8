//! Picks the few nodes worth a model call, so that a turn takes as long on a large graph as on a small one.
//!
//! Shared spelling only orders the candidates. What an answer means for them is still the model's to judge.

use std::collections::{HashMap, HashSet};

use super::{checks::Check, judge::Judge, prompt::brief, standing::Standing};
use crate::{
    graph::Node,
    model::ModelError,
    source::words::{is_grammar, stems, words},
};

/// How many nodes a reply is held against, for one check.
const MOST: usize = 4;

/// Which nodes some words are held against.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Reach {
    /// The closest few, whatever their words.
    Closest,
    /// The same, but once the check plainly holds of one, only those that share a word.
    UntilFound,
    /// Only those that share a word.
    SharingAWord,
}

/// The nodes of which a check may hold.
pub(super) struct Shortlist<'a> {
    /// Each with how the check stands for all the words, likeliest first.
    pub likeliest: Vec<(&'a Node, Standing)>,
    /// Whether some nodes were left out of the comparison.
    pub is_partial: bool,
}

impl<'a> Shortlist<'a> {
    /// These calls all have the reply as their prefix, so the server reads it once.
    pub async fn of(
        judge: &Judge,
        check: &Check,
        reply: &str,
        nodes: &[&'a Node],
        reach: Reach,
    ) -> Result<Self, ModelError> {
        if reply.is_empty() {
            return Ok(Self { likeliest: Vec::new(), is_partial: false });
        }
        let is_near = |node: &Node| share_a_word(reply, &node.statement());
        let in_reach: Vec<_> =
            nodes.iter().copied().filter(|node| reach != Reach::SharingAWord || is_near(node)).collect();
        let mut likeliest: Vec<(_, Standing)> = Vec::new();
        for node in closest(reply, &in_reach, Node::statement, MOST) {
            let is_found = reach == Reach::UntilFound && likeliest.iter().any(|(_, it)| it.is_emphatic());
            if !is_found || is_near(node) {
                likeliest.push((node, judge.check(check, &[reply, &brief(&node.statement())]).await?));
            }
        }
        let is_partial = likeliest.len() < nodes.len();
        likeliest.retain(|(_, standing)| standing.is_worth_a_look);
        likeliest.sort_by(|a, b| b.1.lead.total_cmp(&a.1.lead));
        Ok(Self { likeliest, is_partial })
    }

    /// Those of which the check more likely holds than not.
    pub fn likely(&self) -> impl Iterator<Item = &'a Node> {
        self.likeliest.iter().filter(|(_, standing)| !standing.is_no()).map(|(node, _)| *node)
    }
}

/// How the words of a text begin, other than English ones that turn up on any subject.
pub(super) fn beginnings(text: &str) -> HashSet<String> {
    const COMMON: &str = "what how when where who why would will can could should if or so not no yes from by about than then \
        much many more all just up out";
    let is_telling = |word: &String| !is_grammar(word) && !COMMON.split(' ').any(|common| common == word);
    words(text).filter(is_telling).map(|word| word.trim_end_matches('s').chars().take(4).collect()).collect()
}

pub(super) fn share_a_word(a: &str, b: &str) -> bool {
    !beginnings(a).is_disjoint(&beginnings(b))
}

/// Each candidate's share of rare words with `text`. A word that every candidate has counts for little.
pub(super) fn closeness(text: &str, candidates: &[String]) -> Vec<f64> {
    let wanted: HashSet<_> = stems(text).collect();
    let shared: Vec<Vec<_>> = candidates
        .iter()
        .map(|candidate| {
            let mut shared: Vec<_> = stems(candidate).filter_map(|stem| wanted.get(&stem)).collect();
            shared.sort();
            shared.dedup();
            shared
        })
        .collect();
    let mut holders: HashMap<_, f64> = HashMap::new();
    shared.iter().flatten().for_each(|stem| *holders.entry(stem).or_default() += 1.0);
    // Short words are common in any text, however few of these candidates hold them.
    let weight =
        |stem: &&String| (1.0 + candidates.len() as f64 / holders[stem]).ln() * (stem.chars().count() as f64).powi(2);
    shared.iter().map(|stems| (stems.iter().map(weight).sum::<f64>() * 1e3).round()).collect()
}

/// The `most` candidates closest to `text`, closest first. Of equals, the later comes first.
pub(super) fn closest<T: Copy>(text: &str, candidates: &[T], wording: impl Fn(T) -> String, most: usize) -> Vec<T> {
    let closeness = closeness(text, &candidates.iter().map(|&it| wording(it)).collect::<Vec<_>>());
    let mut order: Vec<_> = (0..candidates.len()).rev().collect();
    order.sort_by(|&a, &b| closeness[b].total_cmp(&closeness[a]));
    order.into_iter().take(most).map(|place| candidates[place]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_shared_in_any_form_but_grammar_is_not() {
        let shares = |reply| share_a_word(reply, "The club owns its glazed 2 TB drive");
        assert_eq!(["we own it", "new glazing", "11 TB", "It is the end"].map(shares), [true, true, true, false]);
    }

    #[test]
    fn a_rare_shared_word_beats_many_common_ones() {
        let mut labels: Vec<_> =
            (0..200).map(|site| format!("Is it the case that the rent is due at site {site}?")).collect();
        labels.insert(70, "Are deliveries allowed?".into());
        let labels: Vec<_> = labels.iter().map(String::as_str).collect();
        assert_eq!(closest("it is the delivery that is fine", &labels, str::to_owned, 1), ["Are deliveries allowed?"]);
    }
}
