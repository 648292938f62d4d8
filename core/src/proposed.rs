//! A turn whose proposal comes from outside: from a file on the command line, or from JavaScript.

use crate::{
    apply::{Extras, apply},
    log::{Investigation, Timestamp},
    proposal::Proposal,
    refusal::Refusal,
    turn::{Engine, Input},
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
    let mut engine = Engine::new(before.clone());
    engine.update(Input::Say(answer.to_owned()), at)?;
    let mut after = engine.investigation().clone();
    let verdict = apply(&mut after, proposal, Extras::default(), at);
    Ok(match verdict.accepted().then(|| TurnView::latest(&after)).flatten() {
        Some(turn) => (after, turn),
        None => (before.clone(), TurnView::rejected(&verdict, 0)),
    })
}
