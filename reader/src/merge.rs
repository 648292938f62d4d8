//! Makes the reader's file from the base model and the trained difference.

use std::collections::BTreeMap;

use half::f16;
use safetensors::{Dtype, SafeTensors, tensor::TensorView};
use serde_json::{Value, json};

use crate::{
    kernels::{matrix, multiply},
    weights::{Damaged, KINDS, PIECES, TOKENIZER},
};

/// Whole tensors that replace or join the base's, low-rank pairs (`.up`, `.down`) to add to its own, and `pieces`: the
/// rows of its vocabulary to keep.
pub const DIFFERENCE: &[u8] = include_bytes!("../difference.safetensors");

struct Tensor {
    shape: Vec<usize>,
    numbers: Vec<f32>,
}

fn floats(file: &SafeTensors) -> BTreeMap<String, Tensor> {
    let read = |(name, view): (&str, TensorView)| {
        let numbers = match view.dtype() {
            Dtype::F32 => view.data().as_chunks().0.iter().copied().map(f32::from_le_bytes).collect(),
            Dtype::F16 => view.data().as_chunks().0.iter().map(|&it| f16::from_le_bytes(it).into()).collect(),
            _ => return None,
        };
        Some((name.to_owned(), Tensor { shape: view.shape().to_vec(), numbers }))
    };
    file.iter().filter_map(read).collect()
}

pub fn merge(model: &[u8], tokenizer: &[u8]) -> Result<Vec<u8>, Damaged> {
    let difference = SafeTensors::deserialize(DIFFERENCE).map_err(Damaged::by)?;
    let kept = difference.tensor("pieces").map_err(Damaged::by)?.data().as_chunks().0;
    let kept: Vec<_> = kept.iter().map(|&it| u32::from_le_bytes(it) as usize).collect();
    let (low_rank, whole): (BTreeMap<_, _>, _) =
        floats(&difference).into_iter().partition(|(name, _)| name.ends_with(".up") || name.ends_with(".down"));
    let mut tensors = floats(&SafeTensors::deserialize(model).map_err(Damaged::by)?);
    tensors.retain(|name, _| !name.starts_with("classifier"));
    tensors.extend(whole);

    let (_, header) = SafeTensors::read_metadata(DIFFERENCE).map_err(Damaged::by)?;
    let kinds = header.metadata().as_ref().and_then(|it| it.get(KINDS));
    let mut stored = vec![
        bytes(TOKENIZER, prune(tokenizer, &kept).map_err(Damaged::by)?),
        bytes(KINDS, kinds.ok_or_else(|| Damaged::by("it names no kinds"))?.clone().into()),
    ];
    let mut added = Vec::new();
    for (name, Tensor { shape, mut numbers }) in tensors {
        let [_, width] = shape[..] else {
            stored.push(vector(name, &numbers));
            continue;
        };
        if let [Some(up), Some(down)] = ["up", "down"].map(|part| low_rank.get(&format!("{name}.{part}"))) {
            multiply(matrix(&up.numbers, up.shape[1]), matrix(&down.numbers, width), &mut added);
            numbers.iter_mut().zip(&added).for_each(|(number, added)| *number += added);
        }
        if name == PIECES {
            numbers = kept.iter().flat_map(|row| &numbers[row * width..][..width]).copied().collect();
        }
        stored.extend(quantise(name, &numbers, width));
    }
    let views = stored.iter().map(|it| Ok((&it.name, TensorView::new(it.kind, it.shape.clone(), &it.bytes)?)));
    views.collect::<Result<Vec<_>, _>>().and_then(|views| safetensors::serialize(views, None)).map_err(Damaged::by)
}

/// The tokenizer with only the `kept` pieces. It has no special tokens to match, so "[SEP]" in a text stays text.
fn prune(tokenizer: &[u8], kept: &[usize]) -> serde_json::Result<Vec<u8>> {
    let mut spec: Value = serde_json::from_slice(tokenizer)?;
    let all: Vec<(String, f32)> = serde_json::from_value(spec["model"]["vocab"].take())?;
    // Four decimal places are half the size, and choose the same pieces.
    let piece = |&place: &usize| json!([all[place].0, (f64::from(all[place].1) * 1e4).round() / 1e4]);
    (spec["model"]["vocab"], spec["added_tokens"]) = (kept.iter().map(piece).collect(), json!([]));
    serde_json::to_vec(&spec)
}

struct Stored {
    name: String,
    kind: Dtype,
    shape: Vec<usize>,
    bytes: Vec<u8>,
}

fn bytes(name: &str, bytes: Vec<u8>) -> Stored {
    Stored { name: name.into(), kind: Dtype::U8, shape: vec![bytes.len()], bytes }
}

fn vector(name: String, numbers: &[f32]) -> Stored {
    let bytes = numbers.iter().flat_map(|it| it.to_le_bytes()).collect();
    Stored { name, kind: Dtype::F32, shape: vec![numbers.len()], bytes }
}

fn quantise(name: String, numbers: &[f32], width: usize) -> [Stored; 2] {
    let scale = |row: &[f32]| row.iter().fold(f32::MIN_POSITIVE, |most, it| most.max(it.abs())) / 127.0;
    let scales: Vec<_> = numbers.chunks(width).map(scale).collect();
    let rows = numbers.chunks(width).zip(&scales);
    let bytes = rows.flat_map(|(row, scale)| row.iter().map(move |it| ((it / scale).round() as i8).cast_unsigned()));
    [
        vector(format!("{name}.scales"), &scales),
        Stored { name, kind: Dtype::I8, shape: vec![scales.len(), width], bytes: bytes.collect() },
    ]
}
