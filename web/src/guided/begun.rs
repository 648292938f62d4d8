//! A filing as far as the person has got with it, in a form that can be stored.

use confidence_core::{ContributionId, log::Contribution, source::Span};
use serde::{Deserialize, Serialize};

use super::Sort;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Begun {
    pub(super) answer: ContributionId,
    /// Empty until the first guess is changed.
    pub(super) parts: Vec<Sorted>,
}

/// What the person says a clause is.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Sorted {
    pub span: Span,
    pub sort: Sort,
    pub wording: String,
    /// Places in the form's menus, which stay the same while the answer is unread.
    pub question: usize,
    pub fact: usize,
}

impl Begun {
    pub fn of(answer: Contribution) -> Self {
        Self { answer: answer.id, parts: Vec::new() }
    }

    pub fn is_of(&self, answer: &Contribution) -> bool {
        self.answer == answer.id
    }
}
