//! Weighs one explanation against every clue, and words its trial.

use serde::Deserialize;

use super::story::Story;
use crate::{
    derive::cause::{open, trial},
    graph::{Asks, Change, Graph, Node},
    model::{ModelError, prompt},
    reading::risk,
    source::closeness::mostly_agree,
    source::words::{as_sentence, content},
    task::Channel,
};

/// With `may_reword`, the trial is written too. It is not while the person has it before them.
pub(super) async fn examine(
    channel: &Channel,
    graph: &Graph,
    suspect: &Node,
    may_reword: bool,
) -> Result<Vec<Change>, ModelError> {
    #[derive(Deserialize)]
    struct Examined {
        #[serde(rename = "for")]
        fits: Vec<usize>,
        against: Vec<usize>,
        trial: String,
    }
    channel.doing("Working out what to try");
    let story = Story::of(graph, channel.scope());
    let task = "Suspect: \"{0}\"\n\"for\": the numbers that point to it. \"against\": any that show it is not the cause. \
        \"trial\": in under 15 words, one cheap thing to remove, swap or inspect to test it.";
    let fields = [("for", story.numbers(3)), ("against", story.numbers(2)), ("trial", prompt::text(160))];
    let messages = story.ask(&prompt::fill(task, &[&prompt::brief(&suspect.label)]));
    let examined: Examined = channel.write_like(graph.statement(), messages, prompt::object(&fields), 200).await?;

    let worded = as_sentence(&examined.trial);
    // A test that misses the mark would rule out the true cause, so the surest one goes with it.
    let own = || is_sound(graph, &story, suspect, &worded).then(|| format!("{worded} {}", trial::DO_WITHOUT));
    let trial = risk::caution(channel, graph, &suspect.label, Some(&worded)).await?.or_else(own);
    let (fits, mut against) = (story.clues(&examined.fits), story.clues(&examined.against));
    against.retain(|clue| !fits.contains(clue));
    Ok(vec![Change::update(suspect, |node| {
        let advice = node.advice.get_or_insert_default();
        (advice.fits, advice.against) = (fits, against);
        if may_reword {
            node.check = trial;
        }
    })])
}

/// Trials drift from their suspect, and repeat what was tried. Code's own wording then stands in.
fn is_sound(graph: &Graph, story: &Story, suspect: &Node, trial: &str) -> bool {
    let mut tried = graph.evidence().filter(|clue| open::question_of(graph, clue) == Some(Asks::Tried));
    // Every suspect and every trial may name the problem, so its words tell nothing.
    let problem = graph.situation().map(|it| content(&it.label)).unwrap_or_default();
    let keeps_to_it = !content(trial).is_disjoint(&(&content(&suspect.label) - &problem));
    keeps_to_it && story.sources_of(trial).is_some() && !tried.any(|clue| mostly_agree(trial, &clue.label))
}
