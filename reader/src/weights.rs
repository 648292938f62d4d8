//! The reader's file: safetensors, in which each matrix has eight bits to a number and a scale for each row.

use safetensors::{Dtype, SafeTensors};

/// The names under which the file holds its tokenizer and `kinds.json`, as bytes.
pub const TOKENIZER: &str = "tokenizer";
pub const KINDS: &str = "kinds";
pub const PIECES: &str = "deberta.embeddings.word_embeddings.weight";

#[derive(Debug, thiserror::Error)]
#[error("The reader's file is damaged: {0}")]
pub struct Damaged(String);

impl Damaged {
    pub(crate) fn by(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

pub struct Weights<'a>(SafeTensors<'a>);

/// A matrix as it is stored.
pub struct Quantised {
    numbers: Vec<u8>,
    scales: Vec<f32>,
    pub width: usize,
}

impl<'a> Weights<'a> {
    pub fn open(file: &'a [u8]) -> Result<Self, Damaged> {
        SafeTensors::deserialize(file).map(Self).map_err(Damaged::by)
    }

    pub fn bytes(&self, name: &str, kind: Dtype) -> Result<&'a [u8], Damaged> {
        let tensor = self.0.tensor(name).map_err(Damaged::by)?;
        (tensor.dtype() == kind).then(|| tensor.data()).ok_or_else(|| Damaged::by(format!("{name} is not {kind}")))
    }

    pub fn vector(&self, name: &str) -> Result<Vec<f32>, Damaged> {
        Ok(self.bytes(name, Dtype::F32)?.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect())
    }

    pub fn matrix(&self, name: &str) -> Result<Quantised, Damaged> {
        let (numbers, scales) = (self.bytes(name, Dtype::I8)?.to_vec(), self.vector(&format!("{name}.scales"))?);
        Ok(Quantised { width: numbers.len() / scales.len().max(1), numbers, scales })
    }
}

impl Quantised {
    pub fn rows(&self, rows: impl ExactSizeIterator<Item = usize>) -> Vec<f32> {
        let mut all = Vec::with_capacity(rows.len() * self.width);
        for row in rows {
            let (numbers, scale) = (&self.numbers[row * self.width..][..self.width], self.scales[row]);
            all.extend(numbers.iter().map(|&it| f32::from(it.cast_signed()) * scale));
        }
        all
    }

    pub fn whole(&self) -> Vec<f32> {
        self.rows(0..self.scales.len())
    }
}
