//! Reading: what did the person say? It takes three steps.
//!
//! [`listing`] says which judgements are worth making, [`scoring`] has the reader make them in a batch, and [`gist`]
//! turns that table into what the words are. Only the second needs a network; the others are pure.

pub(crate) mod figures;
mod gist;
mod ground;
mod judgement;
mod listing;
mod message;
pub(crate) mod opening;
mod pieces;
pub(crate) mod risk;
mod scoring;

pub use ground::{Grounding, ground};
pub(crate) use ground::{are_supported, invents_a_number};
pub(crate) use judgement::{Kind, Label};
pub(crate) use scoring::judge;

use self::{judgement::Table, message::Message};
use crate::{action::Gist, graph::Graph, log::Contribution, model::ModelError, task::Channel};

/// What some words are, or nothing if nobody could read them. Where the reader cannot, the adviser is asked only if it
/// `may_advise`, since it is slow.
pub(crate) async fn read(
    channel: &Channel,
    graph: &Graph,
    said: &Contribution,
    may_advise: bool,
) -> Result<Option<Gist>, ModelError> {
    channel.doing("Reading");
    let message = Message::of(graph, said);
    let mut table = Table::default();
    // The second batch finds the clause behind a conflict or another question's answer, so it is mostly empty.
    for list in [listing::first, listing::second] {
        let judgements = list(graph, &message, &table);
        let queries = judgements.iter().map(|it| message.query(graph, it)).collect();
        table.extend(judgements.into_iter().zip(judge(channel, queries, may_advise).await?));
    }
    Ok((!table.is_empty()).then(|| gist::of(graph, &message, &table)))
}
