//! Every yes-or-no judgement that is put to a model: its wording, and the examples that calibrate it.
//!
//! The examples are invented and model-labelled. They never appear in a prompt beside the person's words.

mod answers;
mod meanings;
mod openings;

pub(super) use answers::*;
pub(super) use meanings::*;
pub(super) use openings::*;

use super::prompt;
use crate::model::Message;

#[derive(Debug)]
pub(super) struct Check {
    pub name: &'static str,
    /// Ways of asking the same thing. They err differently, so their log odds are summed.
    pub probes: &'static [Probe],
    pub marks: Marks,
    /// One to a line: `+` if it holds or `-` if not, then the texts for the slots, with ` | ` between them.
    examples: &'static str,
}

/// Where a check's thresholds lie, on a scale from a model's typical no (0) to its typical yes (1).
#[derive(Clone, Copy, Debug)]
pub(super) struct Marks {
    /// Below this, no further probe or closer reading is tried.
    pub look: f64,
    pub likely: f64,
    /// To be sure, a score must also be this many spreads above the examples that do not hold.
    pub caution: f64,
    /// A sure yes with this much of a lead needs no further probe.
    pub enough: f64,
}

impl Marks {
    pub const EVEN: Self = Self { look: 0.0, likely: 0.5, caution: 1.5, enough: f64::INFINITY };
}

#[derive(Debug)]
pub(super) struct Probe {
    /// What is the same across calls comes first, since servers reuse a matching prefix.
    pub template: &'static str,
    pub yes: &'static [&'static str],
    pub no: &'static [&'static str],
    /// Instructions and worked examples. They evict the usual prefix, so no check that every turn needs has them.
    pub lesson: Option<Lesson>,
    /// Asked only of a model that the other probes leave faint. Such probes come last.
    pub is_backing: bool,
}

pub(super) type Lesson = (&'static str, &'static [(&'static str, &'static str)]);

impl Probe {
    const fn new(template: &'static str, yes: &'static [&'static str], no: &'static [&'static str]) -> Self {
        Self { template, yes, no, lesson: None, is_backing: false }
    }

    const fn yes_or_no(template: &'static str) -> Self {
        Self::new(template, &["Yes"], &["No"])
    }

    const fn after(self, lesson: Lesson) -> Self {
        Self { lesson: Some(lesson), ..self }
    }

    const fn backing(self) -> Self {
        Self { is_backing: true, ..self }
    }

    pub fn labels(&self) -> Vec<&'static str> {
        [self.yes, self.no].concat()
    }

    pub fn messages(&self, texts: &[&str]) -> Vec<Message> {
        let question = prompt::fill(self.template, texts);
        match self.lesson {
            Some((instructions, examples)) => prompt::shown(instructions, examples, question),
            None => prompt::closed(question),
        }
    }
}

impl Check {
    /// How many of the probes every model is asked.
    pub fn usual(&self) -> usize {
        self.probes.iter().filter(|probe| !probe.is_backing).count()
    }

    pub fn examples(&self) -> impl Iterator<Item = (bool, Vec<&'static str>)> {
        let lines = self.examples.lines().filter_map(|line| line.trim().split_once(' '));
        lines.map(|(sign, texts)| (sign == "+", texts.split(" | ").collect()))
    }
}

pub(super) const FOR_ANSWERS: &[&Check] = &[&SETTLES, &IS_GUESS, &RAISES_CONCERN, &TOUCHES, &CONTRADICTS];
pub(super) const ALL: &[&[&Check]] = &[
    FOR_ANSWERS,
    &[
        &DANGER,
        &HEDGED,
        &IS_NO,
        &IS_UNCERTAIN,
        &NAMES_DOUBT,
        &EXCLUDES,
        &TENTATIVE,
        &ASKS_FOR_SUM,
        &IS_LIMIT,
        &ENOUGH,
        &OFFERS_CAUSE,
        &SAME_QUESTION,
        &SAME_CLAIM,
        &OPPOSITE,
        &DEGREE,
        &ADDED,
        &BREAKS_LIMIT,
    ],
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_check_has_enough_examples_of_each_side_and_they_fill_its_slots() {
        for check in ALL.concat() {
            for side in [true, false] {
                assert!(check.examples().filter(|(holds, _)| *holds == side).count() >= 4, "{}", check.name);
            }
            let slots = (0..4)
                .filter(|slot| check.probes.iter().any(|it| it.template.contains(&format!("{{{slot}}}"))))
                .count();
            assert!(check.examples().all(|(_, texts)| texts.len() == slots), "{}", check.name);
        }
    }
}
