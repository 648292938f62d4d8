//! Turns queries into pairs of texts for the network, and its outputs into the chances of labels.

use std::{collections::HashMap, ops::Range};

use safetensors::Dtype;
use serde::Deserialize;
use tokenizers::{Encoding, Tokenizer, TruncationParams};

use crate::{
    Chances, Query,
    kernels::softmax,
    network::{LONGEST, Logits, Network, Pair},
    weights::{Damaged, KINDS, TOKENIZER, Weights},
};

/// Pairs go through the network this many at a time, which bounds its memory.
const BATCH: usize = 12;

pub struct Reader {
    tokenizer: Tokenizer,
    network: Network,
    kinds: HashMap<String, Kind>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Kind {
    /// The word that the first text of its pairs begins with.
    view: String,
    #[serde(default)]
    on_words: bool,
    labels: Vec<String>,
    /// The place of its first label among its head's outputs.
    #[serde(skip)]
    first: usize,
}

impl Reader {
    pub fn load(file: &[u8]) -> Result<Self, Damaged> {
        let weights = Weights::open(file)?;
        let mut tokenizer = Tokenizer::from_bytes(weights.bytes(TOKENIZER, Dtype::U8)?).map_err(Damaged::by)?;
        let truncation = TruncationParams { max_length: LONGEST, ..TruncationParams::default() };
        tokenizer.with_truncation(Some(truncation)).map_err(Damaged::by)?;
        let listed: serde_json::Map<_, _> =
            serde_json::from_slice(weights.bytes(KINDS, Dtype::U8)?).map_err(Damaged::by)?;
        let (mut kinds, mut outputs) = (HashMap::new(), [0, 0]);
        for (name, kind) in listed {
            let kind = Kind::deserialize(kind).map_err(Damaged::by)?;
            let first = outputs[usize::from(kind.on_words)];
            outputs[usize::from(kind.on_words)] += kind.labels.len();
            kinds.insert(name, Kind { first, ..kind });
        }
        Ok(Self { tokenizer, network: Network::load(&weights)?, kinds })
    }

    /// The scores of each query. One of a kind that the reader does not know has none.
    pub fn score(&self, queries: &[Query]) -> Vec<Chances> {
        let (mut passes, mut places) = (Vec::<(Encoding, bool)>::new(), HashMap::new());
        let mut pass_of = |query: &Query| {
            let kind = self.kinds.get(&query.kind)?;
            let texts =
                (format!("{}: {}", kind.view, query.context.join(" / ")).trim().to_owned(), query.words.clone());
            if !places.contains_key(&texts) {
                passes.push((self.tokenizer.encode(texts.clone(), true).ok()?, false));
            }
            let place = *places.entry(texts).or_insert(passes.len() - 1);
            passes[place].1 |= kind.on_words;
            Some((kind, place))
        };
        let planned: Vec<_> = queries.iter().map(&mut pass_of).collect();
        let pairs: Vec<_> =
            passes.iter().map(|(it, by_word)| Pair { pieces: it.get_ids(), by_word: *by_word }).collect();
        let logits: Vec<_> = pairs.chunks(BATCH).flat_map(|batch| self.network.run(batch)).collect();
        let scores = |(query, planned): (&Query, Option<(&Kind, usize)>)| match planned {
            Some((kind, place)) if kind.on_words => kind.of_span(&passes[place].0, &logits[place], &query.span),
            Some((kind, place)) => kind.mean(&[&logits[place].whole]),
            None => Chances::new(),
        };
        queries.iter().zip(planned).map(scores).collect()
    }
}

impl Kind {
    fn of_span(&self, encoding: &Encoding, logits: &Logits, span: &Range<usize>) -> Chances {
        let pieces = encoding.get_sequence_ids().into_iter().zip(encoding.get_offsets()).zip(&logits.words);
        let within =
            pieces.filter(|((text, (start, end)), _)| *text == Some(1) && span.start < *end && *start < span.end);
        self.mean(&within.map(|(_, outputs)| outputs).collect::<Vec<_>>())
    }

    /// The mean of the probabilities that each row of outputs gives.
    fn mean(&self, rows: &[&Vec<f32>]) -> Chances {
        let mut chances = Chances::new();
        for row in rows {
            let mut own = row[self.first..][..self.labels.len()].to_vec();
            softmax(&mut own);
            for (label, chance) in self.labels.iter().zip(own) {
                *chances.entry(label.clone()).or_default() += chance / rows.len() as f32;
            }
        }
        chances
    }
}
