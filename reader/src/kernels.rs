//! The operations that the network is made of, on RTen's kernels. A matrix is a slice of its rows.

use rten_gemm::{BiasVector, GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_simd::{SimdOp, SimdUnaryOp};
use rten_tensor::{Matrix, MatrixLayout};
use rten_vecmath::{Gelu, Normalize, NormalizeOptions, Softmax, Sum, SumSquareSub};

use crate::weights::{Damaged, Weights};

/// The kernel takes up to eight rows at once, which needs more registers than WebAssembly gets on x86. Four fit.
const ROWS_AT_A_TIME: usize = if cfg!(target_arch = "wasm32") { 4 } else { 4096 };
const EPSILON: f32 = 1e-7;
const FITS: &str = "the shapes of the network fit each other";

thread_local! {
    static GEMM: GemmExecutor = GemmExecutor::new();
}

pub fn matrix(rows: &[f32], width: usize) -> Matrix<'_> {
    Matrix::from_data([rows.len() / width, width], rows)
}

/// Writes the product of two matrices over `into`.
pub fn multiply(a: Matrix, b: Matrix, into: &mut Vec<f32>) {
    into.resize(a.rows() * b.cols(), 0.0);
    GEMM.with(|it| it.gemm(into, GemmInputA::Unpacked(a), GemmInputB::Unpacked(b), GemmOptions::default()))
        .expect(FITS);
}

pub fn softmax(row: &mut [f32]) {
    Softmax::new_mut(row).dispatch();
}

pub fn gelu(rows: &mut [f32]) {
    Gelu {}.map_mut(rows);
}

pub struct Linear {
    weight: PackedBMatrix<f32>,
    bias: Vec<f32>,
}

impl Linear {
    pub fn load(weights: &Weights, name: &str) -> Result<Self, Damaged> {
        let weight = weights.matrix(&format!("{name}.weight"))?;
        let weight = GEMM.with(|it| it.prepack_b(matrix(&weight.whole(), weight.width).transposed()));
        Ok(Self { weight, bias: weights.vector(&format!("{name}.bias"))? })
    }

    pub fn outputs(&self) -> usize {
        self.bias.len()
    }

    pub fn apply(&self, rows: &[f32]) -> Vec<f32> {
        let mut result = vec![0.0; rows.len() / self.weight.rows() * self.outputs()];
        self.add_to(&mut result, rows);
        result
    }

    pub fn add_to(&self, sum: &mut [f32], rows: &[f32]) {
        let inputs = self.weight.rows();
        for (sum, rows) in sum.chunks_mut(ROWS_AT_A_TIME * self.outputs()).zip(rows.chunks(ROWS_AT_A_TIME * inputs)) {
            let (rows, weight) = (GemmInputA::Unpacked(matrix(rows, inputs)), GemmInputB::Packed(&self.weight));
            let options = GemmOptions { beta: 1.0, bias: Some(BiasVector::Row(&self.bias)), ..GemmOptions::default() };
            GEMM.with(|it| it.gemm(sum, rows, weight, options)).expect(FITS);
        }
    }
}

pub struct Norm {
    weight: Vec<f32>,
    bias: Vec<f32>,
}

impl Norm {
    pub fn load(weights: &Weights, name: &str) -> Result<Self, Damaged> {
        let part = |part| weights.vector(&format!("{name}.LayerNorm.{part}"));
        Ok(Self { weight: part("weight")?, bias: part("bias")? })
    }

    pub fn apply(&self, rows: &mut [f32]) {
        let width = self.weight.len();
        for row in rows.chunks_mut(width) {
            let mean = Sum::new(row).dispatch() / width as f32;
            let variance = SumSquareSub::new(row, mean).dispatch() / width as f32;
            let options = NormalizeOptions {
                pre_scale_bias: mean,
                scale: (variance + EPSILON).sqrt().recip(),
                element_scale: Some(&self.weight),
                element_bias: Some(&self.bias),
                bias: 0.0,
            };
            Normalize::new_mut(row, options).dispatch();
        }
    }
}
