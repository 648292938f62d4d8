//! Fits each check's thresholds to a model, on examples that ship with the product.
//!
//! Small models rank true above false far better than they say yes or no, and each leans its own way. So a check's
//! scores on its examples give the point between them, and how much the two sides overlap gives the band in which
//! the person is asked. A weak model gets a wide band: it costs confirmations, not truth.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    checks::{self, Check, Marks},
    judge::Judge,
    standing::{Standing, Verdict},
};
use crate::turn::Task;

/// Scores vary by about this much with no change of meaning, so no spread is taken to be smaller.
const LEAST_SPREAD: f64 = 0.15;

/// Runtimes differ by up to about 1 in each probe's log odds. A typical yes and no that are this far apart for each
/// probe stand well clear of that.
const CLEAR_GAP: f64 = 5.0;

/// How to read one model's probabilities. Shells keep it by the model's digest and [`Calibration::edition`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Calibration {
    /// Only the checks that have been needed so far.
    checks: BTreeMap<String, Fitted>,
    /// The server gives no log probabilities, so the model is made to pick a label instead.
    pub(super) lacks_logprobs: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Fitted {
    /// For the running total after each probe.
    bands: Vec<Band>,
    right: usize,
    examples: usize,
    median_millis: u64,
}

/// One check's thresholds for one model, in log odds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Band {
    look: f64,
    likely: f64,
    sure: f64,
    typical: f64,
}

impl Band {
    fn of(scored: impl Iterator<Item = (bool, f64)> + Clone, marks: Marks) -> Self {
        let side = |wanted| {
            let mut scores: Vec<_> =
                scored.clone().filter(|(holds, _)| *holds == wanted).map(|(_, score)| score).collect();
            scores.sort_by(f64::total_cmp);
            scores
        };
        let median = |sorted: &[f64]| sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2]);
        let (noes, yeses) = (side(false), side(true));
        let mean = noes.iter().sum::<f64>() / noes.len() as f64;
        let spread =
            (noes.iter().map(|score| (score - mean) * (score - mean)).sum::<f64>() / (noes.len() - 1) as f64).sqrt();
        let at = |mark: f64| median(&noes) + mark * (median(&yeses) - median(&noes)).max(0.0);
        let sure = at(marks.likely).max(mean + marks.caution * spread.max(LEAST_SPREAD));
        let [look, likely, sure, typical] = [at(marks.look), at(marks.likely), sure, at(1.0)].map(rounded);
        Self { look, likely, sure, typical }
    }

    /// From the typical no to the typical yes.
    fn gap(self, marks: Marks) -> f64 {
        ((self.typical - self.look) / (1.0 - marks.look)).max(LEAST_SPREAD)
    }

    pub fn standing(self, score: f64, marks: Marks) -> Standing {
        let gap = self.gap(marks);
        Standing {
            lead: (score - self.likely) / gap,
            surety: (score - self.sure) / gap,
            is_worth_a_look: score >= self.look,
        }
    }
}

impl Calibration {
    /// Changes whenever the prompts or the examples do, so that a kept calibration is not used with other prompts.
    pub fn edition() -> String {
        crate::fingerprint(format!("{:?}{:?}", checks::ALL, super::prompt::closed("")).as_bytes())
    }

    pub fn is_empty(&self) -> bool {
        self.checks.is_empty()
    }

    pub(super) fn bands(&self, check: &Check) -> Option<&[Band]> {
        self.checks
            .get(check.name)
            .map(|fitted| &fitted.bands[..])
            .filter(|bands| [check.usual(), check.probes.len()].contains(&bands.len()))
    }

    /// `scored` has, for each example, whether it holds and the running total after each probe.
    pub(super) fn fit(&mut self, check: &Check, scored: &[(bool, Vec<f64>)], millis: &[u64]) -> Vec<Band> {
        let after = |probe: usize| scored.iter().map(move |(holds, totals)| (*holds, totals[probe]));
        let bands: Vec<_> = (0..scored[0].1.len()).map(|probe| Band::of(after(probe), check.marks)).collect();
        let last = bands.len() - 1;
        let right = after(last).filter(|&(holds, score)| {
            bands[last].standing(score, check.marks).verdict() == if holds { Verdict::Yes } else { Verdict::No }
        });
        let mut millis = millis.to_vec();
        millis.sort_unstable();
        let median_millis = millis.get(millis.len() / 2).copied().unwrap_or(0);
        let fitted = Fitted { bands: bands.clone(), right: right.count(), examples: scored.len(), median_millis };
        self.checks.insert(check.name.to_owned(), fitted);
        bands
    }

