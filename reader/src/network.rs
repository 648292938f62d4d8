//! DeBERTa's forward pass, as `train/network.py` has it.
//!
//! The pairs of a batch stand end to end with no padding, the positions are projected once, and the last layer is
//! finished only for the pieces that are asked about.

use std::ops::Range;

use rten_tensor::Matrix;

use crate::{
    kernels::{Linear, Norm, gelu, matrix, multiply, softmax},
    weights::{Damaged, PIECES, Quantised, Weights},
};

/// The most word pieces in a pair.
pub const LONGEST: usize = 256;
const WIDTH: usize = 384;
const HEAD_WIDTH: usize = 64;
const LAYERS: usize = 12;
/// The middle row of the table of positions, which is for a piece and itself.
const MIDDLE: usize = 256;

pub struct Network {
    pieces: Quantised,
    norm: Norm,
    layers: Vec<Layer>,
    /// The row of the layers' tables for each distance, from `1 - LONGEST` up.
    buckets: Vec<usize>,
    pooler: Linear,
    pair_head: Linear,
    word_head: Linear,
}

pub struct Pair<'a> {
    pub pieces: &'a [u32],
    /// Whether each piece is to be scored, and not only the whole.
    pub by_word: bool,
}

pub struct Logits {
    pub whole: Vec<f32>,
    /// For each piece, if that was wanted.
    pub words: Vec<Vec<f32>>,
}

struct Layer {
    query: Linear,
    key: Linear,
    value: Linear,
    position_queries: Vec<f32>,
    position_keys: Vec<f32>,
    attended: Linear,
    attended_norm: Norm,
    widen: Linear,
    narrow: Linear,
    norm: Norm,
}

/// Distances are exact up to a point, and coarser beyond.
fn bucket(apart: isize) -> usize {
    let (near, distance) = ((MIDDLE / 2) as f32, apart.abs() as f32);
    let far = ((distance / near).ln() / (511.0 / near).ln() * (near - 1.0)).ceil() + near;
    MIDDLE.saturating_add_signed(if distance <= near { apart } else { far as isize * apart.signum() })
}

/// One head's columns of some rows.
fn of_head(all: &[f32], rows: Range<usize>, head: usize) -> Matrix<'_> {
    matrix(all, WIDTH).slice((rows, head * HEAD_WIDTH..(head + 1) * HEAD_WIDTH))
}

impl Network {
    pub fn load(weights: &Weights) -> Result<Self, Damaged> {
        let buckets: Vec<_> = (1 - LONGEST as isize..LONGEST as isize).map(bucket).collect();
        let used = buckets[0]..buckets[buckets.len() - 1] + 1;
        let mut positions = weights.matrix("deberta.encoder.rel_embeddings.weight")?.rows(used.clone());
        Norm::load(weights, "deberta.encoder")?.apply(&mut positions);
        let layer = |place| Layer::load(weights, &format!("deberta.encoder.layer.{place}"), &positions);
        Ok(Self {
            pieces: weights.matrix(PIECES)?,
            norm: Norm::load(weights, "deberta.embeddings")?,
            layers: (0..LAYERS).map(layer).collect::<Result<_, _>>()?,
            buckets: buckets.iter().map(|row| row - used.start).collect(),
            pooler: Linear::load(weights, "pooler.dense")?,
            pair_head: Linear::load(weights, "pair")?,
            word_head: Linear::load(weights, "word")?,
        })
    }

