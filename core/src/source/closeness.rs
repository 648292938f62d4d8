//! How near two texts are in their spelling. It chooses what is worth judging, and spots a repeated wording.

use std::collections::{HashMap, HashSet};

use super::words::{content, stems};

/// Whether two short texts name one thing: all that one says, the other says too.
pub fn say_the_same(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(content);
    !a.is_empty() && !b.is_empty() && (a.is_subset(&b) || b.is_subset(&a))
}

/// Whether most of what each of two texts says, the other says too.
pub fn mostly_agree(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(content);
    2 * a.intersection(&b).count() > a.len().max(b.len())
}

/// Each candidate's share of rare words with `text`. A word that every candidate has counts for little.
fn closeness(text: &str, candidates: &[String]) -> Vec<f64> {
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
pub fn closest<T: Copy>(text: &str, candidates: &[T], wording: impl Fn(T) -> String, most: usize) -> Vec<T> {
    let closeness = closeness(text, &candidates.iter().map(|&it| wording(it)).collect::<Vec<_>>());
    let mut order: Vec<_> = (0..candidates.len()).rev().collect();
    order.sort_by(|&a, &b| closeness[b].total_cmp(&closeness[a]));
    order.into_iter().take(most).map(|place| candidates[place]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rare_shared_word_beats_many_common_ones() {
        let mut labels: Vec<_> =
            (0..200).map(|site| format!("Is it the case that the rent is due at site {site}?")).collect();
        labels.insert(70, "Are deliveries allowed?".into());
        let labels: Vec<_> = labels.iter().map(String::as_str).collect();
        assert_eq!(closest("it is the delivery that is fine", &labels, str::to_owned, 1), ["Are deliveries allowed?"]);
    }
}