    /// Whether the model takes so long over a short check that a long prompt would hold a person up.
    pub fn is_slow(&self) -> bool {
        self.checks.values().any(|fitted| fitted.median_millis > 500)
    }

    /// Whether every check that an answer is sure to need has been fitted.
    pub(crate) fn is_ready_for_answers(&self) -> bool {
        checks::FOR_ANSWERS.iter().all(|check| self.bands(check).is_some())
    }

    /// How well and how fast the model reads, in plain words.
    pub fn summary(&self) -> String {
        let fitted: Vec<_> = checks::FOR_ANSWERS.iter().filter_map(|check| self.checks.get(check.name)).collect();
        let (right, all) = fitted.iter().fold((0, 0), |(right, all), it| (right + it.right, all + it.examples));
        let quality = match (100 * right).checked_div(all) {
            None => return "This model has not been checked yet.".into(),
            Some(85..) => "reads well",
            Some(70..) => "reads fairly well, and will sometimes ask you to confirm",
            Some(_) => {
                "reads poorly: it will often ask you to confirm, and will miss things. A larger one would serve you better"
            }
        };
        // A turn takes about as long as one example of each check.
        let millis: u64 = fitted.iter().map(|it| it.median_millis).sum();
        let speed = match millis.div_ceil(1000) {
            0 | 1 => "about a second".to_owned(),
            seconds => format!("about {seconds} seconds"),
        };
        format!(
            "This model {quality}. It was right and sure on {right} of {all} examples. Reading an answer should take {speed}."
        )
    }
}

/// Scores are rounded, so that a recording replays alike wherever the logarithm is computed.
pub(super) fn rounded(score: f64) -> f64 {
    (score * 1000.0).round() / 1000.0
}

/// Whether a model tells a check's examples apart so faintly that it needs the backing probes.
pub(super) fn is_faint(check: &Check, scored: &[(bool, Vec<f64>)]) -> bool {
    let totals = scored.iter().map(|(holds, totals)| (*holds, totals[totals.len() - 1]));
    Band::of(totals, check.marks).gap(check.marks) < CLEAR_GAP * check.usual() as f64
}

/// Calibrates the checks that every answer needs, whether or not that has been done before.
pub fn calibrate() -> Task<Calibration> {
    Task::new(async |line| {
        line.desk().calibration = Calibration::default();
        let judge = Judge::new(line.clone());
        for check in checks::FOR_ANSWERS {
            judge.bands(check).await?;
        }
        Ok(line.desk().calibration.clone())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const MARKS: Marks = Marks { caution: 2.0, ..Marks::EVEN };

    fn band(no: [f64; 3], yes: [f64; 3]) -> Band {
        Band::of(no.map(|score| (false, score)).into_iter().chain(yes.map(|score| (true, score))), MARKS)
    }

    #[test]
    fn a_model_that_leans_to_no_is_still_read_rightly() {
        let band = band([-10.0, -9.0, -8.0], [-3.0, -2.0, -1.0]);
        assert_eq!([-8.0, -4.0].map(|score| band.standing(score, MARKS).verdict()), [Verdict::No, Verdict::Yes]);
    }

    #[test]
    fn overlapping_examples_turn_yeses_into_confirmations() {
        let band = band([-2.0, 0.0, 2.0], [-1.0, 1.0, 3.0]);
        assert_eq!(
            [0.0, 3.0, 5.0].map(|score| band.standing(score, MARKS).verdict()),
            [Verdict::No, Verdict::Unsure, Verdict::Yes]
        );
    }

    #[test]
    fn a_model_that_always_says_the_same_is_never_sure() {
        assert_eq!(band([6.0; 3], [6.0; 3]).standing(6.0, MARKS).verdict(), Verdict::Unsure);
    }
}
