//! A turn whose proposal comes from outside: from a file on the command line, or from JavaScript.

use crate::{
    apply::{Extras, apply},
    derive::Assessment,
    log::{Investigation, Timestamp},
    proposal::Proposal,
    refusal::{Refusal, check_text},
    view::TurnView,
};

/// Takes `answer` as the reply to the next question and applies `proposal` for it. Returns the investigation
/// afterwards, which for a rejected proposal is the one from before, without the answer.
pub fn turn(
    before: &Investigation,
    answer: &str,
    proposal: Proposal,
    at: Timestamp,
) -> Result<(Investigation, TurnView), Refusal> {
    check_text(answer)?;
    if before.unread().is_some() {
        return Err(Refusal::Unread);
    }
    let mut after = before.clone();
    after.say(answer, Assessment::of(before.graph()).question.map(|question| question.asked()), at);
    let verdict = apply(&mut after, proposal, Extras::default(), at);
    Ok(match verdict.accepted().then(|| TurnView::latest(&after)).flatten() {
        Some(turn) => (after, turn),
        None => (before.clone(), TurnView::rejected(verdict.violations, 0)),
    })
}