    pub fn run(&self, pairs: &[Pair]) -> Vec<Logits> {
        let pieces: Vec<_> = pairs.iter().flat_map(|pair| pair.pieces).map(|&piece| piece as usize).collect();
        let mut rows = self.pieces.rows(pieces.into_iter());
        self.norm.apply(&mut rows);
        let places = end_to_end(pairs.iter().map(|pair| pair.pieces.len()));
        let wanted = end_to_end(pairs.iter().map(|pair| if pair.by_word { pair.pieces.len() } else { 1 }));
        let only_wanted = |rows: &[f32]| -> Vec<f32> {
            let of_pair =
                |(all, wanted): (&Range<usize>, &Range<usize>)| &rows[all.start * WIDTH..][..wanted.len() * WIDTH];
            places.iter().zip(&wanted).map(of_pair).collect::<Vec<_>>().concat()
        };
        for (depth, layer) in (1..).zip(&self.layers) {
            let mut attended = layer.attend(&rows, &places, &self.buckets);
            if depth == LAYERS {
                (rows, attended) = (only_wanted(&rows), only_wanted(&attended));
            }
            layer.finish(&mut rows, &attended);
        }

        let firsts: Vec<_> = wanted.iter().flat_map(|it| &rows[it.start * WIDTH..][..WIDTH]).copied().collect();
        let mut pooled = self.pooler.apply(&firsts);
        gelu(&mut pooled);
        let (of_pairs, of_words) = (self.pair_head.apply(&pooled), self.word_head.apply(&rows));
        let mut of_words = of_words.chunks(self.word_head.outputs()).map(<[f32]>::to_vec);
        let logits = |(whole, wanted): (&[f32], &Range<usize>)| Logits {
            whole: whole.to_vec(),
            words: of_words.by_ref().take(wanted.len()).collect(),
        };
        of_pairs.chunks(self.pair_head.outputs()).zip(&wanted).map(logits).collect()
    }
}

fn end_to_end(lengths: impl Iterator<Item = usize>) -> Vec<Range<usize>> {
    lengths.scan(0, |end, length| Some(std::mem::replace(end, *end + length)..*end)).collect()
}

impl Layer {
    fn load(weights: &Weights, name: &str, positions: &[f32]) -> Result<Self, Damaged> {
        let linear = |part| Linear::load(weights, &format!("{name}.{part}"));
        let (query, key) = (linear("attention.self.query_proj")?, linear("attention.self.key_proj")?);
        Ok(Self {
            position_queries: query.apply(positions),
            position_keys: key.apply(positions),
            query,
            key,
            value: linear("attention.self.value_proj")?,
            attended: linear("attention.output.dense")?,
            attended_norm: Norm::load(weights, &format!("{name}.attention.output"))?,
            widen: linear("intermediate.dense")?,
            narrow: linear("output.dense")?,
            norm: Norm::load(weights, &format!("{name}.output"))?,
        })
    }

    /// Each piece attends to those of its own pair, by their content and by how far off they are.
    fn attend(&self, rows: &[f32], pairs: &[Range<usize>], buckets: &[usize]) -> Vec<f32> {
        let [queries, keys, values] = [&self.query, &self.key, &self.value].map(|it| it.apply(rows));
        let scale = (3.0 * HEAD_WIDTH as f32).sqrt().recip();
        let mut attended = vec![0.0; rows.len()];
        let [mut weights, mut by_query, mut by_key, mut mixed] = [const { Vec::new() }; 4];
        for pair in pairs {
            let length = pair.len();
            let buckets = &buckets[LONGEST - length..LONGEST + length - 1];
            let used = buckets[0]..buckets[buckets.len() - 1] + 1;
            for head in 0..WIDTH / HEAD_WIDTH {
                let [query, key, value] = [&queries, &keys, &values].map(|it| of_head(it, pair.clone(), head));
                multiply(query, key.transposed(), &mut weights);
                multiply(query, of_head(&self.position_keys, used.clone(), head).transposed(), &mut by_query);
                multiply(key, of_head(&self.position_queries, used.clone(), head).transposed(), &mut by_key);
                for (from, (row, by_query)) in weights.chunks_mut(length).zip(by_query.chunks(used.len())).enumerate() {
                    let places = buckets[from..from + length].iter().rev().map(|bucket| bucket - used.start);
                    for ((weight, place), by_key) in row.iter_mut().zip(places).zip(by_key.chunks(used.len())) {
                        *weight = (*weight + by_query[place] + by_key[place]) * scale;
                    }
                    softmax(row);
                }
                multiply(matrix(&weights, length), value, &mut mixed);
                for (row, mixed) in pair.clone().zip(mixed.chunks(HEAD_WIDTH)) {
                    attended[row * WIDTH + head * HEAD_WIDTH..][..HEAD_WIDTH].copy_from_slice(mixed);
                }
            }
        }
        attended
    }

    fn finish(&self, rows: &mut [f32], attended: &[f32]) {
        self.attended.add_to(rows, attended);
        self.attended_norm.apply(rows);
        let mut wide = self.widen.apply(rows);
        gelu(&mut wide);
        self.narrow.add_to(rows, &wide);
        self.norm.apply(rows);
    }
}
